//! The one writer of CSV, in whose cells a spreadsheet finds no formula to run.

use std::borrow::Cow;
use std::io::Write;

use anyhow::Result;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Who is expected to read the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// A program, which would trip on a byte-order mark.
    Program,
    /// A program or Excel, which needs that mark to read a file as UTF-8.
    Either,
    /// A spreadsheet in any locale. Rows end in CRLF, and a cell with a semicolon is quoted.
    Spreadsheet,
}

impl Audience {
    /// A file may be opened in Excel, and standard output goes to a program.
    pub fn of_output(is_file: bool) -> Self {
        if is_file { Self::Either } else { Self::Program }
    }
}

pub struct CsvWriter<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    /// It waits for the first row, so that an input which cannot be opened leaves no output.
    header: Option<Vec<String>>,
}

impl<'a> CsvWriter<'a> {
    pub fn new(out: &'a mut dyn Write, titles: &[&str], audience: Audience) -> Self {
        let mut builder = csv::WriterBuilder::new();
        if audience == Audience::Spreadsheet {
            // The library quotes every cell that holds the character which starts a comment.
            builder
                .terminator(csv::Terminator::CRLF)
                .comment(Some(b';'));
        }
        let mut header: Vec<String> = titles.iter().map(|&title| title.to_owned()).collect();
        if let Some(first) = header.first_mut().filter(|_| audience != Audience::Program) {
            first.insert_str(0, BYTE_ORDER_MARK);
        }
        Self {
            writer: builder.from_writer(out),
            header: Some(header),
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        self.write_header()?;
        for cell in cells {
            self.writer.write_field(guarded(cell.as_ref()).as_bytes())?;
        }
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    pub fn finish(mut self) -> Result<()> {
        self.write_header()?;
        Ok(self.writer.flush()?)
    }

    fn write_header(&mut self) -> Result<()> {
        let header = self.header.take();
        Ok(header.map_or(Ok(()), |titles| self.writer.write_record(titles))?)
    }
}

/// Whether the cell is a negative fraction, such as a score, which a spreadsheet takes for a number.
fn is_fraction(cell: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts = cell.strip_prefix('-').and_then(|rest| rest.split_once('.'));
    parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
}

/// Whether a spreadsheet would run this cell. Apostrophes before the sign are looked past, so
/// that one more can always be added on the way out and taken off on the way in.
fn needs_guard(cell: &str) -> bool {
    let rest = cell.trim_start_matches('\'');
    rest.starts_with(['\t', '\r']) || rest.trim_start().starts_with(['=', '+', '-', '@'])
}

/// The cell as a spreadsheet must be given it, to keep it as text.
fn guarded(cell: &str) -> Cow<'_, str> {
    match needs_guard(cell) && !is_fraction(cell) {
        true => format!("'{cell}").into(),
        false => cell.into(),
    }
}

/// The cell as it was before it was guarded.
pub(super) fn unguarded(cell: String) -> String {
    match cell.strip_prefix('\'') {
        Some(rest) if needs_guard(rest) => rest.to_owned(),
        _ => cell,
    }
}
