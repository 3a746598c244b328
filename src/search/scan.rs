//! Searching the texts, and keeping the signatures that spare reading most of them.
//!
//! Signatures are kept in the workspace's cache for each full block of articles. A block's key names
//! its articles and the rules of folding, so a stale block is never found. A block without
//! signatures is simply read.

use std::ops::Range;

use anyhow::Result;
use memchr::memmem::Finder;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::signature::{BYTES, Needs, Signature};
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
        "{number} {:x} {}",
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
    let (finder, needs) = (Finder::new(&text), Needs::of(&text));
    let in_block = |number: usize| {
        let signatures = snapshot
            .workspace()
            .cached(KIND, &key(snapshot, number))?
            .unwrap_or_default();
        let may_match = |&index: &usize| {
            let signature = signatures.chunks_exact(BYTES).nth(index % BLOCK);
            index >= from && signature.is_none_or(|signature| needs.are_met_by(signature))
        };
        let mut hits = Vec::new();
        for batch in snapshot.documents(
            block(snapshot, number)
                .filter(may_match)
                .map(ArticleIx::new),
        ) {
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
    let mut stale: FxHashSet<String> = workspace.cached_keys(KIND)?.into_iter().collect();
    let wanted = (0..snapshot.len() / BLOCK).map(|number| (number, key(snapshot, number)));
    let missing: Vec<_> = wanted.filter(|(_, key)| !stale.remove(key)).collect();
    // A cache that cannot be written, as on a full disk, costs only time.
    if stale
        .iter()
        .any(|key| workspace.forget_cached(KIND, key).is_err())
        || missing.is_empty()
    {
        return Ok(());
    }
    progress.set_task("Indexing");
    progress.set_total((missing.len() * BLOCK) as u64);
    for (number, key) in missing {
        // An article whose text is damaged may match anything once the text is restored.
        let mut signatures = vec![u8::MAX; BLOCK * BYTES];
        snapshot
            .documents(block(snapshot, number).map(ArticleIx::new))
            .read(progress, |batch| {
                let sign = |(ix, document): &(ArticleIx, Document)| {
                    let mut signature = Signature::default();
                    searched(document).for_each(|field| signature.add(&field));
                    (ix.index() % BLOCK, signature)
                };
                for (nth, signature) in batch.par_iter().map(sign).collect::<Vec<_>>() {
                    signatures[nth * BYTES..][..BYTES].copy_from_slice(&signature.0);
                }
            })?;
        if workspace.cache(KIND, &[(key, signatures)]).is_err() {
            break;
        }
    }
    Ok(())
}
