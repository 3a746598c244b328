//! What the detector and other people say of one article, once a [`Session`](super::Session) has
//! let it be shown.

use std::ops::Range;

use super::suggestion;
use crate::corpus::{Document, Event, Label};
use crate::detect::explain::Explanation;
use crate::detect::learned::Reason;
use crate::detect::{Detection, Length, Score, Zone};
use crate::measure::{Gold, Outcome};
use crate::project::{ArticleIx, Snapshot, Unblinded};
use crate::{evaluate, learn};

#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub(super) snapshot: &'a Snapshot,
    pub(super) ix: ArticleIx,
}

/// A detection of which only the zones can be read without the article's [`Answer`].
#[derive(Default)]
pub struct Sealed(Detection);

impl Sealed {
    pub fn detect(snapshot: &Snapshot, document: &Document) -> Self {
        Self(snapshot.detector().detect(document))
    }

    pub fn zones(&self) -> &[(Range<usize>, Zone)] {
        &self.0.zones
    }

    pub fn length(&self) -> Length {
        self.0.length
    }
}

impl<'a> Answer<'a> {
    /// `sealed` is the detection of this article.
    pub fn open(self, sealed: &Sealed) -> &Detection {
        &sealed.0
    }

    /// The score of `sealed` with what has been learnt of the article's wording.
    pub fn score(self, sealed: &Sealed) -> Score {
        learn::worded(self.snapshot, self.ix, sealed.0.score.clone())
    }

    /// What weighed for and against the article, its wording included.
    pub fn reasons(self, sealed: &Sealed) -> Vec<Reason> {
        learn::reasons(self.snapshot, self.ix, &sealed.0.reasons)
    }

    /// It is false until the article has been scored.
    pub fn is_flagged(self) -> bool {
        self.snapshot.is_flagged(self.ix)
    }

    pub fn outcome(self) -> Option<Outcome> {
        self.snapshot.outcome(self.ix)
    }

    pub fn relevance(self) -> Option<bool> {
        self.snapshot.relevance(self.ix)
    }

    pub fn gold(self) -> &'a Gold {
        self.snapshot.gold(self.ix)
    }

    pub fn labels(self) -> &'a [Label] {
        self.snapshot.labels(self.ix)
    }

    pub fn suggestion(self) -> Vec<Event> {
        suggestion(self.snapshot, self.ix)
    }

    pub fn explain(self, document: &Document) -> Explanation {
        evaluate::explain(self.snapshot, self.ix, document)
    }
}
