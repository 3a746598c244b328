//! Reading a workspace's articles and entries, and adding to them outside an import.

use anyhow::{Context, Result};

use super::import::unfinished;
use super::table::ARTICLES;
use super::{Additions, Article, Entry, Tail, Workspace};
use crate::corpus::Document;

/// So much text is read in one transaction, so that no key waits long for the file.
const BATCH_BYTES: usize = 1 << 20;

impl Workspace {
    /// Every article as it was imported, and the whole log with what was later changed.
    pub fn everything(&self) -> Result<Additions> {
        Tail::default().read(self)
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
        self.read(|db| article.text(db, self.findings()))
    }

    /// Takes the next few of `articles`, and returns each with its text as [`Self::text`] does.
    pub fn texts<T>(
        &self,
        articles: &mut impl Iterator<Item = T>,
        article: impl Fn(&T) -> &Article,
    ) -> Result<Vec<(T, Option<String>)>> {
        self.read(|db| {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES
                && let Some(next) = articles.next()
            {
                let text = article(&next).text(db, self.findings())?;
                bytes += text.as_ref().map_or(0, String::len) + 1000;
                batch.push((next, text));
            }
            Ok(batch)
        })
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
