//! Exports: each reads back with the same labels, suits its tool, and harms no file.

use serde_json::{Value, json};

use crate::commands::files::each;
use crate::support::in_file_order;
use crate::support::{Folder, THREE};

const FORMATS: [&str; 6] = [
    "jsonl",
    "csv",
    "daniel",
    "doccano",
    "label-studio",
    "prodigy",
];

/// Relevant with a dissent and an adjudication, irrelevant, unsure, unseen though flagged, and tied.
fn labelled() -> Folder {
    let label = |annotator, verdict| json!({ "annotator": annotator, "verdict": verdict });
    let events = json!([{ "disease": "cholera", "place": "YE", "cases": 1200 }, { "disease": "=odd; \"fever\"", "place": "Namibia" }]);
    let lines = [
        json!({ "id": "007", "language": "en", "date": "2024-03-05", "url": "https://a.example/1", "country": "NA",
            "text": "😷 Cholera\nin Yemen", "labels": [
                { "annotator": "Nan", "verdict": "relevant", "events": events, "note": "+ two\nlines, \"quoted\"",
                  "at": "2024-03-06T10:00:00.123456Z", "saw_detector": true },
                label("Ольга", "irrelevant"),
                { "annotator": "Nan", "verdict": "relevant", "events": events, "adjudication": true }],
            "sentence_labels": [{ "annotator": "Nan", "sentence": "in Yemen", "classes": ["control-measures", "transmission"] },
                                { "annotator": "Nan", "sentence": "😷 Cholera", "classes": [] }] }),
        json!({ "id": "b", "language": "ru", "text": "=СУММ(A1) новости\n<b>Текст</b>", "labels": [label("Ольга", "irrelevant")] }),
        json!({ "id": "c", "language": "zh", "text": "'-流感", "labels": [{ "annotator": "li", "verdict": "unsure", "note": "?" }] }),
        serde_json::from_str(THREE.trim().lines().next().unwrap()).unwrap(),
        json!({ "id": "e", "text": "A tie", "labels": [label("li", "relevant"), label("Nan", "irrelevant")] }),
    ];
    let folder = Folder::new();
    folder.write("news.jsonl", lines.map(|line| line.to_string()).join("\n"));
    folder.run(&["import", "w.epimotif", "news.jsonl"]).ok();
    folder
}

fn export(folder: &Folder, format: &str) -> String {
    folder
        .run(&["export", "w.epimotif", "--format", format])
        .ok()
}

fn imported(folder: &Folder, file: &str) -> Vec<Value> {
    let workspace = format!("{file}.epimotif");
    folder.run(&["import", &workspace, file]).ok();
    folder.run(&["export", &workspace]).json_lines()
}

#[test]
fn each_export_imports_elsewhere_with_the_same_articles_and_labels() {
    let folder = labelled();
    let mut expected = folder.run(&["export", "w.epimotif"]).json_lines();
    let counts = each(&expected, "/labels")
        .as_array()
        .unwrap()
        .iter()
        .map(|all| all.as_array().unwrap().len())
        .collect::<Vec<_>>();
    assert_eq!(counts, [3, 1, 1, 0, 2]);
    for format in FORMATS {
        folder
            .run(&[
                "export",
                "w.epimotif",
                "--format",
                format,
                "--output",
                format,
            ])
            .ok();
        assert_eq!(imported(&folder, format), expected, "{format}");
        expected[0]
            .as_object_mut()
            .unwrap()
            .remove("sentence_labels");
    }
}

#[test]
fn sentence_labels_come_back_from_their_table() {
    let folder = labelled();
    let expected = each(
        &folder.run(&["export", "w.epimotif"]).json_lines()[..1],
        "/sentence_labels",
    );
    assert_eq!(expected[0].as_array().unwrap().len(), 2);
    folder.write("s.csv", export(&folder, "sentences"));
    assert_eq!(
        each(&imported(&folder, "s.csv"), "/sentence_labels"),
        expected
    );
}

#[test]
fn the_tools_own_fields_hold_the_verdicts_without_ours() {
    let folder = labelled();
    for format in ["doccano", "label-studio", "prodigy"] {
        folder.write(
            format,
            export(&folder, format).replace("\"epimotif\":", "\"lost\":"),
        );
        let verdicts = each(&imported(&folder, format)[1..4], "/labels/0/verdict");
        assert_eq!(verdicts, json!(["irrelevant", "unsure", null]), "{format}");
    }
}

#[test]
fn an_answer_changed_in_another_tool_comes_back_as_a_label_of_its_own() {
    let folder = labelled();
    folder.write(
        "d.jsonl",
        export(&folder, "doccano").replace(r#""cats":["unsure"]"#, r#""cats":["relevant"]"#),
    );
    let labels = imported(&folder, "d.jsonl")[2]["labels"]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!(each(&labels, "/annotator"), json!(["doccano", "li"]));
    assert_eq!(each(&labels, "/verdict"), json!(["relevant", "unsure"]));
}

#[test]
fn spans_are_in_each_tools_own_unit() {
    let folder = labelled();
    let first = |format| {
        serde_json::from_str::<Value>(export(&folder, format).lines().next().unwrap()).unwrap()
    };
    assert_eq!(
        first("doccano")["entities"],
        json!([[3, 10, "DISEASE"], [14, 19, "PLACE"]])
    );
    assert_eq!(
        first("prodigy")["spans"][0],
        json!({ "start": 2, "end": 9, "label": "DISEASE" })
    );
    let tasks: Value = serde_json::from_str(&export(&folder, "label-studio")).unwrap();
    let span = &tasks[0]["annotations"][0]["result"][1];
    assert_eq!(
        span["value"],
        json!({ "start": 2, "end": 9, "text": "Cholera", "labels": ["DISEASE"] })
    );
    assert!(
        export(&folder, "label-studio-config")
            .contains(&format!("<Labels name={}", span["from_name"]))
    );
    assert_eq!(tasks[3]["annotations"], json!([]));
    assert_eq!(
        tasks[3]["predictions"][0]["result"][1]["value"]["text"],
        "Cholera"
    );
}

#[test]
fn csv_opens_as_utf8_and_runs_no_formula() {
    let table = export(&labelled(), "csv");
    assert!(table.starts_with("\u{feff}id,") && table.contains("'=СУММ(A1) новости"));
    for row in csv::Reader::from_reader(table.as_bytes()).records() {
        assert!(
            !row.unwrap()
                .iter()
                .any(|cell| cell.starts_with(['=', '+', '-', '@']))
        );
    }
}

#[test]
fn the_papers_format_has_a_file_for_each_article() {
    let folder = labelled();
    folder
        .run(&[
            "export",
            "w.epimotif",
            "--format",
            "daniel",
            "--output",
            "out.json",
        ])
        .ok();
    let manifest: Value = serde_json::from_str(&folder.read("out.json")).unwrap();
    assert_eq!(manifest["b"]["annotations"], json!([["N", "N", "N"]]));
    assert_eq!(manifest["c"]["language"], "cn");
    assert!(
        folder
            .read(manifest["007"]["document_path"].as_str().unwrap())
            .contains("<p>in Yemen</p>")
    );
}

#[test]
fn an_export_never_replaces_a_workspace_or_its_input() {
    let folder = labelled();
    folder.run(&["import", "other.epimotif", "news.jsonl"]).ok();
    for target in ["w.epimotif", "other.epimotif", "./news.jsonl"] {
        let before = std::fs::read(folder.path(target)).unwrap();
        folder
            .run(&[
                "export",
                "w.epimotif",
                "--format",
                "csv",
                "--output",
                target,
            ])
            .fails_with("never overwritten");
        assert!(before == std::fs::read(folder.path(target)).unwrap());
    }
}

#[test]
fn no_command_writes_over_the_file_that_its_workspace_was_filled_from() {
    let folder = Folder::new();
    folder.write("news.jsonl", THREE);
    folder.run(&["import", "w.epimotif", "news.jsonl"]).ok();
    for command in [
        "detect",
        "events",
        "patterns match",
        "guidance export",
        "vectors train",
        "patterns export",
    ] {
        let args = format!("{command} w.epimotif --output news.jsonl");
        let args: Vec<&str> = args.split(' ').collect();
        folder.run(&args).fails_with("never overwritten");
    }
    assert_eq!(folder.read("news.jsonl"), THREE);

    folder
        .write("guide.csv", "text\nBoil water.")
        .write("fr.toml", "");
    folder
        .run(&["guidance", "import", "w.epimotif", "guide.csv"])
        .ok();
    folder
        .run(&["export", "w.epimotif", "-o", "guide.csv"])
        .fails_with("never overwritten");
    folder
        .run(&[
            "detect",
            "news.jsonl",
            "--lexicons",
            "fr.toml",
            "-o",
            "fr.toml",
        ])
        .fails_with("never overwritten");
}

#[test]
fn the_palette_exports_what_was_just_labelled() {
    let folder = Folder::new();
    folder
        .write("news.jsonl", THREE)
        .run(&["import", "w.epimotif", "news.jsonl"])
        .ok();
    let mut workbench = in_file_order(folder.project("w.epimotif", "amina"));
    workbench
        .press("s:export<Enter>csv<Enter>")
        .shows("w.labelled.csv");
    workbench
        .paste(folder.path("out.csv").to_str().unwrap())
        .press("<Enter>")
        .shows("Saved");
    let labels = each(&imported(&folder, "out.csv"), "/labels/0/annotator");
    assert_eq!(labels, json!(["amina", null, null]));
}
