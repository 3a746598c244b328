//! Which numbers count cases or deaths, and whose.
//!
//! The [`Tagger`] tells what each number counts, and rules give it its time, its disease and its place.
//! The [`Ranker`] then chooses among those of one event.

mod candidates;
mod figures;
mod implied;
mod measures;
mod owners;
mod ranker;
mod roles;
mod series;
mod signs;
mod times;
mod years;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub use self::candidates::{Candidate, Candidates, Fields};
use self::figures::Figure;
use self::owners::{disease_of, place_of};
pub use self::ranker::{Lesson, Ranker};
pub use self::roles::Tagger;
use self::roles::{Role, Roles};
use self::times::{is_of_last_year, is_rate, is_recalled, past_parts, start_of_past};
pub(super) use self::times::{is_of_other_time, is_past};
use self::years::latest_year_in;
use super::Topic;
use super::page::Page;
use crate::lexicon::{Cue, NameKind, Place, PlaceMention};

/// With this probability from the tagger, a word after a number no longer rules it out.
const SURE: f32 = 0.65;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Cases,
    Deaths,
}

/// A number that may be a count, or words that may imply a count of one.
pub(super) struct Count {
    range: Range<usize>,
    sentence: Range<usize>,
    value: u32,
    /// What it counts, if it is likely to be a count at all.
    kind: Option<Kind>,
    roles: Roles,
    is_implied: bool,
    /// It is of the present outbreak, and is no forecast or yearly figure.
    is_present: bool,
    pub topic: Topic,
    /// Its sentence or its section names its place.
    is_placed: bool,
    /// It is tied to its place and disease firmly enough to make them an event.
    pub opens_event: bool,
}

impl Count {
    /// Whether it is likely to be a count of the present outbreak.
    fn is_firm(&self) -> bool {
        self.kind.is_some() && self.is_present && !self.is_implied
    }

    /// A number is an increase only beyond doubt, since most that seem so are the only figure given.
    fn is_new(&self) -> bool {
        let new = self.roles.of(&[Role::NewCases, Role::NewDeaths]);
        new > 0.75 || self.is_implied && new > self.roles.of(&[Role::Cases, Role::Deaths])
    }

    /// A headline's "over 10,000" stands for the 10,872 further down.
    fn is_rounded_from(&self, exact: &Self) -> bool {
        let figures = |count: &Self| count.value.to_string().trim_end_matches('0').len();
        let ratio = f64::from(self.value) / f64::from(exact.value);
        self.value >= 100
            && self.range.start < exact.range.start
            && (0.75..1.1).contains(&ratio)
            && figures(self) <= 2
            && figures(exact) > figures(self)
    }
}

/// The stated ones come first, in the order of the text.
pub(super) fn of(page: &Page) -> Vec<Count> {
    let (mut counts, mut ones) = (Vec::new(), Roles::default());
    let tagger = Tagger::of(page.reading.document.language);
    // The one country that the paragraph or its heading has named so far.
    let mut section: Option<Place> = None;
    let mut is_headed = false;
    for (nth, sentence) in page.sentences.iter().enumerate() {
        if page.text[..sentence.start].ends_with('\n') && !std::mem::take(&mut is_headed) {
            section = None;
        }
        let places: Vec<&PlaceMention> = page.places_in(sentence).collect();
        let figures = figures::of(page, sentence);
        let (roles, one) = tagger.tag(page, nth, &figures);
        let mut found = stated(page, sentence, &figures, &roles);
        ones = ones.or(one);
        let firm = found.iter().filter(|it| it.kind.is_some());
        let firm: Vec<usize> = firm.map(|it| it.range.start).collect();
        for count in &mut found {
            let place = place_of(page, count.range.start, &firm, &places);
            let is_own =
                |it: &&PlaceMention| Some(Some(it.place)) == place && it.kind == NameKind::Own;
            count.opens_event = count.is_firm()
                && places.iter().any(is_own)
                && place.flatten().is_some_and(Place::is_country);
            count.is_placed = place.is_some() || section.is_some();
            let region = page.main.1.filter(|it| !it.is_country());
            count.topic.1 = place.unwrap_or(section.or(page.main.1)).or(region);
        }
        // A count of several countries together is their region's, and none of theirs.
        found.retain(|count| count.topic.1.is_some() || page.main.1.is_none());
        counts.append(&mut found);
        if let [first, ..] = places[..] {
            let leads = page.is_heading(sentence) || page.text[..first.range.start].ends_with('\n');
            let is_alone = places.iter().all(|it| it.place == first.place);
            section = (leads && is_alone && first.kind == NameKind::Own).then_some(first.place);
            is_headed = page.is_heading(sentence);
        }
    }
    close_last_year(page, &mut counts);
    close_past_events(page, &mut counts);
    drop_sums(page, &mut counts);
    let implied = [Kind::Cases, Kind::Deaths].map(|kind| implied::one(page, kind, ones));
    counts.extend(implied.into_iter().flatten());
    counts
}

/// Last year's count is the news only of an article that opens with it. After any other, it is background.
fn close_last_year(page: &Page, counts: &mut [Count]) {
    let is_last_year = |it: &Count| is_of_last_year(page, &it.sentence, &it.range);
    let first = counts
        .iter()
        .position(|it| it.is_firm() && !page.title().contains(&it.range.start));
    let Some(first) = first.filter(|&it| !is_last_year(&counts[it])) else {
        return;
    };
    for count in counts[first..].iter_mut().filter(|it| is_last_year(it)) {
        (count.is_present, count.opens_event) = (false, false);
    }
}

/// An article without a date is taken to be of the latest year that its title or its counts name. A
/// count from well before that year opens no event.
fn close_past_events(page: &Page, counts: &mut [Count]) {
    if page.reading.document.date.is_some() || !counts.iter().any(|it| it.opens_event) {
        return;
    }
    let sentences = counts.chunk_by(|a, b| a.sentence == b.sentence);
    let counting = sentences.filter(|all| all.iter().any(Count::is_firm));
    let parts = counting
        .map(|all| all[0].sentence.clone())
        .chain([page.title()]);
    let now = parts.filter_map(|it| latest_year_in(page, &it)).max();
    for all in counts.chunk_by_mut(|a, b| a.sentence == b.sentence) {
        let years = latest_year_in(page, &all[0].sentence).zip(now);
        if years.is_some_and(|(own, now)| own + 1 < now) {
            all.iter_mut().for_each(|it| it.opens_event = false);
        }
    }
}

/// Where several countries each have their own count, a larger one with no place is that of them all.
/// One that is far above their sum is the home country's total, unless its sentence also counts
/// something else, as "in 15 countries" does.
fn drop_sums(page: &Page, counts: &mut Vec<Count>) {
    const SEVERAL: usize = 3;
    let mut largest: FxHashMap<_, FxHashMap<Topic, u32>> = FxHashMap::default();
    for count in counts.iter().filter(|it| it.opens_event) {
        let own = largest
            .entry((count.kind, count.is_new()))
            .or_default()
            .entry(count.topic);
        let own = own.or_default();
        *own = count.value.max(*own);
    }
    counts.retain(|count| {
        let each = largest
            .get(&(count.kind, count.is_new()))
            .filter(|each| each.len() >= SEVERAL);
        let is_sum = |each: &FxHashMap<Topic, u32>| {
            let sum: u64 = each.values().copied().map(u64::from).sum();
            each.contains_key(&count.topic)
                && each.values().all(|&own| own < count.value)
                && (u64::from(count.value) <= 10 * sum
                    || page.has_cue(&count.sentence, &[Cue::Measure]))
        };
        count.is_placed || !each.is_some_and(is_sum)
    });
}

fn stated(page: &Page, sentence: &Range<usize>, figures: &[Figure], roles: &[Roles]) -> Vec<Count> {
    if figures.is_empty() {
        return Vec::new();
    }
    let (past, parts) = (start_of_past(page, sentence), past_parts(page, sentence));
    let count = |(figure, &roles): (&Figure, &Roles)| {
        let roles = if figures::counts_the_living(page, sentence, figure, figures) {
            roles.of_the_living()
        } else {
            roles
        };
        // Such a word may belong to the next number or to a comparison: "9 died and recovered 40",
        // in the order of Arabic, or "900 cases, more than last year".
        let is_sure = roles.of(Role::SICK).max(roles.of(Role::DEAD)) > SURE;
        let range = &figure.number.range;
        let telling = sentence.start..if is_sure { range.end } else { sentence.end };
        let is_last = figures.last().is_some_and(|it| it.number.range == *range);
        let is_of_animals = page.is_before_animal(range);
        let clause = if is_last || is_of_animals {
            sentence
        } else {
            &telling
        };
        if figures::is_of_status(page, clause, figure, figures) {
            return None;
        }
        // The count of another country reads much like one of another time, and may open an event.
        let is_count = roles.of(&[Role::None]) + 0.3 * roles.of(&[Role::Elsewhere]) < 0.4;
        let is_dead = roles.of(Role::DEAD) > roles.of(Role::SICK);
        let kind = if is_dead { Kind::Deaths } else { Kind::Cases };
        Some(Count {
            value: figure.number.value.filter(|&it| it > 0)?,
            kind: is_count.then_some(kind),
            is_present: past.is_none_or(|it| is_sure && range.end <= it)
                && !is_of_other_time(page, &telling, range)
                && !parts.iter().any(|it| it.contains(&range.start))
                && !is_recalled(page, sentence, range)
                && !is_rate(page, sentence, range),
            topic: (disease_of(page, sentence, range), None),
            range: range.clone(),
            sentence: sentence.clone(),
            is_implied: false,
            is_placed: false,
            opens_event: false,
            roles,
        })
    };
    figures.iter().zip(roles).filter_map(count).collect()
}
