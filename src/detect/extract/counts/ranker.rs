//! Choosing an event's total, increase and deaths among its numbers, or choosing none.
//!
//! For each field, a conditional logit gives every number a probability beside that of "not stated".
//! Numbers of one value pool theirs, since news repeats its main figures.

use std::sync::LazyLock;

use super::candidates::{Candidate, Candidates, DEATHS, FIELDS, Fields, INCREASE, TOTAL};
use super::signs;
use crate::detect::learned::{Choice, Linear, rounded};

/// No number is given that is less likely than this.
const LEAST_LIKELY: f32 = 0.3;
/// An outbreak of more cases than this is taken to have survivors.
const FEW: u32 = 9;
/// Cases that are so many times the total are those of a wider area or a longer time.
const WIDER: u32 = 3;
const PENALTY: f64 = 2.0;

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

impl Ranker {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Ranker> = LazyLock::new(|| {
            let file = include_str!("../../../../assets/count-weights.toml");
            let rows: toml::Table = toml::from_str(file).expect("`Ranker::to_toml` wrote them");
            let weight = |key, field: usize| rows[key][field].as_float().unwrap_or_default() as f32;
            Ranker(
                FIELDS.map(|field| Linear(signs::keys().map(|key| weight(key, field)).collect())),
            )
        });
        &SHIPPED
    }

    pub fn fit(lessons: &[&Lesson]) -> Self {
        Self(FIELDS.map(|field| {
            let choices = lessons.iter().filter_map(|lesson| {
                let answers = lesson.answers[field].as_ref()?;
                let candidates = lesson.candidates.for_field(field);
                let options = candidates.map(|it| (&it.signs[..], answers.contains(&it.value)));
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

    /// A total is above the increase and never below the deaths, and only a few cases are all fatal. Of
    /// two counts that disagree, the likelier stays. Deaths among far more cases than the total, as a
    /// country's are beside a province's total, go however likely they are.
    pub fn choose<'c>(&self, candidates: &'c Candidates) -> Fields<Option<&'c Candidate>> {
        let mut chosen = FIELDS
            .map(|field| likeliest(&self.0[field], &Vec::from_iter(candidates.for_field(field))));
        // The main figure of a report is sometimes an increase, which is then no total.
        let increase = chosen[TOTAL].take_if(|it| it.0.is_new);
        chosen[INCREASE] = chosen[INCREASE].or(increase);
        for (part, most_alike) in [(DEATHS, FEW), (INCREASE, 0)] {
            if let (Some(total), Some(some)) = (chosen[TOTAL], chosen[part])
                && total.0.value < some.0.value + u32::from(some.0.value > most_alike)
            {
                chosen[if total.1 < some.1 { TOTAL } else { part }] = None;
            }
        }
        if let Some((total, _)) = chosen[TOTAL] {
            chosen[DEATHS]
                .take_if(|it| it.0.among.is_some_and(|cases| cases / WIDER > total.value));
        }
        chosen.map(|it| Some(it?.0))
    }
}

/// The likeliest place of the likeliest value, with that value's probability.
fn likeliest<'c>(weights: &Linear, candidates: &[&'c Candidate]) -> Option<(&'c Candidate, f32)> {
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
    (best.1 >= LEAST_LIKELY).then_some((*best.0, best.1))
}
