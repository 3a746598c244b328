//! The numbers of one event, each with its signs and the fields that it could fill.

use std::ops::Range;

use super::roles::Role;
use super::signs::Setting;
use super::{Count, Kind};
use crate::detect::extract::page::Page;
use crate::lexicon::Cue;

/// Only the first so many numbers of an event are weighed.
const MOST_NUMBERS: usize = 60;
/// A number is passed over if the tagger is so sure that it counts nobody.
const HOPELESS: f32 = 0.97;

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
        // A number that can fill no field still tells about the others, and needs no signs itself.
        let candidate = |&count: &&Count| {
            let (may_fill, all) = (fields_for(page, count), &counts[..]);
            may_fill.contains(&true).then(|| Candidate {
                value: count.value,
                range: count.range.clone(),
                signs: Setting { page, count, all }.signs(),
                is_new: count.is_new(),
                may_fill,
            })
        };
        Self(counts.iter().filter_map(candidate).collect())
    }

    pub(super) fn for_field(&self, field: usize) -> impl Iterator<Item = &Candidate> {
        self.0.iter().filter(move |it| it.may_fill[field])
    }
}

/// The fields that a count could fill at all. Neither last year's cases are taken, nor the dead of a
/// flood after which cholera is feared.
fn fields_for(page: &Page, count: &Count) -> Fields<bool> {
    let may_be = |kind| !count.is_implied || count.kind == Some(kind);
    let is_of_other_cause = page.has_cue(&count.sentence, &[Cue::OtherCause])
        && page.names_in(&count.sentence).next().is_none();
    let (is_sick, is_dead) = (
        may_be(Kind::Cases),
        may_be(Kind::Deaths) && !is_of_other_cause,
    );
    let is_count = count.is_implied || count.roles.of(&[Role::None]) < HOPELESS;
    let is_increase = is_sick && (!count.is_implied || count.is_new());
    [is_sick, is_increase, is_dead].map(|may| may && is_count && count.is_present)
}
