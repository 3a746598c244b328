//! Guessing the language of short texts with help from the articles around them.
//!
//! A headline fits several languages about equally well. Of those, it gets the one that prevails
//! in its source, or else in its file, or else the one whose lexicon knows most of its words.

use rustc_hash::FxHashMap;

use crate::corpus::{Document, Language, Record};
use crate::lexicon::{Lexicons, Match, Sources};
use crate::text::Folded;

/// A short text waits for so many of the articles after it, or for so much text.
const MOST_WAITING: usize = 200;
const MOST_BYTES: usize = 1 << 20;
/// No fewer articles than this speak for a source or a file.
const FEWEST: usize = 2;
/// Past this many counts, sources that have not been met yet count only towards the file.
const MOST_COUNTS: usize = 50_000;

#[derive(Default)]
pub struct Neighbours {
    /// The articles of each language in a source. `None` stands for the whole file, and for all languages.
    counts: FxHashMap<(Option<String>, Option<Language>), usize>,
    /// Each with the languages that it may be in, the best fit first.
    waiting: Vec<(Record, Vec<Language>)>,
    bytes: usize,
}

impl Neighbours {
    /// Takes a record whose language is the first of `choices`, if there are any. It returns the
    /// records that are settled, in the order in which they came.
    pub fn push(&mut self, record: Record, choices: Vec<Language>) -> Vec<Record> {
        let document = &record.document;
        let source = document
            .language_guessed
            .then(|| source_of(document))
            .flatten();
        let source = source.filter(|_| self.counts.len() < MOST_COUNTS);
        for source in [None].into_iter().chain(source.map(Some)) {
            for language in [None, Some(document.language)] {
                *self.counts.entry((source.clone(), language)).or_default() += 1;
            }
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
            if choices.len() < 2 {
                return record;
            }
            let document = &mut record.document;
            // Whether most of the other articles in the source, or in the file, are in a language.
            let prevails = |source: Option<String>, language: Language| {
                let count = |of| self.counts.get(&(source.clone(), of)).copied().unwrap_or(0);
                let own = count(Some(language))
                    .saturating_sub(usize::from(language == document.language));
                own >= FEWEST && 2 * own >= count(None)
            };
            let folded = Folded::new(&document.text);
            let support = |&language: &Language| {
                let in_source = source_of(document).is_some_and(|it| prevails(Some(it), language));
                let lexicon = Lexicons::shipped().get(language);
                let names = lexicon
                    .find_close_names(&folded)
                    .into_iter()
                    .filter(Match::is_firm);
                let words = names.count() + lexicon.find_cues(&folded).len();
                (in_source, prevails(None, language), words)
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
