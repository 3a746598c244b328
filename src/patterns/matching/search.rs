//! Choosing, among the places where each term occurs, ones that stand as the pattern asks.

use std::ops::Range;

use crate::patterns::{Sentence, Structure, Tag};
use crate::text::is_unspaced;

/// Without a parse, terms with at most this many words between them count as linked.
pub const NEAR: usize = 4;
/// Places tried for each word of the sentence before a pattern is given up. Prose needs a few;
/// the limit keeps a table of repeated words from taking for ever.
const TRIES_A_WORD: usize = 200;

pub(in crate::patterns) type TermId = usize;
/// A run of a sentence's words.
type Words = Range<usize>;

/// Where the terms occur in one sentence, by term and then by place.
pub(in crate::patterns) struct Filled(Vec<(TermId, Words)>);

impl Filled {
    pub fn new(mut found: Vec<(TermId, Words)>) -> Self {
        found.sort_unstable_by_key(|(term, words)| {
            (*term, words.start, std::cmp::Reverse(words.end))
        });
        found.dedup();
        Self(found)
    }

    pub fn of(&self, term: TermId) -> &[(TermId, Words)] {
        let rest = &self.0[self.0.partition_point(|(own, _)| *own < term)..];
        &rest[..rest.partition_point(|(own, _)| *own == term)]
    }

    /// Forgets the occurrences of `terms` that lie inside one of `mask`.
    pub fn mask(&mut self, mask: TermId, terms: Range<TermId>, length: usize) {
        if self.of(mask).is_empty() {
            return;
        }
        let mut is_masked = vec![false; length];
        self.of(mask)
            .iter()
            .for_each(|(_, words)| is_masked[words.clone()].fill(true));
        self.0.retain(|(term, words)| {
            !terms.contains(term) || is_masked[words.clone()].contains(&false)
        });
    }
}

pub(in crate::patterns) struct Shape {
    pub parts: Vec<(TermId, Option<Tag>)>,
    pub structure: Structure,
    pub within: Option<usize>,
}

impl Shape {
    /// The words that fill each part.
    pub fn find(&self, sentence: &Sentence, filled: &Filled) -> Option<Vec<Words>> {
        if self
            .parts
            .iter()
            .any(|&(term, _)| filled.of(term).is_empty())
        {
            return None;
        }
        let mut search = Search {
            shape: self,
            sentence,
            filled,
            placed: vec![None; self.parts.len()],
            tries: TRIES_A_WORD * sentence.words.len(),
        };
        search
            .place(0)
            .then(|| search.placed.into_iter().flatten().collect())
    }
}

struct Search<'a> {
    shape: &'a Shape,
    sentence: &'a Sentence,
    filled: &'a Filled,
    placed: Vec<Option<Words>>,
    tries: usize,
}

impl Search<'_> {
    /// Places the parts that are left, `done` of them being placed.
    fn place(&mut self, done: usize) -> bool {
        let parts = &self.shape.parts;
        if done == parts.len() {
            return true;
        }
        // Linked terms must hang together, but the second need not touch the first.
        let is_free = self.shape.structure == Structure::Linked && done > 0;
        for part in if is_free {
            1..parts.len()
        } else {
            done..done + 1
        } {
            if self.placed[part].is_some() {
                continue;
            }
            let starts = self.starts(part);
            let all = self.filled.of(parts[part].0);
            let from = all.partition_point(|(_, words)| words.start < starts.start);
            for (_, words) in all[from..]
                .iter()
                .take_while(|(_, words)| words.start < starts.end)
            {
                if self.tries == 0 {
                    return false;
                }
                self.tries -= 1;
                if self.fits(part, words) {
                    self.placed[part] = Some(words.clone());
                    if self.place(done + 1) {
                        return true;
                    }
                    self.placed[part] = None;
                }
            }
        }
        false
    }

    /// The words at which a part may start.
    fn starts(&self, part: usize) -> Range<usize> {
        let before = part
            .checked_sub(1)
            .and_then(|before| self.placed[before].as_ref());
        match (self.shape.structure, before, self.shape.within) {
            (Structure::Fixed, Some(before), _) => before.end..before.end + 1,
            (Structure::Gaps, Some(before), Some(within)) => before.end..before.end + within + 1,
            (Structure::Gaps, Some(before), None) => before.end..usize::MAX,
            _ => 0..usize::MAX,
        }
    }

    fn fits(&self, part: usize, words: &Words) -> bool {
        let placed = || self.placed.iter().flatten();
        let has_tag = |wanted| {
            let mut own = self.sentence.syntax[words.clone()].iter();
            own.any(|word| word.tag.is_none_or(|tag| tag == wanted))
        };
        let is_joined = self.shape.structure != Structure::Linked
            || part == 0
            || placed().any(|other| self.are_linked(words, other));
        is_joined
            && placed().all(|other| other.end <= words.start || words.end <= other.start)
            && (!self.sentence.is_parsed() || self.shape.parts[part].1.is_none_or(has_tag))
    }

    fn are_linked(&self, a: &Words, b: &Words) -> bool {
        let syntax = &self.sentence.syntax;
        if self.sentence.is_parsed() {
            let is_linked = |word| {
                syntax[b.clone()]
                    .iter()
                    .any(|other| other.is_linked_to(word))
            };
            return syntax[a.clone()].iter().any(is_linked);
        }
        // A Chinese word is about two characters, and each character counts as a word.
        let word = self.sentence.word(a.start);
        let is_character = word.starts_with(is_unspaced) && word.chars().count() == 1;
        let near = self
            .shape
            .within
            .unwrap_or(if is_character { 2 * NEAR } else { NEAR });
        a.start.max(b.start).saturating_sub(a.end.min(b.end)) <= near
    }
}
