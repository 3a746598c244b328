//! Finds the words that state a fact, which an editor leaves alone and an update changes.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use crate::corpus::{Document, Language};
use crate::lexicon::{Cue, Disease, Gazetteer, Lexicons, NameKind, Place};
use crate::text::{Folded, fold};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// It is written in figures or in words.
    Number,
    Negation,
    Disease(Disease),
    Country(Place),
    /// A town or a region, of which the gazetteer knows only the country.
    Town(Place),
    /// A word such as "cases" or "died", which shows that a line is news.
    Toll,
}

/// The diseases, places and words for a toll in a document, by byte range.
pub fn named(document: &Document) -> Vec<(Range<usize>, Fact)> {
    let Document { text, language, .. } = document;
    let (folded, lexicon) = (Folded::new(text), Lexicons::shipped().get(*language));
    let tolls = (lexicon.find_cues(&folded).into_iter())
        .filter(|(cue, _)| matches!(cue, Cue::Cases | Cue::Deaths))
        .map(|(_, at)| (at, Fact::Toll));
    let places = Gazetteer::of(*language).mentions(text, &folded, None);
    let places = places.into_iter().map(|found| match found.kind {
        NameKind::Own | NameKind::Adjective => (found.range, Fact::Country(found.place)),
        _ => (found.range, Fact::Town(found.place)),
    });
    let diseases = (lexicon.find_names(&folded).into_iter())
        .filter(|found| found.is_firm())
        .map(|found| {
            (
                found.form,
                Fact::Disease(lexicon.names()[found.index].disease),
            )
        });
    tolls.chain(places).chain(diseases).collect()
}

/// One language's words for numbers and for negation.
#[derive(Deserialize)]
pub struct FactWords {
    numbers: WordList,
    negations: WordList,
}

impl FactWords {
    pub fn of(language: Language) -> Option<&'static Self> {
        static LISTS: LazyLock<FxHashMap<Language, FactWords>> = LazyLock::new(|| {
            toml::from_str(include_str!("../../assets/fact-words.toml"))
                .expect("the asset is valid")
        });
        LISTS.get(&language)
    }

    pub fn fact(&self, folded_word: &str) -> Option<Fact> {
        if self.numbers.has(folded_word) {
            return Some(Fact::Number);
        }
        self.negations.has(folded_word).then_some(Fact::Negation)
    }
}

#[derive(Deserialize)]
#[serde(from = "String")]
struct WordList {
    words: FxHashSet<String>,
    stems: Vec<String>,
}

impl From<String> for WordList {
    fn from(list: String) -> Self {
        let entries = || list.split_whitespace();
        Self {
            words: entries()
                .filter(|entry| !entry.ends_with('*'))
                .map(fold)
                .collect(),
            stems: entries()
                .filter_map(|entry| entry.strip_suffix('*'))
                .map(fold)
                .collect(),
        }
    }
}

impl WordList {
    fn has(&self, word: &str) -> bool {
        self.words.contains(word) || self.stems.iter().any(|stem| word.starts_with(stem))
    }
}
