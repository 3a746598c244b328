//! Matching on pairs that people labelled, and the real encoder.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::encoder::{MODEL, least_agreement};
use crate::support::{Folder, data};

/// The default pipeline's J, with the threshold chosen on other articles' pairs.
fn test_j(file: &str, [article, guideline, label]: [&str; 3], pairs: usize) -> f64 {
    let file = data(file);
    let columns = ["--article-column", article, "--guideline-column", guideline];
    let scores = Folder::new()
        .run(
            &[
                &["guidance", "score", &file, "--format", "jsonl"],
                &columns[..],
            ]
            .concat(),
        )
        .json_lines();
    assert_eq!(
        scores.iter().filter(|one| one["score"].is_f64()).count(),
        pairs
    );

    let only = [
        "--summariser",
        "lexrank",
        "--comparison",
        "ngrams",
        "--label-column",
        label,
    ];
    let report = Folder::new()
        .run(
            &[
                &["guidance", "evaluate", &file, "--json"],
                &columns[..],
                &only,
            ]
            .concat(),
        )
        .json();
    println!("{file}: {report}");
    report["pipelines"][0]["test"]["j"].as_f64().unwrap()
}

#[test]
fn similar_questions_are_told_from_others() {
    let j = test_j(
        "pairs/covid-questions.csv",
        ["question_1", "question_2", "similar"],
        488,
    );
    assert!(j >= 0.72, "{j}");
}

#[test]
fn evidence_on_a_claim_is_told_from_neutral_text() {
    let j = test_j("pairs/healthver.csv", ["claim", "evidence", "label"], 1917);
    assert!(j >= 0.20, "{j}");
}

/// Health news that reports no outbreak should mostly be left alone, and reports on a disease that
/// has a guideline should get it.
#[test]
fn the_starting_threshold_answers_outbreaks_and_little_else() {
    let guidelines = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo-guidelines.jsonl");
    let answered = |corpus: &str, counts: &dyn Fn(&Value) -> bool| {
        let args = [
            "guidance",
            "match",
            &data(corpus),
            "--guidelines",
            guidelines,
            "--format",
            "jsonl",
        ];
        let mut answers = Folder::new().run(&args).json_lines();
        answers.retain(counts);
        let offered = answers
            .iter()
            .filter(|one| one["matches"][0].is_object())
            .count();
        println!("{corpus}: {offered} of {}", answers.len());
        offered as f64 / answers.len() as f64
    };
    let gold: Value =
        serde_json::from_slice(&std::fs::read(data("daniel/daniel.json")).unwrap()).unwrap();
    let is_quiet = |one: &Value| {
        one["language"] == "en" && gold[one["id"].as_str().unwrap()]["annotations"][0][0] == "N"
    };
    assert!(answered("daniel/daniel.json", &is_quiet) < 0.05);
    let is_covered = |one: &Value| {
        let title = one["title"].as_str().unwrap().to_lowercase();
        ["cholera", "measles", "dengue", "avian influenza"]
            .iter()
            .any(|name| title.contains(name))
    };
    assert!(answered("who/outbreak-news.jsonl", &is_covered) > 0.85);
}

#[test]
fn the_encoder_agrees_with_sentence_transformers() {
    let cosine = least_agreement(Path::new(*MODEL), "multilingual.json");
    println!("least cosine {cosine}");
    assert!(cosine >= 0.999, "{cosine}");
}

#[test]
fn translated_guidance_finds_its_english_original_first() {
    let (mut originals, mut translations) = (String::new(), String::new());
    for line in std::fs::read_to_string(data("who/guidance.jsonl"))
        .unwrap()
        .lines()
    {
        let item: Value = serde_json::from_str(line).unwrap();
        let language = item["lang"].as_str().unwrap();
        let id = format!(
            "{}-{}/{language}",
            item["bundle"].as_str().unwrap(),
            item["n"]
        );
        let file = if language == "en" {
            &mut originals
        } else {
            &mut translations
        };
        *file += &format!(
            "{}\n",
            json!({"id": id, "language": language, "title": item["title"], "text": item["text"]})
        );
    }
    let folder = Folder::new();
    folder
        .write("en.jsonl", originals)
        .write("other.jsonl", translations);
    let args = [
        "guidance",
        "match",
        "other.jsonl",
        "--guidelines",
        "en.jsonl",
        "--format",
        "jsonl",
        "--top",
        "1",
        "--model",
        *MODEL,
    ];
    let answers = folder.run(&args).json_lines();
    let item = |id: &Value| Some(id.as_str()?.split_once('/')?.0.to_owned());
    let missed: Vec<_> = answers
        .iter()
        .filter(|one| item(&one["id"]) != item(&one["matches"][0]["guideline"]))
        .map(|one| &one["id"])
        .collect();
    println!("{} of {} missed: {missed:?}", missed.len(), answers.len());
    assert_eq!(answers.len(), 240);
    assert!(missed.len() * 20 <= answers.len());
}

#[test]
fn advice_on_covid_19_is_never_offered_for_bird_flu() {
    let (folder, reports) = (
        Folder::new(),
        std::fs::read_to_string(data("who/outbreak-news.jsonl")).unwrap(),
    );
    let detected = folder
        .run(&[
            "detect",
            &data("who/outbreak-news.jsonl"),
            "--format",
            "jsonl",
        ])
        .json_lines();
    let on_bird_flu = reports
        .lines()
        .zip(&detected)
        .filter(|(_, result)| result["disease"] == "avian-influenza");
    folder.write(
        "flu.jsonl",
        String::from_iter(on_bird_flu.map(|(line, _)| format!("{line}\n"))),
    );
    let guidelines = data("who/guidance.jsonl");
    let answers = folder
        .run(&[
            "guidance",
            "match",
            "flu.jsonl",
            "--guidelines",
            &guidelines,
            "--format",
            "jsonl",
        ])
        .json_lines();
    let wrong = answers
        .iter()
        .filter(|it| it["matches"] != serde_json::json!([]) || !it["needs"].is_null());
    assert_eq!(
        Vec::from_iter(wrong.map(|it| it["id"].to_string())),
        [""; 0]
    );
    assert!(answers.len() > 300 && answers.iter().any(|it| it["id"] == "DON2876"));
}
