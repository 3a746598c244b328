//! Every mistake of the detector with its cause, and their totals by cause and language.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use super::cases::{explain, theta_of};
use super::effect::{Grade, grade};
use crate::corpus::Language;
use crate::detect::explain::{Cause, Mistake};
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};

/// One mistake. An article with both the wrong disease and the wrong place has two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub mistake: Mistake,
    pub cause: Cause,
    pub language: Language,
    pub article: ArticleIx,
}

#[derive(Default)]
pub struct Faults {
    /// They are sorted by mistake, cause and language.
    pub all: Vec<Fault>,
    /// How many articles are labelled relevant, in each language with a label that counts.
    pub relevant: BTreeMap<Language, usize>,
    pub totals: BTreeMap<(Mistake, Cause), BTreeMap<Language, usize>>,
}

pub fn faults(snapshot: &Snapshot, progress: &Progress) -> Result<Faults> {
    let mut faults = Faults::default();
    let mut wrong = Vec::new();
    for (ix, relevant) in snapshot.judged() {
        let Some(score) = snapshot.score(ix) else {
            continue;
        };
        *faults.relevant.entry(snapshot.language(ix)).or_default() += usize::from(relevant);
        let grade = grade(snapshot, ix, score, theta_of(snapshot, ix), None);
        if grade != Grade::right(relevant) {
            wrong.push(ix);
        }
    }
    progress.set_task("Explaining");
    progress.set_total(wrong.len() as u64);
    snapshot.documents(wrong).read(progress, |batch| {
        let explained = batch.par_iter().flat_map_iter(|(ix, document)| {
            let explanation = explain(snapshot, *ix, document);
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
