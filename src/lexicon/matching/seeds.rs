//! Where in a folded text any of some hundreds of phrases may start a word.
//!
//! An automaton would take a dependent step for every byte. Here the start of each word is put
//! through a sieve of independent look-ups, which also tells how long its opening could be. Only the
//! few that pass are looked up.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::phrase::Phrase;
use super::probe::Probe;
use crate::text::{Folded, Opening};

const BUCKETS: usize = u64::BITS as usize;

pub struct Seeds {
    /// Openings are dealt into buckets. For each position and byte, this has a bit for each bucket in
    /// which some opening allows that byte there.
    sieve: Box<[[u64; 256]; Opening::LONGEST]>,
    /// Those of a bucket have one length. This is its mask, and a bit for each bucket that shares it.
    buckets: Vec<(u64, u64)>,
    /// Where the phrases with each opening lie among `phrases`.
    by_opening: FxHashMap<u64, Range<u32>>,
    phrases: Vec<(u32, Probe)>,
}

impl Seeds {
    pub fn of(phrases: &[Phrase]) -> Self {
        let mut all: Vec<(Opening, u32)> = Vec::new();
        for (index, phrase) in (0..).zip(phrases).filter(|(_, it)| !it.is_infix) {
            all.extend(phrase.openings().into_iter().map(|it| (it, index)));
        }
        all.sort_by_key(|(it, index)| (it.length(), it.bytes().swap_bytes(), *index));
        let mut seeds = Self {
            sieve: Box::new([[0; 256]; Opening::LONGEST]),
            buckets: Vec::new(),
            by_opening: FxHashMap::default(),
            phrases: all
                .iter()
                .map(|it| (it.1, Probe::of(&phrases[it.1 as usize])))
                .collect(),
        };
        for (nth, (opening, _)) in (0..).zip(&all) {
            seeds
                .by_opening
                .entry(opening.bytes())
                .or_insert(nth..nth)
                .end += 1;
        }
        let mut openings = Vec::from_iter(all.into_iter().map(|it| it.0));
        openings.dedup();
        let size = openings.len().div_ceil(BUCKETS - Opening::LONGEST).max(1);
        for alike in openings.chunk_by(|a, b| a.length() == b.length()) {
            let bits = ((1 << alike.len().div_ceil(size)) - 1) << seeds.buckets.len();
            alike.chunks(size).for_each(|it| seeds.add_bucket(it, bits));
        }
        seeds
    }

    fn add_bucket(&mut self, openings: &[Opening], alike: u64) {
        let bit = 1 << self.buckets.len();
        let (within, beyond) = self.sieve.split_at_mut(openings[0].length());
        for opening in openings {
            for (row, byte) in within.iter_mut().zip(opening.bytes().to_le_bytes()) {
                row[usize::from(byte)] |= bit;
            }
        }
        (beyond.as_flattened_mut().iter_mut()).for_each(|allowed| *allowed |= bit);
        self.buckets.push((openings[0].mask(), alike));
    }

    /// Calls `found` with the offset of each word, and each phrase that may stand there.
    pub fn find(&self, text: &Folded, mut found: impl FnMut(usize, usize)) {
        let outline = text.outline();
        let look_up = |start| {
            let bytes = outline.at(start);
            let mut buckets = self.sift(bytes);
            while buckets != 0 {
                let (mask, alike) = self.buckets[buckets.trailing_zeros() as usize];
                let phrases = self.by_opening.get(&(bytes & mask)).cloned();
                for nth in phrases.unwrap_or_default() {
                    let (phrase, probe) = &self.phrases[nth as usize];
                    if probe.passes(text.as_str(), outline, start) {
                        found(start, *phrase as usize);
                    }
                }
                buckets &= !alike;
            }
        };
        outline.sift(
            0..text.as_str().len(),
            |bytes| self.sift(bytes) != 0,
            look_up,
        );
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
