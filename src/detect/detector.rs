//! The detector: a method, with the lexicons and sources that it reads articles by.

use std::sync::Arc;

use parking_lot::RwLock;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::extract::{self, Candidates, PackedEvents, Topic};
use super::learned::Features;
use super::locate::score_places;
use super::substrings::SubstringIndex;
use super::{
    Clues, Detection, MethodRef, PlaceRule, Ratio, Reading, Score, Theta, Tuning, methods, rules,
};
use crate::corpus::{Document, Event, Language};
use crate::lexicon::{Lexicon, Lexicons, PlaceMention, Sources};

/// Few articles below this score, in hundredths, are ever flagged.
const FLOOR: u8 = 60;

/// It is cheap to clone, and safe to share between threads.
#[derive(Clone)]
pub struct Detector {
    method: MethodRef,
    lexicons: Lexicons,
    sources: Sources,
    /// An article whose score reaches this has its whole events extracted.
    floor: Option<Theta>,
    /// The exported detector whose learnt wording it applies.
    tuning: Option<Arc<Tuning>>,
    indexes: Arc<RwLock<FxHashMap<Language, Arc<SubstringIndex>>>>,
}

impl Detector {
    pub fn new(method: MethodRef, lexicons: Lexicons, sources: Sources) -> Self {
        Self {
            method,
            lexicons,
            sources,
            floor: Some(Theta::from_hundredths(FLOOR)),
            tuning: None,
            indexes: Arc::default(),
        }
    }

    pub fn with_tuning(self, tuning: Option<Arc<Tuning>>) -> Self {
        Self { tuning, ..self }
    }

    pub fn tuning(&self) -> Option<&Arc<Tuning>> {
        self.tuning.as_ref()
    }

    /// What an exported detector has learnt of this wording, in log-odds.
    pub(super) fn wording_of(&self, document: &Document) -> Option<f32> {
        let tuning = self.tuning().filter(|it| it.method == self.method)?;
        Some(
            tuning
                .wording
                .get(&document.language)?
                .log_odds(&document.text),
        )
    }

    /// The same detector, which extracts whole events only from this score up, or else never.
    pub fn with_floor(&self, floor: Option<Theta>) -> Self {
        Self {
            floor,
            ..self.clone()
        }
    }

    pub(super) fn extracts(&self, score: &Score) -> bool {
        score.disease.is_some() && self.floor.is_some_and(|floor| score.flagged(floor))
    }

    /// The score with its whole events, if it is high enough to need them.
    pub(super) fn with_events(&self, mut score: Score, document: &Document) -> Score {
        if self.extracts(&score) {
            score.events = Some(PackedEvents::of(self.extract(
                &score,
                document,
                extract::events,
            )));
        }
        score
    }

    /// The whole events that an article seems to report, however low its score is.
    pub fn events(&self, document: &Document) -> Vec<Event> {
        let score = self.with_floor(None).score(document);
        self.extract(&score, document, extract::events)
    }

    /// The numbers that the counts of its main event are chosen from.
    pub fn count_candidates(&self, document: &Document) -> Candidates {
        let score = self.with_floor(None).score(document);
        self.extract(&score, document, extract::candidates)
    }

    fn extract<T>(
        &self,
        score: &Score,
        document: &Document,
        take: fn(&Reading, &[PlaceMention], Topic) -> T,
    ) -> T {
        let lexicon = self.lexicons.get(document.language);
        let reading = Reading::close(document, &lexicon).within(extract::REACH);
        // A motif that is far from its name says less than a whole name that stands only once.
        let is_named =
            self.method.learns() || self.extracts(score) || score.motif_ratio >= Ratio::FIRM;
        let named = || Some(rules::subject(&reading)?.disease);
        let disease = score.disease.filter(|_| is_named).or_else(named);
        let mentions = disease.map_or(Vec::new(), |it| rules::mentions_of(&reading, it));
        let places = score_places(&Clues::of(&reading, &mentions), &self.sources);
        let found = places.location.filter(|_| {
            disease.is_some()
                || places
                    .location
                    .is_some_and(|at| at.rule == PlaceRule::Explicit)
        });
        let place = score.location.or(found).map(|at| at.place);
        take(&reading, &places.mentions, (disease, place))
    }

    pub fn method(&self) -> MethodRef {
        self.method
    }

    pub fn lexicons(&self) -> &Lexicons {
        &self.lexicons
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// What is kept for every article.
    pub fn score(&self, document: &Document) -> Score {
        self.method.score(document, self)
    }

    /// What the learned filter looks at, whatever the method.
    pub fn features(&self, document: &Document) -> Features {
        methods::features(document, self)
    }

    /// The score without its whole events, and the evidence behind it.
    pub fn detect(&self, document: &Document) -> Detection {
        let lexicon = self.lexicons.get(document.language);
        let (reading, score) = (
            Reading::new(document, &lexicon),
            self.with_floor(None).score(document),
        );
        let (candidates, zones) = self.method.candidates(&reading, self);
        let home = self.sources.home(document);
        Detection {
            score,
            place_mentions: Clues::of(&reading, &[]).place_mentions(home),
            reasons: self.method.reasons(document, self),
            length: zones.length,
            zones: zones.parts,
            candidates,
        }
    }

    /// A number that changes whenever a score in this language could.
    pub fn fingerprint(&self, language: Language) -> u64 {
        let lexicon = self.lexicons.get(language).fingerprint();
        let sources = self.sources.fingerprint();
        let code = env!("DETECTION_DIGEST");
        let tuning = self.tuning().map(|it| it.digest);
        xxh3_64(format!("{} {lexicon} {sources} {code} {tuning:?}", self.method).as_bytes())
    }

    /// The index of the lexicon's names that the literal methods search. It is built when first needed.
    pub(super) fn index_of(&self, lexicon: &Lexicon) -> Arc<SubstringIndex> {
        if let Some(index) = self.indexes.read().get(&lexicon.language()) {
            return Arc::clone(index);
        }
        let names = lexicon.names().iter().map(|name| name.text.as_str());
        let mut indexes = self.indexes.write();
        let index = indexes.entry(lexicon.language());
        Arc::clone(index.or_insert_with(|| Arc::new(SubstringIndex::new(names))))
    }
}
