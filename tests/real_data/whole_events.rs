//! The countries and counts of events against those that were coded, and the page of figures.
//! `UPDATE=1 cargo test --release --test real_data whole_events` renews the page.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::LazyLock;

use epimotif::corpus::Event;
use epimotif::detect::{Detector, methods};
use epimotif::lexicon::{Lexicons, Place, Sources};
use serde_json::Value;

use crate::counts::{FIELDS, LABELLED, Labelled, Origin, ROWS, Row, held_out};
use crate::days::DAYS;
use crate::news::{self, WHO_CODED, records};
use crate::places::{TRANSLATED, detected};
use crate::support::{Folder, assert_current, data};
use crate::towns::TOWNS;

/// So many letters of each article of the news were read for its labels.
const LABELLED_LETTERS: usize = 3000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    pub right: usize,
    pub of: usize,
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let percent = 100.0 * self.right as f64 / self.of as f64;
        write!(f, "{} of {} ({percent:.0}%)", self.right, self.of)
    }
}

#[derive(Default)]
pub struct Shares(BTreeMap<String, Share>);

impl Shares {
    pub fn count(&mut self, name: &str, is_right: bool) {
        let share = self.0.entry(name.to_owned()).or_default();
        share.right += usize::from(is_right);
        share.of += 1;
    }

    #[track_caller]
    pub fn reaches(&self, name: &str, percent: usize) {
        let share = self.0[name];
        assert!(100 * share.right >= percent * share.of, "{name}: {share}");
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn texts<'a>(items: &'a Value, key: &str) -> BTreeSet<&'a str> {
    list(items)
        .iter()
        .filter_map(|it| it[key].as_str())
        .collect()
}

static WHO: LazyLock<Shares> = LazyLock::new(|| {
    let mut shares = Shares::default();
    for (article, result) in detected(WHO_CODED) {
        let (coded, given) = (
            texts(&article["coded"], "country"),
            texts(&result["events"], "place"),
        );
        for place in &given {
            shares.count("countries given anywhere", coded.contains(place));
            if !coded.is_empty() {
                shares.count("countries given", coded.contains(place));
            }
        }
        for country in coded.iter().filter(|_| coded.len() > 1) {
            shares.count("countries found", given.contains(country));
        }
    }
    for (event, [total, increase, deaths]) in held_out() {
        let Origin::Report { is_mers } = event.origin else {
            continue;
        };
        let [totals, _, dead] = &event.lesson.answers;
        for (field, given, coded) in [
            ("cases", total.or(increase), totals),
            ("deaths", deaths, dead),
        ] {
            if let Some(coded) = coded.as_ref().filter(|it| !it.is_empty()) {
                let is_right = given.is_some_and(|it| coded.contains(&it));
                shares.count(field, is_right);
                if !is_mers {
                    shares.count(&format!("{field} but MERS"), is_right);
                }
            }
        }
    }
    shares
});

/// Its row, if it is an article whose errors were never read.
pub fn tested(event: &Labelled) -> Option<&Row> {
    match &event.origin {
        Origin::News(row) if row["part"] == "test" => Some(row),
        _ => None,
    }
}

/// The countries of all the events of a row's article.
fn countries_of(row: &Row) -> BTreeSet<&'static str> {
    let own = ROWS.iter().filter(|it| it["id"] == row["id"]);
    let codes = own.map(|it| it["country"].as_str());
    (codes.filter(|it| Place::from_code(it).is_some_and(Place::is_country))).collect()
}

static NEWS: LazyLock<Shares> = LazyLock::new(|| {
    let mut shares = Shares::default();
    let detector = Detector::new(methods::DEFAULT, Lexicons::shipped(), Sources::default());
    for (event, counts) in held_out() {
        let Some(row) = tested(event) else {
            continue;
        };
        let mut events = detector.events(&event.document).into_iter();
        let main = events.next().unwrap_or_default();
        // The labels are of an article's opening alone.
        let is_early = |it: &Event| it.details.spans.iter().all(|it| it.end <= LABELLED_LETTERS);
        let others = Vec::from_iter(events);
        let is_in = |event: &Event, country: &str| {
            event.place.as_ref().and_then(|it| it.concept.as_deref()) == Some(country)
        };
        let countries = countries_of(row);
        for country in countries.iter().filter(|it| **it != row["country"]) {
            let is_found = is_in(&main, country) || others.iter().any(|it| is_in(it, country));
            shares.count("other countries found", is_found);
        }
        for other in others.iter().filter(|it| is_early(it)) {
            let is_right = countries.iter().any(|it| is_in(other, it));
            shares.count("other countries given", is_right);
        }
        let country = main.place.and_then(|it| it.concept);
        let counts = FIELDS
            .into_iter()
            .zip(counts.map(|it| it.map(|it| it.to_string())));
        for (field, given) in counts.chain([("country", country), ("host", main.details.host)]) {
            let is_right = given.as_ref() == Some(&row[field]);
            for name in [field]
                .into_iter()
                .chain(FIELDS.contains(&field).then_some("all counts"))
            {
                if !["", "0"].contains(&row[field].as_str()) {
                    shares.count(&format!("{name} found"), is_right);
                }
                if given.is_some() {
                    shares.count(&format!("{name} given"), is_right);
                }
            }
        }
    }
    shares
});

#[test]
fn who_s_reports_give_their_counts_and_countries() {
    WHO.reaches("cases but MERS", 80);
    WHO.reaches("deaths but MERS", 81);
    WHO.reaches("countries found", 78);
    WHO.reaches("countries given", 85);
}

#[test]
fn most_counts_and_countries_of_the_news_are_found() {
    assert!(LABELLED.iter().filter_map(tested).count() >= 300);
    NEWS.reaches("all counts found", 60);
    NEWS.reaches("all counts given", 63);
    NEWS.reaches("country found", 85);
    NEWS.reaches("other countries found", 45);
}

#[test]
fn a_namesake_does_not_move_an_event_to_another_country() {
    for (file, id, place) in [
        ("who/outbreak-news.jsonl", "DON2637", "CD"),
        ("languages/thai.jsonl", "a32ccd1b39b5cc23", "LK"),
    ] {
        let article = records(file)
            .into_iter()
            .find(|it| it.document.id == id)
            .unwrap();
        let folder = Folder::new();
        folder.write("one.jsonl", news::jsonl([(article.document, true)]));
        let result = folder.run(&[
            "detect",
            "one.jsonl",
            "--theta",
            "0.01",
            "--format",
            "jsonl",
        ]);
        let result = result.json();
        assert_eq!(result["place"], place, "{id}");
        assert!(!texts(&result["events"], "place").contains("BO"), "{id}");
    }
}

#[test]
fn liberia_has_an_event_of_its_own_from_the_spring_of_2014() {
    let filters = [
        "--disease",
        "ebola",
        "--place",
        "Liberia",
        "--until",
        "2014-12-31",
    ];
    let input = data("who/outbreak-news.jsonl");
    let args = [&["events", &input, "--format", "jsonl"][..], &filters].concat();
    let events = Folder::new().run(&args).json_lines();
    let event = events
        .iter()
        .max_by_key(|it| it["reports"].as_u64())
        .unwrap();
    assert!(event["reports"].as_u64() >= Some(30), "{event}");
    assert!(event["first"].as_str() < Some("2014-05"), "{event}");
}

#[test]
fn the_page_of_figures_is_current() {
    let row = |name: &str| {
        let [found, given] = ["found", "given"].map(|side| NEWS.0[&format!("{name} {side}")]);
        format!("| {} | {found} | {given} |", name.replace('_', " "))
    };
    let articles = LABELLED
        .iter()
        .filter(|it| matches!(it.origin, Origin::News(_)));
    let tested = Vec::from_iter(LABELLED.iter().filter(|it| tested(it).is_some()));
    let languages = BTreeSet::from_iter(tested.iter().map(|it| it.document.language));
    let translated = Share {
        right: TRANSLATED.values().map(|it| it.right).sum(),
        of: TRANSLATED.values().map(|it| it.of).sum(),
    };
    let values = [
        ("translated", translated.to_string()),
        ("translations", TRANSLATED.len().to_string()),
        (
            "news",
            [
                "cases",
                "new_cases",
                "deaths",
                "all counts",
                "country",
                "other countries",
                "host",
            ]
            .map(row)
            .join("\n"),
        ),
        ("articles", articles.count().to_string()),
        ("tested", tested.len().to_string()),
        ("languages", languages.len().to_string()),
    ];
    let coded = WHO
        .0
        .iter()
        .chain(&TOWNS.0)
        .chain(&DAYS.0)
        .map(|(name, it)| (name.as_str(), it.to_string()));
    let template = include_str!("news/events.md").to_owned();
    let page = coded.chain(values).fold(template, |page, (name, value)| {
        page.replace(&format!("{{{name}}}"), &value)
    });
    assert_current("docs/figures/events.md", &page);
}
