//! The names of the months in each language, from the Unicode CLDR and a list of our own.

use super::matching::{Finder, Phrase};
use crate::calendar::Calendar;
use crate::corpus::Language;

/// A row holds a language and its twelve months, whose names are parted by `|`.
const GREGORIAN_MONTHS: &str = include_str!("../../assets/months/months.tsv");
/// The same, after the name of another calendar.
const OTHER_MONTHS: &str = include_str!("../../assets/months/calendars.tsv");
/// The same for the inflected forms and the spellings of the press that CLDR lacks. It is model-written.
/// A name that ends in `*` takes any ending, and a `#` after that lets a day follow it.
const WRITTEN_MONTHS: &str = include_str!("../../assets/months/written.tsv");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Month {
    pub calendar: Calendar,
    /// The first has the number one.
    pub number: u8,
}

/// What a name of a month stands for.
#[derive(Clone, Copy)]
pub struct MonthName {
    pub month: Month,
    /// A day may follow it. After an inflected one, as after "in May", a number is a count.
    pub may_lead: bool,
    /// It is an abbreviation, so a stop after it ends no sentence.
    pub is_short: bool,
}

/// CLDR's rows, each with its calendar.
pub fn month_rows() -> impl Iterator<Item = (Calendar, &'static str)> {
    let others = OTHER_MONTHS.lines().filter_map(|row| {
        Some(match row.split_once('\t')? {
            ("persian", row) => (Calendar::Persian, row),
            ("islamic", row) => (Calendar::Hijri, row),
            (_, row) => (Calendar::Ethiopian, row),
        })
    });
    (GREGORIAN_MONTHS.lines())
        .map(|row| (Calendar::Gregorian, row))
        .chain(others)
}

/// A finder of month names, and what each of its phrases stands for. Every language
/// also has the English names, and those whose press borrows them have the French.
pub(super) fn finder(language: Language) -> (Finder, Vec<MonthName>) {
    let has_french = matches!(language.as_str(), "ln" | "mg" | "rn" | "rw");
    let is_known = |calendar, code| match calendar {
        Calendar::Gregorian => {
            code == language.as_str() || code == "en" || has_french && code == "fr"
        }
        _ => code == language.as_str() && calendar == Calendar::of(language),
    };
    let listed = month_rows().map(|(calendar, row)| (calendar, row, true));
    let written = (WRITTEN_MONTHS.lines()).map(|row| (Calendar::Gregorian, row, false));
    let (mut phrases, mut months) = (Vec::new(), Vec::new());
    for (calendar, row, is_listed) in listed.chain(written) {
        let Some((_, row)) = row.split_once('\t').filter(|it| is_known(calendar, it.0)) else {
            continue;
        };
        let all_lead = is_listed && matches!(calendar, Calendar::Gregorian | Calendar::Ethiopian);
        for (number, names) in (1..).zip(row.split('\t')) {
            for name in names.split('|') {
                let may_lead = all_lead || name.ends_with('#');
                let name = name.trim_end_matches('#');
                let stem = name.strip_suffix('*');
                let is_longer = |other: &str| other != name && other.starts_with(name);
                phrases.push(stem.map_or_else(|| Phrase::exclusion(name), Phrase::cue));
                months.push(MonthName {
                    month: Month { calendar, number },
                    is_short: name.contains('.') || names.split('|').any(is_longer),
                    may_lead,
                });
            }
        }
    }
    (Finder::new(language, phrases, &[]), months)
}
