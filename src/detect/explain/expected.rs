//! What the labels say of an article, and whether a score agrees.

use crate::corpus::{Event, Field, Term};
use crate::detect::Score;
use crate::lexicon::{Disease, Place};

#[derive(Clone, Copy, Debug, Default)]
pub struct Expected<'a> {
    /// None for an article that is unlabelled, unsure or tied.
    pub relevant: Option<bool>,
    pub events: &'a [Event],
}

impl<'a> Expected<'a> {
    pub fn diseases(self) -> impl Iterator<Item = &'a Term> {
        self.events.iter().flat_map(|event| &event.disease)
    }

    pub fn places(self) -> impl Iterator<Item = &'a Term> {
        self.events.iter().flat_map(|event| &event.place)
    }

    pub fn known_diseases(self) -> impl Iterator<Item = Disease> {
        (self.diseases()).filter_map(|term| term.concept.as_deref().map(Disease::named))
    }

    pub fn known_places(self) -> impl Iterator<Item = Place> {
        (self.places()).filter_map(|term| Place::from_code(term.concept.as_deref()?))
    }

    /// Whether `disease` is a labelled one, or its parent or child.
    pub fn has_disease(self, disease: Disease) -> bool {
        self.known_diseases().any(|known| known.is_kin(disease))
    }

    /// None unless the label names a disease.
    pub fn disease_is_right(self, score: &Score) -> Option<bool> {
        self.diseases().next()?;
        Some(score.disease.is_some_and(|found| self.has_disease(found)))
    }

    /// None unless the label names a place. It must be the very one, and the label must give it the
    /// disease that was found, if it gives that disease any place.
    pub fn place_is_right(self, score: &Score) -> Option<bool> {
        self.places().next()?;
        let found = score.location.map(|location| location.place);
        Some(self.places_for(score).any(|known| Some(known) == found))
    }

    /// The labelled places of the disease that was found, or else all the labelled places.
    pub fn places_for(self, score: &Score) -> impl Iterator<Item = Place> + use<'a> {
        let found = score.disease;
        let has_it = move |event: &Event| {
            disease_of(event)
                .zip(found)
                .is_some_and(|(a, b)| a.is_kin(b))
        };
        let is_placed = self
            .events
            .iter()
            .any(|it| has_it(it) && it.place.is_some());
        let events = self
            .events
            .iter()
            .filter(move |it| !is_placed || has_it(it));
        events.filter_map(|event| Place::from_code(event.place.as_ref()?.concept.as_deref()?))
    }
}

fn disease_of(event: &Event) -> Option<Disease> {
    Some(Disease::named(event.disease.as_ref()?.concept.as_deref()?))
}

/// Whether a detected event is a labelled one: its disease, or the parent or child, in its place. What
/// the label leaves blank is not held against it.
pub fn is_found(labelled: &Event, detected: &Event) -> bool {
    let diseases = disease_of(labelled).zip(disease_of(detected));
    (labelled.disease.is_none() || diseases.is_some_and(|(a, b)| a.is_kin(b)))
        && (labelled.place.is_none() || labelled.keys(Field::Place) == detected.keys(Field::Place))
}
