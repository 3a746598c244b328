//! Noticing that two copies hold separate judgements of one thing under one name.
//!
//! The later would silently replace the earlier. That is right for one person on two computers,
//! and a name that someone chose is taken to mean that. A login is not: two people may both be
//! `user`, so a merge stops and asks.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::corpus::NOBODY;
use crate::project::{Login, tidy_name};
use crate::store::{Entry, Fact};
use crate::text::counted;

/// The error of a merge that cannot tell whether `name` is one person or two.
#[derive(Debug)]
pub struct AmbiguousAnnotator {
    pub file: PathBuf,
    pub name: String,
    pub judgements: usize,
}

impl fmt::Display for AmbiguousAnnotator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (file, name) = (self.file.display(), &self.name);
        let judgements = counted(self.judgements, "judgement");
        write!(
            f,
            "“{name}” made {judgements} in {file} and again in another copy, and may be two people"
        )
    }
}

impl std::error::Error for AmbiguousAnnotator {}

/// Says whose the work is that `file` alone has under the name `from`. `to` may be that same name.
#[derive(Clone, Debug)]
pub struct Rename {
    pub file: PathBuf,
    pub from: String,
    pub to: String,
}

fn rename(entry: &mut Entry, to: &str) -> Result<()> {
    entry.author = to.to_owned();
    if let Some(written) = &mut entry.value {
        let mut value: Value = serde_json::from_str(written)?;
        if let Some(name) = value.get_mut("annotator") {
            *name = to.into();
            *written = value.to_string();
        }
    }
    *entry = entry.clone().sealed();
    Ok(())
}

/// A hash of what an entry keeps through a renaming. Only a time in fractions of a second tells one
/// person's act from another's, so labels from a file that gives whole seconds have none.
fn act_of(entry: &Entry) -> Option<i64> {
    (entry.personal && entry.at % 1_000_000 != 0).then_some(())?;
    let mut nameless = entry.clone();
    rename(&mut nameless, "").ok()?;
    Some(nameless.uid)
}

/// The work that was done under logins in the copies so far.
#[derive(Default)]
pub(super) struct Logins {
    names: FxHashSet<String>,
    /// The author and uid of each entry, by [`act_of`].
    acts: FxHashMap<i64, (String, i64)>,
}

impl Logins {
    pub fn extend(&mut self, log: &[Entry]) {
        let known = |entry: &Entry| Some((act_of(entry)?, (entry.author.clone(), entry.uid)));
        self.acts.extend(log.iter().filter_map(known));
        self.add_names(log);
    }

    pub fn add_names(&mut self, log: &[Entry]) {
        let logins = log.iter().filter(|entry| entry.kind == Login::KIND);
        self.names.extend(logins.map(|entry| entry.subject.clone()));
    }

    /// Whether two people may go by this name.
    pub fn is_unclear(&self, name: &str) -> bool {
        name == NOBODY || self.names.contains(name)
    }

    /// Gives each new entry of the log of `file` its true author. `known` holds the uids so far.
    pub fn credit(
        &self,
        (file, log): (&Path, &mut [Entry]),
        renames: &[&Rename],
        known: &FxHashSet<i64>,
    ) -> Result<()> {
        let mut new_names = FxHashMap::default();
        for Rename { from, to, .. } in renames {
            ensure!(
                log.iter().any(|entry| entry.author == *from),
                "{} holds no work by “{from}”",
                file.display()
            );
            new_names.insert(from.clone(), tidy_name(to)?);
        }
        // What both copies have was there before they parted, and keeps its author.
        for entry in log.iter_mut().filter(|entry| !known.contains(&entry.uid)) {
            // Work that is here already, renamed from a login or still under it, counts once.
            if let Some((author, uid)) = act_of(entry).and_then(|act| self.acts.get(&act))
                && (self.names.contains(&entry.author) || self.names.contains(author))
            {
                (entry.author, entry.uid) = (author.clone(), *uid);
            } else if let Some(to) = new_names.get(&entry.author).filter(|_| entry.personal) {
                rename(entry, to)?;
            }
        }
        Ok(())
    }
}
