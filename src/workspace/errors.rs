//! Every mistake of the detector with its cause, and their totals by cause and language.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use super::effect::Grade;
use super::{ArticleIx, Casebook};
use crate::corpus::Language;
use crate::detect::explain::{Cause, Mistake};
use crate::progress::Progress;

/// An article with both the wrong disease and the wrong place has two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub mistake: Mistake,
    pub cause: Cause,
    pub language: Language,
    pub article: ArticleIx,
}

#[derive(Default)]
pub struct Faults {
    /// By mistake, cause and language.
    pub all: Vec<Fault>,
    /// How many articles are labelled relevant, in each language with a label that counts.
    pub relevant: BTreeMap<Language, usize>,
    pub totals: BTreeMap<(Mistake, Cause), BTreeMap<Language, usize>>,
}

impl Casebook {
    pub fn faults(&self, progress: &Progress) -> Result<Faults> {
        let mut faults = Faults::default();
        let mut wrong = Vec::new();
        for (ix, article) in self.articles() {
            let (Some(relevant), Some(score)) = (self.is_relevant(ix), self.score(ix)) else {
                continue;
            };
            *faults.relevant.entry(article.about.language).or_default() += usize::from(relevant);
            let grade = self.grade(ix, score, self.thresholds(ix), self.detector.lexicons());
            if grade != Grade::right(relevant) {
                wrong.push(ix);
            }
        }
        progress.set_task("Explaining");
        progress.set_total(wrong.len() as u64);
        self.read(wrong, progress, |batch| {
            let explained = batch.par_iter().flat_map_iter(|(ix, document)| {
                let explanation = self.with_case(*ix, document, |case| case.explain());
                let fault = |(mistake, cause)| Fault {
                    mistake,
                    cause,
                    language: document.language,
                    article: *ix,
                };
                explanation.mistakes().map(fault).collect::<Vec<_>>()
            });
            faults.all.par_extend(explained);
        })?;
        faults.all.sort_unstable();
        for fault in &faults.all {
            let row = faults.totals.entry((fault.mistake, fault.cause));
            *row.or_default().entry(fault.language).or_default() += 1;
        }
        Ok(faults)
    }
}
