//! The runs of digits that stand for a quantity. Folding has made every script's digits ASCII.

use std::ops::Range;

use crate::corpus::Language;
use crate::text::{find_bytes, fold, is_word_char};

/// The most letters in a case ending or a prefix that is joined to digits.
const LONGEST_AFFIX: usize = 3;

/// How a language joins its grammar to digits. In any other, joined letters make a name or an
/// adjective, as in H5N1 and "10-year-old".
pub struct Affixes {
    /// Any short ending may follow a hyphen, as in the Hungarian "88-ra".
    has_hyphen: bool,
    /// A prefix may lead the digits, as in the Shona "pa88".
    has_prefixes: bool,
    /// The folded endings that need no hyphen, as in the Oromo "88tti".
    endings: Vec<String>,
    /// The folded endings that make an ordinal.
    ordinals: Vec<String>,
}

impl Affixes {
    pub fn of(language: Language) -> Self {
        let (has_hyphen, endings, ordinals) = match language.as_str() {
            "az" => (true, "", "ci cu"),
            "bg" => (true, "", "ви ва во ри ра ро ти та то ми"),
            "bn" => (true, "", "তম শে ই লা রা ঠা"),
            "en" => (false, "st nd rd th", "st nd rd th"),
            // Folding has made these of º and ª.
            "es" | "it" | "pt" => (false, "o a", "o a"),
            "et" => (true, "", "a"),
            "hu" => (true, "", "ik án én es as ös os"),
            "hy" => (true, "", "րդ ին"),
            "ka" => (true, "", "ე"),
            "kk" => (true, "", "ші шы"),
            "ku" => (false, "an î ê", ""),
            "mn" => (true, "", "р ны ний нд"),
            "om" => (false, "tti tu n ni f", ""),
            "so" => (true, "", "aad"),
            "sq" => (true, "", "të"),
            "ta" => (true, "", "ம் ந் வது ஆம்"),
            _ => (false, "", ""),
        };
        let folded = |list: &str| list.split_whitespace().map(fold).collect();
        Self {
            has_hyphen,
            has_prefixes: language.as_str() == "sn",
            endings: folded(endings),
            ordinals: folded(ordinals),
        }
    }

    /// Whether the text before some digits lets them be a number of their own.
    pub fn allow_before(&self, before: &str, value: f64) -> bool {
        let letters = before.bytes().rev().take_while(u8::is_ascii_alphabetic);
        let is_prefix = self.has_prefixes && (2..=LONGEST_AFFIX).contains(&letters.count());
        // A hyphen joins a count to a prefix in Zulu and Hebrew, but 19 to COVID in every spelling.
        let is_covid = before.ends_with('-') && value == 19.0;
        let is_time_zone = before.ends_with("utc+") || before.ends_with("gmt+");
        (is_prefix || !is_linked(before.chars().rev()))
            && !(is_covid || is_time_zone || before.ends_with(PER_CENT))
    }

    /// The same for the text after them.
    pub fn allow_after(&self, after: &str) -> bool {
        match after.strip_prefix('-') {
            Some(rest) if rest.starts_with(char::is_alphabetic) => {
                self.has_hyphen && ending(rest).is_some()
            }
            _ if after.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                is_among(&self.endings, after)
            }
            _ => !is_linked(after.chars()) && !after.trim_start().starts_with(PER_CENT),
        }
    }

    /// Whether the text after some digits makes an ordinal of them.
    pub fn make_ordinal(&self, after: &str) -> bool {
        is_among(&self.ordinals, after.strip_prefix('-').unwrap_or(after))
    }
}

/// The word that opens `text`, if it is short enough to be an ending.
fn ending(text: &str) -> Option<&str> {
    let mut ends = text
        .char_indices()
        .chain([(text.len(), ' ')])
        .take(LONGEST_AFFIX + 1);
    ends.find(|it| !is_word_char(it.1)).map(|it| &text[..it.0])
}

fn is_among(endings: &[String], text: &str) -> bool {
    endings.iter().any(|it| ending(text) == Some(it))
}

const PER_CENT: [char; 2] = ['%', '٪'];

/// Whether the characters that lead away from some digits tie them into a name, a date or a range.
fn is_linked(mut outwards: impl Iterator<Item = char>) -> bool {
    let [next, beyond] = [(); 2].map(|()| outwards.next().unwrap_or(' '));
    next.is_ascii_alphabetic() || "/:~-".contains(next) && beyond.is_ascii_digit()
}

/// Each run of digits and separators that has a value.
pub fn runs(text: &str) -> impl Iterator<Item = (Range<usize>, f64)> {
    let (mut at, is_digit) = (0, |byte: u8| byte.is_ascii_digit());
    std::iter::from_fn(move || {
        loop {
            let start = at + find_bytes(&text[at..], is_digit, is_digit).next()?;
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
        // A stray space may follow a comma, but only a zero shows that the number goes on: "120, 000".
        let is_parted = text[end..].starts_with(", 0") && digits(&text[end + 2..]) == 3;
        let start = end + separator.len_utf8() + usize::from(is_parted);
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
        // It is a time of day.
        [hour, "00"] if hour.len() == 2 => None,
        [whole, fraction] => format!("{whole}.{fraction}").parse().ok(),
        _ => None,
    };
    (end, value)
}
