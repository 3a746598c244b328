//! A corpus to publish: one resolved row an article in three splits, the same as CoNLL, and a data sheet.

mod conll;
mod sheet;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::native::write_line;
use super::spans::Marker;
use crate::corpus::{Document, Event, Label};
use crate::measure::agreed_fields;
use crate::output::write_file;
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, TestSet, Unblinded};

#[derive(Clone, Copy, Default)]
pub struct Publishing {
    /// The texts may not be redistributed, so only their addresses and hashes are given.
    pub without_texts: bool,
    pub real_names: bool,
}

/// Each takes so many tenths of the articles.
const SPLITS: [(&str, usize); 3] = [("train", 8), ("dev", 1), ("test", 1)];

/// A split's name and its articles, in file order.
type Split = (&'static str, Vec<ArticleIx>);

/// `folder` must be new or empty, so that no file of an earlier corpus passes for a part of this one.
pub(super) fn write(
    snapshot: &Snapshot,
    articles: Vec<ArticleIx>,
    (folder, options): (&Path, Publishing),
    marker: &Marker,
    progress: &Progress,
) -> Result<()> {
    let splits = split(snapshot, articles)?;
    let name = folder.display();
    ensure!(!folder.is_file(), "{name} is a file: name a new folder");
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {name}"))?;
    ensure!(
        folder.read_dir()?.next().is_none(),
        "{name} is not empty: name a new folder"
    );
    let names = pseudonyms(snapshot, &splits, options);
    progress.set_total(splits.iter().map(|it| it.1.len() as u64).sum());
    let each = |articles: &[ArticleIx],
                take: &mut dyn FnMut(ArticleIx, &Document) -> Result<()>| {
        snapshot
            .documents(articles.iter().copied())
            .try_for_each(|batch| {
                progress.check()?;
                batch?
                    .iter()
                    .try_for_each(|(ix, document)| take(*ix, document))
            })
    };
    for (name, articles) in &splits {
        write_file(&folder.join(format!("{name}.jsonl")), &[], |out| {
            each(articles, &mut |ix, document| {
                progress.advance(1);
                write_line(&row(snapshot, ix, document, &names, options), out)
            })
        })?;
        if !options.without_texts {
            write_file(&folder.join(format!("{name}.conll")), &[], |out| {
                each(articles, &mut |ix, document| {
                    conll::write(document, snapshot.gold(ix).events(), marker, out)
                })
            })?;
        }
    }
    // The sheet comes last, so a folder that has one is whole.
    write_file(&folder.join("README.md"), &[], |out| {
        sheet::write(snapshot, &splits, options, out)
    })
}

/// The splits that have articles. Each language and verdict is spread evenly, and near-duplicates stay
/// together.
fn split(snapshot: &Snapshot, mut articles: Vec<ArticleIx>) -> Result<Vec<Split>> {
    ensure!(
        snapshot.groups().len() == snapshot.len(),
        "wait until the near-duplicates have been found"
    );
    let verdict = |ix| snapshot.gold(ix).is_relevant();
    articles.retain(|&ix| verdict(ix).is_some() && snapshot.has_text(ix));
    ensure!(
        !articles.is_empty(),
        "no article has a settled verdict, so there is no corpus to write yet"
    );
    articles.sort_by_key(|&ix| snapshot.id_hash(ix));
    let leader = |ix: ArticleIx| snapshot.groups().leader(ix.index());
    let locked = BTreeSet::from_iter(
        snapshot
            .all()
            .filter(|&ix| snapshot.is_test(ix))
            .map(leader),
    );
    let with_test_set =
        BTreeSet::from_iter(snapshot.log().facts::<TestSet>().map(|(code, _)| code));
    let mut splits = Vec::from(SPLITS.map(|(name, _)| (name, Vec::new())));
    splits[2].1 = articles
        .extract_if(.., |ix| locked.contains(&leader(*ix)))
        .collect();
    // A language that has locked its test split is divided between the other two.
    let tenths = Vec::from_iter(
        SPLITS
            .iter()
            .enumerate()
            .flat_map(|(nth, it)| vec![nth; it.1]),
    );
    let language_of_story = |ix| snapshot.language(ArticleIx::new(leader(ix)));
    let (nine, ten) =
        (articles.iter()).partition(|&&ix| with_test_set.contains(language_of_story(ix).as_str()));
    for (count, articles) in [(9, nine), (10, ten)] as [(_, Vec<ArticleIx>); 2] {
        let kinds = articles
            .iter()
            .map(|&ix| (ix.index(), (snapshot.language(ix), verdict(ix))));
        for (tenth, &ix) in snapshot
            .groups()
            .folds(count, kinds)
            .into_iter()
            .zip(&articles)
        {
            splits[tenths[tenth]].1.push(ix);
        }
    }
    splits.iter_mut().for_each(|split| split.1.sort());
    splits.retain(|split| !split.1.is_empty());
    Ok(splits)
}

/// People are numbered as they first appear, which tells nothing of their names.
fn pseudonyms<'a>(
    snapshot: &'a Snapshot,
    splits: &[Split],
    options: Publishing,
) -> BTreeMap<&'a str, String> {
    let mut names = BTreeMap::new();
    let articles = BTreeSet::from_iter(splits.iter().flat_map(|split| &split.1));
    for label in articles.into_iter().flat_map(|&ix| snapshot.labels(ix)) {
        let shown = match options.real_names {
            true => label.annotator.clone(),
            false => format!("annotator-{}", names.len() + 1),
        };
        names.entry(label.annotator.as_str()).or_insert(shown);
    }
    names
}

/// How a label was given, with what that means.
fn manner(label: &Label) -> (&'static str, &'static str) {
    match label {
        _ if label.adjudication => (
            "adjudicated",
            "It settles an article, and outweighs the other labels.",
        ),
        _ if !label.is_seen() => (
            "spread",
            "It was copied from a verdict on a reprint of the article.",
        ),
        _ if label.saw_detector => ("suggested", "The detector's answer had been shown."),
        _ => (
            "blind",
            "The workbench had not shown the detector's answer. Imported labels count here.",
        ),
    }
}

/// Notes are left out, since people write them for their team.
fn row(
    snapshot: &Snapshot,
    ix: ArticleIx,
    document: &Document,
    names: &BTreeMap<&str, String>,
    options: Publishing,
) -> Value {
    let label = |label: &Label| json!({"annotator": names[label.annotator.as_str()], "verdict": label.verdict, "given": manner(label).0});
    let hash = ring::digest::digest(&ring::digest::SHA256, document.text.as_bytes());
    let mut row = json!({
        "id": document.id,
        "language": document.language,
        "date": document.date,
        "url": document.url,
        "source": document.source,
        "sha256": String::from_iter(hash.as_ref().iter().map(|byte| format!("{byte:02x}"))),
        "verdict": snapshot.gold(ix).as_str(),
        "events": Vec::from_iter(snapshot.gold(ix).events().iter().map(Event::in_full)),
        "fields": Vec::from_iter(agreed_fields(snapshot.labels(ix)).iter().map(|(name, value)| json!({"name": name, "value": value}))),
        "answers": Vec::from_iter(snapshot.labels(ix).iter().map(label)),
    });
    if !options.without_texts {
        row["text"] = document.text.as_str().into();
    }
    row
}
