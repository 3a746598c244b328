//! Finding a pattern in a sentence.

mod matcher;
pub(super) mod phrases;
mod search;
pub(super) mod sentence;
mod slots;

pub use matcher::{Match, Matcher};
pub use search::NEAR;
pub use sentence::Sentence;
pub use slots::{Slot, Slots};
