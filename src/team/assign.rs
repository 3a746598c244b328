//! Writing one workspace for each annotator.
//!
//! Each is built from nothing rather than copied and cut down, so that the others' labels are in
//! none of its pages.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use chrono::Utc;
use rustc_hash::FxHashSet;
use tempfile::TempPath;

use super::briefing::{Briefing, examples, practice_articles};
use super::shares::Share;
use super::split::{Reader, Split, Stories};
use super::{messages, team_report};
use crate::annotate::Session;
use crate::corpus::{Groups, Label, Language, Sketch};
use crate::output::Draft;
use crate::progress::Progress;
use crate::project::{ASSIGNED_TO, ArticleIx, Snapshot, Unblinded};
use crate::store::{
    Access, Adjudication, Article, Change, Entry, Everything, Fact, Kind, Scope, Workspace,
};
use crate::text::counted;

/// The articles to share out.
pub struct Assignment {
    snapshot: Snapshot,
    articles: Vec<ArticleIx>,
    /// The files open with the detector's answer hidden until the verdict.
    pub blind: bool,
    pub view_language: Option<Language>,
}

pub struct Assigned {
    pub annotator: String,
    pub file: PathBuf,
    pub languages: BTreeMap<Language, usize>,
    pub articles: usize,
    /// So many of them are in someone else's file too.
    pub shared: usize,
    /// So many articles that they have labelled come back to them with a ruling.
    pub rulings: usize,
}

impl Assignment {
    pub fn new(snapshot: &Snapshot, only_unlabelled: bool) -> Self {
        let examples = practice_articles(snapshot);
        let wanted = snapshot
            .all()
            .filter(|&ix| !only_unlabelled || !snapshot.is_labelled(ix))
            .filter(|ix| examples.binary_search(ix).is_err());
        Self {
            snapshot: snapshot.clone(),
            articles: wanted.collect(),
            blind: false,
            view_language: None,
        }
    }

    fn article(&self, nth: usize) -> &Article {
        self.snapshot.article(self.articles[nth])
    }

    fn all(&self) -> impl Iterator<Item = &Article> {
        self.articles.iter().map(|&ix| self.snapshot.article(ix))
    }

    fn languages(&self) -> BTreeMap<Language, usize> {
        by_language(self.all())
    }

    /// Names the languages that went to nobody, and says if a newcomer has nothing to practise on.
    pub fn remarks(&self, assigned: &[Assigned]) -> Vec<String> {
        let mut unread = self.languages();
        unread.retain(|language, _| {
            !assigned
                .iter()
                .any(|file| file.languages.contains_key(language))
        });
        let remark = |(language, articles): (Language, usize)| {
            let articles = counted(articles, "article");
            format!("Nobody reads {}: {articles} left out.", language.name())
        };
        let is_first_round = assigned.iter().all(|file| file.rulings == 0);
        let advice = (is_first_round && practice_articles(&self.snapshot).is_empty()).then(|| {
            "The files have no examples to practise on. To add some, label an article and press P.".into()
        });
        unread.into_iter().map(remark).chain(advice).collect()
    }

    /// Fails on what can be told at once, and else returns the files that [`Self::run`] would write.
    pub fn check(&self, split: &Split, (folder, stem): (&Path, &str)) -> Result<Vec<PathBuf>> {
        split.check(self.snapshot.languages())?;
        (self.view_language.map(|it| messages(&self.snapshot, it))).transpose()?;
        split.files(folder, stem)
    }

    /// Writes `STEM-NAME.epimotif` in `folder` for each reader: all of the files, or none.
    pub fn run(
        &self,
        split: &Split,
        (folder, stem): (&Path, &str),
        progress: &Progress,
    ) -> Result<Vec<Assigned>> {
        progress.set_task("Assigning");
        let files = self.check(split, (folder, stem))?;
        let shares = split.deal(self.stories());
        let assigned = self.describe(split, &shares, files);
        if let Some(Assigned { annotator, .. }) = assigned
            .iter()
            .find(|file| file.articles + file.rulings == 0)
        {
            ensure!(
                !self.articles.is_empty(),
                "there are no articles to assign, and no rulings for {annotator}"
            );
            bail!(
                "no article is left for {annotator}: name fewer annotators, or raise the overlap"
            );
        }
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;

        progress.set_total(shares.iter().map(|share| share.len() as u64).sum());
        let Everything {
            articles,
            entries: log,
        } = self.snapshot.workspace().everything()?;
        let (mut drafts, mut notes) = (Vec::new(), Vec::new());
        let people = team_report(&self.snapshot, None).annotators;
        for ((one, share), reader) in assigned.iter().zip(&shares).zip(&split.readers) {
            let name = &one.annotator;
            let ids = || share.iter().map(|&nth| self.article(nth).id());
            let note = Change::set(name, &Share(ids().map(Into::into).collect()));
            let note = Entry::new(
                Utc::now().timestamp_micros(),
                self.snapshot.annotator(),
                note,
            );
            let ruled: FxHashSet<&str> = self.ruled(name).collect();
            let ids: FxHashSet<&str> = ids().chain(ruled.iter().copied()).collect();
            let (theirs, others): (Vec<_>, Vec<_>) = articles
                .iter()
                .partition(|article| ids.contains(article.id()));
            let others: FxHashSet<&str> = others.iter().map(|article| article.id()).collect();
            let is_ruling = |entry: &Entry| {
                entry.kind == Adjudication::KIND && ruled.contains(entry.first_part())
            };
            let entries = log
                .iter()
                .filter(|entry| may_see(name, entry, &others) || is_ruling(entry));
            let person = people.iter().find(|person| person.name == *name);
            let briefing = Briefing {
                view_language: self.view_language,
                examples: examples(&self.snapshot, |language| reader.reads(language))?,
                with_gold: person.map(|person| person.with_gold).unwrap_or_default(),
            };
            let draft = self.draft(
                folder,
                (name, &briefing),
                theirs,
                entries.chain([&note]),
                progress,
            );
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
        if self.snapshot.workspace().is_writable() {
            self.snapshot.workspace().append(&notes, [])?;
        }
        placed
            .iter_mut()
            .for_each(|file| file.disable_cleanup(true));
        Ok(assigned)
    }

    /// The ids of the articles that this person has labelled and that have a ruling.
    fn ruled(&self, annotator: &str) -> impl Iterator<Item = &str> {
        let is_ruled = move |&ix: &ArticleIx| {
            let labels = self.snapshot.labels(ix);
            let is_theirs = |label: &Label| label.annotator == annotator && !label.adjudication;
            labels.iter().any(is_theirs) && Label::ruling(labels).is_some()
        };
        (self.snapshot.labelled().filter(is_ruled)).map(|ix| self.snapshot.article(ix).id())
    }

    fn stories(&self) -> Stories {
        let sketches: Vec<Sketch> = self.all().map(|article| article.sketch).collect();
        let groups = Groups::of(&sketches);
        let mut by_leader: BTreeMap<(Language, usize), Vec<usize>> = BTreeMap::new();
        for (nth, article) in self.all().enumerate() {
            let story = (article.language(), groups.leader(nth));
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
            languages: by_language(share.iter().map(|&nth| self.article(nth))),
            articles: share.len(),
            shared: share.iter().filter(|&&nth| readers[nth] > 1).count(),
            rulings: self.ruled(&reader.name).count(),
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
        (annotator, briefing): (&str, &Briefing),
        articles: Vec<&Article>,
        entries: impl Iterator<Item = &'a Entry>,
        progress: &Progress,
    ) -> Result<Draft> {
        let draft = Draft::new(folder)?;
        let workspace = Workspace::open(draft.path(), Access::Create)?;
        workspace.set_local(ASSIGNED_TO, annotator)?;
        briefing.store(&workspace)?;
        if self.blind {
            workspace.set_local(Session::BLIND, "true")?;
        }
        let mut importer = workspace.importer()?;
        importer.copy_articles(
            self.snapshot.workspace(),
            articles.into_iter().cloned(),
            progress,
        )?;
        for entry in entries {
            importer.add_entry(entry.clone())?;
        }
        importer.finish()?;
        Ok(draft)
    }
}

fn by_language<'a>(articles: impl Iterator<Item = &'a Article>) -> BTreeMap<Language, usize> {
    let mut counts = BTreeMap::new();
    articles.for_each(|article| *counts.entry(article.language()).or_default() += 1);
    counts
}

/// An annotator gets their own work and what the team shares, but nothing about other articles.
fn may_see(annotator: &str, entry: &Entry, other_articles: &FxHashSet<&str>) -> bool {
    let scope = Kind::named(&entry.kind).map(|kind| kind.scope);
    let is_about_article = entry.personal || scope == Some(Scope::Article);
    let is_elsewhere = is_about_article && other_articles.contains(entry.first_part());
    let is_private = entry.personal && entry.author != annotator;
    !is_elsewhere && !is_private && scope != Some(Scope::Coordinator)
}
