//! The days whose month has a name: "5 March 2024", "March 5" and "1-7 de junio".

use std::ops::Range;

use super::{DASHES, Day, is_dash};
use crate::calendar::Calendar;
use crate::detect::Reading;
use crate::lexicon::{Cue, MonthName};
use crate::text::fold;

/// The most characters between a day, its month and its year, as in "5 ga watan Yuni".
const JOINED: usize = 14;
/// The most letters in the ending of an ordinal, as in "5th" and "5-ci".
const LONGEST_ENDING: usize = 4;
/// The most letters between a year and the day that it leads, as in "2024 жылғы 5 маусым".
const AFTER_YEAR: usize = 8;
/// The first year of the century that Thai leaves out.
const THAI_CENTURY: u32 = 2500;

struct Digits {
    range: Range<usize>,
    value: u32,
    length: usize,
}

impl Digits {
    /// They are none if a separator ties them to other digits, as in "1.5" and "10:30".
    fn new(text: &str, range: Range<usize>) -> Option<Self> {
        let is_tied = |outwards: &mut dyn Iterator<Item = char>| {
            outwards.next().is_some_and(|c| ".,:".contains(c))
                && (1..4).contains(&outwards.take(4).take_while(|c| c.is_numeric()).count())
        };
        let (before, after) = (&text[..range.start], &text[range.end..]);
        let digits = fold(&text[range.clone()]);
        let length = digits.len();
        let is_part = length < 4 && is_tied(&mut before.chars().rev())
            || is_tied(&mut after.chars())
            || after.starts_with('%');
        let value = digits.parse().ok().filter(|_| !is_part)?;
        Some(Self {
            range,
            value,
            length,
        })
    }

    /// The last within so many characters before `at`.
    fn before(text: &str, at: usize, reach: usize) -> Option<Self> {
        let mut chars = text[..at].char_indices().rev().take(reach + 1);
        let (last, digit) = chars.find(|it| it.1.is_numeric())?;
        let start = text[..last].trim_end_matches(char::is_numeric).len();
        Self::new(text, start..last + digit.len_utf8())
    }

    fn after(text: &str, at: usize) -> Option<Self> {
        let mut chars = text[at..].char_indices().take(JOINED + 1);
        let start = at + chars.find(|it| it.1.is_numeric())?.0;
        let rest = text[start..].trim_start_matches(char::is_numeric);
        Self::new(text, start..text.len() - rest.len())
    }

    fn is_day(&self) -> bool {
        self.length <= 2 && (1..=31).contains(&self.value)
    }
}

pub fn days(reading: &Reading) -> Vec<Day> {
    let names = reading.lexicon.find_months(reading.folded_opening());
    let day = |(meaning, name)| {
        let text = reading.opening();
        let month = Named {
            reading,
            text,
            meaning,
            name,
        };
        month.day()
    };
    names.into_iter().filter_map(day).collect()
}

/// The name of a month in a text.
struct Named<'a, 'r> {
    reading: &'a Reading<'r>,
    text: &'a str,
    meaning: MonthName,
    name: Range<usize>,
}

impl Named<'_, '_> {
    fn day(&self) -> Option<Day> {
        let (mut digits, mut ends_period) =
            (self.day_before().or_else(|| self.day_after())?, false);
        let mut range =
            self.name.start.min(digits.range.start)..self.name.end.max(digits.range.end);
        if range.start < self.name.start {
            range.start = self.start_of_list(&digits);
            ends_period = range.start < digits.range.start;
        } else if let Some(last) = Digits::after(self.text, range.end)
            && self.text[range.end..last.range.start].strip_prefix(DASHES) == Some("")
            && last.is_day()
            && last.value > digits.value
        {
            (range.end, ends_period, digits) = (last.range.end, true, last);
        }
        let year = self.year_after(range.end);
        let year = year.or_else(|| self.year_before(range.start));
        if let Some(Digits { range: own, .. }) = &year {
            range = range.start.min(own.start)..range.end.max(own.end);
        }
        let (year, month) = (year.map(|it| it.value), self.meaning.month);
        let day = Day::of(
            self.reading.document,
            range,
            year,
            month,
            digits.value as u8,
        );
        Some(Day { ends_period, ..day })
    }

    fn day_before(&self) -> Option<Digits> {
        let digits = Digits::before(self.text, self.name.start, JOINED)?;
        let gap = &self.text[digits.range.end..self.name.start];
        // Only German writes a month with a capital after the stop of an ordinal.
        let is_ordinal = self.language() == "de" || !self.written().starts_with(char::is_uppercase);
        let gap = gap.strip_prefix('.').filter(|_| is_ordinal).unwrap_or(gap);
        let is_of_name = self.reading.is_in_name(&digits.range);
        let is_joined = self.joins(gap) || self.joins(without_ending(gap));
        (digits.is_day() && is_joined && !is_of_name && !self.is_other_word()).then_some(digits)
    }

    /// Whether it is the verb of "12 may have died", or opens a phrase such as the Romanian "mai multe".
    fn is_other_word(&self) -> bool {
        let cues = self.reading.cues();
        let later = cues[cues.partition_point(|it| it.1.start < self.name.start)..].iter();
        let mut own = later.take_while(|it| it.1.start == self.name.start);
        self.language() == "en"
            && self.written() == "may"
            && self.year_after(self.name.end).is_none()
            || own.any(|it| it.0 == Cue::Many)
    }

    fn day_after(&self) -> Option<Digits> {
        let digits = Digits::after(self.text, self.name.end)?;
        let gap = &self.text[self.name.end..digits.range.start];
        // A short one in small letters is as often a word, as in the Polish "się 14 osób".
        let is_word = self.written().chars().nth(3).is_none()
            && self.written().starts_with(char::is_lowercase)
            && !gap.starts_with('.');
        let is_joined = self.joins(self.without_stop(gap));
        (digits.is_day() && is_joined && self.meaning.may_lead && !is_word).then_some(digits)
    }

    /// In "3, 8 and 11 May" and "1-7 June", the earlier days belong to the last.
    fn start_of_list(&self, last: &Digits) -> usize {
        let (mut start, mut value, mut has_and) = (last.range.start, last.value, false);
        while let Some(other) = Digits::before(self.text, start, JOINED)
            && other.is_day()
            && other.value < value
        {
            let between = &self.text[other.range.end..start];
            let word = without_ending(between).trim_matches([' ', '.']);
            let is_link = match has_and {
                true => word == ",",
                false => is_dash(between) || self.reading.lexicon.is_and(word),
            };
            if !is_link {
                break;
            }
            (start, value, has_and) = (other.range.start, other.value, true);
        }
        start
    }

    fn year_after(&self, end: usize) -> Option<Digits> {
        let mut digits = Digits::after(self.text, end)?;
        let gap = &self.text[end..digits.range.start];
        let gap = match end == self.name.end {
            true => self.without_stop(gap),
            false => without_ending(gap),
        };
        // Thai leaves out the century.
        let is_short = self.language() == "th" && (40..90).contains(&digits.value);
        digits.value += if is_short { THAI_CENTURY } else { 0 };
        let is_joined = self.joins(gap.trim_start_matches([',', '،', '/']));
        (is_joined && self.is_year(&digits)).then_some(digits)
    }

    fn year_before(&self, start: usize) -> Option<Digits> {
        let leads = matches!(self.language(), "az" | "hu" | "kk" | "lt" | "lv" | "uz");
        let digits = Digits::before(self.text, start, AFTER_YEAR).filter(|_| leads)?;
        let is_joined = !self.text[digits.range.end..start].contains(['\n', ',']);
        (is_joined && self.is_year(&digits)).then_some(digits)
    }

    fn is_year(&self, digits: &Digits) -> bool {
        let document = self.reading.document;
        let calendar = Calendar::of(document.language);
        calendar.of_year(digits.value, document.date).is_some()
    }

    /// Whether it holds nothing, or a word such as the "of" of "5th of June".
    fn joins(&self, gap: &str) -> bool {
        let word = gap.trim_matches(|c: char| c == '-' || c != '\n' && c.is_whitespace());
        word.is_empty() || self.reading.lexicon.joins_date(word)
    }

    /// What follows the name, without the stop of an abbreviation.
    fn without_stop<'g>(&self, gap: &'g str) -> &'g str {
        let rest = gap.strip_prefix('.').filter(|_| self.meaning.is_short);
        rest.unwrap_or(gap)
    }

    fn written(&self) -> &str {
        &self.text[self.name.clone()]
    }

    fn language(&self) -> &str {
        self.reading.document.language.as_str()
    }
}

/// What follows some digits, without the ending that is joined to them.
fn without_ending(gap: &str) -> &str {
    let ending = gap.strip_prefix(['-', ':', '\'', '’']).unwrap_or(gap);
    let rest = ending.trim_start_matches(|c: char| c.is_alphabetic() || c == '°');
    let letters = ending[..ending.len() - rest.len()].chars().count();
    match letters {
        1..=LONGEST_ENDING => rest,
        _ => gap,
    }
}
