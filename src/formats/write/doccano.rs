//! doccano's JSON Lines, for a project of classes and spans. Offsets are in UTF-16 units.
//!
//! doccano cannot tell a suggestion from a label, so the detector's are left out.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::Records;
use super::native::{about, carried, spokesman, write_line};
use super::spans::{Marker, words_of};
use crate::formats::read::{CARRIED, Unit};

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
        write_line(&line, out)?;
    }
    Ok(())
}
