//! Step 2: proposing each term's nearest words.

use std::collections::BTreeSet;

use super::{ClassPatterns, Decision, Slot, term_name};
use crate::corpus::Language;
use crate::lexicon::stop_words::is_stop_word;
use crate::text::{Stemmer, is_word_char};
use crate::vectors::{Neighbour, WordVectors};

/// The paper's K.
pub const NEAREST_WORDS: usize = 15;

/// The `k` words nearest to `term`, or `None` if it has no vector.
///
/// A term matches all its forms already, so those are passed over, as are further forms of a word
/// that is listed, words such as "if", and the punctuation that published vectors hold.
pub fn nearest_words<'a>(
    vectors: &'a WordVectors,
    term: &str,
    language: Language,
    k: usize,
) -> Option<Vec<Neighbour<'a>>> {
    let stemmer = Stemmer::of(language.as_str());
    let term = term.trim_start_matches('=');
    let stem = stemmer.stem(term);
    let known = [term.to_owned(), term.replace(' ', "_")]
        .into_iter()
        .find(|form| vectors.get(form).is_some());
    let known = known.or_else(|| {
        let mut words = vectors
            .iter()
            .map(|(word, _)| word)
            .filter(|_| !term.contains(' '));
        words
            .find(|word| stemmer.stem(word) == stem)
            .map(str::to_owned)
    })?;
    let mut stems = BTreeSet::from([stem]);
    let mut nearest = vectors.nearest(&known, k.saturating_mul(8))?;
    nearest.retain(|near| {
        let is_word = near
            .word
            .chars()
            .all(|c| is_word_char(c) || "-_' ".contains(c));
        let is_empty = is_stop_word(near.word, language) && !is_stop_word(term, language);
        is_word
            && !is_empty
            && near.word.contains(char::is_alphabetic)
            && stems.insert(stemmer.stem(near.word))
    });
    nearest.truncate(k);
    Some(nearest)
}

impl ClassPatterns {
    /// The nearest words of each term that has a vector. Slots need none.
    pub fn expansions(&self, vectors: &WordVectors, language: Language, k: usize) -> Vec<Decision> {
        let terms = self
            .terms()
            .into_iter()
            .filter(|term| Slot::named(term).is_none());
        let expansion = |term: &str| {
            let nearest = nearest_words(vectors, term, language, k)?;
            let words = nearest
                .iter()
                .map(|near| term_name(&near.word.replace('_', " ")));
            Some(Decision::Nearest {
                term: term.to_owned(),
                words: words.collect(),
            })
        };
        terms.filter_map(expansion).collect()
    }
}
