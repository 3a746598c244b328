//! The log in memory, and which of its entries stand.
//!
//! Of each author's entries on a subject, the latest that has not been undone stands. For a shared
//! kind, only the latest of those does.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use super::{Entry, Fact, subject};

/// The entries on one subject, in the order of their authors' names and then of their times.
type OnSubject = Vec<Arc<Entry>>;

#[derive(Clone, Default, PartialEq)]
pub struct LatestEntries(BTreeMap<String, Arc<BTreeMap<Box<str>, OnSubject>>>);

impl LatestEntries {
    /// Returns whether the entry was new.
    pub fn take(&mut self, entry: &Arc<Entry>) -> bool {
        let subjects = Arc::make_mut(self.0.entry(entry.kind.clone()).or_default());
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
        true
    }

    /// Every entry on a subject, with those that were replaced or undone.
    pub fn history(&self, kind: &str, subject: &str) -> &[Arc<Entry>] {
        let entries = self.0.get(kind).and_then(|subjects| subjects.get(subject));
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
        self.facts_with_prefix(String::new())
    }

    /// As [`Self::facts`], for the subjects that have `first_part` and at least one more part.
    pub fn facts_under<F: Fact>(
        &self,
        first_part: &str,
    ) -> impl Iterator<Item = (&str, F)> + use<'_, F> {
        self.facts_with_prefix(subject(&[first_part, ""]))
    }

    fn facts_with_prefix<F: Fact>(
        &self,
        prefix: String,
    ) -> impl Iterator<Item = (&str, F)> + use<'_, F> {
        let from = (Bound::Included(prefix.as_str()), Bound::Unbounded);
        let subjects = self.0.get(F::KIND).map(|all| all.range::<str, _>(from));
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
        .filter(move |entry| F::PERSONAL || Some(entry.order()) == last)
        .filter_map(|entry| Some((&*entry.author, entry.fact()?)))
}
