//! One article with what its labels expect, as the explainer needs it.

use std::borrow::Cow;

use crate::corpus::Document;
use crate::detect::Theta;
use crate::detect::explain::{Expected, Explainer, Explanation};
use crate::lexicon::Lexicons;
use crate::measure::Gold;
use crate::project::{ArticleIx, Snapshot, Unblinded};

impl Gold {
    pub fn expected(&self) -> Expected<'_> {
        Expected {
            relevant: self.is_relevant(),
            events: self.events(),
        }
    }
}

/// It needs no score, so it can be asked at any time. `document` is that of `ix`. A test article is
/// explained as if it had no label.
pub fn explain(snapshot: &Snapshot, ix: ArticleIx, document: &Document) -> Explanation {
    let gold = Some(snapshot.gold(ix)).filter(|_| !snapshot.is_test(ix));
    explainer(snapshot, ix, document, gold.unwrap_or(&Gold::Unlabelled)).explain()
}

pub(super) fn explainer<'a>(
    snapshot: &'a Snapshot,
    ix: ArticleIx,
    document: &'a Document,
    gold: &'a Gold,
) -> Explainer<'a> {
    Explainer {
        document,
        expected: gold.expected(),
        detector: snapshot.detector(),
        theta: snapshot.theta(document.language),
        wording: snapshot.wording(ix).unwrap_or(0.0),
    }
}

pub(super) fn theta_of(snapshot: &Snapshot, ix: ArticleIx) -> Theta {
    snapshot.theta(snapshot.language(ix))
}

/// The gold of an article whose labels count. With `edited` lexicons, the words in the labels are
/// read by those, since an edit may change what they mean.
pub(super) fn counted_gold<'a>(
    snapshot: &'a Snapshot,
    ix: ArticleIx,
    edited: Option<&Lexicons>,
) -> Cow<'a, Gold> {
    match (snapshot.relevance(ix), edited) {
        (None, _) => Cow::Owned(Gold::Unlabelled),
        (Some(true), Some(lexicons)) => {
            let mut labels = snapshot.written_labels(ix);
            labels
                .iter_mut()
                .for_each(|label| lexicons.resolve(label, snapshot.language(ix)));
            Cow::Owned(Gold::of(&labels))
        }
        _ => Cow::Borrowed(snapshot.gold(ix)),
    }
}
