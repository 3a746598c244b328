//! The days that a text states, and the one that a count holds for.

mod bearing;
mod dating;
mod figures;
mod named;
mod numbered;
mod relative;

use std::ops::Range;

use chrono::NaiveDate;

pub use self::dating::day_of_any;
use crate::calendar::Calendar;
use crate::corpus::Document;
use crate::detect::Reading;
use crate::lexicon::Month;

const DASHES: [char; 6] = ['-', '–', '—', '~', '〜', '～'];

#[derive(Clone)]
pub struct Day {
    pub range: Range<usize>,
    /// It is `None` where it has not come yet, or neither the text nor the article's date gives the year.
    pub date: Option<NaiveDate>,
    form: Form,
    /// Its range opens with an earlier day, as in "1-7 June" and "3 and 11 May".
    ends_period: bool,
}

/// How much of a day is written out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Whole,
    Yearless,
    /// It could also be something else, as "2/3" and "5日" could.
    Doubtful,
    /// It is a word such as "yesterday" or "Friday".
    Relative,
}

impl Day {
    fn new(range: Range<usize>, date: Option<NaiveDate>, form: Form) -> Self {
        Self {
            range,
            date,
            form,
            ends_period: false,
        }
    }

    fn of(
        document: &Document,
        range: Range<usize>,
        year: Option<u32>,
        month: Month,
        day: u8,
    ) -> Self {
        let form = year.map_or(Form::Yearless, |_| Form::Whole);
        Self::new(range, date_of(document, year, month, day), form)
    }
}

/// Whether nothing but a dash stands between two days, besides the stop of an ordinal.
fn is_dash(between: &str) -> bool {
    between.trim_matches([' ', '.']).strip_prefix(DASHES) == Some("")
}

fn gregorian(number: u8) -> Month {
    Month {
        calendar: Calendar::Gregorian,
        number,
    }
}

/// A day without a year is the last such day up to the article's date.
fn date_of(document: &Document, year: Option<u32>, month: Month, day: u8) -> Option<NaiveDate> {
    let now = document.date;
    let Some(year) = year else {
        return month.calendar.latest(month.number, day, now?);
    };
    let calendar = Calendar::of(document.language).of_year(year, now)?;
    // The Buddhist era has the Gregorian months, and an Ethiopian year may be a Gregorian one.
    let calendar = match (month.calendar, calendar) {
        (Calendar::Gregorian, Calendar::Buddhist) => calendar,
        (Calendar::Gregorian, Calendar::Ethiopian) => month.calendar,
        (a, b) => Some(a).filter(|_| a == b)?,
    };
    let date = calendar.day(year as i32, month.number, day);
    date.filter(|&date| now.is_none_or(|now| date <= now))
}

/// The days that are written with digits, in the order of the text.
pub fn of(reading: &Reading) -> Vec<Day> {
    let mut days = named::days(reading);
    days.extend(numbered::days(reading));
    days.extend(figures::days(reading));
    days.sort_by_key(|day| day.range.start);
    days.dedup_by(|next, last| next.range.start < last.range.end);
    days
}

/// Those and the days that a word names, each with its words.
pub fn stated_days(reading: &Reading) -> Vec<(NaiveDate, Range<usize>)> {
    let words = reading.day_words_in(&(0..reading.opening().len()));
    let days = relative::added_to(of(reading), &words, reading);
    let dated = days.into_iter().filter_map(|it| Some((it.date?, it.range)));
    dated.collect()
}

/// The text's sentences, where the stop inside a day such as "10. März" ends none.
pub fn sentences_around(reading: &Reading, days: &[Day]) -> Vec<Range<usize>> {
    let mut sentences = reading.sentences().to_vec();
    sentences.dedup_by(|next, last| {
        let day = days.get(days.partition_point(|it| it.range.end <= next.start));
        let is_parted = day.is_some_and(|it| it.range.start < last.end);
        if is_parted {
            last.end = next.end;
        }
        is_parted
    });
    sentences
}
