//! Writing one workspace for each annotator.
//!
//! Each is built from nothing rather than copied and cut down, so that the others' labels are in
//! none of its pages.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use chrono::Utc;
use rustc_hash::FxHashSet;
use tempfile::TempPath;

use super::shares::Share;
use super::split::{Reader, Split, Stories};
use crate::corpus::{Groups, Language, Sketch};
use crate::output::Draft;
use crate::progress::Progress;
use crate::store::{Additions, Cohort, Particulars};
use crate::text::counted;
use crate::workspace::annotator::ASSIGNED_TO;
use crate::workspace::{Access, Article, Change, Entry, Fact, Study, Workspace};

/// Shared kinds that an annotator has no use for. The address of a feed may hold a key.
const WITHHELD: [&str; 3] = [Share::KIND, Cohort::KIND, "feed"];

/// The articles to share out, apart from the study so that a job can do it.
pub struct Assignment {
    source: Workspace,
    articles: Vec<Arc<Article>>,
    author: String,
    /// The files open with the detector's answer hidden until the verdict.
    pub blind: bool,
}

pub struct Assigned {
    pub annotator: String,
    pub file: PathBuf,
    pub languages: BTreeMap<Language, usize>,
    pub articles: usize,
    /// Those that someone else has too.
    pub shared: usize,
}

impl Study {
    pub fn assignment(&self, only_unlabelled: bool) -> Assignment {
        let wanted = self.all();
        let wanted = wanted.filter(|&ix| !only_unlabelled || self.labels(ix).is_empty());
        Assignment {
            source: self.workspace().clone(),
            articles: self.documents(wanted).rest.map(|(_, one)| one).collect(),
            author: self.annotator().to_owned(),
            blind: false,
        }
    }
}

impl Assignment {
    fn languages(&self) -> BTreeMap<Language, usize> {
        by_language(self.articles.iter())
    }

    /// Names the languages that went to nobody.
    pub fn remarks(&self, assigned: &[Assigned]) -> Vec<String> {
        let mut unread = self.languages();
        unread.retain(|language, _| {
            !assigned
                .iter()
                .any(|one| one.languages.contains_key(language))
        });
        let remark = |(language, articles): (Language, usize)| {
            let articles = counted(articles, "article");
            format!("Nobody reads {}: {articles} left out.", language.name())
        };
        unread.into_iter().map(remark).collect()
    }

    /// Writes `STEM-NAME.epimotif` in `folder` for each reader: all of the files, or none.
    pub fn run(
        &self,
        split: &Split,
        (folder, stem): (&Path, &str),
        progress: &Progress,
    ) -> Result<Vec<Assigned>> {
        progress.set_task("Assigning");
        split.check(&self.languages())?;
        let files = split.files(folder, stem)?;
        let shares = split.deal(self.stories());
        let assigned = self.describe(split, &shares, files);
        if let Some(Assigned { annotator, .. }) = assigned.iter().find(|one| one.articles == 0) {
            bail!(
                "no article is left for {annotator}: name fewer annotators, or raise the overlap"
            );
        }
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;

        progress.set_total(shares.iter().map(|share| share.len() as u64).sum());
        let Additions {
            articles,
            entries: log,
        } = self.source.everything()?;
        let (mut drafts, mut notes) = (Vec::new(), Vec::new());
        for (one, share) in assigned.iter().zip(&shares) {
            let name = &one.annotator;
            let ids = || share.iter().map(|&nth| self.articles[nth].id.as_str());
            let note = Change::set(name, &Share(ids().map(Into::into).collect()));
            let note = Entry::new(Utc::now().timestamp_micros(), &self.author, note);
            let ids: FxHashSet<&str> = ids().collect();
            let (theirs, others): (Vec<_>, Vec<_>) =
                articles.iter().partition(|one| ids.contains(&*one.id));
            let others: FxHashSet<&str> = others.iter().map(|one| &*one.id).collect();
            let entries = log.iter().filter(|entry| may_see(name, entry, &others));
            let draft = self.draft(folder, name, theirs, entries.chain([&note]), progress);
            drafts.push(draft.with_context(|| format!("cannot write {}", one.file.display()))?);
            notes.push(note);
        }

        // Under their own names too, the files are removed again unless all goes well.
        let mut placed = Vec::new();
        for (draft, Assigned { file, .. }) in drafts.into_iter().zip(&assigned) {
            let moved = draft.persist_noclobber(file);
            moved.with_context(|| format!("cannot write {}", file.display()))?;
            placed.push(TempPath::try_from_path(file)?);
        }
        if self.source.is_writable() {
            self.source.append(&notes, [])?;
        }
        placed
            .iter_mut()
            .for_each(|file| file.disable_cleanup(true));
        Ok(assigned)
    }

    fn stories(&self) -> Stories {
        let sketches: Vec<Sketch> = self.articles.iter().map(|one| one.sketch).collect();
        let groups = Groups::of(&sketches);
        let mut by_leader: BTreeMap<(Language, usize), Vec<usize>> = BTreeMap::new();
        for (nth, article) in self.articles.iter().enumerate() {
            let story = (article.about.language, groups.leader(nth));
            by_leader.entry(story).or_default().push(nth);
        }
        let mut stories = Stories::new();
        for ((language, _), story) in by_leader {
            stories.entry(language).or_default().push(story);
        }
        stories
    }

    fn describe(&self, split: &Split, shares: &[Vec<usize>], files: Vec<PathBuf>) -> Vec<Assigned> {
        let mut readers = vec![0; self.articles.len()];
        shares.iter().flatten().for_each(|&nth| readers[nth] += 1);
        let describe = |((reader, share), file): ((&Reader, &Vec<usize>), _)| Assigned {
            annotator: reader.name.clone(),
            file,
            languages: by_language(share.iter().map(|&nth| &self.articles[nth])),
            articles: share.len(),
            shared: share.iter().filter(|&&nth| readers[nth] > 1).count(),
        };
        split
            .readers
            .iter()
            .zip(shares)
            .zip(files)
            .map(describe)
            .collect()
    }

    fn draft<'a>(
        &self,
        folder: &Path,
        annotator: &str,
        articles: Vec<&Article>,
        entries: impl Iterator<Item = &'a Entry>,
        progress: &Progress,
    ) -> Result<Draft> {
        let draft = Draft::new(folder)?;
        let workspace = Workspace::open(draft.path(), Access::Create)?;
        workspace.set_local(ASSIGNED_TO, annotator)?;
        if self.blind {
            workspace.set_local("blind", "true")?;
        }
        let mut importer = workspace.importer()?;
        importer.copy_articles(&self.source, articles.into_iter().cloned(), progress)?;
        for entry in entries {
            importer.add_entry(entry.clone())?;
        }
        importer.finish()?;
        Ok(draft)
    }
}

fn by_language<'a>(articles: impl Iterator<Item = &'a Arc<Article>>) -> BTreeMap<Language, usize> {
    let mut counts = BTreeMap::new();
    articles.for_each(|one| *counts.entry(one.about.language).or_default() += 1);
    counts
}

/// An annotator gets their own work and what the team shares, but nothing about other articles.
fn may_see(annotator: &str, entry: &Entry, other_articles: &FxHashSet<&str>) -> bool {
    let is_about_article = entry.personal || Particulars::depend_on(&entry.kind);
    let is_elsewhere = is_about_article && other_articles.contains(entry.first_part());
    let is_private = entry.personal && entry.author != annotator;
    !is_elsewhere && !is_private && !WITHHELD.contains(&&*entry.kind)
}
