//! What folders and archives share: reading each file by its kind, and telling whose labels it holds.

use anyhow::{Result, bail};
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use crate::corpus::{Language, Record};
use crate::formats::read::ReadOptions;
use crate::formats::read::format::Format;
use crate::formats::read::input::read_source;
use crate::formats::read::rows::unclear::Unclear;
use crate::formats::read::sink::RecordSink;
use crate::formats::read::source::{Source, extension_of};
use crate::formats::read::tools::brat;
use crate::progress::Progress;

/// Files that are text, but never news.
const NOT_ARTICLES: [&str; 14] = [
    "css", "js", "svg", "py", "r", "sh", "ini", "toml", "yaml", "yml", "log", "lnk", "url", "conf",
];

/// The kinds of file that a team keeps one of for each annotator.
const TABLES: [&str; 8] = [
    "json", "jsonl", "csv", "tsv", "xlsx", "ods", "conll", "parquet",
];
/// More files than this are no team's.
const LARGEST_TEAM: usize = 50;
/// Files are compared by this many of their first articles.
const COMPARED: usize = 300;

pub trait Members {
    fn open(&self, member: &str, progress: &Progress) -> Result<Source>;
}

/// The `names` have `/` between their parts.
pub fn read(members: &dyn Members, names: &[String], sink: &mut RecordSink) -> Result<()> {
    let all: FxHashSet<_> = names.iter().collect();
    let has = |name: &String| all.contains(name);
    let beside =
        |name: &str, from, to| Some(format!("{}{to}", name.strip_suffix(from)?)).filter(has);
    let annotators = annotators(members, names, sink.options);
    for (name, annotator) in names.iter().zip(annotators) {
        if beside(name, ".ann", ".txt").is_some() {
            continue;
        }
        let source = members.open(name, sink.progress)?;
        let (place, format) = (source.name.clone(), Format::of(&source, sink.options));
        if let Format::Unreadable(what) = format {
            sink.report.skip(what, &place);
            continue;
        }
        if NOT_ARTICLES.contains(&&*source.extension) {
            (sink.report).skip("not a kind of file that can be read", &place);
            continue;
        }
        if annotator.is_some() {
            let says = "files that label the same articles gave their names to the annotators";
            sink.report.note(says, &place);
        }
        let outer = sink.labelled_by.clone();
        sink.labelled_by = annotator.or(outer.clone());
        let outcome = match beside(name, ".txt", ".ann") {
            Some(marks) => brat::read(source, members.open(&marks, sink.progress)?, name, sink),
            None => read_source(source, format, name, sink),
        };
        sink.labelled_by = outer;
        match outcome {
            Err(error) if Unclear::lacks_text(&error) => {
                sink.report.skip("no column of text", &place)
            }
            outcome => outcome?,
        }
    }
    Ok(())
}

/// For each file, the annotator that it is named after: its labels name nobody, and another file
/// labels the same articles.
pub fn annotators(
    members: &dyn Members,
    names: &[String],
    options: &ReadOptions,
) -> Vec<Option<String>> {
    let is_table = |&nth: &usize| TABLES.contains(&&*extension_of(names[nth].as_ref()));
    let tables: Vec<_> = (0..names.len()).filter(is_table).collect();
    let mut annotators = vec![None; names.len()];
    if options.labelled_by.is_some() || !(2..=LARGEST_TEAM).contains(&tables.len()) {
        return annotators;
    }
    let mut first_with = FxHashMap::default();
    let mut is_shared = vec![false; names.len()];
    for nth in tables {
        for article in labelled_by_nobody(members, &names[nth], options) {
            let first = *first_with.entry(article).or_insert(nth);
            if first != nth {
                (is_shared[first], is_shared[nth]) = (true, true);
            }
        }
    }
    let stem = |name: &String| {
        name.rsplit_once('.')
            .map_or("", |(stem, _)| stem)
            .to_owned()
    };
    let last = |stem: &str| stem.rsplit(['/', '\\']).next().unwrap_or(stem).to_owned();
    let shared: Vec<_> = (0..names.len()).filter(|&nth| is_shared[nth]).collect();
    for &nth in &shared {
        let own = stem(&names[nth]);
        let namesakes = (shared.iter()).filter(|&&other| last(&stem(&names[other])) == last(&own));
        annotators[nth] = Some(if namesakes.count() > 1 {
            own
        } else {
            last(&own)
        });
    }
    annotators
}

/// The hashes of a file's first articles that have such a label. Errors are left to the real reading.
fn labelled_by_nobody(members: &dyn Members, name: &str, options: &ReadOptions) -> Vec<u64> {
    const NOBODY_NAMED: &str = "(nobody named)";
    let options = ReadOptions {
        labelled_by: Some(NOBODY_NAMED.to_owned()),
        language: Some(Language::ENGLISH),
        ..options.clone()
    };
    let (progress, mut hashes, mut seen) = (Progress::default(), Vec::new(), 0);
    let Ok(source) = members.open(name, &progress) else {
        return hashes;
    };
    // doccano writes a file for each user, with all articles in each.
    if memchr::memmem::find(&source.head, b"\"Comments\":").is_some() {
        return vec![0];
    }
    let mut look = |record: Record| {
        if (record.labels.iter()).any(|label| label.annotator == NOBODY_NAMED) {
            hashes.push(xxh3_64(record.document.text.as_bytes()));
        }
        seen += 1;
        if seen == COMPARED {
            bail!("enough");
        }
        Ok(())
    };
    let mut sink = RecordSink::new(&options, &progress, &mut look);
    let format = Format::of(&source, &options);
    let _ = read_source(source, format, name, &mut sink).and_then(|()| sink.finish());
    hashes
}

/// What systems, office programs and workspaces leave beside the articles.
pub fn is_clutter(name: &str) -> bool {
    (name.starts_with('.') && !matches!(name, "." | ".."))
        || name.starts_with("~$")
        || name.ends_with('~')
        || matches!(name, "Thumbs.db" | "desktop.ini" | "__MACOSX")
        || extension_of(name.as_ref()).starts_with("epimotif")
}
