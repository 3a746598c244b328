//! The days that counts hold for, against the model-labelled ones.

use std::sync::LazyLock;

use chrono::NaiveDate;
use epimotif::detect::{Detector, methods};
use epimotif::lexicon::{Lexicons, Sources};
use serde::Deserialize;

use crate::counts::FIELDS;
use crate::news::records;
use crate::whole_events::Shares;

#[derive(Deserialize)]
struct Row {
    file: String,
    id: String,
    field: String,
    count: u64,
    day: Option<NaiveDate>,
    part: String,
}

/// An article is scored if its errors were never read, and the detector still gives the labelled count.
pub static DAYS: LazyLock<Shares> = LazyLock::new(|| {
    let table = csv::Reader::from_reader(&include_bytes!("news/days.csv")[..]);
    let mut rows: Vec<Row> = table.into_deserialize().map(Result::unwrap).collect();
    rows.retain(|row| row.part == "test");
    let detector = Detector::new(methods::DEFAULT, Lexicons::shipped(), Sources::default());
    let mut shares = Shares::default();
    for rows in rows.chunk_by(|a, b| a.file == b.file) {
        let all = records(&rows[0].file);
        for row in rows {
            let article = &all
                .iter()
                .find(|it| it.document.id == row.id)
                .unwrap()
                .document;
            let main = detector.events(article).into_iter().next();
            let main = main.unwrap_or_default().details;
            let mut counts = FIELDS
                .into_iter()
                .zip([main.cases, main.new_cases, main.deaths]);
            if !counts.any(|it| it == (&row.field, Some(row.count))) {
                continue;
            }
            for (name, day) in [("days found", row.day), ("days given", main.date)] {
                if day.is_some() {
                    shares.count(name, main.date == row.day);
                }
            }
            let [given, labelled] = [main.date, row.day].map(|it| it.or(article.date).unwrap());
            shares.count("days near", (given - labelled).num_days().abs() <= 7);
        }
    }
    shares
});

#[test]
fn most_counts_get_the_day_that_they_hold_for() {
    DAYS.reaches("days found", 85);
    DAYS.reaches("days given", 80);
    DAYS.reaches("days near", 93);
}
