//! The numbers of a sentence, each with the words that belong to it.
//!
//! Languages put the noun before the number or after it. So each telling word goes to the nearest
//! number in its sentence, and a number is whatever its own words make it.

use std::ops::Range;

use chrono::Datelike;

use super::{Kind, kind_of};
use crate::detect::extract::page::{Page, within};
use crate::lexicon::{Cue, Host, Number};

/// The most letters between a number and a word of its own that follows it, or stands before it.
pub const AFTER: f32 = 55.0;
pub const BEFORE: f32 = 40.0;
/// A mark of punctuation parts a word from a number as much as so many letters.
const COMMA: f32 = 12.0;
/// Within so many letters, words qualify one another: "new confirmed cases", "patients who died".
pub const CLOSE: f32 = 22.0;
/// The most letters between a part and its whole, as in "3 out of the 5".
pub const PART: f32 = 12.0;
pub const TOUCHING: f32 = 1.5;
const PUNCTUATION: [char; 10] = [',', ';', '(', ')', '，', '、', '；', '（', '）', '،'];
const NOUNS: [Cue; 5] = [
    Cue::Cases,
    Cue::Deaths,
    Cue::Infection,
    Cue::Confirmed,
    Cue::Status,
];

/// A cue that belongs to a number.
#[derive(Clone)]
pub struct Word {
    pub cue: Cue,
    at: Range<usize>,
    pub is_after: bool,
    /// In letters, to which punctuation adds.
    pub distance: f32,
}

impl Word {
    pub fn new(cue: Cue, at: &Range<usize>, number: &Range<usize>, distance: f32) -> Self {
        Self {
            is_after: at.start >= number.start,
            at: at.clone(),
            cue,
            distance,
        }
    }
}

/// Whether a word of these kinds is within `most` letters of its number.
pub fn has(words: &[Word], kinds: &[Cue], most: f32) -> bool {
    (words.iter()).any(|it| kinds.contains(&it.cue) && it.distance <= most)
}

/// A number with the words that belong to it.
pub struct Claim<'a> {
    pub number: &'a Number,
    /// Where it stands, with the words that spell it out beforehand.
    spelt: Range<usize>,
    pub words: Vec<Word>,
}

pub fn of<'a>(page: &'a Page, sentence: &Range<usize>) -> Vec<Claim<'a>> {
    let mut claims = without_words(page, sentence);
    if !claims.is_empty() {
        give_out_words(page, sentence, &mut claims);
        give_deaths_to_parts(page, &mut claims);
    }
    claims
}

fn without_words<'a>(page: &'a Page, sentence: &Range<usize>) -> Vec<Claim<'a>> {
    let numbers = page.numbers_in(sentence);
    if is_table(page, numbers) {
        return Vec::new();
    }
    let numbers = numbers.iter().filter(|number| may_count(page, number));
    let mut claims: Vec<Claim> = Vec::new();
    for number in numbers {
        // Broadcasters spell a number out and then repeat it in figures.
        let is_same = |last: &Claim, start: usize| {
            let (earlier, value) = (&last.number.range, last.number.value);
            let (gap, between) = (page.gap(earlier, &(start..start)), earlier.start..start);
            let is_its_tail = gap <= PART && number.value.is_none_or(|it| it >= 100);
            !page.text[earlier.clone()].starts_with(char::is_numeric)
                && (value <= number.value || number.value.is_none())
                && gap <= BEFORE
                && !page.has_cue(&between, &NOUNS)
                && !page.has_cue(&between, &[Cue::People])
                && page.places_in(&between).next().is_none()
                && (value == number.value || value.is_none_or(|it| it >= 10) || is_its_tail)
        };
        let mut start = number.range.start;
        while let Some(words) = claims.pop_if(|last| is_same(last, start)) {
            start = words.spelt.start;
        }
        claims.push(Claim {
            number,
            spelt: start..number.range.end,
            words: Vec::new(),
        });
    }
    claims
}

fn give_out_words<'a>(page: &'a Page, sentence: &Range<usize>, claims: &mut [Claim<'a>]) {
    let has_total = page.has_cue(sentence, &[Cue::Total]);
    for (cue, at) in page.cues_in(sentence) {
        let next = claims.partition_point(|it| it.number.range.end <= at.start);
        let distance = |nth: usize, most: f32| {
            let number = &claims.get(nth)?.spelt;
            if page.gap(number, at) > most {
                return None;
            }
            let marks = breaks(page, number, at);
            Some((nth, page.gap(number, at) + COMMA * marks as f32)).filter(|it| it.1 <= most)
        };
        // In "cases rose to 50 and deaths to 4", the 50 has its noun already.
        let cost = |&(nth, distance): &(usize, f32)| {
            let is_taken = nth < next && distance > TOUCHING && claims[nth].is_led_by_noun();
            distance
                + if is_taken && NOUNS[..2].contains(cue) {
                    CLOSE
                } else {
                    0.0
                }
        };
        let near = |nth: usize| {
            claims
                .get(nth)
                .is_some_and(|it| page.gap(&it.spelt, at) <= AFTER)
        };
        let sides = [
            next.checked_sub(1).map(|nth| (nth, AFTER)),
            Some((next, if has_total { AFTER } else { BEFORE })),
        ];
        let sides = sides.into_iter().flatten().filter(|it| near(it.0));
        let owner = sides
            .filter_map(|(nth, most)| distance(nth, most))
            .min_by(|a, b| cost(a).total_cmp(&cost(b)));
        if let Some((nth, distance)) = owner {
            let word = Word::new(*cue, at, &claims[nth].number.range, distance);
            claims[nth].words.push(word);
        }
    }
}

/// In "two of the six patients died", the deaths are the part's.
fn give_deaths_to_parts(page: &Page, claims: &mut [Claim]) {
    for nth in 1..claims.len() {
        let [part, whole] = &mut claims[nth - 1..=nth] else {
            continue;
        };
        let is_part = part.number.value < whole.number.value
            && page.gap(&part.number.range, &whole.number.range) <= PART
            && !page
                .between(&part.number.range, &whole.number.range)
                .contains(PUNCTUATION)
            && !part.has(&NOUNS, AFTER)
            && whole.has(&[Cue::Cases, Cue::People], CLOSE);
        if is_part {
            let deaths = whole.words.extract_if(.., |it| it.cue == Cue::Deaths);
            part.words.extend(deaths);
        }
    }
}

/// How many marks of punctuation part two stretches, with "and" counting as one.
fn breaks(page: &Page, a: &Range<usize>, b: &Range<usize>) -> usize {
    let words = page
        .text
        .get(a.end.min(b.end)..a.end.max(b.end))
        .unwrap_or_default();
    let has_and = words
        .split_whitespace()
        .any(|word| page.reading.lexicon.is_and(word));
    page.between(a, b).matches(PUNCTUATION).count() + usize::from(has_and)
}

/// Whether a sentence is a table that has lost its columns, so that figures stand side by side.
fn is_table(page: &Page, numbers: &[Number]) -> bool {
    let is_figure = |it: &Number| {
        page.text[it.range.clone()]
            .chars()
            .all(|c| !c.is_alphabetic())
    };
    let are_neighbours = |pair: &&[Number]| {
        pair.iter().all(is_figure)
            && page
                .between(&pair[0].range, &pair[1].range)
                .trim()
                .is_empty()
    };
    numbers.windows(2).filter(are_neighbours).count() >= 3
}

/// Whether a number is anything but a date, a year, or an amount of days, doses and the like.
pub fn may_count(page: &Page, number: &Number) -> bool {
    let range = &number.range;
    let next = page
        .days
        .partition_point(|day| day.range.end <= range.start);
    if page
        .days
        .get(next)
        .is_some_and(|day| day.range.start < range.end)
    {
        return false;
    }
    let near = page.cues_in(&(range.start.saturating_sub(60)..range.end + 12));
    let touches = |kinds: &[Cue], is_after: bool| {
        near.iter().any(|(cue, at)| {
            kinds.contains(cue)
                && (at.end > range.end || at.start >= range.start) == is_after
                && page.gap(at, range) <= TOUCHING
                && !page.between(at, range).contains(PUNCTUATION)
        })
    };
    let is_counted = touches(
        &[
            Cue::Cases,
            Cue::Deaths,
            Cue::People,
            Cue::New,
            Cue::Infection,
        ],
        true,
    );
    let is_within = |(cue, at): &(Cue, Range<usize>)| {
        *cue == Cue::Recent && at.start <= range.start && range.end <= at.end
    };
    // Reports give a person's age in brackets after their name, and a place's count after its own.
    let is_age = page.text[..range.start].ends_with('(')
        && page.text[range.end..].starts_with(')')
        && number.value.is_some_and(|it| it < 100)
        && page.text[..range.start - 1]
            .split_whitespace()
            .next_back()
            .is_some_and(|name| name.starts_with(char::is_uppercase))
        && !page
            .places_in(&(range.start.saturating_sub(60)..range.start))
            .any(|it| page.gap(&it.range, range) <= 3.0);
    let is_money = page.text[..range.start]
        .trim_end()
        .ends_with(['$', '€', '£', '¥', '₹']);
    let year = page.reading.document.date.map(|date| date.year() as u32);
    let is_present_year = year
        .zip(number.value)
        .is_some_and(|(a, b)| a.abs_diff(b) <= 1);
    let is_counted = is_counted && !(number.may_be_year && is_present_year);
    let is_doubtful = number.may_be_year || touches(&[Cue::Measure], false);
    !(touches(&[Cue::Measure], true)
        || near.iter().any(is_within)
        || is_money
        || is_age
        || is_doubtful && !is_counted)
}

impl Claim<'_> {
    pub fn has(&self, kinds: &[Cue], most: f32) -> bool {
        has(&self.words, kinds, most)
    }

    fn is_led_by_noun(&self) -> bool {
        (self.words.iter()).any(|it| NOUNS[..2].contains(&it.cue) && !it.is_after)
    }

    /// `inherited` is what it counts if it has no noun of its own.
    pub(super) fn kind(&self, page: &Page, inherited: Option<Kind>) -> Option<Kind> {
        let nouns = self.words.iter().filter(|it| NOUNS.contains(&it.cue));
        // A word such as "reported" says little, and gives way to any other.
        let weight = |it: &Word| it.distance + if it.cue == Cue::Confirmed { AFTER } else { 0.0 };
        let Some(nearest) = nouns.clone().min_by(|a, b| weight(a).total_cmp(&weight(b))) else {
            return inherited;
        };
        let qualifies = |it: &&Word| {
            let most = if it.is_after == nearest.is_after {
                CLOSE / 2.0
            } else {
                CLOSE
            };
            nearest.cue != Cue::Deaths
                && matches!(it.cue, Cue::Deaths | Cue::Status)
                && page.gap(&it.at, &nearest.at) <= most
                && breaks(page, &it.at, &nearest.at) == 0
        };
        let (noun, distance) = (
            nouns.clone().find(qualifies).unwrap_or(nearest).cue,
            nearest.distance,
        );
        let animals = within(
            &page.hosts,
            &(self.number.range.end..self.number.range.end + 3),
            |it| it.1.start,
        );
        let is_of_someone =
            self.has(&[Cue::People], CLOSE) || animals.iter().any(|it| it.0 != Host::Human);
        let is_telling = match noun {
            Cue::Confirmed => is_of_someone || distance <= CLOSE / 2.0 || inherited.is_some(),
            _ => is_of_someone || distance <= BEFORE || self.has(&[Cue::Total], AFTER),
        };
        match noun {
            Cue::Confirmed => inherited.or(kind_of(noun)),
            _ => kind_of(noun),
        }
        .filter(|_| is_telling)
    }

    /// Whether it is given as an increase: "29 new cases", "new cases: 29", "another 29".
    pub fn is_new(&self, page: &Page) -> bool {
        self.words.iter().any(|it| {
            let has_noun = || page.has_cue(&(it.at.start..self.number.range.start), &NOUNS);
            it.cue == Cue::New
                && it.distance <= CLOSE
                && (it.is_after || it.distance <= TOUCHING || has_noun())
        })
    }
}
