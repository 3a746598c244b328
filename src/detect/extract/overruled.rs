//! The cues that other words take back: the "deaths" of "no deaths", the "cases" of "no human cases",
//! and the "last year" of "since last year".

use std::ops::Range;

use super::page::Page;
use crate::detect::Reading;
use crate::lexicon::Cue;

/// A word such as "today" qualifies a denial from so many letters before it, and after it.
const QUALIFYING: [f32; 2] = [8.0, 25.0];
/// The same for a word such as "since" and the time that it carries up to the present. There is room
/// for a month between them.
const CARRYING: [f32; 2] = [16.0, 12.0];
/// So many bytes hold any cue.
const LONGEST_CUE: usize = 80;

/// The page's cues without those.
pub fn standing_cues(page: &Page) -> Vec<(Cue, Range<usize>)> {
    // A denial that holds only for the day goes itself, since its sentence may still give the toll.
    let denials = page.cues.iter().filter(|(cue, at)| {
        *cue == Cue::NoDeaths && !is_qualified(page, at, &[Cue::New, Cue::Recent], QUALIFYING)
    });
    let denials = Vec::from_iter(denials.map(|it| &it.1));
    let (is_denied, is_spared) = (overlaps_any(denials), spared_by(page.reading));
    let stands = |(cue, at): &&(Cue, Range<usize>)| match cue {
        Cue::Cases | Cue::Infection | Cue::OneCase | Cue::People => !is_spared(at),
        Cue::Deaths | Cue::OneDeath => !is_denied(at) && !is_spared(at),
        Cue::NoDeaths => is_denied(at),
        // "The previous outbreak" is never the present one, whenever it began.
        Cue::OtherTime | Cue::History => {
            page.has_cue(at, &[Cue::Outbreak]) || !is_qualified(page, at, &[Cue::UpToNow], CARRYING)
        }
        // "In a day" is no rate, and "a day since May" is one.
        Cue::Rate => !(page
            .cues_in(&(at.start.saturating_sub(LONGEST_CUE)..at.end))
            .iter())
        .any(|(cue, other)| *cue == Cue::UpToNow && other.end > at.start),
        _ => true,
    };
    page.cues.iter().filter(stands).cloned().collect()
}

/// A test for the words of a phrase such as "no human cases", which tell of nobody who is ill.
pub fn spared_by<'a>(reading: &'a Reading) -> impl Fn(&Range<usize>) -> bool + use<'a> {
    let phrases = reading.cues().iter().filter(|it| it.0 == Cue::NoHumans);
    overlaps_any(phrases.map(|it| &it.1).collect())
}

/// The `phrases` are in order, and do not overlap.
fn overlaps_any(phrases: Vec<&Range<usize>>) -> impl Fn(&Range<usize>) -> bool {
    move |at| {
        let next = phrases.get(phrases.partition_point(|it| it.end <= at.start));
        next.is_some_and(|it| it.start < at.end)
    }
}

/// Whether a cue of these kinds stands in the same clause, within so many letters before and after.
fn is_qualified(page: &Page, words: &Range<usize>, kinds: &[Cue], reach: [f32; 2]) -> bool {
    let near = words.start.saturating_sub(2 * LONGEST_CUE)..words.end + LONGEST_CUE;
    page.cues_in(&near).iter().any(|(cue, at)| {
        let between = page.between(words, at);
        kinds.contains(cue)
            && page.are_close(words, at, reach[usize::from(at.start > words.start)])
            && !between.contains(['.', '\n', '。'])
    })
}
