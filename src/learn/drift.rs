//! How far the labels have moved from those that the wording was learnt from.

use std::collections::BTreeMap;

use crate::corpus::Language;
use crate::project::{ArticleIx, Delta, Snapshot, Unblinded, View};

/// A language is learnt again once its labels have changed by one in so many.
const SHARE: usize = 10;

/// For each language, how many articles have another verdict than in its training set.
pub struct Drift(BTreeMap<Language, usize>);

impl Drift {
    pub fn is_due(&self, snapshot: &Snapshot) -> bool {
        self.0
            .keys()
            .any(|&language| self.is_due_in(snapshot, language))
    }

    pub(super) fn is_due_in(&self, snapshot: &Snapshot, language: Language) -> bool {
        let learnt = snapshot
            .training_set(language)
            .map_or(0, |set| set.labels.len());
        self.0
            .get(&language)
            .is_some_and(|&changes| changes > 0 && changes * SHARE >= learnt)
    }
}

fn differs(snapshot: &Snapshot, ix: ArticleIx) -> bool {
    let learnt = snapshot
        .training_set(snapshot.language(ix))
        .and_then(|set| set.verdict(ix));
    learnt != snapshot.relevance(ix)
}

impl View for Drift {
    type Key = ();

    fn build(snapshot: &Snapshot, _: &()) -> Self {
        let mut changes = BTreeMap::new();
        for (ix, _) in snapshot.judged().filter(|&(ix, _)| differs(snapshot, ix)) {
            *changes.entry(snapshot.language(ix)).or_default() += 1;
        }
        for &language in snapshot.languages().keys() {
            let learnt = snapshot
                .training_set(language)
                .into_iter()
                .flat_map(|set| &set.labels);
            let is_gone =
                |ix| snapshot.language(ix) != language || snapshot.relevance(ix).is_none();
            // One test article among them is reason enough to learn again at once.
            let must_unlearn = learnt.clone().any(|&(ix, _)| snapshot.is_test(ix));
            let gone = learnt.filter(|&&(ix, _)| must_unlearn || is_gone(ix));
            *changes.entry(language).or_default() += gone.count();
        }
        Self(changes)
    }

    fn update(&mut self, delta: &Delta) -> bool {
        let holds = delta.has_same_articles() && delta.has_same_training_sets();
        let Some(relabelled) = delta.relabelled().filter(|_| holds) else {
            return false;
        };
        for ix in relabelled {
            let changes = self.0.entry(delta.after.language(ix)).or_default();
            *changes += usize::from(differs(&delta.after, ix));
            *changes -= usize::from(differs(&delta.before, ix));
        }
        true
    }
}
