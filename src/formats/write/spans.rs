//! Where an article names the disease and the place of a label, for tools that show spans.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::corpus::{Document, Label, Language, Term};
use crate::detect::{Detector, Theta};
use crate::formats::read::Unit;
use crate::lexicon::{Disease, Gazetteer, Place};
use crate::text::{Folded, fold, is_unspaced, is_word_char};

pub const DISEASE: &str = "DISEASE";
pub const PLACE: &str = "PLACE";

/// Whole words, at offsets in a tool's own unit.
#[derive(PartialEq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    pub kind: &'static str,
    pub words: String,
}

pub fn words_of(spans: &[Span]) -> Vec<String> {
    spans.iter().map(|span| span.words.clone()).collect()
}

pub struct Marker {
    pub detector: Arc<Detector>,
    pub thetas: BTreeMap<Language, Theta>,
}

impl Marker {
    /// The first mention of each disease and place. One that the text never names has no span.
    pub fn of_label(&self, document: &Document, label: &Label, unit: Unit) -> Vec<Span> {
        let folded = Folded::new(&document.text);
        let as_typed = |term: &Term| find_words(&document.text, &folded, &term.typed);
        let mut found = Vec::new();
        for event in &label.events {
            let disease = event.disease.as_ref().and_then(|term| {
                let known = term.concept.as_deref().and_then(Disease::from_id);
                as_typed(term).or_else(|| self.find_disease(document, known?))
            });
            let place = event.place.as_ref().and_then(|term| {
                let known = term.concept.as_deref().and_then(Place::from_code);
                // A code such as IN or NO is also a word.
                let is_code = term
                    .concept
                    .as_ref()
                    .is_some_and(|code| code.eq_ignore_ascii_case(&term.typed));
                let typed = (!is_code).then(|| as_typed(term)).flatten();
                typed.or_else(|| find_place(document, &folded, known?))
            });
            found.extend([(DISEASE, disease), (PLACE, place)]);
        }
        spans(&document.text, found, unit)
    }

    /// The detector's ratio and spans, if it flags the article.
    pub fn suggestion(&self, document: &Document, unit: Unit) -> Option<(f64, Vec<Span>)> {
        let score = self.detector.score(document);
        let theta = self
            .thetas
            .get(&document.language)
            .copied()
            .unwrap_or(Theta::DEFAULT);
        score.flagged(theta).then(|| {
            let disease = score
                .disease
                .and_then(|disease| self.find_disease(document, disease));
            let folded = Folded::new(&document.text);
            let place = score
                .location
                .and_then(|at| find_place(document, &folded, at.place));
            let found = vec![(DISEASE, disease), (PLACE, place)];
            (score.ratio(), spans(&document.text, found, unit))
        })
    }

    fn find_disease(&self, document: &Document, disease: Disease) -> Option<Range<usize>> {
        let evidence = self.detector.detect(document);
        let candidate = evidence
            .candidates
            .iter()
            .find(|candidate| candidate.disease == disease)?;
        Some(candidate.mentions.first()?.range.clone())
    }
}

fn find_place(document: &Document, folded: &Folded, place: Place) -> Option<Range<usize>> {
    let mentions = Gazetteer::of(document.language).mentions(&document.text, folded, Some(place));
    Some(
        mentions
            .into_iter()
            .find(|mention| mention.place == place)?
            .range,
    )
}

fn joins(c: char) -> bool {
    is_word_char(c) && !is_unspaced(c)
}

/// Finds where `typed` stands as whole words, in any case.
fn find_words(text: &str, folded: &Folded, typed: &str) -> Option<Range<usize>> {
    let wanted = Some(fold(typed.trim())).filter(|wanted| !wanted.is_empty())?;
    let found = folded.as_str().match_indices(&wanted);
    let mut ranges = found.map(|(at, _)| folded.original(at..at + wanted.len()));
    ranges.find(|range| {
        let words = &text[range.clone()];
        !((words.starts_with(joins) && text[..range.start].ends_with(joins))
            || (words.ends_with(joins) && text[range.end..].starts_with(joins)))
    })
}

/// A motif is part of a word, and tools want whole ones that do not overlap.
fn spans(text: &str, found: Vec<(&'static str, Option<Range<usize>>)>, unit: Unit) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for (kind, range) in found {
        let Some(Range { mut start, mut end }) = range else {
            continue;
        };
        if text[start..].starts_with(joins) {
            start = text[..start].trim_end_matches(joins).len();
        }
        if text[..end].ends_with(joins) {
            end = text.len() - text[end..].trim_start_matches(joins).len();
        }
        let words = text[start..end].to_owned();
        let (start, end) = (unit.count(&text[..start]), unit.count(&text[..end]));
        if spans
            .iter()
            .all(|other| other.end <= start || end <= other.start)
        {
            spans.push(Span {
                start,
                end,
                kind,
                words,
            });
        }
    }
    spans
}
