//! The formats that can be read, and how a file's format is told.

use super::source::Source;
use super::{ReadOptions, delimited, feed, page};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Delimited,
    Workbook,
    Page,
    Feed,
    Text,
    /// What it is instead, and what to do.
    Unreadable(&'static str),
}

impl Format {
    /// What the bytes plainly are comes before what the file is called, since downloads and
    /// "save as" get extensions wrong.
    pub fn of(source: &Source, options: &ReadOptions) -> Self {
        let (head, extension) = (&source.head[..], source.extension.as_str());
        if head.starts_with(b"SQLite format 3\0") {
            return Self::Unreadable("a database. If it is a workspace, open it or merge it");
        }
        if head.starts_with(b"%PDF")
            || head.starts_with(b"{\\rtf")
            || matches!(extension, "doc" | "docx" | "odt")
        {
            return Self::Unreadable("a PDF or a word processor's file: save it as plain text");
        }
        if head.starts_with(b"PK\x03\x04") && extension == "zip" {
            return Self::Unreadable("a zip archive: unpack it, and give the folder");
        }
        if head.starts_with(b"PK\x03\x04") || head.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
            return Self::Workbook;
        }
        let encoding = options.encoding.unwrap_or(encoding_rs::UTF_8);
        let (text, ..) = encoding.decode(&head[..head.len().min(16 * 1024)]);
        let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let controls = text.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=26));
        if controls.count() > 2 + text.len() / 50 {
            return Self::Unreadable("not text. If it is UTF-16, say so with --encoding utf-16le");
        }
        let opening: String = start
            .chars()
            .filter(|c| !c.is_whitespace())
            .take(2)
            .collect();
        match extension {
            _ if matches!(&*opening, "{\"" | "[{" | "[]" | "{}") => Self::Json,
            "json" | "jsonl" | "ndjson" => Self::Json,
            "csv" | "tsv" | "tab" => Self::Delimited,
            _ if start.starts_with('<') && feed::is_feed(start) => Self::Feed,
            "rss" | "atom" => Self::Feed,
            "xls" | "xlsx" if start.starts_with('<') => Self::Unreadable(
                "a web page or XML under a workbook's name: open it, and save it as xlsx or CSV",
            ),
            "mht" | "mhtml" => Self::Unreadable("a web archive: save the page as HTML"),
            "html" | "htm" | "xhtml" => Self::Page,
            _ if start.starts_with('<') && page::is_page(start) => Self::Page,
            "xml" | "opml" => Self::Unreadable("XML, but neither an RSS nor an Atom feed"),
            "xlsx" | "xls" | "ods" if !delimited::holds_articles(start, options) => Self::Workbook,
            _ if delimited::holds_articles(start, options) => Self::Delimited,
            _ => Self::Text,
        }
    }
}
