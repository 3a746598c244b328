//! Typed access to the log: each kind of thing that people decide is a [`Fact`].

use anyhow::{Result, ensure};
use chrono::Utc;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::import::COUNTS;
use super::log::Word;
use super::{Entry, Study};

/// Stored as JSON, so a later release may add fields that have defaults, and nothing else.
pub trait Fact: Serialize + DeserializeOwned {
    const KIND: &'static str;
    /// Each author's last word stands, side by side. Otherwise the last word of anyone does.
    const PERSONAL: bool;
}

const SEPARATOR: char = '\u{1f}';

/// A subject of several parts. A fact about an article has that article's id as its first.
pub fn subject(parts: &[&str]) -> String {
    parts.join(SEPARATOR.encode_utf8(&mut [0; 4]))
}

impl Entry {
    /// The id of the article that this entry is about, if it is about one.
    pub fn first_part(&self) -> &str {
        self.subject.split(SEPARATOR).next().unwrap_or_default()
    }
}

/// An entry that is yet to be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub(super) kind: &'static str,
    pub(super) personal: bool,
    pub(super) subject: String,
    pub(super) value: Option<String>,
}

impl Change {
    pub fn set<F: Fact>(subject: &str, fact: &F) -> Self {
        Self {
            value: Some(serde_json::to_string(fact).expect("facts are plain data")),
            ..Self::withdraw::<F>(subject)
        }
    }

    pub fn withdraw<F: Fact>(subject: &str) -> Self {
        Self {
            kind: F::KIND,
            personal: F::PERSONAL,
            subject: subject.to_owned(),
            value: None,
        }
    }
}

fn standing<F: Fact>(words: &[Word]) -> impl Iterator<Item = (&str, F)> {
    let last = words.iter().map(|word| word.order).max();
    let stands = move |word: &&Word| F::PERSONAL || Some(word.order) == last;
    words.iter().filter(stands).filter_map(|word| {
        let fact = serde_json::from_str(word.value.as_deref()?).ok()?;
        Some((&*word.author, fact))
    })
}

impl Study {
    /// The shared fact on `subject`, or the annotator's own personal one.
    pub fn fact<F: Fact>(&self, subject: &str) -> Option<F> {
        let counts = |(author, _): &(&str, F)| !F::PERSONAL || *author == self.annotator();
        self.facts_on(subject).find(counts).map(|(_, fact)| fact)
    }

    /// What stands on `subject`, with its authors.
    pub fn facts_on<F: Fact>(&self, subject: &str) -> impl Iterator<Item = (&str, F)> + use<'_, F> {
        standing(self.standing.on(F::KIND, subject))
    }

    /// Every standing fact of a kind, with its subject, in the order of the subjects.
    pub fn facts<F: Fact>(&self) -> impl Iterator<Item = (&str, F)> + use<'_, F> {
        self.facts_with_prefix(String::new())
    }

    /// As [`Self::facts`], for the subjects that have `first_part` and more.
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
        let subjects = self.standing.under(F::KIND, prefix);
        subjects.flat_map(|(on, words)| standing(words).map(move |(_, fact)| (on, fact)))
    }

    /// Rises whenever a fact of this kind changes.
    pub fn revision_of<F: Fact>(&self) -> u64 {
        self.kind_revisions.get(F::KIND).copied().unwrap_or(0)
    }

    /// Writes `changes`, all or none, where undo does not reach them. [`Self::record`] is usual.
    pub fn append(&mut self, changes: &[Change]) -> Result<()> {
        let now = Utc::now().timestamp_micros();
        let entry = |(nth, change): (usize, &Change)| {
            // What is decided after seeing an entry outranks it, whatever the clocks say.
            let seen = self.standing.on(change.kind, &change.subject).iter();
            let after = seen.map(|word| word.order.0.saturating_add(1)).max();
            let at = now.max(after.unwrap_or(0)).saturating_add(nth as i64);
            Entry::new(at, self.annotator(), change.clone())
        };
        let mut entries: Vec<Entry> = changes.iter().enumerate().map(entry).collect();
        if changes.iter().any(|change| change.personal) {
            entries.extend(self.note_of_login());
        }
        self.workspace().write(|db| {
            // An article that someone has worked on stays, even if its import never finishes.
            let mut keep = db.prepare_cached(&format!(
                "UPDATE articles SET import = NULL WHERE id = ? AND NOT {COUNTS}"
            ))?;
            let mut held = db.prepare_cached("SELECT 1 FROM articles WHERE id = ?")?;
            for entry in &entries {
                let id = entry.first_part();
                if self.find(id).is_some() {
                    ensure!(held.exists([id])?, "the import of article {id} failed");
                    keep.execute([id])?;
                }
                entry.insert(db, None)?;
            }
            Ok(())
        })?;
        self.take_in(entries);
        Ok(())
    }
}
