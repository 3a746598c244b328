//! The default detector on news that it was not fitted on, and the page that shows the figures.
//! `UPDATE=1 cargo test --release --test real_data accuracy` renews the page.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use epimotif::corpus::{Document, Language};
use epimotif::formats::read::{self, ReadOptions};
use epimotif::lexicon::Lexicons;
use epimotif::measure::{Counts, Outcome, PairAgreement};
use epimotif::progress::Progress;
use serde::Deserialize;
use serde_json::Value;

use crate::support::{Folder, assert_current, data};

const GENERAL: &str = "general/ntrex.jsonl.gz";

/// A row of the model-labelled news.
#[derive(Deserialize)]
struct Row {
    file: String,
    id: String,
    verdict: String,
    second_verdict: Option<String>,
}

fn rows() -> Vec<Row> {
    let table = csv::Reader::from_reader(&include_bytes!("news/labels.csv")[..]);
    table.into_deserialize().map(Result::unwrap).collect()
}

fn detect(file: &str) -> Vec<Value> {
    Folder::new()
        .run(&["detect", &data(file), "--format", "jsonl"])
        .json_lines()
}

fn table_of_news(rows: &[Row]) -> String {
    let mut languages = BTreeMap::<&str, Counts>::new();
    for file in rows.chunk_by(|a, b| a.file == b.file) {
        let results = detect(&file[0].file);
        let by_id: BTreeMap<_, _> = results
            .iter()
            .map(|result| (result["id"].as_str().unwrap(), result))
            .collect();
        for row in file.iter().filter(|row| row.verdict != "unsure") {
            let result = by_id[&*row.id];
            let language = Language::parse(result["language"].as_str().unwrap()).unwrap();
            let outcome = Outcome::of(row.verdict == "relevant", result["relevant"] == true);
            languages.entry(language.name()).or_default().count(outcome);
        }
    }
    let all: Counts = languages.values().copied().sum();
    let line = |(name, counts): (&str, Counts)| {
        let [precision, recall, f1] = [counts.precision(), counts.recall(), counts.f1()]
            .map(|share| share.map_or("–".into(), |share| format!("{share:.2}")));
        let Counts {
            found,
            false_alarms,
            missed,
            ..
        } = counts;
        format!(
            "| {name} | {} | {found} | {false_alarms} | {missed} | {precision} | {recall} | {f1} |\n",
            counts.total()
        )
    };
    [("**All**", all)]
        .into_iter()
        .chain(languages)
        .map(line)
        .collect()
}

fn table_of_genres() -> String {
    let genres = [
        (
            "WHO's outbreak news",
            "who/outbreak-news.jsonl",
            "Nearly all",
        ),
        (
            "WHO's reports that people have coded",
            "events/who-coded.jsonl",
            "All",
        ),
        ("Taiwan CDC's briefs", "events/taiwan-cdc.jsonl", "All"),
        (
            "General news in 128 languages and variants",
            GENERAL,
            "None",
        ),
    ];
    let line = |(name, file, expected)| {
        let results = detect(file);
        let flagged = results
            .iter()
            .filter(|result| result["relevant"] == true)
            .count();
        format!("| {name} | {} | {flagged} | {expected} |\n", results.len())
    };
    genres.map(line).concat()
}

/// For each language with a lexicon, the share of the general stories that are guessed right, among
/// those that the profiles were not fitted on.
fn guesses() -> BTreeMap<Language, f64> {
    let mut documents: Vec<Document> = Vec::new();
    let mut keep = |record: epimotif::corpus::Record| {
        documents.push(record.document);
        Ok(())
    };
    read::read(
        Path::new(&data(GENERAL)),
        &ReadOptions::default(),
        &Progress::default(),
        &mut keep,
    )
    .unwrap();
    let story = |document: &Document| document.id.rsplit_once('.').unwrap().0.to_owned();
    let stories: BTreeSet<String> = documents.iter().map(story).collect();
    assert_eq!(stories.len(), 64);
    let unseen: BTreeSet<String> = stories.into_iter().skip(1).step_by(2).collect();
    let share = |language: Language| {
        let own = documents
            .iter()
            .filter(|document| document.language == language && unseen.contains(&story(document)));
        let right = Vec::from_iter(own.map(|document| Language::guess(&document.text) == language));
        (!right.is_empty()).then(|| {
            (
                language,
                right.iter().filter(|&&is| is).count() as f64 / right.len() as f64,
            )
        })
    };
    Lexicons::shipped()
        .languages()
        .into_iter()
        .filter_map(share)
        .collect()
}

#[test]
fn nearly_every_language_with_a_lexicon_is_recognised() {
    let guesses = guesses();
    assert!(
        guesses.values().filter(|&&share| share >= 0.9).count() >= 75,
        "{guesses:?}"
    );
}

#[test]
fn the_page_of_figures_is_current() {
    let (rows, guesses) = (rows(), guesses());
    let twice = Vec::from_iter(
        rows.iter()
            .filter_map(|row| Some((&row.verdict, row.second_verdict.as_ref()?))),
    );
    let same = twice
        .iter()
        .filter(|(first, second)| first == second)
        .count();
    let kappa = PairAgreement::of(twice.iter().copied())
        .cohen_kappa
        .unwrap();
    let weak = guesses.iter().filter(|(_, share)| **share < 0.9);
    let weak = Vec::from_iter(
        weak.map(|(language, share)| format!("{} ({:.0}%)", language.name(), 100.0 * share)),
    );
    let values = [
        ("{labelled}", rows.len().to_string()),
        (
            "{agreement}",
            format!("{same} of {} (Cohen's κ {kappa:.2})", twice.len()),
        ),
        ("{news}", table_of_news(&rows)),
        ("{genres}", table_of_genres()),
        (
            "{recognised}",
            format!("{} of {}", guesses.len() - weak.len(), guesses.len()),
        ),
        (
            "{weak}",
            if weak.is_empty() {
                String::new()
            } else {
                format!(" The others are {}.", weak.join(", "))
            },
        ),
    ];
    let template = include_str!("news/page.md").to_owned();
    let page = values.iter().fold(template, |page, (name, value)| {
        page.replace(name, value.trim_end_matches('\n'))
    });
    assert_current("docs/figures/accuracy.md", &page);
}
