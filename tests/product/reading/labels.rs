//! Other tools' labels are read, or named. None is dropped or invented unseen.

use serde_json::Value;

use super::{Imported, TITLES, field, import, import_own};
use crate::support::Folder;

fn verdicts(read: &Imported) -> Vec<String> {
    let verdict = |labels: &String| labels.split(' ').nth(1).unwrap_or_default().to_owned();
    read.labels().iter().map(verdict).collect()
}

#[test]
fn each_tools_shape_gives_its_verdicts() {
    for name in [
        "ls-multi.csv",
        "ls-64.csv",
        "argilla.json",
        "argilla-flat.jsonl",
        "doccano-46.jsonl",
    ] {
        let read = import(name, &[]);
        assert_eq!(read.titles(), TITLES, "{name}");
        assert_eq!(
            verdicts(&read),
            ["relevant", "irrelevant", "relevant"],
            "{name}"
        );
    }
    assert_eq!(import("doccano-46.jsonl", &[]).labels()[0], "ann1 relevant");
    assert_eq!(
        verdicts(&import("doccano-data.jsonl", &[])),
        ["relevant", "irrelevant", ""]
    );
    for (name, column) in [
        ("ls-64.csv", "topic"),
        ("argilla-flat.jsonl", "label.responses"),
    ] {
        let read = import(name, &["--label-column", column]);
        assert_eq!(
            verdicts(&read),
            ["relevant", "irrelevant", "relevant"],
            "{name}"
        );
    }
}

#[test]
fn labels_that_are_not_read_are_named() {
    let read = import("doccano-ids.jsonl", &[]);
    assert_eq!(read.says("doccano's own numbers").labels(), [""; 3]);
    import("asreview-v2.csv", &[]).says(r#"--label-column "asreview_label" reads it"#);
    let read = import("asreview-v2.csv", &["--label-column", "asreview_label"]);
    assert_eq!(verdicts(&read), ["relevant", "irrelevant", ""]);
    import("namibia.csv", &[]).says("took NA to mean no place");
}

#[test]
fn a_column_for_each_annotator_gives_several() {
    let report = import("x-two-coders.xlsx", &[]).report;
    let advice = report
        .lines()
        .find(|line| line.contains("each as an annotator"))
        .unwrap();
    let columns = advice.split("--label-column \"").skip(1);
    let flags = columns.flat_map(|rest| ["--label-column", rest.split('"').next().unwrap()]);
    let read = import("x-two-coders.xlsx", &Vec::from_iter(flags));
    read.says("3 articles, 6 labels");
}

#[test]
fn a_file_for_each_annotator_gives_several() {
    for name in ["doccano-users", "doccano-export.zip"] {
        let read = import(name, &[]);
        assert_eq!(read.titles(), TITLES, "{name}");
        for labels in read.labels() {
            assert!(
                labels.starts_with("ann1 ") && labels.contains(", ann2 "),
                "{name}: {labels}"
            );
        }
    }
    let [first, second] =
        ["ann1", "ann2"].map(|name| field(&format!("doccano-users/{name}.jsonl")));
    let read = Imported::into(Folder::new(), &first, &[&second]);
    assert_eq!(read.labels(), import("doccano-users", &[]).labels());
}

#[test]
fn sittings_of_prodigy_are_one_annotator() {
    let read = import("prodigy-sessions.jsonl", &["--labelled-by", "amina"]);
    assert_eq!(read.labels(), ["amina relevant", "amina irrelevant"]);
}

#[test]
fn spans_become_events_and_pair_by_where_they_stand() {
    let read = import("pairing.jsonl", &[]);
    assert_eq!(read.labels(), ["doccano relevant mpox/UG cholera/KE"]);
    let read = import("brat", &[]);
    assert_eq!(read.titles(), TITLES);
    assert_eq!(
        read.labels(),
        ["brat relevant cholera/KE", "", "brat relevant measles/"]
    );
    let read = import("bio.conll", &[]);
    assert_eq!(
        read.labels(),
        ["conll relevant cholera/", "", "conll relevant measles/"]
    );
}

#[test]
fn our_own_conll_reads_back() {
    let article = r#"{"text":"Cholera in Kenya\nForty fell ill.","language":"en","labels":[{"verdict":"relevant","disease":"cholera","place":"KE"}]}"#;
    let folder = import_own("a.jsonl", article, &[]).folder;
    folder
        .run(&[
            "export",
            "w.epimotif",
            "--format",
            "gold",
            "--output",
            "gold",
        ])
        .ok();
    let conll = ["train", "dev", "test"]
        .map(|split| std::fs::read(folder.path(&format!("gold/{split}.conll"))));
    let read = import_own(
        "a.conll",
        conll.into_iter().flatten().flatten().collect::<Vec<_>>(),
        &[],
    );
    assert_eq!(read.each("text"), ["Cholera in Kenya\nForty fell ill."]);
    assert_eq!(read.labels(), ["conll relevant cholera/KE"]);
}

#[test]
fn every_row_for_doccano_has_the_same_keys_and_only_ascii() {
    let folder = Folder::new();
    let mixed = std::fs::read_to_string(field("mixed.jsonl")).unwrap();
    folder.write(
        "a.jsonl",
        mixed + r#"{"text":"Choléra 😀","url":"https://example.org"}"#,
    );
    let written = folder
        .run(&["export", "a.jsonl", "--format", "doccano"])
        .ok();
    assert!(written.is_ascii());
    let keys = written.lines().map(|line| {
        let row: serde_json::Map<String, Value> = serde_json::from_str(line).unwrap();
        std::collections::BTreeSet::from_iter(row.into_iter().map(|(key, _)| key))
    });
    assert_eq!(std::collections::BTreeSet::from_iter(keys).len(), 1);
}

#[test]
fn label_studios_flat_exports_add_their_verdicts_to_the_articles_that_were_sent() {
    let from_csv = import("ls-team.csv", &[]);
    assert_eq!(from_csv.each("id"), ["007", "b", "c", "d"]);
    let new = from_csv.labels().join(", ");
    assert_eq!(new.matches("label-studio-").count(), 4, "{new}");

    let sent = from_csv
        .articles
        .iter()
        .map(|it| serde_json::json!({ "id": it["id"], "text": it["text"] }).to_string());
    let folder = import_own("sent.jsonl", Vec::from_iter(sent).join("\n"), &[]).folder;
    let from_json = Imported::into(folder, &field("ls-team-min.json"), &[]);
    assert_eq!(from_json.each("id"), from_csv.each("id"));
    assert_eq!(from_json.labels(), from_csv.labels());
}

#[test]
fn a_flat_export_that_a_spreadsheet_has_saved_again_gives_the_same_labels() {
    let original = std::fs::read_to_string(field("ls-team.csv")).unwrap();
    let (header, rows) = original.split_once('\n').unwrap();
    for (header, rows) in [
        (header.to_uppercase(), rows.to_owned()),
        (header.replace('_', " "), rows.to_owned()),
        (header.to_owned(), rows.replace(r#","2","#, r#","2E+00","#)),
        (header.to_owned(), rows.replace(r#","n1","#, r#"," n1","#)),
    ] {
        let saved = import_own("a.csv", format!("{header}\n{rows}"), &[]);
        assert_eq!(saved.labels(), import("ls-team.csv", &[]).labels());
    }
}

#[test]
fn a_doccano_user_who_agrees_with_a_label_that_was_sent_keeps_their_own() {
    let folder = Folder::new();
    folder.write(
        "a.csv",
        "id,text,label,annotator\na,A match,no,neema\nb,A bridge,no,neema\n",
    );
    let sent = folder
        .run(&["export", "a.csv", "--format", "doccano"])
        .json_lines();
    for (user, answered) in [("amina", 1), ("coordinator", 2), ("idle", 0)] {
        let lines = sent.iter().cloned().enumerate().map(|(nth, mut line)| {
            line["Comments"] = serde_json::json!([]);
            if nth >= answered {
                line["cats"] = serde_json::json!([]);
            }
            format!("{line}\n")
        });
        folder.write(&format!("users/{user}.jsonl"), String::from_iter(lines));
    }
    let read = Imported::into(folder, "users", &[]);
    assert_eq!(
        read.labels(),
        ["amina irrelevant, neema irrelevant", "neema irrelevant"]
    );
}

#[test]
fn fast_text_gives_an_article_for_each_line() {
    let lines = "\"__label__relevant Cholera\nIn \"\"Kenya\"\" __comment__seen\"\n A match \n__label__no A bridge, at last\n";
    let read = import_own("a.txt", lines, &[]);
    assert_eq!(
        read.each("text"),
        ["Cholera\nIn \"Kenya\"", "A match", "A bridge, at last"]
    );
    assert_eq!(
        read.labels(),
        ["fasttext relevant", "", "fasttext irrelevant"]
    );
}

#[test]
fn label_studios_conll_gives_an_article_for_each_annotation() {
    let file = "-DOCSTART- -X- O\nCholera -X- _ B-DISEASE\n\nA -X- _ O\nmatch -X- _ O\n\n";
    assert_eq!(
        import_own("a.conll", file, &[]).each("text"),
        ["Cholera", "A match"]
    );
}
