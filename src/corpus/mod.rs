//! The types for articles, labels and languages, and the search for near-duplicates.

mod document;
mod event;
mod groups;
mod guess;
mod label;
mod language;
mod sentence_class;
mod sketch;

pub use document::{Document, Record};
pub use event::{Chooser, Details, Event, Field, Locality, Span, Term};
pub use groups::Groups;
pub use label::{Label, NOBODY, SentenceLabel, Verdict};
pub use language::Language;
pub use sentence_class::SentenceClass;
pub use sketch::Sketch;
