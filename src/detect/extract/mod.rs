//! The whole events that an article reports: each country with its towns, counts, host and day.
//!
//! The main event is the disease and place of the article's score. Another country, or another
//! disease, makes an event only where the text gives it cases of its own or the title names it.

mod counts;
mod days;
mod hosts;
mod overruled;
mod packed;
mod page;
mod subtypes;
mod towns;

use std::ops::Range;

use self::counts::Count;
pub use self::counts::{Candidate, Candidates, Fields, Lesson, Ranker, Tagger};
pub use self::days::stated_days;
pub use self::packed::PackedEvents;
use self::page::Page;
pub use self::subtypes::is_subtype;
use super::Reading;
use crate::corpus::{Chooser, Event, Field, Span, Term};
use crate::lexicon::{Disease, Host, Place, PlaceMention};

/// So many letters of an article are read for its events.
pub const REACH: usize = 20_000;
const MOST_EVENTS: usize = 40;
/// The day of a count is sought in so many of the sentences that repeat it.
const MOST_REPEATS: usize = 4;

/// An event's disease and place.
pub(super) type Topic = (Option<Disease>, Option<Place>);

/// The main event comes first. `reading` reaches [`REACH`], and `places` are all the text's mentions.
pub(super) fn events(reading: &Reading, places: &[PlaceMention], main: Topic) -> Vec<Event> {
    let page = Page::new(reading, places, main);
    let counts = counts::of(&page);
    let mut topics = vec![main];
    let counted = counts.iter().filter(|it| it.opens_event).map(|it| it.topic);
    let named = page
        .reporting_countries()
        .map(|place| (main.0, Some(place)));
    for topic in named.chain(counted) {
        if !topics.contains(&topic) && topics.len() < MOST_EVENTS {
            topics.push(topic);
        }
    }
    let event = |&topic: &Topic| event(&page, topic, &candidates_of(&page, topic, &counts));
    let events = topics.iter().map(event);
    events.filter(|event| *event != Event::default()).collect()
}

fn event(page: &Page, (disease, place): Topic, candidates: &Candidates) -> Event {
    let mut spans: Vec<(Field, Range<usize>)> = Vec::new();
    let mut event = Event {
        disease: disease.map(|it| Term::known(it.id(), "")),
        place: place.map(|it| Term::known(it.code(), "")),
        ..Event::default()
    };
    let name = disease.and_then(|it| page.first_name_of(it));
    spans.extend(name.map(|at| (Field::Disease, at)));
    let mention = page.places.iter().filter(|it| Some(it.place) == place);
    let mention = mention.min_by_key(|it| it.kind);
    spans.extend(mention.map(|it| (Field::Place, it.range.clone())));

    let host = disease.map(|it| hosts::host(page, it));
    let is_of_people = host.as_ref().is_some_and(|it| it.0 == Host::Human);
    let chosen = Ranker::shipped().choose(candidates);
    let [total, increase, deaths] =
        chosen.map(|it| it.filter(|it| !(is_of_people && page.is_before_animal(&it.range))));
    let details = &mut event.details;
    for (field, slot, count) in [
        (Field::Cases, &mut details.cases, total),
        (Field::NewCases, &mut details.new_cases, increase),
        (Field::Deaths, &mut details.deaths, deaths),
    ] {
        *slot = count.map(|count| count.value.into());
        spans.extend(count.map(|count| (field, count.range.clone())));
    }
    let counts = [total, deaths, increase].into_iter().flatten();
    let told = counts.flat_map(|it| {
        [it].into_iter()
            .chain(candidates.repeats_of(it).take(MOST_REPEATS))
    });
    if let Some((day, at)) = days::day_of_any(page, told.map(|it| &it.range)) {
        details.date = Some(day);
        spans.push((Field::Date, at));
    }
    for (locality, at) in place.map_or(Vec::new(), |place| towns::of(page, place)) {
        details.localities.push(locality);
        spans.push((Field::Localities, at));
    }
    if let Some((disease, (host, at))) = disease.zip(host) {
        details.host = Some(host.id().to_owned());
        spans.extend(at.map(|at| (Field::Host, at)));
        if let Some((subtype, at)) = subtypes::of(page, disease) {
            details.subtype = Some(subtype);
            spans.push((Field::Subtype, at));
        }
    }
    let span = |(field, at): &(Field, _)| Span::of(*field, page.text, at, Chooser::Detector);
    details.spans = spans.iter().map(span).collect();
    event
}

/// The numbers that the counts of the main event are chosen from.
pub(super) fn candidates(reading: &Reading, places: &[PlaceMention], main: Topic) -> Candidates {
    let page = Page::new(reading, places, main);
    candidates_of(&page, main, &counts::of(&page))
}

fn candidates_of(page: &Page, topic: Topic, counts: &[Count]) -> Candidates {
    let own = counts.iter().filter(|it| it.topic == topic);
    Candidates::of(page, &Vec::from_iter(own))
}
