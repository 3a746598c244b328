//! An article's place in a study, and the way to the texts of many articles.

use std::sync::Arc;

use anyhow::Result;

use super::{Article, Workspace};
use crate::corpus::Document;

/// An article's place in its [`Study`](super::Study): in file order, and stable while it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArticleIx(u32);

impl ArticleIx {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Documents in batches small enough that reading one keeps no key waiting. It can go to a job.
/// An article whose text is damaged is passed over, and named in the workspace's findings.
#[derive(Clone)]
pub struct Documents {
    pub(super) workspace: Workspace,
    pub(super) rest: std::vec::IntoIter<(ArticleIx, Arc<Article>)>,
}

impl Documents {
    /// How many are still to come.
    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// The next batch, in which an article whose text is damaged has an empty one.
    pub(super) fn next_with_textless(&mut self) -> Option<Result<Vec<(ArticleIx, Document)>>> {
        (self.remaining() > 0).then(|| {
            let batch = (self.workspace).texts(&mut self.rest, |(_, article)| article)?;
            let batch = batch.into_iter();
            Ok(batch
                .map(|((ix, article), text)| (ix, article.with_text(text.unwrap_or_default())))
                .collect())
        })
    }
}

impl Iterator for Documents {
    type Item = Result<Vec<(ArticleIx, Document)>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = self.next_with_textless()?;
        if let Ok(batch) = &mut batch {
            batch.retain(|(_, document)| !document.text.is_empty());
        }
        Some(batch)
    }
}
