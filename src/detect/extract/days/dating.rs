//! Which day a count holds for: the end of its period, or else the day on which it was made known.

use std::cmp::Reverse;
use std::ops::Range;

use chrono::NaiveDate;

use super::bearing::{BESIDE, Bearing, Days};
use super::{DASHES, Day, Form};
use crate::detect::extract::page::{PUNCTUATION, Page};
use crate::lexicon::Cue;

/// So many bytes on each side of a count are looked at, however long its sentence is.
const NEAR: usize = 900;
/// Past so many letters after a count, a day may be that of other news.
const FAR: f32 = 90.0;
/// The lead is among so many sentences, after the title, a byline and a caption.
const OPENING: usize = 4;
/// The most bytes that a dateline has on each side of its day.
const DATELINE: usize = 40;
/// The most days before the article for a day that may be no day at all, or may not be the count's.
const FRESH: i64 = 14;

/// The day of the first of these `counts` that has one, with its words. One in the title is otherwise of
/// the day that the lead gives its own cases or deaths, if that day is fresh.
pub fn day_of_any<'c>(
    page: &Page,
    mut counts: impl Iterator<Item = &'c Range<usize>> + Clone,
) -> Option<(NaiveDate, Range<usize>)> {
    // An article without a date is taken to be of the latest day that it states.
    let published = page.reading.document.date;
    let now = published.or_else(|| page.days.iter().filter_map(|it| it.date).max())?;
    let of_lead = |first: &Range<usize>| {
        let opening = page.sentences.iter().take(OPENING).skip(1);
        let mut cues = opening.flat_map(|it| page.cues_in(it));
        let noun = cues.find(|it| matches!(it.0, Cue::Cases | Cue::Deaths | Cue::Infection))?;
        let is_titled = page.title().contains(&first.start);
        let day = is_titled.then(|| Counted::new(page, &noun.1).day(now))?;
        day.filter(|it| (now - it.0).num_days() <= FRESH)
    };
    let own = (counts.clone()).find_map(|it| Counted::new(page, it).day(now));
    own.or_else(|| of_lead(counts.next()?))
}

/// A count in its sentence.
struct Counted<'a, 'r> {
    page: &'a Page<'a, 'r>,
    count: &'a Range<usize>,
    sentence: Range<usize>,
    days: Days<'a, 'r>,
}

impl<'a, 'r> Counted<'a, 'r> {
    fn new(page: &'a Page<'a, 'r>, count: &'a Range<usize>) -> Self {
        let whole = page.sentence_at(count.start);
        let [start, end] = [count.start.saturating_sub(NEAR), count.end + NEAR]
            .map(|at| page.text.floor_char_boundary(at));
        let sentence = whole.start.max(start)..whole.end.min(end);
        Self {
            days: Days::of(page, sentence.clone()),
            page,
            count,
            sentence,
        }
    }

    fn day(&self, now: NaiveDate) -> Option<(NaiveDate, Range<usize>)> {
        let fitting = self.days.all.iter().enumerate().filter_map(|(nth, day)| {
            let (date, bearing) = (day.date?, self.days.bearing(nth));
            let is_end = matches!(bearing, Bearing::End | Bearing::AsOf);
            let fits = bearing != Bearing::Start
                && (now - date).num_days() <= oldest(day.form, is_end || self.opens_with(day))
                && (is_end || !self.is_dateline(day))
                && !self.is_compared(day)
                && !self.is_of_later_news(day);
            let nearness = Reverse(self.page.gap(&day.range, self.count) as u32);
            // A later clause may give the days on which the patients fell ill.
            let after = self.count.end..day.range.start.max(self.count.end);
            let is_told = bearing == Bearing::AsOf || self.page.breaks_in(&after).is_empty();
            fits.then_some(((is_told, is_end, nearness), date, &day.range))
        });
        let (_, date, at) = fitting.max_by_key(|it| it.0)?;
        Some((date, at.clone()))
    }

    /// Whether the day dates the whole sentence, as in "On 5 June, the ministry reported 450 cases".
    fn opens_with(&self, day: &Day) -> bool {
        let (page, start) = (self.page, self.sentence.start);
        let own = self.days.name_before(day).unwrap_or(&day.range);
        let between = page.between(&day.range, self.count);
        day.form != Form::Doubtful
            && day.range.end <= self.count.start
            && page.gap(&(start..start), own) <= BESIDE
            && !between
                .trim_start_matches(PUNCTUATION)
                .contains(PUNCTUATION)
            && !page.has_cue(&self.sentence, &[Cue::UpToNow])
            && self.days.link_after(day).is_none()
    }

    /// Whether a dash sets the day off at the top of a paragraph, as in "NAIROBI, June 7 (Reuters) - …".
    fn is_dateline(&self, day: &Day) -> bool {
        let text = self.page.text;
        let mut before = text[..day.range.start].bytes().rev().take(DATELINE);
        let after = &text[day.range.end..text.floor_char_boundary(day.range.end + DATELINE)];
        let agency = after.strip_prefix(" (").and_then(|it| it.split_once(')'));
        let after = agency.map_or(after, |it| it.1).strip_prefix(' ');
        day.range.end <= self.count.start
            && before.any(|it| it == b'\n')
            && after.is_some_and(|it| it.starts_with(DASHES))
    }

    /// Whether it follows words such as "compared with".
    fn is_compared(&self, day: &Day) -> bool {
        let mut cues = (self.page.cues_in(&(self.sentence.start..day.range.start))).iter();
        cues.any(|(cue, at)| *cue == Cue::Comparison && self.page.gap(at, &day.range) <= BESIDE)
    }

    /// Whether the sentence has gone on to something else before it comes to the day, as in "450 cases,
    /// up from 300 on 1 June". A day that only a short clause of its own holds is still the count's.
    fn is_of_later_news(&self, day: &Day) -> bool {
        let (page, days) = (self.page, &self.days.all);
        if day.range.start < self.count.end {
            return false;
        }
        let has_number = |range: Range<usize>| {
            let is_day = |at: usize| days.iter().any(|it| it.range.contains(&at));
            (page.numbers_in(&range).iter()).any(|it| !it.may_be_year && !is_day(it.range.start))
        };
        let is_far = page.gap(self.count, &day.range) > FAR;
        let Some(&start) = page.breaks_in(&(self.count.end..day.range.start)).last() else {
            // Thai, for one, has no commas.
            return is_far && has_number(day.range.end..self.sentence.end);
        };
        let clause = start..day.range.start;
        has_number(clause.clone())
            || page.cues_in(&clause).iter().any(|it| it.0.speaks_against())
            || is_far && page.gap(&(start..start), &day.range) > 2.0 * BESIDE
    }
}

/// The most days before the article, for a day that the wording surely gives the count and for any other.
/// An older day is that of a first case or of a declaration, or one that has not come yet this year.
fn oldest(form: Form, is_sure: bool) -> i64 {
    match (form, is_sure) {
        (Form::Whole, true) => i64::MAX,
        (Form::Yearless, true) => 180,
        (Form::Doubtful, false) => FRESH,
        _ => 45,
    }
}
