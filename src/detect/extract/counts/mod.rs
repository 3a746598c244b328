//! Which numbers count cases or deaths, and whose.

mod claims;
mod owners;

use std::ops::Range;

use rustc_hash::FxHashMap;

use self::claims::{AFTER, BEFORE, Claim, PART, TOUCHING};
use self::owners::{disease_of, place_of};
pub(super) use self::owners::{is_of_other_time, is_past};
use super::Topic;
use super::page::Page;
use crate::lexicon::{Cue, NameKind, Place, PlaceMention};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Cases,
    Deaths,
}

pub(super) struct Count {
    pub range: Range<usize>,
    pub value: u32,
    pub kind: Kind,
    pub is_new: bool,
    /// Among the counts of one kind and topic, the highest rank is the event's.
    pub rank: f32,
    pub topic: Topic,
    /// Its sentence or its section names its place.
    pub is_placed: bool,
    /// It is tied to its place and disease firmly enough to make them an event.
    pub opens_event: bool,
}

impl Count {
    /// A headline's "over 10,000" stands for the 10,872 further down.
    pub fn is_rounded_from(&self, exact: &Self) -> bool {
        let figures = |count: &Self| count.value.to_string().trim_end_matches('0').len();
        let ratio = f64::from(self.value) / f64::from(exact.value);
        self.value >= 100
            && figures(self) <= 2
            && figures(exact) > figures(self)
            && self.range.start < exact.range.start
            && (0.75..1.1).contains(&ratio)
    }
}

/// The counts of the present outbreak.
pub(super) fn of(page: &Page) -> Vec<Count> {
    let mut counts = Vec::new();
    // The one country that the paragraph or its heading has named so far.
    let mut section: Option<Place> = None;
    let mut is_headed = false;
    for sentence in &page.sentences {
        if page.text[..sentence.start].ends_with('\n') && !std::mem::take(&mut is_headed) {
            section = None;
        }
        let places: Vec<&PlaceMention> = page.places_in(sentence).collect();
        let mut found = in_sentence(page, sentence);
        for nth in 0..found.len() {
            let place = place_of(page, &found, nth, &places);
            let count = &mut found[nth];
            let is_own =
                |it: &&PlaceMention| Some(Some(it.place)) == place && it.kind == NameKind::Own;
            count.opens_event =
                places.iter().any(is_own) && place.flatten().is_some_and(Place::is_country);
            count.is_placed = place.is_some() || section.is_some();
            let region = page.main.1.filter(|it| !it.is_country());
            count.topic.1 = place.unwrap_or(section.or(page.main.1)).or(region);
        }
        // A count of several countries together is their region's, and none of theirs.
        found.retain(|count| count.topic.1.is_some() || page.main.1.is_none());
        if !is_past(page, sentence) {
            counts.append(&mut found);
        }
        if let [first, ..] = places[..] {
            let leads = page.is_heading(sentence) || page.text[..first.range.start].ends_with('\n');
            let is_alone = places.iter().all(|it| it.place == first.place);
            section = (leads && is_alone && first.kind == NameKind::Own).then_some(first.place);
            is_headed = page.is_heading(sentence);
        }
    }
    drop_sums(&mut counts);
    counts.extend(singles(page));
    counts
}

/// Where several countries each have their own count, a larger one with no place is that of them all.
fn drop_sums(counts: &mut Vec<Count>) {
    const SEVERAL: usize = 3;
    let mut largest: FxHashMap<_, FxHashMap<Topic, u32>> = FxHashMap::default();
    for count in counts.iter().filter(|it| it.opens_event) {
        let own = largest
            .entry((count.kind, count.is_new))
            .or_default()
            .entry(count.topic);
        let own = own.or_default();
        *own = count.value.max(*own);
    }
    counts.retain(|count| {
        let each = largest
            .get(&(count.kind, count.is_new))
            .filter(|each| each.len() >= SEVERAL);
        let is_sum = |each: &FxHashMap<Topic, u32>| {
            each.contains_key(&count.topic) && each.values().all(|&own| own < count.value)
        };
        count.is_placed || !each.is_some_and(is_sum)
    });
}

fn in_sentence(page: &Page, sentence: &Range<usize>) -> Vec<Count> {
    let claims = claims::of(page, sentence);
    let mut counts: Vec<Count> = Vec::new();
    let noun = page
        .cues_in(sentence)
        .iter()
        .find_map(|(cue, _)| kind_of(*cue).filter(|_| *cue != Cue::Confirmed));
    for claim in &claims {
        let (range, last) = (&claim.number.range, counts.last());
        let is_total = claim.has(&[Cue::Total], BEFORE);
        let is_listed = page
            .places_in(&(range.start.saturating_sub(60)..range.end + 20))
            .any(|it| page.gap(&it.range, range) <= 8.0);
        let inherited = match claim.has(&[Cue::People], PART) && !is_total && !is_listed {
            true => noun,
            false => last
                .map(|last| last.kind)
                .or(noun)
                .filter(|_| is_total || is_listed),
        };
        let Some((kind, value)) = claim.kind(page, inherited).zip(claim.number.value) else {
            continue;
        };
        let kind = if last.is_none() && is_first_of_pair(page, sentence, claim, &claims) {
            Kind::Cases
        } else {
            kind
        };
        if is_of_other_time(page, sentence, range) {
            continue;
        }
        let is_today = page.has_cue(sentence, &[Cue::New])
            && last.is_some_and(|last| last.is_new)
            && claim.words.iter().all(|it| it.0 != Cue::Total);
        counts.push(Count {
            is_new: claim.is_new(page)
                || is_today
                    && page.gap(&last.map_or(range.clone(), |it| it.range.clone()), range) <= AFTER
                    && !page.has_cue(&(sentence.start..range.start), &[Cue::Total]),
            topic: (disease_of(page, sentence, range), None),
            range: range.clone(),
            rank: rank(page, range, value, is_total),
            is_placed: false,
            opens_event: false,
            value,
            kind,
        });
    }
    counts
}

/// Whether a number is the cases in "the cases and deaths are now 390 and 267 deaths".
fn is_first_of_pair(page: &Page, sentence: &Range<usize>, claim: &Claim, all: &[Claim]) -> bool {
    let before = sentence.start..claim.number.range.start;
    let is_its_deaths = |later: &Claim| {
        later.number.range.start > before.end
            && later.number.value < claim.number.value
            && later.has(&[Cue::Deaths], TOUCHING)
    };
    [Cue::Cases, Cue::Deaths]
        .iter()
        .all(|&noun| page.has_cue(&before, &[noun]))
        && !claim.has(&[Cue::Deaths], TOUCHING)
        && all.iter().any(is_its_deaths)
}

/// News gives its own figures first, and a total is larger than its parts. The weights were chosen on
/// the tuning part of the coded reports and of the model-labelled news.
fn rank(page: &Page, range: &Range<usize>, value: u32, is_total: bool) -> f32 {
    let nth = page.sentences.partition_point(|it| it.start <= range.start);
    0.6 * (value as f32).ln_1p() - 2.0 * (nth as f32).ln() + f32::from(u8::from(is_total))
}

/// The counts that the head gives without a number, as in "first death".
fn singles(page: &Page) -> impl Iterator<Item = Count> {
    page.cues_in(&page.head()).iter().filter_map(|(cue, at)| {
        let kind = match cue {
            Cue::OneCase => Kind::Cases,
            Cue::OneDeath => Kind::Deaths,
            _ => return None,
        };
        let sentence = page.sentence_at(at.start);
        let is_elsewhere = page.places_in(&sentence).next().is_some()
            && page
                .places_in(&sentence)
                .all(|it| Some(it.place) != page.main.1);
        let is_unreal = is_past(page, &sentence) || page.has_cue(&sentence, &[Cue::Denial]);
        (!is_elsewhere && !is_unreal).then(|| Count {
            range: at.clone(),
            value: 1,
            kind,
            is_new: false,
            rank: f32::MIN,
            topic: page.main,
            is_placed: false,
            opens_event: false,
        })
    })
}

fn kind_of(cue: Cue) -> Option<Kind> {
    match cue {
        Cue::Deaths => Some(Kind::Deaths),
        Cue::Cases | Cue::Infection | Cue::Confirmed => Some(Kind::Cases),
        _ => None,
    }
}
