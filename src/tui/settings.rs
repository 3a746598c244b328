//! The user's keys and colours, from `settings.toml`, and the tools that they have chosen.

use std::collections::BTreeMap;
use std::env::{var, var_os};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::keymap::Keymap;
use super::symbols;
use super::theme::Theme;
use crate::corpus::Language;

#[derive(Clone)]
pub struct Settings {
    pub(super) keymap: Keymap,
    pub(super) theme: Theme,
    /// We put right-to-left text in order ourselves, since the terminal does not.
    pub(super) reorder: bool,
    /// The terminal's font lacks some of the symbols that the screens draw.
    pub(super) plain_symbols: bool,
    /// The languages that the system prefers, the first of them most.
    pub system_languages: Vec<Language>,
    pub patterns: crate::patterns::Setup,
    /// Where the sentence encoder is, or will be once it is downloaded.
    pub encoder: Option<std::path::PathBuf>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    keys: BTreeMap<String, Keys>,
    #[serde(default, alias = "colors")]
    colours: BTreeMap<String, String>,
    reorder: Option<bool>,
    #[serde(rename = "plain-symbols")]
    plain_symbols: Option<bool>,
    /// Read by every command that writes to a workspace.
    #[serde(rename = "backups")]
    _backups: Option<bool>,
    /// Read by `fetch`.
    #[serde(rename = "alert-command")]
    _alert_command: Option<String>,
    /// Read by the commands that parse sentences.
    #[serde(rename = "parsers")]
    _parsers: Option<toml::Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a key or a list of keys, in quotes")]
enum Keys {
    One(String),
    Several(Vec<String>),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keymap: Keymap::default(),
            theme: Theme::default(),
            reorder: true,
            plain_symbols: false,
            system_languages: Vec::new(),
            patterns: Default::default(),
            encoder: None,
        }
    }
}

impl Settings {
    /// The user's file, or the defaults where there is none.
    pub fn load() -> Result<Self> {
        let path = crate::folders::settings()?;
        let read = || match path.exists() {
            true => Self::parse(&std::fs::read_to_string(&path)?),
            false => Self::parse(""),
        };
        Ok(Self {
            system_languages: (sys_locale::get_locales().filter_map(|it| it.parse().ok()))
                .collect(),
            ..read().with_context(|| format!("in {}", path.display()))?
        })
    }

    pub fn parse(text: &str) -> Result<Self> {
        let file: File = toml::from_str(text)?;
        let mut theme = Theme::default();
        for (role, colour) in &file.colours {
            theme.set_colour(role, colour)?;
        }
        let mut own = BTreeMap::new();
        for (command, keys) in file.keys {
            let keys = match keys {
                Keys::One(key) => vec![key],
                Keys::Several(keys) => keys,
            };
            let keys = keys.iter().map(|key| key.parse());
            own.insert(command, keys.collect::<Result<_>>()?);
        }
        Ok(Self {
            keymap: Keymap::new(own)?,
            theme,
            reorder: file.reorder.unwrap_or_else(|| !terminal_always_reorders()),
            plain_symbols: file.plain_symbols.unwrap_or_else(symbols::font_is_poor),
            ..Self::default()
        })
    }
}

/// No query tells, so this knows only the terminals that name themselves.
fn terminal_always_reorders() -> bool {
    var_os("KONSOLE_VERSION").or(var_os("MLTERM")).is_some()
        || var("TERM_PROGRAM").is_ok_and(|name| name == "Apple_Terminal")
}
