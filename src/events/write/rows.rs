//! An event a row, as JSON Lines, CSV or GeoJSON.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use chrono::NaiveDate;
use serde::Serialize;
use serde_json::{Value, json};

use crate::corpus::{Language, Locality};
use crate::events::tracking::State;
use crate::events::{Outbreak, Reason, Status, world};
use crate::formats::csv::{Audience, CsvWriter};
use crate::project::{ArticleIx, Snapshot};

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
    id: &'a str,
    state: State,
    note: Option<&'a str>,
    host: &'a str,
    reasons: Vec<String>,
    counts: Vec<Count<'a>>,
    conflicting_counts: Vec<Count<'a>>,
}

/// What one article gives for one day.
#[derive(Serialize)]
struct Count<'a> {
    date: Option<NaiveDate>,
    cases: Option<u64>,
    deaths: Option<u64>,
    article: &'a str,
    checked: bool,
}

fn id(article: usize, snapshot: &Snapshot) -> &str {
    snapshot.article(ArticleIx::new(article)).id()
}

fn counts<'a>(outbreak: &Outbreak, conflicts: bool, snapshot: &'a Snapshot) -> Vec<Count<'a>> {
    let mut counts = BTreeMap::new();
    for point in outbreak
        .curves
        .0
        .iter()
        .filter(|it| it.conflicts == conflicts)
    {
        let count = counts.entry((point.date, point.article)).or_insert(Count {
            date: point.date,
            cases: None,
            deaths: None,
            article: id(point.article, snapshot),
            checked: point.is_checked,
        });
        *[&mut count.cases, &mut count.deaths][point.measure as usize] = Some(point.value);
    }
    counts.into_values().collect()
}

/// The fields of [`Row`] that fit a cell.
const HEADER: &str = "disease,place,disease_name,place_name,first,last,status,c2,reports,sources,\
    confirmed,cases,languages,first_languages,lead_days,articles,deaths,localities,label_notes,\
    counts_checked,id,state,note,host,reasons";

impl<'a> Row<'a> {
    fn of(outbreak: &'a Outbreak, snapshot: &'a Snapshot) -> Self {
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
            articles: outbreak
                .reports
                .iter()
                .map(|it| id(it.article, snapshot))
                .collect(),
            deaths: outbreak.deaths,
            localities: outbreak.localities(),
            label_notes: outbreak.notes(),
            counts_checked: outbreak.counts_checked,
            id: &outbreak.tracking.id,
            state: outbreak.tracking.state,
            note: outbreak.tracking.assessment.as_deref(),
            host: if outbreak.is_animal {
                "animal"
            } else {
                "human"
            },
            reasons: outbreak.reasons.iter().map(Reason::to_string).collect(),
            counts: counts(outbreak, false, snapshot),
            conflicting_counts: counts(outbreak, true, snapshot),
        }
    }
}

pub fn as_json(outbreak: &Outbreak, snapshot: &Snapshot) -> Value {
    json!(Row::of(outbreak, snapshot))
}

pub fn write_jsonl(
    out: &mut dyn Write,
    outbreaks: &[Arc<Outbreak>],
    snapshot: &Snapshot,
) -> Result<()> {
    for outbreak in outbreaks {
        writeln!(out, "{}", as_json(outbreak, snapshot))?;
    }
    Ok(())
}

/// An event is its localities, or else a point in its country, or else has no geometry.
pub fn write_geojson(
    out: &mut dyn Write,
    outbreaks: &[Arc<Outbreak>],
    snapshot: &Snapshot,
) -> Result<()> {
    let feature = |outbreak: &Arc<Outbreak>| {
        let mut points = Vec::from_iter(world::towns(outbreak).into_iter().map(|it| it.1));
        points.extend(world::centre(outbreak).filter(|_| points.is_empty()));
        let geometry = match points[..] {
            [] => Value::Null,
            [only] => json!({"type": "Point", "coordinates": only}),
            _ => json!({"type": "MultiPoint", "coordinates": points}),
        };
        json!({"type": "Feature", "id": outbreak.tracking.id, "geometry": geometry, "properties": as_json(outbreak, snapshot)})
    };
    let features = Vec::from_iter(outbreaks.iter().map(feature));
    Ok(writeln!(
        out,
        "{}",
        json!({"type": "FeatureCollection", "features": features})
    )?)
}

pub fn write_csv(
    out: &mut dyn Write,
    outbreaks: &[Arc<Outbreak>],
    snapshot: &Snapshot,
) -> Result<()> {
    let (titles, mut rows) = (Vec::from_iter(HEADER.split(',')), Vec::new());
    for outbreak in outbreaks {
        let row = as_json(outbreak, snapshot);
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
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        other => other.as_str().unwrap_or_default().to_owned(),
    }
}
