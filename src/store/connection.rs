//! Connections to SQLite, and its errors in plain words.
//!
//! The file uses a rollback journal, not a write-ahead log: after every commit it is whole by
//! itself, so it can be mailed or moved even after a crash. In return writers shut readers out,
//! so every transaction is kept short.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::schema::{self, PAGE_BYTES, pragma};

/// Even a command that only reports opens for writing, so that SQLite can roll back what a crash left.
pub fn to_file(path: &Path, creates: bool) -> Result<Connection> {
    let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    flags.set(OpenFlags::SQLITE_OPEN_CREATE, creates);
    // An absolute path cannot be taken for `:memory:` or a URI.
    configured(Connection::open_with_flags(
        std::path::absolute(path)?,
        flags,
    )?)
}

pub fn in_memory() -> Result<Connection> {
    initialised(configured(Connection::open_in_memory()?)?)
}

/// An empty workspace in a file that SQLite removes when the connection closes.
pub fn temporary() -> Result<Connection> {
    let connection = configured(Connection::open("")?)?;
    connection.pragma_update(None, "temp_store", "FILE")?;
    initialised(connection)
}

fn configured(mut connection: Connection) -> Result<Connection> {
    // SQLite's own pauses grow to a tenth of a second, and would miss the short gaps between
    // the batches of another process's import.
    connection.busy_handler(Some(|tries| {
        std::thread::sleep(Duration::from_millis(1));
        tries < 10_000
    }))?;
    connection.set_prepared_statement_cache_capacity(64);
    // A workspace may come by mail, so nothing in its schema is trusted. A commit is the removal
    // of the journal, which only EXTRA makes sure of before a power cut; on macOS only `fullfsync`
    // reaches the disk. Deleted rows are zeroed, so that a repair can never bring one back.
    connection.execute_batch(
        "PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA;
         PRAGMA fullfsync = ON; PRAGMA secure_delete = FAST; PRAGMA cell_size_check = ON;
         PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16000;",
    )?;
    Ok(connection)
}

/// Makes an empty database a workspace.
pub fn initialised(mut connection: Connection) -> Result<Connection> {
    connection.pragma_update(None, "page_size", PAGE_BYTES as i64)?;
    // With this, an import that is taken back, as on a full disk, gives its space back too.
    // Preparing the pragma is enough in an empty file; running it would commit a file with no schema.
    connection.prepare("PRAGMA auto_vacuum = FULL")?;
    let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have been quicker.
    if pragma(&change, "application_id")? == 0 {
        schema::create(&change)?;
    }
    change.commit()?;
    Ok(connection)
}

/// Whether the error comes from the disk or from another program, and not from what the file holds.
pub fn is_circumstance(error: &anyhow::Error) -> bool {
    use ErrorCode::*;
    let of_sqlite = |code| {
        matches!(
            code,
            ReadOnly | DiskFull | SystemIoFailure | DatabaseBusy | CannotOpen | PermissionDenied
        )
    };
    error.is::<std::io::Error>() || code(error).is_some_and(of_sqlite)
}

fn code(error: &anyhow::Error) -> Option<ErrorCode> {
    (error.downcast_ref()).and_then(rusqlite::Error::sqlite_error_code)
}

pub fn plainly(error: anyhow::Error) -> anyhow::Error {
    anyhow!(match code(&error) {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
            "the file is damaged: `epimotif repair` saves what is sound in it"
        }
        Some(ErrorCode::ReadOnly) => "it is read-only, or was moved while open",
        Some(ErrorCode::DiskFull) => "the disk is full: free some space and try again",
        Some(ErrorCode::SystemIoFailure) => "the disk failed or is full",
        Some(ErrorCode::DatabaseBusy) => "another program keeps it locked: try again",
        Some(ErrorCode::CannotOpen) => "its folder is missing or read-only",
        _ => return error,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_is_told_to_reach_the_disk_on_macos_too() {
        let folder = tempfile::tempdir().unwrap();
        let db = to_file(&folder.path().join("new"), true).unwrap();
        let settings = ["fullfsync", "synchronous"].map(|name| pragma(&db, name).unwrap());
        assert_eq!(settings, [1, 3]);
    }
}
