//! θ and the Curves screen.

use epimotif::corpus::Language;
use epimotif::tui::Headless;
use serde_json::json;

use crate::support::{THREE, workbench};

/// Under method `paper` the Polish ratios are 5/5, 4/5 and 4/5; the last two count in no figure.
pub fn corpus() -> String {
    let article = |(id, language, word, verdict): (&str, &str, &str, &str)| {
        let labels = [json!({"annotator": "model", "verdict": verdict})];
        let text = format!("{id} {word}1\n{word}2");
        json!({"id": id, "language": language, "text": text, "labels": labels[..usize::from(!verdict.is_empty())]})
    };
    let articles = [
        ("whole", "pl", "denga", "relevant"),
        ("stem", "pl", "deng", "relevant"),
        ("alarm", "pl", "deng", "irrelevant"),
        ("english", "en", "cholera", "relevant"),
        ("doubt", "pl", "denga", "unsure"),
        ("unseen", "pl", "denga", ""),
    ];
    articles.map(|one| article(one).to_string()).join("\n")
}

fn curves() -> Headless {
    let mut workbench = workbench(&corpus());
    workbench.press(":method<Enter>paper<Enter><Tab>lPolish<Enter>");
    workbench
}

fn theta(workbench: &Headless, language: &str) -> String {
    workbench
        .project()
        .theta(Language::parse(language).unwrap())
        .to_string()
}

#[test]
fn a_step_changes_the_figures_in_the_same_frame_and_shows_what_it_lost() {
    let mut workbench = curves();
    workbench
        .shows("P .67 R 1.0")
        .press_at_once("]")
        .shows("P 1.0 R .50");
    workbench
        .shows("-1 found, -1 false alarm")
        .shows("−found stem")
        .shows("−false alarm");
    assert_eq!(
        (theta(&workbench, "pl"), theta(&workbench, "en")),
        ("0.81".into(), "0.80".into())
    );
    workbench
        .press("<Enter>")
        .shows("2/2 labelled")
        .press("<Esc>")
        .shows("95% intervals");
}

#[test]
fn keys_jump_to_the_best_f() {
    let mut workbench = curves();
    assert_eq!(theta(workbench.press("=0,95<Enter>"), "pl"), "0.95");
    assert_eq!(theta(workbench.press("b"), "pl"), "0.80");
}

#[test]
fn all_languages_move_together_when_pooled() {
    let mut workbench = curves();
    workbench
        .press("<Home>[")
        .shows("all θ 0.79")
        .shows("All languages pooled");
    assert_eq!(theta(&workbench, "en"), "0.79");
}

#[test]
fn the_views_show_each_language_and_the_baselines() {
    let mut workbench = curves();
    workbench
        .shows("B1 (once) P 1.0 R .50")
        .press("v")
        .shows("╭ English");
    workbench
        .press("v")
        .shows("Precision against recall")
        .shows("●");
}

#[test]
fn without_labels_it_says_what_to_do() {
    workbench(THREE).press("<Tab>").shows("Curves need labels");
}

#[test]
fn the_best_theta_on_a_few_labels_comes_with_a_warning() {
    let mut workbench = workbench(THREE);
    workbench.press("y<Enter>n<Tab>b");
    workbench.shows("Too few labels to trust in English.");
}

#[test]
fn the_papers_method_can_be_drawn_beside_the_default() {
    let mut workbench = crate::support::demo();
    workbench.press("<Tab>").lacks("paper's F1");
    workbench.press("p").shows("paper's F1");
    workbench.press("p").lacks("paper's F1");
}

#[test]
fn undo_takes_back_each_step_before_it_reaches_a_label() {
    let mut workbench = crate::support::workbench(crate::support::THREE);
    workbench.press("n=0.6<Enter>]]}").shows("θ 0.67");
    workbench.press("u").shows("from 0.62 to 0.67");
    workbench.press("uu").shows("en θ 0.60");
    workbench
        .press("u")
        .shows("en θ 0.80")
        .shows("1/3 labelled");
    workbench.press("uu").shows("0/3 labelled");
}
