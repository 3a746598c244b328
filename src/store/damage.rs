//! What was found damaged in a workspace, in words.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::types::ValueRef;

use super::entry::first_part;
use super::table::{ARTICLES, Cells, IMPORTS, LOCAL, LOG, Table};

/// The names in it come from the damaged row, so one of them may be the part that changed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Damage {
    /// The file is shorter than its header says.
    CutShort,
    /// SQLite's own pages or tables are out of order.
    Structure,
    Entry {
        kind: String,
        author: String,
        subject: String,
    },
    /// The row that holds an article's id, language, date and source.
    Article(String),
    Text(String),
    Setting(String),
    Import,
}

impl Damage {
    /// `None` for a row of a table that can be computed again.
    pub(super) fn of_row(table: Table, cells: &Cells) -> Option<Self> {
        let text = |column: usize| match cells.get(column) {
            Some(ValueRef::Text(bytes) | ValueRef::Blob(bytes)) => {
                let start = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
                first_part(&start).to_owned()
            }
            _ => "?".to_owned(),
        };
        match table {
            LOG => Some(Self::Entry {
                kind: text(4),
                author: text(3),
                subject: text(6),
            }),
            ARTICLES => Some(Self::Article(text(1))),
            LOCAL => Some(Self::Setting(text(0))),
            IMPORTS => Some(Self::Import),
            _ => None,
        }
    }

    /// A lost text harms no other row. After any other damage, a write could spread it.
    pub fn bars_writing(&self) -> bool {
        !matches!(self, Self::Text(_))
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::CutShort => write!(
                f,
                "the file is cut short, and what stood at its end is lost"
            ),
            Self::Structure => write!(f, "the structure of the file is damaged"),
            Self::Entry {
                kind,
                author,
                subject,
            } => write!(
                f,
                "the {kind} entry by “{author}” on “{subject}” is damaged and was set aside"
            ),
            Self::Article(id) => write!(
                f,
                "the id, language, date or source of article {id} is damaged and was set aside"
            ),
            Self::Text(id) => write!(f, "the text of article {id} is damaged or missing"),
            Self::Setting(key) => write!(f, "the setting “{key}” is damaged and was set aside"),
            Self::Import => write!(f, "the record of an import is damaged; its rows are kept"),
        }
    }
}

/// The damage that has been found in one file so far. Clones share it.
#[derive(Clone, Default)]
pub struct Findings(Arc<Mutex<BTreeSet<Damage>>>);

impl Findings {
    pub(super) fn extend(&self, damage: impl IntoIterator<Item = Damage>) {
        self.0.lock().extend(damage);
    }

    pub(super) fn remove(&self, damage: &Damage) {
        self.0.lock().remove(damage);
    }

    /// The gravest comes first.
    pub fn all(&self) -> Vec<Damage> {
        self.0.lock().iter().cloned().collect()
    }

    pub fn lack_text(&self, id: &str) -> bool {
        let found = self.0.lock();
        !found.is_empty() && found.contains(&Damage::Text(id.to_owned()))
    }

    pub fn count(&self) -> usize {
        self.0.lock().len()
    }

    pub(super) fn bar_writing(&self) -> bool {
        self.0.lock().iter().any(Damage::bars_writing)
    }
}

/// A line for each of the first `most` pieces of damage, and one that counts the rest.
pub fn describe(damage: &[Damage], most: usize) -> Vec<String> {
    let rest = damage.len().saturating_sub(most);
    let named = damage.iter().take(most).map(Damage::to_string);
    let counted = (rest > 0).then(|| format!("{rest} more texts or entries are damaged"));
    named.chain(counted).collect()
}
