//! The numbers of a sentence that could count anybody, which dates, years, ages and doses cannot.

use std::ops::Range;

use chrono::Datelike;

use crate::detect::extract::page::{Page, within};
use crate::lexicon::{Cue, Number};

/// The most letters between a number and a word of its own that follows it, or stands before it.
pub const AFTER: f32 = 55.0;
pub const BEFORE: f32 = 40.0;
/// The most letters between a part and its whole, as in "3 out of the 5".
pub const PART: f32 = 12.0;
/// Within so many letters, words qualify one another.
const CLOSE: f32 = 22.0;
/// So many bytes hold twice that in any script.
const NEAR: usize = 140;
const TOUCHING: f32 = 1.5;
pub const PUNCTUATION: [char; 12] = [
    ',', ';', '(', ')', '，', '、', '；', '（', '）', '،', '፣', '፤',
];
const NOUNS: [Cue; 5] = [
    Cue::Cases,
    Cue::Deaths,
    Cue::Infection,
    Cue::Confirmed,
    Cue::Status,
];

pub struct Figure<'a> {
    pub number: &'a Number,
    /// Where it stands, with the words that spell it out beforehand.
    pub spelt: Range<usize>,
}

/// Whether the language puts a noun before its number, as the Swahili "vifo 90" does.
fn is_noun_first(page: &Page) -> bool {
    matches!(
        page.reading.document.language.as_str(),
        "ha" | "ig" | "lg" | "ln" | "om" | "rn" | "rw" | "sn" | "sw" | "xh" | "yo" | "zu"
    )
}

pub fn of<'a>(page: &'a Page, sentence: &Range<usize>) -> Vec<Figure<'a>> {
    let numbers = page.numbers_in(sentence);
    if is_table(page, numbers) {
        return Vec::new();
    }
    let numbers = numbers.iter().filter(|number| may_count(page, number));
    // The press of those languages also spells out long numbers, of which the lexicon may read only a
    // part. Elsewhere, "two of 450" is two numbers.
    let spells_out = is_noun_first(page);
    let mut figures: Vec<Figure> = Vec::new();
    for number in numbers {
        // A number may be spelt out and then repeated in figures.
        let is_same = |last: &Figure, start: usize| {
            let (earlier, value) = (&last.number.range, last.number.value);
            let (gap, between) = (page.gap(earlier, &(start..start)), earlier.start..start);
            let is_its_tail = gap <= PART && number.value.is_none_or(|it| it >= 100);
            let is_its_part = spells_out && (value.is_none_or(|it| it >= 10) || is_its_tail);
            !page.text[earlier.clone()].starts_with(char::is_numeric)
                && (value <= number.value || number.value.is_none())
                && gap <= BEFORE
                && !page.has_cue(&between, &NOUNS)
                && !page.has_cue(&between, &[Cue::People])
                && page.places_in(&between).next().is_none()
                && (value == number.value || is_its_part)
        };
        let mut start = number.range.start;
        while let Some(words) = figures.pop_if(|last| is_same(last, start)) {
            start = words.spelt.start;
        }
        figures.push(Figure {
            number,
            spelt: start..number.range.end,
        });
    }
    figures
}

/// Whether the nearest noun of its clause tells of those who were tested, culled or discharged, and no
/// other number is nearer to that noun. They are never the cases.
pub fn is_of_status(page: &Page, sentence: &Range<usize>, figure: &Figure, all: &[Figure]) -> bool {
    let own = &figure.spelt;
    let around =
        sentence.start.max(own.start.saturating_sub(NEAR))..sentence.end.min(own.end + NEAR);
    let nouns = page
        .cues_in(&around)
        .iter()
        .filter(|(cue, at)| NOUNS.contains(cue) && !page.between(at, own).contains(PUNCTUATION));
    let nearest = nouns.min_by(|a, b| page.gap(&a.1, own).total_cmp(&page.gap(&b.1, own)));
    nearest.is_some_and(|(cue, at)| {
        let mut others = within(all, &around, |it| it.spelt.start).iter();
        *cue == Cue::Status
            && page.gap(at, own) <= CLOSE
            && others.all(|it| page.gap(&it.spelt, at) >= page.gap(own, at))
    })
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
    // Reports give a person's age in brackets or commas after their name, and a place's count likewise.
    let (before, after) = (&page.text[..range.start], &page.text[range.end..]);
    let name = (before.strip_suffix('(').filter(|_| after.starts_with(')')))
        .or(before.strip_suffix(", ").filter(|_| after.starts_with(',')));
    let is_age = name
        .and_then(|it| it.split_whitespace().next_back())
        .is_some_and(|it| it.starts_with(char::is_uppercase))
        && number.value.is_some_and(|it| it < 100)
        && !page
            .places_in(&(range.start.saturating_sub(60)..range.start))
            .any(|it| page.gap(&it.range, range) <= 3.0);
    let numbers_a_list = before.ends_with('\n') && after.starts_with(['.', ')']);
    // Capitals and a stop make a name, such as the variant BA.5.
    let is_name = (before.strip_suffix('.')).is_some_and(|it| it.ends_with(char::is_uppercase));
    let is_money = before.trim_end().ends_with(['$', '€', '£', '¥', '₹']);
    let year = page.reading.document.date.map(|date| date.year() as u32);
    let is_present_year = year
        .zip(number.value)
        .is_some_and(|(a, b)| a.abs_diff(b) <= 1);
    let is_counted = is_counted && !(number.may_be_year && is_present_year);
    // "The 13th cholera case" is a count, and "the 4th wave" is none.
    let ranks_someone = || {
        let name = page.names_in(&(range.end..range.end + NEAR)).next();
        let name = name.filter(|it| page.gap(range, &it.form) <= 3.0);
        let end = name.map_or(range.end, |it| it.form.end);
        let counted = [Cue::Cases, Cue::Deaths, Cue::People, Cue::Confirmed];
        let mut later = page.cues_in(&(end..end + NEAR)).iter();
        later.any(|(cue, at)| counted.contains(cue) && page.gap(&(end..end), at) <= 6.0)
    };
    let is_doubtful = number.may_be_year || touches(&[Cue::Measure], false);
    // Where the noun comes first, a unit after the number belongs to the words that follow.
    let has_its_noun =
        is_noun_first(page) && touches(&[Cue::Cases, Cue::Deaths, Cue::People], false);
    !(touches(&[Cue::Measure], true) && !has_its_noun
        || near.iter().any(is_within)
        || number.is_ordinal && !ranks_someone()
        || numbers_a_list
        || is_name
        || is_money
        || is_age
        || is_doubtful && !is_counted)
}
