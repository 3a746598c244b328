//! Taking in other copies: the union of their articles and of their logs, all or nothing.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};

use super::namesakes::Rename;
use super::union::Union;
use crate::corpus::Label;
use crate::progress::Progress;
use crate::store::{Access, Article, Damage, EXTENSION, Entry, Everything, Fact, Kind, Workspace};
use crate::text::counted;

/// The user's answers to the questions that a merge may stop on.
#[derive(Clone, Debug, Default)]
pub struct MergeChoices {
    pub renames: Vec<Rename>,
    /// The files whose labels stand where nothing tells which of two is the later.
    pub preferred: Vec<PathBuf>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Merged {
    pub articles: usize,
    /// The labels that are new or changed, by annotator.
    pub labels: BTreeMap<String, usize>,
    /// Every other decision that now stands, by what a person calls it.
    pub other_entries: BTreeMap<&'static str, usize>,
    /// What one person judged in two copies, so that only the later stands.
    pub judged_twice: usize,
    /// What one person judged in two copies at unknown times, so that the user chose.
    pub preferred: usize,
    /// Articles of which two copies state different languages, dates or sources.
    pub contradicted: usize,
    /// What was damaged in each of the other files, and so was left out.
    pub damage: Vec<(PathBuf, Vec<Damage>)>,
}

impl fmt::Display for Merged {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let by =
            |(name, &count): (&String, &usize)| format!("{} by {name}", counted(count, "label"));
        let mut parts: Vec<String> = self.labels.iter().map(by).collect();
        parts.extend(self.other_entries.iter().map(|(noun, &n)| counted(n, noun)));
        parts.extend((self.articles > 0).then(|| counted(self.articles, "article")));
        match parts.is_empty() {
            true => write!(f, "nothing new")?,
            false => write!(f, "added {}", parts.join(", "))?,
        }
        let twice = [
            (self.judged_twice, "the later"),
            (self.preferred, "the one that you preferred"),
        ];
        for (count, which) in twice.into_iter().filter(|(count, _)| *count > 0) {
            let count = counted(count, "judgement");
            write!(
                f,
                "; of {count} that one person made in two copies, {which} stands"
            )?;
        }
        if self.contradicted > 0 {
            write!(
                f,
                "; the copies differ on the language, date or source of {}, where the first in \
                 sort order stands unless a correction was taken",
                counted(self.contradicted, "article")
            )?;
        }
        for (file, damage) in &self.damage {
            let named = crate::store::describe_damage(damage, 5).join("; ");
            write!(f, "; in {}, {named}", file.display())?;
        }
        Ok(())
    }
}

/// Each of `others` is a workspace, or a folder that holds some. None of them is changed.
pub fn merge(
    workspace: &Workspace,
    others: &[PathBuf],
    answers: &MergeChoices,
    progress: &Progress,
) -> Result<Merged> {
    progress.set_task("Merging");
    let files = files_to_merge(workspace, others)?;
    // The import begins first, so that no other changes what is read here.
    let mut importer = workspace.importer()?;
    let Everything { articles, entries } = workspace.everything()?;
    let by_id = |article: Article| (article.id().to_owned(), article);
    let mut known: FxHashMap<_, _> = articles.into_iter().map(by_id).collect();
    let mut union = Union::new(workspace.path().unwrap_or(Path::new("")), entries);
    let (mut merged, mut contradicted) = (Merged::default(), FxHashSet::default());
    for file in &files {
        let other = Workspace::open(file, Access::Read)?;
        let Everything {
            articles,
            mut entries,
        } = other.everything()?;
        for article in &articles {
            match known.entry(article.id().to_owned()) {
                Vacant(place) => {
                    place.insert(article.clone());
                    merged.articles += 1;
                }
                Occupied(place) => {
                    let versions = versions(place.get(), article, file)?;
                    if versions.iter().any(|version| !union.has(version))
                        && place.get().particulars().contradict(&article.particulars())
                    {
                        contradicted.insert(article.id().to_owned());
                    }
                    entries.extend(versions);
                }
            }
        }
        let entries = union.admit(file, entries, answers)?;
        progress.set_task("Merging");
        progress.set_total((articles.len() + entries.len()) as u64);
        // Known articles are copied too, since this file may have a text that is lost here.
        (importer.copy_articles(&other, articles, progress))
            .with_context(|| format!("cannot take in {}", file.display()))?;
        for entry in entries {
            progress.check()?;
            progress.advance(1);
            importer.add_entry(entry)?;
        }
        let damage = other.findings().all();
        (merged.damage).extend((!damage.is_empty()).then(|| (file.clone(), damage)));
    }
    importer.finish()?;
    for (entry, is_removal) in union.changes() {
        let noun = Kind::named(&entry.kind).map_or(Some("other change"), |kind| kind.noun);
        if entry.kind == Label::KIND && !is_removal {
            *merged.labels.entry(entry.author.clone()).or_default() += 1;
        } else if let Some(noun) = noun {
            *merged.other_entries.entry(noun).or_default() += 1;
        }
    }
    Ok(Merged {
        judged_twice: union.judged_twice,
        preferred: union.preferred,
        contradicted: contradicted.len(),
        ..merged
    })
}

fn files_to_merge(workspace: &Workspace, others: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let own = workspace.path().and_then(|path| path.canonicalize().ok());
    let is_other = |file: &PathBuf| own.is_none() || file.canonicalize().ok() != own;
    let mut files = Vec::new();
    for other in others.iter().filter(|other| is_other(other)) {
        let name = other.display();
        ensure!(other.exists(), "there is no {name}");
        if other.is_dir() {
            let mut found = workspaces_in(other).with_context(|| format!("cannot read {name}"))?;
            found.retain(is_other);
            ensure!(
                !found.is_empty(),
                "{name} holds no .{EXTENSION} file to merge"
            );
            files.extend(found);
        } else {
            ensure!(
                Workspace::is_at(other),
                "{name} is not a workspace: take it in with import"
            );
            files.push(other.clone());
        }
    }
    Ok(files)
}

/// Returns the entries that keep both versions, where two copies differ about an article.
fn versions(ours: &Article, theirs: &Article, file: &Path) -> Result<Vec<Entry>> {
    ensure!(
        ours.digest == theirs.digest,
        "the id {:?} has another text in {}: it is a workspace of other articles",
        ours.id(),
        file.display()
    );
    let both = [ours, theirs]
        .into_iter()
        .filter(|_| ours.particulars() != theirs.particulars());
    Ok(both
        .map(|article| article.particulars().entry(article.id()))
        .collect())
}

fn workspaces_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        // Hidden ones include the `._` files that macOS leaves on other disks.
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let path = entry.path();
        if !is_hidden
            && path
                .extension()
                .is_some_and(|e| e.eq_ignore_ascii_case(EXTENSION))
        {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
