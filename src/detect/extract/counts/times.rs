//! The counts that are not of the present: those of another time, and rates.

use std::ops::Range;

use chrono::Datelike;

use super::figures::{AFTER, NEAR, PART};
use super::years::latest_year_in;
use crate::detect::extract::page::{PUNCTUATION, Page, within};
use crate::lexicon::{Cue, DayWord};

/// A year within so many letters of its sentence's start opens it, as in "Since March 2019".
const OPENING: f32 = 25.0;
/// So many characters hold a period of years and a short word, and so many more the words that lead up to it.
const YEAR: usize = 14;
const WITH_YEAR: usize = 60;
/// So many bytes hold any clause.
const LONGEST_CLAUSE: usize = 600;

/// Whether words such as "last year", "could reach" or "per day" lead up to a number, or follow it closely.
pub fn is_of_other_time(page: &Page, sentence: &Range<usize>, number: &Range<usize>) -> bool {
    page.cues_in(sentence).iter().any(|(cue, at)| {
        let most = if at.start < number.start { AFTER } else { PART };
        matches!(cue, Cue::OtherTime | Cue::Rate) && page.gap(at, number) <= most
    })
}

/// Whether words such as "per day" follow a number closely, in its own clause.
pub fn is_rate(page: &Page, sentence: &Range<usize>, number: &Range<usize>) -> bool {
    let later = page.cues_in(&(number.start..sentence.end)).iter();
    let mut near = later.take_while(|(_, at)| page.gap(at, number) <= PART);
    near.any(|(cue, at)| *cue == Cue::Rate && !page.between(at, number).contains(PUNCTUATION))
}

/// Whether a sentence tells of an earlier outbreak, or of every year.
pub fn is_past(page: &Page, sentence: &Range<usize>) -> bool {
    let latest = latest_year_in(page, sentence);
    let now = page.reading.document.date.map(|date| date.year() as u32);
    let is_old = latest
        .zip(now)
        .is_some_and(|(latest, now)| latest + 1 < now);
    let runs_on = |(cue, at): &(Cue, Range<usize>)| {
        *cue == Cue::Recent || *cue == Cue::Total && !(is_old && sums_up_year(page, sentence, at))
    };
    (is_old || page.has_cue(sentence, &[Cue::History, Cue::Statistics]))
        && !page.cues_in(sentence).iter().any(runs_on)
}

/// Whether a word for a total is that of the year just before it, as in "in 2014, a total of" but not in
/// "since 2014, a total of".
fn sums_up_year(page: &Page, sentence: &Range<usize>, total: &Range<usize>) -> bool {
    let back = |letters: usize| {
        let mut before = page.text[sentence.start.min(total.start)..total.start].char_indices();
        sentence.start + before.nth_back(letters).map_or(0, |it| it.0)
    };
    latest_year_in(page, &(back(YEAR)..total.start)).is_some()
        && !has_since(page, back(WITH_YEAR)..total.end)
}

fn has_since(page: &Page, words: Range<usize>) -> bool {
    let is_since = |it: &(DayWord, _)| matches!(it.0, DayWord::SinceBefore | DayWord::SinceAfter);
    page.has_cue(&words, &[Cue::UpToNow]) || page.reading.day_words_in(&words).iter().any(is_since)
}

/// Whether the year before the article's leads up to a count, as "in 2023" does in news of 2024.
/// An outbreak of that year may still be going on, and so may a total that follows, such as "so far".
pub fn is_of_last_year(page: &Page, sentence: &Range<usize>, count: &Range<usize>) -> bool {
    let Some(now) = page.reading.document.date else {
        return false;
    };
    let start = page
        .text
        .floor_char_boundary(count.start.saturating_sub(NEAR));
    let before = start.max(sentence.start).min(count.start)..count.start;
    latest_year_in(page, &before) == Some(now.year() as u32 - 1)
        && within(&page.days, &before, |it| it.range.start).is_empty()
        && !page.has_cue(&before, &[Cue::Recent, Cue::Outbreak])
        && !page.has_cue(&(count.end..sentence.end.max(count.end)), &[Cue::Total])
        && !has_since(page, before)
}

/// Where a sentence that [`is_past`] turns to the past: at the clause that says so, as the second does in
/// "450 cases, against 120 in 2019".
pub fn start_of_past(page: &Page, sentence: &Range<usize>) -> Option<usize> {
    is_past(page, sentence).then(|| {
        let ends = page.breaks_in(sentence).into_iter();
        let mut start = sentence.start;
        let mut clauses =
            (ends.chain([sentence.end])).map(|end| std::mem::replace(&mut start, end)..end);
        clauses
            .find(|it| is_past(page, it))
            .map_or(sentence.start, |it| it.start)
    })
}

/// The parts between semicolons that tell of the past, where others of their sentence may not.
pub fn past_parts(page: &Page, sentence: &Range<usize>) -> Vec<Range<usize>> {
    let mut start = sentence.start;
    let parts = page.text[sentence.clone()].split_inclusive([';', '；']);
    let parts = parts.map(|it| {
        start += it.len();
        start - it.len()..start
    });
    let past = parts
        .filter(|it| it != sentence)
        .filter_map(|it| Some(start_of_past(page, &it)?..it.end));
    past.collect()
}

/// Whether words stand in a clause that recalls an earlier year, as in "the worst since 2019, when 40
/// died".
pub fn is_recalled(page: &Page, sentence: &Range<usize>, words: &Range<usize>) -> bool {
    let from = |at: usize, reach| {
        let start = page.text.floor_char_boundary(at.saturating_sub(reach));
        start.max(sentence.start).min(at)..at
    };
    let mut cues = page.cues_in(&from(words.start, LONGEST_CLAUSE)).iter();
    let Some((_, when)) = cues.rfind(|it| it.0 == Cue::When) else {
        return false;
    };
    let (before, now) = (from(when.start, NEAR), page.reading.document.date);
    let is_old = |at: &&Range<usize>| {
        latest_year_in(page, at).is_some_and(|year| now.is_none_or(|it| year < it.year() as u32))
    };
    let years = page
        .numbers_in(&before)
        .iter()
        .map(|it| &it.range)
        .filter(is_old);
    // The page has dropped the "last year" of "since last year".
    let cues = within(page.reading.cues(), &before, |it| it.1.start).iter();
    let times = cues.filter_map(|(cue, at)| (*cue == Cue::OtherTime).then_some(at));
    // The "als" of "2023 mehr als" follows no year.
    let is_before = |at: &&Range<usize>| {
        let between = page.between(at, when).trim_end();
        page.gap(at, when) <= PART && (between.is_empty() || between.ends_with(PUNCTUATION))
    };
    let Some(time) = years.chain(times).find(is_before) else {
        return false;
    };
    let ends = clause_ends(
        page,
        &(when.end.min(words.start)..sentence.end.min(words.end + NEAR).max(words.end)),
    );
    let (earlier, later) = ends.split_at(ends.partition_point(|&it| it <= words.start));
    let Some(&first) = earlier.first() else {
        return true;
    };
    // "Since 2019, when the first 3 fell ill, 40 have died" comes back to the present.
    let own = first..later.first().copied().unwrap_or(sentence.end).max(first);
    page.gap(&(sentence.start..sentence.start), time) > OPENING
        && !page.numbers_in(&(when.start..first)).is_empty()
        && !page.has_cue(&own, &[Cue::Total, Cue::Recent])
}

/// Those that punctuation or the word "and" makes, in order.
fn clause_ends(page: &Page, range: &Range<usize>) -> Vec<usize> {
    let range = range.start..page.text.floor_char_boundary(range.end);
    let mut end = range.start;
    let ands = page.text[range.clone()]
        .split_inclusive(' ')
        .filter_map(|word| {
            end += word.len();
            page.reading.lexicon.is_and(word.trim_end()).then_some(end)
        });
    let mut ends = Vec::from_iter(ands.chain(page.breaks_in(&range)));
    ends.sort_unstable();
    ends
}
