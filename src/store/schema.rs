//! The tables of a workspace, and the numbers in its header.

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::Connection;

use super::commits;
use super::table::LOCAL;

pub const APPLICATION_ID: i32 = i32::from_be_bytes(*b"EpMf");
pub const FORMAT: i64 = 2;
/// It is fixed, so that a damaged file can be read without trusting its header.
pub const PAGE_BYTES: usize = 4096;

/// The setting that tells one workspace and its copies from all others.
pub const IDENTITY: &str = "identity";

/// Every table but that of the texts.
pub const TABLES: &str = include_str!("schema.sql");

/// The texts stand apart from the articles, so that opening a workspace reads none. Their table is
/// the same in every format, so that a migration need not copy them.
const TEXTS: &str = "CREATE TABLE texts (
    row INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    text TEXT NOT NULL
) STRICT";

pub fn pragma(db: &Connection, name: &str) -> Result<i64> {
    Ok(db.pragma_query_value(None, name, |row| row.get(0))?)
}

/// Makes an empty database a workspace. `db` is in a transaction.
pub fn create(db: &Connection) -> Result<()> {
    db.execute_batch(TABLES)?;
    db.execute_batch(TEXTS)?;
    seal(db)
}

/// Marks a database that has the present tables as a workspace of the present format.
pub fn seal(db: &Connection) -> Result<()> {
    let identity = format!("{:016x}", fastrand::u64(..));
    LOCAL.put(db, &[IDENTITY.into(), identity.as_str().into()])?;
    commits::add(db)?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(db.pragma_update(None, "user_version", FORMAT)?)
}

/// Whether the database defines every table as the present format does, and has no trigger.
pub fn is_current(db: &Connection) -> Result<bool> {
    let model = Connection::open_in_memory()?;
    model.execute_batch(TABLES)?;
    model.execute_batch(TEXTS)?;
    let triggers = "SELECT 1 FROM sqlite_schema WHERE type = 'trigger'";
    Ok(definitions(db)?.is_superset(&definitions(&model)?) && !db.prepare(triggers)?.exists([])?)
}

fn definitions(db: &Connection) -> Result<BTreeSet<String>> {
    let mut query = db.prepare("SELECT sql FROM sqlite_schema WHERE sql NOT NULL")?;
    let statements = query.query_map([], |row| row.get::<_, String>(0))?;
    let unspaced = statements.map(|sql| sql.map(|sql| sql.replace(char::is_whitespace, "")));
    Ok(unspaced.collect::<Result<_, _>>()?)
}
