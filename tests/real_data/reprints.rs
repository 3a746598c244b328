//! WHO's bulletins are no reprints of one another, and the DAnIEL corpus's reprints are found.

use std::path::Path;

use epimotif::annotate;
use epimotif::corpus::{Document, Record};
use epimotif::formats::read::{ReadOptions, read};
use epimotif::progress::Progress;
use epimotif::project::Project;
use epimotif::store::Workspace;

use crate::support::Shorthands;
use crate::support::{data, project_of};

fn grouped(path: &str, change: impl Fn(&mut Document)) -> Project {
    let mut records = Vec::new();
    let mut keep = |mut record: Record| {
        change(&mut record.document);
        record.labels.clear();
        records.push(record);
        Ok(())
    };
    let (input, options) = (data(path), ReadOptions::default());
    read(Path::new(&input), &options, &Progress::default(), &mut keep).unwrap();
    let workspace = Workspace::in_memory().unwrap();
    workspace.import(records).unwrap();
    let mut project = project_of(workspace, "tester");
    project.learn_all().unwrap();
    project
}

/// Each pair of reprints once, after a check that the relation holds from both sides.
fn pairs(project: &Project) -> Vec<[Document; 2]> {
    let reprints = Vec::from_iter(
        project
            .all()
            .map(|ix| annotate::reprints(project, ix).unwrap()),
    );
    let mut pairs = Vec::new();
    for ix in project.all() {
        for &other in &reprints[ix.index()] {
            assert!(reprints[other.index()].contains(&ix));
            if ix < other {
                pairs.push([ix, other].map(|ix| project.document(ix).unwrap()));
            }
        }
    }
    pairs
}

/// Every number in figures or in English words, in order.
fn numbers(document: &Document) -> Vec<String> {
    const WORDS: &str = "no one two three four five six seven eight nine ten eleven twelve \
        thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty \
        sixty seventy eighty ninety hundred thousand million";
    let is_number =
        |word: &String| word.contains(char::is_numeric) || WORDS.split(' ').any(|one| one == word);
    let words = document.text.split(|c: char| !c.is_alphanumeric());
    words.map(str::to_lowercase).filter(is_number).collect()
}

fn check_who(change: impl Fn(&mut Document)) {
    let project = grouped("who/outbreak-news.jsonl", change);
    assert_eq!(project.len(), 2932);
    let mers = project.find("DON2070").unwrap();
    assert!(project.near_duplicates(mers).count() >= 8);
    assert_eq!(annotate::reprints(&project, mers).unwrap(), []);

    let file = std::fs::read_to_string(data("who/outbreak-news.jsonl")).unwrap();
    let row = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
    let rows: Vec<_> = file.lines().map(row).collect();
    let date = |document: &Document| {
        let row = rows.iter().find(|row| row["id"] == document.id).unwrap();
        let written = row["date"].as_str().unwrap();
        written.parse::<chrono::NaiveDate>().unwrap()
    };
    let pairs = pairs(&project);
    assert!(!pairs.is_empty(), "one report was published twice");
    for [one, other] in &pairs {
        let ids = format!("{} and {}", one.id, other.id);
        println!("{ids}");
        assert_eq!(numbers(one), numbers(other), "{ids}");
        assert!((date(one) - date(other)).num_days().abs() < 7, "{ids}");
    }
}

#[test]
fn no_who_reports_with_other_counts_or_weeks_apart_are_reprints() {
    check_who(|_| {});
}

#[test]
fn who_reports_stay_apart_without_their_dates() {
    check_who(|document| document.date = None);
}

#[test]
fn who_reports_stay_apart_without_dates_and_as_if_each_had_its_own_site() {
    check_who(|document| (document.date, document.source) = (None, Some(document.id.clone())));
}

#[test]
fn the_reprints_in_the_daniel_corpus_are_found() {
    let pairs = pairs(&grouped("daniel/daniel.json", |_| {}));
    println!("{} pairs", pairs.len());
    assert!(pairs.len() >= 42, "{} pairs", pairs.len());
}
