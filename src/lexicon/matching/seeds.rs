//! Where in a folded text any of some hundreds of phrases may start a word.
//!
//! An automaton would take a dependent step for every byte. Here the start of each word is put
//! through a sieve of independent look-ups, which also tells the few openings that it could have.

use super::phrase::Phrase;
use crate::text::{Folded, Opening};

const BUCKETS: usize = u64::BITS as usize;

pub struct Seeds {
    buckets: Vec<Bucket>,
    /// For each position and byte, a bit for each bucket in which some opening allows that byte there.
    sieve: Box<[[u64; 256]; Opening::LONGEST]>,
}

/// Openings of one length, in order, each with its phrase.
struct Bucket {
    mask: u64,
    openings: Vec<u64>,
    phrases: Vec<usize>,
}

impl Seeds {
    pub fn of(phrases: &[Phrase]) -> Self {
        let mut seeds: Vec<(Opening, usize)> = Vec::new();
        for (index, phrase) in phrases.iter().enumerate().filter(|(_, it)| !it.is_infix) {
            seeds.extend(phrase.openings().into_iter().map(|it| (it, index)));
        }
        seeds.sort_by_key(|(it, index)| (it.length(), it.bytes().swap_bytes(), *index));
        let size = seeds.len().div_ceil(BUCKETS - Opening::LONGEST).max(1);
        let by_length = seeds.chunk_by(|a, b| a.0.length() == b.0.length());
        let mut sieve = Box::new([[0; 256]; Opening::LONGEST]);
        let bucket = |(nth, seeds): (usize, &[(Opening, usize)])| {
            let (within, beyond) = sieve.split_at_mut(seeds[0].0.length());
            for (opening, _) in seeds {
                for (row, byte) in within.iter_mut().zip(opening.bytes().to_le_bytes()) {
                    row[usize::from(byte)] |= 1 << nth;
                }
            }
            (beyond.as_flattened_mut().iter_mut()).for_each(|allowed| *allowed |= 1 << nth);
            Bucket {
                mask: seeds[0].0.mask(),
                openings: seeds.iter().map(|it| it.0.bytes()).collect(),
                phrases: seeds.iter().map(|it| it.1).collect(),
            }
        };
        let buckets = by_length.flat_map(|seeds| seeds.chunks(size));
        Self {
            buckets: buckets.enumerate().map(bucket).collect(),
            sieve,
        }
    }

    /// Calls `found` with the offset of each word, and each phrase that opens as it does.
    pub fn find(&self, text: &Folded, mut found: impl FnMut(usize, usize)) {
        let outline = text.outline();
        let look_up = |start| {
            let bytes = outline.at(start);
            let mut buckets = self.sift(bytes);
            while buckets != 0 {
                let bucket = &self.buckets[buckets.trailing_zeros() as usize];
                for (nth, &opening) in bucket.openings.iter().enumerate() {
                    if opening == bytes & bucket.mask {
                        found(start, bucket.phrases[nth]);
                    }
                }
                buckets &= buckets - 1;
            }
        };
        outline.sift(|bytes| self.sift(bytes) != 0, look_up);
    }

    #[inline]
    fn sift(&self, bytes: u64) -> u64 {
        let rows = self.sieve.iter().zip(bytes.to_le_bytes());
        rows.fold(u64::MAX, |buckets, (row, byte)| {
            buckets & row[usize::from(byte)]
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::affixes::Affixes;
    use super::super::compare::Comparison;
    use super::*;

    #[test]
    fn the_sieve_loses_no_match() {
        let letters: Vec<char> = "abC7жд流ب".chars().collect();
        let mut matches = 0;
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut words = |count: usize| {
                let mut text = String::new();
                for _ in 0..count {
                    text += [" ", " ", "«", ". ", "-"][random.usize(..5)];
                    let picks = 0..random.usize(1..2 + seed as usize % 6);
                    text.extend(picks.map(|_| letters[random.usize(..letters.len())]));
                }
                text
            };
            let kinds = [Phrase::cue, Phrase::name, Phrase::exclusion];
            let phrase = |nth: usize| kinds[nth % 3](&words(1 + nth % 2));
            let phrases: Vec<Phrase> = (0..seed as usize * 5).map(phrase).collect();
            let source = words(80);
            let (text, mut found) = (&Folded::new(&source), BTreeSet::new());
            Seeds::of(&phrases).find(text, |start, phrase| assert!(found.insert((start, phrase))));
            let comparison = Comparison {
                text,
                affixes: Affixes::None,
                is_tonal: false,
            };
            let starts = text.as_str().char_indices().map(|(at, _)| at);
            for start in starts.filter(|&at| text.as_str()[..at].ends_with([' ', '«', '-', '流']))
            {
                for (index, phrase) in phrases.iter().enumerate() {
                    if comparison.phrase_at(phrase, start).is_some() {
                        assert!(found.contains(&(start, index)), "seed {seed}");
                        matches += 1;
                    }
                }
            }
        }
        assert!(matches > 1000, "{matches}");
    }
}
