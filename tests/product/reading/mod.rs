//! Files that other tools write. Those in `tests/fixtures/field` are model-written, in the tools' shapes.

mod containers;
mod labels;
mod limits;
mod parsers;
mod questions;
mod tables;

use std::io::{Cursor, Write};

use serde_json::Value;

use crate::support::{Folder, Ran};

const TITLES: [&str; 3] = [
    "Cholera outbreak spreads in Kenya",
    "Council approves new bridge",
    "Measles cases rise in Romania",
];

fn field(name: &str) -> String {
    format!("{}/tests/fixtures/field/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A new workspace, and what the last import into it said.
struct Imported {
    folder: Folder,
    report: String,
    articles: Vec<Value>,
}

fn import(name: &str, flags: &[&str]) -> Imported {
    Imported::into(Folder::new(), &field(name), flags)
}

fn import_own(name: &str, content: impl AsRef<[u8]>, flags: &[&str]) -> Imported {
    let folder = Folder::new();
    folder.write(name, content);
    Imported::into(folder, name, flags)
}

fn try_import(name: &str) -> Ran {
    Folder::new().run(&["import", "w.epimotif", &field(name)])
}

impl Imported {
    #[track_caller]
    fn into(folder: Folder, path: &str, flags: &[&str]) -> Self {
        let ran = folder.run(&[&["import", "w.epimotif", path], flags].concat());
        let report = ran.stderr.clone();
        ran.ok();
        let articles = folder.run(&["export", "w.epimotif"]).json_lines();
        Self {
            folder,
            report,
            articles,
        }
    }

    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        assert!(
            self.report.contains(words),
            "no {words:?} in: {}",
            self.report
        );
        self
    }

    /// One field of each article, which is empty where the article lacks it.
    fn each(&self, field: &str) -> Vec<&str> {
        let value = |article| Value::as_str(article).unwrap_or_default();
        self.articles
            .iter()
            .map(|article| value(&article[field]))
            .collect()
    }

    fn titles(&self) -> Vec<&str> {
        let texts = self.each("text").into_iter();
        texts.map(|text| text.lines().next().unwrap()).collect()
    }

    fn flagged(&self) -> Vec<bool> {
        let results = self
            .folder
            .run(&["detect", "w.epimotif", "--format", "jsonl"]);
        results
            .json_lines()
            .iter()
            .map(|result| result["relevant"] == true)
            .collect()
    }

    /// For each article, its labels in the form "ann1 relevant cholera/KE", sorted.
    fn labels(&self) -> Vec<String> {
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let word = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let label = |label: &Value| {
            let events = list(&label["events"]).into_iter();
            let events =
                events.map(|it| format!(" {}/{}", word(&it["disease"]), word(&it["place"])));
            format!(
                "{} {}{}",
                word(&label["annotator"]),
                word(&label["verdict"]),
                String::from_iter(events)
            )
        };
        let of_article = |article: &Value| {
            let mut labels: Vec<_> = list(&article["labels"]).iter().map(label).collect();
            labels.sort();
            labels.join(", ")
        };
        self.articles.iter().map(of_article).collect()
    }
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        let options = zip::write::SimpleFileOptions::default();
        archive.start_file(*name, options).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
