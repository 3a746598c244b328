//! The names of the months in each language, from the Unicode CLDR and a list of our own.

use super::matching::{Finder, Phrase};
use crate::corpus::Language;

/// A row holds a language and its twelve months, whose names are parted by `|`.
pub const GREGORIAN_MONTHS: &str = include_str!("../../assets/months/months.tsv");
/// The same for the inflected forms and the spellings of the press that CLDR lacks. It is model-written.
/// A name that ends in `*` takes any ending, and a `#` after that lets a day follow it.
const WRITTEN_MONTHS: &str = include_str!("../../assets/months/written.tsv");

/// What a name of a month stands for.
#[derive(Clone, Copy)]
pub struct MonthName {
    /// From 1 to 12.
    pub month: u32,
    /// A day may follow it. After an inflected one, as after "in May", a number is a count.
    pub may_lead: bool,
}

/// A finder of month names, and what each of its phrases stands for. Every language
/// also has the English names, and those whose press borrows them have the French.
pub(super) fn finder(language: Language) -> (Finder, Vec<MonthName>) {
    let has_french = matches!(language.as_str(), "ln" | "mg" | "rn" | "rw");
    let is_known = |code| code == language.as_str() || code == "en" || has_french && code == "fr";
    let (mut phrases, mut months) = (Vec::new(), Vec::new());
    for (table, all_lead) in [(GREGORIAN_MONTHS, true), (WRITTEN_MONTHS, false)] {
        let rows = table.lines().filter_map(|row| row.split_once('\t'));
        let rows = rows.filter(|(code, _)| is_known(*code));
        for (month, names) in rows.flat_map(|(_, row)| (1..).zip(row.split('\t'))) {
            for name in names.split('|') {
                let may_lead = all_lead || name.ends_with('#');
                let name = name.trim_end_matches('#');
                let stem = name.strip_suffix('*');
                phrases.push(stem.map_or_else(|| Phrase::exclusion(name), Phrase::cue));
                months.push(MonthName { month, may_lead });
            }
        }
    }
    (Finder::new(language, phrases, &[]), months)
}
