//! A hidden file that takes its real name once it is complete.
//!
//! A process that is killed cannot remove its draft, so the next write to the folder does. To tell
//! such a draft from one that is being written, each has a lock file beside it, which the system
//! unlocks when its holder dies. The lock is not on the draft itself, because a draft may be a
//! database, which SQLite locks in its own way.

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

const PREFIX: &str = ".epimotif-draft-";
const LOCK: &str = ".lock";

/// Dropping a draft removes it.
pub struct Draft {
    // Fields drop in this order, so a draft is never without its lock.
    file: TempPath,
    _lock: NamedTempFile,
}

impl Draft {
    /// Makes an empty draft in `folder`, and clears away those that dead processes left there.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let folder = match folder == Path::new("") {
            true => Path::new("."),
            false => folder,
        };
        clear_abandoned(folder);
        let lock = new_lock(folder)?;
        let path = lock.path().with_extension("");
        File::create_new(&path)?;
        Ok(Self {
            file: TempPath::try_from_path(path)?,
            _lock: lock,
        })
    }

    pub fn path(&self) -> &Path {
        &self.file
    }

    /// Moves the draft to `target`, replacing any file that is there.
    pub fn persist(self, target: &Path) -> io::Result<()> {
        Ok(self.file.persist(target)?)
    }

    /// Moves the draft to `target`, and fails if a file is there.
    pub fn persist_noclobber(self, target: &Path) -> io::Result<()> {
        Ok(self.file.persist_noclobber(target)?)
    }
}

fn new_lock(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let lock = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(LOCK)
            .make_in(folder, |path| File::create_new(path))?;
        // On a file system without locks nobody can take this one either, so the draft is safe.
        let _ = lock.as_file().lock();
        // Before it was locked, another process may have taken it for abandoned and removed it.
        if lock.path().try_exists()? {
            return Ok(lock);
        }
    }
}

/// Whatever cannot be removed is left, as it is no reason to fail a write.
fn clear_abandoned(folder: &Path) {
    for name in draft_files(folder) {
        if let Some(draft) = name.strip_suffix(LOCK)
            && let Ok(lock) = File::options().write(true).open(folder.join(&name))
            && lock.try_lock().is_ok()
        {
            // A database may have left a journal too. The lock goes last, in case this is killed.
            let own = draft_files(folder).filter(|own| own.starts_with(draft) && *own != name);
            for file in own.chain([name.clone()]) {
                let _ = fs::remove_file(folder.join(file));
            }
        }
    }
}

/// The names of the drafts in `folder`, and of the files that belong to them.
fn draft_files(folder: &Path) -> impl Iterator<Item = String> {
    let is_file = |entry: &DirEntry| entry.file_type().is_ok_and(|kind| kind.is_file());
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(is_file)
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| name.starts_with(PREFIX))
}
