//! The project: the only owner of mutable state, and the only writer of decisions.

use std::ops::Deref;
use std::sync::Arc;

use anyhow::Result;

use super::annotator::Annotator;
use super::derive::Derivation;
use super::history::{Action, Direction, History, Replayed, Step};
use super::{ArticleIx, Delta, Edit, Overrides, Snapshot, Worker, edit, kept};
use crate::detect::methods;
use crate::progress::Progress;
use crate::store::{Change, Entry, ImportId, LatestEntries, Tail, Workspace};

/// It reads as its present [`Snapshot`].
pub struct Project {
    snapshot: Snapshot,
    derivation: Derivation,
    overrides: Overrides,
    annotator: Annotator,
    history: History,
    tail: Tail,
    /// Entries that have taken effect and are still to be written.
    unsaved: Vec<Entry>,
}

impl Deref for Project {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl Project {
    /// Loads the workspace with the results that it has kept. It computes none.
    pub fn open(workspace: Workspace, overrides: Overrides) -> Result<Self> {
        let annotator = Annotator::choose(&workspace, overrides.annotator.as_deref())?;
        let log = LatestEntries::default();
        let detector = overrides.detector(methods::DEFAULT, &overrides.lexicons, &log);
        let snapshot = Snapshot {
            workspace,
            annotator: annotator.name.as_str().into(),
            catalogue: Default::default(),
            log,
            labels: Default::default(),
            locked: Default::default(),
            cohorts: Default::default(),
            detector: Arc::new(detector),
            thresholds: Arc::default(),
            results: Default::default(),
            revision: Default::default(),
        };
        let mut project = Self {
            snapshot,
            derivation: Derivation::default(),
            overrides,
            annotator,
            history: History::default(),
            tail: Tail::default(),
            unsaved: Vec::new(),
        };
        let workspace = project.workspace.clone();
        let mut append = |articles| project.snapshot.catalogue.append(articles);
        project.tail = Tail::after_packs(&workspace, &mut append);
        project
            .derivation
            .take_in_articles(&mut project.snapshot, 0);
        project.sync()?;
        project.reread_settings();
        kept::load(&mut project.snapshot)?;
        Ok(project)
    }

    /// The same workspace read afresh, as is needed when a followed import has failed.
    pub fn reopen(&self) -> Result<Self> {
        Self::open(self.workspace.clone(), self.overrides.clone())
    }

    pub fn snapshot(&self) -> Snapshot {
        self.snapshot.clone()
    }

    /// If it fails, nothing has changed.
    pub fn apply(&mut self, edit: Edit) -> Result<Delta> {
        let before = self.snapshot();
        match edit {
            Edit::Decision { action, changes } => self.decide(Step::new(self, &action, changes))?,
            Edit::Thetas(thetas) => self.decide(edit::thetas(self, thetas))?,
            Edit::Method(method) => {
                method.prepare()?;
                self.decide(edit::method(self, method))?;
            }
            Edit::Language(articles, to) => self.decide(edit::language(self, &articles, to))?,
            Edit::Computed(computed) => self.snapshot.results.take(&computed),
            Edit::Annotator(name) => {
                self.annotator = Annotator::choose(&self.workspace, Some(&name))?;
                self.overrides.annotator = Some(self.annotator.name.clone());
                self.snapshot.annotator = self.annotator.name.as_str().into();
                self.snapshot.revision.labels += 1;
                self.history.forget_personal();
            }
        }
        let after = self.snapshot();
        Ok(Delta { before, after })
    }

    /// Applies an [`Edit::Decision`].
    pub fn record(&mut self, action: &str, changes: &[Change]) -> Result<()> {
        let (action, changes) = (action.to_owned(), changes.to_vec());
        self.apply(Edit::Decision { action, changes }).map(drop)
    }

    /// Runs `work` here and now, and applies its results.
    pub fn compute(
        &mut self,
        progress: &Progress,
        work: impl FnOnce(&mut Worker) -> Result<()>,
    ) -> Result<()> {
        let snapshot = self.snapshot();
        let mut apply = |computed| drop(self.apply(Edit::Computed(computed)));
        work(&mut Worker::new(snapshot, progress, &mut apply))
    }

    /// Shows the articles of an import as they arrive, before it has finished.
    pub fn follow(&mut self, import: ImportId) -> Result<()> {
        self.tail.follow(import);
        self.sync().map(drop)
    }

    /// Takes in what imports and other processes have written. Returns whether there was any.
    pub fn sync(&mut self) -> Result<bool> {
        let (known, workspace) = (self.len(), self.workspace.clone());
        let mut add = |articles| self.derivation.add_articles(&mut self.snapshot, articles);
        let entries = self.tail.read(&workspace, &mut add)?;
        Ok(self.take_in(entries) || self.len() > known)
    }

    /// Writes the moves of θ. After a failure they wait for the next call.
    pub fn save(&mut self) -> Result<()> {
        match self.unsaved.is_empty() {
            true => Ok(()),
            false => self.write(Vec::new(), false),
        }
    }

    /// It rises whenever a step is made, undone or redone.
    pub fn moves(&self) -> u64 {
        self.history.moves()
    }

    /// What the next undo or redo would reach.
    pub fn next_step(&self, direction: Direction) -> Option<&Action> {
        self.history.next(direction)
    }

    /// Undoes or redoes one step. `None` if there is none.
    pub fn replay(&mut self, direction: Direction) -> Result<Option<Replayed>> {
        // Another window may have just decided on the same subject.
        self.sync()?;
        let Some((step, replayed)) = self.history.prepare(direction, &self.snapshot) else {
            return Ok(None);
        };
        if replayed.made > 0 {
            self.write(step.entries(direction), step.is_deferred)?;
        }
        self.history.complete(direction, step, &self.snapshot);
        self.reread_settings();
        Ok(Some(replayed))
    }

    /// The articles that have a label from the annotator's verdict on the article `id`, in order.
    pub fn copies_of(&self, id: &str) -> Vec<ArticleIx> {
        let is_copy = |&ix: &ArticleIx| {
            (self.own_label(ix)).is_some_and(|label| label.copied_from.as_deref() == Some(id))
        };
        let mut copies: Vec<ArticleIx> = self.derivation.copies_of(id).filter(is_copy).collect();
        copies.sort_unstable();
        copies
    }

    fn decide(&mut self, step: Step) -> Result<()> {
        if !step.is_empty() {
            self.write(step.entries(Direction::Redo), step.is_deferred)?;
            self.history.push(step);
            self.reread_settings();
        }
        Ok(())
    }

    /// Writes `entries` with any that wait to be written, and only then takes them in. Deferred
    /// ones are taken in at once, and join those that wait.
    fn write(&mut self, mut entries: Vec<Entry>, is_deferred: bool) -> Result<()> {
        if is_deferred {
            self.unsaved.extend(entries.iter().cloned());
        } else {
            if entries.iter().any(|entry| entry.personal) {
                entries.extend(self.annotator.note_of_login(&self.log));
            }
            let is_draw = |entry: &Entry| entry.label().is_some_and(|label| label.drawn_at_random);
            if entries.iter().any(is_draw) {
                entries.extend(self.cohorts.entry_for_the_rest(&self.catalogue));
            }
            let articles = entries.iter().map(Entry::first_part);
            let articles = articles.filter(|id| self.find(id).is_some());
            (self.workspace).append(self.unsaved.iter().chain(&entries), articles)?;
            self.unsaved.clear();
        }
        self.take_in(entries);
        Ok(())
    }

    fn take_in(&mut self, entries: Vec<Entry>) -> bool {
        let decided = |kind: &str, subject: &str| self.history.has_decided(kind, subject);
        (self.derivation).add_entries(&mut self.snapshot, entries, (&self.overrides, &decided))
    }

    fn reread_settings(&mut self) {
        let decided = |kind: &str, subject: &str| self.history.has_decided(kind, subject);
        (self.derivation).reread_settings(&mut self.snapshot, (&self.overrides, &decided));
    }
}
