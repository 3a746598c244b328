//! The days that a word names, seen from the article's date: "yesterday" and "on Friday".

use std::ops::Range;

use chrono::{Datelike, Days};

use super::{Day, Form};
use crate::detect::Reading;
use crate::lexicon::DayWord;
use crate::text::letters;

/// A weekday of six days ago is more likely tomorrow's, or today's in another time zone.
const FURTHEST: u32 = 5;
/// Within so many letters of a written day, a word only repeats it, as in "Monday, 3 June".
pub const REPEATING: usize = 8;

pub type Words = Vec<(DayWord, Range<usize>)>;

/// The `written` days and those of the words that repeat none of them, in the order of the text.
pub fn added_to(mut written: Vec<Day>, words: &Words, reading: &Reading) -> Vec<Day> {
    let is_close = |from: usize, to: usize| {
        let between = reading.opening().get(from..to).unwrap_or_default();
        between.len() <= 4 * REPEATING && letters(between) <= REPEATING
    };
    let day = |(nth, (word, at)): (usize, &(DayWord, Range<usize>))| {
        let now = reading.document.date?;
        let ago = word.days_before(now.weekday())?;
        let (earlier, later) =
            written.split_at(written.partition_point(|it| it.range.start < at.start));
        let repeats = (earlier.last()).is_some_and(|it| is_close(it.range.end, at.start))
            || (later.first()).is_some_and(|it| is_close(at.end, it.range.start));
        // In "today, Monday", the weekday is right even if the article is dated some days late.
        let next = words[nth + 1..].iter().take(3).find(|it| it.0.is_name());
        let is_named = next.is_some_and(|it| it.0.is_weekday() && is_close(at.end, it.1.start));
        let repeats = repeats || !word.is_weekday() && is_named;
        let date = now.checked_sub_days(Days::new(ago.into()));
        (ago <= FURTHEST && !repeats).then(|| Day::new(at.clone(), date, Form::Relative))
    };
    let named = Vec::from_iter(words.iter().enumerate().filter_map(day));
    written.extend(named);
    written.sort_by_key(|it| it.range.start);
    written
}
