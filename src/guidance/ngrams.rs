//! TF-IDF over the character n-grams of words. It needs no model, and it meets "vaccinated" with
//! "vaccine" and "cholery" with "cholerą" without knowing the language.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::algebra::{shared, tally};
use super::space::Excerpt;
use crate::lexicon::stop_words::content_words;
use crate::text::{fold, is_unspaced};

/// Texts imagined to share nothing with the real ones. Without them, a set of two texts would
/// give no weight to exactly the n-grams that the two have in common.
const IMAGINED_TEXTS: f32 = 20.0;

/// Hashes of n-grams in order, with weights whose squares sum to one.
pub struct Profile(Vec<(u64, f32)>);

impl Profile {
    pub fn cosine(&self, other: &Self) -> f32 {
        shared(&self.0, &other.0).fold(0.0, |sum, (_, a, b)| sum + a * b)
    }
}

/// In how many texts each n-gram occurs.
pub struct Rarity {
    texts: f32,
    having: FxHashMap<u64, u32>,
}

impl Rarity {
    pub fn of(texts: &[Excerpt]) -> Self {
        let mut having = FxHashMap::default();
        for (ngram, _) in texts.iter().flat_map(ngrams) {
            *having.entry(ngram).or_default() += 1;
        }
        Self {
            texts: texts.len() as f32 + IMAGINED_TEXTS,
            having,
        }
    }

    pub fn profile(&self, text: &Excerpt) -> Profile {
        let weigh = |(ngram, times): (u64, u32)| {
            let having = self.having.get(&ngram).copied().unwrap_or(1) as f32;
            (
                ngram,
                (1.0 + (times as f32).ln()) * (self.texts / having).ln(),
            )
        };
        let mut weights: Vec<_> = ngrams(text).into_iter().map(weigh).collect();
        let length = weights
            .iter()
            .map(|(_, weight)| weight * weight)
            .sum::<f32>()
            .sqrt();
        weights.iter_mut().for_each(|(_, weight)| *weight /= length);
        Profile(weights)
    }
}

fn ngrams(text: &Excerpt) -> Vec<(u64, u32)> {
    let mut found = Vec::new();
    for sentence in &text.sentences {
        let mut last_character = None;
        for word in content_words(sentence, text.language) {
            // A Chinese character is a syllable, and most words are one or two of them.
            if word.chars().count() == 1 && word.starts_with(is_unspaced) {
                let character = xxh3_64(word.as_bytes());
                found.push(character);
                found.extend(
                    last_character
                        .replace(character)
                        .map(|last: u64| last.rotate_left(1) ^ character),
                );
                continue;
            }
            last_character = None;
            let padded = format!(" {} ", fold(word));
            let cuts: Vec<usize> = padded
                .char_indices()
                .map(|(at, _)| at)
                .chain([padded.len()])
                .collect();
            for length in 3..=5 {
                let ngram = |cuts: &[usize]| xxh3_64(&padded.as_bytes()[cuts[0]..cuts[length]]);
                found.extend(cuts.windows(length + 1).map(ngram));
            }
        }
    }
    tally(found)
}
