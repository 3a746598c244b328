//! Label Studio's tasks, and the project's configuration. Offsets are in code points.
//!
//! An annotation names no `completed_by`, since Label Studio refuses people it has no account for.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::Records;
use super::native::{about, carried};
use super::spans::{Marker, Span, words_of};
use crate::corpus::{Label, Verdict};
use crate::formats::read::{CARRIED, Unit};

const CONFIGURATION: &str = r#"<View>
  <Choices name="verdict" toName="text" choice="single" showInline="true" required="true">
    <Choice value="relevant"/>
    <Choice value="irrelevant"/>
    <Choice value="unsure"/>
  </Choices>
  <Labels name="spans" toName="text">
    <Label value="DISEASE"/>
    <Label value="PLACE"/>
  </Labels>
  <Text name="text" value="$text"/>
  <TextArea name="note" toName="text" placeholder="Note" maxSubmissions="1" editable="true"/>
</View>
"#;

pub fn write_configuration(out: &mut dyn Write) -> Result<()> {
    Ok(out.write_all(CONFIGURATION.as_bytes())?)
}

pub fn write(records: Records, marker: &Marker, out: &mut dyn Write) -> Result<()> {
    write!(out, "[")?;
    for (nth, record) in records.enumerate() {
        let record = record?;
        let (document, labels) = (&record.document, &record.labels);
        let spans = |label: &Label| marker.of_label(document, label, Unit::CodePoints);
        let annotation =
            |label: &Label| json!({ "result": results(&spans(label), label.verdict, &label.note) });
        let prediction = |(score, spans): (f64, Vec<Span>)| json!({ "model_version": "epimotif", "score": score, "result": results(&spans, Verdict::Relevant, "") });
        let suggestion = labels
            .is_empty()
            .then(|| marker.suggestion(document, Unit::CodePoints));
        let mut data = about(&record);
        // Some exports put the task's number in place of our id.
        data["epimotif_id"] = json!(document.id);
        data["text"] = json!(document.text);
        data[CARRIED] = carried(labels, |label| Some(words_of(&spans(label))));
        let task = json!({
            "data": data,
            "annotations": Value::from_iter(labels.iter().map(annotation)),
            "predictions": Value::from_iter(suggestion.flatten().map(prediction)),
        });
        write!(out, "{}\n{task}", if nth == 0 { "" } else { "," })?;
    }
    Ok(writeln!(out, "\n]")?)
}

fn results(spans: &[Span], verdict: Verdict, note: &str) -> Value {
    let mut parts = vec![("verdict", "choices", json!({ "choices": [verdict] }))];
    parts.extend(spans.iter().map(|span| {
        let value = json!({ "start": span.start, "end": span.end, "text": span.words, "labels": [span.kind] });
        ("spans", "labels", value)
    }));
    if !note.is_empty() {
        parts.push(("note", "textarea", json!({ "text": [note] })));
    }
    let result = |(nth, (name, kind, value))| json!({ "id": format!("r{nth}"), "from_name": name, "to_name": "text", "type": kind, "value": value });
    parts.into_iter().enumerate().map(result).collect()
}
