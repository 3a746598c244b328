//! The names of the months in each language, from the Unicode CLDR and a list of our own.

use super::matching::{Finder, Phrase};
use crate::corpus::Language;

/// A row holds a language and its twelve months, whose names are parted by `|`.
pub const GREGORIAN_MONTHS: &str = include_str!("../../assets/months/months.tsv");
/// The same for the inflected forms and the spellings of the press that CLDR lacks. It is model-written.
/// A name that ends in `*` takes any ending.
const WRITTEN_MONTHS: &str = include_str!("../../assets/months/written.tsv");

/// A finder of month names, and the month from 1 to 12 that each of its phrases names. Every
/// language also has the English names, and those whose press borrows them have the French.
pub(super) fn finder(language: Language) -> (Finder, Vec<u32>) {
    let rows = GREGORIAN_MONTHS.lines().chain(WRITTEN_MONTHS.lines());
    let rows = rows.filter_map(|row| row.split_once('\t'));
    let has_french = matches!(language.as_str(), "ln" | "mg" | "rn" | "rw");
    let is_known = |code| code == language.as_str() || code == "en" || has_french && code == "fr";
    let rows = rows.filter(|(code, _)| is_known(*code));
    let months = rows.flat_map(|(_, months)| (1..).zip(months.split('\t')));
    let names = months.flat_map(|(month, names)| names.split('|').map(move |name| (name, month)));
    let phrase = |name: &str| {
        name.strip_suffix('*')
            .map_or_else(|| Phrase::exclusion(name), Phrase::cue)
    };
    let (phrases, months) = names.map(|(it, month)| (phrase(it), month)).unzip();
    (Finder::new(language, phrases, &[]), months)
}
