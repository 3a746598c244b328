//! An article's labels and the detector's answer, which blind mode may hide.

use std::sync::Arc;

use super::{ArticleIx, Snapshot};
use crate::corpus::Label;
use crate::detect::{Detector, Score, Theta};
use crate::measure::{Gold, Outcome};
use crate::store::Adjudication;

/// The standing labels of one article, with what they add up to.
pub struct Labelled {
    pub labels: Vec<Label>,
    gold: Gold,
    relevance: Option<bool>,
    pub is_test: bool,
}

impl Labelled {
    /// `None` if there are no labels.
    pub fn of(labels: Vec<Label>, is_test: bool) -> Option<Arc<Self>> {
        let gold = Gold::of(&labels);
        let relevance = (gold.is_relevant()).filter(|_| labels.iter().any(Label::is_seen));
        (!labels.is_empty()).then(|| {
            Arc::new(Self {
                labels,
                gold,
                relevance,
                is_test,
            })
        })
    }

    fn relevance(&self, as_test: bool) -> Option<bool> {
        self.relevance.filter(|_| self.is_test == as_test)
    }
}

/// What a blind annotator must not see. Features use this trait freely. Screens never import it,
/// and ask [`Session`](crate::annotate::Session) instead.
pub trait Unblinded {
    fn detector(&self) -> &Arc<Detector>;

    /// `None` until the article has been scored. A stale score stays until its successor arrives.
    fn score(&self, ix: ArticleIx) -> Option<&Score>;

    /// The articles whose score reaches `theta`, in file order.
    fn candidates(&self, theta: Theta) -> impl Iterator<Item = (ArticleIx, &Score)>;

    fn is_flagged(&self, ix: ArticleIx) -> bool;

    /// The highest θ that flags the article, if any does.
    fn ceiling(&self, ix: ArticleIx) -> Option<Theta>;

    /// Everyone's standing labels, with adjudications last.
    fn labels(&self, ix: ArticleIx) -> &[Label];

    /// The label that took the article out of the unread ones.
    fn first_label(&self, ix: ArticleIx) -> Option<&Label> {
        self.labels(ix).iter().min_by_key(|label| label.at)
    }

    /// The same labels before their words were resolved to concepts.
    fn written_labels(&self, ix: ArticleIx) -> Vec<Label>;

    fn gold(&self, ix: ArticleIx) -> &Gold;

    /// Whether the article is relevant, if that counts in the figures. An article that has its
    /// labels only from a reprint does not count, since that reprint does. Nor does a test article.
    fn relevance(&self, ix: ArticleIx) -> Option<bool>;

    /// The same for an article of a test set, and `None` for any other.
    fn test_relevance(&self, ix: ArticleIx) -> Option<bool>;

    /// The articles whose labels count in the figures, each with whether it is relevant.
    fn judged(&self) -> impl Iterator<Item = (ArticleIx, bool)>;

    /// `None` for an article that is unscored, or whose labels do not count.
    fn outcome(&self, ix: ArticleIx) -> Option<Outcome> {
        let relevant = self.relevance(ix)?;
        self.score(ix)
            .map(|_| Outcome::of(relevant, self.is_flagged(ix)))
    }
}

impl Unblinded for Snapshot {
    fn detector(&self) -> &Arc<Detector> {
        &self.detector
    }

    fn score(&self, ix: ArticleIx) -> Option<&Score> {
        self.results.scores[ix].as_ref()
    }

    fn candidates(&self, theta: Theta) -> impl Iterator<Item = (ArticleIx, &Score)> {
        let all = self.all().zip(self.results.scores.iter());
        all.filter_map(move |(ix, score)| {
            Some((ix, score.as_ref().filter(|it| it.flagged(theta))?))
        })
    }

    fn is_flagged(&self, ix: ArticleIx) -> bool {
        // Most articles fall short of every θ, and need not ask for their language.
        let ceiling = self.ceiling(ix);
        ceiling >= Some(self.lowest_theta()) && ceiling >= Some(self.theta(self.language(ix)))
    }

    fn ceiling(&self, ix: ArticleIx) -> Option<Theta> {
        self.score(ix)?.ceiling()
    }

    fn labels(&self, ix: ArticleIx) -> &[Label] {
        self.labels[ix].as_ref().map_or(&[], |all| &all.labels)
    }

    fn written_labels(&self, ix: ArticleIx) -> Vec<Label> {
        let id = self.article(ix).id();
        let own = self.log.facts_on::<Label>(id).map(|(_, label)| label);
        let settled = self.log.facts_on(id).map(|(_, Adjudication(label))| label);
        own.chain(settled).collect()
    }

    fn gold(&self, ix: ArticleIx) -> &Gold {
        self.labels[ix]
            .as_ref()
            .map_or(&Gold::Unlabelled, |all| &all.gold)
    }

    fn relevance(&self, ix: ArticleIx) -> Option<bool> {
        self.labels[ix].as_ref()?.relevance(false)
    }

    fn test_relevance(&self, ix: ArticleIx) -> Option<bool> {
        self.labels[ix].as_ref()?.relevance(true)
    }

    fn judged(&self) -> impl Iterator<Item = (ArticleIx, bool)> {
        let all = self.all().zip(self.labels.iter());
        all.filter_map(|(ix, labelled)| Some((ix, labelled.as_ref()?.relevance(false)?)))
    }
}
