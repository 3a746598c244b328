//! The numbers that count nobody: dates, years, ages, doses, prices and names.

use std::ops::Range;

use chrono::Datelike;

use super::figures::{NEAR, is_noun_first};
use super::series;
use crate::detect::Hit;
use crate::detect::extract::page::Page;
use crate::lexicon::{Cue, Number};

/// Two words that are so many letters apart have at most one between them.
const ONE_WORD: f32 = 13.0;
const TOUCHING: f32 = 1.5;
/// So many bytes hold any cue or place that ends just before a number.
const LONGEST_WORD: usize = 60;
const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
const PER_CENT: [char; 3] = ['%', '٪', '％'];
/// The first is also typed for the ending of an ordinal, as in "13° caso".
const DEGREES: [char; 3] = ['°', '℃', '℉'];
const NOUNS: [Cue; 3] = [Cue::Cases, Cue::Deaths, Cue::People];

/// Whether a number is anything but a date, a year, an amount of days, doses and the like, or the
/// start of a range.
pub fn may_count(page: &Page, number: &Number) -> bool {
    // In "rose by 120 to 4,500", the first number is the increase.
    let is_far_above = |end: &Number| end.value.map(|it| it / 5) > number.value;
    !is_measure(page, number)
        && series::end_of_range(page, number)
            .is_none_or(|end| is_far_above(end) || is_measure(page, end))
}

fn is_measure(page: &Page, number: &Number) -> bool {
    if is_inside_other_words(page, &number.range) {
        return true;
    }
    let series = series::around(page, number);
    let near = series.start.saturating_sub(LONGEST_WORD)..series.end + 12;
    let around = Surroundings {
        cues: page.cues_in(&near),
        page,
        number,
        series,
    };
    around.has_unit()
        || around.is_marked()
        || around.is_ordinal() && !around.is_before_noun()
        || around.is_doubtful() && !around.is_counted()
}

/// Whether it is part of a day, of "24 hours", or of a place: 莫三比克, which is Mozambique, holds the
/// word for three.
fn is_inside_other_words(page: &Page, range: &Range<usize>) -> bool {
    let next = (page.days).partition_point(|day| day.range.end <= range.start);
    let near = range.start.saturating_sub(LONGEST_WORD)..range.end;
    let holds = |at: &Range<usize>| at.start <= range.start && range.end <= at.end;
    (page.days.get(next)).is_some_and(|day| day.range.start < range.end)
        || page.places_in(&near).any(|it| it.range.end >= range.end)
        || (page.cues_in(&near).iter()).any(|(cue, at)| *cue == Cue::Recent && holds(at))
}

struct Surroundings<'a, 'r> {
    page: &'a Page<'a, 'r>,
    number: &'a Number,
    /// It shares its unit with the other numbers there.
    series: Range<usize>,
    cues: &'a [(Cue, Range<usize>)],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Before,
    After,
}

impl Surroundings<'_, '_> {
    fn is_beside(&self, word: &Range<usize>, side: Side, range: &Range<usize>) -> bool {
        let between = self.page.between(word, range);
        (word.end > range.end || word.start >= range.start) == (side == Side::After)
            && self.page.are_close(word, range, TOUCHING)
            && !between.contains(['\n', '。'])
    }

    fn touches(&self, kinds: &[Cue], side: Side, range: &Range<usize>) -> bool {
        (self.cues.iter()).any(|(cue, at)| kinds.contains(cue) && self.is_beside(at, side, range))
    }

    fn follows_its_noun(&self) -> bool {
        is_noun_first(self.page) && self.touches(&NOUNS, Side::Before, &self.number.range)
    }

    fn text_after_series(&self) -> &str {
        self.page.text[self.series.end..].trim_start_matches([' ', '\u{a0}'])
    }

    /// Whether it may be a year or the "hundred" of "per cent", or follows a word such as "aged".
    fn is_doubtful(&self) -> bool {
        let Number { range, value, .. } = self.number;
        let is_hundred =
            *value == Some(100) && !self.page.text[range.clone()].contains(char::is_numeric);
        is_hundred && !self.follows_its_noun()
            || self.number.may_be_year
            || self.touches(&[Cue::Measure], Side::Before, &self.series)
    }

    /// Whether a noun follows that overrules a doubt.
    fn is_counted(&self) -> bool {
        let Number { range, value, .. } = self.number;
        let year = (self.page.reading.document.date).map(|date| date.year() as u32);
        let is_present_year = year.zip(*value).is_some_and(|(a, b)| a.abs_diff(b) <= 1);
        let touches = |kinds| self.touches(kinds, Side::After, range);
        let counts_disease = || self.name_after().is_some() && self.is_before_noun();
        (touches(&NOUNS)
            || touches(&[Cue::New, Cue::Infection])
            || !self.number.may_be_year && counts_disease())
            && !(self.number.may_be_year && is_present_year)
    }

    /// A unit belongs to the words that follow if the number has its noun already, as in "vifo 90 wiki
    /// iliyopita" and "5人日前".
    fn has_unit(&self) -> bool {
        let (page, series) = (self.page, &self.series);
        // "53 outbreaks" counts nobody, and "87 outbreak-related cases" does.
        let counts_outbreaks = |at: &Range<usize>| {
            let mut later = page.cues_in(&(at.start..at.end + NEAR)).iter();
            !is_noun_first(page)
                && !later.any(|it| NOUNS.contains(&it.0) && page.gap(at, &it.1) <= ONE_WORD)
        };
        let is_its_unit = |(cue, at): &(Cue, Range<usize>)| {
            let is_between = |it: &Range<usize>| series.end <= it.start && it.end <= at.start;
            (*cue == Cue::Measure || *cue == Cue::Outbreak && counts_outbreaks(at))
                && self.is_beside(at, Side::After, series)
                && !(self.cues.iter()).any(|it| NOUNS.contains(&it.0) && is_between(&it.1))
        };
        self.cues.iter().any(is_its_unit) && !self.follows_its_noun()
    }

    /// Whether the signs around it make it an age, a name, a price, a share or a mark in the text.
    fn is_marked(&self) -> bool {
        let (page, range) = (self.page, &self.number.range);
        let (before, after) = (&page.text[..range.start], &page.text[range.end..]);
        let follows_place = || {
            let near = range.start.saturating_sub(LONGEST_WORD)..range.start;
            (page.places_in(&near)).any(|it| page.gap(&it.range, range) <= 3.0)
        };
        let is_below_hundred = self.number.value.is_some_and(|it| it < 100);
        // Reports give a person's age in brackets or commas after their name, and a place's count likewise.
        let name = (before.strip_suffix('(').filter(|_| after.starts_with(')')))
            .or(before.strip_suffix(", ").filter(|_| after.starts_with(',')));
        let is_age = name
            .and_then(|it| it.split_whitespace().next_back())
            .is_some_and(|it| it.starts_with(char::is_uppercase))
            && is_below_hundred;
        // A few capitals and a stop or a hyphen make a name, such as BA.5 or DENV-3.
        let is_name = (before.strip_suffix(['.', '-'])).is_some_and(|it| {
            let capitals = it.chars().rev().take(5).take_while(|c| c.is_uppercase());
            (1..5).contains(&capitals.count()) && is_below_hundred
        });
        let numbers_a_list = before.ends_with('\n') && after.starts_with(['.', ')']);
        let is_footnote = before.ends_with('[') && after.starts_with(']');
        let unit = self.text_after_series();
        let is_money = before.trim_end().ends_with(CURRENCIES) || unit.starts_with(CURRENCIES);
        let is_share = unit.starts_with(PER_CENT) && is_below_hundred;
        (is_age || is_name) && !follows_place()
            || numbers_a_list
            || is_footnote
            || is_money
            || is_share
    }

    fn is_ordinal(&self) -> bool {
        self.number.is_ordinal || self.text_after_series().starts_with(DEGREES)
    }

    /// The disease that is named next, with at most a classifier between.
    fn name_after(&self) -> Option<&Hit> {
        let (page, range) = (self.page, &self.number.range);
        let name = page.names_in(&(range.end..range.end + NEAR)).next();
        name.filter(|it| page.are_close(range, &it.form, 4.0))
    }

    /// "The 13th cholera case" is, and "the 4th wave" is not.
    fn is_before_noun(&self) -> bool {
        let page = self.page;
        let end = (self.name_after()).map_or(self.number.range.end, |it| it.form.end);
        let is_counted = |cue| NOUNS.contains(cue) || *cue == Cue::Confirmed;
        let mut later = page.cues_in(&(end..end + NEAR)).iter();
        later.any(|(cue, at)| is_counted(cue) && page.gap(&(end..end), at) <= 6.0)
    }
}
