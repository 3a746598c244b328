//! Looking after the file while the workbench is open: backups, and telling of damage.

use anyhow::{Result, bail};

use super::context::Context;
use super::jobs::Job;
use crate::store::{Backup, describe_damage};

#[derive(Default)]
pub struct Upkeep {
    pub backup: Option<Backup>,
    backing_up: Option<Job<()>>,
    /// The revision of the log that the last backup began with.
    backed_up: Option<u64>,
    /// How much damage the user has been told of.
    reported: usize,
}

impl Context {
    /// Call when the keys pause, after what was waiting has been written.
    pub(super) fn keep_backup(&mut self) -> Result<()> {
        let upkeep = &mut self.upkeep;
        if let Some(result) = upkeep.backing_up.as_ref().and_then(Job::finished) {
            upkeep.backing_up = None;
            result?;
        }
        let revision = Some(self.study.revision_of_log());
        if let Some(backup) = upkeep.backup.clone()
            && upkeep.backing_up.is_none()
            && upkeep.backed_up != revision
        {
            upkeep.backed_up = revision;
            upkeep.backing_up = Some(self.jobs.spawn(move |_| backup.update()));
        }
        Ok(())
    }

    /// Fails, so that it shows, if more damage has come to light.
    pub(super) fn report_damage(&mut self) -> Result<()> {
        let workspace = self.study.workspace();
        let found = workspace.findings().count();
        if std::mem::replace(&mut self.upkeep.reported, found) >= found {
            return Ok(());
        }
        let named = describe_damage(&workspace.findings().all(), 2).join("; ");
        bail!("{named}. {}", workspace.advice_on_damage())
    }
}
