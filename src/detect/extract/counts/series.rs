//! Numbers that share one unit, as in "20 to 45 years" and "aged 62, 85 and 71".

use std::ops::Range;

use crate::detect::extract::page::Page;
use crate::lexicon::Number;

/// The most bytes between two numbers of a series.
const JOINED: usize = 36;
/// No more numbers than this are followed to each side.
const LONGEST: usize = 12;
/// A list is of small numbers, such as ages. In "rose to 43 and 882 contacts", the "and" joins clauses.
const OLDEST: u32 = 110;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Comma,
    Word,
}

/// The stretch of the series that a number stands in, or else its own. A series ends with a word such
/// as "and" or "to", so commas alone make none.
pub fn around(page: &Page, number: &Number) -> Range<usize> {
    let (mut series, mut last) = (number.range.clone(), number.clone());
    for _ in 0..LONGEST {
        let Some(next) = next_after(page, &last) else {
            break;
        };
        match link(page, &last, &next) {
            Some(Link::Comma) => last = next,
            Some(Link::Word) => {
                series.end = next.range.end;
                break;
            }
            None => break,
        }
    }
    let mut first = number;
    let earlier = page.numbers_in(&(0..number.range.start)).iter().rev();
    for previous in earlier.take(LONGEST) {
        let wanted = match series == number.range {
            true => Link::Word,
            false => Link::Comma,
        };
        if link(page, previous, first) != Some(wanted) {
            break;
        }
        (series.start, first) = (previous.range.start, previous);
    }
    series
}

/// The other end of the range or change that a number opens, as 200 is in "fell from 450 to 200".
pub fn end_of_range<'a>(page: &Page<'a, '_>, number: &Number) -> Option<&'a Number> {
    let next = page.numbers_in(&after(page, number)).first()?;
    let word = word_between(page, number, next)?;
    page.reading.lexicon.is_to(word).then_some(next)
}

/// Where the next number of a series may start.
fn after(page: &Page, number: &Number) -> Range<usize> {
    number.range.end..page.text.floor_char_boundary(number.range.end + JOINED + 1)
}

/// The next number close by, or else the digits of a share or a fraction, which is none to the lexicon.
fn next_after(page: &Page, number: &Number) -> Option<Number> {
    let near = after(page, number);
    let digits = || {
        let start = near.start + page.text[near.clone()].find(char::is_numeric)?;
        let rest = page.text[start..].trim_start_matches(char::is_numeric);
        let value = page.text[start..page.text.len() - rest.len()].parse().ok();
        let fraction = rest.strip_prefix(['.', ',']);
        let fraction = fraction.filter(|it| it.starts_with(char::is_numeric));
        let rest = fraction.map_or(rest, |it| it.trim_start_matches(char::is_numeric));
        Some(Number {
            range: start..page.text.len() - rest.len(),
            value,
            may_be_year: false,
            is_ordinal: false,
        })
    };
    page.numbers_in(&near).first().cloned().or_else(digits)
}

/// What stands between two numbers that could be of one series, which a year and a count cannot.
fn word_between<'p>(page: &'p Page, a: &Number, b: &Number) -> Option<&'p str> {
    let between = page.between(&a.range, &b.range);
    let follows_year = a.may_be_year && !b.may_be_year;
    (between.len() <= JOINED && !follows_year).then(|| between.trim_matches(' '))
}

fn link(page: &Page, a: &Number, b: &Number) -> Option<Link> {
    let (word, lexicon) = (word_between(page, a, b)?, page.reading.lexicon);
    let rises = a.value < b.value;
    let may_list = a.value.max(b.value) <= Some(OLDEST);
    match word {
        "," | "、" | "،" => may_list.then_some(Link::Comma),
        _ => {
            (may_list && lexicon.is_and(word) || rises && lexicon.is_to(word)).then_some(Link::Word)
        }
    }
}
