//! The log in memory, and which of its entries stand.
//!
//! Of each author's entries on a subject, the latest that has not been undone stands. For a shared
//! kind, only the latest of those does.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::{Entry, Fact, Scope, first_part, subject};

const SHARDS: u64 = 512;

/// The entries on one subject, in the order of their authors' names and then of their times.
type OnSubject = Vec<Arc<Entry>>;

/// The subjects of one kind, in shards by their first part. A change after a clone then copies
/// only one shard.
#[derive(Clone, Default, PartialEq)]
struct OfKind {
    shards: BTreeMap<u16, Arc<BTreeMap<Box<str>, OnSubject>>>,
    count: u64,
}

fn shard(subject: &str) -> u16 {
    (xxh3_64(first_part(subject).as_bytes()) % SHARDS) as u16
}

/// A clone shares nearly all its memory.
#[derive(Clone, Default, PartialEq)]
pub struct LatestEntries(Arc<BTreeMap<String, Arc<OfKind>>>);

impl LatestEntries {
    /// Returns whether the entry was new.
    pub fn take(&mut self, entry: &Arc<Entry>) -> bool {
        let kinds = Arc::make_mut(&mut self.0);
        let of_kind = Arc::make_mut(kinds.entry(entry.kind.clone()).or_default());
        let subjects = Arc::make_mut(of_kind.shards.entry(shard(&entry.subject)).or_default());
        let entries = subjects.entry(entry.subject.as_str().into()).or_default();
        let key = (&entry.author, entry.order());
        let Err(at) = entries.binary_search_by_key(&key, |other| (&other.author, other.order()))
        else {
            return false;
        };
        if entries.is_empty() {
            entries.reserve_exact(1);
        }
        entries.insert(at, entry.clone());
        of_kind.count += 1;
        true
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many entries of this kind there are. It rises whenever such a fact changes.
    pub fn count<F: Fact>(&self) -> u64 {
        self.0.get(F::KIND).map_or(0, |of_kind| of_kind.count)
    }

    pub fn count_all(&self) -> u64 {
        self.0.values().map(|of_kind| of_kind.count).sum()
    }

    fn shard_of(&self, kind: &str, subject: &str) -> Option<&BTreeMap<Box<str>, OnSubject>> {
        Some(self.0.get(kind)?.shards.get(&shard(subject))?)
    }

    /// Every entry on a subject, with those that were replaced or undone.
    pub fn history(&self, kind: &str, subject: &str) -> &[Arc<Entry>] {
        let entries = self
            .shard_of(kind, subject)
            .and_then(|subjects| subjects.get(subject));
        entries.map_or(&[], Vec::as_slice)
    }

    /// The entry that stands on a subject: of a personal kind, the one by `author`.
    pub fn standing(&self, kind: &str, subject: &str, author: &str) -> Option<&Arc<Entry>> {
        latest_of_each(self.history(kind, subject))
            .filter(|entry| !entry.personal || entry.author == author)
            .max_by_key(|entry| entry.order())
    }

    /// The time for a new entry on a subject. What is decided after seeing an entry outranks it,
    /// whatever the clocks say.
    pub fn time_for(&self, kind: &str, subject: &str, now: i64) -> i64 {
        let seen = self.history(kind, subject).iter();
        seen.fold(now, |time, entry| time.max(entry.at.saturating_add(1)))
    }

    /// The facts that stand on `subject`, in the order of their authors' names.
    pub fn facts_on<F: Fact>(&self, subject: &str) -> impl Iterator<Item = (&str, F)> + use<'_, F> {
        standing(self.history(F::KIND, subject))
    }

    /// The shared fact that stands on `subject`.
    pub fn fact<F: Fact>(&self, subject: &str) -> Option<F> {
        self.facts_on(subject).next().map(|(_, fact)| fact)
    }

    /// Every standing fact of a kind with its subject, in the order of the subjects.
    pub fn facts<F: Fact>(&self) -> impl Iterator<Item = (&str, F)> + use<'_, F> {
        let shards = self
            .0
            .get(F::KIND)
            .into_iter()
            .flat_map(|of_kind| of_kind.shards.values());
        let mut subjects: Vec<_> = shards.flat_map(|shard| shard.iter()).collect();
        subjects.sort_unstable_by_key(|(subject, _)| *subject);
        (subjects.into_iter())
            .flat_map(|(on, entries)| standing(entries).map(move |(_, fact)| (&**on, fact)))
    }

    /// As [`Self::facts`] for a shared kind, with the place of each in the order of time.
    pub fn timed_facts<F: Fact>(&self) -> impl Iterator<Item = (&str, (i64, i64), F)> + use<'_, F> {
        let timed = |(on, fact)| Some((on, self.standing(F::KIND, on, "")?.order(), fact));
        self.facts().filter_map(timed)
    }

    /// As [`Self::facts`], for the subjects that have `first_part` and at least one more part.
    pub fn facts_under<F: Fact>(
        &self,
        first_part: &str,
    ) -> impl Iterator<Item = (&str, F)> + use<'_, F> {
        let prefix = subject(&[first_part, ""]);
        let from = (Bound::Included(prefix.as_str()), Bound::Unbounded);
        let subjects = self
            .shard_of(F::KIND, first_part)
            .map(|all| all.range::<str, _>(from));
        (subjects.into_iter().flatten())
            .take_while(move |(subject, _)| subject.starts_with(&prefix))
            .flat_map(|(on, entries)| standing(entries).map(move |(_, fact)| (&**on, fact)))
    }
}

impl Extend<Entry> for LatestEntries {
    fn extend<I: IntoIterator<Item = Entry>>(&mut self, entries: I) {
        for entry in entries {
            self.take(&Arc::new(entry));
        }
    }
}

impl FromIterator<Entry> for LatestEntries {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut latest = Self::default();
        latest.extend(entries);
        latest
    }
}

/// Each author's latest entry that has not been undone. An undo has the time of what it undoes.
fn latest_of_each(entries: &[Arc<Entry>]) -> impl Iterator<Item = &Arc<Entry>> {
    let by_author = entries.chunk_by(|a, b| a.author == b.author);
    by_author.filter_map(|own| {
        let mut moments = own.chunk_by(|a, b| a.at == b.at);
        (moments.rfind(|moment| !moment.iter().any(|entry| entry.is_undo())))?.last()
    })
}

fn standing<F: Fact>(entries: &[Arc<Entry>]) -> impl Iterator<Item = (&str, F)> {
    let last = latest_of_each(entries).map(|entry| entry.order()).max();
    latest_of_each(entries)
        .filter(move |entry| F::SCOPE == Scope::Personal || Some(entry.order()) == last)
        .filter_map(|entry| Some((&*entry.author, entry.fact()?)))
}
