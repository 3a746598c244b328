//! Prodigy's JSON Lines: a line for each label, or one task without an answer. Offsets are in
//! code points.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::Records;
use super::native::{about, carried, write_line};
use super::spans::{Marker, Span, words_of};
use crate::corpus::{Record, Verdict};
use crate::formats::read::{CARRIED, Unit};

pub fn write(records: Records, marker: &Marker, out: &mut dyn Write) -> Result<()> {
    for record in records {
        let record = record?;
        let document = &record.document;
        if record.labels.is_empty() {
            let (_, spans) = marker
                .suggestion(document, Unit::CodePoints)
                .unwrap_or_default();
            write_line(&task(&record, &spans), out)?;
        }
        for label in &record.labels {
            let spans = marker.of_label(document, label, Unit::CodePoints);
            let mut line = task(&record, &spans);
            line["accept"] = json!([label.verdict]);
            line["answer"] = "accept".into();
            line["_session_id"] = json!(label.annotator);
            line["_annotator_id"] = json!(label.annotator);
            line[CARRIED] = carried(std::slice::from_ref(label), |_| Some(words_of(&spans)));
            write_line(&line, out)?;
        }
    }
    Ok(())
}

fn task(record: &Record, spans: &[Span]) -> Value {
    let span = |span: &Span| json!({ "start": span.start, "end": span.end, "label": span.kind });
    json!({
        "text": record.document.text,
        "meta": about(record),
        "options": Verdict::ALL.map(|verdict| json!({ "id": verdict, "text": verdict })),
        "spans": Value::from_iter(spans.iter().map(span)),
    })
}
