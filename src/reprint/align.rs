//! Finds the words that two texts do not share, in O(n log n) time.
//!
//! This is a patience diff. A phrase that occurs once in each text is an anchor, the longest chain
//! of anchors that are in order is kept, and each anchor grows for as long as the words agree.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Printing;
use super::layout::PHRASE;

/// The words that each of two texts has to itself at one place. One side may be empty.
pub type Gap = [Range<usize>; 2];

pub fn gaps(pair: [&Printing; 2]) -> Vec<Gap> {
    let [ours, theirs] = pair.map(unique_phrases);
    let mut anchors: Vec<[usize; 2]> = (ours.iter())
        .filter_map(|(phrase, &at)| Some([at?, (*theirs.get(phrase)?)?]))
        .filter(|&[i, j]| pair[0].word(i) == pair[1].word(j))
        .collect();
    anchors.sort_unstable();
    let agree = |i, j| pair[0].word(i) == pair[1].word(j);
    let (mut gaps, mut from) = (Vec::new(), [0, 0]);
    let ends = pair.map(|text| text.words.len());
    for to in longest_chain(&anchors).into_iter().chain([ends]) {
        let ([mut i, mut j], [mut i_end, mut j_end]) = (from, to);
        // The start of a text is no anchor, so there the anchor that follows grows first.
        let grows_forward = from != [0, 0];
        while grows_forward && i < i_end && j < j_end && agree(i, j) {
            (i, j) = (i + 1, j + 1);
        }
        while i < i_end && j < j_end && agree(i_end - 1, j_end - 1) {
            (i_end, j_end) = (i_end - 1, j_end - 1);
        }
        while i < i_end && j < j_end && agree(i, j) {
            (i, j) = (i + 1, j + 1);
        }
        // Words that are only spaced differently make no gap.
        if pair[0].letters_of(i..i_end) != pair[1].letters_of(j..j_end) {
            gaps.push([i..i_end, j..j_end]);
        }
        from = to.map(|at| at + 1);
    }
    gaps
}

/// The phrase that starts at each word, with the word's position unless the phrase is repeated.
fn unique_phrases<'a>(text: &'a Printing) -> FxHashMap<&'a str, Option<usize>> {
    let mut phrases = FxHashMap::default();
    let (mut end, mut length) = (0, 0);
    for start in 0..text.words.len() {
        while end < text.words.len() && (length < PHRASE || end < start + 2) {
            length += text.words[end].size;
            end += 1;
        }
        if length >= PHRASE {
            let phrase = phrases.entry(text.letters_of(start..end));
            phrase.and_modify(|at| *at = None).or_insert(Some(start));
        }
        length -= text.words[start].size;
    }
    phrases
}

/// The most anchors that are in order in the second text, given their order in the first.
fn longest_chain(anchors: &[[usize; 2]]) -> Vec<[usize; 2]> {
    // For each length of chain, `ends` holds the anchor that ends such a chain earliest.
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (nth, anchor) in anchors.iter().enumerate() {
        let length = ends.partition_point(|&end| anchors[end][1] < anchor[1]);
        before.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = nth,
            None => ends.push(nth),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |&nth| before[nth]);
    let mut chain: Vec<_> = backwards.map(|nth| anchors[nth]).collect();
    chain.reverse();
    chain
}
