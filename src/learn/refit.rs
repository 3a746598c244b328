//! Fitting the filter on a labelled corpus, and measuring it on articles that it has not seen.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Serialize;

use crate::corpus::Language;
use crate::detect::learned::{FOLDS, Filter, Sample, Weighing};
use crate::measure::{Counts, Outcome};
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};

/// Fitting needs so many articles of each verdict that name a disease.
const FEWEST_SAMPLES: usize = 2 * FOLDS;

/// The labelled articles of a project, as the filter sees them.
pub struct Training<'a> {
    snapshot: &'a Snapshot,
    pub(super) cases: Vec<Case>,
}

pub(super) struct Case {
    pub ix: ArticleIx,
    pub language: Language,
    pub relevant: bool,
    pub weighing: Weighing,
}

/// Counts by language, and together.
#[derive(Default, Serialize)]
pub struct Trial {
    pub overall: Counts,
    pub languages: BTreeMap<Language, Counts>,
}

impl<'a> Training<'a> {
    /// Reads every article whose label counts. They must have been scored and grouped.
    pub fn of(snapshot: &'a Snapshot, progress: &Progress) -> Result<Self> {
        let documents = snapshot.documents(snapshot.judged().map(|(ix, _)| ix));
        progress.set_task("Weighing the evidence");
        progress.set_total(documents.remaining() as u64);
        let (detector, mut cases) = (snapshot.detector(), Vec::new());
        for batch in documents {
            progress.check()?;
            let weighed: Vec<_> = (batch?.par_iter())
                .map(|(ix, document)| (*ix, detector.weighing(document)))
                .collect();
            progress.advance(weighed.len() as u64);
            cases.extend(weighed.into_iter().map(|(ix, weighing)| Case {
                ix,
                language: snapshot.language(ix),
                relevant: snapshot.gold(ix).is_relevant() == Some(true),
                weighing,
            }));
        }
        Ok(Self { snapshot, cases })
    }

    /// Fits weights on every language but `without`.
    pub fn fit(&self, without: Option<Language>) -> Result<Filter> {
        let named = self.cases.iter().filter_map(|case| match case.weighing {
            Weighing::Named(features, sketch) if Some(case.language) != without => {
                Some((case, features, sketch))
            }
            _ => None,
        });
        let kinds = named
            .clone()
            .map(|(case, ..)| (case.ix.index(), (case.language, case.relevant)));
        let sample = |((case, features, sketch), fold): ((&Case, _, _), _)| Sample {
            features,
            sketch,
            relevant: case.relevant,
            fold,
        };
        let samples: Vec<Sample> = named
            .zip(self.snapshot.groups().folds(FOLDS, kinds))
            .map(sample)
            .collect();
        let relevant = samples.iter().filter(|sample| sample.relevant).count();
        let irrelevant = samples.len() - relevant;
        let beside = without.map_or(String::new(), |language| {
            format!(" outside {}", language.name())
        });
        ensure!(
            relevant.min(irrelevant) >= FEWEST_SAMPLES,
            "fitting needs {FEWEST_SAMPLES} relevant and {FEWEST_SAMPLES} irrelevant articles that \
             name a disease, and there are {relevant} and {irrelevant}{beside}: label more"
        );
        Ok(Filter::fit(&samples))
    }

    /// Scores each article by the fold of `filter` that left it out.
    pub fn on_folds(&self, filter: &Filter) -> Trial {
        self.trial(|_| filter)
    }

    /// Fits weights for each language on the other languages.
    pub fn without_each_language(&self) -> Result<BTreeMap<Language, Filter>> {
        let mut filters = BTreeMap::new();
        for case in &self.cases {
            if let std::collections::btree_map::Entry::Vacant(place) = filters.entry(case.language)
            {
                place.insert(self.fit(Some(case.language))?);
            }
        }
        Ok(filters)
    }

    /// Scores each language by weights from the others.
    pub fn on_unseen_languages(&self) -> Result<Trial> {
        let filters = self.without_each_language()?;
        Ok(self.trial(|language| &filters[&language]))
    }

    fn trial<'f>(&self, filter_for: impl Fn(Language) -> &'f Filter) -> Trial {
        let mut trial = Trial::default();
        for case in &self.cases {
            let log_odds = filter_for(case.language).log_odds(&case.weighing);
            let score = self
                .snapshot
                .score(case.ix)
                .copied()
                .unwrap_or_default()
                .weighed(log_odds);
            let flagged = score.flagged(self.snapshot.theta(case.language), self.snapshot.cutoff());
            for counts in [
                trial.languages.entry(case.language).or_default(),
                &mut trial.overall,
            ] {
                counts.count(Outcome::of(case.relevant, flagged));
            }
        }
        trial
    }
}
