//! Method `learned`: a small linear filter on top of `rules`.
//!
//! The [`Filter`] weighs a few [`Feature`]s that mean the same in every language, so its shipped
//! weights work where nothing has been labelled. In a workspace, a [`Wording`] model adds what
//! the labels of one language teach about its words.
//!
//! Both come in [`FOLDS`] versions, each fitted without a fifth of the labelled articles. An
//! article that was labelled, or resembles one that was, is scored by the version that never saw it.

mod features;
mod filter;
mod linear;
mod reasons;
mod wording;

pub use features::{Feature, Features};
pub use filter::{Filter, Sample, Weighing};
pub use linear::{Linear, Observation, probability};
pub use reasons::Reason;
pub use wording::{Example, Wording};

pub const FOLDS: usize = 5;

/// A Chinese, Japanese or Korean character says as much as about three letters.
fn letters_in(byte: u8) -> usize {
    usize::from(!matches!(byte, 0x80..=0xBF)) + 2 * usize::from(matches!(byte, 0xE3..=0xED))
}

/// The length of a text, in a unit that is fair to every script.
fn letters(text: &str) -> usize {
    // Sums that fit a byte are added sixteen at a time.
    let sum = |chunk: &[u8]| (chunk.iter()).fold(0, |sum: u8, &byte| sum + letters_in(byte) as u8);
    (text.as_bytes().chunks(64).map(sum).map(usize::from)).sum()
}

/// The first `length` letters of a text.
fn opening(text: &str, length: usize) -> &str {
    let mut taken = 0;
    let end = text.bytes().position(|byte| {
        taken += letters_in(byte);
        taken > length
    });
    &text[..end.unwrap_or(text.len())]
}
