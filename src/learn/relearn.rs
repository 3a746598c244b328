//! Learning each language's wording from a workspace's labels.
//!
//! What is learnt is a function of the articles, the training set and the lexicons alone. Only one
//! number is kept for each article, and no model.

use std::sync::Arc;

use anyhow::Result;

use super::{Drift, Trainer};
use crate::corpus::{Document, Language};
use crate::detect::learned::Reason;
use crate::detect::{Detection, Score};
use crate::project::{self, ArticleIx, Computed, Snapshot, TrainingSet, Unblinded, View, Worker};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relearn {
    /// A language learns from its new labels once they have changed by a tenth.
    WhenDue,
    /// It learns from every label, so that the result does not depend on what was kept.
    Now,
    /// As `Now`, for the wording of one article.
    Only(ArticleIx),
}

/// Groups the near-duplicates and then brings the wording up to date. It keeps to one thread, which
/// leaves another for the keys.
pub fn learn(worker: &mut Worker, when: Relearn) -> Result<()> {
    project::group(worker);
    let snapshot = worker.snapshot().clone();
    if !snapshot.method().learns() {
        return Ok(());
    }
    let drift = Drift::build(&snapshot, &());
    for &language in snapshot.languages().keys() {
        let old = snapshot.training_set(language);
        let labels: Vec<(ArticleIx, bool)> = match (when, old) {
            (Relearn::Only(ix), _) if snapshot.language(ix) != language => continue,
            (Relearn::WhenDue, Some(old)) if !drift.is_due_in(&snapshot, language) => {
                old.labels.clone()
            }
            _ => snapshot
                .judged()
                .filter(|&(ix, _)| snapshot.language(ix) == language)
                .collect(),
        };
        let detector = snapshot.detector().fingerprint(language);
        let new = TrainingSet {
            labels,
            detector,
            grouped: snapshot.len(),
            is_applied: true,
        };
        // New articles may join the groups of labelled ones, which changes too little to wait for.
        let holds = old.is_some_and(|old| {
            let grouped = if when == Relearn::WhenDue {
                old.grouped
            } else {
                new.grouped
            };
            **old
                == TrainingSet {
                    grouped,
                    ..new.clone()
                }
        });
        if old.is_some() || !new.labels.is_empty() {
            teach(worker, language, new, holds, when)?;
        }
    }
    Ok(())
}

/// If the wording that is known `holds`, only the articles that have none are read.
fn teach(
    worker: &mut Worker,
    language: Language,
    set: TrainingSet,
    holds: bool,
    when: Relearn,
) -> Result<()> {
    let (snapshot, progress) = (worker.snapshot().clone(), worker.progress);
    let mut articles: Vec<ArticleIx> = match when {
        Relearn::Only(ix) => vec![ix],
        _ => snapshot.in_language(language).collect(),
    };
    articles.retain(|&ix| !holds || (snapshot.wording(ix).is_none() && snapshot.has_text(ix)));
    if articles.is_empty() {
        return Ok(());
    }
    progress.set_task("Learning from the labels");
    progress.set_total(articles.len() as u64);
    let model = Trainer::new(&snapshot, snapshot.detector(), None).fit(&set.labels, progress)?;
    let announce = |worker: &mut Worker, is_applied| {
        if !holds {
            let set = TrainingSet {
                is_applied,
                ..set.clone()
            };
            worker.deliver(Computed::TrainingSet(language, Arc::new(set)));
        }
    };
    announce(worker, false);
    model.apply(articles, progress, |wording| {
        progress.advance(wording.len() as u64);
        worker.deliver(Computed::Wording(wording));
    })?;
    if !matches!(when, Relearn::Only(_)) {
        announce(worker, true);
        project::keep_wording(worker.snapshot(), language);
    }
    Ok(())
}

/// A detector's score of this article, with what has been learnt of its wording.
pub fn worded(snapshot: &Snapshot, ix: ArticleIx, score: Score) -> Score {
    score.with_wording(snapshot.wording(ix).unwrap_or(0.0))
}

/// The filter's reasons for this article, joined by its wording.
pub fn reasons(snapshot: &Snapshot, ix: ArticleIx, of_filter: &[Reason]) -> Vec<Reason> {
    let wording = Reason::of_wording(snapshot.wording(ix).unwrap_or(0.0));
    Reason::ranked(
        of_filter
            .iter()
            .copied()
            .chain(snapshot.method().learns().then_some(wording)),
    )
}

/// The article's detection, with its wording in the score and among the reasons.
pub fn detection(snapshot: &Snapshot, ix: ArticleIx, document: &Document) -> Detection {
    let mut detection = snapshot.detector().detect(document);
    detection.score = worded(snapshot, ix, detection.score);
    detection.reasons = reasons(snapshot, ix, &detection.reasons);
    detection
}
