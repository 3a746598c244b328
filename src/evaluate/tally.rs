//! The counts at every θ, for each language.

use std::collections::BTreeMap;

use crate::corpus::Language;
use crate::measure::{Counts, Curve};
use crate::project::{ArticleIx, Delta, Snapshot, Unblinded, View};

/// It has a curve for each language with a scored article whose label counts.
#[derive(Default, PartialEq)]
pub struct Tally {
    pub curves: BTreeMap<Language, Curve>,
    /// Those of the test sets are private, so that nothing can choose a θ by them.
    test_curves: BTreeMap<Language, Curve>,
}

impl Tally {
    /// The counts of one language or of all, each at its own θ.
    pub fn counts(&self, snapshot: &Snapshot, language: Option<Language>) -> Counts {
        counts(&self.curves, snapshot, language)
    }

    /// The same on the labelled articles of the test sets, if there are any.
    pub fn test_counts(&self, snapshot: &Snapshot, language: Option<Language>) -> Option<Counts> {
        Some(counts(&self.test_curves, snapshot, language)).filter(|counts| counts.total() > 0)
    }

    /// The curve that an article counts in, and whether the article is relevant.
    fn curve_of(&mut self, snapshot: &Snapshot, ix: ArticleIx) -> Option<(&mut Curve, bool)> {
        snapshot.score(ix)?;
        let (curves, relevant) = match snapshot.is_test(ix) {
            true => (&mut self.test_curves, snapshot.test_relevance(ix)?),
            false => (&mut self.curves, snapshot.relevance(ix)?),
        };
        Some((curves.entry(snapshot.language(ix)).or_default(), relevant))
    }

    fn add(&mut self, snapshot: &Snapshot, ix: ArticleIx) {
        if let Some((curve, relevant)) = self.curve_of(snapshot, ix) {
            curve.count(relevant, snapshot.ceiling(ix));
        }
    }

    fn remove(&mut self, snapshot: &Snapshot, ix: ArticleIx) {
        if let Some((curve, relevant)) = self.curve_of(snapshot, ix) {
            curve.discount(relevant, snapshot.ceiling(ix));
        }
    }
}

fn counts(
    curves: &BTreeMap<Language, Curve>,
    snapshot: &Snapshot,
    language: Option<Language>,
) -> Counts {
    let wanted = curves
        .iter()
        .filter(|(own, _)| language.is_none_or(|only| only == **own));
    wanted
        .map(|(&language, curve)| curve.at(snapshot.theta(language)))
        .sum()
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
        for curves in [&mut self.curves, &mut self.test_curves] {
            curves.retain(|_, curve| !curve.is_empty());
        }
        true
    }
}
