//! Labels as entries of the log.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{Change, Entry, subject};
use crate::corpus::{Label, Record, SentenceLabel};

// Its subject is the article's id.
crate::fact!(Label, "label", Personal, Some("label removal"));

/// It is a kind of its own, so that whoever adjudicates keeps their own first answer.
#[derive(Serialize, Deserialize)]
pub struct Adjudication(pub Label);

crate::fact!(Adjudication, "adjudication", Personal, Some("adjudication"));

// Its subject is the article's id and the sentence.
crate::fact!(
    SentenceLabel,
    "sentence-label",
    Personal,
    Some("sentence label")
);

impl Change {
    /// Gives the article `id` a label or an adjudication.
    pub fn label(id: &str, label: Label) -> Self {
        match label.adjudication {
            true => Self::set(id, &Adjudication(label)),
            false => Self::set(id, &label),
        }
    }
}

impl Entry {
    /// The label or the adjudication that the entry gives.
    pub fn label(&self) -> Option<Label> {
        (self.fact()).or_else(|| self.fact().map(|Adjudication(label)| label))
    }
}

/// The labels of a file as entries. The same file gives the same entries in every workspace.
/// The latest come first, so that they are kept where the file holds someone's first thoughts too.
pub(super) fn entries_of(record: &Record) -> Vec<Entry> {
    let id = &record.document.id;
    let entry = |author: &str, at: Option<DateTime<Utc>>, change: Change| {
        Entry::new(at.map_or(0, |at| at.timestamp_micros()), author, change)
    };
    let labels = (record.labels.iter())
        .map(|label| entry(&label.annotator, label.at, Change::label(id, label.clone())));
    let sentences = record.sentence_labels.iter().map(|label| {
        let change = Change::set(&subject(&[id, &label.sentence]), label);
        entry(&label.annotator, label.at, change)
    });
    let mut entries: Vec<Entry> = labels.chain(sentences).collect();
    entries.sort_by_key(|entry| entry.at);
    entries.reverse();
    entries
}
