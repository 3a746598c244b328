//! Plain text, whose lines are paragraphs unless a mail program or an editor has wrapped them.

use std::borrow::Cow;

/// No program wraps lines that are longer.
const WIDEST: usize = 120;

/// The text with a paragraph a line.
pub fn unwrapped(text: &str) -> Cow<'_, str> {
    let lines = || text.lines().map(str::trim);
    let width = |line: &str| line.chars().count();
    let widest = lines().map(width).max().unwrap_or(0);
    // A wrapped line ends because the next word did not fit on it.
    let is_full = |line: &str, next: &str| {
        let word = next.split_whitespace().next();
        word.is_some_and(|word| !line.is_empty() && width(line) + 1 + width(word) > widest)
    };
    let runs_on = |line: &str, next: &str| {
        !line.is_empty() && !line.ends_with(['.', '!', '?']) && next.starts_with(char::is_lowercase)
    };
    let breaks = lines().zip(lines().skip(1));
    let mid_sentence = breaks.filter(|(line, next)| runs_on(line, next));
    if widest > WIDEST || mid_sentence.count() < 2 {
        return text.into();
    }
    let mut joined = String::with_capacity(text.len());
    for (nth, (line, next)) in lines().zip(lines().skip(1).chain([""])).enumerate() {
        // The first line is a title, however long.
        let goes_on = runs_on(line, next) || (nth > 0 && is_full(line, next));
        joined.extend([line, if goes_on { " " } else { "\n" }]);
    }
    joined.into()
}
