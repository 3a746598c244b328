//! Precision and recall of whole events, and of each of their fields.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::corpus::{Event, Field};
use crate::detect::explain::is_found;

/// How many values the detector gave, how many the labels have, and how many are in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Overlap {
    pub right: usize,
    pub given: usize,
    pub labelled: usize,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
}

/// It counts the articles whose labels name events or call them irrelevant.
#[derive(Default, Serialize)]
pub struct EventFigures {
    /// An event is right if both its disease and its place are.
    #[serde(flatten)]
    pub whole: Overlap,
    /// A detail is right only in an event that is right. A field that no label has is left out.
    pub fields: BTreeMap<Field, Overlap>,
}

impl Overlap {
    fn add(&mut self, right: usize, given: usize, labelled: usize) {
        self.right += right;
        self.given += given;
        self.labelled += labelled;
        let share = |all: usize| (all > 0).then(|| self.right as f64 / all as f64);
        (self.precision, self.recall) = (share(self.given), share(self.labelled));
    }
}

impl EventFigures {
    /// Counts one article. `detected` is empty unless it is flagged.
    pub fn count(&mut self, labelled: &[Event], detected: &[Event]) {
        let pairs = paired(labelled, detected, is_found);
        self.whole.add(pairs.len(), detected.len(), labelled.len());
        for field in Field::ALL {
            let values = |events: &[Event]| events.iter().map(|it| it.keys(field).len()).sum();
            let shared = |(ours, theirs): &(&Event, &Event)| {
                let theirs = theirs.keys(field);
                ours.keys(field)
                    .iter()
                    .filter(|it| theirs.contains(it))
                    .count()
            };
            let right = match field {
                Field::Disease | Field::Place => {
                    let is_right = |labelled: &Event, detected: &Event| {
                        let mut alone = Event::default();
                        alone.copy(field, labelled);
                        !labelled.keys(field).is_empty() && is_found(&alone, detected)
                    };
                    paired(labelled, detected, is_right).len()
                }
                _ => pairs.iter().map(shared).sum(),
            };
            (self.fields.entry(field).or_default()).add(right, values(detected), values(labelled));
        }
    }

    /// Call it once every article has been counted.
    pub fn drop_unlabelled_fields(&mut self) {
        self.fields.retain(|_, overlap| overlap.labelled > 0);
    }
}

/// Each labelled event with the first detected one that fits it and no earlier one.
fn paired<'a>(
    labelled: &'a [Event],
    detected: &'a [Event],
    fits: impl Fn(&Event, &Event) -> bool,
) -> Vec<(&'a Event, &'a Event)> {
    let mut open: Vec<&Event> = detected.iter().collect();
    let pair = |ours| {
        Some((
            ours,
            open.remove(open.iter().position(|it| fits(ours, it))?),
        ))
    };
    labelled.iter().filter_map(pair).collect()
}
