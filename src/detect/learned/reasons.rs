//! What weighed for and against an article, in plain words.

use serde::Serialize;

use super::Ground;

/// Less than this moves a probability by under four hundredths.
const NEGLIGIBLE: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Reason {
    pub text: &'static str,
    /// In log-odds, against a typical article that repeats a name from its head. Above zero it
    /// speaks for.
    pub weight: f32,
    #[serde(skip)]
    pub ground: Ground,
}

impl Reason {
    /// What a workspace has learnt from its labels.
    pub fn of_wording(weight: f32) -> Self {
        let texts = [
            "worded like the relevant ones",
            "worded like the irrelevant ones",
        ];
        Self::by_sign(weight, texts)
    }

    /// What the sentence encoder makes of the opening.
    pub fn of_meaning(weight: f32) -> Self {
        let texts = [
            "the opening reads like a report",
            "the opening reads like other news",
        ];
        Self::by_sign(weight, texts)
    }

    fn by_sign(weight: f32, [for_it, against]: [&'static str; 2]) -> Self {
        Self {
            text: if weight > 0.0 { for_it } else { against },
            weight,
            ground: Ground::Other,
        }
    }

    /// Those that matter, strongest first.
    pub fn ranked(reasons: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let matters = |reason: &Self| reason.weight.abs() >= NEGLIGIBLE && !reason.text.is_empty();
        let mut reasons: Vec<Self> = reasons.into_iter().filter(matters).collect();
        reasons.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
        reasons
    }
}
