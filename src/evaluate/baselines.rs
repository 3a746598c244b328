//! The paper's two baselines, counted on the articles whose labels count.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::corpus::Language;
use crate::detect::{Cutoff, Detector, Theta, methods};
use crate::measure::{Counts, Outcome};
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};

#[derive(Clone, Default)]
pub struct Baselines {
    /// The counts of `b1` and `b2`.
    pub counts: BTreeMap<Language, [Counts; 2]>,
    /// Whether each baseline flags each article that has been read.
    flags: FxHashMap<ArticleIx, [bool; 2]>,
    /// The revisions of the articles and the detector that the flags are for.
    read_at: (u64, u64),
}

impl Baselines {
    /// The counts for `snapshot`. It reads only the articles that these baselines have not.
    pub fn updated(mut self, snapshot: &Snapshot, progress: &Progress) -> Result<Self> {
        let now = (snapshot.revision().articles, snapshot.revision().detector);
        if std::mem::replace(&mut self.read_at, now) != now {
            self.flags.clear();
        }
        let judged = snapshot.judged().map(|(ix, _)| ix);
        let documents = snapshot.documents(judged.filter(|ix| !self.flags.contains_key(ix)));
        progress.set_task("Counting the baselines");
        progress.set_total(documents.remaining() as u64);
        let detectors = [methods::B1, methods::B2].map(|method| {
            Detector::new(
                method,
                snapshot.lexicons().clone(),
                snapshot.sources().clone(),
            )
        });
        documents.read(progress, |batch| {
            let answers = batch.into_par_iter().map(|(ix, document)| {
                let flags = |detector: &Detector| {
                    detector
                        .score(&document)
                        .flagged(Theta::DEFAULT, Cutoff::DEFAULT)
                };
                (ix, detectors.each_ref().map(flags))
            });
            self.flags.par_extend(answers);
        })?;
        self.counts.clear();
        for (ix, relevant) in snapshot.judged() {
            let both = self.counts.entry(snapshot.language(ix)).or_default();
            for (counts, &flagged) in both
                .iter_mut()
                .zip(self.flags.get(&ix).into_iter().flatten())
            {
                counts.count(Outcome::of(relevant, flagged));
            }
        }
        Ok(self)
    }
}
