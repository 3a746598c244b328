//! Which strain of its disease an event is of.

use std::cmp::Reverse;
use std::ops::Range;

use super::page::Page;
use crate::lexicon::{Cue, Disease};
use crate::text::fold;

/// The most letters between a subtype and a word that denies it or only compares it.
const BESIDE: f32 = 12.0;
/// So many bytes hold that and the word.
const NEAR: usize = 120;

/// The first subtype of the disease that the text names and does not set aside, as it does in "tests
/// ruled out H5N1".
pub(super) fn of(page: &Page, disease: Disease) -> Option<(String, Range<usize>)> {
    let folded = page.reading.folded_opening();
    let text = folded.as_str();
    let is_word = |at: &Range<usize>| {
        let joins = |c: char| c.is_ascii_alphanumeric();
        !text[..at.start].ends_with(joins) && !text[at.end..].starts_with(joins)
    };
    let stands = |at: &Range<usize>| !is_set_aside(page, &folded.original(at.clone()));
    let first = |(subtype, key): (&String, String)| {
        let mut found = text.match_indices(&key).map(|(at, it)| at..at + it.len());
        Some((subtype.clone(), found.find(|it| is_word(it) && stands(it))?))
    };
    let known = [disease]
        .into_iter()
        .chain(disease.parent())
        .flat_map(Disease::subtypes);
    let spelt = known.flat_map(|it| spellings(it).map(move |key| (it, key)));
    let listed = spelt
        .filter_map(first)
        .min_by_key(|(_, at)| (at.start, Reverse(at.end)));
    let is_influenza = disease.is_within(Disease::named("influenza"));
    let strain = || {
        let at = is_influenza.then(|| strains(text).find(stands))??;
        Some((text[at.clone()].to_uppercase(), at))
    };
    let (subtype, at) = listed.or_else(strain)?;
    Some((subtype, folded.original(at)))
}

/// Whether the words name a subtype of any disease.
pub fn is_subtype(words: &str) -> bool {
    let key = fold(words.trim());
    strains(&key).any(|at| at.len() == key.len())
        || Disease::all()
            .flat_map(Disease::subtypes)
            .any(|it| fold(it) == key)
}

/// Folded. The press also writes "clade Ib" as "clade 1b".
fn spellings(subtype: &str) -> impl Iterator<Item = String> {
    let in_digits = subtype.replace(" II", " 2").replace(" I", " 1");
    let other = (in_digits != subtype).then(|| fold(&in_digits));
    [fold(subtype)].into_iter().chain(other)
}

fn is_set_aside(page: &Page, name: &Range<usize>) -> bool {
    let start = page.sentence_at(name.start).start;
    let before = start.max(name.start.saturating_sub(NEAR))..name.start;
    page.cues_in(&before).iter().any(|(cue, at)| {
        matches!(cue, Cue::Denial | Cue::Comparison) && page.are_close(at, name, BESIDE)
    })
}

/// Influenza's strains are named by their proteins, as in H5N1.
fn strains(text: &str) -> impl Iterator<Item = Range<usize>> {
    let after_digits = |at: usize| {
        let count = text[at..].bytes().take_while(u8::is_ascii_digit).count();
        (1..=2).contains(&count).then_some(at + count)
    };
    memchr::memchr_iter(b'h', text.as_bytes()).filter_map(move |start| {
        let middle = after_digits(start + 1).filter(|&at| text[at..].starts_with('n'))?;
        Some(start..after_digits(middle + 1)?)
    })
}
