//! The `evaluate` command.

use serde_json::json;

use crate::screens::curves::corpus;
use crate::support::{DEMO, Folder, THREE};

#[test]
fn it_counts_each_language_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("news.jsonl", corpus());
    let at = |theta| {
        folder
            .run(&[
                "evaluate",
                "news.jsonl",
                "--method",
                "paper",
                "--theta",
                theta,
                "--json",
            ])
            .json()
    };
    let counts = |of: &serde_json::Value| json!(["tp", "fp", "fn", "tn"].map(|count| &of[count]));
    assert_eq!(counts(&at("0.8")["languages"]["pl"]), json!([2, 1, 0, 0]));
    assert_eq!(counts(&at("0.81")["overall"]), json!([2, 0, 1, 1]));
    assert_eq!(
        (&at("0.8")["overall"]["precision"], &at("0.8")["left_out"]),
        (&json!(0.75), &json!(2))
    );
    assert_eq!(folder.files(), ["news.jsonl"]);
}

#[test]
fn curves_are_a_table_or_a_picture_and_never_replace_the_input() {
    let folder = Folder::new();
    folder.write("news.csv", "text,language,label\ndenga i denga,pl,yes\n");
    let with = |file| {
        folder.run(&[
            "evaluate", "news.csv", "--method", "paper", "--curves", file,
        ])
    };
    with("curves.csv").ok();
    assert!(
        folder
            .read("curves.csv")
            .contains("\npl,0.80,1,0,0,0,1.0000,1.0000,1.0000,1.0000\n")
    );
    with("curves.svg").ok();
    assert!(folder.read("curves.svg").contains("<polyline"));
    with("curves.png").fails_with(".svg or .csv");
    with("news.csv").fails_with("never overwritten");
}

#[test]
fn a_corpus_without_labels_is_named() {
    let folder = Folder::new();
    folder
        .write("news.jsonl", THREE)
        .run(&["evaluate", "news.jsonl"])
        .fails_with("no article labelled");
}

#[test]
fn disease_and_place_are_counted_among_those_found() {
    let labelled = |id: &str, event| {
        let labels = json!([{"annotator": "model", "verdict": "relevant", "events": [event]}]);
        json!({"id": id, "language": "en", "text": "Bird flu in Kenya\nKenya has bird flu.", "labels": labels})
    };
    let parent = labelled("a", json!({"disease": "flu", "place": "Nairobi"}));
    let other = labelled("b", json!({"disease": "cholera", "place": "UG"}));
    let args = ["evaluate", "-", "--method", "rules", "--json"];
    let overall = &Folder::new()
        .pipe(&args, format!("{parent}\n{other}").as_bytes())
        .json()["overall"];
    assert_eq!(
        [&overall["disease"], &overall["explicit_place"]],
        [&json!({"right": 1, "of": 2}); 2]
    );
}

#[test]
fn the_demos_curves_bend() {
    let at = |theta| {
        Folder::new()
            .run(&["evaluate", DEMO, "--theta", theta, "--json"])
            .json()["overall"]
            .take()
    };
    let (low, high) = (at("0.5"), at("1"));
    assert!(low["recall"].as_f64() > high["recall"].as_f64());
    assert!(low["fp"].as_u64() > Some(0) && high["fn"].as_u64() > Some(0));
}
