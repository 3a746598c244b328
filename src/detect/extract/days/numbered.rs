//! The days of Chinese, Japanese and Korean, which number their months: "2024年3月5日", and "5日" alone.

use chrono::{Datelike, Days};

use super::{Day, Form, gregorian};
use crate::detect::Reading;
use crate::lexicon::Number;

const YEAR: [char; 2] = ['年', '년'];
const MONTH: [char; 2] = ['月', '월'];
const DAY: [char; 4] = ['日', '号', '號', '일'];
/// After these words, or before these, "5日" is five days or the fifth of a series.
const BEFORE_LENGTH: [&str; 11] = [
    "近", "连续", "連續", "連続", "过去", "過去", "過往", "第", "約", "최근", "약",
];
const AFTER_LENGTH: [&str; 22] = [
    "間",
    "间",
    "内",
    "內",
    "以内",
    "以上",
    "連続",
    "目",
    "前",
    "後",
    "后",
    "来",
    "來",
    "均",
    "平均",
    "あたり",
    "当たり",
    "간",
    "째",
    "동안",
    "연속",
    "평균",
];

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
    let day = |(nth, number): (usize, &Number)| {
        let end = end_of(number, &DAY)?;
        let day = number.value.filter(|it| (1..=31).contains(it))?;
        if let Some(month) = leader(nth, &MONTH) {
            let year = leader(nth - 1, &YEAR);
            let range = year.unwrap_or(month).range.start..end;
            // A year of fewer digits is that of an era, and the article's date tells which.
            let year = year.filter(|it| it.may_be_year).and_then(|it| it.value);
            let month = gregorian(month.value?.try_into().ok()?);
            return Some(Day::of(document, range, year, month, day as u8));
        }
        let (before, after) = (text[..number.range.start].trim_end(), &text[end..]);
        let is_length = BEFORE_LENGTH.iter().any(|it| before.ends_with(it))
            || (AFTER_LENGTH.iter()).any(|it| after.trim_start().starts_with(it));
        let is_day = text[..end].ends_with(['日', '일'])
            && text[number.range.clone()].starts_with(char::is_numeric);
        let date = document.date.and_then(|now| {
            let mut earlier = (0..31).filter_map(|ago| now.checked_sub_days(Days::new(ago)));
            earlier.find(|it| it.day() == day)
        });
        (is_day && !is_length).then(|| Day::new(number.range.start..end, date, Form::Doubtful))
    };
    numbers.iter().enumerate().filter_map(day).collect()
}
