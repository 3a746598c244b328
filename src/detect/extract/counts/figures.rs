//! The numbers of a sentence that could count anybody, which dates, years, ages and doses cannot.

use std::ops::Range;

use chrono::Datelike;

use crate::detect::extract::page::{PUNCTUATION, Page, within};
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
/// Two words that are so many letters apart have at most one between them.
const ONE_WORD: f32 = 13.0;
const TOUCHING: f32 = 1.5;
const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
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
    // 莫三比克, which is Mozambique, holds the word for three.
    let mut places = page.places_in(&(range.start.saturating_sub(60)..range.end));
    if places.any(|it| it.range.end >= range.end) {
        return false;
    }
    let near = page.cues_in(&(range.start.saturating_sub(60)..range.end + 12));
    let is_touching = |at: &Range<usize>, is_after: bool| {
        (at.end > range.end || at.start >= range.start) == is_after
            && page.gap(at, range) <= TOUCHING
            && !page.between(at, range).contains(PUNCTUATION)
            && !page.between(at, range).contains(['\n', '。'])
    };
    let touches = |kinds: &[Cue], is_after: bool| {
        (near.iter()).any(|(cue, at)| kinds.contains(cue) && is_touching(at, is_after))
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
    let follows_place = || {
        let mut places = page.places_in(&(range.start.saturating_sub(60)..range.start));
        places.any(|it| page.gap(&it.range, range) <= 3.0)
    };
    let is_age = name
        .and_then(|it| it.split_whitespace().next_back())
        .is_some_and(|it| it.starts_with(char::is_uppercase))
        && number.value.is_some_and(|it| it < 100)
        && !follows_place();
    let numbers_a_list = before.ends_with('\n') && after.starts_with(['.', ')']);
    let is_footnote = before.ends_with('[') && after.starts_with(']');
    // A few capitals and a stop or a hyphen make a name, such as BA.5 or DENV-3.
    let is_name = (before.strip_suffix(['.', '-'])).is_some_and(|it| {
        let capitals = it.chars().rev().take(5).take_while(|c| c.is_uppercase());
        (1..5).contains(&capitals.count()) && !follows_place()
    });
    let after = after.trim_start_matches([' ', '\u{a0}']);
    let is_money = before.trim_end().ends_with(CURRENCIES) || after.starts_with(CURRENCIES);
    // A degree sign is also typed for the ending of an ordinal, as in "13° caso".
    let is_ordinal = number.is_ordinal || after.starts_with(['°', '℃', '℉']);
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
    // A unit belongs to the words that follow if the number has its noun already, as in "vifo 90 wiki
    // iliyopita" and "5人日前".
    let nouns = [Cue::Cases, Cue::Deaths, Cue::People];
    // "53 outbreaks" counts nobody, and "87 outbreak-related cases" does.
    let counts_outbreaks = |at: &Range<usize>| {
        let mut later = page.cues_in(&(at.start..at.end + NEAR)).iter();
        !is_noun_first(page)
            && !later.any(|it| nouns.contains(&it.0) && page.gap(at, &it.1) <= ONE_WORD)
    };
    let is_its_unit = |(cue, at): &(Cue, Range<usize>)| {
        let is_between = |it: &Range<usize>| range.end <= it.start && it.end <= at.start;
        is_touching(at, true)
            && (*cue == Cue::Measure || *cue == Cue::Outbreak && counts_outbreaks(at))
            && !(near.iter()).any(|it| nouns.contains(&it.0) && is_between(&it.1))
    };
    let has_its_noun = is_noun_first(page) && touches(&nouns, false);
    !(near.iter().any(is_its_unit) && !has_its_noun
        || near.iter().any(is_within)
        || is_ordinal && !ranks_someone()
        || numbers_a_list
        || is_footnote
        || is_name
        || is_money
        || is_age
        || is_doubtful && !is_counted)
}
