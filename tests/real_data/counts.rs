//! The events whose counts are labelled, and what a ranker chooses that was fitted on other outbreaks.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use epimotif::corpus::Document;
use epimotif::detect::extract::{Fields, Lesson, Ranker, Tagger};
use epimotif::detect::{Detector, methods};
use epimotif::lexicon::{Lexicons, Sources};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::news::{self, WHO_CODED, records};
use crate::support::{Folder, data};

pub const FIELDS: Fields<&str> = ["cases", "new_cases", "deaths"];
const FOLDS: u64 = 5;
/// WHO's reports are many and alike, so each counts for less than an article.
const REPORT_WEIGHT: f32 = 0.3;

pub type Row = BTreeMap<String, String>;

pub enum Origin {
    News(Row),
    /// For MERS the coders mostly entered the world's total, so nothing is fitted on those reports.
    Report {
        is_mers: bool,
    },
}

pub struct Labelled {
    pub document: Document,
    pub origin: Origin,
    pub lesson: Lesson,
    fold: u64,
}

/// The model-labelled events, with the main one of each article first.
pub static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let table = csv::Reader::from_reader(&include_bytes!("news/events.csv")[..]);
    table.into_deserialize().map(Result::unwrap).collect()
});

pub static LABELLED: LazyLock<Vec<Labelled>> =
    LazyLock::new(|| articles().into_iter().chain(reports()).collect());

fn labelled(
    document: Document,
    origin: Origin,
    answers: Fields<Option<Vec<u32>>>,
    outbreak: &str,
) -> Labelled {
    let detector = Detector::new(methods::DEFAULT, Lexicons::shipped(), Sources::default());
    let weight = match origin {
        Origin::News(_) => 1.0,
        Origin::Report { is_mers: true } => 0.0,
        Origin::Report { is_mers: false } => REPORT_WEIGHT,
    };
    Labelled {
        lesson: Lesson {
            candidates: detector.count_candidates(&document),
            answers,
            weight,
        },
        fold: xxh3_64(outbreak.as_bytes()) % FOLDS,
        document,
        origin,
    }
}

/// The main event of each model-labelled article.
fn articles() -> Vec<Labelled> {
    let mut rows = ROWS.clone();
    let (mut seen, mut articles) = (BTreeSet::new(), Vec::new());
    rows.retain(|row| seen.insert(row["id"].clone()));
    for rows in rows.chunk_by(|a, b| a["file"] == b["file"]) {
        let all = records(&rows[0]["file"]);
        for row in rows {
            let record = all.iter().find(|it| it.document.id == row["id"]).unwrap();
            let stated = |field| row[field].parse().ok().filter(|&it| it > 0);
            let answers = FIELDS.map(|field| Some(Vec::from_iter(stated(field))));
            let (origin, outbreak) = (
                Origin::News(row.clone()),
                row["disease"].clone() + &row["country"],
            );
            articles.push(labelled(
                record.document.clone(),
                origin,
                answers,
                &outbreak,
            ));
        }
    }
    articles
}

/// WHO's reports of one event.
fn reports() -> Vec<Labelled> {
    let lines = std::fs::read_to_string(data(WHO_CODED)).unwrap();
    let report = |(line, record): (&str, epimotif::corpus::Record)| {
        let report: Value = serde_json::from_str(line).unwrap();
        let [only] = &report["coded"].as_array()?[..] else {
            return None;
        };
        let coded = |keys: &[&str]| {
            let counts = keys.iter().filter_map(|key| only[key].as_u64());
            Vec::from_iter(counts.filter(|&it| it > 0).map(|it| it as u32))
        };
        let totals = coded(&["cases", "confirmed", "suspected", "probable"]);
        let answers = [
            Some(totals).filter(|it| !it.is_empty()),
            None,
            Some(coded(&["deaths"])),
        ];
        let is_mers = only["disease"] == "MERS-CoV";
        let outbreak = format!("{}{}", only["disease"], only["country"]);
        Some(labelled(
            record.document,
            Origin::Report { is_mers },
            answers,
            &outbreak,
        ))
    };
    lines
        .lines()
        .zip(records(WHO_CODED))
        .filter_map(report)
        .collect()
}

fn fitted(is_used: impl Fn(&Labelled) -> bool) -> Ranker {
    let used = LABELLED.iter().filter(|it| is_used(it));
    Ranker::fit(&Vec::from_iter(used.map(|it| &it.lesson)))
}

fn choice(ranker: &Ranker, event: &Labelled) -> Fields<Option<u32>> {
    (ranker.choose(&event.lesson.candidates)).map(|it| Some(it?.value))
}

/// Each event with the counts that a ranker chooses which was fitted without its fold.
pub fn held_out() -> impl Iterator<Item = (&'static Labelled, Fields<Option<u32>>)> {
    static RANKERS: LazyLock<Vec<Ranker>> =
        LazyLock::new(|| Vec::from_iter((0..FOLDS).map(|fold| fitted(|it| it.fold != fold))));
    (LABELLED.iter()).map(|it| (it, choice(&RANKERS[it.fold as usize], it)))
}

#[test]
fn detect_prints_the_counts_that_a_ranker_fitted_on_these_events_chooses() {
    let folder = Folder::new();
    let articles = LABELLED.iter().map(|it| (it.document.clone(), true));
    folder.write("all.jsonl", news::jsonl(articles));
    let printed = folder.run(&[
        "detect",
        "all.jsonl",
        "--theta",
        "0.01",
        "--format",
        "jsonl",
    ]);
    let ranker = fitted(|_| true);
    let agrees = |(event, result): &(&Labelled, Value)| {
        FIELDS.map(|field| result["events"][0][field].as_u64().map(|it| it as u32))
            == choice(&ranker, event)
    };
    // The shipped weights are rounded, and an article without a disease has no event.
    let same = LABELLED
        .iter()
        .zip(printed.json_lines())
        .filter(agrees)
        .count();
    assert!(
        same * 100 >= LABELLED.len() * 96,
        "{same} of {}",
        LABELLED.len()
    );
}

#[test]
#[ignore = "it rewrites the shipped weights"]
fn refit_the_shipped_count_weights() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/count-weights.toml");
    std::fs::write(file, fitted(|_| true).to_toml()).unwrap();
}

#[test]
#[ignore = "it rewrites the tagger's shared weights, on which the count weights then depend"]
fn refit_the_tagger() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/role-weights.toml");
    std::fs::write(file, Tagger::shared_weights_as_toml()).unwrap();
}
