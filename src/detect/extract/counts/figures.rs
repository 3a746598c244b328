//! The numbers of a sentence that could count anybody.

use std::ops::Range;

use super::measures::may_count;
use super::signs::{DEAD, SICK};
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
pub const NEAR: usize = 140;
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
pub fn is_noun_first(page: &Page) -> bool {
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
        // The name of an animal takes up room: "2,500 chickens have been culled".
        let reach = match page.is_before_animal(own) {
            true => BEFORE,
            false => CLOSE,
        };
        *cue == Cue::Status
            && page.gap(at, own) <= reach
            && others.all(|it| page.gap(&it.spelt, at) >= page.gap(own, at))
    })
}

/// Whether the words show that a number is no death toll, in two turns of phrase where the tagger often
/// takes it for one. Any other sentence may tell of deaths in words that the lexicon lacks.
pub fn counts_the_living(
    page: &Page,
    sentence: &Range<usize>,
    figure: &Figure,
    all: &[Figure],
) -> bool {
    // "Cases rise to 450".
    let tells = |kinds| page.has_cue(sentence, kinds);
    if all.len() == 1 && tells(&[Cue::Total]) && tells(SICK) && !tells(DEAD) {
        return true;
    }
    // "92 died and 2,700 were infected".
    let own = &figure.spelt;
    let before = page.text[..own.start].strip_suffix(' ');
    let word = before.and_then(|it| it.rsplit(' ').next());
    let rest = own.end..sentence.end.max(own.end);
    let is_its_word = |(cue, at): &(Cue, _)| SICK.contains(cue) && page.gap(own, at) <= CLOSE;
    word.is_some_and(|it| page.reading.lexicon.is_and(it))
        && page.cues_in(&rest).iter().any(is_its_word)
        && !page.has_cue(&rest, DEAD)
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
