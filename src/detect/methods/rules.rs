//! Method `rules`: names in any spelling, at the key positions, with no veto against them.

use std::ops::Range;

use super::Method;
use crate::corpus::Document;
use crate::detect::locate::{PlaceScores, score_places};
use crate::detect::{Candidate, Clues, Detector, Length, Reading, Score, Zones, rules};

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
        score_and_places(&Reading::new(document, &lexicon), detector).0
    }

    fn candidates(&self, reading: &Reading, _: &Detector) -> (Vec<Candidate>, Zones) {
        (rules::candidates(reading), reading.zones.clone())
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

/// The places are scored only where there is a disease to find a place for.
pub fn score_and_places(reading: &Reading, detector: &Detector) -> (Score, Option<PlaceScores>) {
    let score = rules::judge(reading);
    let Some(disease) = score.disease else {
        return (score, None);
    };
    let places = places_near(&rules::mentions_of(reading, disease), reading, detector);
    let location = places.location;
    (Score { location, ..score }, Some(places))
}

pub fn places_near(
    disease: &[Range<usize>],
    reading: &Reading,
    detector: &Detector,
) -> PlaceScores {
    score_places(&Clues::of(reading, disease), detector.sources())
}
