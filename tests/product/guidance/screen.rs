use epimotif::formats::read::read_native;
use epimotif::guidance::{self, Matcher};
use epimotif::tui::{Headless, Settings};
use epimotif::vectors::encoder::Encoder;

use super::{GUIDELINES, POLISH, tiny_model};
use crate::support::in_file_order;
use crate::support::workbench_with;
use crate::support::{Folder, THREE, demo};

fn open(mut workbench: Headless) -> Headless {
    workbench.resize(140, 24).click("Guidance").resize(80, 24);
    workbench
}

/// A folder with `w.epimotif`, which holds these articles and the three guidelines.
fn prepared(articles: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("advice.csv", GUIDELINES)
        .run(&["guidance", "import", "w.epimotif", "advice.csv"])
        .ok();
    folder
        .project("w.epimotif", "ana")
        .workspace()
        .import(read_native(articles).unwrap())
        .unwrap();
    folder
}

fn seen_by(folder: &Folder, annotator: &str) -> Headless {
    open(in_file_order(folder.project("w.epimotif", annotator)))
}

#[test]
fn the_demo_shows_a_summary_beside_an_example_guideline() {
    let mut screen = open(demo());
    screen
        .shows("Cholera outbreak spreads")
        .shows("Example: Cholera after floods");
    screen
        .shows("Model-written example, not medical")
        .shows("7 on other diseases");
    for (width, height) in [(140, 40), (110, 24), (60, 16)] {
        screen.resize(width, height).shows("Example: Cholera");
    }
}

#[test]
fn an_empty_screen_leads_to_importing_and_opens_on_the_article_being_read() {
    let folder = Folder::new();
    folder.write("advice.csv", GUIDELINES);
    let mut reading = in_file_order(crate::support::project(THREE));
    reading.press("j");
    let mut screen = open(reading);
    screen
        .shows("no guidelines yet")
        .press("a")
        .paste(folder.path("advice.csv").to_str().unwrap());
    screen
        .press("<Enter>")
        .shows("added 3 guidelines")
        .shows("New hospital opens");
    screen
        .shows("No guideline answers this article")
        .lacks("Hot weather");
    screen
        .press("y")
        .shows("no pair to judge")
        .press("v")
        .shows("Hot weather")
        .shows("Not offered");
}

#[test]
fn matching_sentences_share_a_number() {
    let folder = prepared(THREE);
    let mut screen = seen_by(&folder, "ana");
    screen
        .resize(140, 40)
        .shows("https://health.example/cholera");
    let text = screen.text().replace('\u{a0}', " ");
    assert!(
        text.contains("1 Cholera is spreading after the floods.")
            && text.contains("1 Cholera spreads after floods."),
        "{text}"
    );
}

#[test]
fn one_key_judges_and_moves_to_the_next_pair_and_undo_comes_back() {
    let folder = prepared(THREE);
    let mut screen = seen_by(&folder, "ana");
    screen.press("y").shows("Measles in camps");
    assert_eq!(
        guidance::own_judgement(&folder.project("w.epimotif", "ana"), "a", "water"),
        Some(true)
    );
    screen.press("u").shows("Cholera and safe water");
    assert_eq!(
        guidance::own_judgement(screen.project(), "a", "water"),
        None
    );
    screen
        .press("nn")
        .shows("No pair is left")
        .shows("Not offered");
    let answers = folder
        .run(&["guidance", "match", "w.epimotif", "--format", "jsonl"])
        .json_lines();
    assert!(
        answers
            .iter()
            .all(|one| one["matches"].as_array().unwrap().is_empty())
    );
}

#[test]
fn the_threshold_and_the_curve_follow_the_judgements_here_and_in_match() {
    let article = |n: usize| {
        let text = if n.is_multiple_of(2) {
            "Cholera spreads after floods. Boil drinking water."
        } else {
            "A novel on cholera and water wins a prize."
        };
        format!(r#"{{"id":"{n}","language":"en","text":"{text} {n}"}}"#) + "\n"
    };
    let folder = prepared(&(0..8).map(article).collect::<String>());
    let answered = || {
        let answers = folder
            .run(&["guidance", "match", "w.epimotif", "--format", "jsonl"])
            .json_lines();
        answers
            .iter()
            .map(|one| one["matches"].as_array().unwrap().len())
            .collect::<Vec<_>>()
    };
    assert_eq!(answered(), [1; 8]);
    let mut screen = seen_by(&folder, "ana");
    screen
        .press("ynyny")
        .shows("starting threshold")
        .shows("3 related, 2 unrelated");
    screen
        .press("n")
        .shows("Youden's threshold")
        .shows("AUC 1.0");
    screen.press("j").shows("No guideline answers this article");
    assert_eq!(answered(), [1, 0, 1, 0, 1, 0, 1, 0]);
    screen.press("uu").shows("starting threshold");
}

#[test]
fn judgements_merge_and_the_majority_settles_them() {
    let folder = prepared(THREE);
    for (annotator, keys) in [("bo", "yn"), ("cy", "nn")] {
        let copy = prepared(THREE);
        seen_by(&copy, annotator).press(keys);
        folder
            .run(&[
                "merge",
                "w.epimotif",
                copy.path("w.epimotif").to_str().unwrap(),
            ])
            .ok();
    }
    let mut screen = seen_by(&folder, "ana");
    screen.shows("0 related, 1 unrelated").lacks("1:1");
    // Two to one and none to three: agreement is 2/3 against 5/9 by chance.
    screen
        .press("yn")
        .shows("0:3")
        .shows("1 related, 1 unrelated")
        .shows("Fleiss κ .25");
    let csv = folder.run(&["guidance", "export", "w.epimotif"]).ok();
    assert!(
        csv.contains("a,water,cy,0,en,en,") && csv.contains("a,water,bo,1,"),
        "{csv}"
    );
}

#[test]
fn another_language_says_what_it_needs_and_with_it_is_encoded_once() {
    let folder = prepared(POLISH);
    seen_by(&folder, "ana")
        .shows(":download-encoder")
        .shows("2 unscored")
        .lacks("Boil");

    let model = folder.path("model");
    std::fs::create_dir(&model).unwrap();
    for file in std::fs::read_dir(tiny_model()).unwrap().flatten() {
        std::fs::copy(file.path(), model.join(file.file_name())).unwrap();
    }
    let mut settings = Settings::default();
    settings.encoder = Some(model.clone());
    let mut screen = open(workbench_with(
        folder.project("w.epimotif", "ana"),
        settings,
    ));
    screen
        .press("v")
        .shows("lexrank · encoder")
        .shows("Cholera and safe water");

    // An encoder reads its weights at the first sentence that is not in the cache.
    let project = folder.project("w.epimotif", "ana");
    let resources = guidance::resources(&project, Encoder::find(&model).unwrap());
    std::fs::remove_file(model.join("model.safetensors")).unwrap();
    let mut matcher = Matcher::new(
        guidance::guidelines(&project),
        guidance::pipeline(&project),
        resources,
    );
    let mut rank = |article| matcher.rank(vec![article], &Default::default());
    let mut article = read_native(POLISH).unwrap().remove(0).document;
    assert_eq!(rank(article.clone()).unwrap()[0].candidates.len(), 2);
    article.text += " Nowe zdanie.";
    assert!(rank(article).is_err());
}

#[test]
fn the_pipeline_is_chosen_here_and_says_what_it_lacks() {
    let folder = prepared(THREE);
    let mut screen = seen_by(&folder, "ana");
    screen
        .press("mluhn<Enter>")
        .shows("luhn · ngrams")
        .shows("Boil");
    screen
        .press("cwmd<Enter>")
        .shows("wmd needs word")
        .press("u")
        .shows("Boil");
}
