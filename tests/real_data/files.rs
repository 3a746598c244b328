//! The readers, on every corpus that we have.

use std::collections::HashMap;
use std::path::Path;

use epimotif::corpus::{Document, Record};
use epimotif::detect::{Detector, Theta, methods};
use epimotif::formats::read;
use epimotif::lexicon::{Lexicons, Sources};

use crate::support::{Folder, data};

fn records(path: &str) -> Vec<Record> {
    let mut records = Vec::new();
    let mut keep = |record| {
        records.push(record);
        Ok(())
    };
    read::read(
        Path::new(&data(path)),
        &Default::default(),
        &Default::default(),
        &mut keep,
    )
    .unwrap();
    records
}

#[test]
fn every_corpus_imports_with_no_flags() {
    for (path, articles) in [
        ("daniel", 1252),
        ("daniel/files", 1252),
        ("daniel/html", 80),
        ("languages/african.jsonl", 676),
        ("languages/arabic.jsonl", 93),
        ("languages/one-article.jsonl", 5),
        ("languages/parallel.jsonl", 223),
        ("languages/thai.jsonl", 57),
        ("padiweb/articles.csv", 303),
        ("who/guidance.jsonl", 280),
        ("who/outbreak-news.jsonl", 2932),
    ] {
        let ran = Folder::new().run(&["import", "w.epimotif", &data(path)]);
        assert!(
            ran.succeeded && ran.stderr.contains(&format!("read {articles} articles")),
            "{}",
            ran.stderr
        );
    }
    Folder::new()
        .run(&["import", "w.epimotif", &data("padiweb/sentences.csv")])
        .ok();
}

#[test]
fn the_papers_articles_have_the_reference_number_of_paragraphs() {
    let table = std::fs::read_to_string(data("daniel/paper-scores.tsv")).unwrap();
    let rows = table
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>());
    let expected: HashMap<_, _> = rows.map(|cells| (cells[0], cells[1])).collect();
    for Record { document, .. } in records("daniel/daniel.json") {
        assert_eq!(
            document.text.lines().count().to_string(),
            expected[&*document.id],
            "{}",
            document.id
        );
    }
}

#[test]
fn saved_pages_get_the_verdict_of_their_cleaned_text() {
    let detector = Detector::new(methods::DEFAULT, Lexicons::shipped(), Sources::default());
    let flagged = |document: &Document| detector.score(document).flagged(Theta::DEFAULT);
    let cleaned = records("daniel/files").into_iter();
    let cleaned: HashMap<_, _> = cleaned
        .map(|record| (record.document.id.clone() + ".html", record.document))
        .collect();
    let pages = records("daniel/html").into_iter();
    let verdicts: Vec<_> = pages
        .map(|page| {
            (
                flagged(&page.document),
                flagged(&cleaned[&page.document.id]),
            )
        })
        .collect();
    let count = |wanted| verdicts.iter().filter(|&&pair| pair == wanted).count();
    let (both, neither) = (count((true, true)), count((false, false)));
    println!(
        "of {}: {both} flagged in both, {neither} in neither, {} only as text",
        verdicts.len(),
        count((false, true))
    );
    assert!(both > 0 && (both + neither) * 10 >= verdicts.len() * 9);
}

#[test]
fn the_papers_corpus_survives_every_export() {
    let folder = Folder::new();
    let expected = folder.run(&["export", &data("daniel")]).ok();
    for format in [
        "jsonl",
        "csv",
        "daniel",
        "doccano",
        "label-studio",
        "prodigy",
    ] {
        folder
            .run(&[
                "export",
                &data("daniel"),
                "--format",
                format,
                "--output",
                format,
            ])
            .ok();
        assert!(folder.run(&["export", format]).ok() == expected, "{format}");
    }
}
