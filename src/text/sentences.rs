//! Sentences, by the punctuation of each script. None crosses a paragraph break.

use std::ops::Range;

use super::{find_bytes, paragraphs};

/// Abbreviations that a capital or a figure follows inside a sentence.
const ABBREVIATIONS: [&str; 24] = [
    "Dr", "dr", "Prof", "prof", "Mr", "Mrs", "Ms", "St", "No", "Gov", "Sen", "Mme", "Sr", "Sra",
    "Jan", "Feb", "Aug", "Sept", "Oct", "Nov", "Dec", "vs", "ul", "им",
];

/// Abbreviations that may end a sentence, but not before a figure: "301 тыс. 328".
const BEFORE_FIGURES: [&str; 9] = [
    "тыс", "тис", "хил", "ок", "tys", "tis", "ok", "ca", "approx",
];

const STOPS: [char; 4] = ['.', '!', '?', '…'];
/// Those of Chinese, Devanagari, Arabic, Ethiopic, Armenian, Burmese and Khmer, which need no space.
const FULL_STOPS: [char; 12] = [
    '。', '！', '？', '।', '॥', '۔', '؟', '።', '፧', '։', '။', '។',
];
/// Whether any stop begins with a byte.
const MAY_STOP: [bool; 256] = {
    let (mut table, mut nth) = ([false; 256], 0);
    while nth < FULL_STOPS.len() {
        table[FULL_STOPS[nth].encode_utf8(&mut [0; 4]).as_bytes()[0] as usize] = true;
        table[STOPS[nth % STOPS.len()].encode_utf8(&mut [0; 4]).as_bytes()[0] as usize] = true;
        nth += 1;
    }
    table
};

pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for paragraph in paragraphs(text) {
        let mut start = paragraph.start;
        while start < paragraph.end {
            let rest = &text[start..paragraph.end];
            let length = first_sentence(rest);
            let indent = length - rest[..length].trim_start().len();
            let trimmed = rest[..length].trim().len();
            if trimmed > 0 {
                found.push(start + indent..start + indent + trimmed);
            }
            start += length;
        }
    }
    found
}

/// The length of the sentence that opens `text`.
fn first_sentence(text: &str) -> usize {
    let mut examined = 0;
    let is_rare = |byte: u8| (byte >= 0xd6) | (byte == b'.') | (byte == b'!') | (byte == b'?');
    for at in find_bytes(text, is_rare, |byte| MAY_STOP[usize::from(byte)]) {
        let c = text[at..].chars().next().unwrap_or_default();
        if at < examined || !(needs_no_space(c) || STOPS.contains(&c)) {
            continue;
        }
        let after = text[at..].trim_start_matches(|c| needs_no_space(c) || is_closing(c));
        examined = text.len() - after.len();
        if needs_no_space(c) {
            return examined;
        }
        let next = after.trim_start().chars().next();
        let opens = after.starts_with(char::is_whitespace) && !next.is_some_and(char::is_lowercase);
        if opens && !(c == '.' && ends_in_abbreviation(&text[..at], next)) {
            return examined;
        }
    }
    text.len()
}

fn needs_no_space(c: char) -> bool {
    FULL_STOPS.contains(&c)
}

fn is_closing(c: char) -> bool {
    ".!?…\"')]”’»」』）".contains(c)
}

fn ends_in_abbreviation(text: &str, next: Option<char>) -> bool {
    let word = text.rsplit(|c: char| !c.is_alphanumeric()).next();
    let word = word.unwrap_or_default();
    let mut letters = word.chars();
    let is_initial = letters.next().is_some_and(char::is_uppercase) && letters.next().is_none();
    is_initial
        || ABBREVIATIONS.contains(&word)
        || next.is_some_and(char::is_numeric) && BEFORE_FIGURES.contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        sentences(text).into_iter().map(|s| &text[s]).collect()
    }

    #[test]
    fn abbreviations_and_figures_do_not_end_a_sentence() {
        assert_eq!(
            split("Title\nDr. A. found E. coli in 2.5% of wells. “Boil it!” Most did."),
            [
                "Title",
                "Dr. A. found E. coli in 2.5% of wells.",
                "“Boil it!”",
                "Most did."
            ]
        );
    }

    #[test]
    fn no_stop_is_passed_over() {
        for stop in STOPS.into_iter().chain(FULL_STOPS) {
            for before in 1..40 {
                let text = format!("{}{stop} A sentence follows it", "a".repeat(before));
                assert_eq!(split(&text).len(), 2, "{text}");
            }
        }
    }

    #[test]
    fn other_scripts_have_their_own_stops() {
        assert_eq!(split("“霍乱。”很多。"), ["“霍乱。”", "很多。"]);
        assert_eq!(split("डेंगू फैला। लोग बीमार"), ["डेंगू फैला।", "लोग बीमार"]);
    }
}
