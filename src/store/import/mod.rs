//! Adding articles and labels, all or nothing.
//!
//! One long transaction would shut out everyone who is labelling. So an import writes small
//! batches of rows that carry its id, and they count only once it is marked as finished.

mod compare;
mod lock;
mod reconcile;
mod report;
pub(super) mod unfinished;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use rusqlite::Connection;

pub use self::compare::says_as_much;
pub(super) use self::lock::ImportLock;
use self::reconcile::Reconciler;
pub use self::report::ImportReport;
pub use self::unfinished::ImportId;
use super::{Article, Cohort, Entry, IdHash, Workspace};
use crate::corpus::Record;
use crate::formats::read::{self, ReadOptions, ReadReport};
use crate::progress::Progress;

const BATCH_BYTES: usize = 1 << 20;

/// An import under way. Dropping it without [`Self::finish`] takes back what it wrote.
pub struct Importer {
    workspace: Workspace,
    reconciler: Reconciler,
    waiting: Vec<Item>,
    waiting_bytes: usize,
    /// The articles of each input that were drawn from together, by the input and their tag.
    cohorts: BTreeMap<(usize, Option<String>), Members>,
    input: usize,
    is_finished: bool,
}

enum Item {
    Record(Box<Record>, Article, usize),
    Copied(Article, Option<String>),
    Entry(Entry),
}

#[derive(Default)]
struct Members {
    ids: Vec<IdHash>,
    /// The import has added the label of a random draw among them.
    were_drawn_from: bool,
}

impl Workspace {
    /// Waits for any other import into this file to end, then begins one.
    pub fn importer(&self) -> Result<Importer> {
        self.lock_imports()?;
        let begun = unfinished::discard(self).and_then(|()| self.write(|db| unfinished::begin(db)));
        let id = begun.inspect_err(|_| self.unlock_imports())?;
        Ok(Importer {
            workspace: self.clone(),
            reconciler: Reconciler::new(id, self.findings().clone()),
            waiting: Vec::new(),
            waiting_bytes: 0,
            cohorts: BTreeMap::new(),
            input: 0,
            is_finished: false,
        })
    }

    pub fn import(&self, records: impl IntoIterator<Item = Record>) -> Result<ImportReport> {
        let mut importer = self.importer()?;
        (records.into_iter()).try_for_each(|record| importer.add(record))?;
        importer.finish()
    }
}

impl Importer {
    pub fn id(&self) -> ImportId {
        self.reconciler.import
    }

    /// Lets the file's labels and particulars replace those that they conflict with.
    pub fn take_corrections(&mut self) {
        self.reconciler.report.took_corrections = true;
    }

    /// Reads a corpus into the workspace, which remembers where it came from.
    pub fn read(
        &mut self,
        input: &Path,
        options: &ReadOptions,
        progress: &Progress,
    ) -> Result<ReadReport> {
        self.input += 1;
        let report = read::read(input, options, progress, &mut |record| self.add(record))?;
        self.workspace.note_input(input)?;
        Ok(report)
    }

    /// Adds the article if it is new, and each label whose annotator has not yet judged it.
    pub fn add(&mut self, record: Record) -> Result<()> {
        let (article, bytes) = (Article::of(&record.document), record.document.text.len());
        self.push(Item::Record(Box::new(record), article, self.input), bytes)
    }

    /// Adds another workspace's article as it is. Where it is known, only a lost text is taken.
    pub fn add_article(&mut self, article: Article, text: Option<String>) -> Result<()> {
        let bytes = text.as_ref().map_or(0, String::len);
        self.push(Item::Copied(article, text), bytes)
    }

    /// Adds `articles` of `source` with their texts, as [`Self::add_article`] does.
    pub fn copy_articles(
        &mut self,
        source: &Workspace,
        articles: impl IntoIterator<Item = Article>,
        progress: &Progress,
    ) -> Result<()> {
        let mut articles = articles.into_iter().peekable();
        while articles.peek().is_some() {
            progress.check()?;
            for (article, text) in source.texts(&mut articles, |article| article)? {
                progress.advance(1);
                self.add_article(article, text)?;
            }
        }
        Ok(())
    }

    /// Adds an entry of another copy's log as it is, unless it is there already.
    pub fn add_entry(&mut self, entry: Entry) -> Result<()> {
        self.push(Item::Entry(entry), 0)
    }

    pub fn finish(mut self) -> Result<ImportReport> {
        self.flush(true)?;
        self.is_finished = true;
        Ok(std::mem::take(&mut self.reconciler.report))
    }

    fn push(&mut self, item: Item, bytes: usize) -> Result<()> {
        self.waiting.push(item);
        self.waiting_bytes += bytes + 1000;
        match self.waiting_bytes >= BATCH_BYTES {
            true => self.flush(false),
            false => Ok(()),
        }
    }

    fn flush(&mut self, is_last: bool) -> Result<()> {
        self.waiting_bytes = 0;
        let (workspace, id) = (self.workspace.clone(), self.id());
        workspace.write(|db| {
            let is_alive = unfinished::imports(db, workspace.findings())?.contains(&id);
            ensure!(is_alive, "another import took over: try again");
            for item in std::mem::take(&mut self.waiting) {
                self.write(db, item)?;
            }
            ensure!(
                workspace.is_writable(),
                "the workspace is damaged: run `epimotif repair` on it first"
            );
            if !is_last {
                return Ok(());
            }
            let drawn_from = std::mem::take(&mut self.cohorts).into_values();
            let drawn_from = drawn_from.filter(|members| members.were_drawn_from);
            for cohort in drawn_from.filter_map(|members| Cohort::entry(members.ids)) {
                cohort.insert(db, Some(id))?;
            }
            match self.reconciler.report.changed_anything() {
                true => unfinished::finish(db, id),
                false => unfinished::forget(db, id),
            }
        })
    }

    fn write(&mut self, db: &Connection, item: Item) -> Result<()> {
        match item {
            Item::Record(mut record, mut article, input) => {
                if record.may_be_renumbered
                    && let Some(id) = self.reconciler.former_id(db, &article)?
                {
                    record.document.id = id;
                    article = Article::of(&record.document);
                }
                let members = self.cohorts.entry((input, record.cohort.clone()));
                let members = members.or_default();
                members.ids.push(IdHash::of(article.id()));
                let added = self.reconciler.add_record(db, &record, article)?;
                let mut labels = added.iter().filter_map(Entry::label);
                members.were_drawn_from |= labels.any(|label| label.drawn_at_random);
                Ok(())
            }
            Item::Copied(article, text) => {
                (self.reconciler.add_article(db, article, text.as_deref())).map(drop)
            }
            Item::Entry(entry) => self.reconciler.add_entry(db, &entry),
        }
    }
}

impl Drop for Importer {
    fn drop(&mut self) {
        if !self.is_finished {
            // If this fails the rows still do not count, and the next opening clears them.
            let _ = unfinished::discard(&self.workspace);
        }
        self.workspace.unlock_imports();
    }
}
