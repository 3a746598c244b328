//! A locked test set: nothing learns from it or is tuned on it, and its figures stand apart.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::news::filler;
use crate::support::{Folder, in_file_order};
use crate::team::{filled, lines};

/// Every third story is relevant. The labels of the `turned` ones say the opposite, and name a disease.
fn stories(turned: &BTreeSet<String>) -> Vec<Value> {
    let story = |n: u64| {
        let (id, is_outbreak) = (format!("s{n}"), n.is_multiple_of(3));
        let opening = match is_outbreak {
            true => format!("Cholera in Kenya\n{n} cases of cholera were confirmed."),
            false => "Cholera research\nA study of cholera vaccines was published.".into(),
        };
        let label = match (is_outbreak != turned.contains(&id), turned.contains(&id)) {
            (true, true) => json!({"verdict": "relevant", "disease": "zorbitis"}),
            (relevant, _) => json!({"verdict": if relevant { "relevant" } else { "irrelevant" }}),
        };
        json!({"id": id, "language": "en", "text": format!("{opening}\n{}", filler(n, 60)), "labels": [label]})
    };
    (1..=60).map(story).collect()
}

fn locked(stories: Vec<Value>) -> (Folder, BTreeSet<String>) {
    let folder = Folder::new();
    filled(&folder, "news.epimotif", &lines(stories));
    let ran = folder.run(&["team", "test-set", "news.epimotif", "en", "--share", "25%"]);
    assert!(ran.stderr.contains("holds 15 of 60"), "{}", ran.stderr);
    let project = folder.project("news.epimotif", "neema");
    let ids = project
        .all()
        .filter(|&ix| project.is_test(ix))
        .map(|ix| project.article(ix).id().to_owned())
        .collect();
    (folder, ids)
}

#[test]
fn the_labels_of_a_test_set_change_nothing_but_its_own_figures() {
    let (honest, ids) = locked(stories(&BTreeSet::new()));
    let (turned, same_ids) = locked(stories(&ids));
    assert_eq!(ids, same_ids);
    let folders = [&honest, &turned];
    let [a, b] = folders.map(|it| {
        it.run(&["detect", "news.epimotif", "--format", "jsonl"])
            .ok()
    });
    assert_eq!(a, b);
    let [mut a, mut b] = folders.map(|it| it.run(&["evaluate", "news.epimotif", "--json"]).json());
    let [right, wrong] = [&mut a, &mut b].map(|figures| {
        figures["languages"]["en"]["test_set"].take();
        figures["overall"]["test_set"].take()
    });
    assert_eq!(a, b);
    assert_ne!(right, wrong);
    let id = ids.first().unwrap();
    let [a, b] = folders.map(|it| it.run(&["explain", "news.epimotif", id, "--json"]).json());
    assert_eq!((&a["fixes"], &b["fixes"]), (&json!([]), &json!([])));
    assert!(
        honest
            .run(&["evaluate", "news.epimotif"])
            .ok()
            .contains("On the locked test set")
    );

    let mut workbench = in_file_order(turned.project("news.epimotif", "neema"));
    workbench.press("<Tab>").shows("Test set of 15");
    workbench
        .press("<Tab><Tab><Right><Right>")
        .lacks("zorbitis");
    turned
        .run(&["team", "test-set", "news.epimotif", "en", "--unlock"])
        .ok();
    workbench.hear_others().shows("zorbitis");
}

#[test]
fn locking_unlearns_at_once() {
    let folder = Folder::new();
    filled(&folder, "news.epimotif", &lines(stories(&BTreeSet::new())));
    let mut workbench = in_file_order(folder.project("news.epimotif", "neema"));
    let learnt = |project: &epimotif::project::Project| {
        project
            .training_set("en".parse().unwrap())
            .unwrap()
            .labels
            .len()
    };
    assert_eq!(learnt(workbench.project()), 60);
    workbench
        .press(":team-setup<Enter>lock<Enter><Tab>5%<Enter>")
        .shows("holds 3 of 60");
    assert_eq!(learnt(workbench.project()), 57);
    workbench
        .press(":read<Enter>/is:test<Enter>")
        .shows("3/3 labelled");
}

#[test]
fn it_is_the_published_test_split_with_copies_that_came_later() {
    let all = stories(&BTreeSet::new());
    let (folder, mut ids) = locked(all.clone());
    let mut copy = all
        .into_iter()
        .find(|it| ids.contains(it["id"].as_str().unwrap()))
        .unwrap();
    (copy["id"], copy["text"]) = (
        "copy".into(),
        format!("{} Thanks.", copy["text"].as_str().unwrap()).into(),
    );
    folder
        .write("later.jsonl", lines([copy]))
        .run(&["import", "news.epimotif", "later.jsonl"])
        .ok();
    let project = folder.project("news.epimotif", "neema");
    assert!(project.is_test(project.find("copy").unwrap()));
    ids.insert("copy".into());
    folder
        .run(&[
            "export",
            "news.epimotif",
            "--format",
            "gold",
            "--output",
            "gold",
        ])
        .ok();
    let id = |line: &str| {
        serde_json::from_str::<Value>(line).unwrap()["id"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        BTreeSet::from_iter(folder.read("gold/test.jsonl").lines().map(id)),
        ids
    );
    assert!(folder.read("gold/dev.jsonl").lines().count() >= 4);
}
