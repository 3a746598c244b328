//! A sentence made ready for matching: its words, their stems, and their grammar if it was parsed.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::patterns::Tag;
use crate::text::{Stemmer, fold, words};

/// A form or a stem, hashed: matching compares millions of them and never shows one.
pub(in crate::patterns) type Key = u64;

pub(in crate::patterns) fn key(text: &str) -> Key {
    xxh3_64(text.as_bytes())
}

/// The letters and digits of `text`, folded. Two tools agree on these however they split words.
pub(in crate::patterns) fn letters(text: &str) -> String {
    words(text)
        .flat_map(|word| fold(&text[word]).chars().collect::<Vec<_>>())
        .collect()
}

#[derive(Clone, Debug)]
pub struct Sentence {
    pub text: String,
    pub(in crate::patterns) words: Vec<Word>,
    /// One for each word, or none at all.
    pub(in crate::patterns) syntax: Vec<Syntax>,
}

#[derive(Clone, Debug)]
pub(in crate::patterns) struct Word {
    pub range: Range<usize>,
    pub form: Key,
    /// The stem of the lemma where there is a parse, else of the form.
    pub stem: Key,
}

/// What a parse says of one word.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::patterns) struct Syntax {
    pub stem: Option<Key>,
    pub tag: Option<Tag>,
    /// The parser's token that the word is part of.
    pub token: u32,
    /// That token's head; and its head past a preposition or a conjunction.
    pub heads: [u32; 2],
}

impl Syntax {
    pub fn is_linked_to(&self, other: &Self) -> bool {
        self.token == other.token
            || self.heads.contains(&other.token)
            || other.heads.contains(&self.token)
    }
}

impl Sentence {
    pub fn new(text: &str, stemmer: &Stemmer) -> Self {
        let word = |range: Range<usize>| Word {
            form: key(&fold(&text[range.clone()])),
            stem: key(&stemmer.stem(&text[range.clone()])),
            range,
        };
        Self {
            text: text.to_owned(),
            words: words(text).map(word).collect(),
            syntax: Vec::new(),
        }
    }

    pub fn is_parsed(&self) -> bool {
        !self.syntax.is_empty()
    }

    /// The same for the same words, whatever their case and punctuation.
    pub fn identity(&self) -> u64 {
        self.words.iter().fold(0, |all: u64, word| {
            all.rotate_left(5).wrapping_mul(31) ^ word.form
        })
    }

    pub(in crate::patterns) fn word(&self, at: usize) -> &str {
        &self.text[self.words[at].range.clone()]
    }

    /// The bytes that a run of words covers.
    pub(in crate::patterns) fn bytes(&self, words: &Range<usize>) -> Range<usize> {
        self.words[words.start].range.start..self.words[words.end - 1].range.end
    }

    pub(in crate::patterns) fn set_syntax(&mut self, syntax: Vec<Syntax>) {
        if syntax.len() == self.words.len() {
            for (word, syntax) in self.words.iter_mut().zip(&syntax) {
                word.stem = syntax.stem.unwrap_or(word.stem);
            }
            self.syntax = syntax;
        }
    }
}
