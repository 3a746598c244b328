//! Tables whose rows carry a checksum.
//!
//! SQLite checks the shape of its pages, not what they say. So every row is written through
//! [`Table::put`] and read through [`Table::scan`], which never hands on a row that has changed.

use anyhow::Result;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension, Params, params_from_iter};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::damage::{Damage, Findings};

/// The cells of a row, without its checksum.
pub type Cells<'a> = [ValueRef<'a>];

const MOST_COLUMNS: usize = 13;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Table {
    pub name: &'static str,
    /// How many columns it has before the checksum.
    pub width: usize,
    /// Whether its first column is SQLite's own number for the row.
    pub is_numbered: bool,
}

pub const IMPORTS: Table = Table::new("imports", 2, true);
pub const ARTICLES: Table = Table::new("articles", 12, true);
pub const LOG: Table = Table::new("log", 9, true);
pub const LOCAL: Table = Table::new("local", 2, false);
pub const COMMITS: Table = Table::new("commits", 2, true);
pub const CACHE: Table = Table::new("cache", 3, false);

/// The tables that hold what cannot be computed again, apart from the texts.
pub const PRECIOUS: [Table; 4] = [IMPORTS, ARTICLES, LOG, LOCAL];

impl Table {
    const fn new(name: &'static str, width: usize, is_numbered: bool) -> Self {
        Self {
            name,
            width,
            is_numbered,
        }
    }

    /// The way it is computed is part of the file's format.
    pub fn checksum(self, cells: &Cells) -> i64 {
        let mix = |seed: u64, cell: &ValueRef| match *cell {
            ValueRef::Null => xxh3_64_with_seed(&[], seed),
            ValueRef::Integer(number) => xxh3_64_with_seed(&number.to_le_bytes(), seed ^ 1),
            ValueRef::Real(number) => xxh3_64_with_seed(&number.to_le_bytes(), seed ^ 2),
            ValueRef::Text(bytes) => xxh3_64_with_seed(bytes, seed ^ 3),
            ValueRef::Blob(bytes) => xxh3_64_with_seed(bytes, seed ^ 4),
        };
        cells.iter().fold(xxh3_64(self.name.as_bytes()), mix) as i64
    }

    /// The cells of `row` before its checksum, if they match it.
    pub fn verified<'a, 'b>(self, row: &'a Cells<'b>) -> Option<&'a Cells<'b>> {
        let (checksum, cells) = row.split_last()?;
        (cells.len() == self.width && *checksum == ValueRef::Integer(self.checksum(cells)))
            .then_some(cells)
    }

    /// A number that no row of this table has had, even one that was since removed.
    pub fn next_number(self, db: &Connection) -> Result<i64> {
        let mut highest = db.prepare_cached("SELECT seq FROM sqlite_sequence WHERE name = ?")?;
        let highest: Option<i64> = highest
            .query_row([self.name], |row| row.get(0))
            .optional()?;
        Ok(highest.unwrap_or(0).max(self.last_number(db)?) + 1)
    }

    pub fn last_number(self, db: &Connection) -> Result<i64> {
        let query = format!("SELECT ifnull(max(rowid), 0) FROM {}", self.name);
        Ok(db.prepare_cached(&query)?.query_row([], |row| row.get(0))?)
    }

    /// Adds a row, or replaces the one that has the same primary key.
    pub fn put(self, db: &Connection, cells: &Cells) -> Result<()> {
        self.insert("OR REPLACE", "", db, cells).map(drop)
    }

    /// Adds a row unless it repeats a unique column of another. Returns whether it was added.
    pub fn add(self, db: &Connection, cells: &Cells) -> Result<bool> {
        self.insert("", "ON CONFLICT DO NOTHING", db, cells)
    }

    fn insert(self, before: &str, after: &str, db: &Connection, cells: &Cells) -> Result<bool> {
        let (name, places) = (self.name, "?,".repeat(self.width));
        let statement = format!("INSERT {before} INTO {name} VALUES ({places}?) {after}");
        let checksum = ValueRef::Integer(self.checksum(cells));
        let row = cells.iter().copied().chain([checksum]);
        Ok(db
            .prepare_cached(&statement)?
            .execute(params_from_iter(row))?
            > 0)
    }

    /// Hands `take` each sound row that `clause` selects, and notes the others in `findings`.
    /// Returns how many rows there were of both sorts.
    pub fn scan(
        self,
        db: &Connection,
        (clause, parameters): (&str, impl Params),
        findings: &Findings,
        mut take: impl FnMut(&Cells) -> Result<()>,
    ) -> Result<usize> {
        self.scan_unchecked(db, (clause, parameters), |row| match self.verified(row) {
            Some(cells) => take(cells),
            None => {
                findings.extend(Damage::of_row(self, row));
                Ok(())
            }
        })
    }

    /// Hands `take` each row that `clause` selects, with all its columns.
    pub fn scan_unchecked(
        self,
        db: &Connection,
        (clause, parameters): (&str, impl Params),
        mut take: impl FnMut(&Cells) -> Result<()>,
    ) -> Result<usize> {
        let mut query = db.prepare_cached(&format!("SELECT * FROM {} {clause}", self.name))?;
        let width = query.column_count().min(MOST_COLUMNS);
        let (mut rows, mut count) = (query.query(parameters)?, 0);
        while let Some(row) = rows.next()? {
            let mut cells = [ValueRef::Null; MOST_COLUMNS];
            for (column, cell) in cells[..width].iter_mut().enumerate() {
                *cell = row.get_ref(column)?;
            }
            take(&cells[..width])?;
            count += 1;
        }
        Ok(count)
    }
}

pub fn integer(number: impl Into<i64>) -> ValueRef<'static> {
    ValueRef::Integer(number.into())
}

pub fn optional_text(text: &Option<String>) -> ValueRef<'_> {
    text.as_deref().into()
}
