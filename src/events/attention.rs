//! Why an event deserves attention, and how much.

use std::fmt;

use chrono::{Days, NaiveDate};
use rustc_hash::FxHashMap;

use super::tracking::State;
use super::{Measure, Outbreak, Period, Status};

const MANY_DEATHS: u64 = 10;
/// With less news than this behind it, a workspace cannot tell that a disease is new to a country.
const MEMORY: i64 = 180;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It was dismissed or closed, and has changed materially since.
    Returned,
    Undiagnosed,
    Severe,
    NewToPlace,
    Rising,
    Deaths(u64),
}

impl Reason {
    fn weight(self) -> u32 {
        match self {
            Self::Undiagnosed => 50,
            Self::Severe | Self::Returned => 30,
            Self::NewToPlace | Self::Rising => 25,
            Self::Deaths(deaths) => 10 * deaths.ilog10().min(3) + 5,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Returned => "has come back",
            Self::Undiagnosed => "undiagnosed",
            Self::Severe => "severe disease",
            Self::NewToPlace => "new to the country",
            Self::Rising => "rising",
            Self::Deaths(_) => "many deaths",
        })
    }
}

/// More comes first. An event that has ended or was put aside follows all others.
pub(super) fn attention(outbreak: &Outbreak) -> impl Ord + use<> {
    let state = outbreak.tracking.state;
    let weight: u32 = outbreak.reasons.iter().map(|it| it.weight()).sum();
    (
        !state.is_put_aside(),
        outbreak.status != Status::Ended,
        weight + if state == State::Watched { 40 } else { 0 },
    )
}

pub(super) fn give_reasons(outbreaks: &mut [Outbreak], period: Option<Period>) {
    let (mut in_place, mut anywhere) = (FxHashMap::default(), FxHashMap::default());
    for (outbreak, first) in outbreaks.iter().filter_map(|it| Some((it, it.first?))) {
        let earlier = |day: &mut NaiveDate| *day = first.min(*day);
        earlier(
            in_place
                .entry((outbreak.disease.clone(), outbreak.place.clone()))
                .or_insert(first),
        );
        earlier(anywhere.entry(outbreak.disease.clone()).or_insert(first));
    }
    for outbreak in outbreaks {
        let disease = outbreak.disease.known();
        let is_undiagnosed = disease.is_some_and(|it| it.id() == "undiagnosed");
        // It is new there if it has spread from elsewhere, or if a long record lacks it.
        let is_new = outbreak.first.zip(period).is_some_and(|(first, period)| {
            in_place[&(outbreak.disease.clone(), outbreak.place.clone())] == first
                && ((first - period.first).num_days() >= MEMORY
                    || disease.is_some_and(|it| it.is_severe())
                        && (first - anywhere[&outbreak.disease]).num_days() >= 7)
                && (period.last - first).num_days() < 30
        });
        let is_country = outbreak.place.known().is_some_and(|it| it.is_country());
        let reasons = [
            outbreak.tracking.has_returned.then_some(Reason::Returned),
            is_undiagnosed.then_some(Reason::Undiagnosed),
            disease
                .is_some_and(|it| it.is_severe())
                .then_some(Reason::Severe),
            (is_new && is_country && disease.is_some() && !is_undiagnosed)
                .then_some(Reason::NewToPlace),
            (outbreak.status == Status::Rising
                || period.is_some_and(|it| cases_rise(outbreak, it.last)))
            .then_some(Reason::Rising),
            outbreak
                .deaths
                .filter(|&it| it >= MANY_DEATHS)
                .map(Reason::Deaths),
        ];
        outbreak.reasons = reasons.into_iter().flatten().collect();
        outbreak
            .reasons
            .sort_by_key(|it| std::cmp::Reverse(it.weight()));
    }
}

/// Whether the cases have grown by half within the last two weeks.
fn cases_rise(outbreak: &Outbreak, now: NaiveDate) -> bool {
    let line = || outbreak.curves.line(Measure::Cases);
    let before = line()
        .rfind(|it| it.date <= now.checked_sub_days(Days::new(14)))
        .or(line().next());
    before
        .zip(outbreak.cases)
        .is_some_and(|(before, cases)| has_grown(before.value, cases))
}

/// Whether a count is higher by half, and by more than a case or two.
pub(super) fn has_grown(before: u64, now: u64) -> bool {
    now.saturating_sub(before) >= before.div_ceil(2).max(3)
}
