//! The figures that every screen can show: the curves, and the estimate of unread relevant articles.

use std::collections::BTreeMap;

use anyhow::Result;

use super::jobs::Jobs;
use super::{Latest, Live};
use crate::corpus::Language;
use crate::evaluate::{Estimate, Sampling, Tally};
use crate::measure::{Counts, Curve};
use crate::project::Snapshot;

/// How often the sampling has been built, and how many changes each language has had since.
type Edition = (u64, BTreeMap<Language, usize>);

#[derive(Default)]
pub struct Figures {
    tally: Live<Tally>,
    sampling: Live<Sampling>,
    /// There is one for each language and one for all together.
    estimates: Latest<Edition, BTreeMap<Option<Language>, Estimate>>,
    estimated: Edition,
}

impl Figures {
    pub fn curves(&self) -> &BTreeMap<Language, Curve> {
        static NONE: BTreeMap<Language, Curve> = BTreeMap::new();
        self.tally.get().map_or(&NONE, |tally| &tally.curves)
    }

    /// The counts of a language, or of all, each at its θ.
    pub fn counts(&self, snapshot: &Snapshot, language: Option<Language>) -> Counts {
        self.tally
            .get()
            .map(|tally| tally.counts(snapshot, language))
            .unwrap_or_default()
    }

    /// The same on the locked test sets, if any of their articles is labelled.
    pub fn test_counts(&self, snapshot: &Snapshot, language: Option<Language>) -> Option<Counts> {
        self.tally.get()?.test_counts(snapshot, language)
    }

    /// It is `None` until there has been a random draw, and again once everything has been read.
    pub fn estimate(&self, language: Option<Language>) -> Option<Estimate> {
        self.estimates.get()?.get(&language).copied()
    }

    pub fn update(&mut self, snapshot: &Snapshot, jobs: &mut Jobs) -> Result<()> {
        self.tally.update(&(), snapshot, jobs)?;
        self.sampling.update(&(), snapshot, jobs)?;
        let Some(sampling) = self.sampling.current(&()) else {
            return Ok(());
        };
        if !sampling.has_draws() {
            self.estimates = Latest::default();
            return Ok(());
        }
        let (builds, changes) = (self.sampling.builds(), sampling.changes());
        let is_outdated = |(&language, &changes): (&Language, &usize)| {
            let patience = self.estimate(Some(language)).map_or(0, Estimate::patience);
            changes > self.estimated.1.get(&language).unwrap_or(&0) + patience
        };
        if builds != self.estimated.0 || changes.iter().any(is_outdated) {
            self.estimated = (builds, changes.clone());
        }
        let prepare = || {
            let (sample, languages) = (sampling.sample(), snapshot.languages().clone());
            move |_: &_| {
                let all = languages.into_keys().map(Some).chain([None]);
                Ok(all
                    .filter_map(|language| Some((language, sample.estimate(language)?)))
                    .collect())
            }
        };
        self.estimates
            .update(self.estimated.clone(), jobs, prepare)
            .map(drop)
    }
}
