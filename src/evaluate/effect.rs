//! How the detector does on an article, and what a change to it would add up to.

use std::fmt;

use serde::Serialize;

use super::cases::counted_gold;
use crate::detect::{Score, Theta};
use crate::lexicon::Lexicons;
use crate::project::{ArticleIx, Snapshot};

/// How the detector does on one article.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Grade {
    flagged: bool,
    wrong_disease: bool,
    wrong_place: bool,
}

impl Grade {
    pub fn right(relevant: bool) -> Self {
        Self {
            flagged: relevant,
            ..Self::default()
        }
    }
}

pub(super) fn grade(
    snapshot: &Snapshot,
    ix: ArticleIx,
    score: &Score,
    theta: Theta,
    edited: Option<&Lexicons>,
) -> Grade {
    if !score.flagged(theta) {
        return Grade::default();
    }
    let gold = counted_gold(snapshot, ix, edited);
    Grade {
        flagged: true,
        wrong_disease: gold.expected().disease_is_right(score) == Some(false),
        wrong_place: gold.expected().place_is_right(score) == Some(false),
    }
}

/// It tells by how much a fix would change each count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Effect {
    pub found: i64,
    pub false_alarms: i64,
    pub wrong_diseases: i64,
    pub wrong_places: i64,
    /// Flagged articles whose labels count in no figure.
    pub unlabelled: i64,
    /// The unlabelled articles are still to be counted.
    #[serde(skip)]
    pub is_partial: bool,
    /// The articles behind the changes.
    #[serde(skip)]
    pub changed: Vec<ArticleIx>,
}

impl Effect {
    pub(super) fn count(
        &mut self,
        ix: ArticleIx,
        relevant: Option<bool>,
        before: Grade,
        after: Grade,
    ) {
        if before == after {
            return;
        }
        let rise = |of: fn(Grade) -> bool| i64::from(of(after)) - i64::from(of(before));
        *match relevant {
            Some(true) => &mut self.found,
            Some(false) => &mut self.false_alarms,
            None => &mut self.unlabelled,
        } += rise(|grade| grade.flagged);
        self.wrong_diseases += rise(|grade| grade.wrong_disease);
        self.wrong_places += rise(|grade| grade.wrong_place);
        self.changed.push(ix);
    }

    /// Whether it loses relevant articles, or makes more mistakes than it mends.
    pub fn does_harm(&self) -> bool {
        self.found < 0 || self.found < self.false_alarms + self.wrong_diseases + self.wrong_places
    }

    /// Puts each change in words, with whether it is for the better, if that is known.
    pub fn parts(&self) -> Vec<(String, Option<bool>)> {
        let kinds = [
            (self.found, "found", "", Some(1)),
            (self.false_alarms, "false alarm", "s", Some(-1)),
            (self.wrong_diseases, "wrong disease", "s", Some(-1)),
            (self.wrong_places, "wrong place", "s", Some(-1)),
            (self.unlabelled, "unlabelled", "", None),
        ];
        let moved = kinds.into_iter().filter(|(by, ..)| *by != 0);
        let told = moved.map(|(by, what, plural, better)| {
            let plural = if by.abs() == 1 { "" } else { plural };
            let is_better = better.map(|sign: i64| sign == by.signum());
            (format!("{by:+} {what}{plural}"), is_better)
        });
        let mut parts: Vec<_> = told.collect();
        match self.changed.is_empty() {
            _ if !parts.is_empty() => {}
            true => parts.push(("no change".into(), None)),
            false => parts.push(("as many gained as lost".into(), None)),
        }
        parts
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts: Vec<String> = self.parts().into_iter().map(|(text, _)| text).collect();
        f.write_str(&parts.join(", "))
    }
}
