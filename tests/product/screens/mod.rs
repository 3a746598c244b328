//! The workbench, through its keys.

mod adjudicating;
mod annotator;
pub mod curves;
mod errors;
mod event_form;
mod impatience;
mod labelling;
mod new_language;
mod pattern_screens;
mod queue;
mod reading;
mod scripts;
mod sentence_labels;
mod snapshots;
#[cfg(unix)]
mod start;
pub mod terminal;
mod windows;
