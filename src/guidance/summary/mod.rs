//! Extractive summaries: the title, and the few sentences that a summariser ranks highest.
//!
//! All six summarisers see the same thing, sentences as stems without stop words, and so work in
//! any language.

mod graph;
mod statistics;
#[cfg(test)]
mod tests;

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::corpus::Language;
use crate::lexicon::stop_words::is_stop_word;
use crate::named::Named;
use crate::text::{self, Stemmer};

/// The graph methods compare every two sentences, so a summary draws on this many at most.
const MOST_SENTENCES: usize = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Summariser {
    None,
    #[default]
    LexRank,
    TextRank,
    Lsa,
    Luhn,
    Kl,
    Reduction,
}

impl Named for Summariser {
    #[rustfmt::skip]
    fn all() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::None, "none", ""),
            (Self::LexRank, "lexrank", ""),
            (Self::TextRank, "textrank", ""),
            (Self::Lsa, "lsa", ""),
            (Self::Luhn, "luhn", ""),
            (Self::Kl, "kl", ""),
            (Self::Reduction, "reduction", ""),
        ]
    }
}

impl Summariser {
    /// The title and `count` more sentences, in the order of the text. A text of one paragraph
    /// has no title.
    pub fn summarise(self, text: &str, language: Language, count: usize) -> Vec<Range<usize>> {
        let mut all = text::sentences(text);
        let title = usize::from(text.contains('\n'));
        if self == Self::None || all.len() <= title.saturating_add(count) {
            return all;
        }
        all.truncate(MOST_SENTENCES);
        let body = all.split_off(title);
        let sentences = analyse(text, &body, language);
        let top = |scores: Vec<f64>| best(&scores).take(count).collect();
        let mut chosen: Vec<usize> = match self {
            Self::None => (0..body.len()).collect(),
            Self::LexRank => top(graph::lexrank(&sentences)),
            Self::TextRank => top(graph::textrank(&sentences)),
            Self::Reduction => top(graph::reduction(&sentences)),
            Self::Luhn => top(statistics::luhn(&sentences)),
            Self::Lsa => statistics::lsa(&sentences, count.min(body.len())),
            Self::Kl => statistics::kl(&sentences, count.min(body.len())),
        };
        chosen.sort_unstable();
        all.extend(chosen.into_iter().map(|at| body[at].clone()));
        all
    }
}

/// A term is a stem, numbered from zero within one text.
struct Sentence {
    /// The term of each word in turn; `None` for a stop word.
    words: Vec<Option<usize>>,
    /// Each term in order of number, with how often it occurs.
    terms: Vec<(usize, f64)>,
}

impl Sentence {
    fn length(&self) -> f64 {
        self.terms.iter().map(|term| term.1).sum()
    }

    /// The terms of both sentences, with how often they occur in each.
    fn shared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (usize, f64, f64)> + 'a {
        super::algebra::shared(&self.terms, &other.terms)
    }
}

fn analyse(text: &str, sentences: &[Range<usize>], language: Language) -> Vec<Sentence> {
    let stemmer = Stemmer::of(language.as_str());
    let mut numbers = FxHashMap::default();
    let analyse = |range: &Range<usize>| {
        let sentence = &text[range.clone()];
        let term = |word: &str| {
            let next = numbers.len();
            (!is_stop_word(word, language))
                .then(|| *numbers.entry(stemmer.stem(word)).or_insert(next))
        };
        let words: Vec<_> = text::words(sentence)
            .map(|word| &sentence[word])
            .map(term)
            .collect();
        let terms = super::algebra::tally(words.iter().flatten().copied().collect());
        Sentence {
            terms: terms
                .into_iter()
                .map(|(term, times)| (term, f64::from(times)))
                .collect(),
            words,
        }
    };
    sentences.iter().map(analyse).collect()
}

/// The sum for each term of what `worth` makes of its count in each sentence that has it.
fn sum_by_term(sentences: &[Sentence], worth: impl Fn(f64) -> f64) -> Vec<f64> {
    let terms = || sentences.iter().flat_map(|sentence| &sentence.terms);
    let mut sums = vec![0.0; terms().map(|term| term.0 + 1).max().unwrap_or(0)];
    terms().for_each(|&(term, times)| sums[term] += worth(times));
    sums
}

fn term_totals(sentences: &[Sentence]) -> Vec<f64> {
    sum_by_term(sentences, |times| times)
}

fn inverse_frequencies(sentences: &[Sentence]) -> Vec<f64> {
    let having = sum_by_term(sentences, |_| 1.0).into_iter();
    having
        .map(|having| (sentences.len() as f64 / having).ln_1p())
        .collect()
}

/// Places by falling score. Of equals the earlier comes first, as news puts what matters first.
fn best(scores: &[f64]) -> impl Iterator<Item = usize> + use<> {
    let mut places: Vec<usize> = (0..scores.len()).collect();
    places.sort_by_key(|&at| std::cmp::Reverse((scores[at] * 1e6).round() as i64));
    places.into_iter()
}
