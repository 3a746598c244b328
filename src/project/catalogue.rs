//! The articles of a project without their texts, and finding one by its id.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::column::Column;
use crate::corpus::Language;
use crate::store::{Article, IdHash, Particulars};

/// The index of ids is held in so many parts, so that a new article copies only a small one.
const SHARDS: usize = 256;

/// An article's place in file order. It stays the same while the project is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ArticleIx(u32);

impl ArticleIx {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub struct Catalogue {
    pub articles: Column<Article>,
    /// The columns below repeat parts of the articles, since most passes need nothing else.
    pub languages: Column<Language>,
    pub ids: Column<IdHash>,
    /// A hash of each article's row and text, and of its particulars where the log amends them.
    pub versions: Column<u32>,
    pub sizes: Arc<BTreeMap<Language, usize>>,
    /// An id whose hash is taken stands under the next number that is free.
    by_id: Arc<[Arc<FxHashMap<u64, ArticleIx>>; SHARDS]>,
    has_collisions: bool,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self {
            articles: Column::default(),
            languages: Column::default(),
            ids: Column::default(),
            versions: Column::default(),
            sizes: Arc::default(),
            has_collisions: false,
            by_id: Arc::new(std::array::from_fn(|_| Arc::default())),
        }
    }
}

impl Catalogue {
    pub fn find(&self, id: &str) -> Option<ArticleIx> {
        let taken = (IdHash::of(id).0..).map_while(|key| self.under(key));
        taken.into_iter().find(|&ix| self.articles[ix].id() == id)
    }

    pub fn find_by_hash(&self, id: IdHash) -> Option<ArticleIx> {
        let mut taken = (id.0..).map_while(|key| self.under(key));
        taken.find(|&ix| !self.has_collisions || self.ids[ix] == id)
    }

    fn under(&self, key: u64) -> Option<ArticleIx> {
        self.by_id[shard(key)].get(&key).copied()
    }

    /// Adds articles whose ids are new. They can be found only after [`Self::index_from`].
    pub fn append(&mut self, articles: Vec<Article>) {
        for article in &articles {
            *Arc::make_mut(&mut self.sizes)
                .entry(article.language())
                .or_default() += 1;
        }
        self.ids
            .extend(articles.iter().map(|article| IdHash::of(article.id())));
        self.languages
            .extend(articles.iter().map(Article::language));
        self.versions.extend(articles.iter().map(version));
        self.articles.extend(articles);
    }

    /// Indexes the ids from the article with this number on. It fills one shard at a time, which
    /// for many articles is several times quicker than going through them in order.
    pub fn index_from(&mut self, first: usize) {
        let mut by_shard = vec![Vec::new(); SHARDS];
        for ix in (first..self.ids.len()).map(ArticleIx::new) {
            by_shard[shard(self.ids[ix].0)].push((self.ids[ix].0, ix));
        }
        let shards = Arc::make_mut(&mut self.by_id);
        for (nth, ids) in by_shard
            .into_iter()
            .enumerate()
            .filter(|(_, ids)| !ids.is_empty())
        {
            Arc::make_mut(&mut shards[nth]).reserve(ids.len());
            for (id, ix) in ids {
                let is_free = |key: &u64| !shards[shard(*key)].contains_key(key);
                let key = (id..).find(is_free).expect("the numbers never end");
                self.has_collisions |= key != id;
                Arc::make_mut(&mut shards[shard(key)]).insert(key, ix);
            }
        }
    }

    /// `is_amended` is false where the particulars are those of the article's row again.
    pub fn set_particulars(&mut self, ix: ArticleIx, particulars: &Particulars, is_amended: bool) {
        let sizes = Arc::make_mut(&mut self.sizes);
        *sizes.entry(particulars.language).or_default() += 1;
        sizes
            .entry(self.languages[ix])
            .and_modify(|size| *size -= 1);
        sizes.retain(|_, size| *size > 0);
        self.languages.set(ix, particulars.language);
        let amendment = if is_amended {
            particulars.digest() as u32
        } else {
            0
        };
        let article = self.articles.get_mut(ix);
        *article = article.with_particulars(particulars);
        self.versions.set(ix, version(article) ^ amendment);
    }
}

/// It takes the highest bits, so that the sorted members of a cohort are found shard by shard.
fn shard(key: u64) -> usize {
    (key >> (IdHash::BITS - SHARDS.ilog2())) as usize % SHARDS
}

fn version(article: &Article) -> u32 {
    (article.digest as u32).wrapping_add(article.row as u32)
}
