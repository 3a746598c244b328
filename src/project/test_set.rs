//! The articles that are locked away from learning and tuning.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{ArticleIx, Snapshot};
use crate::corpus::Sketch;

/// The ids of the test articles. Its subject is their language.
#[derive(Serialize, Deserialize)]
pub struct TestSet(pub Vec<String>);

crate::fact!(TestSet, "test-set", Team, Some("test set"));

/// The test articles of every language, as far as the workspace holds them.
#[derive(Default)]
pub struct Locked {
    pub articles: BTreeSet<ArticleIx>,
    sketches: Vec<Sketch>,
}

impl Locked {
    pub fn of(snapshot: &Snapshot) -> Self {
        let ids = snapshot.log.facts::<TestSet>().flat_map(|(_, set)| set.0);
        let articles = BTreeSet::from_iter(ids.filter_map(|id| snapshot.find(&id)));
        Self {
            sketches: articles
                .iter()
                .map(|&ix| snapshot.article(ix).sketch)
                .collect(),
            articles,
        }
    }

    /// A near-duplicate that arrives after the locking is held out too, or it would teach the answer.
    pub fn covers(&self, ix: ArticleIx, sketch: &Sketch) -> bool {
        self.articles.contains(&ix) || self.sketches.iter().any(|it| it.resembles(sketch))
    }
}
