//! Where in a folded text any of some hundreds of phrases may start a word.
//!
//! An automaton would take a dependent step for every byte. Here the start of each word is put
//! through a sieve of independent look-ups, which also tells how long its opening could be. Only the
//! few that pass are looked up.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::phrase::Phrase;
use super::probe::Probe;
use crate::text::{Folded, Heads, Opening};

/// The sieve has two to the power of this many slots, which fit a core's fastest cache.
const SLOT_BITS: u32 = 14;

pub struct Seeds {
    heads: Heads,
    /// For the hash of each [`Opening::keys`], a bit for each length that such an opening has.
    sieve: Box<[u8; 1 << SLOT_BITS]>,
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
        all.sort();
        let mut seeds = Self {
            heads: Heads::default(),
            sieve: Box::new([0; _]),
            by_opening: FxHashMap::default(),
            phrases: all
                .iter()
                .map(|it| (it.1, Probe::of(&phrases[it.1 as usize])))
                .collect(),
        };
        for (nth, (opening, _)) in (0..).zip(&all) {
            let alike = seeds.by_opening.entry(opening.bytes()).or_insert_with(|| {
                seeds.heads.add(*opening);
                for key in opening.keys() {
                    seeds.sieve[slot_of(key)] |= 1 << (opening.length() - 1);
                }
                nth..nth
            });
            alike.end += 1;
        }
        seeds
    }

    /// Calls `found` with the offset of each word from `from` on, and each phrase that may stand there.
    pub fn find(&self, text: &Folded, from: usize, mut found: impl FnMut(usize, usize)) {
        let (folded, outline) = (text.as_str(), text.outline());
        let look_up = |start| {
            let bytes = outline.at(start);
            let mut lengths = self.sift(bytes);
            while lengths != 0 {
                let mask = Opening::mask_of(lengths.trailing_zeros() + 1);
                let phrases = self.by_opening.get(&(bytes & mask)).cloned();
                for nth in phrases.unwrap_or_default() {
                    let (phrase, probe) = &self.phrases[nth as usize];
                    if probe.passes(folded, outline, start) {
                        found(start, *phrase as usize);
                    }
                }
                lengths &= lengths - 1;
            }
        };
        outline.sift(
            from..folded.len(),
            &self.heads,
            |bytes| self.sift(bytes) != 0,
            look_up,
        );
    }

    /// A bit for each length of opening that these bytes may begin with.
    #[inline]
    fn sift(&self, bytes: u64) -> u8 {
        let keys = Opening::keys_at(bytes).into_iter();
        keys.fold(0, |lengths, (key, served)| {
            lengths | self.sieve[slot_of(key)] & served
        })
    }
}

#[inline]
fn slot_of(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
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
            Seeds::of(&phrases).find(text, 0, |start, phrase| {
                assert!(found.insert((start, phrase)))
            });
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
