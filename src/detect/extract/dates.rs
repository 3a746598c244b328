//! The days that a text states: "5 March 2024", "March 5", "3月5日" and "2024-03-05".

use std::ops::Range;

use chrono::{Datelike, NaiveDate};

use crate::detect::Reading;
use crate::lexicon::Number;

/// The most characters between a day, its month and its year, as in "5 de marzo de 2024".
const JOINED: usize = 5;
/// The Thai calendar is so many years ahead.
const BUDDHIST_ERA: u32 = 543;
/// The most years in a period.
const LONGEST_PERIOD: u32 = 30;

pub(super) struct Day {
    pub range: Range<usize>,
    /// It is `None` where neither the text nor the article's date gives the year.
    pub date: Option<NaiveDate>,
}

/// The year of the common era that four digits stand for, in that era or the Buddhist one.
pub(super) fn common_year(year: u32) -> Option<u32> {
    match year {
        1900..2100 => Some(year),
        2450..2650 => Some(year - BUDDHIST_ERA),
        _ => None,
    }
}

/// The last year of each period such as "2014-2016" or "2017/18", which are no numbers to the lexicon.
pub(super) fn ends_of_periods(text: &str) -> impl Iterator<Item = u32> {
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

/// In the order of the text.
pub(super) fn of(reading: &Reading) -> Vec<Day> {
    let (text, numbers) = (reading.opening(), reading.numbers());
    let is_figures = |it: &&Number| text[it.range.clone()].starts_with(char::is_numeric);
    let near = |at: &Range<usize>| {
        let next = numbers.partition_point(|it| it.range.start < at.end);
        let is_joined = |from: usize, to: usize| {
            from <= to
                && text[from..to].chars().nth(JOINED).is_none()
                && !text[from..to].contains(['\n', '(', ')', ':', ';'])
        };
        // The month itself may be a number, as in the Vietnamese "tháng 9".
        let before = numbers[..next].iter().rfind(|it| it.range.start < at.start);
        let before = before.filter(is_figures);
        let after = numbers.get(next).filter(is_figures);
        (
            before.filter(|it| {
                is_joined(it.range.end, at.start) && !text[it.range.end..at.start].contains(',')
            }),
            after.filter(|it| is_joined(at.end, it.range.start)),
        )
    };
    let is_day = |it: &&Number| it.value.is_some_and(|day| (1..=31).contains(&day));
    let is_thai = reading.document.language.as_str() == "th";
    let year_of = |it: &Number| {
        match (text[it.range.clone()].chars().count(), it.value?) {
            (4, year) => Some(common_year(year)? as i32),
            // Thai leaves out the century.
            (2, year @ 40..90) if is_thai => Some((2500 + year - BUDDHIST_ERA) as i32),
            _ => None,
        }
    };
    let day = |range: Range<usize>, year: Option<i32>, month, day: Option<u32>| {
        let on = |year| NaiveDate::from_ymd_opt(year, month, day?);
        let published = reading.document.date;
        let latest = |now: NaiveDate| {
            [0, 1]
                .into_iter()
                .filter_map(|ago| on(now.year() - ago))
                .find(|&it| it <= now)
        };
        let date = year.map_or_else(|| latest(published?), on);
        Day {
            range,
            date: date.filter(|&date| published.is_none_or(|now| date <= now)),
        }
    };
    let mut days = Vec::new();
    for (meaning, name) in reading.lexicon.find_months(reading.folded_opening()) {
        let (before, after) = near(&name);
        // A short one in small letters is as often a word, as in the Polish "się 14 osób".
        let written = &text[name.clone()];
        let is_word = written.chars().nth(3).is_none()
            && written.starts_with(char::is_lowercase)
            && !text[name.end..].starts_with('.');
        let after = after.filter(|_| meaning.may_lead && !is_word);
        let Some(number) = before.filter(is_day).or(after.filter(is_day)) else {
            continue;
        };
        let mut range = number.range.start.min(name.start)..number.range.end.max(name.end);
        let year = near(&range)
            .1
            .and_then(|it| Some((year_of(it)?, it.range.end)));
        range.end = year.map_or(range.end, |(_, end)| end);
        // In "3, 8 and 11 May", the earlier days belong to the last.
        let mut has_and = false;
        let earlier = &numbers[..numbers.partition_point(|it| it.range.end <= range.start)];
        for other in earlier
            .iter()
            .rev()
            .take(31)
            .take_while(|it| is_figures(it) && is_day(it))
        {
            let between = text[other.range.end..range.start].trim();
            let is_and = between.len() <= JOINED && reading.lexicon.is_and(between);
            if range.start == name.start
                || other.value >= number.value
                || !(is_and && !has_and || between == "," && has_and)
            {
                break;
            }
            (range.start, has_and) = (other.range.start, true);
        }
        days.push(day(
            range,
            year.map(|(year, _)| year),
            meaning.month,
            number.value,
        ));
    }
    // Chinese, Japanese and Korean number their months.
    let unit = |it: &Number, signs: &[char]| {
        let after = &text[it.range.end..];
        Some(text.len() - after.trim_start_matches(' ').strip_prefix(signs)?.len())
    };
    for (nth, pair) in numbers.windows(2).enumerate() {
        if let (Some(month), Some(end)) = (
            unit(&pair[0], &['月', '월']),
            unit(&pair[1], &['日', '号', '號', '일']),
        ) && pair[1].range.start <= month + 1
        {
            let year = numbers[..nth].last().filter(|it| {
                unit(it, &['年', '년']).is_some_and(|end| end + 1 >= pair[0].range.start)
            });
            let start = year.unwrap_or(&pair[0]).range.start;
            days.push(day(
                start..end,
                year.and_then(year_of),
                pair[0].value.unwrap_or(0),
                pair[1].value,
            ));
        }
    }
    for at in memchr::memchr_iter(b'-', text.as_bytes()).filter_map(|at| at.checked_sub(4)) {
        let written = text
            .get(at..at + 10)
            .filter(|it| it.starts_with(['1', '2']));
        if let Some(date) = written.and_then(|it| it.parse::<NaiveDate>().ok()) {
            days.push(day(
                at..at + 10,
                Some(date.year()),
                date.month(),
                Some(date.day()),
            ));
        }
    }
    days.sort_by_key(|day| day.range.start);
    days
}
