//! The days that are written in figures alone: "2024-03-05", "5.3.2024" and "3/5".

use chrono::NaiveDate;
use smallvec::SmallVec;

use super::{Day, Form, date_of};
use crate::calendar::Calendar;
use crate::corpus::Document;
use crate::detect::Reading;
use crate::lexicon::Month;

/// Where the day and the month could change places, the reading stands that alone lies within so many
/// days before the article.
const RECENT: i64 = 45;
/// The first year of the century that two digits leave out.
const CENTURY: u32 = 2000;

pub fn days(reading: &Reading) -> Vec<Day> {
    let folded = reading.folded_opening();
    let text = folded.as_str();
    let (mut days, mut read_to) = (Vec::new(), 0);
    for at in memchr::memchr3_iter(b'/', b'.', b'-', text.as_bytes()) {
        if at < read_to || !text[..at].ends_with(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let start = text[..at]
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .len();
        // A dash may follow another day, as in "6/1-6/7", whose digits are no part of this one.
        if start < read_to {
            continue;
        }
        let separator = &text[at..=at];
        let (groups, length) = groups(&text[start..], separator);
        let end = start + length;
        read_to = if groups.len() > 1 { end } else { at };
        let is_in_name = text[..start].ends_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        let found = day(reading.document, &groups, separator == "/").filter(|_| !is_in_name);
        // "1/6 of the patients" is a fraction.
        let next = text[end..]
            .strip_prefix(' ')
            .and_then(|it| it.split(' ').next());
        let is_fraction =
            || groups.len() == 2 && next.is_some_and(|it| reading.lexicon.joins_date(it));
        let found = found.filter(|_| !is_fraction());
        days.extend(found.map(|(date, form)| Day::new(folded.original(start..end), date, form)));
    }
    days
}

/// The runs of digits that open `text` with this separator between them, and their length. A space may
/// follow the stops of a whole date, as in "5. 3. 2024".
fn groups<'t>(text: &'t str, separator: &str) -> (SmallVec<[&'t str; 4]>, usize) {
    let split = |separator: &str| {
        let (mut groups, mut end, mut rest) = (SmallVec::<[_; 4]>::new(), 0, text);
        while let length @ 1.. = rest.bytes().take_while(u8::is_ascii_digit).count() {
            groups.push(&rest[..length]);
            end = text.len() - rest.len() + length;
            rest = match rest[length..].strip_prefix(separator) {
                Some(rest) if groups.len() < 4 => rest,
                _ => break,
            };
        }
        (groups, end)
    };
    let spaced = (separator == ".").then(|| split(". "));
    let is_whole = |groups: &[&str]| matches!(groups, [a, _, b] if a.len().max(b.len()) == 4);
    (spaced.filter(|it| is_whole(&it.0))).unwrap_or_else(|| split(separator))
}

fn day(document: &Document, groups: &[&str], has_slash: bool) -> Option<(Option<NaiveDate>, Form)> {
    let small = |it: &str| it.parse::<u8>().ok().filter(|_| it.len() <= 2);
    let language = document.language.as_str();
    let is_month_first = matches!(language, "hu" | "ja" | "ko" | "lt" | "mn" | "zh");
    let (year, first, second, is_month_first) = match *groups {
        [year, a, b] if year.len() == 4 => (Some(year.parse().ok()?), a, b, true),
        [a, b, year] if year.len() == 4 => (Some(year.parse().ok()?), a, b, false),
        [a, b, year] if year.len() == 2 && !is_month_first && (has_slash || b.len() == 2) => {
            (Some(CENTURY + year.parse::<u32>().ok()?), a, b, false)
        }
        [a, b] if has_slash => (None, a, b, is_month_first),
        _ => return None,
    };
    let (first, second) = (small(first)?, small(second)?);
    // English and Tagalog write either first, but never the month before a stop.
    let is_either = has_slash && matches!(language, "en" | "tl");
    let orders = match is_month_first {
        true => [Some((first, second)), None],
        false => [Some((second, first)), is_either.then_some((first, second))],
    };
    let is_real = |&(month, day): &(u8, u8)| (1..=12).contains(&month) && (1..=31).contains(&day);
    let orders = Vec::from_iter(orders.into_iter().flatten().filter(is_real));
    orders.first()?;
    let calendar = match year {
        Some(year) => Calendar::of(document.language).of_year(year, document.date)?,
        None => Calendar::Gregorian,
    };
    let date = |&(number, day): &(u8, u8)| date_of(document, year, Month { calendar, number }, day);
    let mut dates = Vec::from_iter(orders.iter().filter_map(date));
    dates.dedup();
    if dates.len() > 1 {
        dates.retain(|&it| (document.date).is_some_and(|now| (now - it).num_days() <= RECENT));
    }
    let date = dates.first().copied().filter(|_| dates.len() == 1);
    Some((date, year.map_or(Form::Doubtful, |_| Form::Whole)))
}
