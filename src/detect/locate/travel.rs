//! The places that a text names only as the other end of a journey, as in "a nurse who had returned
//! from Guinea". The event is where the traveller is now.

use std::cell::OnceCell;
use std::ops::Range;

use crate::detect::Reading;
use crate::lexicon::{Cue, PlaceMention};
use crate::text::{letters, sentences};

/// The most letters between a place and its word for travel, which leaves room for an article.
const BESIDE: usize = 9;
/// So many bytes on each side of that word are looked at, however long its sentence is.
const NEAR: usize = 600;
const BREAKS: [char; 9] = ['\n', '.', ',', ';', ':', '。', '，', '、', '،'];

/// For each of the `mentions`, whether someone came from there or went there. "From Wuhan, China"
/// and "from Italy and Spain" each name two such places.
pub fn are_visited(reading: &Reading, mentions: &[PlaceMention]) -> Vec<bool> {
    let between = |end: usize, start: usize| reading.document.text.get(end..start).unwrap_or("");
    let is_beside = |between: &str| {
        between.len() <= 3 * BESIDE && letters(between) <= BESIDE && !between.contains(BREAKS)
    };
    let (mut visited, parts) = (vec![false; mentions.len()], OnceCell::new());
    for (cue, at) in reading.cues() {
        let Some(nth) = nearest(*cue, at, mentions) else {
            continue;
        };
        let place = &mentions[nth].range;
        visited[nth] |= is_beside(between(at.end.min(place.end), at.start.max(place.start)))
            && is_of_patient(
                reading,
                parts.get_or_init(|| sentences(reading.opening())),
                at,
            );
    }
    let are_listed = |nth: usize| {
        let [one, next] = [&mentions[nth - 1], &mentions[nth]];
        let between = between(one.range.end, next.range.start);
        let word = between.trim_matches([' ', ',', '(', '、']);
        between.len() <= 3 * BESIDE
            && match word {
                "" => one.place == next.place,
                word => reading.lexicon.is_and(word),
            }
    };
    for nth in 1..mentions.len() {
        visited[nth] |= visited[nth - 1] && are_listed(nth);
    }
    for nth in (1..mentions.len()).rev() {
        visited[nth - 1] |= visited[nth] && are_listed(nth);
    }
    visited
}

/// Whether the sentence of a word for travel tells of the sick. Advice against a journey, or a ban on
/// flights, names the very place of the outbreak.
fn is_of_patient(reading: &Reading, sentences: &[Range<usize>], at: &Range<usize>) -> bool {
    use Cue::*;
    let nth = sentences.partition_point(|it| it.end <= at.start);
    let (sentence, cues) = (sentences.get(nth).unwrap_or(at), reading.cues());
    let near = [
        sentence.start.max(at.start.saturating_sub(NEAR)),
        sentence.end.min(at.end + NEAR),
    ];
    let [from, to] = near.map(|at| cues.partition_point(|it| it.1.start < at));
    let has = |kinds: &[Cue]| cues[from..to].iter().any(|it| kinds.contains(&it.0));
    has(&[
        Cases, Deaths, Infection, Confirmed, People, OneCase, OneDeath,
    ]) && !has(&[Advice, Policy])
}

/// The nearest mention on the side where a word for travel has its place. The two may overlap, since a
/// cue can begin with the place's ending or end with its prefix.
fn nearest(cue: Cue, at: &Range<usize>, mentions: &[PlaceMention]) -> Option<usize> {
    let first_after = || mentions.partition_point(|it| it.range.start <= at.start);
    match cue {
        Cue::TravelBefore => Some(first_after()).filter(|&nth| nth < mentions.len()),
        Cue::TravelAfter => first_after().checked_sub(1),
        _ => None,
    }
}
