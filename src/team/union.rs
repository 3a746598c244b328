//! The union of the logs in a merge, and what to do where one person judged a thing in two of them.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use rustc_hash::{FxHashMap, FxHashSet};

use super::merge::MergeChoices;
use super::namesakes::{AmbiguousAnnotator, Logins};
use crate::corpus::Language;
use crate::store::{Entry, LatestEntries, says_as_much};
use crate::text::counted;

/// The error of a merge that cannot tell which of one person's two answers is the later.
#[derive(Debug)]
pub struct Undated {
    pub files: [PathBuf; 2],
    pub name: String,
    pub judgements: usize,
}

impl fmt::Display for Undated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [one, other] = self.files.each_ref().map(|file| file.display());
        let (name, judgements) = (&self.name, counted(self.judgements, "judgement"));
        write!(
            f,
            "{one} and {other} differ on {judgements} by “{name}”, and no time tells which is the \
             later"
        )
    }
}

impl std::error::Error for Undated {}

/// A kind, a subject and, for a personal kind, an author.
type Key = (String, String, String);

fn key(entry: &Entry) -> Key {
    let author = if entry.personal { &*entry.author } else { "" };
    (entry.kind.clone(), entry.subject.clone(), author.to_owned())
}

fn standing<'a>(log: &'a LatestEntries, (kind, subject, author): &Key) -> Option<&'a Arc<Entry>> {
    log.standing(kind, subject, author)
}

pub(super) struct Union {
    /// The log of the workspace that is merged into, as it was.
    before: LatestEntries,
    log: LatestEntries,
    uids: FxHashSet<i64>,
    logins: Logins,
    own_file: PathBuf,
    /// The file that brought each new entry.
    origins: FxHashMap<i64, Arc<Path>>,
    touched: BTreeSet<Key>,
    pub judged_twice: usize,
    pub preferred: usize,
}

impl Union {
    pub fn new(file: &Path, entries: Vec<Entry>) -> Self {
        let mut logins = Logins::default();
        logins.extend(&entries);
        let uids = entries.iter().map(|entry| entry.uid).collect();
        let log: LatestEntries = entries.into_iter().collect();
        Self {
            before: log.clone(),
            log,
            uids,
            logins,
            own_file: file.to_owned(),
            origins: FxHashMap::default(),
            touched: BTreeSet::new(),
            judged_twice: 0,
            preferred: 0,
        }
    }

    pub fn has(&self, entry: &Entry) -> bool {
        self.uids.contains(&entry.uid)
    }

    /// Takes in the log of `file`, and returns the entries to add.
    pub fn admit(
        &mut self,
        file: &Path,
        mut log: Vec<Entry>,
        answers: &MergeChoices,
    ) -> Result<Vec<Entry>> {
        let renames: Vec<_> =
            (answers.renames.iter().filter(|rename| rename.file == file)).collect();
        self.logins.add_names(&log);
        self.logins.credit((file, &mut log), &renames, &self.uids)?;

        let clashes = self.clashes(&log);
        let by = |name: &str| {
            clashes
                .iter()
                .filter(|[ours, _]| ours.author == name)
                .count()
        };
        let names = clashes.iter().map(|[ours, _]| &ours.author);
        let is_unclear = |name: &&String| {
            self.logins.is_unclear(name) && !renames.iter().any(|rename| rename.to == **name)
        };
        if let Some(name) = names.filter(is_unclear).min() {
            bail!(AmbiguousAnnotator {
                file: file.to_owned(),
                name: name.clone(),
                judgements: by(name),
            });
        }
        let undated: Vec<_> = clashes.iter().filter(|pair| is_undated(pair)).collect();
        for [ours, theirs] in &undated {
            let our_file = self
                .origins
                .get(&ours.uid)
                .map_or(&*self.own_file, |file| file);
            let sides = [(file, theirs), (our_file, ours)];
            let preferred = (answers.preferred.iter())
                .find_map(|wanted| sides.iter().find(|(file, _)| is_same_file(file, wanted)));
            let Some((_, winner)) = preferred else {
                bail!(Undated {
                    files: [our_file.to_owned(), file.to_owned()],
                    name: ours.author.clone(),
                    judgements: undated
                        .iter()
                        .filter(|[entry, _]| entry.author == ours.author)
                        .count(),
                });
            };
            // It is dated just after both, so that it outranks no answer that is truly later.
            log.push(winner.repeated_at(ours.at.max(theirs.at).saturating_add(1)));
        }
        self.preferred += undated.len();
        self.judged_twice += clashes.len() - undated.len();

        log.retain(|entry| self.uids.insert(entry.uid));
        let file: Arc<Path> = file.into();
        (self.origins).extend(log.iter().map(|entry| (entry.uid, file.clone())));
        self.touched.extend(log.iter().map(key));
        self.logins.extend(&log);
        self.log.extend(log.iter().cloned());
        Ok(log)
    }

    /// Our entry and theirs, wherever one person said two things and neither copy knows the other.
    fn clashes(&self, log: &[Entry]) -> Vec<[Arc<Entry>; 2]> {
        let personal = || log.iter().filter(|entry| entry.personal);
        let their_uids: FxHashSet<i64> = personal().map(|entry| entry.uid).collect();
        let their_log: LatestEntries = personal().cloned().collect();
        let new: BTreeSet<Key> = personal()
            .filter(|entry| !self.has(entry))
            .map(key)
            .collect();
        let clash = |key: &Key| {
            let (ours, theirs) = (standing(&self.log, key)?, standing(&their_log, key)?);
            let is_unseen = !self.has(theirs) && !their_uids.contains(&ours.uid);
            (is_unseen && ours.value != theirs.value).then(|| [ours.clone(), theirs.clone()])
        };
        new.iter().filter_map(clash).collect()
    }

    /// An entry for each thing on which something else stands than before, with whether nothing does.
    pub fn changes(&self) -> impl Iterator<Item = (&Entry, bool)> {
        self.touched.iter().filter_map(|key| {
            let [before, now] = [&self.before, &self.log].map(|log| standing(log, key));
            let [was, is] = [before, now].map(|entry| entry.and_then(|entry| entry.value.as_ref()));
            (was != is).then_some((&**now.or(before)?, is.is_none()))
        })
    }
}

/// Whether the order of two entries is chance. So it is where one came from a file that gave the
/// label no time, or the same time as the other: a label that was corrected in a spreadsheet keeps
/// its old one. Nothing is at stake if the entry that would stand says all that the other does.
fn is_undated([one, other]: &[Arc<Entry>; 2]) -> bool {
    let time = |entry: &Entry| Some(entry.label()?.at.map_or(0, |at| at.timestamp_micros()));
    let is_from_file = |entry: &Entry| time(entry) == Some(entry.at);
    let is_same_label = time(one) == time(other) && (is_from_file(one) || is_from_file(other));
    let (earlier, later) = match one.order() < other.order() {
        true => (one, other),
        false => (other, one),
    };
    (one.at == other.at || is_same_label) && !says_as_much(later, earlier, Language::ENGLISH)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
        || one
            .canonicalize()
            .is_ok_and(|one| other.canonicalize().ok() == Some(one))
}
