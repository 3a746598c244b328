//! The days of Chinese, Japanese and Korean, which number their months: "2024年3月5日", and "5日" alone.

use std::ops::Range;

use chrono::{Datelike, Days, Months};

use super::{Day, Form, gregorian};
use crate::detect::Reading;
use crate::lexicon::Number;

const YEAR: [char; 2] = ['年', '년'];
const MONTH: [char; 2] = ['月', '월'];
const DAY: [char; 4] = ['日', '号', '號', '일'];
const LAST_MONTH: &str = "先月 上月 上个月 上個月 지난달";
/// After these words, or before these, "5日" is five days or the fifth of a series.
const BEFORE_LENGTH: &str = "近 连续 連續 連続 过去 過去 過往 第 約 최근 약";
const AFTER_LENGTH: &str = "間 间 内 內 以内 以上 連続 目 前 後 后 来 來 均 平均 あたり 当たり ぶり 간 째 동안 연속 평균 만";
/// A day so many characters after another is of its month, as in "3月1日至31日".
const JOINED: usize = 3;

pub fn days(reading: &Reading) -> Vec<Day> {
    let (text, numbers, document) = (reading.opening(), reading.numbers(), reading.document);
    let end_of = |it: &Number, signs: &[char]| {
        let after = text[it.range.end..].trim_start_matches(' ');
        Some(text.len() - after.strip_prefix(signs)?.len())
    };
    // The number before the `nth`, if one of these signs joins them.
    let leader = |nth: usize, signs: &[char]| {
        let previous = numbers[..nth].last()?;
        (end_of(previous, signs)? + 1 >= numbers[nth].range.start).then_some(previous)
    };
    let day = |nth: usize, last: Option<&Day>| {
        let number = &numbers[nth];
        let end = end_of(number, &DAY)?;
        let day = number.value.filter(|it| (1..=31).contains(it))?;
        let Some(month) = leader(nth, &MONTH) else {
            return alone(reading, number.range.start..end, day, last);
        };
        let year = leader(nth - 1, &YEAR);
        let range = year.unwrap_or(month).range.start..end;
        // A year of fewer digits is that of an era, and the article's date tells which.
        let year = year.filter(|it| it.may_be_year).and_then(|it| it.value);
        let month = gregorian(month.value?.try_into().ok()?);
        Some(Day::of(document, range, year, month, day as u8))
    };
    let mut days = Vec::new();
    for nth in 0..numbers.len() {
        days.extend(day(nth, days.last()));
    }
    days
}

/// A day without its month, which is that of the `last` day, or else the latest that it can be.
fn alone(reading: &Reading, range: Range<usize>, day: u32, last: Option<&Day>) -> Option<Day> {
    let (text, now) = (reading.opening(), reading.document.date);
    let (before, after) = (
        text[..range.start].trim_end(),
        text[range.end..].trim_start(),
    );
    let follows = |words: &str| words.split(' ').any(|it| before.ends_with(it));
    let is_length =
        follows(BEFORE_LENGTH) || AFTER_LENGTH.split(' ').any(|it| after.starts_with(it));
    let written = &text[range.clone()];
    if is_length || !(written.starts_with(char::is_numeric) && written.ends_with(['日', '일'])) {
        return None;
    }
    let is_joined = |it: &&Day| {
        let between = text.get(it.range.end..range.start);
        between.is_some_and(|it| it.chars().nth(JOINED).is_none())
    };
    let (month, form) = match last.filter(is_joined) {
        Some(last) => (last.date.filter(|it| it.day() < day), last.form),
        None if follows(LAST_MONTH) => (
            now.and_then(|it| it.checked_sub_months(Months::new(1))),
            Form::Yearless,
        ),
        None => {
            let mut earlier = (0..31).filter_map(|ago| now?.checked_sub_days(Days::new(ago)));
            (earlier.find(|it| it.day() == day), Form::Doubtful)
        }
    };
    let date = month.and_then(|it| it.with_day(day));
    let date = date.filter(|&date| now.is_none_or(|now| date <= now));
    Some(Day::new(range, date, form))
}
