//! The numbers of one event, each with its signs and the fields that it could fill.

use std::ops::Range;

use super::signs::{DEAD, SICK, Setting};
use super::{Count, Kind};
use crate::detect::extract::page::Page;
use crate::lexicon::Cue;

/// Only the first so many numbers of an event are weighed.
const MOST_NUMBERS: usize = 60;

/// Something for each of the total, the increase and the deaths.
pub type Fields<T> = [T; 3];
pub(super) const TOTAL: usize = 0;
pub(super) const INCREASE: usize = 1;
pub(super) const DEATHS: usize = 2;
pub(super) const FIELDS: Fields<usize> = [TOTAL, INCREASE, DEATHS];

/// The numbers that an event's counts are chosen from.
pub struct Candidates(Vec<Candidate>);

pub struct Candidate {
    pub value: u32,
    pub range: Range<usize>,
    pub(super) signs: Vec<(u32, f32)>,
    may_fill: Fields<bool>,
    pub(super) is_new: bool,
}

impl Candidates {
    pub(in crate::detect::extract) fn of(page: &Page, counts: &[&Count]) -> Self {
        let (mut counts, implied): (Vec<&Count>, Vec<_>) =
            counts.iter().partition(|it| !it.is_implied);
        counts.truncate(MOST_NUMBERS);
        counts.extend(implied);
        let plain = plain_choice(page, &counts).map(|it| Some(it?.value));
        // A number that can fill no field still tells about the others, and needs no signs itself.
        let candidate = |&count: &&Count| {
            let (may_fill, all) = (fields_for(page, count), &counts[..]);
            may_fill.contains(&true).then(|| Candidate {
                value: count.value,
                range: count.range.clone(),
                signs: Setting {
                    page,
                    count,
                    all,
                    plain,
                }
                .signs(),
                is_new: count.is_new,
                may_fill,
            })
        };
        Self(counts.iter().filter_map(candidate).collect())
    }

    pub(super) fn for_field(&self, field: usize) -> impl Iterator<Item = &Candidate> {
        self.0.iter().filter(move |it| it.may_fill[field])
    }
}

/// The fields that a count could fill at all. The ranker never guesses where no word says what a number
/// counts, and takes neither last year's cases nor the dead of a flood after which cholera is feared.
fn fields_for(page: &Page, count: &Count) -> Fields<bool> {
    let tells = |kinds| !count.is_implied && page.has_cue(&count.sentence, kinds);
    let is_sick =
        count.kind == Some(Kind::Cases) || tells(SICK) || tells(&[Cue::Confirmed, Cue::Total]);
    let is_dead = count.kind == Some(Kind::Deaths) || tells(DEAD);
    let is_of_other_cause = page.has_cue(&count.sentence, &[Cue::OtherCause])
        && page.names_in(&count.sentence).next().is_none();
    [is_sick, is_sick, is_dead && !is_of_other_cause].map(|may| may && count.is_present)
}

/// What plain rules would choose, which is itself a sign: news gives its own figures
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
