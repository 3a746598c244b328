//! What the ranker looks at in a number. Each sign means the same in every language.

use super::Count;
use super::roles::Role::{self, Cases, Deaths, Elsewhere, NewCases, NewDeaths, Part};
use crate::detect::extract::page::Page;
use crate::lexicon::{Cue, NameKind};

pub const SICK: &[Cue] = &[Cue::Cases, Cue::Infection, Cue::OneCase];
pub const DEAD: &[Cue] = &[Cue::Deaths, Cue::OneDeath];
/// Past so many letters, news has turned to the background.
const FAR: f32 = 3000.0;

/// A count among the others of its event.
pub struct Setting<'a, 'r> {
    pub page: &'a Page<'a, 'r>,
    pub count: &'a Count,
    pub all: &'a [&'a Count],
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
    ("cases", |it| it.chance(&[Cases])),
    ("new-cases", |it| it.chance(&[NewCases])),
    ("deaths", |it| it.chance(&[Deaths])),
    ("new-deaths", |it| it.chance(&[NewDeaths])),
    ("part", |it| it.chance(&[Part])),
    ("elsewhere", |it| it.chance(&[Elsewhere])),
    ("no-count", |it| it.chance(&[Role::None])),
    ("log-cases", |it| it.log_chance(&[Cases])),
    ("log-new-cases", |it| it.log_chance(&[NewCases])),
    ("log-deaths", |it| it.log_chance(&[Deaths])),
    ("log-sick", |it| it.log_chance(Role::SICK)),
    ("log-dead", |it| it.log_chance(Role::DEAD)),
    ("larger-cases", |it| it.rival(Cases, Setting::is_larger)),
    ("larger-new-cases", |it| it.rival(NewCases, Setting::is_larger)),
    ("larger-deaths", |it| it.rival(Deaths, Setting::is_larger)),
    ("smaller-cases", |it| it.rival(Cases, Setting::is_smaller)),
    ("smaller-new-cases", |it| it.rival(NewCases, Setting::is_smaller)),
    ("smaller-deaths", |it| it.rival(Deaths, Setting::is_smaller)),
    ("smaller-new-deaths", |it| it.rival(NewDeaths, Setting::is_smaller)),
    ("same-cases", |it| it.rival(Cases, Setting::is_same)),
    ("same-new-cases", |it| it.rival(NewCases, Setting::is_same)),
    ("same-deaths", |it| it.rival(Deaths, Setting::is_same)),
    ("earlier-cases", |it| it.rival(Cases, Setting::is_earlier)),
    ("earlier-new-cases", |it| it.rival(NewCases, Setting::is_earlier)),
    ("earlier-deaths", |it| it.rival(Deaths, Setting::is_earlier)),
    ("beside-its-cases", |it| it.rival(Cases, |it, other| it.is_beside(other) && other.value > it.count.value)),
    ("beside-its-deaths", |it| it.rival(Deaths, |it, other| it.is_beside(other) && it.is_smaller(other))),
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
    flag!("part-of-another", |it| it.neighbours().any(|other| {
        other.kind == it.count.kind && !it.precedes(other) && other.value > it.count.value
    })),
    flag!("largest", |it| it.rivals().all(|other| other.value <= it.count.value)),
];

/// The signs of a single case or death that no number states, as in "Man dies of rabies".
#[rustfmt::skip]
const IMPLIED: &[Sign] = &[
    ("implied", |_| 3.0),
    flag!("implied-by-cue", |it| it.page.has_cue(&it.count.range, &[Cue::OneCase, Cue::OneDeath])),
    ("implied-case", |it| it.chance(&[Cases])),
    ("implied-new-case", |it| it.chance(&[NewCases])),
    ("implied-death", |it| it.chance(Role::DEAD)),
    ("implied-log-sick", |it| it.log_chance(Role::SICK)),
    ("implied-log-dead", |it| it.log_chance(Role::DEAD)),
    ("implied-beside-cases", |it| it.rival(Cases, Setting::is_larger)),
    ("implied-beside-deaths", |it| it.rival(Deaths, Setting::is_larger)),
    flag!("implied-in-title", |it| it.is_in_title()),
    flag!("implied-beside-number", |it| it.neighbours().any(|other| other.kind == it.count.kind)),
    flag!("implied-person", |it| it.page.names_person(&it.count.sentence)),
    flag!("implied-person-in-head", |it| it.page.names_person(&it.page.head())),
    flag!("implied-people", |it| it.tells(&[Cue::People])),
    flag!("implied-new", |it| it.tells(&[Cue::New])),
    flag!("implied-many", |it| it.tells(&[Cue::Outbreak, Cue::Spread, Cue::Total])),
    flag!("implied-doubt", |it| it.page.cues_in(&it.count.sentence).iter().any(|(cue, _)| cue.speaks_against())),
    flag!("implied-alone", |it| it.rivals().next().is_none()),
    ("implied-beside-increase", |it| it.rival(NewCases, Setting::is_larger)),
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

    /// The tagger's probability for these roles, doubled so that the penalty holds its weight back less.
    fn chance(&self, roles: &[Role]) -> f32 {
        2.0 * self.count.roles.of(roles)
    }

    fn log_chance(&self, roles: &[Role]) -> f32 {
        (self.count.roles.of(roles) + 0.01).ln() / 2.0
    }

    /// The same for the likeliest in a role among the other numbers that pass a test.
    fn rival(&self, role: Role, test: fn(&Self, &Count) -> bool) -> f32 {
        let others = self
            .stated()
            .filter(|it| it.is_present && it.range != self.count.range && test(self, it));
        2.0 * others.map(|it| it.roles.of(&[role])).fold(0.0, f32::max)
    }

    fn is_larger(&self, other: &Count) -> bool {
        f64::from(other.value) > 1.3 * f64::from(self.count.value)
    }

    fn is_smaller(&self, other: &Count) -> bool {
        other.value < self.count.value
    }

    fn is_same(&self, other: &Count) -> bool {
        other.value == self.count.value
    }

    fn is_earlier(&self, other: &Count) -> bool {
        !self.precedes(other) && !self.is_same(other)
    }

    fn is_beside(&self, other: &Count) -> bool {
        other.sentence == self.count.sentence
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
