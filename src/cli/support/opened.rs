//! Opening workspaces for a command, and what is due for each when the command ends: its backup is
//! brought up to date, and any damage that came to light is named.

use std::path::{Path, PathBuf};

use anyhow::Result;
use parking_lot::Mutex;

use super::settings::UserSettings;
use crate::cli::say;
use crate::store::{Access, Backup, Workspace, describe_damage};

/// So many damaged texts and entries of one file are named.
pub const MOST_NAMED: usize = 20;

static OPENED: Mutex<Vec<(Workspace, Option<Backup>)>> = Mutex::new(Vec::new());

pub fn open(path: &Path, access: Access) -> Result<Workspace> {
    let workspace = Workspace::open(path, access)?;
    look_after(&workspace)?;
    Ok(workspace)
}

/// As [`Workspace::fill`].
pub fn fill<T>(path: &Path, fill: impl FnOnce(&Workspace) -> Result<T>) -> Result<T> {
    let is_new = !path.exists();
    Workspace::fill(path, |workspace| {
        look_after(workspace)?;
        fill(workspace).inspect_err(|_| {
            // Windows does not remove a file that is still open.
            if is_new {
                forget_last();
            }
        })
    })
}

/// Lets go of the workspace that was opened last.
pub fn forget_last() {
    OPENED.lock().pop();
}

fn look_after(workspace: &Workspace) -> Result<()> {
    workspace.remarks().iter().for_each(say);
    let root = workspace.is_writable().then(backups_in_use).transpose()?;
    let backup = root.flatten().map(|root| Backup::of(workspace, &root));
    (OPENED.lock()).push((workspace.clone(), backup.transpose()?.flatten()));
    Ok(())
}

/// The backup of the workspace that was opened last.
pub fn last_backup() -> Option<Backup> {
    OPENED.lock().last()?.1.clone()
}

pub fn finish() {
    for (workspace, backup) in OPENED.lock().drain(..) {
        if let Some(Err(error)) = backup.as_ref().map(Backup::update) {
            say(format!("warning: {error:#}"));
        }
        let (name, damage) = (workspace.name(), workspace.findings().all());
        for line in describe_damage(&damage, MOST_NAMED) {
            say(format!("warning: in {name}, {line}"));
        }
        if !damage.is_empty() {
            say(workspace.advice_on_damage());
        }
    }
}

/// The folder that holds the backups of all workspaces.
pub fn backups() -> Option<PathBuf> {
    Some(crate::folders::data().ok()?.join("backups"))
}

/// That folder, unless the user's settings turn backups off.
fn backups_in_use() -> Result<Option<PathBuf>> {
    let is_wanted = UserSettings::load()?.backups != Some(false);
    Ok(backups().filter(|_| is_wanted))
}
