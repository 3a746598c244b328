//! `explain` and the Errors screen.

use epimotif::detect::methods;
use epimotif::project::Edit;
use epimotif::tui::Headless;
use serde_json::{Value, json};

use crate::support::fixes::check_every_error;
use crate::support::in_file_order;
use crate::support::{DEMO, Folder, THREE, project, workbench, workbench_on};

const FILLER: &str =
    "The council met on Tuesday to talk about the roads and the market in the old town.";

/// One article for each cause, named after it. The label is `no`, nothing, or a disease and a place.
fn corpus() -> String {
    let late = format!("Town news\n{FILLER}\n{FILLER}\n{FILLER}\nCholera is here.\nCholera stays.");
    let quiet = format!(
        "Cholera in history\n{}\nCholera is old.",
        [FILLER; 6].join("\n")
    );
    let articles = [
        (
            "found",
            "Cholera in Kenya\nCholera cases rise in Kenya.",
            "cholera KE",
        ),
        (
            "not-in-lexicon",
            "Glimmerpox in Kenya\nGlimmerpox cases rise.",
            "glimmerpox KE",
        ),
        (
            "mentioned-once",
            "Many are ill in Kenya\nIt is measles.",
            "measles KE",
        ),
        ("outside-key-positions", &late, "cholera KE"),
        (
            "ratio-falls-short",
            "Diphthy in Kenya\nDiphthy cases rise.",
            "diphtheria KE",
        ),
        ("doubted", &quiet, "cholera KE"),
        (
            "part-of-name",
            "Malarie wins the cup\nMalarie ran fastest.",
            "no",
        ),
        (
            "outweighed",
            "Cholera in Kenya\nCholera cases rise, and one of mumps.",
            "mumps KE",
        ),
        ("source", "Rabies is back\nRabies cases rise.", "rabies UG"),
        (
            "area",
            "Ebola in Kenya\nEbola cases rise in Kenya.",
            "ebola 002",
        ),
        ("unlabelled", "Glimmerpox again\nMore glimmerpox cases.", ""),
    ];
    let article = |(id, text, label): (&str, &str, &str)| {
        let labels = match label.split_once(' ') {
            Some((disease, place)) => {
                json!([{"annotator": "model", "verdict": "relevant", "events": [{"disease": disease, "place": place}]}])
            }
            None if label == "no" => json!([{"annotator": "model", "verdict": "irrelevant"}]),
            None => json!([]),
        };
        json!({"id": id, "language": "en", "url": format!("https://{id}.example/a"), "text": text, "labels": labels}).to_string()
    };
    articles.map(article).join("\n")
}

fn explain(id: &str) -> Value {
    let args = ["explain", "-", id, "--json", "--method", "rules"];
    Folder::new().pipe(&args, corpus().as_bytes()).json()
}

fn errors() -> Headless {
    let mut project = project(&corpus());
    project.apply(Edit::Method(methods::RULES)).unwrap();
    let mut workbench = workbench_on(project);
    workbench.press("<Tab><Tab>");
    workbench
}

#[test]
fn each_error_has_its_own_cause() {
    let all = Folder::new()
        .pipe(
            &["explain", "-", "--json", "--method", "rules"],
            corpus().as_bytes(),
        )
        .json();
    let errors = all["errors"].as_array().unwrap();
    assert_eq!(errors.len(), 9, "{all:#}");
    errors
        .iter()
        .for_each(|error| assert_eq!(error["cause"], error["id"]));
}

#[test]
fn a_short_ratio_says_which_theta_would_do() {
    let answer = explain("ratio-falls-short");
    assert_eq!(answer["relevant"], false);
    assert!(
        answer["reason"]
            .as_str()
            .unwrap()
            .contains("6/10; found at θ ≤ 0.60"),
        "{answer:#}"
    );
    let fixes = answer["fixes"].as_array().unwrap().iter();
    let fixes: Vec<_> = fixes
        .map(|fix| json!([fix["description"], fix["preview"]]))
        .collect();
    assert_eq!(
        json!(fixes),
        json!([
            ["add “diphthy” as a name of Diphtheria", "+1 found"],
            ["set θ to 0.60 for English", "+1 found"]
        ])
    );
}

#[test]
fn right_and_unlabelled_articles_are_explained_too() {
    let found = explain("found");
    assert_eq!(
        json!([found["relevant"], found["fixes"]]),
        json!([true, []])
    );
    assert!(
        found["reason"]
            .as_str()
            .unwrap()
            .contains("The place is Kenya")
    );
    assert_eq!(
        found["evidence"][1],
        json!({"kind": "place", "text": "Kenya", "start": 11, "end": 16})
    );
    assert_eq!(
        explain("unlabelled")["reason"],
        "The text has no name that is in the lexicon."
    );
}

#[test]
fn an_unknown_id_is_told_what_ids_look_like() {
    let ran = Folder::new().pipe(&["explain", "-", "ONCE"], corpus().as_bytes());
    ran.fails_with("such as mentioned-once");
}

#[test]
fn the_filter_gives_its_weights_and_theta_is_the_fix() {
    let args = [
        "explain", "-", "found", "--method", "learned", "--cutoff", "1",
    ];
    let told = Folder::new().pipe(&args, corpus().as_bytes()).ok();
    for part in [
        "Missed: cue words lacking",
        "For: ",
        "HEAD  [Cholera] in Kenya",
        "set θ to 0.9",
    ] {
        assert!(told.contains(part), "no {part:?} in {told}");
    }
}

/// What `explain` says of the article `id`.
fn explained(corpus: &str, id: &str, method: &str) -> serde_json::Value {
    let args = ["explain", "-", id, "--json", "--method", method];
    Folder::new().pipe(&args, corpus.as_bytes()).json()
}

#[test]
fn no_fix_is_offered_that_would_lose_true_hits() {
    use crate::support::news::{OUTBREAK, article, filler};
    let report = |n| {
        let text = format!("Cholera cases in Kenya\nCholera is back. {}", filler(n, 30));
        article(&format!("true{n}"), &text, Some(true))
    };
    let corpus = article("false", OUTBREAK, Some(false)) + &String::from_iter((0..6).map(report));
    for method in ["learned", "rules"] {
        let told = explained(&corpus, "false", method);
        assert_eq!(told["mistakes"][0]["mistake"], "false-alarm");
        assert_eq!(told["fixes"], serde_json::json!([]), "{method}");
    }
}

#[test]
fn one_article_does_not_move_a_known_publisher_to_another_country() {
    let offers = |url: &str| {
        let text = "Cholera outbreak grows\nDoctors confirmed 40 cases of cholera.";
        let article = serde_json::json!({
            "id": "a", "language": "en", "url": url, "text": text, "verdict": "relevant", "place": "IN",
        });
        explained(&format!("{article}\n"), "a", "learned")["fixes"][0]["kind"] == "source"
    };
    assert!(offers("https://daily.example/1") && !offers("https://www.bbc.com/news/1"));
}

#[test]
fn a_story_on_research_is_not_said_to_lack_cue_words() {
    let text = "Scientists study malaria in mice\nResearchers say that their study of malaria, \
        in a journal, shows how the cases begin.\n";
    let text = text.to_owned() + &crate::support::news::filler(1, 80);
    for method in ["learned", "rules"] {
        let corpus = crate::support::news::article("a", &text, Some(true));
        assert_eq!(explained(&corpus, "a", method)["cause"], "other-genre");
    }
}

#[test]
fn previews_are_exact_under_every_method() {
    let demo = std::fs::read_to_string(DEMO).unwrap();
    let methods = [
        methods::PAPER,
        methods::B2,
        methods::RULES,
        methods::LEARNED,
    ];
    let each = methods.map(|method| (method, corpus()));
    for (method, corpus) in each
        .into_iter()
        .chain([(epimotif::detect::methods::DEFAULT, demo)])
    {
        let mut project = project(&corpus);
        project.apply(Edit::Method(method)).unwrap();
        assert!(!check_every_error(&mut project).is_empty());
    }
}

#[test]
fn one_key_applies_a_previewed_fix_and_one_undoes_it() {
    let mut workbench = errors();
    workbench
        .shows("“glimmerpox” is not in the lexicon")
        .shows("+1 found, +1 unlabelled")
        .shows("9 errors");
    workbench
        .press("<Enter>")
        .shows("8 errors")
        .shows("Measles is mentioned once");
    workbench
        .press("u")
        .shows("9 errors")
        .shows("“glimmerpox” is not in the lexicon");
}

#[test]
fn totals_lead_to_the_errors_that_they_count() {
    let mut workbench = errors();
    workbench
        .press("v")
        .shows("[9]")
        .press("<End><Enter>")
        .shows("1 of 9 errors");
    workbench
        .shows("set the country of source.example to Uganda")
        .shows("-1 wrong place");
    workbench.press("<Enter><Esc>").shows("8 errors");
}

#[test]
fn a_phrase_typed_by_hand_is_previewed_too() {
    let mut workbench = errors();
    workbench
        .press("jjjjj")
        .shows("False alarm")
        .press("x")
        .shows("> Malarie");
    workbench
        .press("<End> wins")
        .shows("Effect: -1 false alarm")
        .press("<Enter>")
        .shows("8 errors");
}

#[test]
fn the_read_screen_explains_its_article_unless_it_is_blind() {
    let mut workbench = in_file_order(crate::support::project(THREE));
    workbench
        .press("e")
        .shows("Cholera is named 3 times")
        .press("<Esc>")
        .shows("Your label");
    workbench
        .press("be")
        .shows("blind mode hides")
        .lacks("Cholera is named");
    errors()
        .press("<Shift-Tab><Shift-Tab>b<Tab><Tab>")
        .shows("Blind mode hides")
        .lacks("Glimmerpox");
}

#[test]
fn it_fits_any_terminal_and_says_what_to_do_when_empty() {
    for (width, height) in [(50, 14), (80, 24), (140, 40)] {
        errors()
            .resize(width, height)
            .shows("Fixes")
            .press("v")
            .shows("missed");
    }
    workbench(THREE)
        .press("<Tab><Tab>")
        .shows("no labels yet")
        .press("v<Enter><Down>ar");
}

#[test]
fn the_exclusion_that_is_blamed_is_the_one_that_hides_the_name() {
    let folder = Folder::new();
    folder.write("own/en.toml", "exclude = ['in most cases', 'cholera belt']");
    let text = "In most cases, a cholera belt\nThe cholera belt grows.";
    let article = json!({"id": "a", "language": "en", "text": text}).to_string();
    let args = ["explain", "-", "a", "--json", "--lexicons", "own"];
    let answer = folder.pipe(&args, article.as_bytes()).json();
    let reason = answer["reason"].as_str().unwrap();
    assert!(reason.contains("excludes “cholera belt”"), "{reason}");
}

#[test]
fn the_label_is_quoted_as_it_is_when_only_its_parent_is_named() {
    let text = "Cholera in Kenya\nCholera cases rise, and one of influenza.";
    let labels = json!([{"verdict": "relevant", "events": [{"disease": "avian-influenza"}]}]);
    let article = json!({"id": "a", "language": "en", "text": text, "labels": labels});
    let answer = Folder::new()
        .pipe(&["explain", "-", "a"], article.to_string().as_bytes())
        .ok();
    assert!(
        answer.contains("says Avian influenza. Its kin Influenza"),
        "{answer}"
    );
}
