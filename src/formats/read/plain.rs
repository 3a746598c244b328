//! Plain text, whose lines are paragraphs unless a mail program or an editor has wrapped them.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::text::is_unspaced;

/// The widths at which text is wrapped.
const WIDTHS: RangeInclusive<usize> = 30..=120;

/// The text with a paragraph a line. The first is its title, and is joined to nothing.
pub fn unwrapped(text: &str) -> Cow<'_, str> {
    joined(text, 1)
}

/// The same for a text that has no title.
pub fn unwrapped_body(text: &str) -> Cow<'_, str> {
    joined(text, 0)
}

fn joined(text: &str, titles: usize) -> Cow<'_, str> {
    let lines = || text.trim().lines().map(str::trim);
    let width = |line: &str| line.chars().count();
    let widest = lines().map(width).max().unwrap_or(0);
    // A wrapped line ends because the next word did not fit, or would have left the margin ragged.
    let is_full = |line: &str, next: &str| {
        let word = next.split_whitespace().next().filter(|_| !line.is_empty());
        word.is_some_and(|word| 20 * (width(line) + 1 + width(word)) > 17 * widest)
    };
    let is_open = |line: &str| line.ends_with(|c: char| c.is_alphanumeric() || c == ',');
    let runs_on = |&(line, next): &(&str, &str)| {
        is_full(line, next) && is_open(line) && next.starts_with(char::is_lowercase)
    };
    let breaks = || lines().zip(lines().skip(1).chain([""]));
    if !WIDTHS.contains(&widest)
        || text.contains(is_unspaced)
        || breaks().skip(titles).filter(runs_on).count() < 2
    {
        return text.into();
    }
    // Without empty lines between paragraphs, any stop may end one.
    let has_gaps = lines().any(str::is_empty);
    let mut joined = String::with_capacity(text.len());
    for (nth, (line, next)) in breaks().enumerate() {
        let goes_on = nth >= titles && is_full(line, next) && (has_gaps || is_open(line));
        joined.extend([line, if goes_on { " " } else { "\n" }]);
    }
    joined.into()
}
