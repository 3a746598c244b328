//! Everything that `evaluate` reports: counts, accuracy of disease and place, and the best θ.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{EventFigures, Sampling, Tally};
use crate::corpus::Language;
use crate::detect::{MethodRef, PlaceRule, Theta};
use crate::events::{UniqueEvents, unique_events};
use crate::measure::{Counts, Coverage, Curve, Figure, Interval, Outcome};
use crate::project::{ArticleIx, Snapshot, Unblinded, View};

const FOLDS: usize = 5;

#[derive(Serialize)]
pub struct Evaluation {
    pub method: MethodRef,
    /// Articles that count in no figure: unlabelled, unsure, tied, or labelled as a copy.
    pub left_out: usize,
    pub overall: Figures,
    pub languages: BTreeMap<Language, Figures>,
    pub unique_events: UniqueEvents,
}

#[derive(Default, Serialize)]
pub struct Figures {
    /// The overall figures have a θ only if the languages share one.
    pub theta: Option<Theta>,
    #[serde(flatten)]
    pub counts: Counts,
    pub precision_interval: Option<Interval>,
    pub recall_interval: Option<Interval>,
    /// Recall with the unread articles counted in, where random draws speak for them.
    pub with_unread: Option<Coverage>,
    /// These three are counted among the relevant articles that were found.
    pub disease: Accuracy,
    pub explicit_place: Accuracy,
    pub implicit_place: Accuracy,
    pub events: EventFigures,
    /// The θ with the best F1 on all labels.
    pub best_theta: Option<Theta>,
    /// What choosing θ that way is worth, counted on folds that did not choose it.
    pub best_theta_held_out: Counts,
    /// The counts on the locked test set. Every other figure leaves its articles out.
    pub test_set: Option<Counts>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Accuracy {
    pub right: usize,
    pub of: usize,
}

impl Accuracy {
    fn count(&mut self, right: Option<bool>) {
        self.right += usize::from(right == Some(true));
        self.of += usize::from(right.is_some());
    }
}

impl Figures {
    pub fn place(&self) -> Accuracy {
        Accuracy {
            right: self.explicit_place.right + self.implicit_place.right,
            of: self.explicit_place.of + self.implicit_place.of,
        }
    }

    fn set_counts(&mut self, counts: Counts) {
        self.counts = counts;
        self.precision_interval = counts.precision_interval();
        self.recall_interval = counts.recall_interval();
    }
}

/// Whether the detected disease is a labelled one, or its parent or child. `None` unless the
/// article was found and its label names a disease.
pub fn disease_is_right(snapshot: &Snapshot, ix: ArticleIx) -> Option<bool> {
    let score = snapshot.score(ix).filter(|_| snapshot.is_flagged(ix))?;
    snapshot.gold(ix).expected().disease_is_right(score)
}

/// Tells the same of the place, which must be exactly the labelled one.
pub fn place_is_right(snapshot: &Snapshot, ix: ArticleIx) -> Option<bool> {
    let score = snapshot.score(ix).filter(|_| snapshot.is_flagged(ix))?;
    snapshot.gold(ix).expected().place_is_right(score)
}

/// The articles must have been scored and grouped.
pub fn evaluate(snapshot: &Snapshot) -> Evaluation {
    let sample = Sampling::build(snapshot, &()).sample();
    let mut overall = Figures::default();
    let mut languages = BTreeMap::<Language, Figures>::new();
    for (language, folds) in curves_by_fold(snapshot) {
        let (curve, theta) = (Curve::pooled(&folds), snapshot.theta(language));
        let figures = languages.entry(language).or_default();
        figures.theta = Some(theta);
        figures.set_counts(curve.at(theta));
        figures.with_unread = sample
            .estimate(Some(language))
            .map(|unread| unread.coverage(figures.counts));
        figures.best_theta = curve.best(Figure::F1);
        figures.best_theta_held_out = Curve::held_out(&folds, Figure::F1);
    }
    overall.set_counts(languages.values().map(|figures| figures.counts).sum());
    overall.with_unread = sample
        .estimate(None)
        .map(|unread| unread.coverage(overall.counts));
    overall.best_theta_held_out = languages
        .values()
        .map(|figures| figures.best_theta_held_out)
        .sum();
    let first = languages.values().next().and_then(|figures| figures.theta);
    overall.theta = first.filter(|_| languages.values().all(|figures| figures.theta == first));

    for ix in snapshot
        .all()
        .filter(|&ix| snapshot.outcome(ix) == Some(Outcome::Found))
    {
        let rule = snapshot
            .score(ix)
            .and_then(|score| score.location)
            .map(|at| at.rule);
        let own = languages.entry(snapshot.language(ix)).or_default();
        for figures in [own, &mut overall] {
            figures.disease.count(disease_is_right(snapshot, ix));
            match rule {
                Some(PlaceRule::Explicit) => &mut figures.explicit_place,
                _ => &mut figures.implicit_place,
            }
            .count(place_is_right(snapshot, ix));
        }
    }
    for (ix, relevant) in snapshot.judged() {
        let labelled = snapshot.gold(ix).events();
        let score = snapshot.score(ix).filter(|_| snapshot.is_flagged(ix));
        if !(relevant && labelled.is_empty()) {
            let detected = score.map_or(Vec::new(), |score| score.events());
            let own = languages.entry(snapshot.language(ix)).or_default();
            own.events.count(labelled, &detected);
            overall.events.count(labelled, &detected);
        }
    }
    (languages.values_mut().chain([&mut overall]))
        .for_each(|it| it.events.drop_unlabelled_fields());
    let tally = Tally::build(snapshot, &());
    for &language in snapshot.languages().keys() {
        if let Some(counts) = tally.test_counts(snapshot, Some(language)) {
            let figures = languages.entry(language).or_default();
            (figures.theta, figures.test_set) = (Some(snapshot.theta(language)), Some(counts));
        }
    }
    overall.test_set = tally.test_counts(snapshot, None);
    Evaluation {
        method: snapshot.method(),
        left_out: snapshot.len()
            - overall.counts.total()
            - overall.test_set.unwrap_or_default().total(),
        overall,
        languages,
        unique_events: unique_events(snapshot),
    }
}

/// Counts each language in folds. Near-duplicates share a fold.
fn curves_by_fold(snapshot: &Snapshot) -> BTreeMap<Language, [Curve; FOLDS]> {
    let kind = |(ix, relevant): (ArticleIx, bool)| (ix.index(), (snapshot.language(ix), relevant));
    // The order of the file must not decide the folds, since it differs between copies.
    let mut judged: Vec<_> = snapshot.judged().collect();
    judged.sort_by_key(|&(ix, _)| snapshot.article(ix).id());
    let folds = snapshot
        .groups()
        .folds(FOLDS, judged.iter().copied().map(kind));
    let mut curves = BTreeMap::<Language, [Curve; FOLDS]>::new();
    for ((ix, relevant), fold) in judged.into_iter().zip(folds) {
        curves.entry(snapshot.language(ix)).or_default()[fold]
            .count(relevant, snapshot.ceiling(ix));
    }
    curves
}
