//! The days that a word names, seen from the article's date: "yesterday" and "on Friday".

use std::ops::Range;

use chrono::{Datelike, Days};

use super::{Day, Form};
use crate::detect::Reading;
use crate::lexicon::DayWord;
use crate::text::{Folded, letters};

/// A weekday of six days ago is more likely tomorrow's, or today's in another time zone.
const FURTHEST: u32 = 5;
/// Within so many letters of a written day, a word only repeats it, as in "Monday, 3 June".
pub const REPEATING: usize = 8;

pub type Words = Vec<(DayWord, Range<usize>)>;

pub fn words_in(reading: &Reading, range: &Range<usize>) -> Words {
    let text = Folded::new(&reading.opening()[range.clone()]);
    let words = reading.lexicon.find_day_words(&text).into_iter();
    let placed = words.map(|(word, at)| (word, range.start + at.start..range.start + at.end));
    placed.collect()
}

/// The days of those words that repeat no `written` one.
pub fn days(reading: &Reading, words: &Words, written: &[Day]) -> Vec<Day> {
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
        let is_named =
            next.is_some_and(|it| it.0 <= DayWord::Sunday && is_close(at.end, it.1.start));
        let repeats = repeats || *word > DayWord::Sunday && is_named;
        let date = now.checked_sub_days(Days::new(ago.into()));
        (ago <= FURTHEST && !repeats).then(|| Day::new(at.clone(), date, Form::Relative))
    };
    words.iter().enumerate().filter_map(day).collect()
}
