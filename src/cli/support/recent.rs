//! The workspaces to offer when no input is named: those at hand, and those opened lately.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::output::{write_file, write_json};
use crate::store::EXTENSION;

const MOST_KEPT: usize = 10;

/// Those of the present folder by their bare names, the newest first, and then the recent ones
/// that are still where they were.
pub fn offers() -> Vec<PathBuf> {
    let names = fs::read_dir(".").into_iter().flatten().flatten();
    let is_workspace = |path: &PathBuf| {
        (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))
    };
    let mut here: Vec<PathBuf> = names.map(|entry| entry.file_name().into()).collect();
    here.retain(is_workspace);
    here.sort_by_cached_key(|path| {
        let changed = path.metadata().and_then(|file| file.modified());
        (Reverse(changed.ok()), path.clone())
    });
    let mut seen = std::collections::HashSet::new();
    let all = here.into_iter().chain(load().unwrap_or_default());
    all.filter(|path| path.is_file() && path.canonicalize().is_ok_and(|real| seen.insert(real)))
        .collect()
}

/// Puts `workspace` first among the recent ones.
pub fn remember(workspace: &Path) -> Result<()> {
    let workspace = std::path::absolute(workspace)?;
    let mut recent = load().unwrap_or_default();
    recent.retain(|other| *other != workspace);
    recent.insert(0, workspace);
    recent.truncate(MOST_KEPT);
    fs::create_dir_all(crate::folders::data()?)?;
    write_file(&file()?, &[], |out| write_json(out, &recent))
}

fn load() -> Result<Vec<PathBuf>> {
    Ok(serde_json::from_slice(&fs::read(file()?)?)?)
}

fn file() -> Result<PathBuf> {
    Ok(crate::folders::data()?.join("recent.json"))
}
