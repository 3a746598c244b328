//! A folder: an article a file, and any corpus files among them, in the order of their names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::format::Format;
use super::input::read_source;
use super::rows::articles::NoTextColumn;
use super::sink::RecordSink;
use super::source::{Source, extension_of};
use super::tools::daniel;
use crate::progress::Progress;

/// Files that are text, but never news.
const NOT_ARTICLES: [&str; 14] = [
    "css", "js", "svg", "py", "r", "sh", "ini", "toml", "yaml", "yml", "log", "lnk", "url", "ann",
];

pub fn read(folder: &Path, sink: &mut RecordSink) -> Result<()> {
    let mut files = list(folder, sink)?;
    // The paper's manifest names the files that make up its corpus, and has their labels.
    let is_manifest = |path: &PathBuf| path.parent() == Some(folder) && is_manifest(path);
    if files.iter().any(is_manifest) {
        files.retain(is_manifest);
    }
    let sizes = files.iter().filter_map(|path| path.metadata().ok());
    sink.progress.set_total(sizes.map(|file| file.len()).sum());
    for path in files {
        let source = Source::open(&path, sink.progress)?;
        let name = source.name.clone();
        let format = Format::of(&source, sink.options);
        if matches!(format, Format::Unreadable(_)) || NOT_ARTICLES.contains(&&*source.extension) {
            sink.report
                .skip("not a kind of file that can be read", &name);
            continue;
        }
        let parts = path
            .strip_prefix(folder)?
            .iter()
            .map(|part| part.to_string_lossy());
        match read_source(source, format, &parts.collect::<Vec<_>>().join("/"), sink) {
            Err(error) if error.is::<NoTextColumn>() => {
                sink.report.skip("no column of text", &name)
            }
            outcome => outcome?,
        }
    }
    Ok(())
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

/// What systems, office programs, browsers and workspaces leave beside the articles.
fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_of_saved_page = name.strip_suffix("_files").is_some_and(|page| {
        ["html", "htm"]
            .iter()
            .any(|end| path.with_file_name(format!("{page}.{end}")).exists())
    });
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || matches!(&*name, "Thumbs.db" | "desktop.ini" | "__MACOSX")
        || extension_of(path).starts_with("epimotif")
        || is_of_saved_page
}

fn is_manifest(path: &Path) -> bool {
    let mentions_paths = |source: Source| {
        memchr::memmem::find(&source.head, format!("\"{}\"", daniel::PATH).as_bytes()).is_some()
    };
    extension_of(path) == "json"
        && Source::open(path, &Progress::default()).is_ok_and(mentions_paths)
}
