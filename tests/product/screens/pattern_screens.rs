//! The Patterns screen, through its keys.

use epimotif::corpus::{Language, SentenceClass};
use epimotif::patterns::{self, ClassPatterns, Grammar, Setup, Step};
use epimotif::tui::{Headless, Settings};

use crate::commands::patterns::{LABELLED, VECTORS};
use crate::support::in_file_order;
use crate::support::workbench_with;
use crate::support::{Folder, THREE, project, workbench, workbench_on};

fn open(folder: &Folder) -> Headless {
    let mut app = workbench_on(folder.project("news.epimotif", "me"));
    go_to_patterns(&mut app);
    app
}

fn go_to_patterns(app: &mut Headless) {
    for _ in 0..12 {
        if !app.text().contains("Seed patterns") {
            app.press("<Tab>");
        }
    }
    app.shows("Seed patterns");
}

fn labelled() -> Folder {
    let folder = Folder::new();
    folder
        .write("labels.csv", LABELLED)
        .write("news.vec", VECTORS);
    folder.run(&["import", "news.epimotif", "labels.csv"]).ok();
    folder
}

/// A step's patterns, terms, matches, precision, recall and F.
fn scores(app: &Headless, step: &str) -> String {
    let text = app.text();
    let row = text
        .lines()
        .find_map(|line| line.split_once(step))
        .unwrap()
        .1;
    row.trim_end_matches('│')
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

fn transmission(app: &Headless, language: Language) -> ClassPatterns {
    Setup::default()
        .patterns(app.project())
        .get(language)
        .class(SentenceClass::Transmission)
        .clone()
}

#[test]
fn the_four_steps_move_the_scores_and_are_remembered() {
    let folder = labelled();
    let mut app = open(&folder);
    app.press("S/is unknown<Enter><Enter><Right><Space><Right><Right><Right><Space>");
    app.shows("Pattern: (source) of the (outbreak)")
        .shows("Word for word it matches 1 other sentence · 1 of 1 labelled")
        .press("<Enter>")
        .shows("1 seed left out");
    assert_eq!(scores(&app, "Seed patterns"), "1 2 1 1/1 1.0 1/3 .33 .50");

    app.press("2K<Backspace><Backspace>2<Enter>")
        .shows("origin, cost");
    assert_eq!(scores(&app, "Nearest words"), "1 6 3 2/3 .67 2/3 .67 .67");

    app.press("3")
        .shows("The origin of the outbreak is a market.")
        .press("y")
        .shows("0 of 1 labelled are of the class")
        .shows("The cost of");
    app.press("n").shows("Variants of outbreak").press("N");
    assert_eq!(scores(&app, "Your review"), "1 3 2 2/2 1.0 2/3 .67 .80");

    app.press("4++")
        .shows("near each other, in either order (no parse)");
    assert_eq!(scores(&app, "Structure"), "1 3 3 3/3 1.0 3/3 1.0 1.0");
    assert_eq!(
        scores(app.press("u"), "Structure"),
        "1 3 2 2/2 1.0 2/3 .67 .80"
    );
    app.press("U");
    drop(app);

    assert_eq!(
        scores(&open(&folder), "Structure"),
        "1 3 3 3/3 1.0 3/3 1.0 1.0"
    );
    let exported = folder.run(&["patterns", "export", "news.epimotif"]).ok();
    let pattern = r#"{ linked = "(source) of the (outbreak)", seed = "The source of the outbreak is unknown." }"#;
    assert!(exported.contains(pattern), "{exported}");
}

#[test]
fn merged_terms_share_their_variants_and_their_patterns_count_once() {
    let folder = labelled();
    let mut app = open(&folder);
    app.press("Sa(source) of the (outbreak)<Enter>a(origin) of the (outbreak)<Enter>");
    app.press("3aroot, first cause<Enter>msource<Enter>")
        .shows("origin = source");
    let own = transmission(&app, Language::ENGLISH);
    assert_eq!(
        Vec::from_iter(own.words("source", Step::Reviewed)),
        ["first cause", "origin", "root", "source"]
    );
    assert_eq!(
        (own.size(Step::Seeds), own.size(Step::Reviewed)),
        ((2, 3), (1, 5))
    );
    app.press("m").lacks("origin = source");
}

#[test]
fn the_missed_sentences_can_be_listed_and_a_bad_pattern_stays_in_its_field() {
    let folder = labelled();
    let mut app = open(&folder);
    app.press("Sa(source) of<Enter>fmissed<Enter>")
        .shows("The origin of")
        .lacks("were traced");
    app.press("a(origin<Enter>")
        .shows("never closed")
        .press(")<Enter>")
        .lacks("The origin of");
    app.press("4x").shows("Removed (origin)");
    assert_eq!(transmission(&app, Language::ENGLISH).patterns.len(), 1);
}

#[test]
fn a_sentence_on_the_read_screen_seeds_a_pattern_in_a_language_that_had_none() {
    let mut app = workbench(r#"{"language":"zh","text":"候鸟传播禽流感。"}"#);
    app.press("t")
        .shows("no patterns for Chinese yet")
        .press("p")
        .shows("give the sentence its class first");
    app.press("4p<Space><Right><Space><Right><Space><Right><Space><Enter>");
    let own = transmission(&app, "zh".parse().unwrap());
    assert_eq!(own.patterns[0].to_string(), "(host) (传播) (disease)");
}

#[test]
fn without_a_file_of_vectors_they_are_learned_from_the_articles() {
    let mut app = workbench(THREE);
    go_to_patterns(&mut app);
    app.press("Sa(confirmed)<Enter>2")
        .shows("first learned from the articles")
        .press("<Enter>");
    assert!(!transmission(&app, Language::ENGLISH).nearest["confirmed"].is_empty());
}

#[test]
fn every_step_draws_at_any_size_with_or_without_articles() {
    for corpus in [THREE, ""] {
        let mut app = workbench(corpus);
        app.press("t");
        for _ in 0..12 {
            if !app.text().contains("─ Patterns ─") && !app.text().contains("Seed patterns") {
                app.resize(50, 14).resize(80, 24).press("<Tab>");
            }
        }
        for keys in [
            "1<Enter><Space>",
            "<Esc>2",
            "3yn",
            "4+<PageDown>",
            "S",
            "3",
            "2",
        ] {
            app.press(keys)
                .resize(50, 14)
                .resize(200, 60)
                .shows("Patterns")
                .resize(80, 24);
        }
    }
}

#[test]
fn a_parser_that_fails_is_reported_and_the_screen_goes_on_by_stem() {
    let mut settings = Settings::default();
    settings.patterns.grammar = Grammar::default()
        .with_command(None, "no-such-parser")
        .unwrap();
    let mut app = workbench_with(project(THREE), settings);
    go_to_patterns(&mut app);
    app.shows("cannot be started")
        .press("j")
        .shows("by stem, no parse")
        .shows("Cholera outbreak in Kenya");
}

#[test]
fn two_peoples_patterns_and_sentence_labels_merge() {
    let folder = labelled();
    std::fs::copy(folder.path("news.epimotif"), folder.path("copy.epimotif")).unwrap();
    for (file, person, keys) in [
        ("news.epimotif", "a", "Sa(source)<Enter>"),
        ("copy.epimotif", "b", "a(lorry)<Enter>"),
    ] {
        let mut app = in_file_order(folder.project(file, person));
        app.press("t2");
        go_to_patterns(&mut app);
        app.press(keys);
    }
    folder
        .run(&["merge", "news.epimotif", "copy.epimotif"])
        .ok();
    let app = open(&folder);
    assert_eq!(
        transmission(&app, Language::ENGLISH).terms(),
        ["lorry", "source"]
    );
    let labels = patterns::sentence_labels(app.project(), app.project().find("1").unwrap());
    assert_eq!(
        labels
            .iter()
            .filter(|label| label.classes == ["control-measures"])
            .count(),
        2
    );
}
