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

use crate::corpus::{NOBODY, counted};
use crate::workspace::annotator::{Login, tidy_name};
use crate::workspace::{Entry, Fact};

/// The error of a merge that cannot tell whether `name` is one person or two.
#[derive(Debug)]
pub struct Namesakes {
    pub file: PathBuf,
    pub name: String,
    pub judgements: usize,
}

impl fmt::Display for Namesakes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (file, name) = (self.file.display(), &self.name);
        let judgements = counted(self.judgements, "judgement");
        write!(
            f,
            "“{name}” made {judgements} in {file} and again in another copy, and may be two people"
        )
    }
}

impl std::error::Error for Namesakes {}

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

/// Subject, kind and author.
type Key = (String, String, String);

/// The union of the logs so far, as far as it takes to compare the next with it.
#[derive(Default)]
pub(super) struct Union {
    uids: FxHashSet<i64>,
    last_words: FxHashMap<Key, Entry>,
    logins: FxHashSet<String>,
    /// The author and uid of each entry, by [`act_of`].
    acts: FxHashMap<i64, (String, i64)>,
}

impl Union {
    pub fn extend(&mut self, log: &[Entry]) {
        let known = |entry: &Entry| Some((act_of(entry)?, (entry.author.clone(), entry.uid)));
        self.acts.extend(log.iter().filter_map(known));
        self.take_words(log);
    }

    fn take_words(&mut self, log: &[Entry]) {
        for entry in log {
            self.uids.insert(entry.uid);
            if entry.kind == Login::KIND {
                self.logins.insert(entry.subject.clone());
            } else if entry.personal {
                let key = (
                    entry.subject.clone(),
                    entry.kind.clone(),
                    entry.author.clone(),
                );
                let last = self.last_words.entry(key).or_insert_with(|| entry.clone());
                if (last.at, last.uid) < (entry.at, entry.uid) {
                    *last = entry.clone();
                }
            }
        }
    }

    /// Work that is here already, renamed from a login or still under it, must not count twice.
    fn recognise_renamed(&self, log: &mut [Entry]) {
        let theirs = log.iter().filter(|entry| entry.kind == Login::KIND);
        let mut logins = self.logins.clone();
        logins.extend(theirs.map(|entry| entry.subject.clone()));
        for entry in log.iter_mut().filter(|one| !self.uids.contains(&one.uid)) {
            if let Some((author, uid)) = act_of(entry).and_then(|act| self.acts.get(&act))
                && (logins.contains(&entry.author) || logins.contains(author))
            {
                (entry.author, entry.uid) = (author.clone(), *uid);
            }
        }
    }

    /// Takes in the log of `file`. Returns its new entries, and how many things one person has
    /// judged in both copies.
    pub fn admit(
        &mut self,
        file: &Path,
        mut log: Vec<Entry>,
        renames: &[Rename],
    ) -> Result<(Vec<Entry>, usize)> {
        let renames = || renames.iter().filter(|rename| rename.file == file);
        let mut new_names = FxHashMap::default();
        for Rename { from, to, .. } in renames() {
            ensure!(
                log.iter().any(|entry| entry.author == *from),
                "{} holds no work by “{from}”",
                file.display()
            );
            new_names.insert(from.clone(), tidy_name(to)?);
        }
        self.recognise_renamed(&mut log);
        // What both copies have was there before they parted, and keeps its author.
        let is_theirs = |entry: &&mut Entry| entry.personal && !self.uids.contains(&entry.uid);
        for entry in log.iter_mut().filter(is_theirs) {
            if let Some(to) = new_names.get(&entry.author) {
                rename(entry, to)?;
            }
        }
        let mut other = Self::default();
        other.take_words(&log);
        let is_separate = |(key, theirs): &(&Key, &Entry)| {
            self.last_words.get(*key).is_some_and(|ours| {
                let is_unseen = !self.uids.contains(&theirs.uid) && !other.uids.contains(&ours.uid);
                is_unseen && ours.value != theirs.value
            })
        };
        let separate = other.last_words.iter().filter(is_separate);
        let names: Vec<&String> = separate.map(|(_, entry)| &entry.author).collect();
        let is_unclear = |name: &&&String| {
            let is_login = self.logins.contains(**name) || other.logins.contains(**name);
            (is_login || **name == NOBODY) && !renames().any(|rename| rename.to == ***name)
        };
        if let Some(&name) = names.iter().filter(is_unclear).min() {
            return Err(anyhow::Error::new(Namesakes {
                file: file.to_owned(),
                name: name.clone(),
                judgements: names.iter().filter(|other| **other == name).count(),
            }));
        }
        log.retain(|entry| !self.uids.contains(&entry.uid));
        self.extend(&log);
        Ok((log, names.len()))
    }
}
