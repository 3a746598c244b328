//! The years that a text names.

use std::ops::Range;

use super::measures::may_count;
use crate::calendar::Calendar;
use crate::detect::extract::page::Page;

/// The most years in a period.
const LONGEST_PERIOD: u32 = 30;

/// In the common era, whatever the text's calendar.
pub fn latest_year_in(page: &Page, range: &Range<usize>) -> Option<u32> {
    let numbers = page.numbers_in(range).iter();
    let years = numbers.filter(|it| it.may_be_year && !may_count(page, it));
    let years = years
        .filter_map(|it| it.value)
        .chain(ends_of_periods(&page.text[range.clone()]));
    years.filter_map(|it| common_year(page, it)).max()
}

pub fn common_year(page: &Page, year: u32) -> Option<u32> {
    let document = page.reading.document;
    Calendar::of(document.language).common_year(year, document.date)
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
