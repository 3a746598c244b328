//! Methods `learned` and `encoder`: one calibrated score, in which every sign is evidence and none
//! is a gate.

use super::Method;
use super::rules::Rules;
use crate::corpus::Document;
use crate::detect::extract::{self, PackedEvents};
use crate::detect::learned::{Evidence, Features, Filter, Meaning, Reason};
use crate::detect::locate::score_places;
use crate::detect::{Candidate, Clues, Detector, Length, PlaceRule, Reading, Score, Zones, rules};
use crate::lexicon::{Lexicon, PlaceMention};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Learned {
    Plain,
    WithEncoder,
}

impl Learned {
    fn meaning(self, document: &Document, log_odds: f32) -> Option<f32> {
        (self == Self::WithEncoder).then(|| Meaning::log_odds(document, log_odds))?
    }
}

impl Method for Learned {
    fn id(&self) -> &'static str {
        match self {
            Self::Plain => "learned",
            Self::WithEncoder => "encoder",
        }
    }

    fn summary(&self) -> &'static str {
        match self {
            Self::Plain => "Weighs repeated names, counts and cue words into one score",
            Self::WithEncoder => "The same with the sentence encoder; slow, and needs its download",
        }
    }

    fn prepare(&self) -> anyhow::Result<()> {
        match self {
            Self::Plain => Ok(()),
            Self::WithEncoder => Meaning::prepare(),
        }
    }

    fn score(&self, document: &Document, detector: &Detector) -> Score {
        let lexicon = detector.lexicons().get(document.language);
        let (score, features, (reading, places)) = measure(document, &lexicon, detector);
        let log_odds = Filter::shipped(document.language).log_odds(&features);
        let log_odds = log_odds + self.meaning(document, log_odds).unwrap_or(0.0);
        let mut score = score.weighed(log_odds + detector.wording_of(document).unwrap_or(0.0));
        if detector.extracts(&score) {
            let main = (score.disease, score.location.map(|at| at.place));
            let events = extract::events(&reading.within(extract::REACH), &places, main);
            score.events = Some(PackedEvents::of(events));
        }
        score
    }

    fn candidates(&self, reading: &Reading, _: &Detector) -> (Vec<Candidate>, Zones) {
        let (document, lexicon) = (reading.document, reading.lexicon);
        let glance = Reading::close(document, lexicon).within(Evidence::GLANCE);
        let reach = match Evidence::is_promising(&glance) {
            true => Evidence::REACH,
            false => Evidence::GLANCE,
        };
        let opening = Reading::new(document, lexicon).within(reach);
        (rules::subjects(&opening), opening.zones().clone())
    }

    fn requirement(&self, length: Length) -> &'static str {
        match length {
            Length::Short => "It weighs most in the head and once more.",
            _ => "It weighs most in the head, and again in another paragraph.",
        }
    }

    fn positions(&self) -> &'static str {
        Rules.positions()
    }

    fn reasons(&self, document: &Document, detector: &Detector) -> Vec<Reason> {
        let (filter, features) = (
            Filter::shipped(document.language),
            detector.features(document),
        );
        let meaning = self.meaning(document, filter.log_odds(&features));
        let wording = detector.wording_of(document).map(Reason::of_wording);
        let others = meaning.map(Reason::of_meaning).into_iter().chain(wording);
        Reason::ranked(filter.reasons(&features).into_iter().chain(others))
    }

    fn learns(&self) -> bool {
        true
    }
}

pub fn features(document: &Document, detector: &Detector) -> Features {
    measure(
        document,
        &detector.lexicons().get(document.language),
        detector,
    )
    .1
}

/// The article's disease and place, what the filter looks at, and what was read on the way.
fn measure<'a>(
    document: &'a Document,
    lexicon: &'a Lexicon,
    detector: &Detector,
) -> (Score, Features, (Reading<'a>, Vec<PlaceMention>)) {
    let mut reading = Reading::close(document, lexicon).within(Evidence::GLANCE);
    // Most articles name no disease, or name one in passing, and get no more than a glance.
    let is_promising = Evidence::is_promising(&reading);
    if is_promising {
        reading = reading.within(Evidence::REACH);
    }
    let subject = rules::subject(&reading);
    let mut score = (subject.as_ref()).map_or_else(Score::default, |it| {
        Score::of_motif(it.repeated, Some(it.disease))
    });
    let Some(subject) = subject.as_ref().filter(|_| is_promising) else {
        let evidence = Evidence::new(&reading, subject.as_ref(), &[], false);
        let features = Features::of(&evidence);
        return (score, features, (reading, Vec::new()));
    };
    let mentions = rules::mentions_of(&reading, subject.disease);
    let places = score_places(&Clues::of(&reading, &mentions), detector.sources());
    let is_located = places
        .location
        .is_some_and(|at| at.rule == PlaceRule::Explicit);
    let evidence = Evidence::new(&reading, Some(subject), &places.mentions, is_located);
    score.location = places.location;
    let features = Features::of(&evidence);
    (score, features, (reading, places.mentions))
}
