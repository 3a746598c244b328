//! Writing results: a file appears whole or not at all, and never over the user's data.

mod draft;
mod escape;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

pub use draft::Draft;
use escape::Escaping;

/// The ending of a workspace's name.
pub const WORKSPACE_EXTENSION: &str = "epimotif";

/// Whether `path` is named as a workspace is, or is an SQLite file as every sound workspace is.
pub fn is_workspace(path: &Path) -> bool {
    let is_named = |ending: &std::ffi::OsStr| ending.eq_ignore_ascii_case(WORKSPACE_EXTENSION);
    path.extension().is_some_and(is_named) || crate::database::application_id(path).is_some()
}

/// Fails if `path` is a folder, a workspace, or one of `inputs` or within one.
pub fn check_replaceable(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let name = path.display();
    let Ok(target) = path.canonicalize() else {
        return Ok(());
    };
    ensure!(!target.is_dir(), "{name} is a folder: name a file");
    ensure!(
        !is_workspace(&target),
        "{name} is a workspace, and is never overwritten: name another file"
    );
    let mut inputs = inputs
        .iter()
        .flat_map(|input| input.as_ref().canonicalize());
    ensure!(
        !inputs.any(|input| target.starts_with(input)),
        "{name} is an input, and is never overwritten: name another file"
    );
    Ok(())
}

/// Writes text to `path` through `write`, refusing to replace a workspace or any of `inputs`.
/// Control characters are escaped.
pub fn write_file(
    path: &Path,
    inputs: &[&Path],
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    write_binary_file(path, inputs, |out| buffered(Escaping::new(out), write))
}

/// As [`write_file`], for bytes that are not text and must stay as they are.
pub fn write_binary_file(
    path: &Path,
    inputs: &[&Path],
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    check_replaceable(path, inputs)?;
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    replace(&target, write).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(target: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let existing = fs::metadata(target).ok();
    // A pipe or a device such as /dev/stdout is written to, not replaced.
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return buffered(File::options().write(true).open(target)?, write);
    }
    let draft = Draft::new(target.parent().unwrap_or(Path::new("")))?;
    let file = File::options().write(true).open(draft.path())?;
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    buffered(&file, write)?;
    file.sync_all()?;
    drop(file);
    draft.persist(target).map_err(|error| {
        // Windows refuses to replace a file that a program such as Excel has open.
        let may_be_open = cfg!(windows) && target.exists();
        match may_be_open {
            true => anyhow!(error).context("close it in any other program, and try again"),
            false => error.into(),
        }
    })
}

/// Writes to `path` as [`write_file`] does, or to standard output without one.
pub fn write_result(
    path: Option<&Path>,
    inputs: &[&Path],
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    match path {
        Some(path) if path != Path::new("-") => write_file(path, inputs, write),
        _ => buffered(Escaping::new(io::stdout().lock()), write),
    }
}

/// What `--json` prints: one indented value and a line end.
pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(value)?)?)
}

fn buffered(to: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, to);
    write(&mut out)?;
    Ok(out.flush()?)
}
