//! Choosing an event's total, increase and deaths among its numbers, or choosing none.
//!
//! For each field, a conditional logit gives every number a probability beside that of "not stated".
//! Numbers of one value pool theirs, since news repeats its main figures.

use std::ops::Range;
use std::sync::LazyLock;

use super::signs::{self, Setting};
use super::{Count, Kind};
use crate::detect::extract::page::Page;
use crate::detect::learned::{Choice, Linear, rounded};

/// No number is given that is less likely than this.
const LEAST_LIKELY: f32 = 0.3;
/// Only the first so many numbers of an event are weighed.
const MOST_NUMBERS: usize = 60;
const FEW: u32 = 9;
const PENALTY: f64 = 2.0;

/// Something for each of the total, the increase and the deaths.
pub type Fields<T> = [T; 3];

/// The numbers that an event's counts are chosen from.
#[derive(Default)]
pub struct Candidates(Vec<Candidate>);

pub struct Candidate {
    pub value: u32,
    pub range: Range<usize>,
    signs: Vec<(u32, f32)>,
}

/// An event whose counts somebody has labelled.
pub struct Lesson {
    pub candidates: Candidates,
    /// The right values, which are none where the text states none. A field that was not asked for
    /// has no list.
    pub answers: Fields<Option<Vec<u32>>>,
    /// How much it counts beside the others.
    pub weight: f32,
}

pub struct Ranker(Fields<Linear>);

impl Candidates {
    pub(in crate::detect::extract) fn of(page: &Page, counts: &[&Count]) -> Self {
        let (mut counts, implied): (Vec<&Count>, Vec<_>) =
            counts.iter().partition(|it| !it.is_implied);
        counts.truncate(MOST_NUMBERS);
        counts.extend(implied);
        let plain = plain_choice(page, &counts).map(|it| Some(it?.value));
        let candidate = |count: &&Count| Candidate {
            value: count.value,
            range: count.range.clone(),
            signs: Setting::new(page, count, &counts, plain).signs(),
        };
        Self(counts.iter().map(candidate).collect())
    }
}

impl Ranker {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Ranker> = LazyLock::new(|| {
            let file = include_str!("../../../../assets/count-weights.toml");
            let rows: toml::Table = toml::from_str(file).expect("`Ranker::to_toml` wrote them");
            let weight = |key, field: usize| rows[key][field].as_float().unwrap_or_default() as f32;
            Ranker(
                [0, 1, 2]
                    .map(|field| Linear(signs::keys().map(|key| weight(key, field)).collect())),
            )
        });
        &SHIPPED
    }

    pub fn fit(lessons: &[&Lesson]) -> Self {
        Self([0, 1, 2].map(|field| {
            let choices = lessons.iter().filter_map(|lesson| {
                let (answers, candidates) = (lesson.answers[field].as_ref()?, &lesson.candidates.0);
                let options = candidates
                    .iter()
                    .map(|it| (&it.signs[..], answers.contains(&it.value)));
                Some(Choice {
                    options: options.collect(),
                    weight: lesson.weight,
                })
            });
            Linear::fit_choices(&Vec::from_iter(choices), signs::keys().count(), PENALTY)
        }))
    }

    pub fn to_toml(&self) -> String {
        let row = |(nth, key): (usize, &str)| {
            format!(
                "{key} = {:?}\n",
                self.0.each_ref().map(|it| rounded(it.0[nth]))
            )
        };
        let header =
            "# Each sign's weights for the total, the increase and the deaths. See docs/places.md.";
        format!(
            "{header}\n\n{}",
            String::from_iter(signs::keys().enumerate().map(row))
        )
    }

    /// A total is never below the increase or the deaths, and only a few cases are all fatal. Of two
    /// counts that disagree, the likelier stays.
    pub fn choose<'c>(&self, candidates: &'c Candidates) -> Fields<Option<&'c Candidate>> {
        let mut chosen = self.0.each_ref().map(|it| likeliest(it, &candidates.0));
        for part in [2, 1] {
            if let (Some(total), Some(some)) = (chosen[0], chosen[part])
                && total.0.value < some.0.value + u32::from(part == 2 && some.0.value > FEW)
            {
                chosen[if total.1 < some.1 { 0 } else { part }] = None;
            }
        }
        chosen.map(|it| Some(it?.0))
    }
}

/// The likeliest place of the likeliest value, with that value's probability.
fn likeliest<'c>(weights: &Linear, candidates: &'c [Candidate]) -> Option<(&'c Candidate, f32)> {
    let odds = Vec::from_iter(
        candidates
            .iter()
            .map(|it| weights.log_odds(&it.signs).exp()),
    );
    let all = 1.0 + odds.iter().sum::<f32>();
    let pooled = |value: u32| {
        let alike = candidates
            .iter()
            .zip(&odds)
            .filter(|it| it.0.value == value);
        alike.map(|it| it.1).sum::<f32>() / all
    };
    let scored = (candidates.iter().zip(&odds)).map(|(it, own)| (it, pooled(it.value), own));
    let best = (scored.rev()).max_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(b.2)))?;
    (best.1 >= LEAST_LIKELY).then_some((best.0, best.1))
}

/// What plain rules would choose, which is the ranker's strongest sign: news gives its own figures
/// first, and a total is larger than its parts.
fn plain_choice<'c>(page: &Page, counts: &[&'c Count]) -> Fields<Option<&'c Count>> {
    let rank = |count: &Count| {
        let depth = (page.sentence_number(count.range.start) as f32).ln();
        0.6 * (count.value as f32).ln_1p() - 2.0 * depth + f32::from(count.is_total())
    };
    let best = |kind, is_new, least: u32| {
        let fits = |it: &&Count| it.kind == Some(kind) && it.is_new == is_new && it.value >= least;
        let fitting = || {
            (counts.iter().copied())
                .filter(|it| it.is_firm() && !it.is_implied)
                .filter(fits)
        };
        let first = fitting().rev().max_by(|a, b| rank(a).total_cmp(&rank(b)))?;
        Some(
            fitting()
                .find(|it| first.is_rounded_from(it))
                .unwrap_or(first),
        )
    };
    let (increase, deaths) = (best(Kind::Cases, true, 0), best(Kind::Deaths, false, 0));
    // A total that is below the increase or the deaths is that of a part, such as those in one town.
    let least = [increase, deaths]
        .into_iter()
        .flatten()
        .map(|it| it.value)
        .max();
    [
        best(Kind::Cases, false, least.unwrap_or(0)),
        increase,
        deaths,
    ]
}
