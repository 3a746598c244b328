//! A mixed corpus goes into real doccano and Label Studio, two people answer there, and it comes back.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::news::DANIEL;
use crate::support::{Folder, data};
use crate::tools::python;

/// One person's answer in the other tool.
struct Answer {
    id: String,
    annotator: &'static str,
    verdict: &'static str,
    /// The kind of each marked stretch, its words, and the code point at which they start.
    marks: Vec<(&'static str, String, usize)>,
}

struct Trip {
    folder: Folder,
    sent: BTreeMap<String, Value>,
    answers: Vec<Answer>,
}

fn articles(folder: &Folder, input: &str) -> Vec<Value> {
    let exported = folder.run(&["export", input, "--format", "jsonl"]);
    exported.json_lines()
}

fn by_id(articles: Vec<Value>) -> BTreeMap<String, Value> {
    let id = |article: &Value| article["id"].as_str().unwrap().to_owned();
    articles.into_iter().map(|it| (id(&it), it)).collect()
}

/// Labelled and unlabelled articles in nine scripts, some with a character that JavaScript counts twice.
fn mixed_corpus(folder: &Folder) -> Vec<Value> {
    let mut corpus = articles(folder, &data(DANIEL));
    let mut nth = 0;
    corpus.retain(|article| {
        nth += 1;
        article["labels"][0]["verdict"] == "relevant" || nth % 20 == 0
    });
    for set in ["african", "arabic", "thai", "parallel"] {
        let unlabelled = articles(folder, &data(&format!("languages/{set}.jsonl")));
        corpus.extend(unlabelled.into_iter().step_by(12));
    }
    let mut texts = BTreeSet::new();
    corpus.retain(|article| texts.insert(article["text"].to_string()));
    for article in corpus.iter_mut().step_by(4) {
        article["text"] = format!("🦠 {}", article["text"].as_str().unwrap()).into();
    }
    corpus
}

/// The text's second and third words, marked as a disease and a place.
fn marks(text: &str) -> Vec<(&'static str, String, usize)> {
    let mark = |(kind, words): (&'static str, &str)| {
        let before = &text[..words.as_ptr() as usize - text.as_ptr() as usize];
        (kind, words.to_owned(), before.chars().count())
    };
    let kinds = ["DISEASE", "PLACE"].into_iter();
    kinds
        .zip(text.split_whitespace().skip(1))
        .map(mark)
        .collect()
}

impl Trip {
    fn start(format: &str, file: &str) -> Self {
        let folder = Folder::new();
        let lines = Vec::from_iter(mixed_corpus(&folder).iter().map(Value::to_string));
        folder.write("mixed.jsonl", lines.join("\n"));
        folder.run(&["import", "w.epimotif", "mixed.jsonl"]).ok();
        folder
            .run(&["export", "w.epimotif", "--format", format, "--output", file])
            .ok();
        let sent = by_id(articles(&folder, "w.epimotif"));

        let mut answers = Vec::new();
        for (annotator, step) in [("amina", 2), ("joe", 3)] {
            for (nth, (id, article)) in sent.iter().step_by(step).enumerate() {
                let verdict = ["relevant", "irrelevant", "unsure"][nth % 3];
                let marks =
                    (verdict == "relevant").then(|| marks(article["text"].as_str().unwrap()));
                answers.push(Answer {
                    id: id.clone(),
                    annotator,
                    verdict,
                    marks: marks.unwrap_or_default(),
                });
            }
        }
        let as_json = |it: &Answer| {
            let marks = it.marks.iter();
            let marks = marks
                .map(|(kind, words, start)| json!([kind, start, start + words.chars().count()]));
            json!({ "id": it.id, "annotator": it.annotator, "verdict": it.verdict, "marks": Value::from_iter(marks) })
        };
        folder.write(
            "answers.json",
            Value::from_iter(answers.iter().map(as_json)).to_string(),
        );
        Self {
            folder,
            sent,
            answers,
        }
    }

    /// Runs a script beside this file in the tool, and returns the names of the files that it exported.
    fn through(&self, tool: &str, script: &str) -> Vec<String> {
        let script = format!(
            "{}/tests/real_data/tools/{script}",
            env!("CARGO_MANIFEST_DIR")
        );
        let printed = python(tool, &self.folder, &[&script]);
        printed.lines().map(str::to_owned).collect()
    }

    /// Imports a tool's export, and checks that it holds all that was sent, all that was answered, and no more.
    fn comes_back_whole(&self, file: &str, has_spans: bool, name_there: impl Fn(&str) -> String) {
        let workspace = format!("{file}.epimotif");
        // This format holds texts and classes alone, so it has to meet the articles that were sent.
        let is_bare = file.contains("fastText");
        if is_bare {
            self.folder.run(&["import", &workspace, "mixed.jsonl"]).ok();
        }
        self.folder.run(&["import", &workspace, file]).ok();
        let mut back = by_id(articles(&self.folder, &workspace));
        for answer in &self.answers {
            let labels = back.get_mut(&answer.id).unwrap()["labels"]
                .as_array_mut()
                .unwrap();
            let at = labels
                .iter()
                .position(|it| it["annotator"] == name_there(answer.annotator));
            let about = format!("{}'s answer on {} in {file}", answer.annotator, answer.id);
            let label = labels.remove(at.expect(&about));
            assert_eq!(label["verdict"], answer.verdict, "{about}");
            for (kind, words, _) in answer.marks.iter().filter(|_| has_spans) {
                let (event, field) = (&label["events"][0], kind.to_lowercase());
                let typed = event.get(format!("{field}_typed")).unwrap_or(&event[field]);
                assert_eq!(typed, words, "{about}");
            }
        }
        for article in back.values_mut().filter(|_| is_bare) {
            let labels = article["labels"].as_array_mut().unwrap();
            labels.retain(|it| it["annotator"] != "coordinator");
        }
        assert_eq!(back.len(), self.sent.len(), "{file}");
        for (id, article) in &self.sent {
            assert_eq!(&back[id], article, "{file}");
        }
    }
}

#[test]
fn every_label_comes_back_from_doccano() {
    let trip = Trip::start("doccano", "sent.jsonl");
    let files = trip.through("doccano", "in_doccano.py");
    assert_eq!(
        files,
        [
            "spans-JSONL.zip",
            "classes-CSV.zip",
            "classes-fastText.zip",
            "classes-JSON.zip",
            "classes-JSONL.zip"
        ]
    );
    for file in &files {
        trip.comes_back_whole(file, file.starts_with("spans"), str::to_owned);
    }
}

#[test]
fn every_label_comes_back_from_label_studio() {
    let trip = Trip::start("label-studio", "sent.json");
    let files = trip.through("label-studio", "in_label_studio.py");
    let whole = ["JSON.json", "JSON_MIN.json", "CSV.csv", "TSV.csv"];
    // The last is an empty archive for such a project.
    assert_eq!(
        files,
        [&whole[..], &["CONLL2003.conll", "DOCLANG.zip"]].concat()
    );
    let number = |name: &str| format!("label-studio-{}", if name == "amina" { 2 } else { 3 });
    for file in whole {
        trip.comes_back_whole(file, true, number);
    }

    // CoNLL has the tokens and spans of each annotation, and neither verdicts nor names.
    let file = trip.folder.read("CONLL2003.conll");
    let annotations = file.split_once('\n').unwrap().1.split("\n\n");
    let tokens =
        |lines: &str| String::from_iter(lines.lines().filter_map(|it| it.split(' ').next()));
    let marked = BTreeSet::from_iter(
        annotations
            .filter(|it| it.contains(" B-DISEASE"))
            .map(tokens),
    );
    let read = articles(&trip.folder, "CONLL2003.conll");
    let labelled = read
        .iter()
        .filter(|it| it["labels"][0]["events"][0].is_object());
    assert!(marked.len() > 50);
    assert_eq!(labelled.count(), marked.len());
}
