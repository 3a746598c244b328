//! Keeping computed results in the workspace's cache, so that reopening recomputes nothing.
//!
//! Results name articles by their place in file order, which can differ from one opening to the
//! next. So each is kept with a digest of the articles that it covers, and is used only if that
//! still matches. A cache that cannot be written costs only time, so such failures are passed over.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::column::Column;
use super::computed::{Stamp, TrainingSet, worded};
use super::{ArticleIx, Snapshot, scoring};
use crate::corpus::{Groups, Language};
use crate::detect::Score;

/// What is kept for each article is kept for so many at a time.
pub const BLOCK: usize = super::column::CHUNK;
/// So many blocks of scores are written at once, so that no key waits long for the file.
const BLOCKS_A_WRITE: usize = 16;

const GROUPS: &str = "groups";
const WORDING: &str = "wording";

impl Snapshot {
    /// A hash of these articles, with their texts and particulars, in their order.
    pub fn digest(&self, articles: Range<usize>) -> u64 {
        let versions = articles.map(|index| self.catalogue.versions[ArticleIx::new(index)]);
        mix(versions.map(u64::from))
    }
}

/// A hash of which articles are the first `count`. An amendment to one does not change it.
fn order(snapshot: &Snapshot, count: usize) -> u64 {
    mix(snapshot.catalogue.ids.iter().take(count).map(|id| id.0))
}

fn mix(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.fold(1, |hash, number| {
        (hash.rotate_left(23) ^ number).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    })
}

fn keeps(snapshot: &Snapshot) -> bool {
    snapshot.workspace.is_writable() && snapshot.workspace.path().is_some()
}

/// Keeps a value that covers the first `count` articles.
fn keep(snapshot: &Snapshot, (kind, key): (&str, &str), count: usize, value: impl Serialize) {
    if keeps(snapshot)
        && let Ok(bytes) = postcard::to_stdvec(&(count, order(snapshot, count), value))
    {
        let _ = snapshot.workspace.cache(kind, &[(key.to_owned(), bytes)]);
    }
}

fn kept<T: DeserializeOwned>(snapshot: &Snapshot, kind: &str, key: &str) -> Result<Option<T>> {
    let bytes = snapshot.workspace.cached(kind, key)?.unwrap_or_default();
    let value = postcard::from_bytes::<(usize, u64, T)>(&bytes).ok();
    let fits = |(count, digest, _): &(usize, u64, T)| {
        *count <= snapshot.len() && *digest == order(snapshot, *count)
    };
    Ok(value.filter(fits).map(|(.., value)| value))
}

pub fn keep_groups(snapshot: &Snapshot) {
    let groups = snapshot.groups();
    keep(snapshot, (GROUPS, ""), groups.len(), groups.leaders());
}

pub fn keep_wording(snapshot: &Snapshot, language: Language) {
    if let Some(set) = snapshot.training_set(language).filter(|_| keeps(snapshot)) {
        let known = |ix| Some((ix, snapshot.wording(ix)?));
        let wording: Vec<_> = snapshot.in_language(language).filter_map(known).collect();
        keep(
            snapshot,
            (WORDING, language.as_str()),
            snapshot.len(),
            (&**set, wording),
        );
    }
}

fn scores_kind(snapshot: &Snapshot) -> String {
    format!("scores of {}", snapshot.method())
}

/// A block of scores with its number. A stamp tells its own article, so it needs no digest.
type ScoreBlock = (usize, Vec<Option<(Stamp, Score)>>);

/// Writes the blocks that differ from those in the cache.
pub fn keep_scores(snapshot: &Snapshot) {
    if !keeps(snapshot) {
        return;
    }
    let (kind, results) = (scores_kind(snapshot), &snapshot.results);
    let block = |number: usize| {
        let articles = snapshot.all().skip(number * BLOCK).take(BLOCK);
        // The wording is kept apart, so that relearning changes none of these blocks.
        let scores =
            articles.map(|ix| Some((results.stamps[ix], worded(results.scores[ix].clone()?, 0.0))));
        let block: ScoreBlock = (number, scores.collect());
        let (key, bytes) = (number.to_string(), postcard::to_stdvec(&block).ok()?);
        let old = snapshot.workspace.cached(&kind, &key).ok()?;
        (old.as_ref() != Some(&bytes)).then_some((key, bytes))
    };
    let mut changed = (0..snapshot.len().div_ceil(BLOCK))
        .filter_map(block)
        .peekable();
    while changed.peek().is_some() {
        let blocks: Vec<_> = changed.by_ref().take(BLOCKS_A_WRITE).collect();
        if snapshot.workspace.cache(&kind, &blocks).is_err() {
            return;
        }
    }
}

/// Fills a snapshot that has no results yet with those that were kept.
pub fn load(snapshot: &mut Snapshot) -> Result<()> {
    let leaders = kept(snapshot, GROUPS, "")?;
    snapshot.results.groups = Arc::new(leaders.and_then(Groups::from_leaders).unwrap_or_default());
    let wording = load_wording(snapshot)?;

    snapshot.results.wording = Column::default();
    snapshot.results.wording.extend(wording);

    let mut results = snapshot.results.clone();
    let current = scoring::stamps(snapshot);
    (snapshot.workspace).each_cached(&scores_kind(snapshot), |bytes| {
        let (number, block) = postcard::from_bytes::<ScoreBlock>(bytes).unwrap_or_default();
        let places = results
            .stamps
            .chunk_mut(number)
            .iter_mut()
            .zip(results.scores.chunk_mut(number));
        for (nth, (place, kept)) in places.zip(block).enumerate() {
            let ix = ArticleIx::new(number * BLOCK + nth);
            if let Some((stamp, score)) = kept.filter(|(stamp, _)| *stamp == current(ix)) {
                (*place.0, *place.1) = (stamp, Some(worded(score, results.wording[ix])));
            }
        }
    })?;
    drop(current);
    snapshot.results = results;
    Ok(())
}

fn load_wording(snapshot: &mut Snapshot) -> Result<Vec<f32>> {
    let mut all = vec![f32::NAN; snapshot.len()];
    for &language in snapshot.catalogue.sizes.clone().keys() {
        let found =
            kept::<(TrainingSet, Vec<(ArticleIx, f32)>)>(snapshot, WORDING, language.as_str())?;
        let is_known = |ix: ArticleIx| ix.index() < snapshot.len();
        let Some((set, wording)) =
            found.filter(|(set, _)| set.labels.iter().all(|&(ix, _)| is_known(ix)))
        else {
            continue;
        };
        for (ix, log_odds) in wording {
            if is_known(ix) && snapshot.language(ix) == language {
                all[ix.index()] = log_odds;
            }
        }
        Arc::make_mut(&mut snapshot.results.training_sets).insert(language, Arc::new(set));
    }
    Ok(all)
}
