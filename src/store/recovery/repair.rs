//! Writing a sound workspace from what is left of a damaged one, its backups and its corpus.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};

use super::backup;
use crate::corpus::Label;
use crate::formats::read::{self, ReadOptions};
use crate::output::Draft;
use crate::progress::Progress;
use crate::store::open::NewerFormat;
use crate::store::schema::IDENTITY;
use crate::store::verify::Depth;
use crate::store::{Access, Damage, Entry, Everything, LatestEntries, Workspace};

pub struct Repair<'a> {
    pub damaged: &'a Path,
    /// The folder that holds the backups of all workspaces, if they are to be used.
    pub backups: Option<&'a Path>,
    /// The files that the workspace was filled from.
    pub corpus: &'a [PathBuf],
    pub reading: &'a ReadOptions,
}

#[derive(Debug, Default)]
pub struct Repaired {
    /// What was wrong with the old file.
    pub damage: Vec<Damage>,
    pub articles: usize,
    /// The labels that stand, by all annotators.
    pub labels: usize,
    pub backups: usize,
    pub entries_from_backups: usize,
    /// Entries of the backups that are damaged too, or whose sentence is in no text.
    pub entries_not_restored: usize,
    pub articles_from_corpus: usize,
    /// The ids of the articles that are in the new file without their text.
    pub without_text: Vec<String>,
    /// The ids of the articles that have labels in the new file, and are not in it.
    pub without_article: Vec<String>,
}

impl Repair<'_> {
    /// Writes `output`, whole or not at all. The damaged file is only read.
    pub fn write(&self, output: &Path, progress: &Progress) -> Result<Repaired> {
        let name = output.display();
        ensure!(!output.exists(), "{name} exists: name a new file");
        progress.set_task("Repairing");
        let source = Workspace::open_checked(self.damaged, Access::Read, Depth::Whole);
        let identity = match &source {
            Ok(source) => source.local(IDENTITY)?,
            Err(_) => None,
        };
        let find = |root| backup::find(root, self.damaged, identity.as_deref());
        let backups = self.backups.map(find).unwrap_or_default();
        // Of a file that is gone or wiped, the backups and the corpus are what is left.
        let source = match source {
            Err(error) if backups.is_empty() || error.is::<NewerFormat>() => {
                return Err(error);
            }
            source => source.ok(),
        };
        let draft = Draft::new(output.parent().unwrap_or(Path::new("")))?;
        let workspace = Workspace::open(draft.path(), Access::Create)?;
        let repaired = self.fill(&workspace, source.as_ref(), &backups, progress)?;
        drop(workspace);
        (draft.persist_noclobber(output)).with_context(|| format!("cannot write {name}"))?;
        Ok(repaired)
    }

    fn fill(
        &self,
        workspace: &Workspace,
        source: Option<&Workspace>,
        backups: &[PathBuf],
        progress: &Progress,
    ) -> Result<Repaired> {
        let mut repaired = Repaired {
            damage: vec![Damage::CutShort],
            backups: backups.len(),
            ..Repaired::default()
        };
        let mut known = FxHashSet::default();
        let mut lines = Vec::new();
        if let Some(source) = source {
            known = copy(source, workspace, progress)?;
            repaired.damage = source.findings().all();
        }
        for file in backups {
            let new = backup::read(file)?.into_iter();
            lines.extend(new.filter(|line| !known.contains(&line.uid())));
        }
        let (lines, restored) = restore(lines, workspace)?;
        repaired.entries_from_backups = restored;
        repaired.articles_from_corpus = self.take_texts(workspace, &repaired.damage, progress)?;
        // The labels of sentences can be restored only once their texts are there.
        let (lines, restored) = restore(lines, workspace)?;
        repaired.entries_from_backups += restored;
        repaired.entries_not_restored = lines.len();

        let Everything { articles, entries } = workspace.everything()?;
        let log: LatestEntries = entries.iter().cloned().collect();
        (repaired.articles, repaired.labels) = (articles.len(), log.facts::<Label>().count());
        let mut lacking = labelled_ids(&entries);
        for article in &articles {
            lacking.remove(article.id());
            if workspace.text(article)?.is_none() {
                repaired.without_text.push(article.id().to_owned());
            }
        }
        repaired.without_article = lacking.into_iter().map(str::to_owned).collect();
        repaired.without_article.sort();
        Ok(repaired)
    }

    /// Takes from the corpus what the workspace has lost, and returns for how many articles. Other
    /// articles of the corpus are added only if some of the workspace's may have been lost unseen.
    fn take_texts(
        &self,
        workspace: &Workspace,
        damage: &[Damage],
        progress: &Progress,
    ) -> Result<usize> {
        let is_unnamed = |damage: &Damage| {
            matches!(
                damage,
                Damage::CutShort | Damage::Structure | Damage::Article(_)
            )
        };
        let takes_all = damage.iter().any(is_unnamed);
        let Everything { articles, entries } = workspace.everything()?;
        let mut wanted = labelled_ids(&entries);
        wanted.extend(articles.iter().map(|article| article.id()));
        let mut importer = workspace.importer()?;
        for input in self.corpus {
            progress.set_task("Reading the corpus");
            read::read(input, self.reading, progress, &mut |record| match takes_all
                || wanted.contains(&*record.document.id)
            {
                true => importer.add(record),
                false => Ok(()),
            })?;
        }
        let report = importer.finish()?;
        Ok(report.articles + report.restored_texts)
    }
}

/// Copies all that is sound, and returns the uids of the entries.
fn copy(source: &Workspace, to: &Workspace, progress: &Progress) -> Result<FxHashSet<i64>> {
    let Everything { articles, entries } = source.everything()?;
    let uids = entries.iter().map(|entry| entry.uid).collect();
    progress.set_total(articles.len() as u64);
    let mut importer = to.importer()?;
    importer.copy_articles(source, articles, progress)?;
    (entries.into_iter()).try_for_each(|entry| importer.add_entry(entry))?;
    importer.finish()?;
    for (key, value) in source.settings("", None)? {
        to.set_local(&key, &value)?;
    }
    Ok(uids)
}

/// Adds the entries of the lines that can be restored. Returns the others, and how many were added.
fn restore(lines: Vec<backup::Line>, workspace: &Workspace) -> Result<(Vec<backup::Line>, usize)> {
    let articles = workspace.everything()?.articles;
    let by_id: FxHashMap<&str, _> = articles
        .iter()
        .map(|article| (article.id(), article))
        .collect();
    let text = |id: &str| {
        by_id
            .get(id)
            .map_or(Ok(None), |article| workspace.text(article))
    };
    let (mut importer, mut left) = (workspace.importer()?, Vec::new());
    let mut restored = FxHashSet::default();
    for line in lines {
        if restored.contains(&line.uid()) {
            continue;
        }
        match line.clone().restore(text)? {
            Some(entry) => {
                restored.insert(entry.uid);
                importer.add_entry(entry)?;
            }
            None => left.push(line),
        }
    }
    left.retain(|line| restored.insert(line.uid()));
    Ok((left, importer.finish()?.labels))
}

fn labelled_ids(entries: &[Entry]) -> FxHashSet<&str> {
    let personal = entries.iter().filter(|entry| entry.personal);
    personal.map(Entry::first_part).collect()
}
