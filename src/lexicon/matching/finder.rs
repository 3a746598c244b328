//! Finding many phrases in one pass, and settling which name a stretch of text belongs to.

use std::cmp::Reverse;
use std::ops::Range;

use aho_corasick::AhoCorasick;

use super::affixes::Affixes;
use super::compare::Comparison;
use super::phrase::Phrase;
use super::seeds::Seeds;
use crate::corpus::Language;
use crate::text::Folded;

/// A name found in a text. Ranges are into the original text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// Which of the lexicon's names.
    pub index: usize,
    /// From the first letter that the text shares with the name to the last.
    pub motif: Range<usize>,
    /// The whole words, with their prefixes and endings.
    pub form: Range<usize>,
    /// The text has `kept` of the name's `of` letters.
    pub kept: usize,
    pub of: usize,
}

impl Match {
    /// Whether enough is shared to take the text for the name: the paper's four fifths.
    pub fn is_firm(&self) -> bool {
        self.kept * 5 >= self.of * 4
    }

    /// For one of [`Finder::find`], whose ranges are into the folded text.
    pub(in crate::lexicon) fn in_original(self, text: &Folded) -> Self {
        let motif = text.original(self.motif.clone());
        let form = match self.form == self.motif {
            true => motif.clone(),
            false => text.original(self.form),
        };
        Self {
            motif,
            form,
            ..self
        }
    }
}

/// Finds phrases, and the exclusions that hide them, together.
pub struct Finder {
    phrases: Vec<Phrase>,
    /// Phrases from this index on are exclusions.
    sought: usize,
    seeds: Seeds,
    /// The seeds of the phrases that may start inside a word, with the index of each phrase.
    infixes: Option<(AhoCorasick, Vec<usize>)>,
    language: Language,
}

impl Finder {
    pub fn new(language: Language, mut phrases: Vec<Phrase>, exclusions: &[String]) -> Self {
        let sought = phrases.len();
        phrases.extend(exclusions.iter().map(|form| Phrase::exclusion(form)));
        let infixes = phrases.iter().enumerate().filter(|(_, it)| it.is_infix);
        let (seeds, indexes): (Vec<&str>, Vec<usize>) =
            (infixes.filter_map(|(index, phrase)| Some((phrase.seed()?, index)))).unzip();
        let automaton = || AhoCorasick::new(&seeds).expect("a lexicon is far below its limits");
        Self {
            infixes: (!seeds.is_empty()).then(|| (automaton(), indexes)),
            seeds: Seeds::of(&phrases),
            phrases,
            sought,
            language,
        }
    }

    /// Every match that no exclusion hides, overlapping or not, in the order of the text. Ranges
    /// are into the folded text.
    pub fn find(&self, text: &Folded) -> Vec<Match> {
        self.find_from(text, 0)
    }

    /// The same, from the paragraph that starts at this offset into the folded text.
    pub fn find_from(&self, text: &Folded, from: usize) -> Vec<Match> {
        let comparison = Comparison {
            text,
            affixes: Affixes::of(self.language),
            is_tonal: self.language.as_str() == "vi",
        };
        let mut found = Vec::new();
        let mut compare = |start, index: usize| {
            if let Some(like) = comparison.phrase_at(&self.phrases[index], start) {
                found.push(Match {
                    index,
                    motif: start..like.motif_end,
                    form: like.form,
                    kept: like.kept,
                    of: like.of,
                });
            }
        };
        self.seeds.find(text, from, &mut compare);
        if let Some((automaton, indexes)) = &self.infixes {
            (automaton.find_overlapping_iter(&text.as_str()[from..]))
                .for_each(|seed| compare(from + seed.start(), indexes[seed.pattern()]));
        }
        let is_sought = |found: &Match| found.index < self.sought;
        found.sort_by_key(|found| (found.motif.start, is_sought(found)));
        let mut excluded_to = 0;
        found.retain(|found| {
            if !is_sought(found) {
                excluded_to = excluded_to.max(found.form.end);
            }
            found.motif.end > excluded_to
        });
        found
    }

    /// In the order of the text, without overlaps.
    pub fn find_names(&self, text: &Folded) -> Vec<Match> {
        let found = without_overlaps(self.find(text)).into_iter();
        found.map(|found| found.in_original(text)).collect()
    }
}

/// Of names that overlap, the longest firm one stands: "bird flu" and not the "flu" inside it.
fn without_overlaps(found: Vec<Match>) -> Vec<Match> {
    let strength = |found: &Match| {
        let likeness = found.kept * 1000 / found.of;
        // Among names that span the same words, the closest.
        let span = if found.is_firm() { found.form.len() } else { 0 };
        (span, likeness, found.kept, Reverse(found.index))
    };
    let mut standing: Vec<Match> = Vec::new();
    for found in found {
        match standing.last_mut() {
            Some(last) if found.motif.start < last.form.end => {
                if strength(&found) > strength(last) {
                    *last = found;
                }
            }
            _ => standing.push(found),
        }
    }
    standing
}
