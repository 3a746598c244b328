//! From the rows of one file to articles.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use chrono::NaiveDate;
use serde_json::Value;

use super::columns::{Columns, Role, Unmet};
use super::row::{Header, Row, quoted};
use super::sentences::SentenceTable;
use super::survey::{self, Survey};
use super::unclear::Unclear;
use super::{labels, text};
use crate::corpus::{Document, Language, Record};
use crate::formats::read::dates::{self, DateOrder, Spelled};
use crate::formats::read::limits::RECORD_BYTES;
use crate::formats::read::sink::{RecordSink, titled};
use crate::formats::read::tools::flat_tasks::FlatTasks;
use crate::formats::read::{CARRIED, markup};
use crate::text::is_garbled;

/// How many rows may lack a column of text before the file is taken to have none.
const ROWS_WITHOUT_TEXT: usize = 100;

/// Rows that wait for later ones to settle how they are read.
#[derive(Default)]
struct Waiting {
    rows: Vec<Row>,
    bytes: usize,
}

impl Waiting {
    fn push(&mut self, row: Row) {
        fn size(cell: &Value) -> usize {
            size_of::<Value>()
                + match cell {
                    Value::String(text) => text.len(),
                    Value::Array(list) => list.iter().map(size).sum(),
                    Value::Object(fields) => fields.values().map(size).sum(),
                    _ => 0,
                }
        }
        self.bytes += row.cells.iter().map(size).sum::<usize>();
        self.rows.push(row);
    }
}

pub struct Articles<'a, 'b> {
    sink: &'a mut RecordSink<'b>,
    name: String,
    folder: Option<PathBuf>,
    tasks: FlatTasks,
    /// The first rows wait until they have been surveyed.
    unsurveyed: Option<Waiting>,
    survey: Survey,
    header: Arc<Header>,
    columns: Columns,
    unmet: Unmet,
    /// Whether any row so far has had a column of text.
    has_text: bool,
    rows: usize,
    /// Rows with no column of text. They are reported once the file proves to hold articles.
    textless: Vec<Row>,
    date_order: Option<DateOrder>,
    /// From the first date that reads two ways, rows wait for one that settles the order.
    undated: Waiting,
    sentences: Option<SentenceTable>,
}

impl<'a, 'b> Articles<'a, 'b> {
    pub fn new(sink: &'a mut RecordSink<'b>, name: &str, folder: Option<PathBuf>) -> Self {
        Self {
            date_order: sink.options.date_order,
            unmet: Unmet::new(sink.options),
            sink,
            name: name.to_owned(),
            folder,
            tasks: FlatTasks::default(),
            unsurveyed: Some(Waiting::default()),
            survey: Survey::default(),
            header: Arc::default(),
            columns: Columns::default(),
            has_text: false,
            rows: 0,
            textless: Vec::new(),
            undated: Waiting::default(),
            sentences: None,
        }
    }

    pub fn push(&mut self, row: Row) -> Result<()> {
        self.rows += 1;
        let whole = self.tasks.push(row, self.sink.options);
        whole
            .into_iter()
            .flatten()
            .try_for_each(|row| self.push_whole(row))
    }

    pub fn has_rows(&self) -> bool {
        self.rows > 0
    }

    pub fn finish(mut self) -> Result<()> {
        self.tasks
            .finish()
            .map_or(Ok(()), |row| self.push_whole(row))?;
        self.end_survey()?;
        if let Some(sentences) = self.sentences.take() {
            sentences.finish(self.sink)?;
        }
        if self.has_rows() {
            self.check_text_column()?;
            self.unmet
                .check(&self.header)
                .with_context(|| self.name.clone())?;
        }
        self.stop_waiting()
    }

    fn push_whole(&mut self, row: Row) -> Result<()> {
        let Some(first) = &mut self.unsurveyed else {
            return self.sort(row);
        };
        first.push(row);
        match first.rows.len() < survey::ROWS && first.bytes < survey::BYTES {
            true => Ok(()),
            false => self.end_survey(),
        }
    }

    fn end_survey(&mut self) -> Result<()> {
        let Some(Waiting { rows, .. }) = self.unsurveyed.take() else {
            return Ok(());
        };
        self.survey = Survey::of(&rows, self.sink.options, &mut self.sink.report, &self.name);
        rows.into_iter().try_for_each(|row| self.sort(row))
    }

    /// Tells a sentence from an article, and holds back an article whose date is not yet clear.
    fn sort(&mut self, row: Row) -> Result<()> {
        self.follow(&row);
        let is_sentence = SentenceTable::takes(&row, &self.columns);
        self.has_text |= is_sentence || self.columns.has_text();
        for skipped in self.textless.extract_if(.., |_| self.has_text) {
            self.sink.report.skip("no text", &skipped.place());
        }
        if is_sentence {
            return (self.sentences.get_or_insert_default()).push(&row, &self.columns, self.sink);
        }
        if !self.has_text {
            self.textless.push(row);
            return if self.textless.len() < ROWS_WITHOUT_TEXT {
                Ok(())
            } else {
                self.check_text_column()
            };
        }
        if self.date_order.is_none() {
            let date = row
                .given(self.columns.get(Role::Date))
                .and_then(dates::parse);
            self.date_order = date.and_then(Spelled::telling);
            let is_unclear = date.is_some_and(|date| date.day(None).is_none());
            if self.date_order.is_some() || self.undated.bytes > RECORD_BYTES {
                self.stop_waiting()?;
            } else if is_unclear || !self.undated.rows.is_empty() {
                self.undated.push(row);
                return Ok(());
            }
        }
        self.take(&row)
    }

    fn stop_waiting(&mut self) -> Result<()> {
        (std::mem::take(&mut self.undated).rows.iter()).try_for_each(|row| self.take(row))
    }

    /// JSON objects need not all have the same fields.
    fn follow(&mut self, row: &Row) {
        if !Arc::ptr_eq(&self.header, &row.header) {
            self.header = row.header.clone();
            self.columns = self.survey.columns(&row.header, self.sink.options);
            self.unmet.meet(&row.header);
        }
    }

    fn check_text_column(&self) -> Result<()> {
        let wanted = self.sink.options.text_column.as_deref();
        ensure!(
            self.has_text,
            Unclear::text_column(&self.name, &self.textless, wanted)
        );
        Ok(())
    }

    fn take(&mut self, row: &Row) -> Result<()> {
        self.follow(row);
        self.note_columns(row);
        let record = self
            .record(row)
            .map_err(|cause| match cause.is::<Unclear>() {
                true => cause,
                false => row.error(format!("{cause:#}")),
            })?;
        self.sink.accept(record, &|| row.place())
    }

    fn record(&mut self, row: &Row) -> Result<Record> {
        let (columns, report) = (&self.columns, &mut self.sink.report);
        let given = |role| row.given(columns.get(role));
        let cell = text::find(
            row,
            columns,
            &self.survey.placeholders,
            self.folder.as_deref(),
            self.sink.options,
        )?;
        if let Some(cell) = &cell {
            report.took(Role::Text.name(), &row.columns()[cell.column]);
        }
        let written = cell.map(|cell| cell.written).unwrap_or_default();
        let title =
            given(Role::Title).filter(|title| columns.has_text() && !text::is_placeholder(title));
        let title = match title.unwrap_or_default() {
            title if markup::is_markup(title) && !row.is_own_export() => {
                markup::text_of(title)?.into()
            }
            title => std::borrow::Cow::from(title),
        };
        let mut record = Record::from(Document {
            text: titled(&title, &text::words(&written, row, report)?),
            ..Document::default()
        });
        if record.document.text.is_empty() {
            return Ok(record);
        }
        if is_garbled(&written) {
            let says = "some texts look wrongly decoded, as in \"cholÃ©ra\", and their diseases will be missed; export them again as UTF-8";
            report.note(says, &row.place());
        }
        record.may_be_renumbered =
            row.value(CARRIED).is_some() && row.value("epimotif_id").is_none();
        self.describe(row, &mut record.document)?;
        labels::read(row, &self.columns, &written, self.sink, &mut record)?;
        Ok(record)
    }

    /// Fills in all that a row says of an article but its text.
    fn describe(&self, row: &Row, document: &mut Document) -> Result<()> {
        let columns = &self.columns;
        let given = |role| row.given(columns.get(role));
        let id = row.first(columns.get(Role::Id)).unwrap_or_default();
        ensure!(
            !is_rounded(id),
            "the id {} is a long number that Excel has rounded. Export the ids as text, or read none with --id-column none",
            quoted(id)
        );
        id.clone_into(&mut document.id);
        document.language = given(Role::Language)
            .map(Language::parse)
            .transpose()?
            .unwrap_or_default();
        document.language_guessed = labels::is_set(row, "language_guessed");
        // Scrapers call the page's address its source.
        let sources =
            || (columns.get(Role::Source).iter()).filter_map(|&column| row.given(&[column]));
        let is_address = |source: &&str| {
            source.starts_with("http") && source.contains("://") && !row.is_own_export()
        };
        let address = sources()
            .find(is_address)
            .filter(|_| given(Role::Url).is_none());
        let source = sources().find(|&source| Some(source) != address);
        let source = source.or_else(|| {
            ["name", "title"]
                .iter()
                .find_map(|it| row.value("source")?[it].as_str())
        });
        document.url = given(Role::Url).or(address).map(str::to_owned);
        document.source = source.map(str::to_owned);
        document.date = given(Role::Date)
            .map(|written| self.date(written, row, document))
            .transpose()?;
        // NA is Namibia.
        let country =
            given(Role::Country).or(row.first(columns.get(Role::Country)).filter(|c| *c == "NA"));
        document.country = country.map(|name| match name.len() {
            2 => name.to_uppercase(),
            _ => name.to_owned(),
        });
        Ok(())
    }

    /// Tells the report which columns this row is read from, and which it cannot be.
    fn note_columns(&mut self, row: &Row) {
        let report = &mut self.sink.report;
        for (role, columns) in self.columns.filled() {
            let is_nested = |&&other: &&usize| {
                (row.cells.get(other)).is_some_and(|cell| cell.is_object() || cell.is_array())
            };
            let is_of_article =
                Role::FLAGGED.contains(&role) && !matches!(role, Role::Text | Role::Verdict);
            match (
                columns
                    .iter()
                    .find(|&&column| row.given(&[column]).is_some()),
                role,
            ) {
                (Some(&column), _) if is_of_article => {
                    report.took(role.name(), &row.columns()[column])
                }
                (None, Role::Title | Role::Date | Role::Language) => {
                    if let Some(&nested) = columns.iter().find(is_nested) {
                        let says = format!(
                            "passed over {}, which is not text",
                            quoted(&row.columns()[nested])
                        );
                        report.note(&says, &row.place());
                    }
                }
                _ => {}
            }
        }
    }

    fn date(&self, written: &str, row: &Row, document: &Document) -> Result<NaiveDate> {
        let language = Some(document.language)
            .filter(|&it| it != Language::UNKNOWN)
            .or(self.sink.options.language);
        let spelled = dates::parse_in(written, language.unwrap_or_default())
            .or_else(|| dates::parse_in(written, Language::guess(&document.text)));
        let Some(spelled) = spelled else {
            bail!(
                "{} is not a date. Write it as 2024-01-31, or read no dates with --date-column none",
                quoted(written)
            );
        };
        match (spelled.day(self.date_order), self.date_order) {
            (Some(day), _) => Ok(day),
            (None, None) => bail!(Unclear::date_order(&row.place(), written, spelled)),
            (None, Some(_)) => bail!(
                "the date {} has its day and month the other way round from the rest. Write the dates as 2024-01-31",
                quoted(written)
            ),
        }
    }
}

/// Such as 1.76501E+18.
fn is_rounded(id: &str) -> bool {
    id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}
