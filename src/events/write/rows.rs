//! An event a line, as JSON Lines or CSV.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use chrono::NaiveDate;
use serde::Serialize;
use serde_json::Value;

use crate::corpus::{Language, Locality};
use crate::events::{Outbreak, Status};
use crate::formats::csv::{Audience, CsvWriter};

#[derive(Serialize)]
struct Row<'a> {
    disease: Option<&'a str>,
    place: Option<&'a str>,
    disease_name: &'a str,
    place_name: &'a str,
    first: Option<NaiveDate>,
    last: Option<NaiveDate>,
    status: Status,
    c2: Option<f64>,
    reports: usize,
    sources: usize,
    confirmed: usize,
    cases: Option<u64>,
    languages: Vec<Language>,
    first_languages: Vec<Language>,
    lead_days: Option<i64>,
    articles: Vec<&'a str>,
    deaths: Option<u64>,
    localities: Vec<&'a Locality>,
    label_notes: Vec<&'a str>,
    counts_checked: bool,
}

/// The fields of [`Row`], for a file that has none.
const HEADER: &str = "disease,place,disease_name,place_name,first,last,status,c2,reports,sources,\
    confirmed,cases,languages,first_languages,lead_days,articles,deaths,localities,label_notes,\
    counts_checked";

impl<'a> Row<'a> {
    fn of(outbreak: &'a Outbreak, ids: &[&'a str]) -> Self {
        Self {
            disease: outbreak.disease.id(),
            place: outbreak.place.id(),
            disease_name: outbreak.disease.name(),
            place_name: outbreak.place.name(),
            first: outbreak.first,
            last: outbreak.last,
            status: outbreak.status,
            c2: outbreak.c2.map(|c2| (c2 * 100.0).round() / 100.0),
            reports: outbreak.reports.len(),
            sources: outbreak.sources,
            confirmed: outbreak.confirmed,
            cases: outbreak.cases,
            languages: outbreak.languages().iter().map(|each| each.0).collect(),
            first_languages: outbreak.first_languages(),
            lead_days: outbreak.lead().days(),
            articles: outbreak.reports.iter().map(|r| ids[r.article]).collect(),
            deaths: outbreak.deaths,
            localities: outbreak.localities(),
            label_notes: outbreak.notes(),
            counts_checked: outbreak.counts_checked,
        }
    }
}

/// `ids` has every article's id, by its position.
pub fn write_jsonl(out: &mut dyn Write, outbreaks: &[Arc<Outbreak>], ids: &[&str]) -> Result<()> {
    for outbreak in outbreaks {
        writeln!(out, "{}", serde_json::to_string(&Row::of(outbreak, ids))?)?;
    }
    Ok(())
}

pub fn write_csv(out: &mut dyn Write, outbreaks: &[Arc<Outbreak>], ids: &[&str]) -> Result<()> {
    let (titles, mut rows) = (Vec::from_iter(HEADER.split(',')), Vec::new());
    for outbreak in outbreaks {
        let row = serde_json::to_value(Row::of(outbreak, ids))?;
        rows.push(Vec::from_iter(
            titles.iter().map(|column| cell(&row[column])),
        ));
    }
    // Excel reads ASCII rightly without a byte-order mark.
    let is_ascii = rows.iter().flatten().all(|cell| cell.is_ascii());
    let mut table = CsvWriter::new(out, &titles, Audience::of_output(!is_ascii));
    rows.iter().try_for_each(|row| table.row(row))?;
    table.finish()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let cells: Vec<String> = items.iter().map(cell).collect();
            let has_words =
                items.iter().any(Value::is_object) || cells.iter().any(|it| it.contains(' '));
            cells.join(if has_words { "; " } else { " " })
        }
        Value::Object(locality) => cell(&locality["name"]),
        Value::Number(number) => number.to_string(),
        other => other.as_str().unwrap_or_default().to_owned(),
    }
}
