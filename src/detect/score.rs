//! What is kept of an article once it has been read. One for each article stays in memory.

use serde::{Deserialize, Serialize};

use super::extract::PackedEvents;
use super::learned::{probability, scale};
use super::{Location, Ratio, Theta};
use crate::corpus::{Event, Term};
use crate::lexicon::Disease;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// How much of a name is repeated at the key positions.
    pub motif_ratio: Ratio,
    /// The disease that the article is about, even where it is not flagged.
    pub disease: Option<Disease>,
    /// It is looked for only where there is a disease.
    pub location: Option<Location>,
    /// What a method that learns makes of the evidence. Under any other, the motif ratio decides.
    pub log_odds: Option<f32>,
    /// What a workspace has learnt of the article's wording, to be added to those log-odds.
    pub(super) wording: f32,
    /// They are extracted only where the score reaches the detector's floor.
    pub(super) events: Option<PackedEvents>,
}

impl Score {
    pub fn of_motif(motif_ratio: Ratio, disease: Option<Disease>) -> Self {
        Self {
            motif_ratio,
            disease,
            ..Self::default()
        }
    }

    /// The events that the article seems to report, whether or not it is flagged. The main one comes
    /// first. Their terms have concepts and no words. A low score has only a disease and a place.
    pub fn events(&self) -> Vec<Event> {
        if let Some(packed) = &self.events {
            return packed.unpack();
        }
        let event = Event {
            disease: self.disease.map(|disease| Term::known(disease.id(), "")),
            place: self.location.map(|at| Term::known(at.place.code(), "")),
            ..Event::default()
        };
        Vec::from_iter((event != Event::default()).then_some(event))
    }

    pub fn has_whole_events(&self) -> bool {
        self.events.is_some()
    }

    pub fn weighed(self, log_odds: f32) -> Self {
        let log_odds = Some(log_odds);
        Self { log_odds, ..self }
    }

    /// With these log-odds for its wording, in place of any that it had.
    pub fn with_wording(self, wording: f32) -> Self {
        let wording = self.log_odds.map_or(0.0, |_| wording);
        Self { wording, ..self }
    }

    /// The probability that the article is relevant, under a method that learns.
    pub fn priority(&self) -> Option<f32> {
        Some(probability(self.log_odds? + self.wording))
    }

    /// The score from 0 to 1, unrounded, for ranking.
    pub fn value(&self) -> f32 {
        match self.log_odds {
            Some(log_odds) => scale::score(log_odds + self.wording) / 100.0,
            None => self.motif_ratio.as_f64() as f32,
        }
    }

    /// The highest θ that flags the article, if any does.
    pub fn ceiling(&self) -> Option<Theta> {
        let hundredths = match self.log_odds {
            Some(log_odds) => scale::score(log_odds + self.wording) as u8,
            None => self.motif_ratio.highest_theta(),
        };
        (hundredths > 0).then(|| Theta::from_hundredths(hundredths))
    }

    /// The highest θ that the article reaches, as outputs give it. A motif ratio is not rounded.
    pub fn ratio(&self) -> f64 {
        match self.log_odds {
            Some(_) => self.ceiling().map_or(0.0, Theta::as_f64),
            None => self.motif_ratio.as_f64(),
        }
    }

    pub fn flagged(&self, theta: Theta) -> bool {
        self.ceiling() >= Some(theta)
    }
}
