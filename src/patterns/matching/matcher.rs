//! A pattern set made ready to match, as it stands at one step.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::phrases::Phrases;
use super::search::{Filled, Shape, TermId};
use crate::corpus::{Language, SentenceClass};
use crate::patterns::{
    ClassPatterns, Part, Pattern, PatternSet, Sentence, Slot, Slots, Step, Structure,
};
use crate::text::Stemmer;

/// A pattern that matched a sentence.
#[derive(Clone, Debug)]
pub struct Match {
    pub class: SentenceClass,
    pub pattern: Arc<Pattern>,
    /// The pattern's place in its class.
    pub index: usize,
    /// Where each of its terms is in the sentence.
    pub terms: Vec<Range<usize>>,
}

pub struct Matcher {
    slots: Arc<Slots>,
    phrases: Phrases<TermId>,
    /// The terms that each slot fills.
    slot_terms: [Vec<TermId>; 3],
    classes: Vec<Class>,
    terms: usize,
}

struct Class {
    class: SentenceClass,
    /// Its terms are numbered in one run, and the first of them holds the phrases to ignore.
    terms: Range<TermId>,
    rules: Vec<Rule>,
}

struct Rule {
    pattern: Arc<Pattern>,
    shape: Shape,
    unless: Vec<TermId>,
}

impl Matcher {
    /// The matcher that tags sentences: every class, after the last step.
    pub fn new(set: &PatternSet, slots: Arc<Slots>) -> Self {
        let classes = SentenceClass::ALL.map(|class| (class, set.class(class)));
        Self::at(Step::Relaxed, set.language, &classes, slots)
    }

    pub fn at(
        step: Step,
        language: Language,
        classes: &[(SentenceClass, &ClassPatterns)],
        slots: Arc<Slots>,
    ) -> Self {
        let mut matcher = Self {
            slots,
            phrases: Phrases::default(),
            slot_terms: Default::default(),
            classes: Vec::new(),
            terms: 0,
        };
        let stemmer = Stemmer::of(language.as_str());
        for &(class, own) in classes {
            matcher.add_class(class, own, step, &stemmer);
        }
        matcher
    }

    fn add_class(
        &mut self,
        class: SentenceClass,
        own: &ClassPatterns,
        step: Step,
        stemmer: &Stemmer,
    ) {
        let first = self.add_term(own.ignore.iter().map(String::as_str), stemmer);
        let mut ids = FxHashMap::default();
        for term in own.terms() {
            let id = self.add_term(own.words(term, step), stemmer);
            for slot in own.members(term, step).into_iter().filter_map(Slot::named) {
                self.slot_terms[slot as usize].push(id);
            }
            ids.insert(term, id);
        }
        let rule = |pattern: &Pattern| {
            let structure = pattern.structure_at(step);
            let parts = pattern
                .wording
                .parts()
                .iter()
                .filter_map(|part| match part {
                    Part::Term { name, tag } => {
                        Some((ids[name.as_str()], tag.map(|tag| tag.widened())))
                    }
                    Part::Link(word) if structure == Structure::Fixed => {
                        Some((self.add_term([word.as_str()], stemmer), None))
                    }
                    Part::Link(_) => None,
                });
            Rule {
                shape: Shape {
                    parts: parts.collect(),
                    structure,
                    within: pattern.within.map(usize::from),
                },
                unless: pattern
                    .unless
                    .iter()
                    .map(|term| ids[term.as_str()])
                    .collect(),
                pattern: Arc::new(pattern.clone()),
            }
        };
        let rules = own.patterns.iter().map(rule).collect();
        self.classes.push(Class {
            class,
            terms: first..self.terms,
            rules,
        });
    }

    fn add_term<'a>(
        &mut self,
        words: impl IntoIterator<Item = &'a str>,
        stemmer: &Stemmer,
    ) -> TermId {
        words
            .into_iter()
            .for_each(|word| self.phrases.add(word, self.terms, stemmer));
        self.terms += 1;
        self.terms - 1
    }

    /// The first pattern of each class that matches.
    pub fn classify(&self, sentence: &Sentence) -> Vec<Match> {
        let filled = self.fill(sentence);
        self.classes
            .iter()
            .filter_map(|class| class.matches(sentence, &filled).next())
            .collect()
    }

    /// Every pattern that matches.
    pub fn matches(&self, sentence: &Sentence) -> Vec<Match> {
        let filled = self.fill(sentence);
        self.classes
            .iter()
            .flat_map(|class| class.matches(sentence, &filled))
            .collect()
    }

    fn fill(&self, sentence: &Sentence) -> Filled {
        let mut found = Vec::new();
        self.phrases
            .find(sentence, |term, words| found.push((term, words)));
        if self.slot_terms.iter().any(|terms| !terms.is_empty()) {
            self.slots.find(sentence, |slot, words| {
                found.extend(
                    self.slot_terms[slot as usize]
                        .iter()
                        .map(|&term| (term, words.clone())),
                );
            });
        }
        let mut filled = Filled::new(found);
        for class in &self.classes {
            filled.mask(class.terms.start, class.terms.clone(), sentence.words.len());
        }
        filled
    }
}

impl Class {
    fn matches(&self, sentence: &Sentence, filled: &Filled) -> impl Iterator<Item = Match> {
        self.rules.iter().enumerate().filter_map(|(index, rule)| {
            let words = rule.shape.find(sentence, filled)?;
            rule.unless
                .iter()
                .all(|&term| filled.of(term).is_empty())
                .then(|| Match {
                    class: self.class,
                    pattern: rule.pattern.clone(),
                    index,
                    terms: words.iter().map(|words| sentence.bytes(words)).collect(),
                })
        })
    }
}
