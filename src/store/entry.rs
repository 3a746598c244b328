//! The entries of the log, which holds everything that people decide.
//!
//! Entries never change and are known by a hash of their content, so two copies merge by union.
//! Which entry stands depends only on the set of entries, never on the order of their arrival.

use anyhow::{Result, ensure};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::table::{Cells, LOG, integer, optional_text};
use super::{Fact, ImportId, Scope};

/// The value of an entry that undoes another.
const UNDONE: &str = r#"{"undone":true}"#;
const SEPARATOR: char = '\u{1f}';

/// A subject of several parts. A fact about an article has that article's id as its first part.
pub fn subject(parts: &[&str]) -> String {
    parts.join(SEPARATOR.encode_utf8(&mut [0; 4]))
}

pub fn parts(subject: &str) -> impl Iterator<Item = &str> {
    subject.split(SEPARATOR)
}

pub fn first_part(subject: &str) -> &str {
    parts(subject).next().unwrap_or_default()
}

/// An entry that has no author and no time yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub kind: &'static str,
    pub personal: bool,
    pub subject: String,
    pub value: Option<String>,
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
            personal: F::SCOPE == Scope::Personal,
            subject: subject.to_owned(),
            value: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub uid: i64,
    /// Microseconds since 1970, or 0 where the time is not known.
    pub at: i64,
    pub author: String,
    pub kind: String,
    /// Whether its kind has [`Scope::Personal`]. It is stored, so that unknown kinds merge rightly.
    pub personal: bool,
    pub subject: String,
    /// JSON, or nothing where the entry withdraws an earlier one.
    pub value: Option<String>,
}

impl Entry {
    pub fn new(at: i64, author: &str, change: Change) -> Self {
        let entry = Self {
            uid: 0,
            at,
            author: author.to_owned(),
            kind: change.kind.to_owned(),
            personal: change.personal,
            subject: change.subject,
            value: change.value,
        };
        entry.sealed()
    }

    /// An entry that records something the program saw. It has no author and no time, so every
    /// copy that sees the same writes the same.
    pub fn observation<F: Fact>(subject: &str, fact: &F) -> Self {
        Self::new(0, "", Change::set(subject, fact))
    }

    /// The entry that undoes this one. It has the same time, author and subject.
    pub fn undo(&self) -> Self {
        let value = Some(UNDONE.to_owned());
        Self {
            value,
            ..self.clone()
        }
        .sealed()
    }

    pub fn is_undo(&self) -> bool {
        self.value.as_deref() == Some(UNDONE)
    }

    /// An entry that says the same at another time.
    pub fn repeated_at(&self, at: i64) -> Self {
        Self { at, ..self.clone() }.sealed()
    }

    /// Gives the entry the uid of its present content.
    pub fn sealed(mut self) -> Self {
        self.uid = self.hash();
        self
    }

    pub(super) fn is_intact(&self) -> bool {
        self.uid == self.hash()
    }

    /// The way it is computed is part of the file's format.
    fn hash(&self) -> i64 {
        let value = self.value.as_deref().unwrap_or_default();
        let texts = [&*self.author, &self.kind, &self.subject, value].map(str::as_bytes);
        let personal = [u8::from(self.personal)];
        let parts = texts.into_iter().chain([&personal[..]]);
        parts.fold(self.at as u64, |seed, part| xxh3_64_with_seed(part, seed)) as i64
    }

    /// Of two entries on one subject, the one with the greater order is the later.
    pub fn order(&self) -> (i64, i64) {
        (self.at, self.uid)
    }

    /// The id of the article that this entry is about, if it is about one.
    pub fn first_part(&self) -> &str {
        first_part(&self.subject)
    }

    /// What the entry says, if it is of the kind `F` and withdraws nothing.
    pub fn fact<F: Fact>(&self) -> Option<F> {
        let value = self.value.as_deref().filter(|_| self.kind == F::KIND)?;
        serde_json::from_str(value).ok()
    }

    pub(super) fn from_cells(cells: &Cells) -> Result<Self> {
        let entry = Self {
            uid: cells[1].as_i64()?,
            at: cells[2].as_i64()?,
            author: cells[3].as_str()?.to_owned(),
            kind: cells[4].as_str()?.to_owned(),
            personal: cells[5].as_i64()? != 0,
            subject: cells[6].as_str()?.to_owned(),
            value: cells[7].as_str_or_null()?.map(str::to_owned),
        };
        ensure!(entry.is_intact(), "an entry does not match its hash");
        Ok(entry)
    }

    /// Returns whether the entry was new.
    pub(super) fn insert(&self, db: &Connection, import: Option<ImportId>) -> Result<bool> {
        let cells = [
            integer(LOG.next_number(db)?),
            integer(self.uid),
            integer(self.at),
            self.author.as_str().into(),
            self.kind.as_str().into(),
            integer(self.personal),
            self.subject.as_str().into(),
            optional_text(&self.value),
            ImportId::cell(import),
        ];
        LOG.add(db, &cells)
    }
}
