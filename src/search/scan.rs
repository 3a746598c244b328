//! Searching the texts, and keeping the signatures that spare reading most of them.
//!
//! Signatures are kept in the workspace's cache for each full block of articles, as one value for
//! each of their words, so that a search reads only the words that it needs. A key names the block's
//! articles and the rules of folding, so a stale value is never found. A block without signatures is
//! simply read.

use std::ops::Range;

use anyhow::Result;
use memchr::memmem::Finder;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::signature::{Signature, VERSION, WORDS};
use crate::corpus::Document;
use crate::progress::Progress;
use crate::project::{ArticleIx, BLOCK, Snapshot};
use crate::text::fold;

const KIND: &str = "search signatures";
/// What was found is reported after so many blocks.
const BLOCKS_A_REPORT: usize = 16;

fn block(snapshot: &Snapshot, number: usize) -> Range<usize> {
    number * BLOCK..snapshot.len().min((number + 1) * BLOCK)
}

fn key(snapshot: &Snapshot, number: usize) -> String {
    format!(
        "{number} {:x} {VERSION} {}",
        snapshot.digest(block(snapshot, number)),
        env!("TEXT_DIGEST")
    )
}

/// What a search looks in, folded.
fn searched(document: &Document) -> impl Iterator<Item = String> {
    let fields = [&document.text, &document.id].into_iter();
    fields
        .chain(&document.source)
        .chain(&document.url)
        .map(|field| fold(field))
}

/// The articles of a block, from number `from` on, whose signatures have the bits that are `needed`.
fn candidates(
    snapshot: &Snapshot,
    number: usize,
    from: usize,
    needed: &Signature,
) -> Result<Vec<ArticleIx>> {
    let (key, mut open) = (
        key(snapshot, number),
        Vec::from_iter(block(snapshot, number).filter(|&index| index >= from)),
    );
    for (nth, bits) in needed.words() {
        if open.is_empty() {
            break;
        }
        let column = snapshot
            .workspace()
            .cached(KIND, &format!("{key} {nth}"))?
            .unwrap_or_default();
        let words = column.as_chunks().0;
        open.retain(|index| {
            words
                .get(index % BLOCK)
                .is_none_or(|&word| u64::from_le_bytes(word) & bits == bits)
        });
    }
    Ok(open.into_iter().map(ArticleIx::new).collect())
}

/// Finds `text` in the texts, ids, sources and links of the articles from number `from` on, and
/// hands them to `found` as it goes.
pub fn search(
    snapshot: &Snapshot,
    text: &str,
    from: usize,
    progress: &Progress,
    found: &dyn Fn(Vec<ArticleIx>),
) -> Result<()> {
    let text = fold(text);
    let (finder, needed) = (Finder::new(&text), Signature::of([&text]));
    let in_block = |number: usize| {
        let mut hits = Vec::new();
        for batch in snapshot.documents(candidates(snapshot, number, from, &needed)?) {
            progress.check()?;
            let matches = |document: &Document| {
                searched(document).any(|field| finder.find(field.as_bytes()).is_some())
            };
            hits.extend(
                batch?
                    .iter()
                    .filter(|(_, document)| matches(document))
                    .map(|&(ix, _)| ix),
            );
        }
        progress.advance(block(snapshot, number).len() as u64);
        anyhow::Ok(hits)
    };
    let blocks = Vec::from_iter(from / BLOCK..snapshot.len().div_ceil(BLOCK));
    progress.set_task("Searching");
    progress.set_total((snapshot.len() - from / BLOCK * BLOCK) as u64);
    for some in blocks.chunks(BLOCKS_A_REPORT) {
        progress.check()?;
        let hits: Result<Vec<_>> = some.par_iter().map(|&number| in_block(number)).collect();
        found(hits?.concat());
    }
    Ok(())
}

/// Makes the signatures that are missing, and drops those that are stale.
pub fn index(snapshot: &Snapshot, progress: &Progress) -> Result<()> {
    let workspace = snapshot.workspace();
    if !workspace.is_writable() {
        return Ok(());
    }
    let keys = Vec::from_iter((0..snapshot.len() / BLOCK).map(|number| key(snapshot, number)));
    let (wanted, kept) = (
        FxHashSet::from_iter(keys.iter().map(String::as_str)),
        workspace.cached_keys(KIND)?,
    );
    let of_block = |kept: &'_ String| wanted.get(kept.rsplit_once(' ')?.0).copied();
    let present: FxHashSet<&str> = kept.iter().filter_map(of_block).collect();
    let stale = Vec::from_iter(kept.iter().filter(|kept| of_block(kept).is_none()));
    // A cache that cannot be written, as on a full disk, costs only time.
    if stale
        .chunks(4 * WORDS)
        .any(|some| workspace.forget_cached(KIND, some).is_err())
        || present.len() == keys.len()
    {
        return Ok(());
    }
    progress.set_task("Indexing");
    progress.set_total(((keys.len() - present.len()) * BLOCK) as u64);
    for (number, key) in keys
        .iter()
        .enumerate()
        .filter(|(_, key)| !present.contains(key.as_str()))
    {
        // An article whose text is damaged may match anything once the text is restored.
        let mut columns = Vec::from_iter(
            (0..WORDS).map(|nth| (format!("{key} {nth}"), vec![u8::MAX; 8 * BLOCK])),
        );
        snapshot
            .documents(block(snapshot, number).map(ArticleIx::new))
            .read(progress, |batch| {
                let signed = batch
                    .par_iter()
                    .map(|(ix, document)| (ix.index() % BLOCK, Signature::of(searched(document))));
                for (row, signature) in signed.collect::<Vec<_>>() {
                    for ((_, column), word) in columns.iter_mut().zip(signature.0) {
                        column.as_chunks_mut().0[row] = word.to_le_bytes();
                    }
                }
            })?;
        if workspace.cache(KIND, &columns).is_err() {
            break;
        }
    }
    Ok(())
}
