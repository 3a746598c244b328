//! Labels that deserve a second look.

use std::fmt;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::{Question, is_adjudicated};
use crate::annotate::are_reprints;
use crate::corpus::Label;
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};

/// The model contradicts a label when it gives it less than this chance of being right.
const CONTRADICTED: f32 = 0.15;

#[derive(Clone, Debug, PartialEq)]
pub struct SuspectLabel {
    pub article: ArticleIx,
    pub cause: Suspicion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Suspicion {
    /// Its label came from a verdict on this article, which is no true reprint of it.
    Spread(ArticleIx),
    /// This near-duplicate has the other verdict.
    Copy(ArticleIx),
    /// The article's priority, from a model that has not seen its label.
    Model(f32),
    /// Someone has adjudicated it, though no annotators disagree.
    Ruled,
}

impl SuspectLabel {
    /// Whether it still waits for someone to look at it.
    pub fn is_open(&self, snapshot: &Snapshot) -> bool {
        let verdict = |ix| snapshot.gold(ix).is_relevant();
        let is_mended = match self.cause {
            // A ruling on one of two copies settles the other.
            Suspicion::Copy(copy) => verdict(copy) == verdict(self.article),
            Suspicion::Spread(_) => snapshot.labels(self.article).iter().any(Label::is_seen),
            Suspicion::Model(_) | Suspicion::Ruled => false,
        };
        !is_mended && !is_adjudicated(snapshot, self.article)
    }

    /// The article, and the copy that disagrees with it.
    pub fn articles(&self) -> Vec<ArticleIx> {
        match self.cause {
            Suspicion::Spread(other) | Suspicion::Copy(other) => vec![self.article, other],
            Suspicion::Model(_) | Suspicion::Ruled => vec![self.article],
        }
    }
}

impl fmt::Display for Suspicion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Spread(_) => f.pad("its label was copied from another story"),
            Self::Copy(_) => f.pad("a near-duplicate is labelled differently"),
            Self::Model(priority) => f.pad(&format!("the model gives it {priority:.2}")),
            Self::Ruled => f.pad("it was adjudicated"),
        }
    }
}

impl fmt::Display for SuspectLabel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.cause.fmt(f)
    }
}

/// The labels that a verdict gave to an article which is no true reprint, as format 1 allowed.
/// Nobody has judged those articles.
pub fn unfounded_copies(snapshot: &Snapshot, progress: &Progress) -> Result<Vec<SuspectLabel>> {
    let original = |ix: ArticleIx| {
        let labels = snapshot.labels(ix);
        let first = labels
            .first()
            .filter(|_| !labels.iter().any(Label::is_seen))?;
        Some((ix, snapshot.find(first.copied_from.as_ref()?)?))
    };
    let pairs: Vec<_> = snapshot.labelled().filter_map(original).collect();
    progress.set_task("Comparing reprints");
    progress.set_total(pairs.len() as u64);
    let mut suspects = Vec::new();
    for (article, original) in pairs {
        progress.check()?;
        if !are_reprints(snapshot, article, original)? {
            suspects.push(SuspectLabel {
                article,
                cause: Suspicion::Spread(original),
            });
        }
        progress.advance(1);
    }
    Ok(suspects)
}

/// Lists copies that disagree, side by side; then labels that the model contradicts, the most
/// strongly first; then those that were settled, so that a ruling can be found again. The wording
/// should have been learnt.
pub fn suspect_labels(snapshot: &Snapshot) -> Vec<SuspectLabel> {
    let leader = |ix: ArticleIx| snapshot.groups().leader(ix.index());
    let mut witnesses = FxHashMap::<(usize, bool), Vec<ArticleIx>>::default();
    for (ix, relevant) in snapshot.judged() {
        // A few are enough to ask, even where a story has thousands of copies.
        let alike = witnesses.entry((leader(ix), relevant)).or_default();
        alike.extend((alike.len() < 16).then_some(ix));
    }
    let (mut copies, mut contradicted) = (Vec::new(), Vec::new());
    for (article, relevant) in snapshot.judged() {
        if snapshot
            .labels(article)
            .iter()
            .any(|label| label.adjudication)
        {
            continue;
        }
        let mut opposed = witnesses
            .get(&(leader(article), !relevant))
            .into_iter()
            .flatten();
        let sketch = snapshot.article(article).sketch;
        if let Some(&other) =
            opposed.find(|&&other| sketch.resembles(&snapshot.article(other).sketch))
        {
            copies.push(SuspectLabel {
                article,
                cause: Suspicion::Copy(other),
            });
        } else if let Some(priority) = snapshot.score(article).and_then(|score| score.priority()) {
            let chance = if relevant { priority } else { 1.0 - priority };
            let suspect = SuspectLabel {
                article,
                cause: Suspicion::Model(priority),
            };
            contradicted.extend((chance < CONTRADICTED).then_some((chance, suspect)));
        }
    }
    copies.sort_by_key(|suspect| leader(suspect.article));
    contradicted.sort_by(|a, b| a.0.total_cmp(&b.0));
    copies.extend(contradicted.into_iter().map(|(_, suspect)| suspect));
    let is_ruled = |&ix: &ArticleIx| {
        is_adjudicated(snapshot, ix) && Question::of(snapshot.labels(ix)).is_none()
    };
    copies.extend(
        snapshot
            .labelled()
            .filter(is_ruled)
            .map(|article| SuspectLabel {
                article,
                cause: Suspicion::Ruled,
            }),
    );
    copies
}
