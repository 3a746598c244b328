//! One import at a time.
//!
//! The lock is on a file beside the workspace. The system frees it when its holder dies, so
//! whoever has it knows that every unfinished import is dead.

use std::fs::File;
use std::path::{Path, PathBuf};

/// The right to import. Its file lasts only as long as it does.
pub(in crate::store) struct ImportLock {
    path: PathBuf,
    _lock: File,
}

impl ImportLock {
    /// The lock's file is beside the workspace itself, whatever link that was opened by.
    pub fn path_for(workspace: &Path) -> PathBuf {
        let path = workspace.canonicalize();
        (path.as_deref().unwrap_or(workspace)).with_added_extension("importing")
    }

    /// `None` if someone else has the lock and `waits` is false.
    pub fn take(workspace: &Path, waits: bool) -> std::io::Result<Option<Self>> {
        let path = Self::path_for(workspace);
        loop {
            let lock = File::create(&path)?;
            match waits {
                true => lock.lock()?,
                false if lock.try_lock().is_err() => return Ok(None),
                false => {}
            }
            // Whoever held it before removes the file on leaving, and a third may make it anew.
            if is_at(&lock, &path) {
                return Ok(Some(Self { path, _lock: lock }));
            }
        }
    }
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    matches!((file.metadata(), path.metadata()), (Ok(a), Ok(b)) if a.ino() == b.ino())
}

#[cfg(not(unix))]
fn is_at(_: &File, path: &Path) -> bool {
    path.exists()
}

impl Drop for ImportLock {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.path);
    }
}
