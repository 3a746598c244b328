//! The counts at every θ, for each language.

use std::collections::BTreeMap;

use crate::corpus::Language;
use crate::measure::{Counts, Curve};
use crate::project::{ArticleIx, Delta, Snapshot, Unblinded, View};

/// It has a curve for each language with a scored article whose label counts.
#[derive(Default, PartialEq)]
pub struct Tally {
    pub curves: BTreeMap<Language, Curve>,
}

impl Tally {
    /// The counts of one language or of all, each at its own θ.
    pub fn counts(&self, snapshot: &Snapshot, language: Option<Language>) -> Counts {
        let wanted = self
            .curves
            .iter()
            .filter(|(own, _)| language.is_none_or(|only| only == **own));
        wanted
            .map(|(&language, curve)| curve.at(snapshot.theta(language)))
            .sum()
    }

    fn add(&mut self, snapshot: &Snapshot, ix: ArticleIx) {
        if let Some(relevant) = snapshot.score(ix).and(snapshot.relevance(ix)) {
            self.curves
                .entry(snapshot.language(ix))
                .or_default()
                .count(relevant, snapshot.ceiling(ix));
        }
    }

    fn remove(&mut self, snapshot: &Snapshot, ix: ArticleIx) {
        if let Some(relevant) = snapshot.score(ix).and(snapshot.relevance(ix)) {
            self.curves
                .entry(snapshot.language(ix))
                .or_default()
                .discount(relevant, snapshot.ceiling(ix));
        }
    }
}

impl View for Tally {
    type Key = ();

    fn build(snapshot: &Snapshot, _: &()) -> Self {
        let mut tally = Self::default();
        snapshot.labelled().for_each(|ix| tally.add(snapshot, ix));
        tally
    }

    fn update(&mut self, delta: &Delta) -> bool {
        let Some(changed) = delta.changed() else {
            return false;
        };
        for ix in changed {
            self.remove(&delta.before, ix);
            self.add(&delta.after, ix);
        }
        self.curves.retain(|_, curve| !curve.is_empty());
        true
    }
}
