//! What `detect` says of an article, written a row at a time so that nothing piles up.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use chrono::NaiveDate;
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::corpus::{Document, Event, Language};
use crate::detect::Score;
use crate::formats::csv::{Audience, CsvWriter};
use crate::lexicon::{Disease, Place};
use crate::text::printable;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Jsonl,
    Csv,
}

/// The disease and place are given for flagged articles only: below θ they are mostly noise.
#[derive(Serialize)]
pub struct Finding<'a> {
    id: Cow<'a, str>,
    language: Language,
    pub relevant: bool,
    ratio: f64,
    disease: Option<Disease>,
    place: Option<Place>,
    place_rule: Option<&'static str>,
    priority: Option<f32>,
    date: Option<NaiveDate>,
    url: Option<Cow<'a, str>>,
    title: Cow<'a, str>,
    motif_ratio: f64,
    events: Vec<Value>,
}

const COLUMNS: [&str; 20] = [
    "id",
    "language",
    "relevant",
    "ratio",
    "disease",
    "place",
    "place_rule",
    "priority",
    "date",
    "url",
    "title",
    "motif_ratio",
    "cases",
    "new_cases",
    "deaths",
    "localities",
    "host",
    "subtype",
    "counted_on",
    "other_places",
];
/// A text without breaks is all title.
const TITLE_CHARS: usize = 200;

impl<'a> Finding<'a> {
    pub fn new(document: &'a Document, score: &Score, relevant: bool) -> Self {
        let location = score.location.filter(|_| relevant);
        let events = if relevant { score.events() } else { Vec::new() };
        let title = document.title();
        let cut = title.char_indices().nth(TITLE_CHARS);
        Self {
            id: Cow::from(&document.id),
            language: document.language,
            relevant,
            ratio: score.ratio(),
            motif_ratio: score.motif_ratio.as_f64(),
            events: events.iter().map(Event::in_full).collect(),
            disease: score.disease.filter(|_| relevant),
            place: location.map(|location| location.place),
            place_rule: location.map(|location| location.rule.as_str()),
            priority: score.priority(),
            date: document.date,
            url: document.url.as_deref().map(printable),
            title: printable(cut.map_or(title, |(end, _)| &title[..end])),
        }
    }

    fn cells(&self) -> [String; 6] {
        // Rounding up would show a ratio of 0.80 that θ 0.80 rejects.
        let ratio = (self.ratio * 100.0 + 1e-9).floor() / 100.0;
        [
            printable(&self.id).into_owned(),
            self.language.to_string(),
            format!("{} {ratio:.2}", if self.relevant { "yes" } else { "no " }),
            printable(self.disease.map_or("", Disease::id)).into_owned(),
            self.place.map(|p| p.code().to_owned()).unwrap_or_default(),
            shortened(&self.title, 60),
        ]
    }

    fn csv_cells(&self) -> Result<Vec<String>> {
        // Numbers are spelt exactly as in JSON, so they are never parsed.
        let json = serde_json::to_string(self)?;
        let fields: BTreeMap<&str, &RawValue> = serde_json::from_str(&json)?;
        let main = self.events.first().unwrap_or(&Value::Null);
        let is_other = |event: &&Value| event["place"].as_str() != self.place.map(Place::code);
        let others = &Vec::from_iter(self.events.iter().filter(is_other).cloned());
        let listed = |items: &[Value], key: &str| {
            Vec::from_iter(items.iter().filter_map(|item| item[key].as_str())).join("; ")
        };
        let cell = |&column: &&str| {
            let raw = match (fields.get(column), column) {
                (Some(field), _) => field.get().to_owned(),
                (_, "localities") => {
                    return listed(main[column].as_array().map_or(&[], |it| it), "name");
                }
                (_, "other_places") => return listed(others, "place"),
                (_, "counted_on") => main["date"].to_string(),
                _ => main[column].to_string(),
            };
            serde_json::from_str(&raw).map_or(raw, Option::unwrap_or_default)
        };
        Ok(COLUMNS.iter().map(cell).collect())
    }
}

pub enum Findings<'a> {
    Table {
        out: &'a mut dyn Write,
        /// The widths of the columns so far, once the header is out.
        widths: Option<[usize; 6]>,
    },
    Jsonl(&'a mut dyn Write),
    Csv(Box<CsvWriter<'a>>),
}

impl<'a> Findings<'a> {
    pub fn new(out: &'a mut dyn Write, format: Format, is_file: bool) -> Self {
        match format {
            Format::Table => Self::Table { out, widths: None },
            Format::Jsonl => Self::Jsonl(out),
            Format::Csv => Self::Csv(Box::new(CsvWriter::new(
                out,
                &COLUMNS,
                Audience::of_output(is_file),
            ))),
        }
    }

    pub fn write(&mut self, finding: &Finding) -> Result<()> {
        self.write_header(finding.id.width())?;
        match self {
            Self::Table { out, widths } => {
                write_row(out, &finding.cells(), widths.get_or_insert_default())
            }
            Self::Jsonl(out) => {
                let mut line = Vec::with_capacity(1024);
                serde_json::to_writer(&mut line, finding)?;
                line.push(b'\n');
                Ok(out.write_all(&line)?)
            }
            Self::Csv(table) => table.row(finding.csv_cells()?),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.write_header(0)?;
        match self {
            Self::Csv(table) => table.finish(),
            _ => Ok(()),
        }
    }

    fn write_header(&mut self, id_width: usize) -> Result<()> {
        match self {
            Self::Table { out, widths } if widths.is_none() => {
                let titles = ["id", "lang", "relevant", "disease", "place", "title"];
                let widths = widths.insert([id_width.clamp(6, WIDEST), 0, 0, 21, 0, 0]);
                write_row(out, &titles.map(String::from), widths)
            }
            _ => Ok(()),
        }
    }
}

/// One long cell does not push every later row this far.
const WIDEST: usize = 40;

/// A stream cannot know its widest cell, so a column widens when it meets one.
fn write_row(out: &mut dyn Write, cells: &[String; 6], widths: &mut [usize; 6]) -> Result<()> {
    let mut line = String::new();
    for (cell, width) in cells.iter().zip(widths) {
        *width = cell.width().min(WIDEST).max(*width);
        line += cell;
        line.extend(std::iter::repeat_n(
            ' ',
            width.saturating_sub(cell.width()) + 2,
        ));
    }
    Ok(writeln!(out, "{}", line.trim_end())?)
}

fn shortened(text: &str, width: usize) -> String {
    let mut used = 0;
    let overflow = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += grapheme.width();
        used > width
    });
    overflow.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
