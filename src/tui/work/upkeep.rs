//! Looking after the file while the workbench is open: backups, other processes, and damage.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::jobs::{Job, Jobs};
use crate::project::{Project, Snapshot};
use crate::store::{Backup, Workspace, describe_damage};

const SYNC_EVERY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Upkeep {
    pub backup: Option<Backup>,
    backing_up: Option<Job<()>>,
    /// The revision of the log that the last backup began with.
    backed_up: Option<u64>,
    /// How much damage the user has been told of.
    reported: usize,
    synced: Option<Instant>,
}

impl Upkeep {
    /// Call when the keys pause, after what was waiting has been written.
    pub fn keep_backup(&mut self, snapshot: &Snapshot, jobs: &mut Jobs) -> Result<()> {
        if let Some(result) = self.backing_up.as_ref().and_then(Job::finished) {
            self.backing_up = None;
            result?;
        }
        let revision = Some(snapshot.log().count_all());
        if let Some(backup) = self.backup.clone()
            && self.backing_up.is_none()
            && self.backed_up != revision
        {
            self.backed_up = revision;
            self.backing_up = Some(jobs.spawn(move |_| backup.update()));
        }
        Ok(())
    }

    /// Takes in what other processes have written, unless that was done a moment ago. Returns
    /// whether there was any.
    pub fn sync(&mut self, project: &mut Project) -> Result<bool> {
        if self.synced.is_some_and(|last| last.elapsed() < SYNC_EVERY) {
            return Ok(false);
        }
        self.synced = Some(Instant::now());
        project.sync()
    }

    /// Fails, so that it shows, if more damage has come to light.
    pub fn report_damage(&mut self, workspace: &Workspace) -> Result<()> {
        let found = workspace.findings().count();
        if std::mem::replace(&mut self.reported, found) >= found {
            return Ok(());
        }
        let named = describe_damage(&workspace.findings().all(), 2).join("; ");
        bail!("{named}. {}", workspace.advice_on_damage())
    }
}
