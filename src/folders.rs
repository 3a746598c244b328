//! Where the user's own files live: the XDG folders, or their like on Windows.

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::{BaseStrategy, choose_base_strategy};

fn base() -> Result<impl BaseStrategy> {
    choose_base_strategy().context("cannot find your home folder: set HOME")
}

/// Settings and lexicons.
pub fn config() -> Result<PathBuf> {
    Ok(base()?.config_dir().join("epimotif"))
}

/// The file of settings, which need not exist.
pub fn settings() -> Result<PathBuf> {
    Ok(config()?.join("settings.toml"))
}

/// What the user would miss: the demo's workspace, and the backups.
pub fn data() -> Result<PathBuf> {
    Ok(base()?.data_dir().join("epimotif"))
}

/// What can be fetched again.
pub fn cache() -> Result<PathBuf> {
    Ok(base()?.cache_dir().join("epimotif"))
}

/// A path that was typed into a field, where no shell has dealt with quotes and `~`.
pub fn typed(path: &str) -> PathBuf {
    let path = path.trim().trim_matches(['"', '\'']);
    match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}
