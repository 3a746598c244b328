//! Finding a lexicon's words in an article, however they are spelled and inflected.
//!
//! One quick pass over the folded text finds where a phrase might start. Only there is the
//! phrase compared word by word, so the cost of an article hardly depends on the lexicon's size.

mod affixes;
mod compare;
mod finder;
mod phrase;
mod probe;
mod seeds;
#[cfg(test)]
mod tests;

pub(super) use finder::Finder;
pub use finder::Match;
pub use phrase::name_key;
pub(super) use phrase::{Phrase, is_too_short};
