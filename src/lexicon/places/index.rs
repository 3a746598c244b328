//! An index of folded names, in which each word is a stem and then a declension.
//!
//! A sieve turns most words of a text away, so a scan costs little more than finding their starts.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::grammar::{Declension, Grammar};
use super::name::Name;
use super::sieve::Sieve;
use crate::text::{Folded, Opening, fold, is_unspaced, is_word_char};

/// A hash of the letters and declensions that a name begins with. It is wide enough to stand for them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Prefix(u64);

impl Prefix {
    #[inline]
    fn then(self, unit: u32) -> Self {
        let mixed = self.0 ^ 0x243f_6a88_85a3_08d3 ^ u64::from(unit);
        let product = u128::from(mixed) * 0x9e37_79b9_7f4a_7c15;
        Self(product as u64 ^ (product >> 64) as u64)
    }

    /// Declensions are numbered after the characters.
    fn declined(self, declension: Declension) -> Self {
        self.then(u32::from(char::MAX) + 1 + u32::from(declension))
    }
}

/// What may come after some whole words.
#[derive(Clone, Copy, Default)]
struct Sequel {
    /// The last name that ends here, counted from one.
    name: u32,
    /// The bytes of the longest stem that follows.
    longest: u32,
}

pub(super) struct Index {
    grammar: Grammar,
    sieve: Sieve,
    /// For each prefix that ends in a stem, a bit for each declension of that stem.
    stems: FxHashMap<Prefix, u64>,
    /// For each prefix of whole words, the empty one included.
    sequels: FxHashMap<Prefix, Sequel>,
    /// For each name, the one before it that is spelt alike, counted from one.
    namesakes: Vec<u32>,
}

/// A name that the folded text spells, up to `end`.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub name: usize,
    pub start: usize,
    pub end: usize,
    /// Bytes of ending. The fewer, the closer the text is to this name: Nigeria is not Niger.
    pub bent: usize,
}

impl Index {
    pub fn new(grammar: Grammar, names: &[Name]) -> Self {
        let mut index = Self {
            grammar,
            sieve: Sieve::new(names.len()),
            stems: FxHashMap::with_capacity_and_hasher(names.len(), Default::default()),
            sequels: FxHashMap::with_capacity_and_hasher(names.len(), Default::default()),
            namesakes: Vec::with_capacity(names.len()),
        };
        for name in names {
            index.insert(name);
        }
        for prefix in &index.grammar.prefixes {
            index.sieve.add(Opening::of(prefix));
        }
        index
    }

    fn insert(&mut self, name: &Name) {
        let folded = fold(&name.text);
        let words = folded.split(|c| c != '*' && !is_word_char(c));
        let words = words.filter(|word| !word.is_empty());
        let stem = |(nth, word)| self.grammar.stem(word, nth == 0, name);
        let words = Vec::from_iter(words.enumerate().map(stem));
        if let Some(&(stem, declension)) = words.first() {
            self.let_through(stem, declension, words.get(1).map(|next| next.0));
        }
        let mut prefix = Prefix::default();
        for (stem, declension) in words {
            let longest = &mut self.sequels.entry(prefix).or_default().longest;
            *longest = (stem.len() as u32).max(*longest);
            prefix = stem.chars().map(u32::from).fold(prefix, Prefix::then);
            *self.stems.entry(prefix).or_default() |= 1 << declension;
            prefix = prefix.declined(declension);
        }
        let last = &mut self.sequels.entry(prefix).or_default().name;
        self.namesakes.push(*last);
        *last = self.namesakes.len() as u32;
    }

    /// A short stem begins many an everyday word, so its forms are listed instead, each with what
    /// follows it.
    fn let_through(&mut self, stem: &str, declension: Declension, next: Option<&str>) {
        let is_short = stem.len() < Opening::LONGEST && !stem.ends_with(is_unspaced);
        let stem = Opening::of(stem);
        let Some(endings) = self.grammar.endings(declension).filter(|_| is_short) else {
            return self.sieve.add(stem);
        };
        for form in endings.map(|ending| stem.then(ending)) {
            let add = |opening| self.sieve.add(opening);
            match next {
                Some(next) => form.parted_from(next).into_iter().for_each(add),
                None => form.ended().into_iter().for_each(add),
            }
        }
    }

    /// The offsets within `range` at which a name may stand, in order.
    pub fn candidates(&self, text: &Folded, range: Range<usize>) -> Vec<usize> {
        let (outline, mut starts) = (text.outline(), Vec::new());
        let passes = |bytes| self.sieve.passes(bytes);
        outline.sift(range.clone(), &self.sieve.heads, passes, |at| {
            starts.push(at)
        });
        starts.retain(|&at| starts_word(text.as_str(), at));
        if self.grammar.is_glued && !range.is_empty() {
            let part = text.original(range);
            let inner = inner_capitals(&text.source()[part.clone()]);
            starts.extend(inner.map(|at| text.offset_of(part.start + at)));
            starts.sort_unstable();
        }
        starts
    }

    /// Adds every name that starts at `start`, or after a prefix there.
    pub fn matches_at(&self, folded: &Folded, start: usize, found: &mut Vec<Match>) {
        let (text, prefixes) = (folded.as_str(), self.grammar.prefixes.iter());
        let skips = prefixes.filter(|prefix| text[start..].starts_with(prefix.as_str()));
        for skip in [0].into_iter().chain(skips.map(String::len)) {
            let so_far = Match {
                name: 0,
                start: start + skip,
                end: start + skip,
                bent: skip,
            };
            if self.sieve.passes(folded.outline().at(so_far.start)) {
                let empty = Prefix::default();
                let longest = self.sequels.get(&empty).map_or(0, |it| it.longest);
                self.read_word(text, empty, longest, so_far, found);
            }
        }
    }

    fn read_word(
        &self,
        text: &str,
        mut prefix: Prefix,
        longest: u32,
        so_far: Match,
        found: &mut Vec<Match>,
    ) {
        let may_be_stem = |&(offset, c): &(usize, char)| {
            offset < longest as usize && (!c.is_ascii() || c.is_ascii_alphanumeric())
        };
        for (offset, c) in text[so_far.end..].char_indices().take_while(may_be_stem) {
            prefix = prefix.then(c.into());
            let Some(&declensions) = self.stems.get(&prefix) else {
                continue;
            };
            let stem_end = so_far.end + offset + c.len_utf8();
            let ending = ending(c, &text[stem_end..]);
            for declension in self.grammar.with_ending(declensions, ending) {
                let word = Match {
                    end: stem_end + ending.len(),
                    bent: so_far.bent + ending.len(),
                    ..so_far
                };
                self.end_word(text, prefix.declined(declension), word, found);
            }
        }
    }

    fn end_word(&self, text: &str, prefix: Prefix, so_far: Match, found: &mut Vec<Match>) {
        let Sequel { name, longest } = self.sequels.get(&prefix).copied().unwrap_or_default();
        let mut next = name;
        while let Some(name) = (next as usize).checked_sub(1) {
            found.push(Match { name, ..so_far });
            next = self.namesakes[name];
        }
        if longest > 0 {
            let rest = &text[so_far.end..];
            let word = rest.trim_start_matches([
                ' ', '-', '.', '\'', '"', '“', '”', '&', '(', ')', '·', '・', '་', '׳', '״', '՚',
                '॰',
            ]);
            let end = text.len() - word.len();
            self.read_word(text, prefix, longest, Match { end, ..so_far }, found);
        }
    }
}

/// The offsets of the capitals that follow a small letter.
fn inner_capitals(text: &str) -> impl Iterator<Item = usize> {
    let pairs = text.chars().zip(text.char_indices().skip(1));
    pairs.filter_map(|(last, (at, c))| (last.is_lowercase() && c.is_uppercase()).then_some(at))
}

/// Whether a word that is no number starts at this offset.
fn starts_word(text: &str, at: usize) -> bool {
    let (before, rest) = text.split_at(at);
    let last = before.chars().next_back().unwrap_or(' ');
    rest.starts_with(|c| c > '@' && !continues(last, c))
}

/// Whether `next` belongs to the same word as `last`, as far as the script shows.
fn continues(last: char, next: char) -> bool {
    let is_katakana = |c| matches!(c, 'ァ'..='ヺ' | 'ー');
    if last.is_ascii() && next.is_ascii() {
        return last.is_ascii_alphanumeric() && next.is_ascii_alphanumeric();
    }
    if is_unspaced(last) || is_unspaced(next) {
        return is_katakana(last) && is_katakana(next);
    }
    is_word_char(last) && is_word_char(next)
}

/// The rest of the word whose stem ends with `last`. No ending is longer than a few letters.
fn ending(last: char, rest: &str) -> &str {
    let mut letters = rest.char_indices().take(16);
    let end = letters.find(|&(_, c)| !continues(last, c));
    &rest[..end.map_or_else(|| rest.floor_char_boundary(64), |(at, _)| at)]
}
