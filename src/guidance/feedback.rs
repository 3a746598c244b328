//! The paper's feedback loop: people judge pairs, the majority settles each, and Youden's index
//! on the settled pairs chooses the threshold.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use super::{Candidate, Comparison, Ranking};
use crate::measure::{Agreement, Roc};

/// How many people found a pair related, and how many did not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Votes {
    pub related: usize,
    pub unrelated: usize,
}

impl Votes {
    pub fn add(&mut self, related: bool) {
        self.related += usize::from(related);
        self.unrelated += usize::from(!related);
    }

    /// The paper tosses a coin for a tie. Here a tie waits for another judge.
    pub fn majority(self) -> Option<bool> {
        (self.related != self.unrelated).then_some(self.related > self.unrelated)
    }

    /// Fleiss' kappa over the pairs that several people judged.
    pub fn kappa(pairs: impl Iterator<Item = Self>) -> Option<f64> {
        let ratings =
            |votes: Self| repeat_n(true, votes.related).chain(repeat_n(false, votes.unrelated));
        Agreement::of(pairs.map(ratings)).fleiss_kappa
    }
}

/// What the settled pairs say of one comparison's scores.
#[derive(Clone, Debug, Default)]
pub struct Calibration {
    pub settled: Votes,
    pub roc: Option<Roc>,
    /// Youden's, once there are enough pairs and the score beats chance on them.
    pub threshold: Option<f64>,
}

impl Calibration {
    /// With fewer pairs of either kind, one slip of a key would swing the threshold.
    pub const FEWEST: usize = 3;

    fn new(cases: &[(f64, bool)]) -> Self {
        let mut settled = Votes::default();
        cases.iter().for_each(|case| settled.add(case.1));
        let enough = settled.related.min(settled.unrelated) >= Self::FEWEST;
        let roc = Roc::new(cases.iter().copied()).filter(|_| enough);
        Self {
            settled,
            threshold: roc.as_ref().and_then(Roc::youden),
            roc,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Feedback {
    /// By article id, then guideline id.
    votes: BTreeMap<String, BTreeMap<String, Votes>>,
    calibrations: BTreeMap<Comparison, Calibration>,
    imposed: Option<f64>,
}

impl Feedback {
    /// From each person's judgement, as (article id, guideline id, related).
    pub fn new<'a>(judgements: impl IntoIterator<Item = (&'a str, &'a str, bool)>) -> Self {
        let mut feedback = Self::default();
        for (article, guideline, related) in judgements {
            let on_article = feedback.votes.entry(article.to_owned()).or_default();
            on_article
                .entry(guideline.to_owned())
                .or_default()
                .add(related);
        }
        feedback
    }

    /// The ids of the articles whose rankings [`Self::calibrate`] needs.
    pub fn judged_articles(&self) -> impl Iterator<Item = &str> {
        self.votes.keys().map(String::as_str)
    }

    /// Chooses each comparison's threshold from the settled pairs among `rankings`.
    pub fn calibrate<'a>(&mut self, rankings: impl IntoIterator<Item = &'a Ranking>) {
        let mut cases: BTreeMap<Comparison, Vec<(f64, bool)>> = BTreeMap::new();
        for ranking in rankings {
            for candidate in &ranking.candidates {
                if let Some(related) = self.votes(ranking, candidate).majority() {
                    cases
                        .entry(candidate.comparison)
                        .or_default()
                        .push((candidate.score, related));
                }
            }
        }
        let calibrate = |(comparison, cases): (_, Vec<_>)| (comparison, Calibration::new(&cases));
        self.calibrations = cases.into_iter().map(calibrate).collect();
    }

    pub fn kappa(&self) -> Option<f64> {
        Votes::kappa(self.votes.values().flat_map(BTreeMap::values).copied())
    }

    /// Puts `threshold` in place of each comparison's own.
    pub fn impose(&mut self, threshold: f64) {
        self.imposed = Some(threshold);
    }

    pub fn calibration(&self, comparison: Comparison) -> Calibration {
        self.calibrations
            .get(&comparison)
            .cloned()
            .unwrap_or_default()
    }

    pub fn threshold(&self, candidate: &Candidate) -> f64 {
        let learned = self
            .calibrations
            .get(&candidate.comparison)
            .and_then(|calibration| calibration.threshold);
        let starting = candidate
            .comparison
            .starting_threshold(candidate.same_disease);
        self.imposed.or(learned).unwrap_or(starting)
    }

    pub fn votes(&self, ranking: &Ranking, candidate: &Candidate) -> Votes {
        let on_article = self.votes.get(&ranking.article.document.id);
        on_article
            .and_then(|votes| votes.get(&candidate.guideline.document.id))
            .copied()
            .unwrap_or_default()
    }

    /// What people have settled stands. Otherwise the threshold decides.
    pub fn offers(&self, ranking: &Ranking, candidate: &Candidate) -> bool {
        let settled = self.votes(ranking, candidate).majority();
        settled.unwrap_or(candidate.score >= self.threshold(candidate))
    }
}
