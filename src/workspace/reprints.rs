//! Which near-duplicates of an article are true reprints, so that its verdict can spread to them.
//!
//! Nothing is stored. An answer reads the texts that it compares, and for each of them a few other
//! articles of the same publisher, which show what that publisher's boilerplate is.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Article, ArticleIx, Documents, Study};
use crate::corpus::Document;
use crate::progress::Progress;
use crate::reprint::{Printing, within_days};

/// At most this many differing texts are compared with an article, so that opening it stays quick.
/// Exact copies of the article or of those texts are not counted.
const MOST_RIVALS: usize = 48;

/// Boilerplate is on nearly every page of a site, so a few pages show it.
const SAMPLE: usize = 3;

/// The sample is sought this far to either side in file order, which avoids a pass over the study.
const REACH: usize = 500;

/// The search for reprints, given the articles by position and a way to read their texts.
struct Finder<'a> {
    /// It gives nothing past the last article.
    article: &'a dyn Fn(usize) -> Option<&'a Article>,
    read: &'a dyn Fn(Vec<ArticleIx>) -> Documents,
}

impl Finder<'_> {
    /// Those of `candidates` that are reprints of `ix`, in file order.
    fn reprints(
        &self,
        ix: ArticleIx,
        candidates: impl IntoIterator<Item = ArticleIx>,
    ) -> Result<Vec<ArticleIx>> {
        let Some(article) = (self.article)(ix.index()) else {
            return Ok(Vec::new());
        };
        let mut found = Vec::new();
        // Copies of one text from one publisher get one answer, for which the first is read.
        let mut rivals = FxHashMap::<_, (f32, Vec<ArticleIx>)>::default();
        for other in candidates {
            let copy = (self.article)(other.index());
            let Some(copy) = copy.filter(|copy| other != ix && may_be_reprints(article, copy))
            else {
                continue;
            };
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
        if !rivals.is_empty() {
            let texts = self.texts(ix)?;
            if let Some(printing) = printing(ix, &texts) {
                for (_, copies) in rivals {
                    if self.is_reprint(copies[0], &printing)? {
                        found.extend(copies);
                    }
                }
            }
        }
        found.sort_unstable();
        Ok(found)
    }

    fn is_reprint(&self, ix: ArticleIx, original: &Printing) -> Result<bool> {
        let texts = self.texts(ix)?;
        Ok(printing(ix, &texts).is_some_and(|copy| copy.is_reprint_of(original)))
    }

    /// The texts of an article and of its sample. Any of them may be missing, if it is damaged.
    fn texts(&self, ix: ArticleIx) -> Result<BTreeMap<ArticleIx, Document>> {
        let mut wanted = self.sample(ix);
        wanted.push(ix);
        let mut texts = BTreeMap::new();
        for batch in (self.read)(wanted) {
            texts.extend(batch?);
        }
        Ok(texts)
    }

    /// The nearest articles in file order that are other stories of the same publisher.
    fn sample(&self, ix: ArticleIx) -> Vec<ArticleIx> {
        let at = ix.index();
        let Some(article) = (self.article)(at).filter(|one| one.publisher().is_some()) else {
            return Vec::new();
        };
        let mut seen = FxHashSet::default();
        let is_other_story = |&at: &usize| {
            (self.article)(at).is_some_and(|other| {
                other.about.language == article.about.language
                    && other.publisher() == article.publisher()
                    && !other.sketch.resembles(&article.sketch)
                    && seen.insert(other.digest)
            })
        };
        let around = (1..=REACH).flat_map(|step| [at.checked_sub(step), Some(at + step)]);
        let sample = around.flatten().filter(is_other_story).take(SAMPLE);
        sample.map(ArticleIx::new).collect()
    }
}

/// What can be decided without reading a text.
fn may_be_reprints(one: &Article, other: &Article) -> bool {
    one.about.language == other.about.language
        && within_days(one.about.date, other.about.date)
        && one.sketch.resembles(&other.sketch)
}

fn printing(ix: ArticleIx, texts: &BTreeMap<ArticleIx, Document>) -> Option<Printing<'_>> {
    let others = texts.iter().filter(|&(&other, _)| other != ix);
    Some(Printing::new(texts.get(&ix)?, others.map(|(_, text)| text)))
}

/// Whether each pair are reprints. `all` holds every article, in file order.
fn check(
    all: &Documents,
    pairs: &[(ArticleIx, ArticleIx)],
    progress: &Progress,
) -> Result<Vec<bool>> {
    let articles: &[(ArticleIx, Arc<Article>)] = all.rest.as_slice();
    let finder = Finder {
        article: &|at| articles.get(at).map(|(_, article)| &**article),
        read: &|wanted| Documents {
            workspace: all.workspace.clone(),
            rest: Vec::from_iter(wanted.iter().map(|ix| articles[ix.index()].clone())).into_iter(),
        },
    };
    progress.set_task("Comparing reprints");
    progress.set_total(pairs.len() as u64);
    let answer = |&(one, other): &(ArticleIx, ArticleIx)| {
        progress.check()?;
        progress.advance(1);
        Ok(!finder.reprints(one, [other])?.is_empty())
    };
    pairs.iter().map(answer).collect()
}

impl Study {
    /// The other articles that are true reprints of this one, whatever their labels or scores.
    /// There are none until the study has grouped its near-duplicates.
    pub fn reprints(&self, ix: ArticleIx) -> Result<Vec<ArticleIx>> {
        let finder = Finder {
            article: &|at| (at < self.len()).then(|| self.article(ArticleIx::new(at))),
            read: &|wanted| self.documents(wanted),
        };
        finder.reprints(ix, self.near_duplicates(ix))
    }

    /// The same test for each of these pairs, for a job to run. It needs no grouping.
    pub fn reprint_check(
        &self,
        pairs: Vec<(ArticleIx, ArticleIx)>,
    ) -> impl FnOnce(&Progress) -> Result<Vec<bool>> + Send + use<> {
        let all = self.documents(self.all());
        move |progress: &Progress| check(&all, &pairs, progress)
    }
}
