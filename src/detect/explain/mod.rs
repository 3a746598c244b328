//! Why an article got its result, in plain words, and what would change it.
//!
//! An explanation reads the detector's own [`Detection`], so it cannot tell another story than the
//! score does. A fix is offered only after it has been tried on the article.

mod cause;
mod details;
mod expected;
mod fix;
mod flagged;
mod motifs;
mod offers;
mod passed;
mod place;
mod weighed;

use std::ops::Range;

use serde::Serialize;

pub use cause::{Cause, Mistake};
pub use expected::{Expected, is_found};
pub use fix::Fix;
pub use motifs::{Motif, Rarity, head_words, key_motifs};

use super::learned::Reason;
use super::{Candidate, Detection, Detector, Theta};
use crate::corpus::{Document, Event};
use crate::lexicon::{Probe, Role, Word};
use crate::text::Folded;

/// An article, what the labels say of it, and what it is judged by.
#[derive(Clone, Copy)]
pub struct Explainer<'a> {
    pub document: &'a Document,
    pub expected: Expected<'a>,
    pub detector: &'a Detector,
    pub theta: Theta,
    /// The log-odds that a workspace has learnt for the article's wording.
    pub wording: f32,
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub flagged: bool,
    /// Whether a label counts for the article.
    pub is_judged: bool,
    /// Why it was flagged or not; then, if it was, why this disease and this place, and what else
    /// was found.
    pub findings: Vec<Finding>,
    pub evidence: Detection,
    /// The whole events of a flagged article, the main one first.
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// None where the detector agrees with the labels, or there are none.
    pub mistake: Option<Mistake>,
    pub cause: Cause,
    /// Whole sentences.
    pub text: String,
    pub marks: Vec<(Range<usize>, Clue)>,
}

/// What a piece of the text has to do with a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Clue {
    /// A mention that is too unlike the name, or in the wrong place, to count.
    WeakMention,
    Disease,
    Place,
    Cue,
    /// A count, a town, a host, a subtype or a day.
    Detail,
    /// What the label names, and the detector passed over.
    Labelled,
}

impl Explanation {
    /// A few words, for a heading.
    pub fn verdict(&self) -> String {
        let mistakes = self
            .mistakes()
            .map(|(mistake, cause)| format!("{mistake}: {cause}"));
        let mistakes = mistakes.collect::<Vec<_>>().join("; ");
        match (self.is_judged, self.flagged) {
            _ if !mistakes.is_empty() => mistakes[..1].to_uppercase() + &mistakes[1..],
            (true, true) => "Rightly flagged".into(),
            (true, false) => "Rightly passed over".into(),
            (false, true) => "Flagged".into(),
            (false, false) => format!("Not flagged: {}", self.findings[0].cause),
        }
    }

    pub fn reason(&self) -> String {
        let texts: Vec<&str> = self.findings.iter().map(|finding| &*finding.text).collect();
        texts.join(" ")
    }

    pub fn mistakes(&self) -> impl Iterator<Item = (Mistake, Cause)> + '_ {
        (self.findings.iter()).filter_map(|finding| Some((finding.mistake?, finding.cause)))
    }

    /// What the learned filter weighed for the article, and against it. It is left out where the
    /// lack of a name says it all.
    pub fn weights(&self) -> [(&'static str, String); 2] {
        let decided = self.flagged || self.evidence.score.disease.is_some();
        [("For", true), ("Against", false)].map(|(side, is_for)| {
            let reasons = self.evidence.reasons.iter();
            let reasons = reasons.filter(|reason| decided && (reason.weight > 0.0) == is_for);
            let told = reasons.map(|reason| format!("{} {:+.1}", reason.text, reason.weight));
            (side, told.collect::<Vec<_>>().join(", "))
        })
    }

    /// In the order of the text.
    pub fn marks(&self) -> Vec<(Range<usize>, Clue)> {
        let all = self
            .findings
            .iter()
            .flat_map(|finding| finding.marks.clone());
        let mut marks: Vec<_> = all.collect();
        marks.sort_by_key(|(range, clue)| (range.start, *clue));
        marks.dedup();
        marks
    }
}

impl Explainer<'_> {
    pub fn explain(&self) -> Explanation {
        let mut evidence = self.detector.detect(self.document);
        if evidence.score.log_odds.is_some() {
            evidence.score = evidence.score.with_wording(self.wording);
            let wording = Reason::of_wording(self.wording);
            evidence.reasons = Reason::ranked(evidence.reasons.into_iter().chain([wording]));
        }
        let flagged = evidence.score.flagged(self.theta);
        let mut findings = Vec::new();
        match (flagged, evidence.subject()) {
            (true, Some(best)) => {
                findings.push(self.why_flagged(best, &evidence));
                findings.extend(self.why_wrong_disease(best, &evidence));
                if self.expected.relevant != Some(false) {
                    findings.push(place::why_place(self, &evidence));
                }
            }
            (true, None) => findings.extend(weighed::why_flagged_without_name(self, &evidence)),
            (false, _) => findings.push(self.why_passed(&evidence)),
        }
        let events = flagged.then(|| self.detector.events(self.document));
        let events = events.unwrap_or_default();
        findings.extend(details::of_events(self, &events));
        Explanation {
            flagged,
            is_judged: self.expected.relevant.is_some(),
            events,
            findings,
            evidence,
        }
    }

    /// How much of a name a mention must have to be taken for it.
    fn naming(&self) -> Theta {
        self.detector.method().naming(self.theta)
    }

    /// The candidates for a labelled disease or its kin, best first.
    fn labelled<'e>(&self, evidence: &'e Detection) -> impl Iterator<Item = &'e Candidate> {
        (evidence.candidates.iter())
            .filter(|candidate| self.expected.has_disease(candidate.disease))
    }

    /// The whole words where the text has any of these, each with which one it has.
    fn sightings(&self, role: Role, texts: &[&str]) -> Vec<(usize, Range<usize>)> {
        let words: Vec<Word> = texts.iter().map(|text| Word::new(role, text)).collect();
        let probe = Probe::new(self.document.language, &words, &[]);
        let found = probe.find(&Folded::new(&self.document.text)).into_iter();
        found.map(|found| (found.index, found.form)).collect()
    }

    fn quote(&self, range: &Range<usize>) -> String {
        quoted(&self.document.text[range.clone()])
    }
}

impl Finding {
    fn new(cause: Cause, text: String) -> Self {
        Self {
            mistake: None,
            cause,
            text,
            marks: Vec::new(),
        }
    }

    fn marking(mut self, ranges: impl IntoIterator<Item = Range<usize>>, clue: Clue) -> Self {
        (self.marks).extend(ranges.into_iter().map(|range| (range, clue)));
        self
    }

    fn mistaken(self, mistake: Option<Mistake>) -> Self {
        Self { mistake, ..self }
    }
}

fn quoted(words: &str) -> String {
    match words.char_indices().nth(60) {
        Some((end, _)) => format!("“{}…”", &words[..end]),
        None => format!("“{words}”"),
    }
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}
