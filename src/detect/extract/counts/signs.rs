//! What the ranker looks at in a number. Each sign means the same in every language.

use super::candidates::{DEATHS, Fields, INCREASE, TOTAL};
use super::{Count, Kind};
use crate::detect::extract::page::Page;
use crate::lexicon::{Cue, NameKind};

pub const SICK: &[Cue] = &[Cue::Cases, Cue::Infection, Cue::OneCase];
pub const DEAD: &[Cue] = &[Cue::Deaths, Cue::OneDeath];
/// A word so many letters from its number weighs half as much as one that touches it.
const HALF_WEIGHT: f32 = 20.0;
/// Past so many letters, news has turned to the background.
const FAR: f32 = 3000.0;

/// A count among the others of its event.
pub struct Setting<'a, 'r> {
    pub page: &'a Page<'a, 'r>,
    pub count: &'a Count,
    pub all: &'a [&'a Count],
    /// What plain rules would choose.
    pub plain: Fields<Option<u32>>,
}

type Sign = (&'static str, fn(&Setting) -> f32);

macro_rules! flag {
    ($key:literal, $test:expr) => {
        ($key, |it| {
            let test: fn(&Setting) -> bool = $test;
            f32::from(test(it))
        })
    };
}

/// The signs of a number that the text states.
#[rustfmt::skip]
const STATED: &[Sign] = &[
    ("stated", |_| 3.0),
    flag!("plain-total", |it| it.plain[TOTAL] == Some(it.count.value)),
    flag!("plain-increase", |it| it.plain[INCREASE] == Some(it.count.value)),
    flag!("plain-deaths", |it| it.plain[DEATHS] == Some(it.count.value)),
    flag!("of-cases", |it| it.count.kind == Some(Kind::Cases)),
    flag!("of-deaths", |it| it.count.kind == Some(Kind::Deaths)),
    flag!("increase", |it| it.count.is_new),
    ("sick-before", |it| it.word(SICK, false)),
    ("sick-after", |it| it.word(SICK, true)),
    ("dead-before", |it| it.word(DEAD, false)),
    ("dead-after", |it| it.word(DEAD, true)),
    flag!("led-by-sick", |it| it.noun(false).is_some_and(|cue| SICK.contains(&cue))),
    flag!("led-by-dead", |it| it.noun(false).is_some_and(|cue| DEAD.contains(&cue))),
    flag!("led-by-status", |it| it.noun(false) == Some(Cue::Status)),
    flag!("followed-by-sick", |it| it.noun(true).is_some_and(|cue| SICK.contains(&cue))),
    flag!("followed-by-dead", |it| it.noun(true).is_some_and(|cue| DEAD.contains(&cue))),
    flag!("followed-by-status", |it| it.noun(true) == Some(Cue::Status)),
    ("confirmed-before", |it| it.word(&[Cue::Confirmed], false)),
    ("confirmed-after", |it| it.word(&[Cue::Confirmed], true)),
    ("new-before", |it| it.word(&[Cue::New], false)),
    ("new-after", |it| it.word(&[Cue::New], true)),
    ("status-beside", |it| it.beside(&[Cue::Status])),
    ("people-beside", |it| it.beside(&[Cue::People])),
    ("total-beside", |it| it.beside(&[Cue::Total, Cue::Spread])),
    ("recent-beside", |it| it.beside(&[Cue::Recent])),
    ("measure-beside", |it| it.beside(&[Cue::Measure])),
    flag!("sick-in-sentence", |it| it.tells(SICK)),
    flag!("dead-in-sentence", |it| it.tells(DEAD)),
    flag!("total-in-sentence", |it| it.tells(&[Cue::Total])),
    flag!("recent-in-sentence", |it| it.tells(&[Cue::Recent])),
    flag!("new-in-sentence", |it| it.tells(&[Cue::New])),
    flag!("doubt-in-sentence", |it| it.tells(&[Cue::Possibility, Cue::OtherCause, Cue::Denial])),
    flag!("work-in-sentence", |it| it.tells(&[Cue::Vaccination, Cue::Research, Cue::Campaign])),
    flag!("year-in-sentence", |it| it.page.numbers_in(&it.count.sentence).iter().any(|number| number.may_be_year)),
    flag!("disease-in-sentence", |it| it.page.names_in(&it.count.sentence).next().is_some()),
    flag!("country-in-sentence", |it| it.names_place(|kind| kind == NameKind::Own)),
    flag!("town-in-sentence", |it| it.names_place(|kind| kind != NameKind::Own)),
    ("depth", |it| ((it.page.sentence_number(it.count.range.start) - it.page.sentence_number(it.start())) as f32).ln_1p()),
    flag!("in-title", |it| it.is_in_title()),
    flag!("far", |it| it.page.gap(&(0..it.start()), &it.count.range) > FAR),
    ("size", |it| (it.count.value as f32).ln().min(12.0) / 4.0),
    flag!("one", |it| it.count.value == 1),
    flag!("millions", |it| it.count.value >= 1_000_000),
    flag!("in-words", |it| !it.page.text[it.count.range.clone()].starts_with(char::is_numeric)),
    flag!("rounded", |it| it.stated().any(|other| it.count.is_rounded_from(other))),
    flag!("exact", |it| it.stated().any(|other| other.is_rounded_from(it.count))),
    ("repeated", |it| (it.stated().filter(|other| other.value == it.count.value).count() as f32).ln()),
    ("crowded", |it| (it.neighbours().count() as f32).ln_1p()),
    flag!("opens-sentence", |it| it.neighbours().all(|other| it.precedes(other))),
    flag!("before-its-deaths", |it| it.neighbours().any(|other| {
        other.kind == Some(Kind::Deaths) && it.precedes(other) && other.value < it.count.value
    })),
    flag!("part-of-another", |it| it.neighbours().any(|other| {
        other.kind == it.count.kind && !it.precedes(other) && other.value > it.count.value
    })),
    flag!("largest", |it| it.rivals().all(|other| other.value <= it.count.value)),
    flag!("dwarfed", |it| it.rivals().any(|other| other.value / 2 >= it.count.value && it.page.has_cue(&other.sentence, &[Cue::Total]))),
    flag!("after-an-increase", |it| it.rivals().any(|other| {
        (other.is_new || it.page.has_cue(&other.sentence, &[Cue::Recent])) && !it.precedes(other) && other.value < it.count.value
    })),
    flag!("below-the-deaths", |it| it.plain[DEATHS].is_some_and(|deaths| deaths > it.count.value)),
];

/// The signs of a single case or death that no number states, as in "Man dies of rabies".
#[rustfmt::skip]
const IMPLIED: &[Sign] = &[
    ("implied", |_| 3.0),
    flag!("implied-by-cue", |it| it.count.is_firm()),
    flag!("implied-in-title", |it| it.is_in_title()),
    flag!("implied-person", |it| it.page.names_person(&it.count.sentence)),
    flag!("implied-person-in-head", |it| it.page.names_person(&it.page.head())),
    flag!("implied-people", |it| it.tells(&[Cue::People])),
    flag!("implied-new", |it| it.tells(&[Cue::New])),
    flag!("implied-many", |it| it.tells(&[Cue::Outbreak, Cue::Spread, Cue::Total])),
    flag!("implied-doubt", |it| it.page.cues_in(&it.count.sentence).iter().any(|(cue, _)| cue.speaks_against())),
    flag!("implied-alone", |it| it.rivals().next().is_none()),
    flag!("implied-beside-increase", |it| it.plain[INCREASE].is_some_and(|new| new > 1)),
    ("implied-beside-more", |it| {
        let most = it.stated().filter(|other| other.is_firm()).map(|other| other.value).max();
        (most.unwrap_or(1) as f32).ln() / 4.0
    }),
];

/// The signs' names, in the order of their numbers.
pub fn keys() -> impl Iterator<Item = &'static str> {
    STATED.iter().chain(IMPLIED).map(|sign| sign.0)
}

impl<'a> Setting<'a, '_> {
    /// Those that are not zero, each with its number.
    pub fn signs(&self) -> Vec<(u32, f32)> {
        let (first, signs) = match self.count.is_implied {
            true => (STATED.len() as u32, IMPLIED),
            false => (0, STATED),
        };
        let measured = (first..).zip(signs.iter().map(|sign| sign.1(self)));
        measured.filter(|(_, value)| *value != 0.0).collect()
    }

    /// How near the number's nearest word of these kinds is on one side, from 0 to 1.
    fn word(&self, kinds: &[Cue], is_after: bool) -> f32 {
        let words = self.count.words.iter();
        let fitting = words.filter(|it| it.is_after == is_after && kinds.contains(&it.cue));
        (fitting.map(|it| HALF_WEIGHT / (HALF_WEIGHT + it.distance))).fold(0.0, f32::max)
    }

    /// The nearest noun on one side, however far, unless another number of the event comes first.
    fn noun(&self, is_after: bool) -> Option<Cue> {
        let (own, sentence) = (&self.count.range, &self.count.sentence);
        let is_noun = |cue: &Cue| SICK.contains(cue) || DEAD.contains(cue) || *cue == Cue::Status;
        let nouns = |range| {
            self.page
                .cues_in(&range)
                .iter()
                .map(|it| it.0)
                .filter(is_noun)
        };
        let mut others = self.neighbours().filter(|it| self.precedes(it) == is_after);
        match is_after {
            true => nouns(own.end..others.next().map_or(sentence.end, |it| it.range.start)).next(),
            false => nouns(others.last().map_or(sentence.start, |it| it.range.end)..own.start)
                .next_back(),
        }
    }

    fn beside(&self, kinds: &[Cue]) -> f32 {
        self.word(kinds, false).max(self.word(kinds, true))
    }

    fn tells(&self, kinds: &[Cue]) -> bool {
        self.page.has_cue(&self.count.sentence, kinds)
    }

    fn names_place(&self, is_wanted: fn(NameKind) -> bool) -> bool {
        (self.page.places_in(&self.count.sentence)).any(|it| is_wanted(it.kind))
    }

    /// The main event is told from the top of the article, and any other from its first number.
    fn start(&self) -> usize {
        match self.count.topic == self.page.main {
            true => 0,
            false => self.all[0].range.start,
        }
    }

    fn is_in_title(&self) -> bool {
        self.page.title().contains(&self.count.range.start)
    }

    fn precedes(&self, other: &Count) -> bool {
        self.count.range.start < other.range.start
    }

    fn stated(&self) -> impl Iterator<Item = &'a Count> {
        self.all.iter().copied().filter(|it| !it.is_implied)
    }

    /// The other numbers of its sentence.
    fn neighbours(&self) -> impl Iterator<Item = &'a Count> {
        (self.stated())
            .filter(|it| it.sentence == self.count.sentence && it.range != self.count.range)
    }

    /// The other firm counts of its kind.
    fn rivals(&self) -> impl Iterator<Item = &'a Count> {
        let own = self.count;
        (self.stated()).filter(|it| it.is_firm() && it.kind == own.kind && it.range != own.range)
    }
}
