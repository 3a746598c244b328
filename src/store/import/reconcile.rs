//! Setting what an import brings against what the workspace holds, and writing what is new.

use std::hash::BuildHasher;

use anyhow::{Result, ensure};
use chrono::Utc;
use rusqlite::Connection;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::compare::{Relation, relate, summary};
use crate::corpus::{Language, NOBODY, Record};
use crate::store::damage::{Damage, Findings};
use crate::store::labels::entries_of;
use crate::store::table::{ARTICLES, LOG};
use crate::store::{
    Article, Change, Entry, ImportId, ImportReport, LatestEntries, Particulars, subject,
};

pub struct Reconciler {
    pub import: ImportId,
    pub report: ImportReport,
    findings: Findings,
    /// Hashes of the kind, subject and author of each label that this import has brought.
    brought: FxHashSet<u64>,
    /// The id of an article with each text, read when an import first needs it.
    by_digest: Option<FxHashMap<i64, String>>,
}

impl Reconciler {
    pub fn new(import: ImportId, findings: Findings) -> Self {
        Self {
            import,
            report: ImportReport::default(),
            findings,
            brought: FxHashSet::default(),
            by_digest: None,
        }
    }

    /// The id that the workspace has for an article to which another tool gave its own number.
    pub fn former_id(&mut self, db: &Connection, article: &Article) -> Result<Option<String>> {
        let known = Article::find(db, article.id(), &self.findings)?;
        if known.is_some_and(|(known, _)| known.digest == article.digest) {
            return Ok(None);
        }
        if self.by_digest.is_none() {
            let mut ids = FxHashMap::default();
            ARTICLES.scan(db, ("", []), &self.findings, |cells| {
                let known = Article::from_cells(cells)?;
                ids.entry(known.digest)
                    .or_insert_with(|| known.id().to_owned());
                Ok(())
            })?;
            self.by_digest = Some(ids);
        }
        Ok(self
            .by_digest
            .as_ref()
            .and_then(|ids| ids.get(&article.digest).cloned()))
    }

    /// Returns the entries of the labels that were new.
    pub fn add_record(
        &mut self,
        db: &Connection,
        record: &Record,
        article: Article,
    ) -> Result<Vec<Entry>> {
        let (about, labels) = (article.particulars(), entries_of(record));
        let known = match self.is_excerpt(db, record)? {
            true => {
                self.report.known_articles += 1;
                None
            }
            false => self.add_article(db, article, Some(&record.document.text))?,
        };
        if known.is_none() && labels.is_empty() {
            return Ok(Vec::new());
        }
        let mut log = self.entries_about(db, &record.document.id)?;
        if let Some(known) = known {
            self.compare_particulars(db, known, &about, &log)?;
        }
        let mut added = Vec::new();
        for entry in labels {
            if self.add_label(db, &entry, &log, about.language)? {
                log.extend([entry.clone()]);
                added.push(entry);
            }
        }
        Ok(added)
    }

    /// Adds the article if it is new, and otherwise returns the one that has its id.
    pub fn add_article(
        &mut self,
        db: &Connection,
        mut article: Article,
        text: Option<&str>,
    ) -> Result<Option<Article>> {
        let Some((known, _)) = Article::find(db, article.id(), &self.findings)? else {
            article.row = ARTICLES.next_number(db)?;
            if article.insert(db, Some(self.import))? {
                text.map_or(Ok(()), |text| article.write_text(db, text))?;
                self.report.articles += 1;
            }
            return Ok(None);
        };
        ensure!(
            known.digest == article.digest,
            "the id {:?} comes with two different texts: give each article an id of its own",
            article.id()
        );
        if let Some(text) = text
            && known.read_text(db)?.is_none()
        {
            known.write_text(db, text)?;
            self.findings.remove(&Damage::Text(article.id().to_owned()));
            self.report.restored_texts += 1;
        }
        Ok(Some(known))
    }

    pub fn add_entry(&mut self, db: &Connection, entry: &Entry) -> Result<()> {
        match entry.insert(db, Some(self.import))? {
            true => self.report.labels += 1,
            false => self.report.known_labels += 1,
        }
        Ok(())
    }

    fn compare_particulars(
        &mut self,
        db: &Connection,
        known: Article,
        given: &Particulars,
        log: &LatestEntries,
    ) -> Result<()> {
        let id = &known.id();
        let present = known.particulars().amended(id, log);
        let (filling, differences) = (
            present.gaps_filled_by(given),
            present.differences(id, given),
        );
        self.report.known_articles += usize::from(filling.is_none() && differences.is_empty());
        if let Some(filling) = filling {
            filling.entry(id).insert(db, Some(self.import))?;
            self.report.completed_articles += 1;
        }
        let since_first_import = present.differences(id, &known.particulars());
        for difference in differences {
            let (name, change) = (difference.name, difference.correction);
            let correction = log.standing(change.kind, &change.subject, NOBODY);
            // The file that the article came from does not undo what a person has corrected.
            if correction.is_some_and(|entry| entry.author != NOBODY)
                && since_first_import
                    .iter()
                    .any(|old| old.correction == change)
            {
                self.report.outdated += 1;
                continue;
            }
            let (ours, theirs) = (difference.ours, difference.theirs);
            (self.report).add_conflict(|| {
                format!("the {name} of {id} is {ours} here, {theirs} in the file")
            });
            if self.report.took_corrections {
                let at = log.time_for(change.kind, &change.subject, now());
                Entry::new(at, NOBODY, change).insert(db, Some(self.import))?;
            }
        }
        Ok(())
    }

    /// Returns whether the label was new.
    fn add_label(
        &mut self,
        db: &Connection,
        entry: &Entry,
        log: &LatestEntries,
        language: Language,
    ) -> Result<bool> {
        let key = (&entry.kind, &entry.subject, &entry.author);
        let is_first = self.brought.insert(FxBuildHasher.hash_one(key));
        match relate(entry, log, language) {
            Relation::New => {
                self.add_entry(db, entry)?;
                return Ok(true);
            }
            Relation::Known => self.report.known_labels += 1,
            _ if !is_first => self.report.contrary_labels += 1,
            Relation::Outdated => self.report.outdated += 1,
            Relation::Conflict => {
                let standing = log.standing(key.0, key.1, key.2);
                let standing = standing.expect("a conflict is with an earlier entry");
                self.report.add_conflict(|| {
                    let (ours, theirs) = (summary(standing), summary(entry));
                    let (author, id) = (&entry.author, entry.first_part());
                    format!("{author}'s label of {id} is {ours} here, {theirs} in the file")
                });
                if self.report.took_corrections {
                    let at = log.time_for(key.0, key.1, now());
                    correction(entry, standing)
                        .repeated_at(at)
                        .insert(db, Some(self.import))?;
                }
            }
        }
        Ok(false)
    }

    /// Every entry whose subject is the article's id or begins with it as a part.
    fn entries_about(&self, db: &Connection, id: &str) -> Result<LatestEntries> {
        let (mut entries, end) = (LatestEntries::default(), subject(&[id, "\u{10ffff}"]));
        let clause = ("WHERE subject BETWEEN ? AND ?", [id, &end]);
        LOG.scan(db, clause, &self.findings, |cells| {
            entries.extend([Entry::from_cells(cells)?]);
            Ok(())
        })?;
        Ok(entries)
    }

    /// A table of labelled sentences brings only part of the text of an article that is here.
    fn is_excerpt(&self, db: &Connection, record: &Record) -> Result<bool> {
        if record.sentence_labels.is_empty() || !record.labels.is_empty() {
            return Ok(false);
        }
        let known = Article::find(db, &record.document.id, &self.findings)?;
        let Some(text) = known
            .map(|(known, _)| known.read_text(db))
            .transpose()?
            .flatten()
        else {
            return Ok(false);
        };
        let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
        let text = letters(&text);
        let mut labels = record.sentence_labels.iter().take(20);
        Ok(labels.any(|label| text.contains(&letters(&label.sentence))))
    }
}

/// The entry that makes `incoming` stand in place of `standing`. A correction changes the answer,
/// not how the article came to be read; and whoever corrects a copied label has judged it.
fn correction(incoming: &Entry, standing: &Entry) -> Entry {
    let mut entry = incoming.clone();
    if let Some(mut label) = incoming.label() {
        if let Some(old) = standing.label() {
            label.drawn_at_random |= old.drawn_at_random;
            label.saw_detector |= old.saw_detector;
            label.at = label.at.or(old.at.filter(|_| old.drawn_at_random));
        }
        label.copied_from = None;
        entry.value = Change::label(&entry.subject, label).value;
    }
    entry
}

fn now() -> i64 {
    Utc::now().timestamp_micros()
}
