use serde_json::Value;

use super::tiny_model;
use crate::support::Folder;
use crate::support::encoder::FIXTURES;

fn scores(folder: &Folder, more: &[&str]) -> Vec<Value> {
    folder
        .run(&[&["guidance", "score", "--format", "jsonl"], more].concat())
        .json_lines()
}

#[test]
fn word_movers_distance_agrees_with_scipy() {
    let (pairs, vectors) = (
        format!("{FIXTURES}/transport/pairs.csv"),
        format!("{FIXTURES}/transport/vectors.txt"),
    );
    let found = scores(
        &Folder::new(),
        &[&pairs, "--comparison", "wmd", "--vectors", &vectors],
    );
    assert_eq!(found.len(), 10);
    for (row, found) in std::fs::read_to_string(pairs)
        .unwrap()
        .lines()
        .skip(1)
        .zip(found)
    {
        let expected: f64 = row.split(',').next().unwrap().parse().unwrap();
        let distance = 2.0 * (1.0 - found["score"].as_f64().unwrap());
        assert!((distance - expected).abs() < 2e-6, "{distance} for {row}");
    }
}

#[test]
fn each_row_gets_a_score_in_order_and_closer_is_higher() {
    let folder = Folder::new();
    folder.write(
        "pairs.csv",
        "News;Advice\n\
         Do masks work?;Do masks work?\n\
         Should children be vaccinated?;Vaccination protects a child.\n\
         Should children be vaccinated?;Boil milk.\n\
         Cholera closes the schools of the north.;Measles closes the schools of the north.\n\
         Do masks work?;\n",
    );
    folder
        .run(&["guidance", "score", "pairs.csv"])
        .fails_with("\"News\", \"Advice\". Name one with --article-column");
    let found = scores(
        &folder,
        &[
            "pairs.csv",
            "--article-column",
            "news",
            "--guideline-column",
            "advice",
        ],
    );
    let score = |row: usize| found[row]["score"].as_f64().unwrap();
    assert_eq!(
        [score(0), score(2), score(3), score(4)],
        [1.0, 0.0, 0.0, 0.0]
    );
    assert!(score(1) > 0.2 && score(1) < 0.9, "{}", score(1));
    assert_eq!(found[3]["note"], "different diseases");
    assert_eq!(found[4]["note"], "a text is empty");
}

#[test]
fn a_pair_in_two_languages_has_no_score_without_the_encoder() {
    let folder = Folder::new();
    for article in [
        "Мойте руки с мылом.",
        "Lávese las manos con agua y jabón antes de comer.",
    ] {
        folder.write(
            "pairs.csv",
            format!("article,guideline\n{article},Wash your hands with soap and water.\n"),
        );
        let without = &scores(&folder, &["pairs.csv"])[0];
        assert!(without["score"].is_null(), "{article}");
        assert!(
            without["needs"]
                .as_str()
                .unwrap()
                .contains("guidance download")
        );
        assert!(scores(&folder, &["pairs.csv", "--model", &tiny_model()])[0]["score"].is_f64());
    }
}

const TOPICS: [&str; 10] = [
    "masks", "water", "travel", "schools", "nets", "soap", "meat", "vaccines", "rats", "visitors",
];

fn labelled(label: impl Fn(bool) -> &'static str) -> String {
    let mut table = "language,article,guideline,label\n".to_owned();
    for (nth, topic) in TOPICS.iter().enumerate() {
        let other = TOPICS[(nth + 1) % TOPICS.len()];
        table += &format!("en,Worry over {topic},Advice on {topic},{}\n", label(true));
        table += &format!("en,Worry over {topic},Advice on {other},{}\n", label(false));
    }
    table
}

#[test]
fn every_combination_is_ranked_by_its_training_score() {
    let folder = Folder::new();
    folder.write(
        "pairs.csv",
        labelled(|related| if related { "Yes" } else { "no" }),
    );
    let report = folder
        .run(&["guidance", "evaluate", "pairs.csv", "--json"])
        .json();
    let pipelines = report["pipelines"].as_array().unwrap();
    assert_eq!(pipelines.len(), 7 * 3);
    assert!(pipelines.is_sorted_by(|a, b| a["training_j"].as_f64() >= b["training_j"].as_f64()));
    assert_eq!(
        pipelines[0]["test"],
        serde_json::json!({"tpr": 1.0, "fpr": 0.0, "j": 1.0, "auc": 1.0})
    );
}

/// Each article's pairs are in a band of scores of their own, and the bands' labels alternate. A
/// threshold can gain on bands that it has seen, and only lose on one that it has not.
#[test]
fn no_pair_is_tested_with_a_threshold_that_saw_its_article() {
    let mut table = "language,article,guideline,label\n".to_owned();
    for band in 0..5 {
        let (same, rest) = (
            TOPICS[..=2 * band].join(" "),
            TOPICS[2 * band + 1..].join(" "),
        );
        for ending in [".", "!", "?", ";"] {
            table += &format!("en,{same} {rest} {band},{same}{ending},{}\n", band % 2);
        }
    }
    let folder = Folder::new();
    folder.write("pairs.csv", table);
    let args = [
        "guidance",
        "evaluate",
        "pairs.csv",
        "--json",
        "--comparison",
        "ngrams",
    ];
    let best = &folder.run(&args).json()["pipelines"][0];
    assert!(best["training_j"].as_f64().unwrap() > 0.3, "{best}");
    assert!(best["test"]["j"].as_f64().unwrap() < 0.0, "{best}");
}

#[test]
fn labels_in_other_words_are_refused_until_explained() {
    let folder = Folder::new();
    folder.write(
        "pairs.csv",
        labelled(|related| if related { "tak" } else { "nie" }),
    );
    let args = [
        "guidance",
        "evaluate",
        "pairs.csv",
        "--comparison",
        "ngrams",
    ];
    folder.run(&args).fails_with("line 2: the label \"tak\"");
    let table = folder
        .run(&[&args[..], &["--unrelated", "NIE"]].concat())
        .ok();
    assert!(
        table.starts_with("10 related and 10 unrelated pairs of 10 articles"),
        "{table}"
    );
}

#[test]
fn a_plain_no_stays_unrelated_and_a_title_is_no_header() {
    let row = |nth: usize| {
        let label = ["yes", "no", "not related"][nth % 3];
        format!("Cholera in town {nth},Boil water,{label}\n")
    };
    let rows: String = (0..18).map(row).collect();
    let folder = Folder::new();
    folder.write(
        "p.csv",
        format!("Exported,in March,by us\narticle,guideline,label\n{rows}"),
    );
    let args = "guidance evaluate p.csv --comparison ngrams --summariser none --unrelated";
    let args: Vec<&str> = args.split(' ').chain(["not related"]).collect();
    let table = folder.run(&args).ok();
    assert!(table.starts_with("6 related and 12 unrelated"), "{table}");
}
