//! The one writer of CSV, in whose cells a spreadsheet finds no formula to run.

use std::borrow::Cow;
use std::io::{self, Write};

use anyhow::Result;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Who is expected to read the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// A program, which would trip on a byte-order mark.
    Program,
    /// A program or Excel, which needs that mark to read a file as UTF-8.
    Either,
    /// As `Either`, for a table of sentences to read, in which every cell is quoted.
    Reader,
    /// A spreadsheet in any locale. Rows end in CRLF, and a cell with a semicolon is quoted.
    Spreadsheet,
}

impl Audience {
    /// A file may be opened in Excel, and standard output goes to a program.
    pub fn of_output(is_file: bool) -> Self {
        if is_file { Self::Either } else { Self::Program }
    }
}

pub struct CsvWriter<'a>(csv::Writer<Headed<'a>>);

/// An output whose header waits for the first row, so that an input which cannot be opened leaves
/// nothing behind.
struct Headed<'a> {
    out: &'a mut dyn Write,
    header: String,
}

impl Write for Headed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out
            .write_all(std::mem::take(&mut self.header).as_bytes())?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl<'a> CsvWriter<'a> {
    /// The titles must need no quoting.
    pub fn new(out: &'a mut dyn Write, titles: &[&str], audience: Audience) -> Self {
        let (mut builder, mut end) = (csv::WriterBuilder::new(), "\n");
        if audience == Audience::Spreadsheet {
            // The library quotes every cell that holds the character which starts a comment.
            builder
                .terminator(csv::Terminator::CRLF)
                .comment(Some(b';'));
            end = "\r\n";
        } else if audience == Audience::Reader {
            builder.quote_style(csv::QuoteStyle::Always);
        }
        let mark = if audience == Audience::Program {
            ""
        } else {
            BYTE_ORDER_MARK
        };
        let header = format!("{mark}{}{end}", titles.join(","));
        Self(builder.from_writer(Headed { out, header }))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        for cell in cells {
            self.0.write_field(guarded(cell.as_ref()).as_bytes())?;
        }
        Ok(self.0.write_record(None::<&[u8]>)?)
    }

    pub fn finish(self) -> Result<()> {
        let Headed { out, header } = self.0.into_inner().map_err(|failed| failed.into_error())?;
        Ok(out.write_all(header.as_bytes())?)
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
