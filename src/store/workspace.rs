//! A handle on a workspace's file, and its transactions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use parking_lot::{FairMutex, Mutex};
use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::commits::{self, Commit};
use super::connection::{self, plainly};
use super::damage::Findings;
use super::import::{ImportLock, unfinished};
use super::open::{Opened, open};
use super::verify::Depth;

pub const EXTENSION: &str = crate::output::WORKSPACE_EXTENSION;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// For commands that only report.
    Read,
    Write,
    /// As `Write`, making the file if there is none.
    Create,
}

/// A handle on the file. Clones share it, and can go to other threads.
#[derive(Clone)]
pub struct Workspace(Arc<Shared>);

struct Shared {
    /// The mutex is fair, so that a job which works in batches cannot keep a key waiting.
    session: FairMutex<Session>,
    import_lock: Mutex<Option<ImportLock>>,
    path: Option<PathBuf>,
    is_writable: bool,
    findings: Findings,
    remarks: Vec<String>,
}

struct Session {
    connection: Connection,
    last_seen: Commit,
}

impl Workspace {
    /// Whether `path` is meant as a workspace rather than a corpus.
    pub fn is_at(path: &Path) -> bool {
        !path.is_dir() && crate::output::is_workspace(path)
    }

    /// The workspace that belongs to a corpus file or folder: `news.epimotif` for `news.csv.gz`.
    pub fn beside(corpus: &Path) -> Result<PathBuf> {
        let mut path = std::path::absolute(corpus)?;
        if path.is_dir() {
            return Ok(path.canonicalize()?.with_added_extension(EXTENSION));
        }
        if path
            .extension()
            .is_some_and(|e| e.eq_ignore_ascii_case("gz"))
        {
            path.set_extension("");
        }
        Ok(path.with_extension(EXTENSION))
    }

    pub fn in_memory() -> Result<Self> {
        let opened = Opened {
            connection: connection::in_memory()?,
            is_writable: true,
            findings: Findings::default(),
            remarks: Vec::new(),
        };
        Self::around(opened, None)
    }

    /// A damaged file opens for reading, with what is sound in it. [`Self::findings`] names the rest.
    pub fn open(path: &Path, access: Access) -> Result<Self> {
        Self::open_checked(path, access, Depth::Usual)
    }

    pub(super) fn open_checked(path: &Path, access: Access, depth: Depth) -> Result<Self> {
        let workspace = open(path, access, depth)
            .and_then(|opened| Self::around(opened, Some(path.to_owned())))
            .map_err(plainly)
            .with_context(|| format!("cannot open the workspace {}", path.display()))?;
        // What is left does not count, so a full disk need not keep anyone from reading.
        let _ = unfinished::tidy(&workspace);
        Ok(workspace)
    }

    /// Runs `fill` on the workspace at `path`, made if need be. A failure leaves no empty one.
    pub fn fill<T>(path: &Path, fill: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let is_new = !path.exists();
        let outcome = Self::open(path, Access::Create).and_then(|workspace| fill(&workspace));
        // Another process may have made the same file, and be using it.
        let is_unused = || Self::open(path, Access::Read).and_then(|found| found.is_empty());
        let is_blank = |_| path.metadata().is_ok_and(|found| found.len() == 0);
        if outcome.is_err() && is_new && is_unused().unwrap_or_else(is_blank) {
            let _ = std::fs::remove_file(path);
        }
        outcome
    }

    fn around(opened: Opened, path: Option<PathBuf>) -> Result<Self> {
        let connection = opened.connection;
        connection.pragma_update(None, "query_only", !opened.is_writable)?;
        let last_seen = commits::latest(&connection, Commit::default())?;
        Ok(Self(Arc::new(Shared {
            session: FairMutex::new(Session {
                connection,
                last_seen,
            }),
            import_lock: Mutex::default(),
            path,
            is_writable: opened.is_writable,
            findings: opened.findings,
            remarks: opened.remarks,
        })))
    }

    /// `None` for a workspace in memory.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    pub fn is_writable(&self) -> bool {
        self.0.is_writable && !self.findings().bar_writing()
    }

    /// It may not be written to, and neither damage nor anything in its remarks is the cause.
    pub fn is_read_only(&self) -> bool {
        !self.0.is_writable && !self.findings().bar_writing() && self.remarks().is_empty()
    }

    /// The damage that has come to light so far. A text is checked only when it is read.
    pub fn findings(&self) -> &Findings {
        &self.0.findings
    }

    /// What to do about the findings, as a sentence.
    pub fn advice_on_damage(&self) -> String {
        let name = self.path().unwrap_or(Path::new("WORKSPACE")).display();
        match self.findings().bar_writing() {
            true => format!(
                "The rest can be read and exported, but nothing is written to the file: \
                 `epimotif repair {name} --output NEW.{EXTENSION}` makes a sound one."
            ),
            false => format!("`epimotif import {name} CORPUS` takes a lost text from its corpus."),
        }
    }

    /// What the user should hear about the opening, such as that the file was migrated.
    pub fn remarks(&self) -> &[String] {
        &self.0.remarks
    }

    /// Lets a write under way end and allows no more, so that the process can exit with jobs
    /// still running and leave no journal beside the file.
    pub fn close(&self) {
        let _ = (self.0.session.lock().connection).pragma_update(None, "query_only", true);
        self.unlock_imports();
    }

    /// Waits for any other import to end. The handle keeps the lock rather than the importer, so
    /// that closing can free it even while an import is stuck on its input.
    pub(super) fn lock_imports(&self) -> Result<()> {
        if let Some(path) = self.path().filter(|_| self.is_writable()) {
            let failure = || format!("cannot write {}", ImportLock::path_for(path).display());
            let lock = ImportLock::take(path, true).with_context(failure)?;
            *self.0.import_lock.lock() = lock;
        }
        Ok(())
    }

    pub(super) fn unlock_imports(&self) {
        *self.0.import_lock.lock() = None;
    }

    pub fn name(&self) -> String {
        let name = self.path().and_then(Path::file_name);
        name.map_or("the workspace".into(), |name| name.display().to_string())
    }

    /// Runs `read` on one consistent state of the file.
    pub(super) fn read<T>(&self, read: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        (|| read(&self.0.session.lock().connection.transaction()?))()
            .map_err(|error| self.blame(error, "cannot read"))
    }

    /// As [`Self::read`], failing if another file was copied over this one since it was opened.
    pub(super) fn read_if_not_replaced<T>(
        &self,
        read: impl FnOnce(&Transaction) -> Result<T>,
    ) -> Result<T> {
        (|| {
            let session = &mut *self.0.session.lock();
            let look = session.connection.transaction()?;
            session.last_seen = commits::latest(&look, session.last_seen)?;
            read(&look)
        })()
        .map_err(|error| self.blame(error, "cannot read"))
    }

    /// Runs `write` as one transaction, which is on disk when this returns.
    pub(super) fn write<T>(&self, write: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        if self.findings().bar_writing() {
            bail!("the file is damaged. {}", self.advice_on_damage());
        } else if !self.is_writable() {
            bail!(
                "the workspace is read-only: copy it to a place where you may write ({})",
                self.name()
            );
        }
        (|| {
            let session = &mut *self.0.session.lock();
            // SQLite trusts its cache of pages while a counter in the header is unchanged, and
            // another copy may have counted as far.
            session.connection.execute_batch("PRAGMA shrink_memory")?;
            let change =
                (session.connection).transaction_with_behavior(TransactionBehavior::Immediate)?;
            commits::latest(&change, session.last_seen)?;
            let result = write(&change)?;
            let commit = commits::add(&change)?;
            change.commit()?;
            session.last_seen = commit;
            Ok(result)
        })()
        .map_err(|error| self.blame(error, "cannot write to"))
    }

    fn blame(&self, error: anyhow::Error, action: &str) -> anyhow::Error {
        if error.is::<rusqlite::Error>() {
            plainly(error).context(format!("{action} {}", self.name()))
        } else {
            error
        }
    }
}
