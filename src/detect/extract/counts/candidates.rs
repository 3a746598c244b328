//! The numbers of one event, each with its signs and the fields that it could fill.

use std::ops::Range;

use super::roles::Role;
use super::signs::{DEAD, SICK, Setting};
use super::{Count, Kind};
use crate::detect::extract::page::{PUNCTUATION, Page};
use crate::lexicon::Cue;

/// Only the first so many numbers of an event are weighed.
const MOST_NUMBERS: usize = 60;
/// With this probability from the tagger, a number needs no word for the sick or the dead in its sentence.
const LIKELY: f32 = 0.3;
/// The same for a toll in an article that has no word for the dead at all.
const CERTAIN: f32 = 0.9;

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
    /// It is an increase beyond doubt: the tagger is sure, and a word such as "new" or "today" agrees.
    pub(super) is_new: bool,
    /// Where it may count deaths: the total of cases that its sentence gives, or the smallest of several.
    pub(super) among: Option<u32>,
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
                is_new: count.is_new()
                    && (count.is_implied
                        || page.has_cue(&count.sentence, &[Cue::New, Cue::Recent])),
                among: may_fill[DEATHS].then(|| total_beside(count, all)).flatten(),
                may_fill,
            })
        };
        Self(counts.iter().filter_map(candidate).collect())
    }

    /// The later numbers with the same value. A count of one is too common to be the same one.
    pub(in crate::detect::extract) fn repeats_of<'a>(
        &'a self,
        count: &'a Candidate,
    ) -> impl Iterator<Item = &'a Candidate> + Clone {
        let is_same = |it: &&Candidate| it.value == count.value && it.value > 1;
        (self.0.iter().filter(is_same)).filter(|it| it.range.start > count.range.start)
    }

    pub(super) fn for_field(&self, field: usize) -> impl Iterator<Item = &Candidate> {
        self.0.iter().filter(move |it| it.may_fill[field])
    }
}

fn total_beside(count: &Count, all: &[&Count]) -> Option<u32> {
    let is_total = |it: &&&Count| it.is_firm() && it.roles.of(&[Role::Cases]) > 0.5;
    let beside = all.iter().filter(|it| it.sentence == count.sentence);
    beside.filter(is_total).map(|it| it.value).min()
}

/// The fields that a count could fill at all. The ranker never guesses where nothing says what a number
/// counts, and takes neither last year's cases nor the dead of a flood after which cholera is feared.
fn fields_for(page: &Page, count: &Count) -> Fields<bool> {
    let tells = |kinds| page.has_cue(&count.sentence, kinds);
    // "27 of them" reads much like a toll, whatever follows it.
    let least = |kind| match kind == Kind::Deaths && !page.has_cue(&(0..page.text.len()), DEAD) {
        true => CERTAIN,
        false => LIKELY,
    };
    let may_be = |kind, roles, is_told: bool| match count.is_implied {
        true => count.kind == Some(kind),
        false => is_told || count.roles.of(roles) >= least(kind),
    };
    let is_sick = may_be(
        Kind::Cases,
        Role::SICK,
        tells(SICK) || tells(&[Cue::Confirmed, Cue::Total]),
    );
    let is_of_other_cause =
        tells(&[Cue::OtherCause]) && page.names_in(&count.sentence).next().is_none();
    let is_dead = may_be(Kind::Deaths, Role::DEAD, tells(DEAD))
        && (tells(DEAD) || !tells(&[Cue::NoDeaths]))
        && !is_of_other_cause
        && !is_of_living(page, count);
    [is_sick, is_sick, is_dead].map(|may| may && count.is_present)
}

/// Whether a word for cases follows the number, and any words for deaths come later, in another clause
/// or with a count of their own, as in "45 cases and a death".
fn is_of_living(page: &Page, count: &Count) -> bool {
    let Some((_, noun)) = (page.cues_in(&(count.range.end..count.range.end + 2)).iter())
        .find(|it| it.0 == Cue::Cases)
        .filter(|_| !count.is_implied)
    else {
        return false;
    };
    let cues = page.cues_in(&count.sentence);
    let one = cues
        .iter()
        .find(|it| it.0 == Cue::OneDeath && it.1.start >= noun.end);
    let is_apart = |at: &Range<usize>| {
        page.between(at, &count.range).contains(PUNCTUATION)
            || one.is_some_and(|it| it.1.start < at.end)
    };
    let mut deaths = cues.iter().filter(|it| DEAD.contains(&it.0));
    deaths.all(|it| it.1.start > count.range.end && is_apart(&it.1))
}
