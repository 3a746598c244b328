//! Importing again and merging tell the truth, and every route gives the same figures.

use epimotif::corpus::{Label, Verdict};
use serde_json::{Value, json};

use crate::support::Shorthands;
use crate::support::news::{OUTBREAK, article, quiet};
use crate::support::{Folder, workbench_on};
use crate::team::{filled, rated};

const NEWS: &str = "news.epimotif";

fn table(language: &str, date: &str, verdict: &str) -> String {
    format!(
        "id,language,date,verdict,annotator,text\n\
         a,{language},{date},{verdict},anna,Cholera in Kenya\n"
    )
}

fn exported(folder: &Folder, name: &str) -> Value {
    folder.run(&["export", name]).json_lines().remove(0)
}

fn verdicts(folder: &Folder, name: &str) -> String {
    let articles = folder.run(&["export", name]).json_lines();
    let letter = |article: &Value| {
        if article["labels"][0]["verdict"] == "relevant" {
            'y'
        } else {
            'n'
        }
    };
    articles.iter().map(letter).collect()
}

#[test]
fn a_corrected_label_language_or_date_is_a_conflict_that_can_be_taken() {
    let folder = Folder::new();
    folder.write("first.csv", table("en", "2024-01-05", "yes"));
    folder.write("second.csv", table("sw", "2024-05-01", "no"));
    folder.run(&["import", NEWS, "first.csv"]).ok();
    let before = exported(&folder, NEWS);
    std::fs::copy(folder.path(NEWS), folder.path("copy.epimotif")).unwrap();

    let said = folder.run(&["import", NEWS, "second.csv"]).stderr;
    for part in [
        "left out 3 conflicts",
        "the language of a is en here, sw in the file",
        "the date of a is 2024-01-05 here, 2024-05-01 in the file",
        "anna's label of a is relevant here, irrelevant in the file",
        "--take-corrections",
    ] {
        assert!(said.contains(part), "{said}");
    }
    assert!(!said.contains("already there"), "{said}");
    assert_eq!(exported(&folder, NEWS), before);

    let take = |file| {
        folder
            .run(&["import", NEWS, file, "--take-corrections"])
            .stderr
    };
    assert!(take("second.csv").contains("took 3 corrections"));
    assert!(take("second.csv").contains("1 article and 1 label were already there"));
    folder.run(&["merge", "copy.epimotif", NEWS]).ok();
    for name in [NEWS, "copy.epimotif"] {
        let article = exported(&folder, name);
        let said = [
            &article["language"],
            &article["date"],
            &article["labels"][0]["verdict"],
        ];
        assert_eq!(said, ["sw", "2024-05-01", "irrelevant"]);
    }
    assert!(take("first.csv").contains("took 3 corrections"));
    assert_eq!(exported(&folder, NEWS), before);
}

#[test]
fn a_correction_made_in_an_exported_table_is_seen_and_an_unchanged_one_is_none() {
    let folder = Folder::new();
    filled(&folder, NEWS, &article("a", OUTBREAK, None));
    workbench_on(folder.project(NEWS, "anna")).press("y<Tab><Tab>40<Enter>");
    let table = folder.run(&["export", NEWS, "-f", "csv"]).ok();
    folder.write("same.csv", &table);
    folder.write("edited.csv", table.replace(",KE,40,", ",KE,44,"));
    let import = |file| {
        folder
            .run(&["import", NEWS, file, "--take-corrections"])
            .stderr
    };
    assert!(import("same.csv").contains("1 article and 1 label were already there"));
    assert!(import("edited.csv").contains("took 1 correction"));
    assert_eq!(
        exported(&folder, NEWS)["labels"][0]["events"][0]["cases"],
        44
    );
}

#[test]
fn the_old_file_does_not_undo_what_was_changed_in_the_workbench() {
    let folder = Folder::new();
    folder.write("news.csv", table("en", "2024-01-05", "yes"));
    folder.run(&["import", NEWS, "news.csv"]).ok();
    workbench_on(folder.project(NEWS, "anna")).press("nc<Enter>sw<Enter>");
    let said = (folder.run(&["import", NEWS, "news.csv", "--take-corrections"])).stderr;
    assert!(
        said.contains("2 values that someone has since changed"),
        "{said}"
    );
    assert_eq!(verdicts(&folder, NEWS), "n");
    assert_eq!(exported(&folder, NEWS)["language"], "sw");
}

#[test]
fn the_workbench_shows_conflicts_and_takes_them_when_asked() {
    let folder = Folder::new();
    folder.write("first.csv", table("en", "", "yes"));
    folder.write("second.csv", table("en", "2024-05-01", "no"));
    folder.run(&["import", NEWS, "first.csv"]).ok();
    let mut workbench = workbench_on(folder.project(NEWS, "anna"));
    workbench
        .press(":import<Enter>")
        .paste(folder.path("second.csv").to_str().unwrap());
    workbench
        .press("<Enter>")
        .shows("1 conflict")
        .shows("· 2024-05-01");
    workbench
        .press(":take-corr<Enter>")
        .shows("relevant here, irrelevant");
    workbench
        .press("<Down><Enter>")
        .shows("took 1 correction")
        .shows("○ irrelevant");
}

#[test]
fn a_merge_asks_which_of_two_undated_answers_is_right() {
    let folder = Folder::new();
    let [first, corrected] = ["yyyynnnn", "nnnnyyyy"];
    filled(&folder, "a.epimotif", &rated(&[("anna", first)]));
    filled(&folder, "b.epimotif", &rated(&[("anna", corrected)]));
    let merge = |more: &[&str]| folder.run(&[&["merge"], more].concat());
    merge(&["a.epimotif", "b.epimotif"]).fails_with("differ on 8 judgements by “anna”");
    assert_eq!(verdicts(&folder, "a.epimotif"), first);
    for (new, preferred, expected) in [("c", "a", first), ("d", "b", corrected)] {
        let [new, preferred] = [new, preferred].map(|name| format!("{name}.epimotif"));
        merge(&[&new, "a.epimotif", "b.epimotif", "--prefer", &preferred]).ok();
        assert_eq!(verdicts(&folder, &new), expected);
    }

    let mut workbench = workbench_on(folder.project("a.epimotif", "boss"));
    workbench
        .press(":team<Enter>m")
        .paste(folder.path("b.epimotif").to_str().unwrap());
    workbench
        .press("<Enter>")
        .shows("Which file has the right labels");
    workbench.press("<Down><Enter>").shows("the one that you");
    assert_eq!(verdicts(&folder, "a.epimotif"), corrected);
    assert!(
        merge(&["a.epimotif", "b.epimotif"])
            .stderr
            .contains("nothing new")
    );
}

#[test]
fn an_open_workbench_sees_what_a_merge_says_of_an_article() {
    let folder = Folder::new();
    let text = "Cholera outbreak\nThe ministry confirmed 40 cases of cholera.\nCholera spreads.";
    let bare = json!({"id": "a", "language": "en", "text": text});
    let mut known = bare.clone();
    (known["date"], known["country"]) = ("2024-05-01".into(), "UG".into());
    filled(&folder, NEWS, &bare.to_string());
    filled(&folder, "copy.epimotif", &known.to_string());
    let mut workbench = workbench_on(folder.project(NEWS, "anna"));
    workbench.lacks("2024-05-01").lacks("Uganda");
    folder.run(&["merge", NEWS, "copy.epimotif"]).ok();
    workbench.hear_others().shows("2024-05-01").shows("Uganda");
    assert_eq!(
        folder.run(&["detect", NEWS, "--format", "jsonl"]).json()["place"],
        "UG"
    );
}

#[test]
fn a_merge_counts_only_the_labels_that_now_stand() {
    let folder = Folder::new();
    filled(&folder, NEWS, &quiet(0..3));
    filled(&folder, "copy.epimotif", &quiet(0..3));
    let mut project = folder.project("copy.epimotif", "anna");
    let [first, second] = ["quiet0", "quiet1"].map(|id| project.find(id).unwrap());
    for (ix, verdict) in [
        (first, Verdict::Unsure),
        (first, Verdict::Relevant),
        (second, Verdict::Unsure),
    ] {
        project.label(ix, Label::new("", verdict)).unwrap();
    }
    project.undo().unwrap();
    let said = folder.run(&["merge", NEWS, "copy.epimotif"]).stderr;
    assert!(said.ends_with("added 1 label by anna\n"), "{said}");
}

#[test]
fn the_unread_estimate_is_the_same_by_every_route() {
    let folder = Folder::new();
    folder.write("more.jsonl", quiet(60..1060));
    filled(&folder, NEWS, &quiet(0..60));
    workbench_on(folder.project(NEWS, "anna")).press_at_once(&"n".repeat(50));
    std::fs::copy(folder.path(NEWS), folder.path("early.epimotif")).unwrap();
    folder.run(&["import", NEWS, "more.jsonl"]).ok();
    let figures = |name: &str| folder.run(&["evaluate", name, "--json"]).json();
    let expected = figures(NEWS);
    assert!(
        expected["overall"]["with_unread"]["unread"]["high"]
            .as_u64()
            .unwrap()
            > 1000
    );

    folder.run(&["merge", "merged.epimotif", NEWS]).ok();
    folder.run(&["import", "late.epimotif", "more.jsonl"]).ok();
    folder
        .run(&["merge", "late.epimotif", "early.epimotif"])
        .ok();
    for format in ["jsonl", "csv", "doccano"] {
        let file = format!("{format}.{}", if format == "csv" { "csv" } else { "jsonl" });
        folder
            .run(&["export", NEWS, "-f", format, "-o", &file])
            .ok();
        folder
            .run(&["import", &format!("{format}.epimotif"), &file])
            .ok();
    }
    for name in ["merged", "late", "jsonl", "csv", "doccano"] {
        assert_eq!(figures(&format!("{name}.epimotif")), expected, "{name}");
    }
}
