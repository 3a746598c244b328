//! A folder: an article a file, and any corpus files among them, in the order of their names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::members::{self, Members};
use super::team_files::{self, Author};
use crate::formats::read::ReadOptions;
use crate::formats::read::sink::RecordSink;
use crate::formats::read::source::{Source, extension_of};
use crate::formats::read::tools::daniel;
use crate::progress::Progress;

/// Files on disk, by the names that they are read under.
struct Files(BTreeMap<String, PathBuf>);

impl Members for Files {
    fn open(&self, member: &str, progress: &Progress) -> Result<Source> {
        Source::open(&self.0[member], progress)
    }
}

/// The options for each of several inputs, so that a file for each annotator gives several annotators.
pub fn options_for_each(inputs: &[PathBuf], options: &ReadOptions) -> Vec<ReadOptions> {
    // A pipe can be read only once.
    let name = |input: &PathBuf| {
        if input.is_file() {
            input.to_string_lossy().into_owned()
        } else {
            String::new()
        }
    };
    let names: Vec<_> = inputs.iter().map(name).collect();
    let files = Files(names.iter().cloned().zip(inputs.iter().cloned()).collect());
    let named = |author: Option<Author>| ReadOptions {
        repeats_sent: author.as_ref().map(|it| it.repeats_sent),
        labelled_by: author.map(|it| it.name).or(options.labelled_by.clone()),
        ..options.clone()
    };
    team_files::authors(&files, &names, options)
        .into_iter()
        .map(named)
        .collect()
}

pub fn read(folder: &Path, sink: &mut RecordSink) -> Result<()> {
    let mut files = list(folder, sink)?;
    // The paper's manifest names the files that make up its corpus, and has their labels.
    let is_manifest = |path: &PathBuf| path.parent() == Some(folder) && is_manifest(path);
    if files.iter().any(is_manifest) {
        files.retain(is_manifest);
    }
    let sizes = files.iter().filter_map(|path| path.metadata().ok());
    sink.progress.set_total(sizes.map(|file| file.len()).sum());
    let (mut named, mut names) = (BTreeMap::new(), Vec::new());
    for path in files {
        let parts = path
            .strip_prefix(folder)?
            .iter()
            .map(|part| part.to_string_lossy());
        let mut name = parts.collect::<Vec<_>>().join("/");
        // Names that are not Unicode may look alike.
        while named.contains_key(&name) {
            name.push('\'');
        }
        names.push(name.clone());
        named.insert(name, path);
    }
    members::read(&Files(named), &names, sink)
}

fn list(folder: &Path, sink: &mut RecordSink) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.path())) {
        sink.progress.check()?;
        let entry = entry.with_context(|| format!("cannot list {}", folder.display()))?;
        if entry.path().is_file() {
            files.push(entry.path().to_owned());
        } else if !entry.file_type().is_dir() {
            let place = entry.path().to_string_lossy();
            sink.report
                .skip("not a file, or a link to a folder", &place);
        }
    }
    files.sort();
    Ok(files)
}

/// A browser saves a page's pictures and scripts in a folder beside it.
fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_of_saved_page = name.strip_suffix("_files").is_some_and(|page| {
        ["html", "htm"]
            .iter()
            .any(|end| path.with_file_name(format!("{page}.{end}")).exists())
    });
    members::is_clutter(&name) || is_of_saved_page
}

fn is_manifest(path: &Path) -> bool {
    let mentions_paths = |source: Source| {
        memchr::memmem::find(&source.head, format!("\"{}\"", daniel::PATH).as_bytes()).is_some()
    };
    extension_of(path) == "json"
        && Source::open(path, &Progress::default()).is_ok_and(mentions_paths)
}
