//! Labels that deserve a second look.

use std::fmt;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::{ArticleIx, Question, Study};
use crate::corpus::Label;
use crate::progress::Progress;

/// The model contradicts a label when it gives it less than this chance of being right.
const CONTRADICTED: f32 = 0.15;

#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub article: ArticleIx,
    pub cause: DoubtCause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DoubtCause {
    /// Its label came from a verdict on this article, which is no true reprint of it.
    Spread(ArticleIx),
    /// This near-duplicate has the other verdict.
    Copy(ArticleIx),
    /// The article's priority, from a model that has not seen its label.
    Model(f32),
    /// Someone has adjudicated it, though no annotators disagree.
    Ruled,
}

impl Doubt {
    /// The article, and the copy that disagrees with it.
    pub fn articles(&self) -> Vec<ArticleIx> {
        match self.cause {
            DoubtCause::Spread(other) | DoubtCause::Copy(other) => vec![self.article, other],
            DoubtCause::Model(_) | DoubtCause::Ruled => vec![self.article],
        }
    }
}

impl fmt::Display for DoubtCause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Spread(_) => f.pad("its label was copied from another story"),
            Self::Copy(_) => f.pad("a near-duplicate is labelled differently"),
            Self::Model(priority) => f.pad(&format!("the model gives it {priority:.2}")),
            Self::Ruled => f.pad("it was adjudicated"),
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl Study {
    /// The work of finding the labels that a verdict gave to an article which is no true reprint,
    /// as format 1 allowed. Nobody has judged those articles.
    pub fn doubtful_copies(&self) -> impl FnOnce(&Progress) -> Result<Vec<Doubt>> + Send + use<> {
        let original = |ix: ArticleIx| {
            let labels = self.labels(ix);
            let first = labels
                .first()
                .filter(|_| !labels.iter().any(Label::is_seen))?;
            Some((ix, self.find(first.copied_from.as_ref()?)?))
        };
        let pairs: Vec<_> = self.all().filter_map(original).collect();
        let check = self.reprint_check(pairs.clone());
        move |progress| {
            let checked = pairs.into_iter().zip(check(progress)?);
            let doubt = |((article, original), is_reprint): (_, bool)| {
                let cause = DoubtCause::Spread(original);
                (!is_reprint).then_some(Doubt { article, cause })
            };
            Ok(checked.filter_map(doubt).collect())
        }
    }

    /// Copies that disagree, side by side; then labels that the model contradicts, the most
    /// strongly first; then those that were settled, so that a ruling can be found again. It needs
    /// [`Self::learn_all`], and changes with the labels and scores of [`Self::revision`].
    pub fn doubts(&self) -> Vec<Doubt> {
        let leader = |ix: ArticleIx| self.knowledge.groups.leader(ix.index());
        let mut witnesses = FxHashMap::<(usize, bool), Vec<ArticleIx>>::default();
        for (ix, relevant) in self.judged() {
            // A few are enough to ask, even where a story has thousands of copies.
            let alike = witnesses.entry((leader(ix), relevant)).or_default();
            alike.extend((alike.len() < 16).then_some(ix));
        }
        let (mut copies, mut contradicted) = (Vec::new(), Vec::new());
        for (article, relevant) in self.judged() {
            if self.labels(article).iter().any(|label| label.adjudication) {
                continue;
            }
            let mut opposed = witnesses
                .get(&(leader(article), !relevant))
                .into_iter()
                .flatten();
            let sketch = self.article(article).sketch;
            if let Some(&other) =
                opposed.find(|&&other| sketch.resembles(&self.article(other).sketch))
            {
                copies.push(Doubt {
                    article,
                    cause: DoubtCause::Copy(other),
                });
            } else if let Some(priority) = self.score(article).and_then(|score| score.priority) {
                let chance = if relevant { priority } else { 1.0 - priority };
                let doubt = Doubt {
                    article,
                    cause: DoubtCause::Model(priority),
                };
                contradicted.extend((chance < CONTRADICTED).then_some((chance, doubt)));
            }
        }
        copies.sort_by_key(|doubt| leader(doubt.article));
        contradicted.sort_by(|a, b| a.0.total_cmp(&b.0));
        copies.extend(contradicted.into_iter().map(|(_, doubt)| doubt));
        let is_ruled =
            |&ix: &ArticleIx| self.ruling(ix).is_some() && Question::of(self.labels(ix)).is_none();
        copies.extend(self.all().filter(is_ruled).map(|article| Doubt {
            article,
            cause: DoubtCause::Ruled,
        }));
        copies
    }
}
