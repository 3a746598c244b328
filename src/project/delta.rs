//! How two states of a project differ, and results that follow such differences.

use std::sync::Arc;

use super::labels::Labelled;
use super::{ArticleIx, Snapshot};

/// Beyond so many changed articles, it is better to rebuild a view in a job than to update it.
const MOST_CHANGES: usize = 4000;

/// Two states of one project. Asking where they differ takes time only for what has changed.
pub struct Delta {
    pub before: Snapshot,
    pub after: Snapshot,
}

impl Delta {
    pub fn between(before: &Snapshot, after: &Snapshot) -> Self {
        Self {
            before: before.clone(),
            after: after.clone(),
        }
    }

    pub fn is_empty(&self) -> bool {
        let state = |snapshot: &Snapshot| (snapshot.revision, snapshot.results.revision);
        state(&self.before) == state(&self.after)
    }

    /// Whether no article was added or amended, and the annotator is the same.
    pub fn has_same_articles(&self) -> bool {
        self.before.revision.articles == self.after.revision.articles
            && self.before.annotator == self.after.annotator
    }

    pub fn has_same_thresholds(&self) -> bool {
        self.before.revision.thresholds == self.after.revision.thresholds
    }

    pub fn has_same_training_sets(&self) -> bool {
        Arc::ptr_eq(
            &self.before.results.training_sets,
            &self.after.results.training_sets,
        )
    }

    pub fn has_same_groups(&self) -> bool {
        Arc::ptr_eq(&self.before.results.groups, &self.after.results.groups)
    }

    pub fn has_same_cohorts(&self) -> bool {
        let [before, after] = [&self.before, &self.after].map(|state| &state.cohorts.memberships);
        after.differences(before, PartialEq::eq).next().is_none()
    }

    pub fn has_same_scores(&self) -> bool {
        self.rescored().next().is_none()
    }

    /// The articles whose labels differ, in file order, unless they are very many.
    pub fn relabelled(&self) -> Option<Vec<ArticleIx>> {
        let is_same = |a: &Option<Arc<Labelled>>, b: &Option<Arc<Labelled>>| {
            a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr)
        };
        few(self.after.labels.differences(&self.before.labels, is_same))
    }

    /// The articles whose labels or scores differ, in file order. It is `None` if they are very
    /// many, or if the articles themselves are not the same.
    pub fn changed(&self) -> Option<Vec<ArticleIx>> {
        self.has_same_articles().then_some(())?;
        let mut changed = [self.relabelled()?, few(self.rescored())?].concat();
        changed.sort_unstable();
        changed.dedup();
        Some(changed)
    }

    fn rescored(&self) -> impl Iterator<Item = ArticleIx> {
        (self.after.results.scores).differences(&self.before.results.scores, PartialEq::eq)
    }
}

fn few(changed: impl Iterator<Item = ArticleIx>) -> Option<Vec<ArticleIx>> {
    Some(Vec::from_iter(changed.take(MOST_CHANGES + 1))).filter(|all| all.len() <= MOST_CHANGES)
}

/// Something that takes a pass over all articles to build, and little work to keep up to date.
pub trait View: Sized + Send + 'static {
    /// What it depends on beside the snapshot.
    type Key: Clone + PartialEq + Send + 'static;

    fn build(snapshot: &Snapshot, key: &Self::Key) -> Self;

    /// Whether building it is quick enough to do between two keys.
    fn is_quick(snapshot: &Snapshot, _key: &Self::Key) -> bool {
        snapshot.is_small()
    }

    /// Brings a view of `delta.before` to `delta.after`. Returns false if it must be rebuilt, and
    /// until then the view may be shown but is not updated again.
    fn update(&mut self, delta: &Delta) -> bool;
}

/// A large value in a view's key. Two are equal only if they are the very same, which is quick to tell.
#[derive(Default)]
pub struct Shared<T>(pub Arc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
