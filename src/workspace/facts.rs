//! Reading the facts that stand in a study, and writing new entries.

use std::sync::Arc;

use anyhow::Result;
use chrono::Utc;

use super::{Change, Entry, Fact, Study};

impl Study {
    /// The shared fact on `subject`, or the annotator's own personal one.
    pub fn fact<F: Fact>(&self, subject: &str) -> Option<F> {
        self.log
            .standing(F::KIND, subject, self.annotator())?
            .fact()
    }

    /// What stands on `subject`, with its authors.
    pub fn facts_on<F: Fact>(&self, subject: &str) -> impl Iterator<Item = (&str, F)> + use<'_, F> {
        self.log.facts_on(subject)
    }

    /// Every standing fact of a kind, with its subject, in the order of the subjects.
    pub fn facts<F: Fact>(&self) -> impl Iterator<Item = (&str, F)> + use<'_, F> {
        self.log.facts()
    }

    /// As [`Self::facts`], for the subjects that have `first_part` and more.
    pub fn facts_under<F: Fact>(
        &self,
        first_part: &str,
    ) -> impl Iterator<Item = (&str, F)> + use<'_, F> {
        self.log.facts_under(first_part)
    }

    /// Rises whenever a fact of this kind changes.
    pub fn revision_of<F: Fact>(&self) -> u64 {
        self.kind_revisions.get(F::KIND).copied().unwrap_or(0)
    }

    /// Rises with every entry that the study takes in.
    pub fn revision_of_log(&self) -> u64 {
        self.kind_revisions.values().sum()
    }

    /// Writes `changes`, all or none, where undo does not reach them. [`Self::record`] is usual.
    pub fn append(&mut self, changes: &[Change]) -> Result<()> {
        self.write(self.entries_for(changes))
    }

    /// The changes as the annotator's entries, each later than all that is known on its subject.
    pub(super) fn entries_for(&self, changes: &[Change]) -> Vec<Entry> {
        let now = Utc::now().timestamp_micros();
        let entry = |(nth, change): (usize, &Change)| {
            let at = self.log.time_for(change.kind, &change.subject, now);
            Entry::new(
                at.saturating_add(nth as i64),
                self.annotator(),
                change.clone(),
            )
        };
        changes.iter().enumerate().map(entry).collect()
    }

    /// Writes `entries` with any that wait to be written, and only then takes them in.
    pub(super) fn write(&mut self, mut entries: Vec<Entry>) -> Result<()> {
        if entries.iter().any(|entry| entry.personal) {
            entries.extend(self.note_of_login());
        }
        let is_draw = |entry: &Entry| entry.label().is_some_and(|label| label.drawn_at_random);
        if entries.iter().any(is_draw) {
            entries.extend(self.cohort_for_draw());
        }
        let articles = entries.iter().map(Entry::first_part);
        let articles = articles.filter(|id| self.find(id).is_some());
        (self.workspace()).append(self.unsaved.iter().chain(&entries), articles)?;
        self.unsaved.clear();
        self.take_in(entries.into_iter().map(Arc::new).collect());
        Ok(())
    }

    /// Takes `entries` in at once, and leaves them for [`Self::save`] to write.
    pub(super) fn write_later(&mut self, entries: Vec<Entry>) {
        self.unsaved.extend(entries.iter().cloned());
        self.take_in(entries.into_iter().map(Arc::new).collect());
    }

    /// Writes the moves of θ and the cut-off. After a failure they wait for the next call.
    pub fn save(&mut self) -> Result<()> {
        match self.unsaved.is_empty() {
            true => Ok(()),
            false => self.write(Vec::new()),
        }
    }
}
