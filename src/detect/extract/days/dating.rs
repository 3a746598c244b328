//! Which day a count holds for: the end of its period, or else the day on which it was made known.

use std::cmp::Reverse;
use std::ops::Range;

use chrono::NaiveDate;

use super::relative::{self, Words};
use super::{DASHES, Day, Form};
use crate::detect::extract::page::{PUNCTUATION, Page, within};
use crate::lexicon::{Cue, DayWord};
use crate::text::{is_unspaced, is_word_char};

/// So many bytes on each side of a count are looked at, however long its sentence is.
const NEAR: usize = 900;
/// The most letters between a day and a word such as "since". They hold one word, such as an article.
const BESIDE: f32 = 9.0;

/// Past so many letters after a count, a day may be that of other news.
const FAR: f32 = 90.0;
/// The lead is among so many sentences, after the title, a byline and a caption.
const OPENING: usize = 4;

/// How a day stands to the period that is counted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bearing {
    Start,
    Unknown,
    End,
}

/// The day of the first of these `counts` that has one, with its words. One in the title is otherwise of
/// the day that the lead gives its own cases or deaths.
pub fn day_of_any<'c>(
    page: &Page,
    mut counts: impl Iterator<Item = &'c Range<usize>> + Clone,
) -> Option<(NaiveDate, Range<usize>)> {
    let of_lead = |first: &Range<usize>| {
        let opening = page.sentences.iter().take(OPENING).skip(1);
        let mut cues = opening.flat_map(|it| page.cues_in(it));
        let noun = cues.find(|it| matches!(it.0, Cue::Cases | Cue::Deaths | Cue::Infection))?;
        let is_titled = page.title().contains(&first.start);
        is_titled.then(|| day_of(page, &noun.1))?
    };
    let own = counts.clone().find_map(|it| day_of(page, it));
    own.or_else(|| of_lead(counts.next()?))
}

/// The day that its sentence gives a count.
fn day_of(page: &Page, count: &Range<usize>) -> Option<(NaiveDate, Range<usize>)> {
    let (whole, text) = (page.sentence_at(count.start), page.text);
    let start = text.floor_char_boundary(count.start.saturating_sub(NEAR));
    let range = whole.start.max(start)..whole.end.min(text.floor_char_boundary(count.end + NEAR));
    let mut days = within(&page.days, &range, |it| it.range.start).to_vec();
    let published = page.reading.document.date;
    if days.is_empty() && published.is_none() {
        return None;
    }
    let words = relative::words_in(page.reading, &range);
    days.extend(relative::days(page.reading, &words, &days));
    days.sort_by_key(|it| it.range.start);
    let sentence = Sentence {
        page,
        range,
        words,
        days,
    };
    // An article without a date is taken to be of the latest day that it states.
    let now = published.or_else(|| page.days.iter().filter_map(|it| it.date).max())?;
    let fitting = sentence.days.iter().filter_map(|day| {
        let (date, bearing) = (day.date?, sentence.bearing_of(day));
        let is_sure = bearing == Bearing::End || sentence.opens_with(day, count);
        let fits = bearing != Bearing::Start
            && (now - date).num_days() <= oldest(day.form, is_sure)
            && !is_dateline(page, day)
            && !sentence.is_of_later_news(day, count);
        let nearness = Reverse(page.gap(&day.range, count) as u32);
        fits.then_some(((bearing, nearness), date, &day.range))
    });
    let (_, date, at) = fitting.max_by_key(|it| it.0)?;
    Some((date, at.clone()))
}

/// Whether the day opens a paragraph and a dash sets it off, as in "8 April 2014 - On 4 April…".
fn is_dateline(page: &Page, day: &Day) -> bool {
    let after = page.text[day.range.end..].strip_prefix(' ');
    page.text[..day.range.start].ends_with('\n') && after.is_some_and(|it| it.starts_with(DASHES))
}

/// The most days before the article, for a day that the wording surely gives the count and for any other.
/// An older day is that of a first case or of a declaration, or one that has not come yet this year.
fn oldest(form: Form, is_sure: bool) -> i64 {
    match (form, is_sure) {
        (Form::Whole, true) => i64::MAX,
        (Form::Yearless, true) => 180,
        (Form::Doubtful, false) => 14,
        _ => 45,
    }
}

struct Sentence<'a, 'r> {
    page: &'a Page<'a, 'r>,
    range: Range<usize>,
    words: Words,
    days: Vec<Day>,
}

impl Sentence<'_, '_> {
    fn bearing_of(&self, day: &Day) -> Bearing {
        let next = self
            .days
            .partition_point(|it| it.range.start <= day.range.start);
        let is_period = |from: &Day, to: &Day| {
            let between = self.page.between(&from.range, &to.range);
            between.trim_matches([' ', '.']).strip_prefix(DASHES) == Some("")
        };
        let follows_dash = (self.days[..next - 1].last()).is_some_and(|it| is_period(it, day));
        if day.ends_period || follows_dash {
            return Bearing::End;
        }
        if self.days.get(next).is_some_and(|it| is_period(day, it)) {
            return Bearing::Start;
        }
        let touching = self.words.iter().filter_map(|(word, at)| {
            let (bearing, is_before) = match word {
                DayWord::SinceBefore => (Bearing::Start, true),
                DayWord::SinceAfter => (Bearing::Start, false),
                DayWord::UntilBefore => (Bearing::End, true),
                DayWord::UntilAfter => (Bearing::End, false),
                _ => return None,
            };
            let is_on_its_side = match is_before {
                true => at.start < day.range.start,
                false => at.start > day.range.start && at.end >= day.range.end,
            };
            (is_on_its_side && self.touches(at, day)).then_some((bearing, at))
        });
        // The nearest decides, and of those the longest, as "as from" is longer than "from".
        let rank = |at: &Range<usize>| (self.page.gap(at, &day.range), -(at.len() as f32));
        let nearest =
            touching.min_by(|a, b| rank(a.1).partial_cmp(&rank(b.1)).expect("they are finite"));
        match nearest {
            Some((bearing, _)) => bearing,
            None if self.opens_outbreak(day) => Bearing::Start,
            None => Bearing::Unknown,
        }
    }

    /// Whether at most one word stands between, besides the name of the day itself.
    fn touches(&self, word: &Range<usize>, day: &Day) -> bool {
        let page = self.page;
        let is_its_name = |(kind, at): &&(DayWord, Range<usize>)| {
            kind.is_name()
                && word.end <= at.start
                && at.end <= day.range.start
                && page.gap(at, &day.range) <= relative::REPEATING as f32
        };
        let name = self.words.iter().find(is_its_name);
        let at = name.map_or(&day.range, |it| &it.1);
        let between = page.between(word, at);
        let others = between
            .split(|c| !is_word_char(c))
            .filter(|it| !it.is_empty());
        // Without spaces, a word is a letter or two.
        let is_dense = between.contains(|c| is_unspaced(c) && c > '\u{2e80}');
        page.gap(word, at) <= if is_dense { 2.5 } else { BESIDE }
            && others.count() <= 1
            && !between.contains(|c: char| {
                c.is_numeric() || c != '(' && c != '（' && PUNCTUATION.contains(&c)
            })
    }

    /// Whether the day dates the whole sentence, as in "On 5 June, the ministry reported 450 cases".
    fn opens_with(&self, day: &Day, count: &Range<usize>) -> bool {
        let (page, start) = (self.page, self.range.start);
        let between = page
            .between(&day.range, count)
            .trim_start_matches(PUNCTUATION);
        day.form != Form::Doubtful
            && day.range.end <= count.start
            && page.gap(&(start..start), &day.range) <= 2.0 * BESIDE
            && !between.contains(PUNCTUATION)
            && !page.has_cue(&self.range, &[Cue::UpToNow])
    }

    /// Whether words such as "since the outbreak began on" lead up to the day.
    fn opens_outbreak(&self, day: &Day) -> bool {
        let before = self.range.start..day.range.start;
        let mut cues = self.page.cues_in(&before).iter();
        let cue = cues.rfind(|it| it.0 == Cue::UpToNow);
        cue.is_some_and(|(_, at)| {
            let between = self.page.between(at, &day.range);
            !between.contains(|c: char| c.is_numeric() || PUNCTUATION.contains(&c))
                && !self.page.has_cue(at, &[Cue::Recent])
        })
    }

    /// Whether the sentence has gone on to something else before it comes to the day, as in "450 cases,
    /// up from 300 on 1 June". A day that only a short clause of its own holds is still the count's.
    fn is_of_later_news(&self, day: &Day, count: &Range<usize>) -> bool {
        let page = self.page;
        let Some(between) = page.text.get(count.end..day.range.start) else {
            return false;
        };
        let has_number = |range: Range<usize>| {
            let is_day = |at: usize| self.days.iter().any(|it| it.range.contains(&at));
            (page.numbers_in(&range).iter()).any(|it| !it.may_be_year && !is_day(it.range.start))
        };
        // A comma between digits ends no clause.
        let is_break = |&(at, mark): &(usize, &str)| {
            mark != "," || !between[at + 1..].starts_with(char::is_numeric)
        };
        let breaks = between.match_indices(PUNCTUATION).filter(is_break);
        let breaks = Vec::from_iter(breaks.map(|it| count.end + it.0));
        let is_far = page.gap(count, &day.range) > FAR;
        match breaks[..] {
            // Thai, for one, has no commas.
            [] => is_far && has_number(day.range.end..self.range.end),
            [.., last] => {
                let opens_clause = page.gap(&(last..last), &day.range) <= 2.0 * BESIDE;
                has_number(last..day.range.start)
                    || is_far && !opens_clause
                    || self.days.iter().any(|it| it.range.start < count.start)
            }
        }
    }
}
