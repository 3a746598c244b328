//! Keeping a study in step with its file, whoever writes to it.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::{Correction, Study};
use crate::corpus::{Label, Language};
use crate::detect::{Cutoff, Theta};
use crate::lexicon::Lexicons;
use crate::measure::Gold;
use crate::workspace::labels::Adjudication;
use crate::workspace::scoring::Scores;
use crate::workspace::team::Shares;
use crate::workspace::{Article, ArticleIx, Entry, Fact, ImportId};

/// How far the file has been read.
#[derive(Default)]
pub(super) struct Seen {
    row: i64,
    seq: i64,
    imports: BTreeSet<ImportId>,
}

impl Study {
    /// Shows the articles of an import as they arrive, before it has finished.
    pub fn follow(&mut self, import: ImportId) -> Result<()> {
        self.sync_with(Some(import)).map(drop)
    }

    /// Takes in what imports and other processes have written. Returns whether there was any.
    pub fn sync(&mut self) -> Result<bool> {
        self.sync_with(None)
    }

    fn sync_with(&mut self, followed: Option<ImportId>) -> Result<bool> {
        let seen = &self.seen;
        let (articles, entries, now) = self.workspace.read(|db| {
            let mut now = Seen::default();
            let mut finished = db.prepare_cached("SELECT id FROM imports WHERE finished")?;
            for id in finished.query_map([], |row| row.get(0))? {
                now.imports.insert(ImportId(id?));
            }
            now.imports.extend(seen.imports.iter().chain(&followed));
            let ends = "SELECT (SELECT ifnull(max(row), 0) FROM articles),
                               (SELECT ifnull(max(seq), 0) FROM log)";
            (now.row, now.seq) = db
                .prepare_cached(ends)?
                .query_row([], |row| row.try_into())?;

            // Rows that were passed over while their import ran are read when it has finished.
            let fresh = now.imports.difference(&seen.imports).next().is_some();
            let list = |ids: &mut dyn Iterator<Item = &ImportId>| {
                ids.map(|id| id.0.to_string()).collect::<Vec<_>>().join(",")
            };
            let select = |columns: &str, table: &str, key: &str, last: i64| {
                let counted = list(&mut now.imports.iter());
                let mut wanted = format!("{key} > {last}");
                if fresh {
                    let late = list(&mut now.imports.difference(&seen.imports));
                    wanted += &format!(" OR import IS NULL OR import IN ({late})");
                }
                db.prepare(&format!(
                    "SELECT {columns} FROM {table}
                     WHERE ({wanted}) AND (import IS NULL OR import IN ({counted})) ORDER BY {key}"
                ))
            };
            let articles = select(Article::COLUMNS, "articles", "row", seen.row)?
                .query_and_then([], Article::from_row)?
                .collect::<Result<Vec<_>>>()?;
            let entries = select(Entry::COLUMNS, "log", "seq", seen.seq)?
                .query_map([], Entry::from_row)?
                .collect::<Result<Vec<_>, _>>()?;
            Ok((articles, entries, now))
        })?;
        self.seen = now;
        let known = self.len();
        let shares = Shares::among(&entries);
        let decided = self.take_in(entries);
        articles.into_iter().for_each(|one| self.add_article(one));
        self.take_in_shares(shares);
        Ok(decided || self.len() > known)
    }

    fn add_article(&mut self, article: Article) {
        if self.by_id.contains_key(&article.id) {
            return;
        }
        let ix = ArticleIx::new(self.len());
        self.by_id.insert(article.id.clone(), ix);
        *self.languages.entry(article.language).or_default() += 1;
        self.language_of.push(article.language);
        self.articles.push(Arc::new(article));
        self.labels.push(Arc::default());
        self.gold.push(Gold::Unlabelled);
        self.scores.add_article();
        self.reread_language(ix);
        self.reread_labels(ix);
        self.revision.articles += 1;
    }

    /// Brings what is derived from the log up to date. Returns whether anything changed.
    pub(in crate::workspace) fn take_in(&mut self, mut entries: Vec<Entry>) -> bool {
        entries.retain(|entry| self.standing.take(entry));
        if entries.iter().any(|entry| Scores::depend_on(&entry.kind)) {
            let before = self.lexicons().clone();
            self.rebuild_detector();
            self.reread_typed_words(&before);
        }
        for entry in &entries {
            *self.kind_revisions.entry(entry.kind.clone()).or_default() += 1;
            match (entry.kind.as_str(), self.find(&entry.subject)) {
                (Label::KIND | Adjudication::KIND, Some(ix)) => self.reread_labels(ix),
                (Correction::KIND, Some(ix)) => {
                    self.reread_language(ix);
                    self.reread_labels(ix);
                }
                (Theta::KIND | Cutoff::KIND, _) => self.reread_threshold(entry),
                _ => {}
            }
        }
        !entries.is_empty()
    }

    /// After an edit, the words in a label may name a disease, or no longer. English ones count
    /// in every language.
    fn reread_typed_words(&mut self, before: &Lexicons) {
        let is_edited = |language| !self.lexicons().edited_alike(before, language);
        let mut edited: Vec<Language> = self.languages.keys().copied().collect();
        if !is_edited(Language::ENGLISH) {
            edited.retain(|&language| is_edited(language));
        }
        for ix in self.all() {
            let has_events = self.labels(ix).iter().any(|label| !label.events.is_empty());
            if has_events && edited.contains(&self.language(ix)) {
                self.reread_labels(ix);
            }
        }
    }

    fn reread_language(&mut self, ix: ArticleIx) {
        let article = self.article(ix);
        let before = (article.language, article.language_guessed);
        let after = match self.fact::<Correction>(&article.id) {
            Some(Correction(language)) => {
                self.uncorrected.entry(ix).or_insert(before);
                (language, false)
            }
            None => self.uncorrected.remove(&ix).unwrap_or(before),
        };
        if after != before {
            let article = Arc::make_mut(&mut self.articles[ix.index()]);
            (article.language, article.language_guessed) = after;
            self.language_of[ix.index()] = after.0;
            *self.languages.entry(after.0).or_default() += 1;
            self.languages.entry(before.0).and_modify(|n| *n -= 1);
            self.languages.retain(|_, articles| *articles > 0);
            self.revision.articles += 1;
        }
    }
}
