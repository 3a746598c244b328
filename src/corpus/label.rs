//! What a person says about an article. These types serialise as the native format has them.

use std::collections::BTreeMap;
use std::fmt;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{Event, Field};

/// The annotator of a label for which neither its file nor the user names one.
pub const NOBODY: &str = "imported";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Relevant,
    Irrelevant,
    Unsure,
}

impl Verdict {
    pub const ALL: [Self; 3] = [Self::Relevant, Self::Irrelevant, Self::Unsure];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Relevant => "relevant",
            Self::Irrelevant => "irrelevant",
            Self::Unsure => "unsure",
        }
    }

    /// Whether the article is relevant; an unsure verdict counts in no figure.
    pub fn is_relevant(self) -> Option<bool> {
        (self != Self::Unsure).then_some(self == Self::Relevant)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub annotator: String,
    pub verdict: Verdict,
    #[serde(default)]
    pub events: Vec<Event>,
    /// The answers to the team's own fields, by their names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub fields: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<DateTime<Utc>>,
    /// The detector's answer was on screen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub saw_detector: bool,
    /// It settles a disagreement, and so outweighs the others.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adjudication: bool,
    /// The queue drew the article at random, so it speaks for those that are unread.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drawn_at_random: bool,
    /// The id of the article that its author saw, where this one is a reprint of that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copied_from: Option<String>,
}

impl Label {
    /// The ruling that stands among an article's `labels`, if it contradicts this one. A field that
    /// either leaves blank is no contradiction.
    pub fn overruling<'a>(&self, labels: &'a [Label]) -> Option<&'a Label> {
        let ruling = Self::ruling(labels)?;
        let fits = |own: &Event, ruled: &Event| {
            let pairs = Field::ALL.map(|field| (own.keys(field), ruled.keys(field)));
            pairs
                .iter()
                .all(|(a, b)| a.is_empty() || b.is_empty() || a == b)
        };
        let stands =
            |own| ruling.events.is_empty() || ruling.events.iter().any(|ruled| fits(own, ruled));
        let is_kept =
            |(name, own): (_, &String)| ruling.fields.get(name).is_none_or(|it| it == own);
        let agrees = self.events.iter().all(stands) && self.fields.iter().all(is_kept);
        (ruling.verdict != self.verdict || !agrees).then_some(ruling)
    }

    /// The latest adjudication among an article's labels.
    pub fn ruling(labels: &[Label]) -> Option<&Label> {
        let adjudications = labels.iter().filter(|label| label.adjudication);
        adjudications.max_by_key(|label| (label.at, &label.annotator))
    }

    pub fn new(annotator: &str, verdict: Verdict) -> Self {
        Self {
            annotator: annotator.to_owned(),
            verdict,
            events: Vec::new(),
            fields: BTreeMap::new(),
            note: String::new(),
            at: None,
            saw_detector: false,
            adjudication: false,
            drawn_at_random: false,
            copied_from: None,
        }
    }

    /// Whether its author judged this very article.
    pub fn is_seen(&self) -> bool {
        self.copied_from.is_none()
    }
}

/// The kinds of information in one sentence of an article. No classes means "none of them".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentenceLabel {
    pub annotator: String,
    pub sentence: String,
    pub classes: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<DateTime<Utc>>,
}
