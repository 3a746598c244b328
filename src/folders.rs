//! Where the user's own files live: the XDG folders, or their like on Windows.

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::{BaseStrategy, choose_base_strategy};

fn base() -> Result<impl BaseStrategy> {
    choose_base_strategy().context("cannot find your home folder: set HOME")
}

/// Our folder under the one that `variable` names, on any system, or else under the usual one.
fn under(variable: &str, usual: impl FnOnce() -> Result<PathBuf>) -> Result<PathBuf> {
    let named = std::env::var_os(variable).map(PathBuf::from);
    let folder = named.filter(|folder| folder.is_absolute());
    Ok(folder.map_or_else(usual, Ok)?.join("epimotif"))
}

/// Settings and lexicons.
pub fn config() -> Result<PathBuf> {
    under("XDG_CONFIG_HOME", || Ok(base()?.config_dir()))
}

/// The file of settings, which need not exist.
pub fn settings() -> Result<PathBuf> {
    Ok(config()?.join("settings.toml"))
}

/// What the user would miss: the demo's workspace, and the backups.
pub fn data() -> Result<PathBuf> {
    under("XDG_DATA_HOME", || Ok(base()?.data_dir()))
}

/// What can be fetched again.
pub fn cache() -> Result<PathBuf> {
    under("XDG_CACHE_HOME", || Ok(base()?.cache_dir()))
}

/// A path that was typed into a field, where no shell has dealt with quotes and `~`.
pub fn typed(path: &str) -> PathBuf {
    let path = path.trim().trim_matches(['"', '\'']);
    let rest = (path.strip_prefix('~')).and_then(|it| it.strip_prefix(std::path::is_separator));
    match (rest, std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}
