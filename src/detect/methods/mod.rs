//! The methods of detection. Each implements [`Method`], and is listed once in [`ALL`].

mod learned;
pub(super) mod paper;
mod rules;

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) use self::learned::features;
use super::learned::Reason;
use super::{Candidate, Detector, Length, Reading, Score, Theta, Zones};
use crate::corpus::Document;
use crate::named::Named;

pub const PAPER: MethodRef = &paper::Literal::Paper;
pub const B1: MethodRef = &paper::Literal::Once;
pub const B2: MethodRef = &paper::Literal::Twice;
pub const RULES: MethodRef = &rules::Rules;
pub const LEARNED: MethodRef = &learned::Learned::Plain;
pub const ENCODER: MethodRef = &learned::Learned::WithEncoder;

pub const ALL: [MethodRef; 6] = [PAPER, B1, B2, RULES, LEARNED, ENCODER];
pub const DEFAULT: MethodRef = LEARNED;

pub type MethodRef = &'static dyn Method;

/// A way to score articles, with what the rest of the program needs to know about it.
pub trait Method: Sync {
    /// It is stored in workspaces, so it never changes.
    fn id(&self) -> &'static str;

    /// One line for a list of the methods.
    fn summary(&self) -> &'static str;

    /// Loads what the method needs beyond the program, or says what is missing. Call it before
    /// scoring.
    fn prepare(&self) -> anyhow::Result<()> {
        Ok(())
    }

    fn score(&self, document: &Document, detector: &Detector) -> Score;

    /// The diseases that the article names, the best first, and the zones that they were sought in.
    fn candidates(&self, reading: &Reading, detector: &Detector) -> (Vec<Candidate>, Zones);

    /// Where a name must stand in an article of this length, as a sentence.
    fn requirement(&self, length: Length) -> &'static str;

    /// The words that end the sentence "Cholera is named twice" for a flagged article.
    fn positions(&self) -> &'static str;

    /// What weighed for and against the article, the strongest first.
    fn reasons(&self, _document: &Document, _detector: &Detector) -> Vec<Reason> {
        Vec::new()
    }

    /// The zones that count in an article of this length, where they depend on it.
    fn key_zones(&self, _length: Length) -> Option<&'static str> {
        None
    }

    /// Whether names are matched as the paper does: letter for letter, with no exclusions.
    fn is_literal(&self) -> bool {
        false
    }

    /// Whether only a whole name counts, whatever θ is.
    fn needs_whole_name(&self) -> bool {
        false
    }

    /// Whether its score stands for a probability, which a workspace's labels refine.
    fn learns(&self) -> bool {
        false
    }

    /// How much of a name a mention must have to be taken for it, when the threshold is `theta`.
    fn naming(&self, theta: Theta) -> Theta {
        if self.learns() { Theta::DEFAULT } else { theta }
    }
}

impl Named for MethodRef {
    fn all() -> Vec<(Self, &'static str, &'static str)> {
        (ALL.map(|method| (method, method.id(), method.summary()))).into()
    }
}

impl PartialEq for dyn Method {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl fmt::Display for dyn Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.id())
    }
}

impl fmt::Debug for dyn Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.id())
    }
}

impl Serialize for dyn Method {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for MethodRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = String::deserialize(deserializer)?;
        Self::named(&id).ok_or_else(|| serde::de::Error::custom(format!("{id} is no method")))
    }
}
