//! Reading a workspace's articles and entries, and adding to them outside an import.

use anyhow::{Context, Result};

use super::import::unfinished;
use super::table::ARTICLES;
use super::{Article, Damage, Entry, Tail, Workspace};
use crate::corpus::Document;

/// So much text is read in one transaction, so that no key waits long for the file.
const BATCH_BYTES: usize = 1 << 19;

/// Every article as it was imported, and the whole log with what was later changed.
pub struct Everything {
    pub articles: Vec<Article>,
    pub entries: Vec<Entry>,
}

impl Workspace {
    pub fn everything(&self) -> Result<Everything> {
        let mut articles = Vec::new();
        let entries = Tail::default().read(self, &mut |some| articles.extend(some))?;
        Ok(Everything { articles, entries })
    }

    /// The whole log, with what was later changed or withdrawn.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        Tail::default().read_entries(self)
    }

    /// Whether it holds no article and no entry, and no import has begun to bring any.
    pub fn is_empty(&self) -> Result<bool> {
        let anything = "SELECT 1 FROM articles UNION ALL SELECT 1 FROM log";
        self.read(|db| Ok(!db.prepare(anything)?.exists([])?))
    }

    /// Whether an article with this id counts.
    pub fn has_article(&self, id: &str) -> Result<bool> {
        self.read(|db| {
            let hidden = unfinished::imports(db, self.findings())?;
            let found = Article::find(db, id, self.findings())?;
            Ok(found.is_some_and(|(_, import)| import.is_none_or(|id| !hidden.contains(&id))))
        })
    }

    /// The article's text, or `None` if that is damaged or missing.
    pub fn text(&self, article: &Article) -> Result<Option<String>> {
        self.verified(article, self.read(|db| article.read_bytes(db))?)
    }

    /// Notes a text that cannot be read. The article of a failed import is gone with its text, which
    /// is no damage.
    fn verified(&self, article: &Article, bytes: Option<Vec<u8>>) -> Result<Option<String>> {
        let text = article.verified(bytes);
        let is_there = || self.read(|db| Article::find(db, article.id(), self.findings()));
        if text.is_none() && is_there()?.is_some() {
            self.findings()
                .extend([Damage::Text(article.id().to_owned())]);
        }
        Ok(text)
    }

    /// Takes the next few of `articles`, and returns each with its text as [`Self::text`] does.
    pub fn texts<T>(
        &self,
        articles: &mut impl Iterator<Item = T>,
        article: impl Fn(&T) -> &Article,
    ) -> Result<Vec<(T, Option<String>)>> {
        let batch = self.read(|db| {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES
                && let Some(next) = articles.next()
            {
                let text = article(&next).read_bytes(db)?;
                bytes += text.as_ref().map_or(0, Vec::len) + 1000;
                batch.push((next, text));
            }
            Ok(batch)
        })?;
        // The texts are checked once the file is free for others again.
        let verified = |(item, bytes)| {
            self.verified(article(&item), bytes)
                .map(|text| (item, text))
        };
        batch.into_iter().map(verified).collect()
    }

    /// Adds one article, which counts at once. Returns false if its id is taken.
    pub fn add_article(&self, document: &Document) -> Result<bool> {
        let mut article = Article::of(document);
        self.write(|db| {
            article.row = ARTICLES.next_number(db)?;
            let is_new = article.insert(db, None)?;
            if is_new {
                article.write_text(db, &document.text)?;
            }
            Ok(is_new)
        })
    }

    /// Writes `entries`, all or none. `articles` are the ids of those that they are about: an
    /// article that someone has worked on stays, even if its import never finishes.
    pub fn append<'a>(
        &self,
        entries: impl IntoIterator<Item = &'a Entry>,
        articles: impl IntoIterator<Item = &'a str>,
    ) -> Result<()> {
        self.write(|db| {
            let hidden = unfinished::imports(db, self.findings())?;
            for id in articles {
                let (article, import) = Article::find(db, id, self.findings())?
                    .with_context(|| format!("the import of article {id} failed"))?;
                if import.is_some_and(|import| hidden.contains(&import)) {
                    article.detach_from_import(db)?;
                }
            }
            (entries.into_iter()).try_for_each(|entry| entry.insert(db, None).map(drop))
        })
    }
}
