//! The learned filter and the queue on the paper's corpus.

use epimotif::corpus::{Language, Record, Verdict};
use epimotif::detect::{Detector, Theta, methods};
use epimotif::lexicon::{Change, Cue, LexiconEdit, Lexicons, Sources};
use epimotif::measure::{Counts, Outcome};
use serde_json::Value;

use crate::news::{DANIEL as CORPUS, records};
use crate::support::{Folder, data};

fn report(command: &str, args: &[&str]) -> Value {
    let corpus = data(CORPUS);
    Folder::new()
        .run(&[&[command, &corpus, "--json"], args].concat())
        .json()
}

#[track_caller]
fn reaches(counts: &Value, f1: f64, recall: f64) {
    let figure = |name: &str| counts[name].as_f64().unwrap();
    assert!(figure("f1") >= f1 && figure("recall") >= recall, "{counts}");
}

#[test]
fn the_filter_holds_on_folds_and_in_unseen_languages() {
    let report = report("refit", &[]);
    reaches(&report["folds"]["overall"], 0.74, 0.7);
    reaches(&report["unseen_languages"]["overall"], 0.74, 0.7);
}

#[test]
fn without_cue_words_the_filter_still_does_as_well_as_the_rules() {
    let records = records(CORPUS);
    let mut edits = Vec::new();
    for code in ["el", "en", "pl", "ru", "zh"] {
        let language: Language = code.parse().unwrap();
        let lexicon = Lexicons::shipped().get(language);
        for cue in Cue::ALL {
            let removal = |stem: &str| Change::RemoveCue {
                stem: stem.to_owned(),
            };
            edits.extend(lexicon.stems_of(cue).map(|stem| LexiconEdit {
                language,
                change: removal(stem),
            }));
        }
    }
    let lexicons = Lexicons::shipped().with_edits(edits);
    assert!(!lexicons.get(Language::ENGLISH).has_cues(Cue::Cases));
    let [rules, learned] = [methods::RULES, methods::LEARNED].map(|method| {
        let detector = Detector::new(method, lexicons.clone(), Sources::default());
        let mut counts = Counts::default();
        for Record {
            document, labels, ..
        } in &records
        {
            let flagged = detector.score(document).flagged(Theta::DEFAULT);
            counts.count(Outcome::of(labels[0].verdict == Verdict::Relevant, flagged));
        }
        counts
    });
    assert!(
        learned.recall() >= Some(0.8) && learned.f1() >= rules.f1(),
        "{learned:?} {rules:?}"
    );
}

#[test]
fn the_queue_finds_95_percent_early_in_unseen_languages_and_knows_what_is_left() {
    let report = report("simulate", &["--unseen-languages", "--replays", "20"]);
    let share = |name: &str| report["overall"][name].as_f64().unwrap();
    assert!(
        share("without_draws") <= 0.14 && share("with_draws") <= 0.17,
        "{report}"
    );
    let [held, checked] =
        ["intervals_held", "intervals"].map(|name| report[name].as_u64().unwrap());
    assert!(
        checked >= 400 && held * 10 >= checked * 9,
        "{held} of {checked}"
    );
}

#[test]
fn reports_with_no_headline_pass_the_filter() {
    let reports = data("who/outbreak-news.jsonl");
    let flagged = |method| {
        let args = [
            "detect",
            &reports,
            "--flagged",
            "--format",
            "jsonl",
            "--method",
            method,
        ];
        Folder::new().run(&args).json_lines().len()
    };
    let (rules, learned) = (flagged("rules"), flagged("learned"));
    assert!(
        rules > 1500 && learned * 100 >= rules * 98,
        "{learned} of {rules}"
    );
}
