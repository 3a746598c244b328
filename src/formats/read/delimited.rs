//! CSV and TSV, with whichever separator the file uses.
//!
//! The csv crate takes an unclosed quote to run to the end of the file and swallows every row
//! after it without a word, so rows are split here.

use anyhow::{Result, bail, ensure};
use memchr::{memchr, memchr3};

use super::decode::Window;
use super::limits::COLUMNS;
use super::rows::table::{TOP_ROWS, Table, find_header, is_blank};
use super::{ReadOptions, Row};
use crate::formats::csv::unguarded;

/// On a tie the last wins.
const SEPARATORS: [u8; 4] = *b"|;,\t";

pub fn read(
    window: &mut Window,
    options: &ReadOptions,
    sink: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<()> {
    let separator = best_fit(window.text(), options).separator;
    let place = format!("{}, line", window.source.name);
    let mut table = Table::new(place.clone(), true, options, sink);
    table.may_have_row_names = window
        .text()
        .lines()
        .take(2)
        .all(|line| line.starts_with('"'));
    let mut narrowest = None;
    while !(window.text().is_empty() && window.is_last()) {
        match split(window.text(), separator, window.is_last()) {
            Split::Row(cells, length) => {
                let written = &window.text()[..length];
                ensure!(
                    separator != b'\t' || !swallows_rows(written, cells.len()),
                    "{place} {}: a quotation mark opens here and joins the rows below to this one. \
                     Put a text that has one in quotes, and write the mark twice (\"\")",
                    window.line()
                );
                if !cells.iter().all(|cell| is_blank(cell)) && table.is_below_header() {
                    ensure!(
                        written.ends_with(['\n', '\r'])
                            || narrowest.is_none_or(|all| cells.len() >= all),
                        "{place} {}: the file ends inside this row. Was it cut short? If not, end \
                         it with a line break",
                        window.line()
                    );
                    narrowest = Some(cells.len().min(narrowest.unwrap_or(usize::MAX)));
                }
                table.push(window.line(), cells.into_iter().map(unguarded).collect())?;
                window.consume(length);
            }
            Split::Incomplete => window.widen()?,
            Split::TooWide => bail!(
                "{place} {}: the row has more cells than the limit of {COLUMNS}",
                window.line()
            ),
            Split::Backslash => bail!(
                "{place} {}: a quotation mark is escaped with a backslash (\\\"), as database dumps and R's write.table do. \
                 Export the file again with the mark written twice (\"\"), or as JSON",
                window.line()
            ),
            Split::Unclosed(at) => bail!(
                "{place} {}: a quotation mark opens here and is not closed. Close it, and write \
                 a quotation mark inside a text twice (\"\")",
                window.line() + window.text()[..at].matches('\n').count()
            ),
        }
    }
    table.flush()
}

/// Whether each line of a row of TSV is a whole row by itself, from a program that quotes nothing.
fn swallows_rows(written: &str, width: usize) -> bool {
    let is_row = |line: &str| !line.starts_with('\t') && line.split('\t').count() == width;
    // In two columns, a text of two lines that holds one tab is no rarer.
    let least = if width > 2 { 2 } else { 3 };
    width > 1 && written.lines().count() >= least && written.lines().all(is_row)
}

/// Whether a text of unknown kind is a table of articles, rather than one article.
pub fn holds_articles(start: &str, options: &ReadOptions) -> bool {
    let fit = best_fit(start, options);
    let first = start
        .lines()
        .next()
        .unwrap_or_default()
        .trim()
        .trim_matches('"');
    let is_named = first == options.text_column.as_deref().unwrap_or("text");
    is_named
        || fit.likeness > 1
        || (fit.likeness == 1 && fit.width > 1 && fit.regular_percent == 100)
}

/// How well a separator explains the top of a file. The fields are in order of weight.
#[derive(Default)]
struct Fit {
    likeness: usize,
    splits_unknown_names: bool,
    regular_percent: usize,
    width: usize,
    separator: u8,
}

fn best_fit(text: &str, options: &ReadOptions) -> Fit {
    let fit = |separator| {
        let (mut top, mut rest) = (Vec::new(), text);
        while top.len() < TOP_ROWS && !rest.is_empty() {
            let (cells, length) = match split(rest, separator, true) {
                Split::Row(cells, length) => (cells, length),
                // Only its own separator makes a row too wide.
                Split::TooWide if top.is_empty() => (vec!["-".to_owned(); 2], rest.len()),
                _ => break,
            };
            if !cells.iter().all(|cell| is_blank(cell)) {
                top.push(cells);
            }
            rest = &rest[length..];
        }
        let (index, likeness) = find_header(&top, options);
        let width = top.get(index).map_or(0, Vec::len);
        let regular = top[index..].iter().filter(|cells| cells.len() == width);
        Fit {
            likeness,
            splits_unknown_names: likeness == 0 && width > 1,
            regular_percent: 100 * regular.count() / (top.len() - index).max(1),
            width,
            separator,
        }
    };
    let fits = SEPARATORS.into_iter().map(fit);
    let weight = |fit: &Fit| {
        (
            fit.likeness,
            fit.splits_unknown_names,
            fit.regular_percent,
            fit.width,
        )
    };
    fits.max_by_key(weight).unwrap_or_default()
}

enum Split {
    /// The cells, and the bytes that they took with their line ending.
    Row(Vec<String>, usize),
    Incomplete,
    /// Where the quote opens.
    Unclosed(usize),
    Backslash,
    TooWide,
}

fn split(text: &str, separator: u8, is_last: bool) -> Split {
    let bytes = text.as_bytes();
    let end_from =
        |at: usize| memchr3(separator, b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |n| at + n);
    let (mut cells, mut at) = (Vec::new(), 0);
    loop {
        if cells.len() == COLUMNS {
            return Split::TooWide;
        }
        let mut end = end_from(at);
        let mut cell = None;
        if let Some(inside) = text[at..end].trim_start_matches(' ').strip_prefix('"') {
            let open = end - inside.len();
            match closing_quote(bytes, open) {
                None if !is_last => return Split::Incomplete,
                None => return Split::Unclosed(open),
                Some(close) if is_blank(&text[close + 1..end_from(close)]) => {
                    cell = Some(text[open..close].replace("\"\"", "\""));
                    end = end_from(close);
                }
                Some(close) if bytes[close - 1] == b'\\' => return Split::Backslash,
                // The quote that seems to close it opens a cell of a later row.
                Some(close) if text[open..close].contains(['\n', '\r']) => {
                    return Split::Unclosed(open);
                }
                // `"Never again", says minister`, from a program that quotes nothing.
                Some(_) => {}
            }
        }
        // One byte more is needed to tell CR from CRLF.
        if end + 1 >= bytes.len() && !is_last {
            return Split::Incomplete;
        }
        cells.push(cell.unwrap_or_else(|| text[at..end].to_owned()));
        match bytes.get(end) {
            Some(&byte) if byte == separator => at = end + 1,
            Some(b'\r') if bytes.get(end + 1) == Some(&b'\n') => return Split::Row(cells, end + 2),
            _ => return Split::Row(cells, bytes.len().min(end + 1)),
        }
    }
}

fn closing_quote(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr(b'"', &bytes[at..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}
