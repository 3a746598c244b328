//! The types for articles, labels and languages, and the search for near-duplicates.

mod document;
mod groups;
mod guess;
mod label;
mod language;
mod sentence_class;
mod sketch;

pub use document::{Document, Record};
pub use groups::Groups;
pub use label::{Event, Label, NOBODY, SentenceLabel, Term, Verdict};
pub use language::Language;
pub use sentence_class::SentenceClass;
pub use sketch::Sketch;
