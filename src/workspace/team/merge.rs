//! Taking in other copies: the union of their articles and of their logs, all or nothing.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use rusqlite::Connection;
use rustc_hash::FxHashMap;

use super::namesakes::{Rename, Union};
use crate::corpus::{Label, Record, counted};
use crate::detect::{Cutoff, Method, Theta};
use crate::lexicon::LexiconEdit;
use crate::progress::Progress;
use crate::workspace::annotator::Login;
use crate::workspace::labels::Adjudication;
use crate::workspace::{Access, Article, EXTENSION, Fact, Workspace};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Merged {
    pub articles: usize,
    /// Labels that were given, changed or withdrawn, by annotator.
    pub labels: BTreeMap<String, usize>,
    /// Every other kind of entry, by what a person calls it.
    pub other_entries: BTreeMap<&'static str, usize>,
    /// What one person judged in two copies, so that only the later stands.
    pub judged_twice: usize,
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
        if self.judged_twice > 0 {
            let twice = counted(self.judged_twice, "judgement");
            write!(
                f,
                "; of {twice} that one person made in two copies, the later stands"
            )?;
        }
        Ok(())
    }
}

impl Workspace {
    /// Each of `others` is a workspace, or a folder that holds some. None of them is changed.
    pub fn merge(
        &self,
        others: &[PathBuf],
        renames: &[Rename],
        progress: &Progress,
    ) -> Result<Merged> {
        progress.set_task("Merging");
        let files = self.files_to_merge(others)?;
        // The turn comes first, so that no import changes what is read here.
        let mut importer = self.importer()?;
        let by_id = |article: Article| (article.id.clone(), (article, false));
        let mut known: FxHashMap<_, _> = self.articles()?.into_iter().map(by_id).collect();
        let (mut union, mut merged) = (Union::default(), Merged::default());
        union.extend(&self.entries()?);
        for file in &files {
            let other = Self::open(file, Access::Read)?;
            // The log before the articles: if the copy is in use, no entry then lacks its article.
            let log = other.entries()?;
            let mut new = Vec::new();
            for article in other.articles()? {
                match known.entry(article.id.clone()) {
                    Vacant(place) => new.push(place.insert((article, false)).0.clone()),
                    Occupied(mut place) => {
                        let (ours, is_amended) = place.get_mut();
                        ensure!(
                            ours.digest == article.digest,
                            "the id {:?} has another text in {}: it is a workspace of other articles",
                            article.id,
                            file.display()
                        );
                        *is_amended |= complete(ours, &article);
                    }
                }
            }
            let (entries, twice) = union.admit(file, log, renames)?;
            merged.judged_twice += twice;
            merged.articles += new.len();
            progress.set_task("Merging");
            progress.set_total((new.len() + entries.len()) as u64);
            for batch in other.documents(new) {
                progress.check()?;
                for (_, document) in
                    batch.with_context(|| format!("cannot read {}", file.display()))?
                {
                    progress.advance(1);
                    importer.add(Record::from(document))?;
                }
            }
            for entry in entries {
                progress.check()?;
                progress.advance(1);
                match &*entry.kind {
                    Label::KIND => *merged.labels.entry(entry.author.clone()).or_default() += 1,
                    Login::KIND => {}
                    kind => *merged.other_entries.entry(noun_for(kind)).or_default() += 1,
                }
                importer.add_entry(entry)?;
            }
        }
        known.retain(|_, (_, is_amended)| *is_amended);
        importer.finish_with(&|db| known.values().try_for_each(|(one, _)| amend(db, one)))?;
        Ok(merged)
    }

    fn files_to_merge(&self, others: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let own = self.path().and_then(|path| path.canonicalize().ok());
        let is_other = |file: &PathBuf| own.is_none() || file.canonicalize().ok() != own;
        let mut files = Vec::new();
        for other in others.iter().filter(|other| is_other(other)) {
            let name = other.display();
            ensure!(other.exists(), "there is no {name}");
            if other.is_dir() {
                let mut found =
                    workspaces_in(other).with_context(|| format!("cannot read {name}"))?;
                found.retain(is_other);
                ensure!(
                    !found.is_empty(),
                    "{name} holds no .{EXTENSION} file to merge"
                );
                files.extend(found);
            } else {
                ensure!(
                    Self::is_at(other),
                    "{name} is not a workspace: take it in with import"
                );
                files.push(other.clone());
            }
        }
        Ok(files)
    }
}

/// Those that change everyone's figures are named.
fn noun_for(kind: &str) -> &'static str {
    match kind {
        Adjudication::KIND => "adjudication",
        LexiconEdit::KIND => "lexicon edit",
        Theta::KIND => "θ change",
        Cutoff::KIND => "cut-off change",
        Method::KIND => "method change",
        _ => "other change",
    }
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

/// Two copies may know different things about one article. What is known beats what is missing
/// or guessed, and then the least value wins, so the order of merging cannot matter.
/// Returns whether `ours` changed.
fn complete(ours: &mut Article, theirs: &Article) -> bool {
    fn take<T: Ord + Clone>(ours: &mut Option<T>, theirs: &Option<T>) -> bool {
        let is_better = theirs.is_some() && (ours.is_none() || theirs < ours);
        if is_better {
            ours.clone_from(theirs);
        }
        is_better
    }
    let rank = |one: &Article| (one.language_guessed, one.language);
    let language = rank(theirs) < rank(ours);
    (ours.language_guessed, ours.language) = rank(theirs).min(rank(ours));
    language
        | take(&mut ours.url, &theirs.url)
        | take(&mut ours.source, &theirs.source)
        | take(&mut ours.date, &theirs.date)
        | take(&mut ours.country, &theirs.country)
}

fn amend(db: &Connection, article: &Article) -> Result<()> {
    let mut update = db.prepare_cached(
        "UPDATE articles SET language = ?, language_guessed = ?, url = ?, source = ?, date = ?,
         country = ? WHERE id = ? RETURNING row",
    )?;
    let values = (
        article.language.as_str(),
        article.language_guessed,
        &article.url,
        &article.source,
        article.date.map(|date| date.to_string()),
        &article.country,
        &article.id,
    );
    let row: i64 = update.query_row(values, |row| row.get(0))?;
    // A score holds a place, which may come from the source.
    let mut forget = db.prepare_cached("DELETE FROM scores WHERE method = ? AND row = ?")?;
    for method in Method::value_variants() {
        forget.execute((method.to_string(), row))?;
    }
    Ok(())
}
