//! Files that label the same articles and name nobody, such as doccano writes for each of its users.

use std::cmp::Reverse;

use anyhow::bail;
use memchr::memmem;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::members::Members;
use crate::corpus::{Language, Record};
use crate::formats::read::format::Format;
use crate::formats::read::input::read_source;
use crate::formats::read::sink::RecordSink;
use crate::formats::read::source::extension_of;
use crate::formats::read::{CARRIED, ReadOptions};
use crate::progress::Progress;

/// The kinds of file that a team keeps one of for each annotator.
const TABLES: [&str; 8] = [
    "json", "jsonl", "csv", "tsv", "xlsx", "ods", "conll", "parquet",
];
/// More files than this are no team's.
const LARGEST_TEAM: usize = 50;
/// Files are compared by this many of their first articles.
const COMPARED: usize = 300;

#[derive(Clone)]
pub struct Author {
    pub name: String,
    /// They imported our export, so the tool holds the labels that we sent under their name.
    pub repeats_sent: bool,
}

#[derive(Default)]
struct Glance {
    /// The hashes of the first articles that somebody without a name has worked on.
    articles: Vec<u64>,
    /// How many labels we sent with the articles, and how many of them the answers repeat.
    sent: usize,
    repeated: usize,
}

/// For each file, the annotator that it is named after, if another file labels the same articles.
pub fn authors(
    members: &dyn Members,
    names: &[String],
    options: &ReadOptions,
) -> Vec<Option<Author>> {
    let is_table = |&nth: &usize| {
        let extension = extension_of(names[nth].as_ref());
        TABLES.contains(&&*extension) || (extension == "txt" && names.len() <= LARGEST_TEAM)
    };
    let tables: Vec<_> = (0..names.len()).filter(is_table).collect();
    let mut authors = vec![None; names.len()];
    if options.labelled_by.is_some() || !(2..=LARGEST_TEAM).contains(&tables.len()) {
        return authors;
    }
    let glances = FxHashMap::from_iter(
        tables
            .iter()
            .map(|&nth| (nth, glance(members, &names[nth], options))),
    );
    // A team is known by the first of its files.
    let (mut first_with, mut teams) = (FxHashMap::default(), FxHashMap::default());
    for &nth in &tables {
        for article in &glances[&nth].articles {
            let first = *first_with.entry(article).or_insert(nth);
            if first != nth {
                let team = *teams.entry(first).or_insert(first);
                teams.insert(nth, team);
            }
        }
    }
    let stem = |nth: usize| names[nth].rsplit_once('.').map_or("", |(stem, _)| stem);
    let last = |nth: usize| stem(nth).rsplit(['/', '\\']).next().unwrap_or_default();
    for (&nth, team) in &teams {
        let has_namesake = teams
            .keys()
            .any(|&other| other != nth && last(other) == last(nth));
        let mates = teams.keys().filter(|other| teams[other] == *team);
        let closest = mates.max_by_key(|&other| (glances[other].repeated, Reverse(other)));
        let Glance { sent, repeated, .. } = glances[&nth];
        authors[nth] = Some(Author {
            name: if has_namesake { stem(nth) } else { last(nth) }.to_owned(),
            repeats_sent: closest == Some(&nth) && 2 * repeated > sent,
        });
    }
    authors
}

/// Errors are left to the real reading.
fn glance(members: &dyn Members, name: &str, options: &ReadOptions) -> Glance {
    const NOBODY_NAMED: &str = "(nobody named)";
    let options = ReadOptions {
        labelled_by: Some(NOBODY_NAMED.to_owned()),
        language: Some(Language::ENGLISH),
        ..options.clone()
    };
    let (progress, mut articles, mut seen) = (Progress::default(), Vec::new(), 0);
    let Ok(source) = members.open(name, &progress) else {
        return Glance::default();
    };
    let format = Format::of(&source, &options);
    let holds = |mark: &str| memmem::find(&source.head, mark.as_bytes()).is_some();
    // doccano puts all articles in each user's file, whether they judged them or not.
    let is_of_doccano = format == Format::FastText || holds("\"Comments\":") || holds(",Comments");
    let was_sent = is_of_doccano && holds(CARRIED);
    let mut look = |record: Record| {
        seen += 1;
        let is_judged = (record.labels.iter()).any(|label| label.annotator == NOBODY_NAMED);
        if seen > COMPARED && !was_sent {
            bail!("enough");
        } else if seen <= COMPARED && (is_judged || is_of_doccano) {
            articles.push(xxh3_64(record.document.text.as_bytes()));
        }
        Ok(())
    };
    let mut sink = RecordSink::new(&options, &progress, &mut look);
    let _ = read_source(source, format, name, &mut sink);
    let (sent, repeated) = (sink.report.sent, sink.report.repeated);
    let _ = sink.finish();
    Glance {
        articles,
        sent,
        repeated,
    }
}
