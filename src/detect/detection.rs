//! Everything that the detector finds in an article, for screens and explanations.
//! Ranges are into the document's text.

use std::ops::Range;

use serde::Serialize;

use super::learned::Reason;
use super::{Length, Ratio, Score, Veto, Zone};
use crate::lexicon::{Disease, PlaceMention};

#[derive(Clone, Debug, Default)]
pub struct Detection {
    pub score: Score,
    pub length: Length,
    /// Paragraphs, or sentences where a text has no breaks.
    pub zones: Vec<(Range<usize>, Zone)>,
    /// Best first. Near misses come last, with a ratio of zero.
    pub candidates: Vec<Candidate>,
    pub place_mentions: Vec<PlaceMention>,
    /// What weighed with the learned filter, strongest first.
    pub reasons: Vec<Reason>,
}

impl Detection {
    /// The candidate for the score's disease.
    pub fn subject(&self) -> Option<&Candidate> {
        (self.candidates.first()).filter(|_| self.score.disease.is_some())
    }
}

/// A disease that the article names, or seems to.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub disease: Disease,
    /// The name in the lexicon that gave the ratio.
    pub name: String,
    /// What the article has of that name.
    pub motif: String,
    /// How much of the name is repeated at the key positions. Under `rules` a veto makes it zero.
    pub ratio: Ratio,
    pub standing: Position,
    /// Why the article may be no report, though the mentions stand at key positions.
    pub veto: Option<Veto>,
    /// In the order of the text.
    pub mentions: Vec<Mention>,
}

impl Candidate {
    /// The ratio of the closest mention, wherever it stands.
    pub fn closest(&self) -> Ratio {
        let ratios = self.mentions.iter().map(|mention| mention.ratio);
        ratios.max().unwrap_or_default()
    }
}

/// Where a disease's mentions stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Position {
    /// Where the method asks for them. The ratio may still fall short of θ.
    AtKeyPositions,
    /// Repeated, but not where the method asks.
    OutsideKeyPositions,
    Once,
}

impl Position {
    pub(super) fn of(ratio: Ratio, mentions: usize) -> Self {
        match (ratio.is_zero(), mentions) {
            (false, _) => Self::AtKeyPositions,
            (true, 0 | 1) => Self::Once,
            (true, _) => Self::OutsideKeyPositions,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    /// The motif.
    pub range: Range<usize>,
    /// The whole words around it, which is what an exclusion names.
    pub form: Range<usize>,
    pub zone: Zone,
    /// How much of the name this mention has.
    pub ratio: Ratio,
    /// It is one of those that earn the article its score.
    pub counts: bool,
}
