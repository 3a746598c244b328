//! One of the coordinator's examples, while it is being practised on.

use crate::corpus::{Label, Verdict};
use crate::team::Example;
use crate::tui::prelude::*;

pub struct Practice {
    pub nth: usize,
    pub view: TextView,
    pub answer: Label,
    /// What the annotator said. It is never saved.
    pub given: Option<Verdict>,
}

impl Practice {
    pub fn of(examples: &[Example], nth: usize) -> Option<Self> {
        examples.get(nth).map(|example| Self {
            nth,
            view: TextView::new(example.text.as_str()),
            answer: example.answer.clone(),
            given: None,
        })
    }
}
