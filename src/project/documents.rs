//! Reading the texts of many articles.

use anyhow::Result;

use super::catalogue::Catalogue;
use super::{ArticleIx, Snapshot};
use crate::corpus::Document;
use crate::progress::Progress;
use crate::store::Workspace;

pub type Batch = Vec<(ArticleIx, Document)>;

/// Documents in batches small enough that reading one keeps no key waiting. An article whose text
/// is damaged is passed over, and named in the workspace's findings.
#[derive(Clone)]
pub struct Documents {
    workspace: Workspace,
    catalogue: Catalogue,
    rest: std::vec::IntoIter<ArticleIx>,
}

impl Documents {
    pub(super) fn new(snapshot: &Snapshot, articles: Vec<ArticleIx>) -> Self {
        Self {
            workspace: snapshot.workspace.clone(),
            catalogue: snapshot.catalogue.clone(),
            rest: articles.into_iter(),
        }
    }

    /// How many are still to come.
    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// The next batch, in which an article whose text is damaged has an empty one.
    pub fn next_with_textless(&mut self) -> Option<Result<Batch>> {
        (self.remaining() > 0).then(|| {
            let mut rest = self
                .rest
                .by_ref()
                .map(|ix| (ix, &self.catalogue.articles[ix]));
            let batch = self.workspace.texts(&mut rest, |(_, article)| article)?;
            let batch = batch.into_iter();
            Ok(batch
                .map(|((ix, article), text)| (ix, article.with_text(text.unwrap_or_default())))
                .collect())
        })
    }

    /// Hands every batch to `take`, counting the articles in `progress` and stopping if it says so.
    pub fn read(self, progress: &Progress, mut take: impl FnMut(Batch)) -> Result<()> {
        for batch in self {
            progress.check()?;
            let batch = batch?;
            let count = batch.len() as u64;
            take(batch);
            progress.advance(count);
        }
        Ok(())
    }
}

impl Iterator for Documents {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = self.next_with_textless()?;
        if let Ok(batch) = &mut batch {
            batch.retain(|(_, document)| !document.text.is_empty());
        }
        Some(batch)
    }
}
