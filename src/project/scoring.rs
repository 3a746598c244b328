//! Giving each article the score of the present detector.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::computed::Stamp;
use super::{ArticleIx, Computed, Snapshot, Worker, kept};
use crate::corpus::Language;

/// A long run keeps its scores so often, so that quitting loses little of its work.
const KEEP_EVERY: Duration = Duration::from_secs(20);

/// The stamp that a current score of each article has.
pub fn stamps(snapshot: &Snapshot) -> impl Fn(ArticleIx) -> Stamp + Sync {
    let stamp = |&language: &Language| {
        let detector = snapshot.detector.fingerprint(language);
        (
            language,
            xxh3_64_with_seed(language.as_str().as_bytes(), detector),
        )
    };
    let stamps: BTreeMap<Language, Stamp> = snapshot.languages().keys().map(stamp).collect();
    move |ix| stamps[&snapshot.language(ix)] ^ Stamp::from(snapshot.catalogue.versions[ix])
}

/// Scores the articles that have no score, or a stale one.
pub fn score(worker: &mut Worker) -> Result<()> {
    let (snapshot, progress) = (worker.snapshot().clone(), worker.progress);
    let stamp = stamps(&snapshot);
    let stale = snapshot
        .all()
        .filter(|&ix| snapshot.results.stamps[ix] != stamp(ix));
    let documents = snapshot.documents(stale);
    if documents.remaining() == 0 {
        return Ok(());
    }
    progress.set_task("Scoring");
    snapshot.method().prepare()?;
    progress.set_total(documents.remaining() as u64);
    let mut kept_at = Instant::now();
    for batch in documents {
        progress.check()?;
        let scores: Vec<_> = (batch?.into_par_iter())
            .map(|(ix, document)| (ix, stamp(ix), snapshot.detector.score(&document)))
            .collect();
        progress.advance(scores.len() as u64);
        worker.deliver(Computed::Scores(scores));
        if kept_at.elapsed() > KEEP_EVERY {
            kept::keep_scores(worker.snapshot());
            kept_at = Instant::now();
        }
    }
    kept::keep_scores(worker.snapshot());
    Ok(())
}
