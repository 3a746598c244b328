//! The labelled sets that the shipped weights are fitted on, put together from `../shared/data`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use epimotif::corpus::{Document, Record, Verdict};
use epimotif::formats::read::{self, ReadOptions};
use epimotif::progress::Progress;
use serde::Deserialize;
use serde_json::json;

use crate::support::encoder::MODEL;
use crate::support::{Folder, data};

pub const DANIEL: &str = "daniel/daniel.json";
pub const GENERAL: &str = "general/ntrex.jsonl.gz";
pub const WHO_CODED: &str = "events/who-coded.jsonl";
pub const TAIWAN: &str = "events/taiwan-cdc.jsonl";

/// A row of the model-labelled news.
#[derive(Deserialize)]
pub struct Row {
    pub file: String,
    pub id: String,
    pub verdict: Verdict,
    pub second_verdict: Option<Verdict>,
}

pub fn rows() -> Vec<Row> {
    let table = csv::Reader::from_reader(&include_bytes!("labels.csv")[..]);
    table.into_deserialize().map(Result::unwrap).collect()
}

/// The articles of a file under `../shared/data`.
pub fn records(file: &str) -> Vec<Record> {
    let mut records = Vec::new();
    let mut keep = |record| {
        records.push(record);
        Ok(())
    };
    let (options, progress) = (ReadOptions::default(), Progress::default());
    read::read(Path::new(&data(file)), &options, &progress, &mut keep).unwrap();
    records
}

/// The model-labelled articles, each with whether it is relevant. Those that the model was unsure of
/// are left out, and a text that two files share counts once.
pub fn labelled() -> Vec<(Document, bool)> {
    let (mut articles, mut seen) = (Vec::new(), BTreeSet::new());
    for rows in rows().chunk_by(|a, b| a.file == b.file) {
        let verdicts = BTreeMap::from_iter(rows.iter().map(|row| (&row.id, row.verdict)));
        for Record { document, .. } in records(&rows[0].file) {
            let relevant = verdicts.get(&document.id).and_then(|it| it.is_relevant());
            if let Some(relevant) = relevant.filter(|_| seen.insert(document.text.clone())) {
                articles.push((document, relevant));
            }
        }
    }
    articles
}

pub fn jsonl(articles: impl IntoIterator<Item = (Document, bool)>) -> String {
    let line = |(it, relevant): (Document, bool)| {
        let fields = json!({
            "id": it.id, "language": it.language, "date": it.date, "url": it.url,
            "source": it.source, "text": it.text, "relevant": relevant,
        });
        format!("{fields}\n")
    };
    articles.into_iter().map(line).collect()
}

#[test]
#[ignore = "it rewrites the shipped weights"]
fn refit_the_shipped_weights() {
    let reports = |file| jsonl(records(file).into_iter().map(|it| (it.document, true)));
    let folder = Folder::new();
    folder.write("news.jsonl", jsonl(labelled()));
    folder.write("who.jsonl", reports(WHO_CODED));
    folder.write("taiwan.jsonl", reports(TAIWAN));
    let inputs = ["news.jsonl", &data(DANIEL), "who.jsonl", "taiwan.jsonl"];
    for (method, file) in [("learned", "weights"), ("encoder", "encoder-weights")] {
        let output = format!("{}/assets/{file}.toml", env!("CARGO_MANIFEST_DIR"));
        let mut refit = folder.command(&["refit", "--method", method, "--output", &output]);
        let status = refit.args(inputs).env("EPIMOTIF_MODEL", *MODEL).status();
        assert!(status.unwrap().success());
    }
}
