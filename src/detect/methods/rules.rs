//! Method `rules`: names in any spelling, at the key positions, with no veto against them.

use super::Method;
use crate::corpus::Document;
use crate::detect::{Candidate, Clues, Detector, Length, Reading, Score, Zones, locate, rules};

pub struct Rules;

impl Method for Rules {
    fn id(&self) -> &'static str {
        "rules"
    }

    fn summary(&self) -> &'static str {
        "Names in any spelling or inflection, in the head and repeated"
    }

    fn score(&self, document: &Document, detector: &Detector) -> Score {
        let lexicon = detector.lexicons().get(document.language);
        let reading = Reading::new(document, &lexicon);
        let mut score = rules::judge(&reading);
        score.location = score.disease.and_then(|disease| {
            let mentions = rules::mentions_of(&reading, disease);
            locate(&Clues::of(&reading, &mentions), detector.sources())
        });
        detector.with_events(score, document)
    }

    fn candidates(&self, reading: &Reading, _: &Detector) -> (Vec<Candidate>, Zones) {
        (rules::candidates(reading), reading.zones().clone())
    }

    fn requirement(&self, length: Length) -> &'static str {
        match length {
            Length::Short => "It must stand in the head and once more.",
            _ => "It must stand in the head, and again in another paragraph.",
        }
    }

    fn positions(&self) -> &'static str {
        ", starting in the head"
    }
}
