//! Telling a sound workspace from a damaged or newer one, before anything is written to it.

use anyhow::Result;
use rusqlite::Connection;

use super::damage::{Damage, Findings};
use super::packs;
use super::schema::{self, FORMAT, pragma};
use super::table::PRECIOUS;

/// A larger file would take too long to check whole at every opening. Its rows and texts are still
/// checked as they are read.
const WHOLE_CHECK_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Usual,
    /// The whole file is checked, however large it is.
    Whole,
}

pub enum Condition {
    /// SQLite can be trusted to find every row of this format.
    Readable(i64),
    Newer(i64),
    Broken(Damage),
}

/// `db` is in a transaction, so that no other process changes the file meanwhile, and `bytes` is
/// the file's length in that transaction. Rows that fail their checksum go to `findings`.
pub fn examine(
    db: &Connection,
    bytes: u64,
    depth: Depth,
    findings: &Findings,
) -> Result<Condition> {
    let format = pragma(db, "user_version")?;
    if format > FORMAT {
        return Ok(Condition::Newer(format));
    }
    // SQLite would fill a last page that was cut short with zeros.
    if bytes < (pragma(db, "page_count")? * pragma(db, "page_size")?) as u64 {
        return Ok(Condition::Broken(Damage::CutShort));
    }
    let is_whole = depth == Depth::Whole || bytes <= WHOLE_CHECK_BYTES;
    let checks: &[&str] = match is_whole {
        true => &["integrity_check(1)"],
        false => &["integrity_check(local)", "quick_check(imports)"],
    };
    let mut is_sound = format == 1 || (format == FORMAT && schema::is_current(db)?);
    for check in checks {
        let answer = || {
            db.query_row(&format!("PRAGMA {check}"), [], |row| {
                row.get::<_, String>(0)
            })
        };
        is_sound = is_sound && answer()? == "ok";
    }
    if is_sound && !is_whole {
        let packed = if format == FORMAT {
            packs::last_row(db)?
        } else {
            0
        };
        for (table, after) in [("articles", packed), ("log", 0)] {
            // A page that has lost a row is told by the table's index, which has not.
            let count = |how: &str| {
                let query = format!("SELECT count(*) FROM {table} {how} WHERE rowid > ?");
                db.query_row(&query, [after], |row| row.get::<_, i64>(0))
            };
            is_sound &=
                count("NOT INDEXED")? == count(&format!("INDEXED BY sqlite_autoindex_{table}_1"))?;
        }
    }
    if !is_sound {
        return Ok(Condition::Broken(Damage::Structure));
    }
    if is_whole && format == FORMAT {
        rows(db, findings)?;
        // Only a reading of the raw pages can mend an article's row.
        let mut all = findings.all().into_iter().filter(|_| depth == Depth::Whole);
        if let Some(article) = all.find(|damage| matches!(damage, Damage::Article(_))) {
            return Ok(Condition::Broken(article));
        }
    }
    Ok(Condition::Readable(format))
}

/// Checks every row that cannot be computed again.
fn rows(db: &Connection, findings: &Findings) -> Result<()> {
    for table in PRECIOUS {
        table.scan(db, ("", []), findings, |_| Ok(()))?;
    }
    Ok(())
}
