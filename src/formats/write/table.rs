//! CSV that a spreadsheet opens in any script, and in which it runs nothing.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::Result;
use chrono::{DateTime, SecondsFormat, Utc};

use super::Records;
use crate::corpus::{Document, Event, Field, Label, Term};
use crate::formats::csv::{Audience, CsvWriter};
use crate::formats::read::OWN_FIELD;
use crate::formats::span_cell;

const ARTICLE_COLUMNS: &str = "language,language_guessed,date,source,source_country,url,text";

/// A row for each event of each label; an article that nobody has judged has one, with no verdict.
pub fn write_labels(
    records: Records,
    own_fields: &BTreeSet<&String>,
    out: &mut dyn Write,
) -> Result<()> {
    let columns = "verdict,disease,place,cases,note,annotator,labelled_at,disease_typed,place_typed,\
        saw_detector,adjudication,drawn_at_random";
    let last = "copied_from,draw_cohort,deaths,new_cases,localities,host,subtype,counted_on,spans";
    let own_titles = own_fields.iter().map(|name| format!("{OWN_FIELD}{name}"));
    let last = Vec::from_iter(last.split(',').map(str::to_owned).chain(own_titles));
    let mut table = table(columns, &last, out);
    for record in records {
        let record = record?;
        let ending = |label: Option<&Label>, event: &Event| {
            let copied_from = label.and_then(|label| label.copied_from.clone());
            let provenance = [copied_from, record.cohort.clone()].map(Option::unwrap_or_default);
            let details = Field::DETAILS[1..]
                .iter()
                .map(|&field| event.listing(field));
            let own = (own_fields.iter()).map(|&name| label?.fields.get(name).cloned());
            let own = own.map(Option::unwrap_or_default);
            Vec::from_iter(
                provenance
                    .into_iter()
                    .chain(details)
                    .chain([span_cell::write(event)])
                    .chain(own),
            )
        };
        if record.labels.is_empty() {
            write_row(
                &record.document,
                <[String; 12]>::default(),
                &ending(None, &Event::default()),
                &mut table,
            )?;
        }
        for label in &record.labels {
            let no_event = label.events.is_empty().then(Event::default);
            for event in label.events.iter().chain(&no_event) {
                write_row(
                    &record.document,
                    label_cells(label, event),
                    &ending(Some(label), event),
                    &mut table,
                )?;
            }
        }
    }
    table.finish()
}

pub fn write_sentences(records: Records, out: &mut dyn Write) -> Result<()> {
    let mut table = table("sentence,classes,annotator,labelled_at", &[], out);
    for record in records {
        let record = record?;
        for label in record.sentence_labels {
            let cells = [
                label.sentence,
                label.classes.join("; "),
                label.annotator,
                time(label.at),
            ];
            write_row(&record.document, cells, &[], &mut table)?;
        }
    }
    table.finish()
}

fn label_cells(label: &Label, event: &Event) -> [String; 12] {
    let main = |term: &Option<Term>| {
        term.as_ref()
            .map(Term::as_str)
            .unwrap_or_default()
            .to_owned()
    };
    let typed = |term: &Option<Term>| {
        let known = term.as_ref().filter(|term| term.concept.is_some());
        known.map(|term| term.typed.clone()).unwrap_or_default()
    };
    [
        label.verdict.to_string(),
        main(&event.disease),
        main(&event.place),
        event.values(Field::Cases).concat(),
        label.note.clone(),
        label.annotator.clone(),
        time(label.at),
        typed(&event.disease),
        typed(&event.place),
        flag(label.saw_detector),
        flag(label.adjudication),
        flag(label.drawn_at_random),
    ]
}

fn flag(is_set: bool) -> String {
    if is_set { "yes" } else { "" }.to_owned()
}

fn time(at: Option<DateTime<Utc>>) -> String {
    at.map(|at| at.to_rfc3339_opts(SecondsFormat::AutoSi, true))
        .unwrap_or_default()
}

/// A table whose columns are the id, then `own`, then the article's, and then `last`.
fn table<'a>(own: &str, last: &[String], out: &'a mut dyn Write) -> CsvWriter<'a> {
    let titles = format!("id,{own},{ARTICLE_COLUMNS}");
    CsvWriter::new(
        out,
        &Vec::from_iter(titles.split(',').chain(last.iter().map(String::as_str))),
        Audience::Spreadsheet,
    )
}

fn write_row(
    document: &Document,
    own: impl IntoIterator<Item = String>,
    last: &[String],
    table: &mut CsvWriter,
) -> Result<()> {
    let about = [
        document.language.to_string(),
        flag(document.language_guessed),
        document
            .date
            .map(|date| date.to_string())
            .unwrap_or_default(),
        document.source.clone().unwrap_or_default(),
        document.country.clone().unwrap_or_default(),
        document.url.clone().unwrap_or_default(),
        document.text.clone(),
    ];
    let cells = [document.id.clone()].into_iter().chain(own).chain(about);
    table.row(cells.chain(last.iter().cloned()))
}
