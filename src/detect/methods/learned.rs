//! Method `learned`: the score of `rules`, with a priority from the learned filter.

use super::Method;
use super::rules::{Rules, places_near, score_and_places};
use crate::corpus::Document;
use crate::detect::learned::{Filter, Reason, Weighing};
use crate::detect::{Candidate, Detector, Length, Reading, Score, Zones};

pub struct Learned;

impl Method for Learned {
    fn id(&self) -> &'static str {
        "learned"
    }

    fn summary(&self) -> &'static str {
        "The rules, then a learned filter that weighs the evidence"
    }

    fn score(&self, document: &Document, detector: &Detector) -> Score {
        let (score, weighing) = weighing(document, detector);
        score.weighed(Filter::shipped().log_odds(&weighing))
    }

    fn candidates(&self, reading: &Reading, detector: &Detector) -> (Vec<Candidate>, Zones) {
        Rules.candidates(reading, detector)
    }

    fn requirement(&self, length: Length) -> &'static str {
        Rules.requirement(length)
    }

    fn positions(&self) -> &'static str {
        Rules.positions()
    }

    fn reasons(&self, document: &Document, detector: &Detector) -> Vec<Reason> {
        Filter::shipped().reasons(&detector.weighing(document))
    }

    fn learns(&self) -> bool {
        true
    }
}

/// The score of `rules`, and what the filter looks at.
pub fn weighing(document: &Document, detector: &Detector) -> (Score, Weighing) {
    let lexicon = detector.lexicons().get(document.language);
    let reading = Reading::new(document, &lexicon);
    let (score, places) = score_and_places(&reading, detector);
    let places = || places.unwrap_or_else(|| places_near(&[], &reading, detector));
    (score, Weighing::of(&reading, &score, places))
}
