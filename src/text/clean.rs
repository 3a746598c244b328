//! The one shape that stored text has, and the shape that a terminal may be shown.

use std::borrow::Cow;
use std::ops::Range;

use icu_normalizer::ComposingNormalizerBorrowed;

use super::scan::any_bytes;

/// NFC, a trimmed paragraph a line, with no blank lines and no control characters but tabs.
pub fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    let mut push = |paragraph: &str| {
        let paragraph = paragraph.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if !paragraph.is_empty() {
            if !cleaned.is_empty() {
                cleaned.push('\n');
            }
            cleaned.push_str(paragraph);
        }
    };
    let nfc = ComposingNormalizerBorrowed::new_nfc();
    // Nearly all text is already clean, and testing that is several times faster than normalising.
    let needs_work = |a, b, c| (is_control(a, b, c) & (a != b'\n')) | may_compose(a, b, c);
    let is_plain = !any_bytes(text, needs_work);
    for line in paragraphs(text).map(|line| &text[line]) {
        let line = line.strip_suffix('\r').unwrap_or(line);
        if is_plain || !any_bytes(line, needs_work) {
            push(line);
        } else if !any_bytes(line, is_control) {
            push(&nfc.normalize(line));
        } else {
            for line in line.split(is_line_break) {
                push(&nfc.normalize(&without_controls(line)));
            }
        }
    }
    cleaned
}

/// A terminal's colour codes go whole, or their digits would stick to the word after them.
fn without_controls(line: &str) -> String {
    let mut pieces = line.split("\x1b[");
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        match rest.strip_prefix('m') {
            Some(rest) => kept.push_str(rest),
            None => kept.extend(["[", piece]),
        }
    }
    kept.replace(|c: char| c.is_control() && c != '\t', "")
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether a control character other than a tab, or a line break, starts with these bytes.
#[inline(always)]
fn is_control(a: u8, b: u8, c: u8) -> bool {
    ((a < 0x20) & (a != b'\t'))
        | (a == 0x7f)
        | ((a == 0xc2) & (b < 0xa0))
        | ((a == 0xe2) & (b == 0x80) & ((c & 0xfe) == 0xa8))
}

/// False for the everyday characters of Latin, Greek, Cyrillic, Chinese and Japanese, which NFC
/// leaves alone whatever stands before them. A test checks this against Unicode's own data.
#[inline(always)]
fn may_compose(a: u8, b: u8, c: u8) -> bool {
    let within = |byte: u8, first: u8, last: u8| byte.wrapping_sub(first) <= last - first;
    let is_kana_mark =
        ((b == 0x80) & within(c, 0xaa, 0xaf)) | ((b == 0x82) & within(c, 0x99, 0x9a));
    within(a, 0xcc, 0xcd)
        | (((a == 0xce) | (a == 0xd2)) & within(b, 0x83, 0x87) & ((a == 0xd2) | (b == 0x87)))
        | within(a, 0xd6, 0xe1)
        | ((a == 0xe2) & ((b >= 0x83) | (c < 0x82)))
        | ((a == 0xe3) & is_kana_mark)
        | (a == 0xea)
        | ((a == 0xef) & (b < 0xbc))
        | (a >= 0xf0)
}

/// The lines of a cleaned text.
pub fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes())
        .chain([text.len()])
        .map(move |end| std::mem::replace(&mut start, end + 1)..end)
        .filter(|line| !line.is_empty())
}

/// One line that cannot steer a terminal: controls become spaces, and direction overrides go.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_override = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_control = |c: char| c.is_control() || is_line_break(c);
    let may_steer = |a, b, c| self::is_control(a, b, c) | (a == b'\t') | (a == 0xe2);
    if any_bytes(text, may_steer) && text.contains(|c| is_control(c) || is_override(c)) {
        Cow::Owned(text.replace(is_override, "").replace(is_control, " "))
    } else {
        Cow::Borrowed(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_gives_the_same_paragraphs() {
        for ending in ["\n", "\r\n", "\r", "\n \n", "\u{2029}", "\u{85}"] {
            assert_eq!(clean(&format!(" a{ending}e\u{301} {ending}")), "a\né");
        }
    }

    #[test]
    fn colour_codes_go_whole() {
        assert_eq!(clean("\x1b[1;32mCholera\x1b[0m"), "Cholera");
    }

    #[test]
    fn no_character_that_skips_normalising_needs_it() {
        use icu_normalizer::properties::{
            CanonicalCombiningClassMapBorrowed, CanonicalDecompositionBorrowed, Decomposed,
        };
        let is_skipped = |c: char| !any_bytes(c.encode_utf8(&mut [0; 4]), may_compose);
        let nfc = ComposingNormalizerBorrowed::new_nfc();
        for c in '\0'..'\u{20000}' {
            if is_skipped(c) {
                assert_eq!(
                    CanonicalCombiningClassMapBorrowed::new().get_u8(c),
                    0,
                    "{c:?}"
                );
                assert!(nfc.is_normalized(&c.to_string()), "{c:?}");
            }
            if let Decomposed::Expansion(_, second) =
                CanonicalDecompositionBorrowed::new().decompose(c)
            {
                assert!(
                    !is_skipped(second),
                    "{second:?} joins what stands before it"
                );
            }
        }
    }

    #[test]
    fn escape_sequences_lose_their_escape() {
        assert_eq!(clean("\x1b[2Ja\u{9b}b"), "[2Jab");
        assert_eq!(printable("a\x1b[2J\u{202e}b\n"), "a [2Jb ");
    }
}
