//! One row of a table or one JSON object: named values, and where they stand in their file.

use std::fmt::Display;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use serde_json::{Map, Value};

use crate::formats::read::CARRIED;
use crate::text::{fold, is_unspaced, printable};

/// The names of a table's columns, shared by its rows.
#[derive(Debug, Default)]
pub(in crate::formats::read) struct Header {
    /// Such as `news.csv, line`, ready for a number.
    pub place: String,
    pub names: Vec<String>,
    keys: Vec<String>,
    /// A bit for the length of each name. Every row is asked for dozens of names that it lacks.
    lengths: u64,
}

impl Header {
    pub fn new(place: &str, names: Vec<String>) -> Arc<Self> {
        Arc::new(Self {
            place: place.to_owned(),
            keys: names.iter().map(|name| key(name)).collect(),
            lengths: (names
                .iter()
                .map(|name| length_bit(name) | length_bit(name.trim())))
            .fold(0, |bits, bit| bits | bit),
            names,
        })
    }

    /// The columns that have one of these keys, in the order of the keys.
    pub fn find(&self, keys: &[impl AsRef<str>]) -> Vec<usize> {
        let columns = || self.keys.iter().enumerate();
        (keys.iter())
            .flat_map(|wanted| columns().filter(move |(_, key)| *key == wanted.as_ref()))
            .map(|(index, _)| index)
            .collect()
    }

    /// Whether these are its names, in any order.
    pub fn has_just<'a>(&self, names: impl Iterator<Item = &'a str>) -> bool {
        let mut theirs: Vec<String> = names.map(key).collect();
        let mut own: Vec<&String> = self.keys.iter().collect();
        theirs.sort();
        own.sort();
        theirs.iter().eq(own)
    }

    pub fn listed(&self) -> String {
        let names = self.names.iter().filter(|name| !name.is_empty());
        let names: Vec<_> = names.take(30).map(|name| quoted(name)).collect();
        names.join(", ")
    }
}

fn length_bit(name: &str) -> u64 {
    1 << name.len().min(63)
}

/// A name without its case, accents, spaces and punctuation: `Published At` is `published_at`.
pub(in crate::formats::read) fn key(name: &str) -> String {
    let mut key = fold(name);
    key.retain(char::is_alphanumeric);
    key
}

/// Whether a column has a tool's name for it, whatever a spreadsheet did to its case and underscores.
pub(in crate::formats::read) fn is_named(column: &str, name: &str) -> bool {
    let plain = |byte: u8| {
        if byte == b' ' {
            b'_'
        } else {
            byte.to_ascii_lowercase()
        }
    };
    column.len() >= name.len() && column.trim().bytes().map(plain).eq(name.bytes().map(plain))
}

/// A value as a message shows it: in quotes, on one line, and short.
pub(in crate::formats::read) fn quoted(value: &str) -> String {
    let shown = &value[..value.floor_char_boundary(60)];
    let cut = if shown.len() < value.len() { "…" } else { "" };
    format!("\"{}{cut}\"", printable(shown))
}

/// Whether a cell says that there is no value, as R, pandas, SQL and people write it.
pub(in crate::formats::read) fn is_missing(value: &str) -> bool {
    let spellings = [
        "", "-", "–", "—", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n", "<na>",
    ];
    (spellings.iter()).any(|spelling| value.eq_ignore_ascii_case(spelling))
}

/// Whether a cell holds running words, rather than a name, a code or an address.
pub(in crate::formats::read) fn is_prose(cell: &str) -> bool {
    let start = &cell[..cell.floor_char_boundary(400)];
    start
        .split_whitespace()
        .filter(|word| word.contains(char::is_alphabetic))
        .count()
        > 2
        || start.chars().filter(|&c| is_unspaced(c)).count() > 6
}

#[derive(Clone, Debug)]
pub struct Row {
    pub(in crate::formats::read) header: Arc<Header>,
    /// Numbers and booleans are held as strings, as a table would give them.
    pub(in crate::formats::read) cells: Vec<Value>,
    pub(in crate::formats::read) number: usize,
}

impl Row {
    /// `header` is that of the object before, and is replaced if this one's fields differ.
    pub(in crate::formats::read) fn of_object(
        header: &mut Arc<Header>,
        fields: Map<String, Value>,
        number: usize,
    ) -> Self {
        if !fields.keys().eq(&header.names) {
            *header = Header::new(&header.place, fields.keys().cloned().collect());
        }
        let as_cell = |(_, value)| match value {
            Value::Number(number) => Value::String(number.to_string()),
            Value::Bool(flag) => Value::String(flag.to_string()),
            other => other,
        };
        Self {
            header: header.clone(),
            cells: fields.into_iter().map(as_cell).collect(),
            number,
        }
    }

    /// The first of these columns that has a value. Case, spaces and punctuation are ignored.
    pub fn get(&self, names: &[&str]) -> Option<&str> {
        self.first(&self.columns_named(names))
    }

    /// As [`Self::get`], with an error that names the row and the columns that there are.
    pub fn require(&self, names: &[&str]) -> Result<&str> {
        self.get(names)
            .ok_or_else(|| match self.columns_named(names).first() {
                Some(&column) => {
                    self.error(format!("{} is empty", quoted(&self.header.names[column])))
                }
                None => self.error(format!(
                    "no column is named {}. The columns are {}",
                    names.join(" or "),
                    self.header.listed()
                )),
            })
    }

    /// Whether there is such a column, empty or not.
    pub fn has(&self, names: &[&str]) -> bool {
        !self.columns_named(names).is_empty()
    }

    /// A field of a JSON object that may be a list or another object.
    pub fn value(&self, name: &str) -> Option<&Value> {
        if self.header.lengths & length_bit(name) == 0 {
            return None;
        }
        let names = || self.header.names.iter();
        let exact = names().position(|own| own == name);
        let column = exact.or_else(|| names().position(|own| is_named(own, name)))?;
        self.cells.get(column).filter(|value| !value.is_null())
    }

    /// The columns' names as the file writes them.
    pub fn columns(&self) -> &[String] {
        &self.header.names
    }

    /// Such as `news.csv, line 7`.
    pub fn place(&self) -> String {
        format!("{} {}", self.header.place, self.number)
    }

    /// An error that names this row.
    pub fn error(&self, cause: impl Display) -> anyhow::Error {
        anyhow!("{}: {cause}", self.place())
    }

    pub(in crate::formats::read) fn first(&self, columns: &[usize]) -> Option<&str> {
        self.texts(columns).find(|text| !text.is_empty())
    }

    /// Whether a column whose name could mean the text holds an id or a file's name instead.
    pub(in crate::formats::read) fn holds_reference(&self, column: usize) -> bool {
        let is_word = |cell: &str| cell.is_ascii() && !cell.contains(char::is_whitespace);
        matches!(
            &*self.header.keys[column],
            "article" | "story" | "document" | "message"
        ) && self.first(&[column]).is_some_and(is_word)
    }

    /// Whether we wrote the row. Its text is then clean, and must come back as it is.
    pub(in crate::formats::read) fn is_own_export(&self) -> bool {
        let is_native = |labels: &Value| {
            (labels.as_array()).is_some_and(|all| all.iter().all(|it| it.get("verdict").is_some()))
        };
        let is_own = |name: &String| is_named(name, CARRIED) || is_named(name, "disease_typed");
        self.columns().iter().any(is_own) || self.value("labels").is_some_and(is_native)
    }

    /// As [`Self::first`], passing over `N/A` and its kin.
    pub(in crate::formats::read) fn given(&self, columns: &[usize]) -> Option<&str> {
        self.texts(columns).find(|text| !is_missing(text))
    }

    fn texts<'a, 'c>(
        &'a self,
        columns: &'c [usize],
    ) -> impl Iterator<Item = &'a str> + use<'a, 'c> {
        (columns.iter()).filter_map(|&column| Some(self.cells.get(column)?.as_str()?.trim()))
    }

    fn columns_named(&self, names: &[&str]) -> Vec<usize> {
        let keys: Vec<_> = names.iter().map(|name| key(name)).collect();
        self.header.find(&keys)
    }
}
