//! Imports that have not finished, and clearing away those that never will.
//!
//! This is the only code that deletes an article or an entry. It does so only where both the row
//! and the record of its import pass their checksums.

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::Connection;
use rusqlite::types::ValueRef;

use crate::store::Workspace;
use crate::store::damage::Findings;
use crate::store::import::ImportLock;
use crate::store::table::{ARTICLES, Cells, IMPORTS, LOG, integer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImportId(pub(in crate::store) i64);

impl ImportId {
    pub(in crate::store) fn cell(import: Option<Self>) -> ValueRef<'static> {
        import.map_or(ValueRef::Null, |import| integer(import.0))
    }

    /// The import that brought a row of the articles or of the log.
    pub(in crate::store) fn of_row(cells: &Cells) -> Option<Self> {
        cells.last()?.as_i64().ok().map(Self)
    }
}

pub(in crate::store) fn begin(db: &Connection) -> Result<ImportId> {
    let id = IMPORTS.next_number(db)?;
    IMPORTS.add(db, &[integer(id), integer(false)])?;
    Ok(ImportId(id))
}

pub(in crate::store) fn finish(db: &Connection, import: ImportId) -> Result<()> {
    IMPORTS.put(db, &[integer(import.0), integer(true)])
}

/// Removes the record of an import that has no rows.
pub(in crate::store) fn forget(db: &Connection, import: ImportId) -> Result<()> {
    db.execute("DELETE FROM imports WHERE id = ?", [import.0])?;
    Ok(())
}

/// The imports whose rows do not count. One whose record is damaged is not among them.
pub(in crate::store) fn imports(
    db: &Connection,
    findings: &Findings,
) -> Result<BTreeSet<ImportId>> {
    let mut unfinished = BTreeSet::new();
    IMPORTS.scan(db, ("WHERE finished IS NOT 1", []), findings, |cells| {
        unfinished.insert(ImportId(cells[0].as_i64()?));
        Ok(())
    })?;
    Ok(unfinished)
}

/// Clears away what a killed import left, unless one is running.
pub(in crate::store) fn tidy(workspace: &Workspace) -> Result<()> {
    let Some(path) = workspace.path().filter(|_| workspace.is_writable()) else {
        return Ok(());
    };
    let any = || workspace.read(|db| imports(db, workspace.findings()));
    if (ImportLock::path_for(path).exists() || !any()?.is_empty())
        && let Some(_lock) = ImportLock::take(path, false)?
    {
        discard(workspace)?;
    }
    Ok(())
}

/// The caller holds the [`ImportLock`]. The work is done in small steps, so that labelling goes on
/// and a nearly full disk can hold the journal.
pub(in crate::store) fn discard(workspace: &Workspace) -> Result<()> {
    let findings = workspace.findings();
    for import in workspace.read(|db| imports(db, findings))? {
        for table in [LOG, ARTICLES] {
            let delete = format!("DELETE FROM {} WHERE rowid = ?", table.name);
            let step = |db: &Connection| {
                let mut rows = Vec::new();
                let clause = "WHERE import = ? ORDER BY rowid DESC LIMIT 200";
                table.scan(db, (clause, [import.0]), findings, |cells| {
                    rows.push(cells[0].as_i64()?);
                    Ok(())
                })?;
                for row in &rows {
                    db.prepare_cached(&delete)?.execute([row])?;
                }
                Ok(rows.len())
            };
            while workspace.write(|db| step(db))? > 0 {}
        }
        workspace.write(|db| forget(db, import))?;
    }
    Ok(())
}
