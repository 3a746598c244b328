//! The user's settings that commands read. The workbench reads the rest, and checks the whole file.

use anyhow::{Context, Result};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct UserSettings {
    pub backups: Option<bool>,
    pub alert_command: Option<String>,
}

impl UserSettings {
    pub fn load() -> Result<Self> {
        let Some(path) = crate::folders::settings().ok().filter(|path| path.exists()) else {
            return Ok(Self::default());
        };
        let read = || -> Result<Self> { Ok(toml::from_str(&std::fs::read_to_string(&path)?)?) };
        read().with_context(|| format!("in {}", path.display()))
    }
}
