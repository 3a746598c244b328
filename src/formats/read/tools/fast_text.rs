//! fastText's lines, `__label__relevant Cholera in Kenya`. doccano quotes them as CSV, and adds comments.

use anyhow::{Context, Result};
use serde_json::Value;

use super::answers::{Answer, labels_of_answer};
use crate::corpus::{Document, Record};
use crate::formats::read::sink::RecordSink;
use crate::text::clean;

const CLASS: &str = "__label__";
const COMMENT: &str = "__comment__";

/// doccano puts a space before and after each text, even where there is no class or comment.
pub fn is_fast_text(start: &str) -> bool {
    let has_class = |line: &str| line.trim_start_matches('"').starts_with(CLASS);
    start.lines().any(has_class) || (start.starts_with("\" ") && start.contains(" \"\n\" "))
}

pub fn read(text: &str, name: &str, sink: &mut RecordSink) -> Result<()> {
    let mut lines = csv::ReaderBuilder::new();
    let lines = lines.has_headers(false).delimiter(0).flexible(true);
    for (line, number) in lines.from_reader(text.as_bytes()).records().zip(1..) {
        let place = format!("{name}, article {number}");
        let line = line.context(place.clone())?;
        let mut parts = line[0].split(COMMENT).map(str::trim);
        let (mut text, mut classes) = (parts.next().unwrap_or_default(), Vec::new());
        while let Some(rest) = text.strip_prefix(CLASS) {
            let (class, rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            classes.push(Value::from(class));
            text = rest.trim_start();
        }
        let mut record = Record::from(Document {
            text: clean(text),
            ..Document::default()
        });
        // The format has no ids, so a workspace knows its articles by their texts.
        record.may_be_renumbered = true;
        if !sink.options.label_columns.iter().any(|name| name == "none") {
            let mut answer = Answer {
                note: Vec::from_iter(parts).join("\n"),
                ..Answer::default()
            };
            answer.choose(&classes).context(place.clone())?;
            record.labels = labels_of_answer("fasttext", answer, text, &place, sink);
        }
        sink.accept(record, &|| place.clone())?;
    }
    Ok(())
}
