//! The estimate of unread relevant articles, kept up to date for whichever screen shows recall.

use std::collections::BTreeMap;

use anyhow::Result;

use super::context::Context;
use super::jobs::Latest;
use crate::corpus::Language;
use crate::measure::Coverage;
use crate::workspace::Revision;

/// By language, and for all together.
pub type Estimates = Latest<Revision, BTreeMap<Option<Language>, Coverage>>;

impl Context {
    /// `None` until there has been a random draw, and again once everything has been read.
    pub fn coverage_of(&self, language: Option<Language>) -> Option<Coverage> {
        self.estimates.get()?.get(&language).copied()
    }

    pub(super) fn keep_coverage(&mut self) -> Result<()> {
        let languages = self
            .study
            .languages()
            .keys()
            .copied()
            .map(Some)
            .chain([None]);
        let counts: Vec<_> = languages.map(|one| (one, self.counts_of(one))).collect();
        let study = &self.study;
        let estimate = || {
            let sampling = study.sampling();
            move |_: &_| {
                let covered = |(one, counts)| Some((one, sampling.coverage(one, counts)?));
                Ok(counts.into_iter().filter_map(covered).collect())
            }
        };
        self.estimates
            .update(study.revision(), &mut self.jobs, estimate)
            .map(drop)
    }
}
