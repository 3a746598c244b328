//! The detector on the paper's corpus, and on one article in many languages.

use std::collections::HashMap;
use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, data};

fn evaluate(args: &[&str]) -> Value {
    let corpus = data("daniel/daniel.json");
    let args = [&["evaluate", &corpus, "--json"], args].concat();
    Folder::new().run(&args).json()
}

#[test]
fn the_paper_method_gives_the_reference_counts() {
    let names = data("daniel/lexicons-2013");
    let report = evaluate(&["--method", "paper", "--theta", "0.8", "--names", &names]);
    let counts = ["tp", "fp", "fn"].map(|count| report["overall"][count].as_u64().unwrap());
    assert_eq!(counts, [61, 36, 27]);
}

#[test]
fn every_paper_ratio_is_the_one_found_by_brute_force() {
    let (corpus, names) = (data("daniel/daniel.json"), data("daniel/lexicons-2013"));
    let table = fs::read_to_string(data("daniel/paper-scores.tsv")).unwrap();
    let mut expected = HashMap::new();
    for row in table.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let [motif, name] = [cells[2], cells[3]].map(|length| length.parse::<f64>().unwrap());
        expected.insert(cells[0], motif / name.max(1.0));
    }
    let args = [
        "detect", &corpus, "--format", "jsonl", "--method", "paper", "--names", &names,
    ];
    let results = Folder::new().run(&args).json_lines();
    assert_eq!(results.len(), expected.len());
    for result in results {
        let ratio = expected[result["id"].as_str().unwrap()];
        assert!(
            (result["ratio"].as_f64().unwrap() - ratio).abs() < 1e-9,
            "{result}"
        );
    }
}

#[test]
fn the_rules_beat_the_paper_in_every_language() {
    let report = evaluate(&["--method", "rules"]);
    let figure = |of: &Value, name: &str| of[name].as_f64().unwrap();
    assert!(figure(&report["overall"], "recall") >= 0.88, "{report}");
    assert!(figure(&report["overall"], "f1") >= 0.76, "{report}");
    let paper = evaluate(&["--method", "paper"]);
    let languages = report["languages"].as_object().unwrap();
    assert_eq!(languages.len(), 5);
    for (language, figures) in languages {
        let (ours, theirs) = (
            figure(figures, "f1"),
            figure(&paper["languages"][language], "f1"),
        );
        assert!(
            ours >= 0.65 && ours > theirs,
            "{language}: {ours} against {theirs}"
        );
    }
    let disease = &report["overall"]["disease"];
    assert!(
        figure(disease, "right") >= 0.85 * figure(disease, "of"),
        "{disease}"
    );
}

#[test]
fn the_article_on_bangladesh_gives_covid_there_in_most_languages() {
    let corpus = data("languages/parallel.jsonl");
    let mut results = Folder::new()
        .run(&["detect", &corpus, "--format", "jsonl"])
        .json_lines();
    results.retain(|result| result["url"].as_str().unwrap().contains("Bangladesh"));
    assert_eq!(results.len(), 37);
    results.retain(|result| result["disease"] == "covid-19" && result["place"] == "BD");
    assert!(results.len() >= 30, "only {}", results.len());
}

/// What `detect` says of each article of a file, by its id.
fn results(file: &str) -> HashMap<String, Value> {
    let args = ["detect", &data(file), "--format", "jsonl"];
    let results = Folder::new().run(&args).json_lines().into_iter();
    results
        .map(|it| (it["id"].as_str().unwrap().to_owned(), it))
        .collect()
}

#[test]
fn first_reports_and_undiagnosed_illnesses_are_flagged() {
    let results = results("who/outbreak-news.jsonl");
    for (id, disease) in [
        ("DON1857", "ebola"),
        ("DON1648", "undiagnosed"),
        ("DON2897", "undiagnosed"),
    ] {
        assert_eq!(results[id]["disease"], disease, "{}", results[id]);
    }
}

#[test]
fn the_novel_coronavirus_of_2012_is_mers() {
    let is_then = |it: &&Value| ("2012-09".."2019-12").contains(&it["date"].as_str().unwrap_or(""));
    let results = results("who/outbreak-news.jsonl");
    let count = |id| {
        (results.values().filter(is_then))
            .filter(|it| it["disease"] == id)
            .count()
    };
    assert_eq!(["covid-19", "coronavirus"].map(count), [0, 0]);
    assert!(count("mers") > 200);
}

#[test]
fn a_denial_is_no_report_and_a_comparison_is_not_the_disease() {
    let thai = results("languages/thai.jsonl");
    assert_eq!(thai["a38706aeff865bea"]["relevant"], false);
    let death = &results("languages/african.jsonl")["a8cebfa2a174bec8"];
    assert_eq!(death["disease"], "coronavirus");
}

#[test]
fn somali_is_recognised_where_no_language_is_stated() {
    let stories = crate::news::records(crate::news::GENERAL).into_iter();
    let stories = stories.filter(|it| it.document.language.as_str() == "so");
    let headlines = stories.map(|it| format!("{}\n", json!({"text": it.document.title()})));
    let args = ["detect", "-", "--format", "jsonl"];
    let results = Folder::new().pipe(&args, headlines.collect::<String>().as_bytes());
    let results = results.json_lines();
    let somali = results.iter().filter(|it| it["language"] == "so").count();
    assert!(somali >= 60, "{somali} of {}", results.len());
}
