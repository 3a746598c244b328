//! What the tagger sees around a number: runs of letters and kinds of word, which fade with distance.

use std::ops::Range;

use super::super::figures::Figure;
use super::spelling::{self, Gram};
use crate::detect::extract::page::{Page, within};
use crate::lexicon::{Cue, Host, NameKind};

/// A word so far from a number weighs half as much as one that touches it, and past the reach nothing.
const HALF_WEIGHT: f32 = 15.0;
const REACH: f32 = 100.0;
/// Where a sentence is judged for one case or death, letters so far from a noun weigh half.
const HALF_OF_ONE: f32 = 10.0;
const TOUCHING: f32 = 2.0;
/// A word that is nearer to another number keeps this share of its weight.
const SHARED_WORD: f32 = 0.6;
const GRAM_WEIGHT: f32 = 0.85;
const KIND_WEIGHT: f32 = 1.5;

/// The kinds of word that every language has, besides the cues.
const KINDS: [&str; 6] = ["person", "animal", "country", "town", "disease", "day"];
const PERSON: usize = Cue::ALL.len();
const NOUNS: [Cue; 7] = [
    Cue::Cases,
    Cue::Deaths,
    Cue::Infection,
    Cue::Confirmed,
    Cue::People,
    Cue::OneCase,
    Cue::OneDeath,
];

/// Where a word stands. A run of letters has a feature for each of the first three, and a kind of word
/// has one for each.
#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
    /// In a sentence that is judged as a whole, for the one case or death that it may imply.
    OfOne,
    JustBefore,
    JustAfter,
    Beside,
    InSentence,
}

const SIDES: [&str; 7] = [
    "before",
    "after",
    "of-one",
    "just-before",
    "just-after",
    "beside",
    "in-sentence",
];
pub const PER_GRAM: usize = 3;

/// A number's value, between those of its neighbours in the sentence.
struct Shape {
    values: [Option<u32>; 3],
    is_in_title: bool,
    is_in_words: bool,
}

type Trait = (&'static str, fn(&Shape) -> bool);

const TRAITS: [Trait; 10] = [
    ("number", |_| true),
    ("in-title", |it| it.is_in_title),
    ("in-words", |it| it.is_in_words),
    ("round", |it| {
        it.values[1].is_some_and(|it| it >= 100 && it % 10u32.pow(it.ilog10() - 1) == 0)
    }),
    ("first", |it| it.values[0].is_none()),
    ("last", |it| it.values[2].is_none()),
    ("below-previous", |it| it.values[1] < it.values[0]),
    ("above-previous", |it| {
        it.values[0].is_some() && it.values[1] > it.values[0]
    }),
    ("below-next", |it| it.values[1] < it.values[2]),
    ("above-next", |it| {
        it.values[2].is_some() && it.values[1] > it.values[2]
    }),
];
/// Each size is four times the last.
const SIZES: u32 = 8;
const FIRST_SIZE: u32 = TRAITS.len() as u32;
/// The features of a sentence with numbers, and of one without.
const SENTENCES: [&str; 2] = ["sentence", "sentence-without-number"];
const FIRST_SENTENCE: u32 = FIRST_SIZE + SIZES;
const FIRST_KIND: usize = FIRST_SENTENCE as usize + SENTENCES.len();
/// So many features mean the same in every language. They come first.
pub const SHARED: usize = FIRST_KIND + (Cue::ALL.len() + KINDS.len()) * SIDES.len();

/// The names of the shared features, in the order of their numbers.
pub fn keys() -> impl Iterator<Item = String> {
    let kinds = Cue::ALL.map(Cue::as_str).into_iter().chain(KINDS);
    (TRAITS.map(|it| it.0.to_owned()).into_iter())
        .chain((0..SIZES).map(|size| format!("size-{size}")))
        .chain(SENTENCES.map(str::to_owned))
        .chain(kinds.flat_map(|kind| SIDES.map(|side| format!("{kind}-{side}"))))
}

struct Word {
    /// The first of its features.
    feature: u32,
    at: Range<f32>,
    weight: f32,
}

impl Word {
    fn on(&self, side: Side, value: f32) -> (u32, f32) {
        (self.feature + side as u32, self.weight * value)
    }
}

/// One sentence. All its ranges are distances from its start.
pub struct Context {
    numbers: Vec<(Range<f32>, Shape)>,
    grams: Vec<Word>,
    kinds: Vec<Word>,
    /// The words for the sick, the dead and people, in order.
    nouns: Vec<Range<f32>>,
}

impl Context {
    /// `number` gives the first feature of a run of letters, if it has any.
    pub fn new(
        page: &Page,
        sentence: &Range<usize>,
        figures: &[Figure],
        mut number: impl FnMut(Gram) -> Option<u32>,
    ) -> Self {
        let spelt = figures.iter().map(|it| &it.spelt);
        let names = page.names_in(sentence).map(|it| &it.form);
        let (runs, distances) = spelling::read(page.text, sentence, spelt, names);
        let mut grams = Vec::with_capacity(runs.len());
        grams.extend(runs.into_iter().filter_map(|run| {
            Some(Word {
                feature: number(run.gram)?,
                weight: GRAM_WEIGHT * if run.is_dense { 2.0 } else { 1.0 },
                at: run.at,
            })
        }));
        let distance = |at: usize| distances[at.min(sentence.end) - sentence.start];
        let value = |nth: usize| figures.get(nth).map(|it| it.number.value.unwrap_or(0));
        let number = |(nth, figure): (usize, &Figure)| {
            let shape = Shape {
                values: [
                    nth.checked_sub(1).and_then(value),
                    value(nth),
                    value(nth + 1),
                ],
                is_in_title: sentence.start == 0,
                is_in_words: !page.text[figure.number.range.clone()].starts_with(char::is_numeric),
            };
            (
                distance(figure.spelt.start)..distance(figure.spelt.end),
                shape,
            )
        };
        let kind = |(kind, at): (usize, &Range<usize>)| Word {
            feature: (FIRST_KIND + kind * SIDES.len()) as u32,
            at: distance(at.start)..distance(at.end),
            weight: KIND_WEIGHT,
        };
        let kinds = kinds_in(page, sentence);
        let is_noun = |kind: usize| kind == PERSON || NOUNS.iter().any(|&cue| cue as usize == kind);
        let nouns = kinds.iter().filter(|it| is_noun(it.0));
        Self {
            nouns: nouns
                .map(|(_, at)| distance(at.start)..distance(at.end))
                .collect(),
            numbers: figures.iter().enumerate().map(number).collect(),
            kinds: kinds.into_iter().map(kind).collect(),
            grams,
        }
    }

    /// The features of the `nth` number.
    pub fn of_number(&self, nth: usize) -> Vec<(u32, f32)> {
        let (own, shape) = &self.numbers[nth];
        let previous = self.numbers[..nth].last().map_or(f32::MIN, |it| it.0.end);
        let next = self.numbers.get(nth + 1).map_or(f32::MAX, |it| it.0.start);
        let placed = |word: &Word| {
            let (side, distance, to_other) = match word.at.end > own.end {
                true => (Side::After, word.at.start - own.end, next - word.at.end),
                false => (
                    Side::Before,
                    own.start - word.at.end,
                    word.at.start - previous,
                ),
            };
            let share = if to_other < distance {
                SHARED_WORD
            } else {
                1.0
            };
            (
                side,
                distance,
                share * HALF_WEIGHT / (HALF_WEIGHT + distance.max(0.0)),
            )
        };
        let near = [own.start - REACH, own.end + REACH];
        let [from, to] = near.map(|at| self.grams.partition_point(|it| it.at.end < at));
        let mut features = Vec::with_capacity(to - from + 64);
        let traits = (0..).zip(TRAITS).filter(|(_, it)| it.1(shape));
        let size = (shape.values[1].unwrap_or(0).max(1).ilog2() / 2).min(SIZES - 1);
        features.extend(
            traits
                .map(|it| (it.0, 1.0))
                .chain([(FIRST_SIZE + size, 1.0)]),
        );
        features.extend(self.grams[from..to].iter().map(|gram| {
            let (side, _, value) = placed(gram);
            gram.on(side, value)
        }));
        // A list of thousands of numbers may be one sentence, of which only the near part tells anything.
        let far = [own.start - 4.0 * REACH, own.end + 4.0 * REACH];
        let [from, to] = far.map(|at| self.kinds.partition_point(|it| it.at.start < at));
        for kind in &self.kinds[from..to] {
            let (side, distance, value) = placed(kind);
            features.push(kind.on(Side::InSentence, 0.27));
            if distance <= REACH {
                features.extend([kind.on(side, value), kind.on(Side::Beside, 0.7 * value)]);
            }
            if distance <= TOUCHING {
                let is_after = matches!(side, Side::After);
                features.push(kind.on(
                    if is_after {
                        Side::JustAfter
                    } else {
                        Side::JustBefore
                    },
                    0.7,
                ));
            }
        }
        features
    }

    /// The features that tell whether the sentence is of one sick or dead person.
    pub fn of_sentence(&self) -> Vec<(u32, f32)> {
        // A long sentence speaks no louder than a short one.
        let each = 1.5 / (self.grams.len() as f32 + 30.0).sqrt();
        // The article or the ending that makes a noun singular stands close to it.
        let grams = self.grams.iter().map(|gram| {
            let next = self.nouns.partition_point(|it| it.start < gram.at.start);
            let around = self.nouns[next.saturating_sub(1)..].iter().take(2);
            let gaps = around.map(|it| (it.start - gram.at.end).max(gram.at.start - it.end));
            let gap = gaps.fold(f32::MAX, f32::min).max(0.0);
            gram.on(Side::OfOne, each + 0.7 * HALF_OF_ONE / (HALF_OF_ONE + gap))
        });
        let kinds = self.kinds.iter().map(|it| it.on(Side::OfOne, 0.7));
        let own = FIRST_SENTENCE + u32::from(self.numbers.is_empty());
        grams.chain(kinds).chain([(own, 1.0)]).collect()
    }
}

/// The cues and other kinds of word in a sentence, in order, each with the number of its kind.
fn kinds_in<'p>(page: &'p Page, sentence: &Range<usize>) -> Vec<(usize, &'p Range<usize>)> {
    let [person, animal, country, town, disease, day] = std::array::from_fn(|nth| PERSON + nth);
    let cues = page
        .cues_in(sentence)
        .iter()
        .map(|(cue, at)| (*cue as usize, at));
    let hosts = within(&page.hosts, sentence, |it| it.1.start).iter();
    let hosts = hosts.map(|(host, at)| (if *host == Host::Human { person } else { animal }, at));
    let places = page.places_in(sentence);
    let places = places.map(|it| {
        (
            if it.kind == NameKind::Own {
                country
            } else {
                town
            },
            &it.range,
        )
    });
    let names = page.names_in(sentence).map(|it| (disease, &it.form));
    let days = within(&page.days, sentence, |it| it.range.start).iter();
    let days = days.map(|it| (day, &it.range));
    let mut all = Vec::from_iter(cues.chain(hosts).chain(places).chain(names).chain(days));
    all.sort_by_key(|(_, at)| at.start);
    all
}
