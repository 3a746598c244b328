//! Opening a file in whatever state it is: new, sound, of an earlier format, or damaged.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use rusqlite::Connection;

use super::damage::{Damage, Findings};
use super::recovery::{migrate, salvage};
use super::schema::{self, APPLICATION_ID, FORMAT, pragma};
use super::verify::{Condition, Depth, examine};
use super::{Access, connection};

const FOREIGN: &str = "it is not an epimotif workspace";

/// The error for a file that a later release wrote.
#[derive(Debug)]
pub struct NewerFormat(i64);

impl std::fmt::Display for NewerFormat {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "it has format {}, and this epimotif reads up to format {FORMAT}: install a newer \
             one, or run `epimotif repair` if no newer one has touched the file",
            self.0
        )
    }
}

/// A connection to tables of the present format.
pub struct Opened {
    pub connection: Connection,
    pub is_writable: bool,
    pub findings: Findings,
    /// What the user should hear about the opening.
    pub remarks: Vec<String>,
}

pub fn open(path: &Path, access: Access, depth: Depth) -> Result<Opened> {
    let found = std::fs::metadata(path).ok();
    ensure!(!path.is_dir(), "it is a folder");
    ensure!(
        found.is_some() || access == Access::Create,
        "there is no such file"
    );
    ensure!(found.as_ref().is_none_or(|file| file.is_file()), FOREIGN);
    let is_blank = found.as_ref().is_none_or(|file| file.len() == 0);
    // SQLite is kept from other programs' files, whose journals it would replay.
    let is_ours = is_blank || crate::database::application_id(path) == Some(APPLICATION_ID);
    let is_protected = found.is_some_and(|file| file.permissions().readonly());
    let access = if is_protected { Access::Read } else { access };
    let damage = match is_ours.then(|| through_sqlite(path, access, depth)) {
        Some(Ok(Ok(opened))) => return Ok(opened),
        Some(Ok(Err(damage))) => damage,
        Some(Err(error)) if error.is::<NewerFormat>() || connection::is_circumstance(&error) => {
            return Err(error);
        }
        Some(Err(_)) | None => Damage::Structure,
    };
    let findings = Findings::default();
    findings.extend([damage]);
    let Some(connection) = salvage::read(path, &findings)? else {
        bail!(match is_ours && !is_blank {
            true =>
                "the file is damaged, and nothing in it is sound: `epimotif repair` can still \
                     use the backups",
            false => FOREIGN,
        });
    };
    Ok(Opened {
        connection,
        is_writable: false,
        findings,
        remarks: Vec::new(),
    })
}

/// The inner error is damage that keeps SQLite from reading the file.
fn through_sqlite(path: &Path, access: Access, depth: Depth) -> Result<Result<Opened, Damage>> {
    let mut db = connection::to_file(path, access == Access::Create)?;
    let is_writable = access != Access::Read && !db.is_readonly("main")?;
    if is_writable && access == Access::Create && pragma(&db, "page_count")? == 0 {
        db = connection::initialised(db)?;
    }
    let findings = Findings::default();
    let condition = {
        let look = db.transaction()?;
        // The first read takes the lock, and only then is the file's length that of a whole state.
        pragma(&look, "user_version")?;
        match examine(&look, path.metadata()?.len(), depth, &findings)? {
            // A repair believes the tables rather than the header.
            Condition::Newer(_)
                if depth == Depth::Whole
                    && (schema::is_current(&look)? || migrate::has_old_tables(&look)?) =>
            {
                Condition::Broken(Damage::Structure)
            }
            condition => condition,
        }
    };
    let mut opened = Opened {
        connection: db,
        is_writable,
        findings,
        remarks: Vec::new(),
    };
    match condition {
        Condition::Readable(FORMAT) => {}
        Condition::Readable(_) => migrate::bring_up_to_date(&mut opened, path)?,
        Condition::Newer(format) => bail!(NewerFormat(format)),
        Condition::Broken(damage) => return Ok(Err(damage)),
    }
    Ok(Ok(opened))
}
