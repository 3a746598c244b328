//! The sentences of one language that patterns are built and scored on.

use std::ops::Range;
use std::sync::Arc;

use super::matching::phrases::Phrases;
use super::{Sentence, Slot, Slots, Votes};
use crate::corpus::{Language, SentenceClass};
use crate::text::Stemmer;

pub struct Pool {
    pub language: Language,
    pub slots: Arc<Slots>,
    /// The labelled ones come first.
    pub sentences: Vec<Sentence>,
    /// One for each sentence.
    pub votes: Vec<Votes>,
}

impl Pool {
    pub fn labelled(&self) -> usize {
        self.votes
            .iter()
            .filter(|votes| votes.is_labelled())
            .count()
    }

    pub fn parsed(&self) -> usize {
        self.sentences
            .iter()
            .filter(|sentence| sentence.is_parsed())
            .count()
    }

    /// How terms match here, in a few words.
    pub fn matching(&self) -> String {
        match (self.parsed(), self.sentences.len()) {
            (0, _) => "by stem, no parse".to_owned(),
            (parsed, all) if parsed == all => "by lemma and part of speech".to_owned(),
            (parsed, all) => format!("by lemma in {parsed} parsed of {all}, else by stem"),
        }
    }

    /// Of the labelled sentences that hold the phrase: those of the class, and all.
    pub fn share_of(&self, class: SentenceClass, phrase: &str) -> (usize, usize) {
        let examples = self.examples_among(self.labelled(), phrase);
        let truths = examples.filter_map(|(at, _)| self.votes[at].has(class));
        truths.fold((0, 0), |(own, all), truth| {
            (own + usize::from(truth), all + 1)
        })
    }

    /// The sentences that hold a word, a phrase or a slot, each with its first place there.
    pub fn examples(&self, phrase: &str) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.examples_among(self.sentences.len(), phrase)
    }

    fn examples_among(
        &self,
        first: usize,
        phrase: &str,
    ) -> impl Iterator<Item = (usize, Range<usize>)> {
        let (mut phrases, slot) = (Phrases::default(), Slot::named(phrase));
        phrases.add(phrase, (), &Stemmer::of(self.language.as_str()));
        self.sentences[..first]
            .iter()
            .enumerate()
            .filter_map(move |(at, sentence)| {
                let mut first = None;
                let mut note = |words| first = first.take().or(Some(words));
                match slot {
                    None => phrases.find(sentence, |(), words| note(words)),
                    Some(slot) => self.slots.find(sentence, |own, words| {
                        if own == slot {
                            note(words);
                        }
                    }),
                }
                Some((at, sentence.bytes(&first?)))
            })
    }
}
