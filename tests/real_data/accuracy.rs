//! The detector on news that it was not fitted on, and the page that shows the figures.
//! `UPDATE=1 cargo test --release --test real_data accuracy` renews the page.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use epimotif::corpus::{Document, Language, Verdict};
use epimotif::detect::Theta;
use epimotif::lexicon::Lexicons;
use epimotif::measure::{Counts, Curve, PairAgreement};
use serde_json::Value;

use crate::news::{self, DANIEL, GENERAL, TAIWAN, WHO_CODED, records};
use crate::support::encoder::MODEL;
use crate::support::{Folder, assert_current, data};

const WHO: &str = "who/outbreak-news.jsonl";

/// The curve of each language, by its name.
type Curves = BTreeMap<&'static str, Curve>;

static NEWS: LazyLock<Curves> = LazyLock::new(|| curves(news::labelled(), &[]));
static CORPUS: LazyLock<Curves> = LazyLock::new(|| curves(daniel(), &[]));

fn daniel() -> Vec<(Document, bool)> {
    let all = records(DANIEL).into_iter();
    all.map(|it| (it.document, it.labels[0].verdict == Verdict::Relevant))
        .collect()
}

fn detect(file: &str) -> Vec<Value> {
    let args = ["detect", &data(file), "--format", "jsonl"];
    Folder::new().run(&args).json_lines()
}

fn curves(articles: Vec<(Document, bool)>, flags: &[&str]) -> Curves {
    let folder = Folder::new();
    folder.write("news.jsonl", news::jsonl(articles.clone()));
    let mut command = folder.command(&["detect", "news.jsonl", "--format", "jsonl"]);
    if flags.contains(&"encoder") {
        command.env("EPIMOTIF_MODEL", *MODEL);
    }
    let output = String::from_utf8(command.args(flags).output().unwrap().stdout).unwrap();
    assert_eq!(output.lines().count(), articles.len());
    let mut curves = Curves::new();
    for ((document, relevant), line) in articles.iter().zip(output.lines()) {
        let result: Value = serde_json::from_str(line).unwrap();
        let hundredths = (result["ratio"].as_f64().unwrap() * 100.0 + 1e-9) as u8;
        let ceiling = (hundredths > 0).then(|| Theta::from_hundredths(hundredths));
        (curves.entry(document.language.name()).or_default()).count(*relevant, ceiling);
    }
    curves
}

fn at(curves: &Curves, hundredths: u8) -> Counts {
    Curve::pooled(curves.values()).at(Theta::from_hundredths(hundredths))
}

fn row(heads: &str, counts: Counts) -> String {
    let [precision, recall, f1] = [counts.precision(), counts.recall(), counts.f1()]
        .map(|share| share.map_or("–".into(), |share| format!("{share:.2}")));
    let (found, false_alarms, missed) = (counts.found, counts.false_alarms, counts.missed);
    format!("| {heads} | {found} | {false_alarms} | {missed} | {precision} | {recall} | {f1} |\n")
}

fn by_language(curves: &Curves) -> String {
    let each = curves.iter();
    each.map(|(name, curve)| row(name, curve.at(Theta::DEFAULT)))
        .collect()
}

fn by_theta() -> String {
    let mut table = String::new();
    for (heads, plain, articles) in [
        ("Health news | Model", &*NEWS, news::labelled()),
        ("DAnIEL corpus | Human", &*CORPUS, daniel()),
    ] {
        let encoded = curves(articles, &["--method", "encoder"]);
        for (method, curves, thetas) in [
            ("learned", plain, &[55, 75, 80, 85, 93][..]),
            ("encoder", &encoded, &[80, 85]),
        ] {
            for &theta in thetas {
                table += &row(
                    &format!("{heads} | `{method}` | 0.{theta}"),
                    at(curves, theta),
                );
            }
        }
    }
    table
}

fn by_method() -> String {
    let names = data("daniel/lexicons-2013");
    let theirs = |method| {
        let curves = curves(daniel(), &["--method", method, "--names", &names]);
        row(&format!("`{method}` | The authors'"), at(&curves, 80))
    };
    let ours = |method| {
        let curves = curves(daniel(), &["--method", method]);
        row(&format!("`{method}` | Shipped"), at(&curves, 80))
    };
    ["b1", "b2", "paper"].map(theirs).concat() + &["paper", "rules"].map(ours).concat()
}

/// How many of a file's articles are flagged, and of how many.
fn flagged(file: &str) -> (usize, usize) {
    let results = detect(file);
    let flagged = results.iter().filter(|result| result["relevant"] == true);
    (flagged.count(), results.len())
}

fn by_genre() -> String {
    let genres = [
        ("WHO's outbreak news", WHO, "Nearly all"),
        ("WHO's reports that people have coded", WHO_CODED, "All"),
        ("Taiwan CDC's briefs", TAIWAN, "All"),
        ("General news in 128 languages", GENERAL, "None"),
    ];
    let line = |(name, file, expected)| {
        let (flagged, all) = flagged(file);
        format!("| {name} | {all} | {flagged} | {expected} |\n")
    };
    genres.map(line).concat()
}

/// For each language with a lexicon, the share of the general stories that are guessed right, among
/// those that the profiles were not fitted on.
fn guesses() -> BTreeMap<Language, f64> {
    let documents: Vec<Document> = records(GENERAL).into_iter().map(|it| it.document).collect();
    let story = |document: &Document| document.id.rsplit_once('.').unwrap().0.to_owned();
    let stories: BTreeSet<String> = documents.iter().map(story).collect();
    assert_eq!(stories.len(), 64);
    let unseen: BTreeSet<String> = stories.into_iter().skip(1).step_by(2).collect();
    let share = |language: Language| {
        let own = documents
            .iter()
            .filter(|document| document.language == language && unseen.contains(&story(document)));
        let right = Vec::from_iter(own.map(|document| Language::guess(&document.text) == language));
        let share = right.iter().filter(|&&is| is).count() as f64 / right.len() as f64;
        (!right.is_empty()).then_some((language, share))
    };
    let languages = Lexicons::shipped().languages().into_iter();
    languages.filter_map(share).collect()
}

#[test]
fn the_default_theta_balances_precision_and_recall() {
    for (curves, f1, recall) in [(&*NEWS, 0.76, 0.85), (&*CORPUS, 0.77, 0.77)] {
        let counts = at(curves, 80);
        assert!(
            counts.f1() >= Some(f1) && counts.recall() >= Some(recall),
            "{counts:?}"
        );
    }
}

#[test]
fn theta_reaches_from_nearly_all_found_to_few_false_alarms() {
    for curves in [&*NEWS, &*CORPUS] {
        let (lenient, strict) = (at(curves, 55), at(curves, 93));
        assert!(lenient.recall() >= Some(0.96), "{lenient:?}");
        assert!(strict.precision() >= Some(0.85), "{strict:?}");
    }
}

#[test]
fn official_reports_are_flagged_and_general_news_is_not() {
    for (file, percent) in [(TAIWAN, 93), (WHO_CODED, 97), (WHO, 90)] {
        let (flagged, all) = flagged(file);
        assert!(flagged * 100 >= all * percent, "{file}: {flagged} of {all}");
    }
    assert!(flagged(GENERAL).0 <= 4);
}

#[test]
fn nearly_every_language_with_a_lexicon_is_recognised() {
    let guesses = guesses();
    let recognised = guesses.values().filter(|&&share| share >= 0.9);
    assert!(recognised.count() >= 75, "{guesses:?}");
}

#[test]
fn the_page_of_figures_is_current() {
    let (rows, guesses) = (news::rows(), guesses());
    let twice = Vec::from_iter(
        rows.iter()
            .filter_map(|it| Some((it.verdict, it.second_verdict?))),
    );
    let same = twice
        .iter()
        .filter(|(first, second)| first == second)
        .count();
    let kappa = PairAgreement::of(twice.iter().copied()).cohen_kappa;
    let agreement = format!(
        "{same} of {} (Cohen's κ {:.2})",
        twice.len(),
        kappa.unwrap()
    );
    let weak = guesses.iter().filter(|(_, share)| **share < 0.9);
    let weak = Vec::from_iter(weak.map(|(it, share)| format!(" {} has {share:.2}.", it.name())));
    let report = Folder::new().run(&["evaluate", &data(DANIEL), "--json"]);
    let overall = report.json()["overall"].take();
    let right = |fields: &[&str]| {
        let sum = |count| {
            fields
                .iter()
                .map(|it| overall[it][count].as_u64().unwrap())
                .sum::<u64>()
        };
        format!("{} of {}", sum("right"), sum("of"))
    };
    let recognised = format!("{} of {}", guesses.len() - weak.len(), guesses.len());
    let values = [
        ("{thetas}", by_theta()),
        ("{methods}", by_method()),
        ("{daniel}", by_language(&CORPUS)),
        ("{diseases}", right(&["disease"])),
        ("{places}", right(&["explicit_place", "implicit_place"])),
        ("{labelled}", rows.len().to_string()),
        ("{agreement}", agreement),
        ("{news}", by_language(&NEWS)),
        ("{genres}", by_genre()),
        ("{recognised}", recognised),
        ("{weak}", weak.concat()),
    ];
    let template = include_str!("news/page.md").to_owned();
    let page = values.iter().fold(template, |page, (name, value)| {
        page.replace(name, value.trim_end_matches('\n'))
    });
    assert_current("docs/figures/accuracy.md", &page);
}
