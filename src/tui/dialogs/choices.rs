//! A list that typing narrows, ignoring case and accents in any script.

use std::cmp::Reverse;

use fuzzy_matcher::FuzzyMatcher;
use fuzzy_matcher::skim::SkimMatcherV2;

use crate::named::Named;
use crate::text::{fold, is_word_char};

#[derive(Clone)]
pub struct Choice<V> {
    pub label: String,
    pub detail: String,
    pub value: V,
    folded: String,
}

impl<V> Choice<V> {
    pub fn new(label: impl Into<String>, value: V) -> Self {
        let label = label.into();
        Self {
            folded: fold(&label),
            label,
            detail: String::new(),
            value,
        }
    }

    /// Shown faintly beside the label.
    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.detail = detail.into();
        self
    }
}

pub struct Choices<V>(pub Vec<Choice<V>>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    FirstWord,
    Start,
    WordStart,
    /// The label with a few letters left out.
    Slip,
    Inside,
    Scattered,
}

impl<V> Choices<V> {
    /// The positions of the choices that match, best first, and how many of them are so close
    /// that the user surely meant one.
    pub fn matching(&self, query: &str) -> (Vec<usize>, usize) {
        let query = fold(query.trim());
        let matcher = SkimMatcherV2::default().respect_case();
        let ranked = |(nth, choice): (usize, &Choice<V>)| {
            let label = &choice.folded;
            let mut letters = label.chars();
            query
                .chars()
                .all(|wanted| letters.any(|c| c == wanted))
                .then_some(())?;
            let starts_word = |at: usize| {
                !label[..at].ends_with(|c| is_word_char(c) && !crate::text::is_unspaced(c))
            };
            let fit = match label.strip_prefix(&query) {
                _ if query.is_empty() => Fit::Start,
                Some("") => Fit::Whole,
                Some(rest) if rest.starts_with("  ") => Fit::FirstWord,
                Some(_) => Fit::Start,
                None if label.match_indices(&query).any(|(at, _)| starts_word(at)) => {
                    Fit::WordStart
                }
                None if 3 * query.len() >= 2 * label.len() => Fit::Slip,
                None if label.contains(&query) => Fit::Inside,
                None => Fit::Scattered,
            };
            let closeness = if fit == Fit::Scattered {
                matcher.fuzzy_match(label, &query)?
            } else {
                0
            };
            Some((fit, Reverse(closeness), nth))
        };
        let mut found: Vec<_> = self.0.iter().enumerate().filter_map(ranked).collect();
        found.sort_unstable();
        let close = found.partition_point(|(fit, ..)| *fit <= Fit::Slip);
        (found.into_iter().map(|(.., nth)| nth).collect(), close)
    }
}

impl<V: Named> Choice<V> {
    /// A choice for each value of the type, with its description.
    pub fn all_named() -> Vec<Self> {
        let choice = |(value, name, description)| Self::new(name, value).detail(description);
        V::all().into_iter().map(choice).collect()
    }
}
