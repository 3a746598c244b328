//! A Bloom filter of the short runs of characters in one article.
//!
//! A text can hold a query only if its signature has every bit of the query's. The first word stands
//! for scripts, so that a query in Chinese reads no article in Greek.

/// Raise it with any change to this file that changes a signature, so that kept ones are made anew.
pub const VERSION: u32 = 1;
pub const WORDS: usize = 128;

pub struct Signature(pub [u64; WORDS]);

impl Signature {
    /// The signature of some folded texts.
    pub fn of(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut signature = Self([0; WORDS]);
        texts
            .into_iter()
            .for_each(|text| signature.add(text.as_ref()));
        signature
    }

    /// The words that have a bit, each with its number.
    pub fn words(&self) -> impl Iterator<Item = (usize, u64)> {
        self.0
            .into_iter()
            .enumerate()
            .filter(|&(_, word)| word != 0)
    }

    /// Every run of three and of four characters sets a bit. In scripts where two characters make a
    /// word, every single one sets a bit, and every pair sets two.
    fn add(&mut self, text: &str) {
        let (mut run, mut dense, mut sparse) = (0, 0, 0);
        for c in text.chars() {
            run = run << 16 | u64::from(c as u16);
            let last = |count: u32| run & u64::MAX >> (64 - 16 * count);
            self.0[0] |= 1 << (c as u32 >> 7).min(63);
            (dense, sparse) = if c >= '\u{3000}' {
                (dense + 1, 0)
            } else {
                (0, sparse + 1)
            };
            let runs = [
                (dense >= 1, last(1)),
                (dense >= 2, last(2)),
                (dense >= 2, last(2) << 32),
                (sparse >= 3, last(3)),
                (sparse >= 4, last(4)),
            ];
            runs.into_iter()
                .filter(|&(counts, _)| counts)
                .for_each(|(_, run)| self.set(run));
        }
    }

    fn set(&mut self, run: u64) {
        let hash = run.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        let bit = (hash * 64 * (WORDS as u64 - 1)) >> 32;
        self.0[1 + bit as usize / 64] |= 1 << (bit % 64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_may_hold_each_of_its_pieces_and_no_other_word() {
        let text = "h5n1 流感病毒 холера 2024年ไข้หวัด😷x";
        let signature = Signature::of([text]);
        let may_hold = |query| {
            Signature::of([query])
                .words()
                .all(|(nth, word)| signature.0[nth] & word == word)
        };
        let edges: Vec<usize> = text
            .char_indices()
            .map(|(at, _)| at)
            .chain([text.len()])
            .collect();
        for (nth, &start) in edges.iter().enumerate() {
            for &end in &edges[nth..] {
                assert!(may_hold(&text[start..end]));
            }
        }
        for other in ["measles", "霍乱", "γριπη"] {
            assert!(!may_hold(other), "{other}");
        }
    }
}
