//! Whether a day opens or ends a period, told from the words and the days beside it.

use std::cmp::Reverse;
use std::ops::Range;

use super::relative::{self, Words};
use super::{Day, is_dash};
use crate::detect::extract::page::{PUNCTUATION, Page, within};
use crate::lexicon::{Cue, DayWord};
use crate::text::{is_unspaced, is_word_char};

/// The most letters between a day and a word such as "since". They hold one word, such as an article.
pub const BESIDE: f32 = 9.0;
/// The same where that word is a character or two.
const BESIDE_IDEOGRAPH: f32 = 2.5;
/// So many bytes hold that, the name of a weekday and the word itself.
const NEAR: usize = 160;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bearing {
    Start,
    Unknown,
    /// It follows the start of its period, as in "1-5 June".
    End,
    /// A word such as "as of" marks it.
    AsOf,
}

/// The days of a sentence, or of the part of it around a count.
pub struct Days<'a, 'r> {
    page: &'a Page<'a, 'r>,
    range: Range<usize>,
    words: Words,
    pub all: Vec<Day>,
}

impl<'a, 'r> Days<'a, 'r> {
    pub fn of(page: &'a Page<'a, 'r>, range: Range<usize>) -> Self {
        let written = within(&page.days, &range, |it| it.range.start).to_vec();
        let words = match written.is_empty() && page.reading.document.date.is_none() {
            true => Words::new(),
            false => page.reading.day_words_in(&range),
        };
        let all = relative::added_to(written, &words, page.reading);
        Self {
            page,
            range,
            words,
            all,
        }
    }

    /// That of the `nth` day.
    pub fn bearing(&self, nth: usize) -> Bearing {
        let day = &self.all[nth];
        let is_period = |from: &Day, to: &Day| {
            let between = self.page.between(&from.range, &to.range);
            is_dash(between)
                || self
                    .page
                    .reading
                    .lexicon
                    .is_and(between.trim_matches([' ', '.']))
        };
        if self.all.get(nth + 1).is_some_and(|it| is_period(day, it)) {
            return Bearing::Start;
        }
        if day.ends_period || self.all[..nth].last().is_some_and(|it| is_period(it, day)) {
            return Bearing::End;
        }
        match self.nearest_word(day) {
            Some((DayWord::SinceBefore | DayWord::SinceAfter, _)) => Bearing::Start,
            // A bare "to" ends nothing in "dating back to 5 June".
            Some((_, at)) if self.is_to(at) && nth > 0 => Bearing::End,
            Some((_, at)) if self.is_to(at) => Bearing::Unknown,
            Some(_) => Bearing::AsOf,
            None if self.follows_up_to_now(day) || self.runs_on(day) => Bearing::Start,
            None => Bearing::Unknown,
        }
    }

    fn is_to(&self, word: &Range<usize>) -> bool {
        self.page
            .reading
            .lexicon
            .is_to(&self.page.text[word.clone()])
    }

    fn words_near(&self, at: &Range<usize>) -> &[(DayWord, Range<usize>)] {
        let near = at.start.saturating_sub(NEAR)..at.end + NEAR;
        within(&self.words, &near, |it| it.1.start)
    }

    /// Of the words for a start or an end that touch the day, the nearest, and of those the longest.
    fn nearest_word(&self, day: &Day) -> Option<&(DayWord, Range<usize>)> {
        let touching = self.words_near(&day.range).iter().filter(|(word, at)| {
            let is_on_its_side = match word {
                DayWord::SinceBefore | DayWord::UntilBefore => at.start < day.range.start,
                DayWord::SinceAfter | DayWord::UntilAfter => {
                    at.start > day.range.start && at.end >= day.range.end
                }
                _ => false,
            };
            is_on_its_side && self.touches(at, day)
        });
        touching.min_by_key(|(_, at)| (self.page.between(at, &day.range).len(), Reverse(at.len())))
    }

    /// The "Monday" of "Monday, 3 June".
    pub fn name_before(&self, day: &Day) -> Option<&Range<usize>> {
        let name = self.words_near(&day.range).iter().find(|(kind, at)| {
            kind.is_name()
                && at.end <= day.range.start
                && self.page.gap(at, &day.range) <= relative::REPEATING as f32
        });
        name.map(|it| &it.1)
    }

    /// Whether at most one word stands between, besides the name of the day itself.
    fn touches(&self, word: &Range<usize>, day: &Day) -> bool {
        let page = self.page;
        let name = self.name_before(day).filter(|it| word.end <= it.start);
        let at = name.unwrap_or(&day.range);
        let between = page.between(word, at);
        let others = between.split(|c| !is_word_char(c));
        let is_dense = between.contains(|c| is_unspaced(c) && c > '\u{2e80}');
        let parts = |c: char| c.is_numeric() || PUNCTUATION.contains(&c) && !"(（".contains(c);
        page.gap(word, at) <= if is_dense { BESIDE_IDEOGRAPH } else { BESIDE }
            && others.filter(|it| !it.is_empty()).count() <= 1
            && !between.contains(parts)
    }

    /// Whether words such as "since the outbreak began on" lead up to the day.
    fn follows_up_to_now(&self, day: &Day) -> bool {
        let mut cues = self
            .page
            .cues_in(&(self.range.start..day.range.start))
            .iter();
        cues.rfind(|it| it.0 == Cue::UpToNow)
            .is_some_and(|(_, at)| {
                let between = self.page.between(at, &day.range);
                !between.contains(|c: char| c.is_numeric() || PUNCTUATION.contains(&c))
                    && !self.page.has_cue(at, &[Cue::Recent])
            })
    }

    /// The word such as "to" or "until" that comes next after the day, if one does.
    pub fn link_after(&self, day: &Day) -> Option<Range<usize>> {
        let rest = self.page.text[day.range.end..].trim_start_matches([' ', '.']);
        let start = self.page.text.len() - rest.len();
        let next = start..self.page.text.len() - rest.trim_start_matches(is_word_char).len();
        let is_until = |(word, at): &(DayWord, Range<usize>)| {
            *word == DayWord::UntilBefore && at.start == start
        };
        (self.is_to(&next) || self.words_near(&next).iter().any(is_until)).then_some(next)
    }

    /// Whether such a word carries the day on to the present or to a later figure, as in "1 January to
    /// date" and "300 on 1 June to 450".
    fn runs_on(&self, day: &Day) -> bool {
        let (page, own) = (self.page, &day.range);
        self.link_after(day).is_some_and(|link| {
            let is_next =
                |at: &Range<usize>| at.start >= link.start && page.gap(at, &link) <= BESIDE;
            let near = own.start.saturating_sub(NEAR)..link.end + NEAR;
            let mut numbers = page.numbers_in(&near).iter().map(|it| &it.range);
            let follows_number =
                |at: &Range<usize>| at.end < own.start && page.gap(at, own) <= 2.0 * BESIDE;
            (page.cues_in(&near).iter()).any(|(cue, at)| *cue == Cue::Total && is_next(at))
                || self.all.iter().any(|it| is_next(&it.range))
                || numbers.clone().any(is_next) && numbers.any(follows_number)
        })
    }
}
