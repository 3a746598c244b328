//! Sharing articles out, and measuring agreement.

use std::collections::BTreeSet;

use epimotif::corpus::{Label, SentenceLabel, Verdict};
use epimotif::detect::Theta;
use epimotif::formats::read::read_native;
use epimotif::project::{Project, Unblinded};
use epimotif::store::{Access, Change, Workspace, subject};
use epimotif::{annotate, team};
use serde_json::{Value, json};

use crate::support::Shorthands;
use crate::support::{Folder, Pty, THREE, project_of};

/// An article that resembles no other.
pub fn article(id: &str, language: &str) -> Value {
    let mut random = fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64(id.as_bytes()));
    let mut word = |_| (0..6).map(|_| random.lowercase()).collect::<String>();
    let words: Vec<String> = (0..40).map(&mut word).collect();
    json!({"id": id, "language": language, "text": format!("Title of {id}\n{}", words.join(" "))})
}

pub fn lines(articles: impl IntoIterator<Item = Value>) -> String {
    articles.into_iter().map(|one| format!("{one}\n")).collect()
}

pub fn filled(folder: &Folder, name: &str, corpus: &str) -> Workspace {
    let workspace = Workspace::open(&folder.path(name), Access::Create).unwrap();
    workspace.import(read_native(corpus).unwrap()).unwrap();
    workspace
}

pub fn judge(project: &mut Project, id: &str, verdict: Verdict) {
    let ix = project.find(id).unwrap();
    project.label(ix, Label::new("", verdict)).unwrap();
}

fn ids(folder: &Folder, name: &str, prefix: &str) -> BTreeSet<String> {
    let project = project_of(
        Workspace::open(&folder.path(name), Access::Read).unwrap(),
        "reader",
    );
    let all = project.all().map(|ix| project.article(ix).id().to_owned());
    all.filter(|id| id.starts_with(prefix)).collect()
}

#[test]
fn each_language_is_shared_among_its_readers_with_the_overlap_asked_for() {
    let folder = Folder::new();
    let of = |language: &'static str, n| {
        (0..n).map(move |nth| article(&format!("{language}{nth}"), language))
    };
    filled(
        &folder,
        "news.epimotif",
        &lines(of("en", 50).chain(of("pl", 9)).chain(of("el", 2))),
    );
    let ran = folder.run(&[
        "assign",
        "news.epimotif",
        "anna=pl,English",
        "bob=en",
        "--overlap",
        "20%",
    ]);
    assert!(
        ran.stderr.contains("Nobody reads Greek: 2 articles"),
        "{}",
        ran.stderr
    );
    assert_eq!(
        folder.files(),
        ["news-anna.epimotif", "news-bob.epimotif", "news.epimotif"]
    );
    let (anna, bob) = (
        ids(&folder, "news-anna.epimotif", "en"),
        ids(&folder, "news-bob.epimotif", ""),
    );
    assert_eq!((anna.len(), bob.len(), (&anna & &bob).len()), (30, 30, 10));
    assert_eq!(&anna | &bob, ids(&folder, "news.epimotif", "en"));
    assert_eq!(ids(&folder, "news-anna.epimotif", "pl").len(), 9);

    let report = folder.run(&["agreement", "news.epimotif", "--json"]).json();
    assert_eq!(report["annotators"][0]["assigned"], 39);
    assert_eq!(report["fleiss_kappa"], Value::Null);
}

#[test]
fn copies_of_a_story_go_to_one_person() {
    let folder = Folder::new();
    let copy = |nth: usize| {
        let story = article(&(nth % 6).to_string(), "en");
        let text = format!("{}\nsite {nth}", story["text"].as_str().unwrap());
        json!({"id": format!("{}-{nth}", nth % 6), "language": "en", "text": text})
    };
    folder.write("news.jsonl", lines((0..24).map(copy)));
    folder
        .run(&["assign", "news.jsonl", "a", "b", "--overlap", "0"])
        .ok();
    let held = |story: usize| ids(&folder, "news-a.epimotif", &story.to_string()).len();
    let mut held: Vec<usize> = (0..6).map(held).collect();
    held.sort();
    assert_eq!(held, [0, 0, 0, 4, 4, 4]);
}

#[test]
fn a_file_holds_the_teams_settings_and_not_a_byte_of_the_others_work() {
    let folder = Folder::new();
    let workspace = filled(&folder, "news.epimotif", THREE);
    let mut other = project_of(workspace.clone(), "other");
    let all: Vec<_> = other.all().collect();
    let mut label = Label::new("", Verdict::Relevant);
    label.note = "SECRET".into();
    (all.iter()).for_each(|&ix| other.label(ix, label.clone()).unwrap());
    team::adjudicate(&mut other, all[0], label).unwrap();
    annotate::unlabel(&mut other, all[1], false).unwrap();
    let sentence = SentenceLabel {
        annotator: "other".into(),
        sentence: "It has ninety beds.".into(),
        classes: vec!["SECRET".into()],
        at: None,
    };
    let theta = Theta::from_hundredths(71);
    let changes = [
        Change::set(&subject(&["b", &sentence.sentence]), &sentence),
        Change::set("en", &theta),
    ];
    other.record("setup", &changes).unwrap();
    workspace
        .cache("notes", &[("a".into(), b"SECRET".into())])
        .unwrap();
    judge(&mut project_of(workspace, "anna"), "b", Verdict::Unsure);

    folder.run(&["assign", "news.epimotif", "anna"]).ok();
    let leaks = |name| {
        std::fs::read(folder.path(name))
            .unwrap()
            .windows(6)
            .any(|w| w == b"SECRET")
    };
    assert!(leaks("news.epimotif") && !leaks("news-anna.epimotif"));
    let anna = folder.project("news-anna.epimotif", "anna");
    assert_eq!(anna.theta("en".parse().unwrap()), theta);
    let labels: Vec<usize> = anna.all().map(|ix| anna.labels(ix).len()).collect();
    assert_eq!(labels, [0, 1, 0]);
}

#[cfg(unix)]
#[test]
fn a_file_opens_as_its_annotator_and_their_work_comes_back() {
    let folder = Folder::new();
    filled(&folder, "news.epimotif", THREE);
    folder
        .run(&["assign", "news.epimotif", "Zoë B", "-o", "out"])
        .ok();
    let mut workbench = Pty::open(&folder, &["out/news-Zoë-B.epimotif"]);
    assert!(
        workbench
            .wait_for("How to label")
            .press("\r")
            .wait_for("outbreak in")
            .press("n")
            .wait_for("1 of 3")
            .press("q")
            .end()
    );
    let ran = folder.run(&["merge", "news.epimotif", "out"]);
    assert!(
        ran.stderr.contains("added 1 label by Zoë B\n"),
        "{}",
        ran.stderr
    );
    let report = folder.run(&["agreement", "news.epimotif", "--json"]).json();
    let zoe = &report["annotators"][0];
    assert_eq!((&zoe["done"], &zoe["assigned"]), (&json!(1), &json!(3)));
}

#[test]
fn assign_overwrites_nothing_and_writes_all_files_or_none() {
    let folder = Folder::new();
    filled(&folder, "news.epimotif", THREE);
    folder.write("news-bob.epimotif", "a week of work");
    for (annotators, cause) in [
        (["anna", "bob"], "news-bob.epimotif exists"),
        (["anna", "Anna"], "named twice"),
        (["a/b", "a b"], "would share"),
        (
            ["anna", "carl=pl"],
            "nothing in Polish for carl: the articles are in en",
        ),
        (["anna", "carl,dan"], "not one name"),
    ] {
        folder
            .run(&[&["assign", "news.epimotif"], &annotators[..]].concat())
            .fails_with(cause);
    }
    assert_eq!(folder.files(), ["news-bob.epimotif", "news.epimotif"]);
    assert_eq!(folder.read("news-bob.epimotif"), "a week of work");
}

/// A row of verdicts for each annotator: yes, no, unsure, or a dot for none.
pub fn rated(annotators: &[(&str, &str)]) -> String {
    let with_labels = |nth: usize| {
        let label = |&(name, verdicts): &(&str, &str)| {
            let verdict = Verdict::ALL["yns".find(&verdicts[nth..=nth])?];
            Some(Label::new(name, verdict))
        };
        let mut article = article(&format!("unit{nth}"), "en");
        article["labels"] = json!(annotators.iter().filter_map(label).collect::<Vec<_>>());
        article
    };
    lines((0..annotators[0].1.len()).map(with_labels))
}

/// The figures are those of the Python packages krippendorff and irrCAC on the first ten.
#[test]
fn agreement_leaves_out_lone_labels_and_those_who_are_unsure() {
    let folder = Folder::new();
    folder.write(
        "rated.jsonl",
        rated(&[("meg", "nynnnnnnynyy."), ("owen", "yyynnynnnn.sy")]),
    );
    let report = folder.run(&["agreement", "rated.jsonl", "--json"]).json();
    let figure = |name: &str| format!("{:.3}", report[name].as_f64().unwrap());
    let figures = [
        "raw_agreement",
        "krippendorff_alpha",
        "fleiss_kappa",
        "cohen_kappa",
    ]
    .map(figure);
    assert_eq!(figures, ["0.600", "0.095", "0.048", "0.091"]);
    assert_eq!(
        (&report["items"], &report["with_unsure"]["items"]),
        (&json!(10), &json!(11))
    );
    let text = folder.run(&["agreement", "rated.jsonl"]).ok();
    assert!(
        text.contains("meg and owen") && text.contains("5 open, 0 adjudicated"),
        "{text}"
    );
    assert_eq!(folder.files(), ["rated.jsonl"]);
}
