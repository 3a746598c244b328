//! Reading what has been added to a workspace since the last look, whoever wrote it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::import::unfinished;
use super::table::{ARTICLES, Cells, LOG, Table};
use super::{Article, Entry, ImportId, Workspace};

/// So many rows are read in one transaction, so that no key waits long for the file.
const ROWS_AT_ONCE: i64 = 2000;

type Take<'a, T> = &'a mut dyn FnMut(Vec<T>);

/// The numbers of the last article and the last entry that have been looked at.
#[derive(Clone, Copy, Default)]
struct Position {
    article: i64,
    entry: i64,
}

/// A reader's place in the file. A new one is at the start.
#[derive(Clone, Default)]
pub struct Tail {
    position: Position,
    /// The unfinished imports whose rows were passed over, each with where they begin.
    passed_over: BTreeMap<ImportId, Position>,
    followed: BTreeSet<ImportId>,
}

impl Tail {
    /// Lets the rows of an import be read as they arrive, before it has finished.
    pub fn follow(&mut self, import: ImportId) {
        self.followed.insert(import);
    }

    /// Starts after the articles that are packed, which it hands to `take`.
    pub fn after_packs(workspace: &Workspace, take: Take<Article>) -> Self {
        let position = Position {
            article: super::packs::read(workspace, take),
            entry: 0,
        };
        Self {
            position,
            ..Self::default()
        }
    }

    /// Hands `take` the new articles, a few at a time, and returns the new entries. Some of both may
    /// have been given before.
    pub fn read(&mut self, workspace: &Workspace, take: Take<Article>) -> Result<Vec<Entry>> {
        self.advance(workspace, Some(take))
    }

    /// As [`Self::read`], for a reader that wants no articles.
    pub fn read_entries(&mut self, workspace: &Workspace) -> Result<Vec<Entry>> {
        self.advance(workspace, None)
    }

    fn advance(
        &mut self,
        workspace: &Workspace,
        take: Option<Take<Article>>,
    ) -> Result<Vec<Entry>> {
        let (mut hidden, end) = workspace.read_if_not_replaced(|db| {
            let end = Position {
                article: ARTICLES.last_number(db)?,
                entry: LOG.last_number(db)?,
            };
            Ok((unfinished::imports(db, workspace.findings())?, end))
        })?;
        hidden.retain(|import| !self.followed.contains(import));
        // Rows that were passed over while their import ran are read once it has ended.
        let ended = (self.passed_over.iter()).filter(|(import, _)| !hidden.contains(import));
        let start = ended.fold(self.position, |start, (_, begin)| Position {
            article: start.article.min(begin.article),
            entry: start.entry.min(begin.entry),
        });
        let rows = Rows { workspace, hidden };
        if let Some(take) = take {
            rows.between(
                ARTICLES,
                (start.article, end.article),
                Article::from_cells,
                take,
            )?;
        }
        let (span, mut entries) = ((start.entry, end.entry), Vec::new());
        rows.between(LOG, span, Entry::from_cells, &mut |some| {
            entries.extend(some)
        })?;

        (self.passed_over).retain(|import, _| rows.hidden.contains(import));
        for import in rows.hidden {
            self.passed_over.entry(import).or_insert(start);
        }
        self.position = end;
        Ok(entries)
    }
}

struct Rows<'a> {
    workspace: &'a Workspace,
    hidden: BTreeSet<ImportId>,
}

impl Rows<'_> {
    /// Hands on the sound rows that count, after the first number and up to the second.
    fn between<T>(
        &self,
        table: Table,
        (mut after, last): (i64, i64),
        parse: fn(&Cells) -> Result<T>,
        take: Take<T>,
    ) -> Result<()> {
        while after < last {
            let mut all = Vec::new();
            self.workspace.read(|db| {
                // Numbers may have gaps, so each step starts at a row that is there.
                let first = format!("SELECT min(rowid) FROM {} WHERE rowid > ?", table.name);
                let first: Option<i64> =
                    (db.prepare_cached(&first)?).query_row([after], |row| row.get(0))?;
                let until = first.map_or(last, |first| first.saturating_add(ROWS_AT_ONCE));
                let span = [after, until.min(last)];
                let clause = ("WHERE rowid > ? AND rowid <= ? ORDER BY rowid", span);
                after = span[1];
                table.scan(db, clause, self.workspace.findings(), |cells| {
                    if ImportId::of_row(cells).is_none_or(|id| !self.hidden.contains(&id)) {
                        all.push(parse(cells)?);
                    }
                    Ok(())
                })
            })?;
            take(all);
        }
        Ok(())
    }
}
