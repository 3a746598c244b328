//! A value that a job makes anew whenever its key changes.

use anyhow::Result;

use super::jobs::{Job, Jobs};
use super::system::discard;
use crate::progress::Progress;
use crate::project::Snapshot;
use crate::tui::context::Context;

/// A value that a job derives from a key, such as a revision. One job runs at a time, and the
/// last value stays until the next is ready.
pub struct Latest<K, T> {
    value: Option<T>,
    asked: Option<K>,
    job: Option<Job<T>>,
    is_postponed: bool,
}

impl<K, T> Default for Latest<K, T> {
    fn default() -> Self {
        Self {
            value: None,
            asked: None,
            job: None,
            is_postponed: false,
        }
    }
}

impl<K: PartialEq, T: Send + 'static> Latest<K, T> {
    /// Call before each frame. `prepare` gathers what the work needs, and runs only when there is
    /// work to start. Returns whether a new value has arrived.
    pub fn update<Work>(
        &mut self,
        key: K,
        jobs: &mut Jobs,
        prepare: impl FnOnce() -> Work,
    ) -> Result<bool>
    where
        Work: FnOnce(&Progress) -> Result<T> + Send + 'static,
    {
        let result = self.job.as_ref().and_then(Job::finished);
        let arrived = result.is_some();
        if let Some(result) = result {
            self.job = None;
            discard(self.value.replace(result?));
        }
        let is_due = self.job.is_none() && self.asked.as_ref() != Some(&key);
        self.is_postponed = is_due && jobs.postpones();
        if is_due && !self.is_postponed {
            self.asked = Some(key);
            self.job = Some(jobs.spawn(prepare()));
        }
        Ok(arrived)
    }

    /// As [`Self::update`], for work that is a function of the project's present state.
    pub fn derive(
        &mut self,
        key: K,
        cx: &mut Context,
        work: impl FnOnce(&Snapshot, &Progress) -> Result<T> + Send + 'static,
    ) -> Result<bool> {
        let snapshot = cx.project.snapshot();
        self.update(key, &mut cx.jobs, || {
            move |progress: &_| work(&snapshot, progress)
        })
    }

    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    /// Whether the value is for the last key, with no job under way.
    pub fn is_current(&self) -> bool {
        self.job.is_none() && !self.is_postponed && self.value.is_some()
    }
}
