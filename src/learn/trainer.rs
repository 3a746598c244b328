//! Fitting one language's wording to labels, for a workspace or for a replay of one.

use anyhow::Result;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::detect::Detector;
use crate::detect::learned::{Example, FOLDS, Filter, FixedWording, Wording};
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot};

/// At most so many articles of each verdict are learnt from. Beyond that a sample stands for the
/// rest, which bounds time and memory.
const MOST_EXAMPLES: usize = 1000;

/// The snapshot's near-duplicates must have been grouped.
pub struct Trainer<'a> {
    snapshot: &'a Snapshot,
    detector: &'a Detector,
    /// It stands in for the detector's own weights.
    filter: Option<&'a Filter>,
}

/// What was learnt. It answers for each article without having seen its label or a near-duplicate's.
pub struct Model<'a> {
    snapshot: &'a Snapshot,
    /// There is none without labels.
    wording: Option<Wording>,
    /// The fold of each labelled group, by its leader.
    folds: FxHashMap<usize, usize>,
}

impl<'a> Trainer<'a> {
    pub fn new(snapshot: &'a Snapshot, detector: &'a Detector, filter: Option<&'a Filter>) -> Self {
        Self {
            snapshot,
            detector,
            filter,
        }
    }

    pub fn fit(&self, labels: &[(ArticleIx, bool)], progress: &Progress) -> Result<Model<'a>> {
        let mut model = Model {
            snapshot: self.snapshot,
            wording: None,
            folds: FxHashMap::default(),
        };
        if labels.is_empty() {
            return Ok(model);
        }
        for (ix, _) in labels {
            let leader = self.snapshot.groups().leader(ix.index());
            model
                .folds
                .entry(leader)
                .or_insert_with(|| self.fold_of_group(leader));
        }
        let mut examples = Vec::new();
        for relevant in [true, false] {
            let (chosen, weight) = self.sample(labels, relevant);
            for batch in self.snapshot.documents(chosen) {
                progress.check()?;
                for (ix, document) in batch? {
                    let log_odds = match self.filter {
                        Some(filter) => filter.log_odds(&self.detector.features(&document)),
                        None => self.detector.score(&document).log_odds.unwrap_or(0.0),
                    };
                    let fold = model.fold(ix).expect("every labelled group has a fold");
                    examples.push(Example::new(
                        &document.text,
                        relevant,
                        weight,
                        fold,
                        log_odds,
                    ));
                }
            }
        }
        model.wording = Some(Wording::fit(examples, progress)?);
        Ok(model)
    }

    /// It depends neither on labels nor on the order of the file, so a new label moves no article to
    /// another fold, and every copy of a workspace agrees.
    fn fold_of_group(&self, leader: usize) -> usize {
        let members = std::iter::once(leader).chain(self.snapshot.groups().copies(leader));
        let ids = members.map(|member| self.snapshot.article(ArticleIx::new(member)).id());
        (xxh3_64(ids.min().unwrap_or_default().as_bytes()) % FOLDS as u64) as usize
    }

    /// The articles with this verdict that are learnt from, and how many each stands for.
    fn sample(&self, labels: &[(ArticleIx, bool)], verdict: bool) -> (Vec<ArticleIx>, f32) {
        let alike = labels.iter().filter(|(_, relevant)| *relevant == verdict);
        let mut chosen: Vec<ArticleIx> = alike.map(|&(ix, _)| ix).collect();
        let weight = chosen.len().max(MOST_EXAMPLES) as f32 / MOST_EXAMPLES as f32;
        chosen.sort_by_key(|&ix| self.snapshot.id_hash(ix));
        chosen.truncate(MOST_EXAMPLES);
        (chosen, weight)
    }
}

impl Model<'_> {
    /// Hands `take` the log-odds that the wording of each of `articles` adds, a batch at a time.
    pub fn apply(
        &self,
        articles: Vec<ArticleIx>,
        progress: &Progress,
        mut take: impl FnMut(Vec<(ArticleIx, f32)>),
    ) -> Result<()> {
        let Some(wording) = &self.wording else {
            take(articles.into_iter().map(|ix| (ix, 0.0)).collect());
            return Ok(());
        };
        for batch in self.snapshot.documents(articles) {
            progress.check()?;
            take(
                batch?
                    .iter()
                    .map(|(ix, document)| (*ix, wording.log_odds(&document.text, self.fold(*ix))))
                    .collect(),
            );
        }
        Ok(())
    }

    /// What it has learnt, for articles outside the workspace.
    pub fn fixed(&self) -> Option<FixedWording> {
        self.wording.as_ref().map(Wording::fixed)
    }

    fn fold(&self, ix: ArticleIx) -> Option<usize> {
        self.folds
            .get(&self.snapshot.groups().leader(ix.index()))
            .copied()
    }
}
