//! Which keys run which command: the table's defaults, under the user's own bindings.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Result, ensure};

use super::command::About;
use super::everywhere;
use super::keys::Key;
use super::screen::Screens;

#[derive(Clone, Default)]
pub struct Keymap {
    own: BTreeMap<String, Vec<Key>>,
}

/// The whole command table, by where each command works.
pub fn sections() -> Vec<(&'static str, Vec<About>)> {
    let everywhere = everywhere::COMMANDS
        .iter()
        .map(|command| command.about)
        .collect();
    let screens = Screens::default()
        .all
        .into_iter()
        .map(|screen| (screen.title(), screen.listed_commands()));
    std::iter::once(("Everywhere", everywhere))
        .chain(screens)
        .collect()
}

impl Keymap {
    pub fn new(own: BTreeMap<String, Vec<Key>>) -> Result<Self> {
        let sections = sections();
        for name in own.keys() {
            let mut commands = sections.iter().flat_map(|(_, commands)| commands);
            ensure!(
                commands.any(|about| about.name == name),
                "no command is called {name:?}: the palette (:) shows their names"
            );
        }
        Ok(Self { own })
    }

    pub fn keys(&self, about: &About) -> Vec<Key> {
        let defaults = || {
            let keys = about.keys.split_whitespace().map(str::parse);
            let is_free = |key: &Key| !self.own.values().any(|taken| taken.contains(key));
            let keys = keys.map(|key| key.expect("the table's keys are well spelt"));
            keys.filter(is_free).collect()
        };
        self.own.get(about.name).cloned().unwrap_or_else(defaults)
    }

    /// All the command's keys, for people to read.
    pub fn spelt(&self, about: &About) -> String {
        let keys: Vec<String> = self.keys(about).iter().map(Key::to_string).collect();
        keys.join(" ")
    }
}

/// The manual's page of keys, in Markdown.
pub fn manual_page() -> String {
    let mut page = String::from(
        "# Keys\n\n`?` shows this list in the workbench, and `:` runs any command by its name or \
         description.\n[Settings](settings.md) tells how to bind other keys.\n",
    );
    for (title, commands) in sections() {
        let _ = write!(
            page,
            "\n## {title}\n\n| Keys | Command | Does |\n|---|---|---|\n"
        );
        for about in commands {
            let keys = about.keys.split_whitespace().map(|key| format!("`{key}`"));
            let keys = keys.collect::<Vec<_>>().join(" ");
            let _ = writeln!(
                page,
                "| {keys} | `{}` | {} |",
                about.name, about.description
            );
        }
    }
    page
}
