//! What is worked out from the articles in the background: scores, groups and learnt wording.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ArticleIx;
use super::column::Column;
use crate::corpus::{Groups, Language};
use crate::detect::Score;

/// It tells which detector and which version of an article a score belongs to.
pub type Stamp = u64;

/// A part of a job's results.
#[derive(Clone)]
pub enum Computed {
    Scores(Vec<(ArticleIx, Stamp, Score)>),
    Groups(Arc<Groups>),
    TrainingSet(Language, Arc<TrainingSet>),
    Wording(Vec<(ArticleIx, f32)>),
}

/// What the wording of one language was learnt from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TrainingSet {
    /// Each article with whether it was relevant, in file order.
    pub labels: Vec<(ArticleIx, bool)>,
    /// The detector's fingerprint for the language.
    pub detector: u64,
    /// How many articles had been grouped with their near-duplicates.
    pub grouped: usize,
    /// Whether the wording of all the language's articles comes from this set, and none from an
    /// earlier one.
    pub is_applied: bool,
}

impl TrainingSet {
    pub fn verdict(&self, ix: ArticleIx) -> Option<bool> {
        let at = self.labels.binary_search_by_key(&ix, |&(ix, _)| ix).ok()?;
        Some(self.labels[at].1)
    }
}

#[derive(Clone, Default)]
pub struct Results {
    /// Their priorities include the wording.
    pub scores: Column<Option<Score>>,
    pub stamps: Column<Stamp>,
    /// It is NaN where it is not known.
    pub wording: Column<f32>,
    pub groups: Arc<Groups>,
    pub training_sets: Arc<BTreeMap<Language, Arc<TrainingSet>>>,
    pub revision: u64,
}

impl Results {
    /// Makes room for `len` articles.
    pub fn fill_to(&mut self, len: usize) {
        self.scores.fill_to(len, None);
        self.stamps.fill_to(len, 0);
        self.wording.fill_to(len, f32::NAN);
    }

    pub fn take(&mut self, computed: &Computed) {
        match computed {
            Computed::Scores(scores) => {
                for (ix, stamp, score) in scores.iter().cloned() {
                    self.stamps.set(ix, stamp);
                    self.scores.set(ix, Some(worded(score, self.wording[ix])));
                }
            }
            Computed::Groups(groups) => self.groups = groups.clone(),
            Computed::TrainingSet(language, set) => {
                Arc::make_mut(&mut self.training_sets).insert(*language, set.clone());
            }
            Computed::Wording(wording) => {
                (wording.iter()).for_each(|&(ix, log_odds)| self.set_wording(ix, log_odds));
            }
        }
        self.revision += 1;
    }

    pub fn set_wording(&mut self, ix: ArticleIx, log_odds: f32) {
        self.wording.set(ix, log_odds);
        self.scores.set(
            ix,
            self.scores[ix].clone().map(|score| worded(score, log_odds)),
        );
    }
}

pub fn worded(score: Score, wording: f32) -> Score {
    score.with_wording(if wording.is_nan() { 0.0 } else { wording })
}
