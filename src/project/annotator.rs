//! Whose name new labels carry.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::store::{Change, Entry, LatestEntries, Workspace};

/// The setting that makes an assigned file open as its annotator.
pub const ASSIGNED_TO: &str = "annotator";

pub(super) struct Annotator {
    pub name: String,
    /// Nobody chose the name, so others may have the same: `user`, `admin`, `root`.
    is_login: bool,
}

/// Says that its subject is a login that someone worked under, for a merge to beware of.
#[derive(Serialize, Deserialize)]
pub struct Login {}

crate::fact!(Login, "login", Team, None);

impl Annotator {
    /// The name that was given, which is then remembered for this login; else the one that the
    /// workspace was assigned to; else the login itself.
    pub fn choose(workspace: &Workspace, given: Option<&str>) -> Result<Self> {
        let login = ["USER", "USERNAME"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok());
        let login = login.filter(|name| !name.is_empty()).unwrap_or("me".into());
        let key = format!("annotator of {login}");
        let mut chosen = workspace.local(&key)?;
        if let Some(given) = given.map(tidy_name).transpose()?
            && chosen.replace(given.clone()).as_ref() != Some(&given)
            && workspace.is_writable()
        {
            // A name that cannot be remembered, as on a full disk, still holds for this run.
            let _ = workspace.set_local(&key, &given);
        }
        let chosen = chosen.or(workspace.local(ASSIGNED_TO)?);
        Ok(Self {
            is_login: chosen.is_none(),
            name: chosen.unwrap_or(login),
        })
    }

    /// The entry to write along with the first label under a login. It is the same in every copy.
    pub fn note_of_login(&self, log: &LatestEntries) -> Option<Entry> {
        let name = &self.name;
        (self.is_login && log.fact::<Login>(name).is_none())
            .then(|| Entry::new(0, name, Change::set(name, &Login {})))
    }
}

pub fn tidy_name(name: &str) -> Result<String> {
    let name = crate::text::clean(name).replace('\n', " ");
    ensure!(!name.is_empty(), "an annotator needs a name");
    Ok(name)
}
