//! What is kept of an article once it has been read. One for each article stays in memory.

use serde::{Deserialize, Serialize};

use super::learned::probability;
use super::{Cutoff, Location, Ratio, Theta};
use crate::corpus::{Event, Term};
use crate::lexicon::Disease;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub ratio: Ratio,
    /// The disease behind the ratio, even where that is too low to flag the article.
    pub disease: Option<Disease>,
    /// Looked for only where the ratio is a half or more.
    pub location: Option<Location>,
    /// From 0 to 1, under the learned filter only.
    pub priority: Option<f32>,
    /// What the filter made of the evidence, before any wording that a workspace has learnt.
    pub log_odds: f32,
}

impl Score {
    /// The events that the article seems to report, whether or not it is flagged. The main one comes
    /// first, and for now there is no other. Their terms have concepts and no words.
    pub fn events(&self) -> Vec<Event> {
        let event = Event {
            disease: self.disease.map(|disease| Term::known(disease.id(), "")),
            place: self.location.map(|at| Term::known(at.place.code(), "")),
            ..Event::default()
        };
        Vec::from_iter((event != Event::default()).then_some(event))
    }

    pub fn weighed(self, log_odds: f32) -> Self {
        let priority = Some(probability(log_odds));
        Self {
            priority,
            log_odds,
            ..self
        }
    }

    /// With these log-odds for its wording, in place of any that it had.
    pub fn with_wording(self, wording: f32) -> Self {
        let priority = self.priority.map(|_| probability(self.log_odds + wording));
        Self { priority, ..self }
    }

    /// From 0 to 1, for ranking: the priority, or the ratio under a method that gives none.
    pub fn likelihood(&self) -> f32 {
        self.priority.unwrap_or(self.ratio.as_f64() as f32)
    }

    pub fn flagged(&self, theta: Theta, cutoff: Cutoff) -> bool {
        let passes = |priority: f32| priority * 100.0 >= f32::from(cutoff.hundredths());
        self.ratio.reaches(theta) && self.priority.is_none_or(passes)
    }
}
