//! Everything that a workspace holds but its texts, gathered row by row from a file that cannot be
//! used as it is: one of an earlier format, or a damaged one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use rusqlite::Connection;

use crate::store::import::ImportLock;
use crate::store::table::{ARTICLES, Cells, IMPORTS, LOCAL, LOG, Table};
use crate::store::{Article, Entry, ImportId};

#[derive(Default)]
pub struct Contents {
    /// By the number of the row, each with the import that brought it.
    articles: BTreeMap<i64, (Article, Option<ImportId>)>,
    entries: BTreeMap<(i64, i64), (Entry, Option<ImportId>)>,
    /// Whether each import has finished.
    imports: BTreeMap<ImportId, bool>,
    pub local: BTreeMap<String, String>,
}

impl Contents {
    /// Takes in a row of one of the precious tables. Their columns are the same in every format.
    pub fn take(&mut self, table: Table, cells: &Cells) -> Result<()> {
        match table {
            ARTICLES => self.add_article(Article::from_cells(cells)?, ImportId::of_row(cells)),
            LOG => {
                let entry = Entry::from_cells(cells)?;
                let key = (cells[0].as_i64()?, entry.uid);
                self.entries.insert(key, (entry, ImportId::of_row(cells)));
            }
            IMPORTS => {
                let finished = cells[1].as_i64()? != 0;
                *self
                    .imports
                    .entry(ImportId(cells[0].as_i64()?))
                    .or_default() |= finished;
            }
            LOCAL => {
                let (key, value) = (cells[0].as_str()?, cells[1].as_str()?);
                self.local.insert(key.to_owned(), value.to_owned());
            }
            _ => {}
        }
        Ok(())
    }

    /// An article whose number is taken, which only damage causes, gets the next that is free.
    pub fn add_article(&mut self, mut article: Article, import: Option<ImportId>) {
        while self.articles.contains_key(&article.row) {
            article.row = article.row.wrapping_add(1);
        }
        self.articles.insert(article.row, (article, import));
    }

    pub fn articles(&self) -> impl Iterator<Item = &Article> {
        self.articles.values().map(|(article, _)| article)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().map(|(entry, _)| entry)
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.values_mut().map(|(entry, _)| entry)
    }

    pub fn add_entry(&mut self, entry: Entry) {
        self.entries.insert((i64::MAX, entry.uid), (entry, None));
    }

    /// Leaves out what a killed import wrote to the file at `path`, and returns the numbers of its
    /// articles. Such an import leaves its lock file behind. Without that witness the record of an
    /// import may be what is damaged, so its rows are kept.
    pub fn drop_killed_import(&mut self, path: &Path) -> Vec<i64> {
        let unfinished = self.imports.iter().filter(|(_, finished)| !**finished);
        let unfinished: BTreeSet<ImportId> = unfinished.map(|(&import, _)| import).collect();
        if unfinished.is_empty() || !ImportLock::path_for(path).exists() {
            return Vec::new();
        }
        // An earlier import cannot be unfinished, since each begins by clearing those away.
        let last = self.imports.keys().next_back().copied();
        let is_dead =
            |import: &Option<ImportId>| *import == last && last == unfinished.last().copied();
        self.entries.retain(|_, (_, import)| !is_dead(import));
        let dead = (self.articles).extract_if(.., |_, (_, import)| is_dead(import));
        dead.map(|(row, _)| row).collect()
    }

    /// Writes it all to tables of the present format. The articles keep their numbers.
    pub fn write(&self, db: &Connection) -> Result<()> {
        for article in self.articles() {
            article.insert(db, None)?;
        }
        for entry in self.entries() {
            entry.insert(db, None)?;
        }
        for (key, value) in &self.local {
            LOCAL.put(db, &[key.as_str().into(), value.as_str().into()])?;
        }
        Ok(())
    }
}
