//! The detector's answers set against the labels.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use super::{ArticleIx, Study};
use crate::corpus::Language;
use crate::detect::{Cutoff, Detector, MethodRef, Score, Theta, methods};
use crate::measure::{Counts, Curve, Outcome};
use crate::progress::Progress;

/// A curve for each language that has a label that counts.
pub type Curves = BTreeMap<Language, Curve>;

/// The highest θ at which an article is flagged.
fn ceiling(score: &Score, cutoff: Cutoff) -> Option<Theta> {
    if score.ratio.is_zero() {
        return None;
    }
    let highest = Theta::from_hundredths(score.ratio.highest_theta());
    score.flagged(highest, cutoff).then_some(highest)
}

impl Study {
    pub fn is_flagged(&self, ix: ArticleIx) -> bool {
        // Most articles have no ratio, and need not ask for their θ.
        if self.score(ix).is_none_or(|score| score.ratio.is_zero()) {
            return false;
        }
        let flags = |score: &Score| score.flagged(self.theta(self.language(ix)), self.cutoff());
        self.score(ix).is_some_and(flags)
    }

    /// The highest θ that flags the article, if any does.
    pub fn ceiling(&self, ix: ArticleIx) -> Option<Theta> {
        ceiling(self.score(ix)?, self.cutoff())
    }

    /// The articles whose answer would change at these θ.
    pub fn flipped_by(&self, thetas: &[(Language, Theta)]) -> Vec<ArticleIx> {
        let from_to = |&(language, to): &(Language, Theta)| (language, [self.theta(language), to]);
        let moves: BTreeMap<_, _> = thetas.iter().map(from_to).collect();
        let flips = |ix| {
            let ceiling = self.ceiling(ix)?;
            let [from, to] = *moves.get(&self.language(ix))?;
            ((from <= ceiling) != (to <= ceiling)).then_some(ix)
        };
        self.all().filter_map(flips).collect()
    }

    /// `None` for an article that is unscored, unlabelled, unsure, tied, or labelled as a copy.
    pub fn outcome(&self, ix: ArticleIx) -> Option<Outcome> {
        let relevant = self.score(ix).and(self.relevance(ix))?;
        Some(Outcome::of(relevant, self.is_flagged(ix)))
    }

    /// The articles whose labels count in figures, each with whether it is relevant.
    pub fn judged(&self) -> impl Iterator<Item = (ArticleIx, bool)> + '_ {
        self.all().filter_map(|ix| Some((ix, self.relevance(ix)?)))
    }

    /// They do not depend on θ: they change with the articles, labels and scores of [`Self::revision`].
    pub fn curves(&self) -> Curves {
        let mut curves = Curves::new();
        for (ix, relevant) in self.judged().filter(|&(ix, _)| self.score(ix).is_some()) {
            let curve = curves.entry(self.language(ix)).or_default();
            curve.count(relevant, self.ceiling(ix));
        }
        curves
    }

    /// All languages together, each at its own θ.
    pub fn overall(&self, curves: &Curves) -> Counts {
        let at_own = |(&language, curve): (&Language, &Curve)| curve.at(self.theta(language));
        curves.iter().map(at_own).sum()
    }

    /// The work of counting the paper's two baselines on the judged articles, for a job to do.
    pub fn baselines(
        &self,
    ) -> impl FnOnce(&Progress) -> Result<BTreeMap<Language, [Counts; 2]>> + Send + use<> {
        let relevance: BTreeMap<ArticleIx, bool> = self.judged().collect();
        let documents = self.documents(relevance.keys().copied());
        let (lexicons, sources) = (self.lexicons().clone(), self.sources().clone());
        move |progress| {
            progress.set_task("Counting the baselines");
            progress.set_total(relevance.len() as u64);
            let baselines = [methods::B1, methods::B2]
                .map(|method| Detector::new(method, lexicons.clone(), sources.clone()));
            let mut counts = BTreeMap::<Language, [Counts; 2]>::new();
            for batch in documents {
                progress.check()?;
                let answers: Vec<_> = (batch?.into_par_iter())
                    .map(|(ix, document)| {
                        let scores = baselines.each_ref().map(|one| one.score(&document));
                        let flags = |score: Score| score.flagged(Theta::DEFAULT, Cutoff::DEFAULT);
                        (document.language, scores.map(flags), relevance[&ix])
                    })
                    .collect();
                progress.advance(answers.len() as u64);
                for (language, flags, relevant) in answers {
                    for (counts, flagged) in
                        counts.entry(language).or_default().iter_mut().zip(flags)
                    {
                        counts.count(Outcome::of(relevant, flagged));
                    }
                }
            }
            Ok(counts)
        }
    }
}
