//! The gold corpus and the exported detector.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::whole_events::TANZANIA;
use crate::support::news::{article, filler};
use crate::support::{Folder, workbench_on};
use crate::team::lines;

fn rated(id: &str, language: &str, text: &str, verdicts: [&str; 2]) -> Value {
    let label = |(name, verdict)| json!({"annotator": name, "verdict": verdict, "note": "private"});
    let labels = Vec::from_iter(["amina", "baraka"].into_iter().zip(verdicts).map(label));
    json!({"id": id, "language": language, "url": format!("https://example.org/{id}"), "text": text, "labels": labels})
}

fn rows(folder: &Folder, split: &str) -> Vec<Value> {
    let text = folder.read(&format!("gold/{split}.jsonl"));
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn published(articles: impl IntoIterator<Item = Value>, flags: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write("news.jsonl", lines(articles));
    folder
        .run(
            &[
                &[
                    "export",
                    "news.jsonl",
                    "--format",
                    "gold",
                    "--output",
                    "gold",
                ],
                flags,
            ]
            .concat(),
        )
        .ok();
    folder
}

/// A fifth of the hundred stories are relevant, the first ten have a copy, and one more is tied.
fn stories() -> Vec<Value> {
    let story = |id: String, n: u64| {
        let verdict = if n.is_multiple_of(5) {
            "relevant"
        } else {
            "irrelevant"
        };
        rated(
            &id,
            "en",
            &format!("Story\n{} {id}", filler(n, 80)),
            [verdict; 2],
        )
    };
    let originals = (0..100).map(|n| story(format!("s{n}"), n));
    let copies = (0..10).map(|n| story(format!("s{n}-copy"), n));
    let tied = rated("tied", "en", "Tied", ["relevant", "irrelevant"]);
    originals.chain(copies).chain([tied]).collect()
}

#[test]
fn splits_are_stratified_and_keep_near_duplicates_together() {
    let folder = published(stories(), &[]);
    let mut splits = BTreeMap::new();
    for (split, relevant) in [("train", 16..=19), ("dev", 2..=3), ("test", 2..=3)] {
        let rows = rows(&folder, split);
        assert!(
            relevant.contains(&rows.iter().filter(|it| it["verdict"] == "relevant").count()),
            "{split}"
        );
        splits.extend(
            rows.iter()
                .map(|it| (it["id"].as_str().unwrap().to_owned(), split)),
        );
        let documents = folder
            .read(&format!("gold/{split}.conll"))
            .matches("-DOCSTART-")
            .count();
        assert_eq!(documents, rows.len());
    }
    assert_eq!(splits.len(), 110);
    (0..10).for_each(|n| assert_eq!(splits[&format!("s{n}")], splits[&format!("s{n}-copy")]));
    let sheet = folder.read("gold/README.md");
    assert!(
        sheet.contains("110 articles, with labels from 2 annotators")
            && sheet.contains("left out (1)"),
        "{sheet}"
    );
    let again = [
        "export",
        "news.jsonl",
        "--format",
        "gold",
        "--output",
        "gold",
    ];
    folder.run(&again).fails_with("is not empty");
}

#[test]
fn names_and_notes_stay_private_and_the_texts_can_too() {
    let all = |folder: &Folder| {
        let files = folder.path("gold").read_dir().unwrap();
        String::from_iter(files.map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap()))
    };
    let open = all(&published(stories(), &[]));
    assert!(open.contains("annotator-2") && open.contains(&filler(7, 5)));
    assert!(!open.contains("amina") && !open.contains("private"));
    assert!(all(&published(stories(), &["--real-names"])).contains("amina"));
    let bare = published(
        [rated("a", "en", "abc", ["irrelevant"; 2])],
        &["--without-texts"],
    );
    let row = &rows(&bare, "train")[0];
    assert!(row.get("text").is_none() && !bare.path("gold/train.conll").exists());
    assert_eq!(row["url"], "https://example.org/a");
    assert!(
        row["sha256"]
            .as_str()
            .unwrap()
            .starts_with("ba7816bf8f01cfea414140de5dae2223")
    );
}

#[test]
fn conll_tags_the_evidence_in_any_script() {
    let with_event = |id, language, text, event: Value| {
        let label = json!({"annotator": "amina", "verdict": "relevant", "events": [event]});
        json!({"id": id, "language": language, "text": text, "labels": [label]})
    };
    let at = TANZANIA.find("4 March").unwrap();
    let spans = json!([{"field": "date", "start": at, "end": at + 12, "by": "person"}]);
    let folder = published(
        [
            with_event(
                "a",
                "en",
                TANZANIA,
                json!({"disease": "cholera", "place": "TZ", "date": "2024-03-04", "spans": spans}),
            ),
            with_event(
                "b",
                "zh",
                "海地霍乱疫情\n霍乱在蔓延。",
                json!({"disease": "cholera", "place": "HT"}),
            ),
        ],
        &[],
    );
    let conll = folder.read("gold/train.conll");
    for expected in [
        "Cholera B-DISEASE\noutbreak O\nin O\nTanzania B-PLACE\n\n",
        "4 B-DATE\nMarch I-DATE\n2024 I-DATE\n. O\n\n",
        "海 B-PLACE\n地 I-PLACE\n霍 B-DISEASE\n乱 I-DISEASE\n疫 O\n",
    ] {
        assert!(conll.contains(expected), "{expected} is not in {conll}");
    }
}

#[test]
fn an_exported_detector_gives_its_workspace_s_results_and_quotes_no_article() {
    let report = |n: u64, relevant| {
        let text = format!(
            "Glimmerpox in Zumbari\nThere are {n} cases of glimmerpox, {}.",
            filler(n, 20)
        );
        article(&format!("report{n}"), &text, relevant)
    };
    let dull = |n: u64, relevant| {
        let text = format!(
            "Cholera museum\nA cholera museum has {n} rooms, {}.",
            filler(n + 100, 20)
        );
        article(&format!("dull{n}"), &text, relevant)
    };
    let folder = Folder::new();
    folder.write(
        "old.jsonl",
        String::from_iter((2..14).map(|n| report(n, Some(true)) + &dull(n, Some(false)))),
    );
    folder.write(
        "new.jsonl",
        String::from_iter((20..30).map(|n| report(n, None) + &dull(n, None))),
    );
    folder.write("own/en.toml", "[names]\nglimmerpox = ['glimmerpox']");
    folder.run(&["import", "news.epimotif", "old.jsonl"]).ok();
    let mut workbench = workbench_on(folder.project("news.epimotif", "amina"));
    workbench
        .press("[[[<Tab><Tab><Tab>")
        .click("Places")
        .press("aTanzania<Enter>Zumbari<Enter>q");
    drop(workbench);
    folder
        .run(&[
            "detector",
            "export",
            "news.epimotif",
            "--lexicons",
            "own",
            "--output",
            "tuned.json",
        ])
        .ok();
    let file = folder.read("tuned.json");
    assert!(
        !file.contains("\"amina") && !file.contains("\"gold\"") && !file.contains(&filler(2, 1))
    );
    assert_eq!(
        serde_json::from_str::<Value>(&file).unwrap()["thetas"]["en"],
        json!(epimotif::detect::Theta::from_hundredths(77))
    );

    let detect = |args: &[&str]| {
        folder
            .run(&[&["detect", "--format", "jsonl"], args].concat())
            .json_lines()
    };
    let away = detect(&["new.jsonl", "--detector", "tuned.json"]);
    folder.run(&["import", "news.epimotif", "new.jsonl"]).ok();
    assert_eq!(away, detect(&["news.epimotif", "--lexicons", "own"])[24..]);
    let flagged = away.iter().filter(|it| it["relevant"] == true);
    assert_eq!(
        BTreeSet::from_iter(flagged.map(|it| format!("{} {}", it["disease"], it["place"]))),
        [r#""glimmerpox" "TZ""#.into()].into()
    );
    assert_ne!(
        away[0]["priority"],
        detect(&["new.jsonl", "--lexicons", "own"])[0]["priority"]
    );
    let explained = folder
        .run(&[
            "explain",
            "new.jsonl",
            "report20",
            "--detector",
            "tuned.json",
            "--json",
        ])
        .json();
    assert_eq!(
        [&explained["ratio"], &explained["theta"]],
        [&away[0]["ratio"], &json!(0.77)]
    );

    folder.write("cut.json", &file[..file.len() / 2]);
    folder
        .run(&["detect", "new.jsonl", "--detector", "cut.json"])
        .fails_with("not a whole file");
}
