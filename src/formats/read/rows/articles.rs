//! From the rows of one file to articles.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use serde_json::Value;

use super::columns::{Columns, Role};
use super::row::{Header, Row, quoted};
use super::sentences::SentenceTable;
use super::{labels, text};
use crate::corpus::{Document, Language, Record};
use crate::formats::read::dates::{self, DateOrder, Spelled};
use crate::formats::read::limits::RECORD_BYTES;
use crate::formats::read::sink::{RecordSink, titled};

/// How many rows may lack a column of text before the file is taken to have none.
const ROWS_WITHOUT_TEXT: usize = 100;

/// A table that holds something other than articles. A folder or a workbook passes over it.
#[derive(Debug)]
pub struct NoTextColumn(String);

impl std::fmt::Display for NoTextColumn {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NoTextColumn {}

pub struct Articles<'a, 'b> {
    sink: &'a mut RecordSink<'b>,
    name: String,
    folder: PathBuf,
    header: Arc<Header>,
    columns: Columns,
    /// The roles that any row so far has had a column for.
    seen: Columns,
    rows: usize,
    /// Rows with no column of text. They are reported once the file proves to hold articles.
    textless: Vec<usize>,
    date_order: Option<DateOrder>,
    /// From the first date that reads two ways, rows wait for one that settles the order.
    waiting: Vec<Row>,
    waiting_bytes: usize,
    sentences: Option<SentenceTable>,
}

impl<'a, 'b> Articles<'a, 'b> {
    pub fn new(sink: &'a mut RecordSink<'b>, name: &str, folder: PathBuf) -> Self {
        Self {
            date_order: sink.options.date_order,
            sink,
            name: name.to_owned(),
            folder,
            header: Arc::default(),
            columns: Columns::default(),
            seen: Columns::default(),
            rows: 0,
            textless: Vec::new(),
            waiting: Vec::new(),
            waiting_bytes: 0,
            sentences: None,
        }
    }

    pub fn push(&mut self, row: Row) -> Result<()> {
        self.follow(&row);
        if SentenceTable::takes(&row, &self.columns) {
            return (self.sentences.get_or_insert_default()).push(&row, &self.columns, self.sink);
        }
        self.rows += 1;
        if self.rows == ROWS_WITHOUT_TEXT {
            self.check_text_column()?;
        }
        let date = row
            .given(self.columns.get(Role::Date))
            .and_then(dates::parse);
        if self.date_order.is_none() {
            self.date_order = date.and_then(Spelled::telling);
            let is_unclear = date.is_some_and(|date| date.day(None).is_none());
            if self.date_order.is_some() {
                self.stop_waiting()?;
            } else if is_unclear || !self.waiting.is_empty() {
                return self.wait(row);
            }
        }
        self.take(&row)
    }

    pub fn has_rows(&self) -> bool {
        self.rows > 0 || self.sentences.is_some()
    }

    pub fn finish(mut self) -> Result<()> {
        if let Some(sentences) = self.sentences.take() {
            sentences.finish(self.sink)?;
        }
        if self.has_rows() {
            self.check_text_column()?;
            (self.seen.check_flags(&self.header, self.sink.options))
                .with_context(|| self.name.clone())?;
        }
        self.stop_waiting()?;
        self.report_textless();
        Ok(())
    }

    fn report_textless(&mut self) {
        for number in self.textless.drain(..) {
            let place = format!("{} {number}", self.header.place);
            self.sink.report.skip("no text", &place);
        }
    }

    fn wait(&mut self, row: Row) -> Result<()> {
        let size = |cell: &Value| cell.as_str().map_or(0, str::len) + size_of::<Value>();
        self.waiting_bytes += row.cells.iter().map(size).sum::<usize>();
        self.waiting.push(row);
        if self.waiting_bytes > RECORD_BYTES {
            self.stop_waiting()?;
        }
        Ok(())
    }

    fn stop_waiting(&mut self) -> Result<()> {
        (std::mem::take(&mut self.waiting).iter()).try_for_each(|row| self.take(row))
    }

    /// JSON objects need not all have the same fields.
    fn follow(&mut self, row: &Row) {
        if !Arc::ptr_eq(&self.header, &row.header) {
            self.header = row.header.clone();
            self.columns = Columns::of(&row.header, self.sink.options);
            self.seen.include(&self.columns);
        }
    }

    fn check_text_column(&self) -> Result<()> {
        if self.seen.has_text() {
            return Ok(());
        }
        let wanted = self.sink.options.text_column.as_deref();
        Err(anyhow!(NoTextColumn(format!(
            "{}: no column is named {}. The columns are {}. Name the one that holds the \
             articles with --text-column",
            self.name,
            wanted.map_or("text, content or body".to_owned(), quoted),
            self.header.listed()
        ))))
    }

    fn take(&mut self, row: &Row) -> Result<()> {
        self.follow(row);
        if !self.columns.has_text() {
            self.textless.push(row.number);
            return Ok(());
        }
        self.report_textless();
        self.note_nested(row);
        let record = self
            .record(row)
            .map_err(|cause| row.error(format!("{cause:#}")))?;
        self.sink.accept(record, &|| row.place())
    }

    fn record(&mut self, row: &Row) -> Result<Record> {
        let columns = &self.columns;
        let given = |role| row.given(columns.get(role));
        let text = text::read(row, columns, &self.folder, self.sink.options)?;
        let title = given(Role::Title).unwrap_or_default();
        let mut record = Record::from(Document {
            text: titled(title, &text),
            ..Document::default()
        });
        if record.document.text.is_empty() {
            return Ok(record);
        }
        let language = given(Role::Language).map(Language::parse).transpose();
        let source = given(Role::Source).or_else(|| row.value("source")?["name"].as_str());
        // NA is Namibia.
        let country =
            given(Role::Country).or(row.first(columns.get(Role::Country)).filter(|c| *c == "NA"));
        let document = &mut record.document;
        document.id = row
            .first(columns.get(Role::Id))
            .unwrap_or_default()
            .to_owned();
        document.language = language?.unwrap_or_default();
        document.language_guessed = labels::is_set(row, "language_guessed");
        document.url = given(Role::Url).map(str::to_owned);
        document.source = source.map(str::to_owned);
        document.date = given(Role::Date)
            .map(|written| self.date(written))
            .transpose()?;
        document.country = country.map(|name| match name.len() {
            2 => name.to_uppercase(),
            _ => name.to_owned(),
        });
        labels::read(row, columns, &text, self.sink, &mut record)?;
        Ok(record)
    }

    fn note_nested(&mut self, row: &Row) {
        for role in [Role::Title, Role::Date, Role::Language] {
            let columns = self.columns.get(role);
            let is_nested = |&&other: &&usize| {
                row.cells
                    .get(other)
                    .is_some_and(|cell| cell.is_object() || cell.is_array())
            };
            if let (Some(&nested), None) = (columns.iter().find(is_nested), row.first(columns)) {
                let says = format!(
                    "passed over {}, which is not text",
                    quoted(&row.columns()[nested])
                );
                self.sink.report.note(&says, &row.place());
            }
        }
    }

    fn date(&self, written: &str) -> Result<chrono::NaiveDate> {
        let spelled = dates::parse(written).with_context(|| {
            let shown = quoted(written);
            format!("{shown} is not a date. Write it as 2024-01-31, or read no dates with --date-column none")
        })?;
        spelled.day(self.date_order).with_context(|| {
            let shown = quoted(written);
            if self.date_order.is_some() {
                return format!(
                    "the date {shown} has its day and month the other way round from the rest. \
                     Write the dates as 2024-01-31"
                );
            }
            let (orders, days): (Vec<_>, Vec<_>) = spelled
                .readings()
                .map(|(order, day)| {
                    (
                        format!("--date-order {order:?}").to_lowercase(),
                        day.format("%-d %B %Y").to_string(),
                    )
                })
                .unzip();
            format!(
                "the date {shown} may be {}. Say which with {}",
                days.join(" or "),
                orders.join(" or ")
            )
        })
    }
}
