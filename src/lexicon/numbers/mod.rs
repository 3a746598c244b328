//! The whole numbers in a text, written in the digits of any script or in a language's words.
//!
//! Dates, times, ranges, fractions, percentages and names such as H5N1 are no numbers here.

mod digits;
mod parts;

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use serde::Deserialize;

use self::digits::Affixes;
use self::parts::{Gap, Kind, Part};
use super::matching::{Finder, Phrase};
use crate::calendar::Calendar;
use crate::corpus::Language;
use crate::text::{Folded, fold, is_unspaced, is_word_char};

/// What a number word stands for. It is a key in a lexicon's `[numbers]` table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub enum Numeral {
    Value(u32),
    /// The word "and". It joins the parts of "two hundred and six".
    And,
    /// The word "to" of "20 to 45 years", where both numbers have one unit.
    To,
    /// A word for one that is also an article. It counts only in a longer number: "un million".
    Article,
    /// A word such as "dozen" or "and a half", which leaves the number beside it without a value.
    Vague,
    /// A word such as "type" or "No.", which makes a name of the digits after it.
    Label,
}

impl TryFrom<String> for Numeral {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        match key.as_str() {
            "and" => Ok(Self::And),
            "to" => Ok(Self::To),
            "article" => Ok(Self::Article),
            "vague" => Ok(Self::Vague),
            "label" => Ok(Self::Label),
            _ => key.parse().map(Self::Value).map_err(|_| {
                format!(
                    "a key under [numbers] is a number, `and`, `to`, `article`, `vague` or `label`, not `{key}`"
                )
            }),
        }
    }
}

impl fmt::Display for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::And => f.pad("and"),
            Self::To => f.pad("to"),
            Self::Article => f.pad("article"),
            Self::Vague => f.pad("vague"),
            Self::Label => f.pad("label"),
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
    /// Its ending makes it one, as in "13th".
    pub is_ordinal: bool,
}

/// Reads the numbers of one language.
pub(super) struct NumberReader {
    finder: Finder,
    /// What each of the finder's words is.
    words: Vec<(f64, Kind)>,
    /// The folded words for a hundred, a thousand and so on, the longest first.
    multipliers: Vec<(String, f64)>,
    /// The folded words for [`Numeral::And`].
    joiners: Vec<String>,
    /// The folded words for [`Numeral::To`].
    range_words: Vec<String>,
    /// The folded words for [`Numeral::Label`].
    labels: Vec<String>,
    /// The folded words that are listed with a full stop.
    abbreviations: Vec<String>,
    affixes: Affixes,
    calendar: Calendar,
    /// Its press writes 2,489 as "2 thousand and 489", which elsewhere is two numbers.
    has_and_in_figures: bool,
}

impl NumberReader {
    pub fn new(language: Language, words: &[(Numeral, String)], exclusions: &[String]) -> Self {
        let beside = [Numeral::And, Numeral::To, Numeral::Label];
        let [joiners, range_words, labels] = beside.map(|numeral| {
            let own = words.iter().filter(|it| it.0 == numeral);
            Vec::from_iter(own.map(|it| fold(&it.1)))
        });
        let words = Vec::from_iter(words.iter().filter(|it| !beside.contains(&it.0)));
        let meaning = |(numeral, word): &&(Numeral, String)| match *numeral {
            Numeral::Value(value) if word.ends_with('*') => (f64::from(value), Kind::Leader),
            Numeral::Value(value) if is_power(value) => (f64::from(value), Kind::Multiplier),
            Numeral::Value(value) => (f64::from(value), Kind::Word),
            Numeral::Article => (1.0, Kind::Dependent),
            _ => (f64::NAN, Kind::Dependent),
        };
        let folded = |(_, word): &&(Numeral, String)| fold(word.trim_end_matches('.'));
        let multipliers = words.iter().filter(|it| meaning(it).1 == Kind::Multiplier);
        let mut multipliers = Vec::from_iter(multipliers.map(|it| (folded(it), meaning(it).0)));
        multipliers.sort_by_key(|it| Reverse(it.0.len()));
        let abbreviations = words.iter().filter(|it| it.1.ends_with('.'));
        let phrases = words.iter().map(|(_, word)| Phrase::exclusion(word));
        Self {
            finder: Finder::new(language, phrases.collect(), exclusions),
            words: words.iter().map(meaning).collect(),
            abbreviations: abbreviations.map(folded).collect(),
            affixes: Affixes::of(language),
            // Arabic news names a Hijri year too seldom for four digits to be doubted.
            calendar: match Calendar::of(language) {
                Calendar::Hijri => Calendar::Gregorian,
                own => own,
            },
            has_and_in_figures: matches!(
                language.as_str(),
                "ar" | "ckb" | "fa" | "ha" | "ku" | "om" | "ps" | "pt" | "sq"
            ),
            multipliers,
            joiners,
            range_words,
            labels,
        }
    }

    pub fn is_and(&self, word: &str) -> bool {
        self.joiners.contains(&fold(word))
    }

    pub fn is_to(&self, word: &str) -> bool {
        self.range_words.contains(&fold(word))
    }

    /// In the order of the text.
    pub fn read(&self, text: &Folded) -> Vec<Number> {
        let number = |parts: &[Part]| {
            let last = &parts[parts.len() - 1];
            let value = parts::sum(parts);
            let is_whole = value.is_none_or(|it| (it - it.round()).abs() < 1e-6 && it < 4e9);
            let is_bare = parts.iter().all(Part::multiplies) && last.value >= 1e3
                || parts.iter().all(|it| it.kind == Kind::Dependent);
            // "017" can only be the end of "480 thousand 017".
            let digits = &text.as_str()[parts[0].range.clone()];
            let is_tail =
                digits.len() == 3 && digits.starts_with('0') && parts[0].value.fract() == 0.0;
            (is_whole && !is_bare && !is_tail).then(|| Number {
                may_be_year: matches!(parts, [only] if only.kind == Kind::Digits
                    && only.range.len() == 4
                    && only.value.fract() == 0.0
&& self.calendar.of_year(only.value as u32, None).is_some()),
                is_ordinal: last.kind == Kind::Digits
                    && self.affixes.make_ordinal(&text.as_str()[last.range.end..]),
                range: text.original(parts[0].range.start..last.range.end),
                value: value.map(|value| value.round() as u32),
            })
        };
        let parts = parts::multiply_out_leaders(self.parts(text));
        parts.chunk_by(Part::goes_on).filter_map(number).collect()
    }

    fn parts(&self, text: &Folded) -> Vec<Part> {
        let (folded, mut parts) = (text.as_str(), Vec::new());
        let mut push = |range, (value, kind)| {
            parts.push(Part {
                range,
                value,
                kind,
                gap: Gap::Other,
            });
        };
        let mut labelled_to = None;
        for (range, value) in digits::runs(folded) {
            // A label covers both ends of a range, as in "types 1 to 4".
            let is_to =
                |end| (self.range_words.iter()).any(|it| it == folded[end..range.start].trim());
            if labelled_to.take().is_some_and(is_to) || self.ends_with_label(&folded[..range.start])
            {
                labelled_to = Some(range.end);
                continue;
            }
            let multiplier = self.multiplier_at(folded, range.end);
            if self.affixes.allow_before(&folded[..range.start], value)
                && (multiplier.is_some() || self.affixes.allow_after(&folded[range.end..]))
            {
                push(range, (value, Kind::Digits));
                if let Some((range, value)) = multiplier {
                    push(range, (value, Kind::Multiplier));
                }
            }
        }
        for found in self.finder.find(text) {
            push(found.form, self.words[found.index]);
        }
        parts.sort_by_key(|part| (part.range.start, Reverse(part.range.end)));
        parts.dedup_by(|next, last| next.range.start < last.range.end);
        for nth in 1..parts.len() {
            parts[nth].gap = self.gap(folded, &parts[nth - 1].range, &parts[nth]);
        }
        parts
    }

    fn ends_with_label(&self, text: &str) -> bool {
        let text = text.strip_suffix([' ', '-']).unwrap_or(text);
        self.labels.iter().any(|label| {
            (text.strip_suffix(label.as_str()))
                .is_some_and(|rest| label.starts_with(is_unspaced) || !rest.ends_with(is_word_char))
        })
    }

    /// The multiplier that is joined to digits that end at `end`, where no whole word would be found:
    /// "780mila", "2-million", or Korean, which also runs it into the next word.
    fn multiplier_at(&self, text: &str, end: usize) -> Option<(Range<usize>, f64)> {
        let start = end + usize::from(text[end..].starts_with('-'));
        let mut all = self.multipliers.iter();
        let (word, value) = all.find(|it| text[start..].starts_with(&it.0))?;
        let end = start + word.len();
        let runs_on = text[end..].starts_with(|c: char| c.is_ascii_alphabetic());
        (!runs_on).then_some((start..end, *value))
    }

    fn gap(&self, text: &str, before: &Range<usize>, next: &Part) -> Gap {
        let may_join = next.kind != Kind::Digits || self.has_and_in_figures;
        let is_abbreviated = || (self.abbreviations.iter()).any(|it| *it == text[before.clone()]);
        match text[before.end..next.range.start].trim_matches([' ', '-']) {
            _ if before.end == next.range.start => Gap::Nothing,
            "" => Gap::Space,
            // After a stop, anything but three digits more likely opens the next sentence.
            "." if next.kind == Kind::Digits && next.range.len() == 3 && is_abbreviated() => {
                Gap::Space
            }
            word if may_join && self.joiners.iter().any(|and| and == word) => Gap::And,
            _ => Gap::Other,
        }
    }
}

/// Whether it is a hundred, a thousand and so on.
fn is_power(value: u32) -> bool {
    value >= 100 && 10u32.pow(value.ilog10()) == value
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
            ("en", "the 19th case", 19),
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
            ("fa", "۲۲۷ هزار و ۶۶۲ نفر", 227_662),
            ("ru", "301 тыс. 328 человек", 301_328),
            ("am", "480 ሺህ 017", 480_017),
            ("ne", "२ हजार ६ सय १५", 2_615),
            ("tr", "bin 975 kişi", 1_975),
            ("fr", "cent cinq", 105),
            ("fr", "un million", 1_000_000),
            ("it", "780mila persone", 780_000),
            ("gu", "5 લાખને પાર", 500_000),
            ("sw", "mia tatu kumi na saba", 317),
            ("sw", "elfu kumi na tano", 15_000),
            ("ha", "dubu ɗaya da ɗari takwas da goma", 1_810),
            ("ha", "dubu 6 da 652", 6_652),
            ("om", "miliyoona 1.4", 1_400_000),
            ("om", "gara 330tti", 330),
            ("az", "sayı 143-ə çatıb", 143),
            ("sn", "hwasvika pa36 089", 36_089),
        ] {
            assert_eq!(values(language, text), [Some(value)], "{text}");
        }
    }

    #[test]
    fn names_dates_ranges_and_fractions_are_no_numbers() {
        let text =
            "H5N1 and COVID-19, at 10:30 on 12/01/2012 or 1.2.2012: 10-15, 4.5, 40%, 3km, 007";
        assert_eq!(values("en", text), []);
        assert_eq!(values("zh", "每百萬人口"), []);
        assert_eq!(values("fr", "un hôpital"), []);
        assert_eq!(values("om", "30km"), []);
        assert_eq!(values("hy", "10-ամյա երեխա"), []);
        assert_eq!(values("sn", "H5N1 neCovid19"), []);
        assert_eq!(values("ru", "10-недельный ребёнок, в 5-ом классе"), []);
    }

    #[test]
    fn words_that_could_mean_two_numbers_give_no_value() {
        assert_eq!(values("hi", "साढ़े तीन लाख"), [None]);
        assert_eq!(values("en", "two dozen"), [None]);
        assert_eq!(values("en", "two and three"), [None]);
        assert_eq!(values("fr", "20 pour cent et deux morts"), [None]);
        assert_eq!(values("it", "12 milanesi"), [Some(12)]);
        assert_eq!(values("ru", "5 тыс. Два умерли"), [Some(5000), Some(2)]);
        assert_eq!(values("es", "69 mil y 41"), [Some(69_000), Some(41)]);
        assert_eq!(values("en", "in 2014 300"), [Some(2014), Some(300)]);
    }
}
