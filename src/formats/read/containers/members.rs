//! What folders and archives share: reading each file by its kind.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::team_files;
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

pub trait Members {
    fn open(&self, member: &str, progress: &Progress) -> Result<Source>;
}

/// The `names` have `/` between their parts.
pub fn read(members: &dyn Members, names: &[String], sink: &mut RecordSink) -> Result<()> {
    let all: FxHashSet<_> = names.iter().collect();
    let has = |name: &String| all.contains(name);
    let beside =
        |name: &str, from, to| Some(format!("{}{to}", name.strip_suffix(from)?)).filter(has);
    let authors = team_files::authors(members, names, sink.options);
    for (name, author) in names.iter().zip(authors) {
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
        if author.is_some() {
            let says = "files that label the same articles gave their names to the annotators";
            sink.report.note(says, &place);
        }
        let outer = (sink.labelled_by.clone(), sink.repeats_sent);
        if let Some(author) = author {
            (sink.labelled_by, sink.repeats_sent) = (Some(author.name), Some(author.repeats_sent));
        }
        let outcome = match beside(name, ".txt", ".ann") {
            Some(marks) => brat::read(source, members.open(&marks, sink.progress)?, name, sink),
            None => read_source(source, format, name, sink),
        };
        (sink.labelled_by, sink.repeats_sent) = outer;
        match outcome {
            Err(error) if Unclear::lacks_text(&error) => {
                sink.report.skip("no column of text", &place)
            }
            outcome => outcome?,
        }
    }
    Ok(())
}

/// What systems, office programs and workspaces leave beside the articles.
pub fn is_clutter(name: &str) -> bool {
    (name.starts_with('.') && !matches!(name, "." | ".."))
        || name.starts_with("~$")
        || name.ends_with('~')
        || matches!(name, "Thumbs.db" | "desktop.ini" | "__MACOSX")
        || extension_of(name.as_ref()).starts_with("epimotif")
}
