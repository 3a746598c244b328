//! The whole numbers in a text, written in the digits of any script or in a language's words.
//!
//! Dates, times, ranges, fractions, percentages and names such as H5N1 are no numbers here.

use std::fmt;
use std::ops::Range;

use serde::Deserialize;

use super::matching::{Finder, Phrase};
use crate::corpus::Language;
use crate::text::{Folded, fold};

/// What a number word stands for. It is a key in a lexicon's `[numbers]` table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub enum Numeral {
    Value(u32),
    /// The word "and". It joins the parts of "two hundred and six", and parts one count from the next.
    And,
}

impl TryFrom<String> for Numeral {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        match key.as_str() {
            "and" => Ok(Self::And),
            _ => (key.parse().map(Self::Value))
                .map_err(|_| format!("a key under [numbers] is a number or `and`, not `{key}`")),
        }
    }
}

impl fmt::Display for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::And => f.pad("and"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    pub range: Range<usize>,
    /// It is `None` where the words could mean more than one number.
    pub value: Option<u32>,
    /// It is four bare digits that could be a year.
    pub may_be_year: bool,
}

/// Reads the numbers of one language.
pub(super) struct NumberReader {
    words: Finder,
    values: Vec<u32>,
    /// The folded words for a hundred, a thousand and so on.
    multipliers: Vec<(String, u32)>,
    /// The folded words for [`Numeral::And`].
    joiners: Vec<String>,
    has_buddhist_era: bool,
    /// A hyphen joins a case ending of two letters to digits, as in the Hungarian "88-ra".
    has_hyphened_endings: bool,
}

/// A run of digits, or one number word. Its range is into the folded text.
struct Part {
    range: Range<usize>,
    value: f64,
    is_word: bool,
}

impl NumberReader {
    pub fn new(language: Language, words: &[(Numeral, String)], exclusions: &[String]) -> Self {
        let valued = words.iter().filter_map(|(numeral, word)| match numeral {
            Numeral::Value(value) => Some((word, *value)),
            Numeral::And => None,
        });
        let joiners = words.iter().filter(|(numeral, _)| *numeral == Numeral::And);
        let multipliers = valued
            .clone()
            .filter(|(_, it)| is_multiplier(f64::from(*it)));
        let phrases = valued.clone().map(|(word, _)| Phrase::exclusion(word));
        Self {
            words: Finder::new(language, phrases.collect(), exclusions),
            values: valued.map(|(_, value)| value).collect(),
            multipliers: multipliers.map(|(word, it)| (fold(word), it)).collect(),
            joiners: joiners.map(|(_, word)| fold(word)).collect(),
            has_buddhist_era: matches!(language.as_str(), "th" | "lo" | "km"),
            has_hyphened_endings: language.as_str() == "hu",
        }
    }

    pub fn joiners(&self) -> &[String] {
        &self.joiners
    }

    fn is_year(&self, value: f64) -> bool {
        (1900.0..2100.0).contains(&value)
            || self.has_buddhist_era && (2480.0..2600.0).contains(&value)
    }

    /// In the order of the text.
    pub fn read(&self, text: &Folded) -> Vec<Number> {
        let folded = text.as_str();
        let parts = self.parts(text);
        let goes_on = |a: &Part, b: &Part| {
            let gap = folded[a.range.end..b.range.start].trim_matches([' ', '-']);
            let is_joined = gap.is_empty() || self.joiners.iter().any(|and| and == gap);
            // "On 3 May two died" holds two numbers, and "3 thousand 200" one.
            let is_one = a.is_word && b.is_word
                || gap.is_empty() && b.is_word && is_multiplier(b.value)
                || gap.is_empty() && a.is_word && a.value >= 1e3 && b.value < a.value
                || a.range.end == b.range.start;
            is_joined && is_one
        };
        let number = |parts: &[Part]| {
            let range = parts[0].range.start..parts[parts.len() - 1].range.end;
            let value = sum(parts);
            let is_whole = value.is_none_or(|it| (it - it.round()).abs() < 1e-6 && it < 4e9);
            let is_bare_multiplier = (parts.iter()).all(|it| it.is_word && is_multiplier(it.value))
                && parts[parts.len() - 1].value >= 1e3;
            (is_whole && !is_bare_multiplier).then(|| Number {
                may_be_year: matches!(parts, [only] if !only.is_word && only.range.len() == 4
                    && self.is_year(only.value)),
                range: text.original(range),
                value: value.map(|value| value.round() as u32),
            })
        };
        parts.chunk_by(goes_on).filter_map(number).collect()
    }

    fn parts(&self, text: &Folded) -> Vec<Part> {
        let mut parts = Vec::new();
        for digits in digit_runs(text.as_str(), self.has_hyphened_endings) {
            // Korean runs a multiplier into the next word, where no whole word would be found.
            let (end, rest) = (digits.range.end, &text.as_str()[digits.range.end..]);
            let attached = self.multipliers.iter().find(|it| rest.starts_with(&it.0));
            parts.push(digits);
            parts.extend(attached.map(|(word, value)| Part {
                range: end..end + word.len(),
                value: f64::from(*value),
                is_word: true,
            }));
        }
        parts.extend(self.words.find(text).into_iter().map(|found| Part {
            range: found.form,
            value: f64::from(self.values[found.index]),
            is_word: true,
        }));
        parts.sort_by_key(|part| (part.range.start, std::cmp::Reverse(part.range.end)));
        parts.dedup_by(|next, last| next.range.start < last.range.end);
        parts
    }
}

fn is_multiplier(value: f64) -> bool {
    [1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8].contains(&value)
}

/// The value of the parts of one number.
fn sum(parts: &[Part]) -> Option<f64> {
    // Swahili's "mia tano" (hundred five) is 500, and French's "cent cinq" is 105.
    if let [first, second, ..] = parts
        && first.is_word
        && is_multiplier(first.value)
        && second.value < first.value
    {
        return None;
    }
    let mut terms: Vec<f64> = Vec::new();
    for part in parts {
        let smaller = terms.iter().rev().take_while(|&&term| term < part.value);
        let smaller = terms.len() - smaller.count();
        let multiplies = part.is_word && (part.value == 10.0 || is_multiplier(part.value));
        if multiplies && smaller < terms.len() {
            let count: f64 = terms.drain(smaller..).sum();
            terms.push(count * part.value);
        } else if terms
            .last()
            .is_some_and(|last| last.log10() as u8 == part.value.log10() as u8)
        {
            // "Two and three" is a list, and Chinese 两三 a guess.
            return None;
        } else {
            terms.push(part.value);
        }
    }
    Some(terms.iter().sum())
}

/// The runs of digits that stand for a quantity. Folding has made every script's digits ASCII.
fn digit_runs(text: &str, has_endings: bool) -> impl Iterator<Item = Part> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + text.as_bytes()[at..].iter().position(u8::is_ascii_digit)?;
            let (length, value) = quantity(&text[start..]);
            at = start + length;
            if let Some(value) =
                value.filter(|&it| stands_alone(&text[..start], it, &text[at..], has_endings))
            {
                return Some(Part {
                    range: start..at,
                    value,
                    is_word: false,
                });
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
        [whole] if whole.len() == 1 || !whole.starts_with('0') || whole.len() == 2 => {
            whole.parse().ok()
        }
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

/// Whether digits between these two texts are a number of their own.
fn stands_alone(before: &str, value: f64, after: &str, has_endings: bool) -> bool {
    let is_linked = |outwards: &mut dyn Iterator<Item = char>| {
        let [next, beyond] = [(); 2].map(|()| outwards.next().unwrap_or(' '));
        next.is_ascii_alphabetic() || "/:~-".contains(next) && beyond.is_ascii_digit()
    };
    // A hyphen joins a count to a prefix in Zulu and Hebrew, but 19 to COVID in every spelling.
    let is_word = |rest: &str| {
        let ending = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        rest.starts_with(char::is_alphabetic) && !(has_endings && ending == 2)
    };
    let is_compound =
        after.strip_prefix('-').is_some_and(is_word) || before.ends_with('-') && value == 19.0;
    let is_percentage = after.trim_start().starts_with(['%', '٪']) || before.ends_with(['%', '٪']);
    let is_time_zone = before.ends_with("utc+") || before.ends_with("gmt+");
    !is_percentage
        && !is_time_zone
        && !is_compound
        && !is_linked(&mut before.chars().rev())
        && !is_linked(&mut after.chars())
}

#[cfg(test)]
mod tests {
    use crate::lexicon::Lexicons;
    use crate::text::Folded;

    fn values(language: &str, text: &str) -> Vec<Option<u32>> {
        let lexicon = Lexicons::shipped().get(language.parse().unwrap());
        let numbers = lexicon.find_numbers(&Folded::new(text));
        numbers.iter().map(|number| number.value).collect()
    }

    #[test]
    fn a_number_is_read_as_each_language_writes_it() {
        for (language, text, value) in [
            ("en", "some 12,344 cases", 12_344),
            ("en", "Two hundred and forty-one died.", 241),
            ("en", "1.2 million", 1_200_000),
            ("de", "12.344 Fälle", 12_344),
            ("fr", "12\u{202f}344 cas", 12_344),
            ("hi", "१,२३,४५६ मामले", 123_456),
            ("ar", "٢٣ حالة", 23),
            ("zh", "新增145例", 145),
            ("zh", "约1.5万例", 15_000),
            ("zh", "二十三例", 23),
            ("ja", "１万２３４５人", 12_345),
            ("hu", "10 887-re nőtt", 10_887),
            ("zu", "abangu-20", 20),
            ("ko", "3만명", 30_000),
        ] {
            assert_eq!(values(language, text), [Some(value)], "{text}");
        }
    }

    #[test]
    fn names_dates_ranges_and_fractions_are_no_numbers() {
        let text = "H5N1 and COVID-19, at 10:30 on 12/01/2012 or 1.2.2012: 10-15, 4.5, 40%, 3rd";
        assert_eq!(values("en", text), []);
        assert_eq!(values("zh", "每百萬人口"), []);
        assert_eq!(values("ru", "10-недельный ребёнок, в 5-ом классе"), []);
    }

    #[test]
    fn words_that_could_mean_two_numbers_give_no_value() {
        assert_eq!(values("sw", "mia tano"), [None]);
        assert_eq!(values("en", "two and three"), [None]);
        assert_eq!(values("en", "in 2014 300"), [Some(2014), Some(300)]);
    }
}
