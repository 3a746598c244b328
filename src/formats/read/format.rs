//! The formats that can be read, and how a file's format is told.

use super::containers::mail;
use super::source::Source;
use super::tools::{conll, fast_text};
use super::{ReadOptions, delimited, feed, page};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Delimited,
    /// One that is no zip file.
    Workbook,
    /// An archive, a document or a workbook.
    Zip,
    Parquet,
    Mail,
    Conll,
    FastText,
    Page,
    Feed,
    Text,
    /// What it is instead, and what to do.
    Unreadable(&'static str),
}

const AS_DOCX: &str = "an old Word file: open it, and save it as .docx";

/// How the files begin that we do not read, and what to do with each.
const REFUSED: [(&[u8], &str); 11] = [
    (
        b"SQLite format 3\0",
        "a database. If it is a workspace, open it or merge it",
    ),
    (
        b"%PDF",
        "a PDF. Turn it into text with `pdftotext FILE.pdf`, and give the .txt file",
    ),
    (
        b"{\\rtf",
        "RTF. Download the Word version instead, or open it and save it as .docx",
    ),
    (
        b"WARC/",
        "a WARC web archive. Extract its pages with a tool such as warcio, and give their folder",
    ),
    (
        b"\xfd7zXZ\0",
        "packed with xz. Unpack it with `xz -dk` or 7-Zip, and give what comes out",
    ),
    (
        b"BZh91AY",
        "packed with bzip2. Unpack it with `bzip2 -dk` or 7-Zip, and give what comes out",
    ),
    (
        b"\x28\xb5\x2f\xfd",
        "packed with zstd. Unpack it with `zstd -d` or 7-Zip, and give what comes out",
    ),
    (
        b"7z\xbc\xaf",
        "a 7z archive. Unpack it, and give the folder",
    ),
    (b"Rar!\x1a", "a RAR archive. Unpack it, and give the folder"),
    (
        b"ARROW1",
        "an Arrow table. Save it as Parquet or JSON Lines",
    ),
    (
        b"\x80\x04\x95",
        "a Python pickle. Save it as Parquet or JSON Lines",
    ),
];

impl Format {
    /// What the bytes plainly are comes before what the file is called, since downloads and
    /// "save as" get extensions wrong.
    pub fn of(source: &Source, options: &ReadOptions) -> Self {
        let (head, extension) = (&source.head[..], source.extension.as_str());
        if let Some((_, what)) = REFUSED.iter().find(|(start, _)| head.starts_with(start)) {
            return Self::Unreadable(what);
        }
        match (head, extension) {
            ([b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..], _) => return Self::Zip,
            ([b'P', b'A', b'R', b'1', 0x15, ..], _) | (_, "parquet") => return Self::Parquet,
            ([0xd0, 0xcf, 0x11, 0xe0, ..], "doc") => return Self::Unreadable(AS_DOCX),
            (_, "msg") => {
                return Self::Unreadable("an Outlook message: save it as .eml or as text");
            }
            ([0xd0, 0xcf, 0x11, 0xe0, ..], _) => return Self::Workbook,
            (_, "bz2") => return Self::Unreadable(REFUSED[5].1),
            _ if head.get(257..262) == Some(b"ustar") && head.get(99) == Some(&0) => {
                return Self::Unreadable("a tar archive. Unpack it, and give the folder");
            }
            _ => {}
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
            "conllu" => Self::Unreadable(
                "a parse in CoNLL-U, which `epimotif patterns` reads beside its articles",
            ),
            "ann" => {
                Self::Unreadable("brat's marks without their text: give the folder that holds both")
            }
            "txt" | "train" | "valid" | "" if fast_text::is_fast_text(start) => Self::FastText,
            "conll" | "iob" | "iob2" | "bio" => Self::Conll,
            _ if conll::is_conll(start) && !delimited::holds_articles(start, options) => {
                Self::Conll
            }
            "csv" | "tsv" | "tab" => Self::Delimited,
            _ if start.starts_with('<') && feed::is_feed(start) => Self::Feed,
            "rss" | "atom" => Self::Feed,
            "xls" | "xlsx" if start.starts_with('<') => Self::Unreadable(
                "a web page or XML under a workbook's name: open it, and save it as xlsx or CSV",
            ),
            "mht" | "mhtml" => Self::Unreadable("a web archive: save the page as HTML"),
            "eml" | "mbox" => Self::Mail,
            _ if mail::is_mail(start) => Self::Mail,
            "html" | "htm" | "xhtml" => Self::Page,
            _ if start.starts_with('<') && page::is_page(start) => Self::Page,
            "xml" | "opml" => Self::Unreadable("XML, but neither an RSS nor an Atom feed"),
            "xlsx" | "xls" | "ods" if !delimited::holds_articles(start, options) => Self::Workbook,
            _ if delimited::holds_articles(start, options) => Self::Delimited,
            _ => Self::Text,
        }
    }
}
