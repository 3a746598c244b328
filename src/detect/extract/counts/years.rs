//! The years that a text names.

use std::ops::Range;

use super::measures::may_count;
use crate::calendar::Calendar;
use crate::detect::extract::page::Page;
use crate::lexicon::{Cue, Number};

/// The most years in a period.
const LONGEST_PERIOD: u32 = 30;
/// So many bytes hold a word for "year" and a space.
const WORD: usize = 10;

/// In the common era, whatever the text's calendar.
pub fn latest_year_in(page: &Page, range: &Range<usize>) -> Option<u32> {
    let document = page.reading.document;
    let calendar = Calendar::of(document.language);
    // A Persian year is no larger than many an amount, so it needs its word: "سال ۱۴۰۳".
    let is_year = |it: &&Number| {
        let before = it.range.start.saturating_sub(WORD)..it.range.start;
        it.may_be_year
            && !may_count(page, it)
            && (it.value >= Some(Calendar::Gregorian.years().start)
                || page.has_cue(&before, &[Cue::Measure]))
    };
    let years = page.numbers_in(range).iter().filter(is_year);
    let years = (years.filter_map(|it| it.value)).chain(ends_of_periods(&page.text[range.clone()]));
    years
        .filter_map(|it| calendar.common_year(it, document.date))
        .max()
}

/// The last year of each period such as "2014-2016" or "2017/18", which are no numbers to the lexicon.
fn ends_of_periods(text: &str) -> impl Iterator<Item = u32> {
    const JOINS: [char; 5] = ['-', '–', '/', '~', '〜'];
    let end = |run: &str| {
        let (from, to) = run.split_once(JOINS).filter(|it| it.0.len() == 4)?;
        let (first, last) = (from.parse::<u32>().ok()?, to.parse::<u32>().ok()?);
        let last = last + if to.len() == 2 { first / 100 * 100 } else { 0 };
        // "2000-2050 cases" is a range of counts.
        (first < last && last - first <= LONGEST_PERIOD).then_some(last)
    };
    let is_inside = |c: char| c.is_ascii_digit() || JOINS.contains(&c);
    let starts = memchr::memchr2_iter(b'1', b'2', text.as_bytes());
    let starts = starts.filter(move |&at| !text[..at].ends_with(is_inside));
    starts.filter_map(move |at| end(text[at..].split(|c| !is_inside(c)).next()?))
}
