//! Native JSON Lines, and the pieces of it that the other JSON formats share.

use std::io::Write;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::Records;
use crate::corpus::{Label, Record, Verdict};
use crate::formats::read::Carried;
use crate::measure::Gold;

pub fn write(records: Records, out: &mut dyn Write) -> Result<()> {
    for record in records {
        let record = record?;
        let mut line = about(&record);
        line["text"] = record.document.text.into();
        line["labels"] = json!(record.labels);
        if !record.sentence_labels.is_empty() {
            line["sentence_labels"] = json!(record.sentence_labels);
        }
        write_line(&line, out)?;
    }
    Ok(())
}

pub fn write_line(line: &Value, out: &mut dyn Write) -> Result<()> {
    // Not `to_writer`, whose error would hide a closed pipe from the caller.
    let mut bytes = serde_json::to_vec(line)?;
    bytes.push(b'\n');
    Ok(out.write_all(&bytes)?)
}

/// All that is known of an article but its text and its labels.
pub fn about(record: &Record) -> Value {
    let document = &record.document;
    let fields = [
        ("id", json!(document.id)),
        ("language", json!(document.language)),
        (
            "language_guessed",
            json!(document.language_guessed.then_some(true)),
        ),
        ("url", json!(document.url)),
        ("source", json!(document.source)),
        ("date", json!(document.date)),
        ("country", json!(document.country)),
        ("draw_cohort", json!(record.cohort)),
    ];
    let known = fields.into_iter().filter(|(_, value)| !value.is_null());
    Value::Object(Map::from_iter(
        known.map(|(name, value)| (name.to_owned(), value)),
    ))
}

/// Sums up all labels in one, for a format that has room for only one answer.
pub fn spokesman(labels: &[Label]) -> Option<&Label> {
    let verdict = match Gold::of(labels) {
        Gold::Relevant(_) => Verdict::Relevant,
        Gold::Irrelevant => Verdict::Irrelevant,
        Gold::Unsure => Verdict::Unsure,
        Gold::Unlabelled | Gold::Tied => return None,
    };
    let agreeing = labels.iter().filter(|label| label.verdict == verdict);
    agreeing.max_by_key(|label| (label.adjudication, label.is_seen(), label.at))
}

/// The labels as they travel through another tool. `shown` gives the words that stand for one.
pub fn carried(labels: &[Label], shown: impl Fn(&Label) -> Option<Vec<String>>) -> Value {
    let carry = |label: &Label| Carried {
        label: label.clone(),
        shown: shown(label),
    };
    json!(labels.iter().map(carry).collect::<Vec<_>>())
        .to_string()
        .into()
}
