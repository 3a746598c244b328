//! Which near-duplicates of an article are true reprints, so that its verdict can spread to them.
//!
//! Nothing is stored. An answer reads the texts that it compares, and for each of them a few other
//! articles of the same publisher, which show what that publisher's boilerplate is.

use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::Document;
use crate::project::{ArticleIx, Snapshot};
use crate::reprint::{Printing, within_days};
use crate::store::Article;

/// At most this many differing texts are compared with an article, so that opening it stays quick.
/// Exact copies of the article or of those texts are not counted.
const MOST_RIVALS: usize = 48;

/// Boilerplate is on nearly every page of a site, so a few pages show it.
const SAMPLE: usize = 3;

/// The sample is sought this far to either side in file order, which avoids a pass over the project.
const REACH: usize = 500;

/// The other articles that are true reprints of this one, whatever their labels or scores. There
/// are none until the near-duplicates have been grouped.
pub fn reprints(snapshot: &Snapshot, ix: ArticleIx) -> Result<Vec<ArticleIx>> {
    reprints_among(snapshot, ix, snapshot.near_duplicates(ix))
}

/// Tells whether two articles are reprints. It needs no grouping.
pub fn are_reprints(snapshot: &Snapshot, ix: ArticleIx, other: ArticleIx) -> Result<bool> {
    Ok(!reprints_among(snapshot, ix, [other])?.is_empty())
}

/// Returns those of `candidates` that are reprints of `ix`, in file order.
fn reprints_among(
    snapshot: &Snapshot,
    ix: ArticleIx,
    candidates: impl IntoIterator<Item = ArticleIx>,
) -> Result<Vec<ArticleIx>> {
    let (article, mut found) = (snapshot.article(ix), Vec::new());
    // Copies of one text from one publisher get one answer, for which the first is read.
    let mut rivals = FxHashMap::<_, (f32, Vec<ArticleIx>)>::default();
    for other in candidates {
        let copy = snapshot.article(other);
        if other == ix || !may_be_reprints(article, copy) {
            continue;
        }
        if copy.digest == article.digest {
            found.push(other);
        } else {
            let likeness = article.sketch.similarity(&copy.sketch);
            let copies = rivals.entry((copy.digest, copy.publisher()));
            copies.or_insert((likeness, Vec::new())).1.push(other);
        }
    }
    let mut rivals: Vec<_> = rivals.into_values().collect();
    rivals.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1[0].cmp(&b.1[0])));
    rivals.truncate(MOST_RIVALS);
    if !rivals.is_empty()
        && let Some(original) = printing(ix, &texts(snapshot, ix)?)
    {
        for (_, copies) in rivals {
            let texts = texts(snapshot, copies[0])?;
            if printing(copies[0], &texts).is_some_and(|copy| copy.is_reprint_of(&original)) {
                found.extend(copies);
            }
        }
    }
    found.sort_unstable();
    Ok(found)
}

/// The texts of an article and of its sample. Any of them may be missing, if it is damaged.
fn texts(snapshot: &Snapshot, ix: ArticleIx) -> Result<BTreeMap<ArticleIx, Document>> {
    let mut texts = BTreeMap::new();
    for batch in snapshot.documents(sample(snapshot, ix).into_iter().chain([ix])) {
        texts.extend(batch?);
    }
    Ok(texts)
}

/// The nearest articles in file order that are other stories of the same publisher.
fn sample(snapshot: &Snapshot, ix: ArticleIx) -> Vec<ArticleIx> {
    let (at, article) = (ix.index(), snapshot.article(ix));
    if article.publisher().is_none() {
        return Vec::new();
    }
    let mut seen = FxHashSet::default();
    let is_other_story = |&other: &ArticleIx| {
        let other = snapshot.article(other);
        other.language() == article.language()
            && other.publisher() == article.publisher()
            && !other.sketch.resembles(&article.sketch)
            && seen.insert(other.digest)
    };
    let around = (1..=REACH).flat_map(|step| [at.checked_sub(step), Some(at + step)]);
    let around = around
        .flatten()
        .filter(|&at| at < snapshot.len())
        .map(ArticleIx::new);
    around.filter(is_other_story).take(SAMPLE).collect()
}

/// What can be decided without reading a text.
fn may_be_reprints(one: &Article, other: &Article) -> bool {
    one.language() == other.language()
        && within_days(one.date(), other.date())
        && one.sketch.resembles(&other.sketch)
}

fn printing(ix: ArticleIx, texts: &BTreeMap<ArticleIx, Document>) -> Option<Printing<'_>> {
    let others = texts.iter().filter(|&(&other, _)| other != ix);
    Some(Printing::new(texts.get(&ix)?, others.map(|(_, text)| text)))
}
