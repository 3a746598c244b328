//! A trie of folded names, in which each word is a stem and then a declension.
//!
//! Most words of a text leave it after two or three letters, so a scan costs little more than
//! finding the starts of words.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::grammar::{Declension, Grammar};
use super::name::Name;
use super::sieve::Sieve;
use crate::text::{Folded, Opening, fold, is_unspaced, is_word_char};

/// Edges beyond Unicode: between two words, and the first of the declensions.
const GAP: u32 = char::MAX as u32 + 1;
const DECLENSIONS: u32 = GAP + 1;

#[derive(Clone, Copy, Default)]
struct Node {
    /// A bit for each declension that a stem ending here has.
    declensions: u64,
    /// The last name that ends here, counted from one.
    name: u32,
    /// The edge to the node after this one, or zero. Most nodes have no other, so the letters of a
    /// name lie side by side in memory.
    onward: u32,
}

pub(super) struct Index {
    grammar: Grammar,
    sieve: Sieve,
    /// All but the onward ones.
    edges: FxHashMap<(u32, u32), u32>,
    nodes: Vec<Node>,
    /// For each name, the one before it at the same node, counted from one.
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
            edges: FxHashMap::with_capacity_and_hasher(names.len(), Default::default()),
            nodes: vec![Node::default()],
            namesakes: Vec::with_capacity(names.len()),
        };
        for name in names {
            index.insert(name);
        }
        index
    }

    fn insert(&mut self, name: &Name) {
        let (folded, bends) = (fold(&name.text), !name.is_acronym());
        let bends = bends || !name.text.contains(char::is_uppercase);
        let words = folded.split(|c| c != '*' && !is_word_char(c));
        let mut node = 0;
        for word in words.filter(|word| !word.is_empty()) {
            let (stem, declension) = self.grammar.stem(word, bends);
            if node == 0 {
                self.let_through(stem, declension);
            } else {
                node = self.grow(node, GAP);
            }
            node = stem.chars().fold(node, |at, c| self.grow(at, c.into()));
            self.nodes[node as usize].declensions |= 1 << declension;
            node = self.grow(node, DECLENSIONS + u32::from(declension));
        }
        let last = &mut self.nodes[node as usize].name;
        self.namesakes.push(*last);
        *last = self.namesakes.len() as u32;
    }

    /// A short stem begins many an everyday word, so its forms are listed instead.
    fn let_through(&mut self, stem: &str, declension: Declension) {
        let is_short = stem.len() < Opening::LONGEST && !stem.ends_with(is_unspaced);
        let stem = Opening::of(stem);
        match self.grammar.endings(declension).filter(|_| is_short) {
            Some(endings) => {
                (endings.flat_map(|end| stem.then(end).ended())).for_each(|it| self.sieve.add(it));
            }
            None => self.sieve.add(stem),
        }
    }

    fn grow(&mut self, node: u32, edge: u32) -> u32 {
        let new = self.nodes.len() as u32;
        if node + 1 == new {
            self.nodes[node as usize].onward = edge;
        } else if let Some(next) = self.follow(node, edge) {
            return next;
        } else {
            self.edges.insert((node, edge), new);
        }
        self.nodes.push(Node::default());
        new
    }

    #[inline]
    fn follow(&self, node: u32, edge: u32) -> Option<u32> {
        match self.nodes[node as usize].onward == edge && edge != 0 {
            true => Some(node + 1),
            false => self.edges.get(&(node, edge)).copied(),
        }
    }

    /// The starts of words within `range` at which a name may stand, in order.
    pub fn candidates(&self, text: &Folded, range: Range<usize>) -> Vec<usize> {
        let (outline, mut starts) = (text.outline(), Vec::new());
        match self.grammar.prefixes[..] {
            [] => outline.sift(range, |it| self.sieve.passes(it), |at| starts.push(at)),
            _ => outline.sift(range, |_| true, |at| starts.push(at)),
        }
        starts.retain(|&at| starts_word(text.as_str(), at));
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
                self.read_word(text, 0, so_far, found);
            }
        }
    }

    fn read_word(&self, text: &str, mut node: u32, so_far: Match, found: &mut Vec<Match>) {
        for (offset, c) in text[so_far.end..].char_indices() {
            match self.follow(node, c.into()) {
                Some(next) => node = next,
                None => return,
            }
            let mut declensions = self.nodes[node as usize].declensions;
            if declensions == 0 {
                continue;
            }
            let stem_end = so_far.end + offset + c.len_utf8();
            let ending = ending(c, &text[stem_end..]);
            while declensions != 0 {
                let declension = declensions.trailing_zeros();
                declensions &= declensions - 1;
                if self.grammar.allows(declension as Declension, ending) {
                    let word = Match {
                        end: stem_end + ending.len(),
                        bent: so_far.bent + ending.len(),
                        ..so_far
                    };
                    let after = self.follow(node, DECLENSIONS + declension);
                    self.end_word(text, after.expect("it has that declension"), word, found);
                }
            }
        }
    }

    fn end_word(&self, text: &str, node: u32, so_far: Match, found: &mut Vec<Match>) {
        let mut next = self.nodes[node as usize].name;
        while let Some(name) = (next as usize).checked_sub(1) {
            found.push(Match { name, ..so_far });
            next = self.namesakes[name];
        }
        if let Some(next_word) = self.follow(node, GAP) {
            let rest = &text[so_far.end..];
            let word = rest.trim_start_matches([
                ' ', '-', '.', '\'', '&', '(', ')', '·', '・', '་', '׳', '״', '՚',
            ]);
            let end = text.len() - word.len();
            self.read_word(text, next_word, Match { end, ..so_far }, found);
        }
    }
}

/// Whether a word that is no number starts at this offset.
pub(super) fn starts_word(text: &str, at: usize) -> bool {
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
