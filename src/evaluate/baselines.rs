//! The paper's method and its two baselines, counted on the articles whose labels count.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::corpus::Language;
use crate::detect::{Detector, Theta, methods};
use crate::measure::{Counts, Curve, Outcome};
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};

#[derive(Clone, Default)]
pub struct Baselines {
    /// The counts of `b1` and `b2`.
    pub counts: BTreeMap<Language, [Counts; 2]>,
    /// The curves of method `paper`.
    pub paper: BTreeMap<Language, Curve>,
    /// The highest θ at which each of the three flags each article that has been read.
    ceilings: FxHashMap<ArticleIx, [Option<Theta>; 3]>,
    /// The revisions of the articles and the detector that the ceilings are for.
    read_at: (u64, u64),
}

impl Baselines {
    /// The counts for `snapshot`. It reads only the articles that these baselines have not.
    pub fn updated(mut self, snapshot: &Snapshot, progress: &Progress) -> Result<Self> {
        let now = (snapshot.revision().articles, snapshot.revision().detector);
        if std::mem::replace(&mut self.read_at, now) != now {
            self.ceilings.clear();
        }
        let judged = snapshot.judged().map(|(ix, _)| ix);
        let documents = snapshot.documents(judged.filter(|ix| !self.ceilings.contains_key(ix)));
        progress.set_task("Counting the baselines");
        progress.set_total(documents.remaining() as u64);
        let detectors = [methods::B1, methods::B2, methods::PAPER].map(|method| {
            Detector::new(
                method,
                snapshot.lexicons().clone(),
                snapshot.sources().clone(),
            )
            .with_floor(None)
        });
        documents.read(progress, |batch| {
            let answers = batch.into_par_iter().map(|(ix, document)| {
                let ceiling = |detector: &Detector| detector.score(&document).ceiling();
                (ix, detectors.each_ref().map(ceiling))
            });
            self.ceilings.par_extend(answers);
        })?;
        (self.counts, self.paper) = Default::default();
        for (ix, relevant) in snapshot.judged() {
            let language = snapshot.language(ix);
            let [once, twice, paper] = self.ceilings.get(&ix).copied().unwrap_or_default();
            let both = self.counts.entry(language).or_default();
            for (counts, ceiling) in both.iter_mut().zip([once, twice]) {
                counts.count(Outcome::of(relevant, ceiling >= Some(Theta::DEFAULT)));
            }
            (self.paper.entry(language).or_default()).count(relevant, paper);
        }
        Ok(self)
    }
}
