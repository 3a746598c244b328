//! What the labels of one language teach about its words, from character n-grams.
//!
//! The model is fitted to what the filter gets wrong, and its answer is added to the filter's
//! log-odds. So a few labels change little, and a relevant article whose disease the lexicon
//! lacks, being the greatest surprise, teaches the most.

use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Linear, Observation};
use crate::progress::Progress;
use crate::text::{fold, is_word_char, opening};

/// The model comes in so many versions, each fitted without a share of the labelled articles. An
/// article that was labelled, or resembles one that was, is scored by the version that never saw it.
pub const FOLDS: usize = 5;

/// News says what it is about at the start, and a bound here bounds time and memory.
const LETTERS_READ: usize = 1200;
const PENALTY: f64 = 0.1;
/// The value of the feature that every article has, which learns how strict the annotators are.
const CONSTANT: f32 = 0.1;

/// Up to four characters.
type Gram = u64;

/// A labelled article.
pub struct Example {
    grams: Vec<Gram>,
    relevant: bool,
    weight: f32,
    fold: usize,
    log_odds: f32,
}

impl Example {
    /// `log_odds` are the detector's. `weight` is how many articles this one
    /// stands for.
    pub fn new(text: &str, relevant: bool, weight: f32, fold: usize, log_odds: f32) -> Self {
        Self {
            grams: grams(text),
            relevant,
            weight,
            fold,
            log_odds,
        }
    }
}

pub struct Wording {
    /// Only n-grams of the examples have a number. Zero is the constant feature.
    numbers: FxHashMap<Gram, u32>,
    folds: Vec<Linear>,
    mean: Linear,
}

impl Wording {
    pub fn fit(examples: Vec<Example>, progress: &Progress) -> Result<Self> {
        let mut numbers = FxHashMap::default();
        let (mut observations, mut own_folds) = (Vec::new(), Vec::new());
        for example in examples {
            let features = vector(&example.grams, |gram| {
                let next = numbers.len() as u32 + 1;
                Some(*numbers.entry(gram).or_insert(next))
            });
            observations.push(Observation {
                weight: example.weight,
                offset: example.log_odds,
                ..Observation::new(features, example.relevant)
            });
            own_folds.push(example.fold);
        }
        let mut mean = Linear(vec![0.0; numbers.len() + 1]);
        let mut folds = Vec::new();
        for fold in 0..FOLDS {
            progress.check()?;
            let others = observations
                .iter()
                .zip(&own_folds)
                .filter(|(_, own)| **own != fold);
            let fitted = Linear::fit(
                others.map(|(observation, _)| observation),
                mean.0.len(),
                PENALTY,
            );
            for (sum, weight) in mean.0.iter_mut().zip(&fitted.0) {
                *sum += weight / FOLDS as f32;
            }
            folds.push(fitted);
        }
        Ok(Self {
            numbers,
            folds,
            mean,
        })
    }

    /// What to add to the filter's log-odds. Give the `fold` of an article that is an example or a
    /// near-duplicate of one.
    pub fn log_odds(&self, text: &str, fold: Option<usize>) -> f32 {
        let features = vector(&grams(text), |gram| self.numbers.get(&gram).copied());
        fold.map_or(&self.mean, |fold| &self.folds[fold])
            .log_odds(&features)
    }

    pub fn fixed(&self) -> FixedWording {
        let weight = |(&gram, &number): (&Gram, &u32)| (hashed(gram), self.mean.0[number as usize]);
        FixedWording {
            constant: self.mean.0[0],
            weights: self.numbers.iter().map(weight).collect(),
        }
    }
}

/// A wording as it answers for new articles. Its n-grams are hashed and sorted, so it quotes no text.
#[derive(Serialize, Deserialize)]
pub struct FixedWording {
    constant: f32,
    weights: BTreeMap<u64, f32>,
}

impl FixedWording {
    /// It equals that of the [`Wording`] to the last bit.
    pub fn log_odds(&self, text: &str) -> f32 {
        let grams = grams(text);
        let value = value_among(&grams);
        let known = grams
            .iter()
            .filter_map(|&gram| self.weights.get(&hashed(gram)));
        known
            .map(|weight| weight * value)
            .chain([self.constant * CONSTANT])
            .sum()
    }
}

fn hashed(gram: Gram) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&gram.to_le_bytes())
}

/// It gives a text's vector unit length, so that a long text speaks no louder than a short one.
fn value_among(grams: &[Gram]) -> f32 {
    (grams.len() as f32).sqrt().recip()
}

fn vector(grams: &[Gram], mut number: impl FnMut(Gram) -> Option<u32>) -> Vec<(u32, f32)> {
    let value = value_among(grams);
    let known = grams
        .iter()
        .filter_map(|&gram| Some((number(gram)?, value)));
    known.chain([(0, CONSTANT)]).collect()
}

/// The distinct runs of four characters, or of two where each is a word by itself. All digits are
/// one digit, and whatever parts words is one space.
fn grams(text: &str) -> Vec<Gram> {
    let text = fold(opening(text, LETTERS_READ));
    let mut seen = rustc_hash::FxHashSet::with_capacity_and_hasher(text.len(), Default::default());
    let mut grams = Vec::with_capacity(text.len());
    let mut window = Gram::from(b' ');
    for c in text.chars().chain([' ']) {
        let c = match c {
            '0'..='9' => '0',
            _ if is_word_char(c) => c,
            _ if window as u16 == u16::from(b' ') => continue,
            _ => ' ',
        };
        // Sixteen bits tell apart all but the rarest characters.
        window = window << 16 | Gram::from(c as u16);
        let is_dense = ('\u{3400}'..='\u{d7af}').contains(&c);
        let gram = if is_dense {
            window & 0xFFFF_FFFF
        } else {
            window
        };
        if seen.insert(gram) {
            grams.push(gram);
        }
    }
    grams
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(examples: &[(&str, bool)]) -> Wording {
        let example =
            |(nth, &(text, relevant))| Example::new(text, relevant, 1.0, nth % FOLDS, -2.0);
        Wording::fit(
            examples.iter().enumerate().map(example).collect(),
            &Progress::default(),
        )
        .unwrap()
    }

    #[test]
    fn a_word_of_the_relevant_lessons_raises_an_unseen_text_in_any_script() {
        for [one, other, alike, unlike] in [
            [
                "Glimmerpox in the north",
                "Football in the north",
                "More GLIMMERPOX",
                "More football",
            ],
            ["北部出现闪痘", "北部出现足球", "闪痘又来了", "足球又来了"],
        ] {
            let wording = fitted(&[(one, true), (other, false)]);
            assert!(wording.log_odds(alike, None) > wording.log_odds(unlike, None) + 0.3);
        }
    }

    #[test]
    fn a_lesson_has_no_say_in_its_own_fold() {
        let told =
            |relevant| fitted(&[("Glimmerpox spreads", relevant), ("Glimmerpox wanes", true)]);
        let [yes, no] = [true, false].map(told);
        let text = "Glimmerpox spreads";
        assert_eq!(yes.log_odds(text, Some(0)), no.log_odds(text, Some(0)));
        assert!(yes.log_odds(text, None) > no.log_odds(text, None));
    }
}
