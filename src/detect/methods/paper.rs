//! Methods `paper`, `b1` and `b2`, as Brixtel, Lejeune, Doucet and Lucas define them.
//!
//! The best motif for a name is the longest substring common to that name and to both key zones,
//! and that is always a maximal repeat. So one pass through an index of the names gives what the
//! paper gets from a suffix array of each article.

use std::cmp::Reverse;
use std::ops::Range;

use super::Method;
use crate::corpus::Document;
use crate::detect::substrings::{SubstringIndex, Tally};
use crate::detect::{
    Candidate, Detector, Length, Mention, Position, Ratio, Reading, Score, Zone, Zones,
    locate_by_repetition,
};
use crate::lexicon::{Lexicon, Name};
use crate::text::{is_unspaced, is_word_char};

/// The methods that match names letter for letter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Literal {
    Paper,
    /// Baseline B1.
    Once,
    /// Baseline B2.
    Twice,
}

impl Literal {
    fn search<T>(
        self,
        document: &Document,
        detector: &Detector,
        ask: impl FnOnce(Paper) -> T,
    ) -> T {
        let lexicon = detector.lexicons().get(document.language);
        ask(Paper::new(
            self,
            &lexicon,
            &detector.index_of(&lexicon),
            &document.text,
        ))
    }
}

impl Method for Literal {
    fn id(&self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::Once => "b1",
            Self::Twice => "b2",
        }
    }

    fn summary(&self) -> &'static str {
        match self {
            Self::Paper => "The paper's method as written: exact motifs repeated at key positions",
            Self::Once => "Baseline: a whole name occurs",
            Self::Twice => "Baseline: a whole name occurs twice",
        }
    }

    fn score(&self, document: &Document, detector: &Detector) -> Score {
        let mut score = self.search(document, detector, |paper| paper.score());
        if score.motif_ratio >= Ratio::HALF {
            score.location = locate_by_repetition(document, detector.sources());
        }
        detector.with_events(score, document)
    }

    fn candidates(&self, reading: &Reading, detector: &Detector) -> (Vec<Candidate>, Zones) {
        self.search(reading.document, detector, |paper| {
            (paper.candidates(), paper.zones)
        })
    }

    fn requirement(&self, length: Length) -> &'static str {
        match (self, length) {
            (Self::Once, _) => "This baseline needs a whole name.",
            (Self::Twice, _) => "This baseline needs a whole name twice.",
            (Self::Paper, Length::Short) => "A short article needs it twice.",
            (Self::Paper, Length::Medium) => "A medium article needs it in the head and the body.",
            (Self::Paper, Length::Long) => "A long article needs it in the head and the tail.",
        }
    }

    fn positions(&self) -> &'static str {
        match self {
            Self::Paper => " at the key positions",
            Self::Once | Self::Twice => "",
        }
    }

    fn key_zones(&self, length: Length) -> Option<&'static str> {
        (*self == Self::Paper).then_some(match length {
            Length::Short => "anywhere",
            Length::Medium => "lead and body",
            Length::Long => "lead and end",
        })
    }

    fn is_literal(&self) -> bool {
        true
    }

    fn needs_whole_name(&self) -> bool {
        *self != Self::Paper
    }
}

/// One article, held against one lexicon.
pub struct Paper<'a> {
    method: Literal,
    lexicon: &'a Lexicon,
    index: &'a SubstringIndex,
    text: &'a str,
    zones: Zones,
}

/// A part of a name, in characters.
struct Motif<'a> {
    name: &'a Name,
    span: Range<usize>,
    ratio: Ratio,
}

impl<'a> Paper<'a> {
    pub fn new(
        method: Literal,
        lexicon: &'a Lexicon,
        index: &'a SubstringIndex,
        text: &'a str,
    ) -> Self {
        let zones = Zones::of_paper(text);
        Self {
            method,
            lexicon,
            index,
            text,
            zones,
        }
    }

    pub fn score(&self) -> Score {
        let best = self.motifs().into_iter().min_by_key(Motif::rank);
        best.map_or_else(Score::default, |best| {
            Score::of_motif(best.ratio, Some(best.name.disease))
        })
    }

    /// The best motif and others of half a name or more; then names that stand in the wrong places.
    pub fn candidates(&self) -> Vec<Candidate> {
        let mut motifs = self.motifs();
        motifs.sort_by_key(Motif::rank);
        let anywhere = self.tally(|_| true);
        let mut present = self.motifs_by(|state| anywhere.longest(state, 1));
        present.retain(|motif| motif.ratio >= Ratio::FIRM);
        present.sort_by_key(Motif::rank);

        let mut candidates: Vec<Candidate> = Vec::new();
        for (rank, motif) in motifs.iter().enumerate() {
            let disease = motif.name.disease;
            let is_outdone =
                present.iter().any(|p| p.name.disease == disease) && motif.ratio < Ratio::FIRM;
            let is_new = !candidates.iter().any(|other| other.disease == disease);
            if rank == 0 || is_new && !is_outdone && motif.ratio > Ratio::HALF {
                candidates.push(self.candidate(motif, motif.ratio));
            }
        }
        for motif in &present {
            let says_as_much = |other: &Candidate| {
                other.disease == motif.name.disease && other.closest() >= Ratio::FIRM
            };
            if !candidates.iter().any(says_as_much) {
                candidates.push(self.candidate(motif, Ratio::ZERO));
            }
        }
        candidates
    }

    /// The best motif of each name that has one.
    fn motifs(&self) -> Vec<Motif<'_>> {
        let is_baseline = self.method.needs_whole_name();
        let mut motifs = match self.zones.echo().filter(|_| !is_baseline) {
            Some(echo) => {
                let head = self.tally(|zone| zone == Zone::Head);
                let echo = self.tally(|zone| zone == echo);
                self.motifs_by(|state| head.longest(state, 1).min(echo.longest(state, 1)))
            }
            None => {
                let times = if self.method == Literal::Once { 1 } else { 2 };
                let anywhere = self.tally(|_| true);
                self.motifs_by(|state| anywhere.longest(state, times))
            }
        };
        motifs.retain(|motif| !is_baseline || motif.ratio == Ratio::new(1, 1));
        motifs
    }

    fn tally(&self, wanted: impl Fn(Zone) -> bool) -> Tally {
        let parts = self.zones.parts.iter().filter(|(_, zone)| wanted(*zone));
        (self.index).tally(parts.map(|(part, _)| &self.text[part.clone()]))
    }

    fn motifs_by(&self, found: impl Fn(u32) -> u32) -> Vec<Motif<'_>> {
        let spans = self.index.motifs(found).into_iter().enumerate();
        let motif = |(name, span): (usize, Range<usize>)| Motif {
            name: &self.lexicon.names()[name],
            ratio: Ratio::new(span.len(), self.index.length_of(name)),
            span,
        };
        spans
            .filter(|(_, span)| !span.is_empty())
            .map(motif)
            .collect()
    }

    fn candidate(&self, motif: &Motif, ratio: Ratio) -> Candidate {
        let letters = motif.name.text.chars().skip(motif.span.start);
        let letters: String = letters.take(motif.span.len()).collect();
        let is_key = |zone| {
            let echo = self.zones.echo().filter(|_| self.method == Literal::Paper);
            zone == Zone::Head || echo.is_none_or(|echo| echo == zone)
        };
        let mention = |(start, _)| {
            let zone = self.zones.zone_at(start);
            Mention {
                range: start..start + letters.len(),
                form: whole_words(self.text, start..start + letters.len()),
                zone,
                ratio: motif.ratio,
                counts: !ratio.is_zero() && is_key(zone),
            }
        };
        let mentions: Vec<Mention> = self.text.match_indices(&letters).map(mention).collect();
        Candidate {
            disease: motif.name.disease,
            name: motif.name.text.clone(),
            motif: letters,
            ratio,
            veto: None,
            standing: Position::of(ratio, mentions.len()),
            mentions,
        }
    }
}

impl Motif<'_> {
    /// The highest ratio first, then the longest motif.
    fn rank(&self) -> Reverse<(Ratio, usize)> {
        Reverse((self.ratio, self.span.len()))
    }
}

fn whole_words(text: &str, range: Range<usize>) -> Range<usize> {
    fn letters(chars: impl Iterator<Item = char>) -> usize {
        let word = chars
            .take(40)
            .take_while(|&c| is_word_char(c) && !is_unspaced(c));
        word.map(char::len_utf8).sum()
    }
    let before = letters(text[..range.start].chars().rev());
    range.start - before..range.end + letters(text[range.end..].chars())
}
