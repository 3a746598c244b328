//! Finding many short phrases in a sentence in one pass over its words.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::sentence::{Key, Word, key};
use crate::patterns::Sentence;
use crate::text::{Stemmer, fold, words};

/// One word of a phrase.
#[derive(Clone, Copy, PartialEq)]
struct Wanted {
    form: Key,
    /// `None` where only the form will do.
    stem: Option<Key>,
}

impl Wanted {
    fn is(&self, word: &Word) -> bool {
        word.form == self.form || Some(word.stem) == self.stem
    }
}

/// Phrases, each with a value to report it by.
pub(in crate::patterns) struct Phrases<T> {
    by_first_word: FxHashMap<Key, Vec<(Vec<Wanted>, T)>>,
}

impl<T> Default for Phrases<T> {
    fn default() -> Self {
        Self {
            by_first_word: FxHashMap::default(),
        }
    }
}

impl<T: Copy> Phrases<T> {
    /// A word with `=` before it matches only in that form.
    pub fn add(&mut self, phrase: &str, value: T, stemmer: &Stemmer) {
        let wanted = |range: Range<usize>| Wanted {
            form: key(&fold(&phrase[range.clone()])),
            stem: (!phrase[..range.start].ends_with('='))
                .then(|| key(&stemmer.stem(&phrase[range]))),
        };
        let wanted: Vec<Wanted> = words(phrase).map(wanted).collect();
        let Some(&first) = wanted.first() else {
            return;
        };
        for key in [
            Some(first.form),
            first.stem.filter(|&stem| stem != first.form),
        ]
        .into_iter()
        .flatten()
        {
            self.by_first_word
                .entry(key)
                .or_default()
                .push((wanted.clone(), value));
        }
    }

    /// Reports each phrase with the words that it covers, from the left, some of them twice.
    pub fn find(&self, sentence: &Sentence, mut found: impl FnMut(T, Range<usize>)) {
        for (at, word) in sentence.words.iter().enumerate() {
            let keys = [
                Some(word.form),
                (word.stem != word.form).then_some(word.stem),
            ];
            let lists = keys
                .iter()
                .flatten()
                .filter_map(|key| self.by_first_word.get(key));
            for (wanted, value) in lists.flatten() {
                let range = at..at + wanted.len();
                let own = sentence.words.get(range.clone());
                if own
                    .is_some_and(|own| wanted.iter().zip(own).all(|(wanted, word)| wanted.is(word)))
                {
                    found(*value, range);
                }
            }
        }
    }
}
