//! A few bytes of a phrase that turn most places away before the phrase itself is fetched from memory.

use super::phrase::Phrase;
use crate::text::{Opening, Outline};

/// The second word of a phrase starts within so many bytes of the first one's seed.
const NEAR: usize = 48;

#[derive(Clone, Copy)]
pub struct Probe {
    /// The bytes of the seed that follow its opening.
    tail: Opening,
    seed_length: usize,
    /// Three bytes of the second word, each after its offset.
    next: Option<[(u8, u8); 3]>,
}

impl Probe {
    pub fn of(phrase: &Phrase) -> Self {
        let seed = phrase.seed().unwrap_or_default().as_bytes();
        let next = phrase.words.get(1).map(|word| word.seed().as_bytes());
        let byte = |seed: &[u8], nth: usize| {
            let nth = nth.min(seed.len() - 1);
            (nth as u8, seed[nth])
        };
        Self {
            tail: Opening::of_bytes(seed.get(Opening::LONGEST..).unwrap_or_default()),
            seed_length: seed.len(),
            next: next.map(|seed| [1, 2, 5].map(|nth| byte(seed, nth))),
        }
    }

    /// Whether the phrase may stand at `start`, where the text opens as it does. Most phrases that share
    /// their first word with a text lack their second.
    #[inline]
    pub fn passes(&self, text: &str, outline: &Outline, start: usize) -> bool {
        let Some(rest) = text.as_bytes().get(start + self.seed_length..) else {
            return false;
        };
        if self.tail.length() > 0 && !self.tail.opens(outline.at(start + Opening::LONGEST)) {
            return false;
        }
        let (Some(next), Some(near)) = (self.next, rest.first_chunk::<{ NEAR + 7 }>()) else {
            return true;
        };
        let [a, b, c] = next.map(|(offset, _)| &near[usize::from(offset & 7)..][..NEAR]);
        let fits = |at: usize| (a[at] == next[0].1) & (b[at] == next[1].1) & (c[at] == next[2].1);
        (0..NEAR).fold(0, |found, at| found | u8::from(fits(at))) != 0
    }
}
