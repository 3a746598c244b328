//! Noticing that another file was copied over an open workspace.
//!
//! SQLite notices a file that is moved or renamed over, but not one that is overwritten in place.
//! So every transaction leaves a random token, and a handle looks for the last one that it saw.

use anyhow::{Result, ensure};
use rusqlite::{Connection, OptionalExtension};

use super::table::{COMMITS, integer};

const KEPT: i64 = 200;

const REPLACED: &str = "another copy was written over the workspace while it was open: quit, and \
    run `epimotif repair` on it to bring your latest labels back from the backups";

#[derive(Clone, Copy, Default)]
pub struct Commit {
    id: i64,
    token: i64,
}

pub fn add(db: &Connection) -> Result<Commit> {
    let (id, token) = (COMMITS.last_number(db)? + 1, fastrand::i64(..));
    COMMITS.add(db, &[integer(id), integer(token)])?;
    (db.prepare_cached("DELETE FROM commits WHERE id <= ?")?).execute([id - KEPT])?;
    Ok(Commit { id, token })
}

/// The file's latest commit. It is an error if the file does not descend from `seen`.
pub fn latest(db: &Connection, seen: Commit) -> Result<Commit> {
    let find = |clause: &str| -> Result<Option<Commit>> {
        let mut query = db.prepare_cached(&format!("SELECT id, token FROM commits {clause}"))?;
        let found = query
            .query_row([seen.id], |row| row.try_into())
            .optional()?;
        Ok(found.map(|(id, token)| Commit { id, token }))
    };
    if seen.id > 0 {
        // Where only later commits are left, others have written so much that ours was dropped.
        let descends = find("WHERE id >= ? ORDER BY id LIMIT 1")?
            .is_some_and(|next| next.id > seen.id || next.token == seen.token);
        ensure!(descends, REPLACED);
    }
    Ok(find("WHERE id >= ? ORDER BY id DESC LIMIT 1")?.unwrap_or(seen))
}
