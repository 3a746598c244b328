//! doccano's JSON Lines, for a project of classes and spans. Offsets are in UTF-16 units.
//!
//! doccano cannot tell a suggestion from a label, so the detector's are left out.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::Records;
use super::native::{about, carried, spokesman};
use super::spans::{Marker, words_of};
use crate::formats::read::{CARRIED, Unit};

/// doccano reads the lines into one table, and fails on the gap that a missing key leaves.
const OPTIONAL: [&str; 6] = [
    "language_guessed",
    "url",
    "source",
    "date",
    "country",
    "draw_cohort",
];

pub fn write(records: Records, marker: &Marker, out: &mut dyn Write) -> Result<()> {
    for record in records {
        let record = record?;
        let (document, shown) = (&record.document, spokesman(&record.labels));
        let spans = shown.map(|label| marker.of_label(document, label, Unit::Utf16));
        let spans = spans.unwrap_or_default();
        let mut line = about(&record);
        // doccano numbers the articles itself, in a field of the same name as ours.
        line["epimotif_id"] = json!(document.id);
        line["text"] = json!(document.text);
        line["cats"] = shown.iter().map(|label| label.verdict.as_str()).collect();
        line["entities"] = spans
            .iter()
            .map(|span| json!([span.start, span.end, span.kind]))
            .collect();
        line[CARRIED] = carried(&record.labels, |label| {
            (Some(label) == shown).then(|| words_of(&spans))
        });
        for name in OPTIONAL {
            if line.get(name).is_none() {
                line[name] = "".into();
            }
        }
        writeln!(out, "{}", in_ascii(&line.to_string()))?;
    }
    Ok(())
}

/// doccano guesses a file's encoding, and can guess wrong for anything but ASCII.
fn in_ascii(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for unit in json.encode_utf16() {
        match u8::try_from(unit).ok().filter(u8::is_ascii) {
            Some(byte) => escaped.push(byte.into()),
            None => escaped += &format!("\\u{unit:04x}"),
        }
    }
    escaped
}
