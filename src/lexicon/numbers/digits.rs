//! The runs of digits that stand for a quantity. Folding has made every script's digits ASCII.

use std::ops::Range;

use crate::corpus::Language;

/// The most letters in a case ending or a prefix that is joined to digits.
const LONGEST_AFFIX: usize = 3;

/// How a language joins its grammar to digits. In any other, joined letters make a name or an
/// adjective, as in H5N1 and "10-year-old".
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Affix {
    None,
    /// As in the Hungarian "88-ra".
    HyphenedEnding,
    /// As in the Oromo "88tti".
    Ending,
    /// As in the English "88th".
    Ordinal,
    /// As in the Shona "pa88".
    Prefix,
}

impl Affix {
    pub fn of(language: Language) -> Self {
        match language.as_str() {
            "az" | "bg" | "bn" | "et" | "hu" | "hy" | "ka" | "kk" | "mn" | "so" | "sq" | "ta" => {
                Self::HyphenedEnding
            }
            "ku" | "om" => Self::Ending,
            "en" => Self::Ordinal,
            "sn" => Self::Prefix,
            _ => Self::None,
        }
    }

    /// Whether the text before some digits lets them be a number of their own.
    pub fn allows_before(self, before: &str, value: f64) -> bool {
        let letters = before.bytes().rev().take_while(u8::is_ascii_alphabetic);
        let is_prefix = self == Self::Prefix && (2..=LONGEST_AFFIX).contains(&letters.count());
        // A hyphen joins a count to a prefix in Zulu and Hebrew, but 19 to COVID in every spelling.
        let is_covid = before.ends_with('-') && value == 19.0;
        let is_time_zone = before.ends_with("utc+") || before.ends_with("gmt+");
        (is_prefix || !is_linked(before.chars().rev()))
            && !(is_covid || is_time_zone || before.ends_with(PER_CENT))
    }

    /// The same for the text after them.
    pub fn allows_after(self, after: &str) -> bool {
        let is_ending = |kind: Self, rest: &str| {
            let mut letters = rest.chars().take_while(|&c| c.is_alphanumeric());
            self == kind && letters.nth(LONGEST_AFFIX).is_none()
        };
        match after.strip_prefix('-') {
            Some(rest) if rest.starts_with(char::is_alphabetic) => {
                is_ending(Self::HyphenedEnding, rest)
            }
            _ if after.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                let word = after.split(|c: char| !c.is_alphanumeric()).next();
                is_ending(Self::Ending, after)
                    || self == Self::Ordinal && matches!(word, Some("st" | "nd" | "rd" | "th"))
            }
            _ => !is_linked(after.chars()) && !after.trim_start().starts_with(PER_CENT),
        }
    }
}

const PER_CENT: [char; 2] = ['%', '٪'];

/// Whether the characters that lead away from some digits tie them into a name, a date or a range.
fn is_linked(mut outwards: impl Iterator<Item = char>) -> bool {
    let [next, beyond] = [(); 2].map(|()| outwards.next().unwrap_or(' '));
    next.is_ascii_alphabetic() || "/:~-".contains(next) && beyond.is_ascii_digit()
}

/// Each run of digits and separators that has a value.
pub fn runs(text: &str) -> impl Iterator<Item = (Range<usize>, f64)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + text.as_bytes()[at..].iter().position(u8::is_ascii_digit)?;
            let (length, value) = quantity(&text[start..]);
            at = start + length;
            if let Some(value) = value {
                return Some((start..at, value));
            }
        }
    })
}

/// The length and value of the digits and separators that open `text`.
fn quantity(text: &str) -> (usize, Option<f64>) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(text);
    let (mut groups, mut last_separator) = (vec![&text[..end]], None);
    while let Some(separator) = text[end..].chars().next().filter(|&c| ",.'٬٫ ".contains(c)) {
        let start = end + separator.len_utf8();
        let group = &text[start..start + digits(&text[start..])];
        let is_spaced_group = group.len() == 3 && groups[0].len() <= 3;
        let is_same = last_separator.is_none_or(|last| last == separator);
        if group.is_empty() || separator == ' ' && !(is_spaced_group && is_same) {
            break;
        }
        groups.push(group);
        (end, last_separator) = (start + group.len(), Some(separator));
    }
    let value = match groups[..] {
        [whole] if whole.len() <= 3 || !whole.starts_with('0') => whole.parse().ok(),
        // India groups by twos before the last three digits.
        [first, ref middle @ .., last]
            if first.len() <= 3
                && !first.starts_with('0')
                && last.len() == 3
                && middle.iter().all(|group| matches!(group.len(), 2 | 3)) =>
        {
            groups.concat().parse().ok()
        }
        [whole, fraction] => format!("{whole}.{fraction}").parse().ok(),
        _ => None,
    };
    (end, value)
}
