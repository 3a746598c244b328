//! Guessing the language of short texts with help from the articles around them.
//!
//! A headline fits several languages about equally well. Of those, it gets the one that is most
//! common in its source, and failing that in its file.

use rustc_hash::FxHashMap;

use crate::corpus::{Document, Language, Record};
use crate::lexicon::Sources;

/// A short text waits for so many of the articles after it, or for so much text.
const MOST_WAITING: usize = 200;
const MOST_BYTES: usize = 1 << 20;
/// Past this many counts, sources that have not been met yet count only towards the file.
const MOST_COUNTS: usize = 50_000;

#[derive(Default)]
pub struct Neighbours {
    /// The articles of each language in a source, and under `None` in the whole file.
    counts: FxHashMap<(Option<String>, Language), usize>,
    /// Each with the languages that it may be in, the best fit first.
    waiting: Vec<(Record, Vec<Language>)>,
    bytes: usize,
}

impl Neighbours {
    /// Takes a record whose language is the first of `choices`, if there are any. It returns the
    /// records that are settled, in the order in which they came.
    pub fn push(&mut self, record: Record, choices: Vec<Language>) -> Vec<Record> {
        let document = &record.document;
        *self.counts.entry((None, document.language)).or_default() += 1;
        let source = document.language_guessed.then(|| source_of(document));
        if let Some(source @ Some(_)) = source.filter(|_| self.counts.len() < MOST_COUNTS) {
            *self.counts.entry((source, document.language)).or_default() += 1;
        }
        self.bytes += document.text.len();
        let waits = choices.len() > 1 || !self.waiting.is_empty();
        self.waiting.push((record, choices));
        match waits && self.waiting.len() < MOST_WAITING && self.bytes < MOST_BYTES {
            true => Vec::new(),
            false => self.settle(),
        }
    }

    pub fn settle(&mut self) -> Vec<Record> {
        self.bytes = 0;
        let settle = |(mut record, choices): (Record, Vec<Language>)| {
            let document = &mut record.document;
            let others = |source: Option<String>, language: Language| {
                let all = self.counts.get(&(source, language)).unwrap_or(&0);
                all.saturating_sub(usize::from(language == document.language))
            };
            let support = |&language: &Language| {
                let own = source_of(document).map(|source| others(Some(source), language));
                (own, others(None, language))
            };
            let chosen = choices.into_iter().rev().max_by_key(support);
            document.language = chosen.unwrap_or(document.language);
            record
        };
        self.waiting.drain(..).map(settle).collect()
    }
}

fn source_of(document: &Document) -> Option<String> {
    Sources::name(document.url.as_deref(), document.source.as_deref())
}
