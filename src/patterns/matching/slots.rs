//! Slots: terms that any disease, any host or any number fills.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::phrases::Phrases;
use crate::corpus::Language;
use crate::lexicon::Lexicon;
use crate::patterns::Sentence;
use crate::text::Stemmer;

/// For each language and slot, its words with commas between.
static WORDS: LazyLock<BTreeMap<Language, BTreeMap<String, String>>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/patterns/slots.toml")).expect("a test reads this")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Disease,
    Host,
    Number,
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Disease, Self::Host, Self::Number];

    pub fn name(self) -> &'static str {
        ["disease", "host", "number"][self as usize]
    }

    pub fn named(term: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|slot| slot.name() == term)
    }
}

/// What fills the slots in one language.
pub struct Slots {
    /// Each with whether it must be written in capitals.
    phrases: Phrases<(Slot, bool)>,
}

impl Slots {
    pub fn new(language: Language, lexicon: &Lexicon) -> Self {
        let stemmer = Stemmer::of(language.as_str());
        let mut phrases = Phrases::default();
        for name in lexicon.names().iter().map(|name| &name.text) {
            // AIDS is not aid.
            let is_acronym = is_in_capitals(name) && name.chars().all(char::is_alphabetic);
            phrases.add(name, (Slot::Disease, is_acronym), &stemmer);
        }
        for slot in Slot::ALL {
            let words = WORDS
                .get(&language)
                .and_then(|words| words.get(slot.name()));
            for word in words.into_iter().flat_map(|words| words.split(',')) {
                phrases.add(word, (slot, is_in_capitals(word)), &stemmer);
            }
        }
        Self { phrases }
    }

    /// Each filled slot with its words.
    pub(in crate::patterns) fn find(
        &self,
        sentence: &Sentence,
        mut found: impl FnMut(Slot, Range<usize>),
    ) {
        self.phrases
            .find(sentence, |(slot, needs_capitals), words| {
                if !needs_capitals || is_in_capitals(&sentence.text[sentence.bytes(&words)]) {
                    found(slot, words);
                }
            });
        for at in 0..sentence.words.len() {
            let word = sentence.word(at);
            if word.chars().all(char::is_numeric) {
                found(Slot::Number, at..at + 1);
            } else if is_influenza_subtype(word) {
                found(Slot::Disease, at..at + 1);
            }
        }
    }
}

fn is_in_capitals(text: &str) -> bool {
    text.chars().any(char::is_uppercase) && !text.chars().any(char::is_lowercase)
}

/// H5N1 and its many kin, which no lexicon lists in full.
fn is_influenza_subtype(word: &str) -> bool {
    let is_digits =
        |text: &str| (1..=2).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_digit());
    let numbers = word.strip_prefix('H').and_then(|rest| rest.split_once('N'));
    numbers.is_some_and(|(h, n)| is_digits(h) && is_digits(n))
}
