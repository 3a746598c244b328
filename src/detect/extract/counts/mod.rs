//! Which numbers count cases or deaths, and whose.
//!
//! Rules give each number its words, its time, its disease and its place. The [`Ranker`] then chooses
//! among those of one event.

mod candidates;
mod claims;
mod owners;
mod ranker;
mod signs;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub use self::candidates::{Candidate, Candidates, Fields};
use self::claims::{AFTER, BEFORE, CLOSE, Claim, PART, TOUCHING, Word};
use self::owners::{disease_of, place_of};
pub(super) use self::owners::{is_of_other_time, is_past};
pub use self::ranker::{Lesson, Ranker};
use super::Topic;
use super::page::Page;
use crate::lexicon::{Cue, NameKind, Place, PlaceMention};

/// Only the first so many sentences can imply a count that they do not state.
const IMPLYING: usize = 7;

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
    /// What its words make it, if they make it a count at all.
    kind: Option<Kind>,
    words: Vec<Word>,
    is_new: bool,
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
    /// Whether the rules alone take it for a count of the present outbreak.
    fn is_firm(&self) -> bool {
        let is_one = |it: &Word| matches!(it.cue, Cue::OneCase | Cue::OneDeath);
        self.kind.is_some()
            && self.is_present
            && (!self.is_implied || self.words.iter().any(is_one))
    }

    fn is_total(&self) -> bool {
        claims::has(&self.words, &[Cue::Total], BEFORE)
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
    drop_sums(&mut counts);
    let implied = [Kind::Cases, Kind::Deaths].map(|kind| implied(page, kind, &counts));
    counts.extend(implied.into_iter().flatten());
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
    let is_present = !claims.is_empty() && !is_past(page, sentence);
    let mut counts: Vec<Count> = Vec::new();
    let mut cues = page.cues_in(sentence).iter();
    let noun = cues.find_map(|(cue, _)| kind_of(*cue).filter(|_| *cue != Cue::Confirmed));
    // The last number that counts cases or deaths.
    let mut last: Option<usize> = None;
    for claim in &claims {
        let Some(value) = claim.number.value.filter(|&it| it > 0) else {
            continue;
        };
        let (range, earlier) = (&claim.number.range, last.map(|nth| &counts[nth]));
        let is_total = claim.has(&[Cue::Total], BEFORE);
        let is_listed = page
            .places_in(&(range.start.saturating_sub(60)..range.end + 20))
            .any(|it| page.gap(&it.range, range) <= 8.0);
        let inherited = match claim.has(&[Cue::People], PART) && !is_total && !is_listed {
            true => noun,
            false => (earlier.and_then(|it| it.kind).or(noun)).filter(|_| is_total || is_listed),
        };
        let kind = claim.kind(page, inherited).map(|kind| {
            match earlier.is_none() && is_first_of_pair(page, sentence, claim, &claims) {
                true => Kind::Cases,
                false => kind,
            }
        });
        // Those who were tested, culled or discharged are never the cases.
        if kind.is_none() && claim.has(&[Cue::Status], CLOSE) {
            continue;
        }
        let goes_on = |earlier: &Count| {
            earlier.is_new
                && page.gap(&earlier.range, range) <= AFTER
                && claim.words.iter().all(|it| it.cue != Cue::Total)
                && !page.has_cue(&(sentence.start..range.start), &[Cue::Total])
        };
        let count = Count {
            is_new: claim.is_new(page) || earlier.is_some_and(goes_on),
            is_present: is_present && !is_of_other_time(page, sentence, range),
            topic: (disease_of(page, sentence, range), None),
            range: range.clone(),
            sentence: sentence.clone(),
            words: claim.words.clone(),
            is_implied: false,
            is_placed: false,
            opens_event: false,
            value,
            kind,
        };
        last = kind.map(|_| counts.len()).or(last);
        counts.push(count);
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

/// An early word for cases or deaths in a sentence that gives no number of them. One that says "one",
/// as "first death" does, goes before any other. Any other needs a person to be about.
fn implied(page: &Page, kind: Kind, stated: &[Count]) -> Option<Count> {
    let one = match kind {
        Kind::Cases => Cue::OneCase,
        Kind::Deaths => Cue::OneDeath,
    };
    let may_imply = |sentence: &&Range<usize>| {
        let mut places = page.places_in(sentence).peekable();
        (places.peek().is_none() || places.any(|it| Some(it.place) == page.main.1))
            && !page.has_cue(sentence, &[Cue::Denial])
            && !is_past(page, sentence)
            && !(stated.iter()).any(|it| it.sentence == **sentence && it.kind == Some(kind))
    };
    let sentences = page.sentences.iter().take(IMPLYING).filter(may_imply);
    let cues = sentences.flat_map(|it| page.cues_in(it));
    let is_of_someone = |at: &Range<usize>| match kind {
        Kind::Cases => page.names_person(&page.head()) && page.humans_in(at).next().is_none(),
        Kind::Deaths => page.humans_in(&page.sentence_at(at.start)).next().is_some(),
    };
    let fitting =
        cues.filter(|(cue, at)| *cue == one || kind_of(*cue) == Some(kind) && is_of_someone(at));
    let (cue, at) = fitting.min_by_key(|(cue, _)| *cue != one)?;
    Some(Count {
        range: at.clone(),
        sentence: page.sentence_at(at.start),
        value: 1,
        kind: Some(kind),
        words: vec![Word::new(*cue, at, at, 0.0)],
        is_new: false,
        is_implied: true,
        is_present: true,
        topic: page.main,
        is_placed: false,
        opens_event: false,
    })
}

fn kind_of(cue: Cue) -> Option<Kind> {
    match cue {
        Cue::Deaths => Some(Kind::Deaths),
        Cue::Cases | Cue::Infection | Cue::Confirmed => Some(Kind::Cases),
        _ => None,
    }
}
