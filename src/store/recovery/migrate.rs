//! From format 1 to the present one.
//!
//! Format 1 has the same columns without checksums. It did not mark the labels that a verdict gave
//! to an article's copies, and it kept what its random draws were made from outside the log.
//! [`upgrade`] depends only on a file's contents, so copies that are migrated apart still merge.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rusqlite::{Connection, TransactionBehavior};
use rustc_hash::{FxHashMap, FxHashSet};

use super::contents::Contents;
use crate::corpus::Label;
use crate::store::connection::{is_circumstance, plainly};
use crate::store::import::ImportLock;
use crate::store::open::Opened;
use crate::store::schema::{self, FORMAT, TABLES, pragma};
use crate::store::table::PRECIOUS;
use crate::store::{Change, Cohort, Entry, IdHash};
use crate::text::counted;

/// The setting that held how many articles the workspace had at its past draws, rising.
const SIZES_AT_DRAWS: &str = "articles at draws";
/// The kind of entry that lists the ids of the articles that an annotator was given.
const SHARE: &str = "share";

pub fn has_old_tables(db: &Connection) -> Result<bool> {
    let width = |name| db.prepare(&format!("SELECT * FROM {name}"));
    let has = |table: &crate::store::table::Table| {
        width(table.name).is_ok_and(|all| all.column_count() == table.width)
    };
    Ok(PRECIOUS.iter().all(has))
}

/// Migrates a file that may be written to, after copying it. Any other is left as it is, and is
/// read through temporary tables of the present format.
pub fn bring_up_to_date(opened: &mut Opened, path: &Path) -> Result<()> {
    anyhow::ensure!(
        has_old_tables(&opened.connection)?,
        "the tables are not those of format 1"
    );
    // Dropping the table of articles would otherwise take the texts with it.
    (opened.connection).pragma_update(None, "foreign_keys", false)?;
    if opened.is_writable {
        match in_place(&mut opened.connection, path) {
            Ok(remarks) => opened.remarks = remarks,
            Err(error) if is_circumstance(&error) => {
                opened.is_writable = false;
                opened.remarks.push(format!(
                    "The workspace is open for reading only, since it could not be brought from \
                     format 1 to format {FORMAT}: {:#}.",
                    plainly(error)
                ));
            }
            Err(error) => return Err(error),
        }
    }
    if !opened.is_writable {
        let look = opened.connection.transaction()?;
        if pragma(&look, "user_version")? != FORMAT {
            let mut contents = read(&look)?;
            contents.drop_killed_import(path);
            upgrade(&mut contents);
            look.execute_batch(&TABLES.replace("CREATE TABLE", "CREATE TEMP TABLE"))?;
            contents.write(&look)?;
        }
        look.commit()?;
    }
    Ok((opened.connection).pragma_update(None, "foreign_keys", true)?)
}

/// It fails on a row that is damaged, and the file is then salvaged instead.
fn read(db: &Connection) -> Result<Contents> {
    let mut contents = Contents::default();
    for table in PRECIOUS {
        table.scan_unchecked(db, ("", []), |cells| contents.take(table, cells))?;
    }
    Ok(contents)
}

/// Returns what to tell the user.
fn in_place(db: &mut Connection, path: &Path) -> Result<Vec<String>> {
    // The lock's own file would pass for the trace of a killed import, so this is read first. It
    // also keeps a damaged file from being copied.
    let mut killed = read(&*db.transaction()?)?;
    let was_killed =
        ImportLock::path_for(path).exists() && !killed.drop_killed_import(path).is_empty();
    drop(killed);
    // While an earlier release is importing into the file, this waits.
    let _lock = was_killed
        .then(|| ImportLock::take(path, true))
        .transpose()?;

    let change = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have been quicker.
    if pragma(&change, "user_version")? == FORMAT {
        return Ok(Vec::new());
    }
    let backup = copy_beside(path)?;
    let mut contents = read(&change)?;
    for row in contents.drop_killed_import(path) {
        change.execute("DELETE FROM texts WHERE row = ?", [row])?;
    }
    let spread = upgrade(&mut contents);
    let old_tables = PRECIOUS.map(|table| table.name).into_iter();
    for name in old_tables.chain(["scores", "cache"]) {
        change.execute_batch(&format!("DROP TABLE {name}"))?;
    }
    change.execute_batch(TABLES)?;
    contents.write(&change)?;
    schema::seal(&change)?;
    anyhow::ensure!(
        schema::is_current(&change)?,
        "the table of texts is damaged"
    );
    change.commit()?;

    let name = backup.file_name().unwrap_or_default().display();
    let mut remarks = vec![format!(
        "The workspace now has format {FORMAT}. A copy in format 1 is kept as {name}."
    )];
    remarks.extend((spread > 0).then(|| {
        format!(
            "Verdicts on other articles gave it {}; the Team screen lists the doubtful ones.",
            counted(spread, "label")
        )
    }));
    Ok(remarks)
}

/// Copies the database to a new file beside it. The caller's transaction keeps writers out and has
/// changed nothing yet. The copy is made by SQLite, since opening the file in any other way would
/// drop that transaction's lock.
fn copy_beside(path: &Path) -> Result<PathBuf> {
    let path = path.canonicalize()?;
    let draft = path.with_added_extension("copying");
    // Only a migration that was killed leaves a file of this name.
    let _ = fs::remove_file(&draft);
    let draft = tempfile::TempPath::try_from_path(draft)?;
    let name = draft.as_os_str().as_encoded_bytes();
    crate::store::connection::to_file(&path, false)?
        .execute("VACUUM INTO CAST(? AS TEXT)", [name])?;
    fs::set_permissions(&draft, path.metadata()?.permissions())?;
    fs::File::options().write(true).open(&draft)?.sync_all()?;
    let numbered = |nth| match nth {
        1 => path.with_added_extension("format-1"),
        _ => path.with_added_extension(format!("format-1-{nth}")),
    };
    let backup = (1..).map(numbered).find(|name| !name.exists());
    let backup = backup.context("every name is taken")?;
    (draft.persist_noclobber(&backup)).map_err(|failed| failed.error)?;
    Ok(backup)
}

/// Says in the present format's terms what format 1 left unsaid. Returns how many articles got a
/// label from a verdict on another.
pub fn upgrade(contents: &mut Contents) -> usize {
    let spread = mark_spread_labels(contents);
    for cohort in cohorts(contents) {
        contents.add_entry(cohort);
    }
    contents.local.remove(SIZES_AT_DRAWS);
    spread
}

/// One key gave all its labels the same time, and wrote their entries a microsecond apart with the
/// article on screen first. A label from a file has an entry with exactly the label's own time.
fn mark_spread_labels(contents: &mut Contents) -> usize {
    let mut entries: Vec<&mut Entry> = contents.entries_mut().collect();
    entries.sort_by_key(|entry| entry.order());
    // The key is an author and the time of a label.
    let mut seen_articles = FxHashMap::<_, String>::default();
    let (mut from_files, mut spread) = (FxHashSet::default(), FxHashSet::default());
    for entry in entries {
        let Some((at, mut label)) = entry
            .fact()
            .and_then(|label: Label| Some((label.at?, label)))
        else {
            continue;
        };
        let key = (entry.author.clone(), at);
        if entry.at == at.timestamp_micros() {
            from_files.insert((key.clone(), entry.subject.clone()));
        }
        let is_from_file = from_files.contains(&(key.clone(), entry.subject.clone()));
        match seen_articles.entry(key) {
            Vacant(place) => drop(place.insert(entry.subject.clone())),
            Occupied(seen) if *seen.get() != entry.subject && !is_from_file => {
                label.copied_from = Some(seen.get().clone());
                label.saw_detector = false;
                spread.insert(entry.subject.clone());
                *entry = Entry::new(entry.at, &entry.author, Change::set(&entry.subject, &label));
            }
            Occupied(_) => {}
        }
    }
    spread.len()
}

/// The batches of articles between this copy's draws, and each share that its annotator drew from.
/// Draws of which nothing else is known are taken to have been made from all the articles.
fn cohorts(contents: &Contents) -> Vec<Entry> {
    let is_draw = |entry: &&Entry| entry.label().is_some_and(|label| label.drawn_at_random);
    let draws = contents.entries().filter(is_draw);
    let draws: FxHashSet<_> = draws
        .map(|entry| (&*entry.author, &*entry.subject))
        .collect();
    let all: Vec<IdHash> = contents
        .articles()
        .map(|article| IdHash::of(article.id()))
        .collect();
    let mut cohorts = Vec::new();

    let sizes = contents.local.get(SIZES_AT_DRAWS);
    let sizes: Option<Vec<usize>> = sizes.and_then(|list| serde_json::from_str(list).ok());
    let mut start = 0;
    for size in sizes.into_iter().flatten() {
        let end = size.clamp(start, all.len());
        cohorts.extend(Cohort::entry(all[start..end].iter().copied()));
        start = end;
    }
    for share in contents.entries().filter(|entry| entry.kind == SHARE) {
        let ids = serde_json::from_str::<Vec<String>>(share.value.as_deref().unwrap_or_default());
        let ids = ids.unwrap_or_default();
        if ids
            .iter()
            .any(|id| draws.contains(&(&*share.subject, &**id)))
        {
            cohorts.extend(Cohort::entry(ids.iter().map(|id| IdHash::of(id))));
        }
    }
    if cohorts.is_empty() && !draws.is_empty() {
        cohorts.extend(Cohort::entry(all));
    }
    cohorts
}
