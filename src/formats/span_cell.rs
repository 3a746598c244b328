//! The cell of a table that holds an event's spans.
//!
//! Someone who edits a table changes a field's cell, and not the spans beside it. So each span is written
//! with what its field held, and is read back only while that still stands.

use serde::{Deserialize, Serialize};

use crate::corpus::{Event, Span};

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    span: Span,
    /// An entry that does not say what its field held stands for whatever it holds.
    #[serde(default, rename = "for")]
    keys: Vec<String>,
}

pub fn write(event: &Event) -> String {
    let entry = |&span: &Span| Entry {
        span,
        keys: event.keys(span.field),
    };
    match Vec::from_iter(event.details.spans.iter().map(entry)) {
        entries if entries.is_empty() => String::new(),
        entries => serde_json::json!(entries).to_string(),
    }
}

/// The spans that still fit `event`, which the other cells of the row gave.
pub fn read(cell: &str, event: &Event) -> serde_json::Result<Vec<Span>> {
    let fits = |entry: &Entry| {
        let is_written = |key: &String| entry.keys.is_empty() || entry.keys.contains(key);
        event.keys(entry.span.field).iter().any(is_written)
    };
    let entries: Vec<Entry> = serde_json::from_str(cell)?;
    Ok(entries.into_iter().filter(fits).map(|it| it.span).collect())
}
