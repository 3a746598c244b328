//! Telling a report of an outbreak from a mention of a disease, under the default method.

use serde_json::{Value, json};

use crate::support::news::{OUTBREAK, article};
use crate::support::{Folder, project, workbench_on};

fn detect(article: Value) -> Value {
    let args = ["detect", "-", "--format", "jsonl"];
    let ran = Folder::new().pipe(&args, format!("{article}\n").as_bytes());
    ran.json_lines().remove(0)
}

fn of(language: &str, text: &str) -> Value {
    detect(json!({"language": language, "text": text}))
}

#[test]
fn bare_headlines_are_read_as_english_and_flagged() {
    for name in ["headlines.csv", "google-news.rss"] {
        let file = format!("{}/tests/fixtures/field/{name}", env!("CARGO_MANIFEST_DIR"));
        let results = Folder::new().run(&["detect", &file, "--format", "jsonl"]);
        let results = results.json_lines();
        assert_eq!(results.len(), 10);
        for result in results {
            let is_right = result["language"] == "en" && result["relevant"] == true;
            assert!(is_right, "{name}: {result}");
        }
    }
}

#[test]
fn a_headline_in_another_language_keeps_its_own() {
    let table = "title\nCholera outbreak kills twelve in the north\nSchools close as measles spreads\n\
        Mlipuko wa kipindupindu waua watu kumi nchini Kenya\n";
    let folder = Folder::new();
    let args = ["detect", "news.csv", "--format", "jsonl"];
    let results = folder.write("news.csv", table).run(&args).json_lines();
    let languages = Vec::from_iter(results.iter().map(|it| it["language"].clone()));
    assert_eq!(languages, ["en", "en", "sw"]);
}

#[test]
fn a_title_is_not_taken_for_the_text_beside_a_column_that_may_be_the_body() {
    let folder = Folder::new();
    folder.write("news.csv", "title,haber\nKolera,On kişi hastalandı.\n");
    (folder.run(&["detect", "news.csv"])).fails_with("--text-column");
}

#[test]
fn one_mention_with_counts_is_a_report() {
    let text = "Guinea has notified an outbreak of EVD, with 49 cases including 29 deaths.";
    let result = of("en", text);
    assert_eq!(result["disease"], "ebola");
    assert_eq!(result["motif_ratio"], 0.0);
}

#[test]
fn an_undiagnosed_illness_is_an_event() {
    for (language, text) in [
        ("en", "Mystery illness kills nine children in Sokoto"),
        ("sw", "Ugonjwa wa ajabu waua watu 12 Marsabit"),
        ("fr", "Une maladie mystérieuse fait 14 morts au Kasaï"),
    ] {
        assert_eq!(of(language, text)["disease"], "undiagnosed", "{text}");
    }
}

#[test]
fn other_kinds_of_story_about_a_disease_are_not_flagged() {
    for text in [
        "No cases of bird flu found in Thailand\nThe ministry denies a rumour about bird flu.",
        "Measles vaccination campaign launched\nThe minister opened the measles campaign at a ceremony.",
        "How to prevent flu: five tips\nYou can keep flu away with a good diet and your yearly vaccine.",
        "Parliament raises the HIV budget\nThe funding is part of a new HIV strategy.",
        "Smallpox: a history\nSmallpox was eradicated decades ago, and survivors mark the anniversary.",
    ] {
        assert_eq!(of("en", text)["relevant"], false, "{text}");
    }
}

#[test]
fn everyday_words_are_no_diseases() {
    for (language, word) in [
        ("ms", "untuk"),
        ("id", "sampai"),
        ("tr", "polis"),
        ("de", "lassen"),
        ("sn", "chete"),
        ("yo", "nípa"),
        ("it", "rabbia"),
    ] {
        let result = of(language, &format!("{word}\n{word} {word}"));
        let ratio = result["motif_ratio"].as_f64().unwrap();
        assert!(ratio < 0.8 && result["relevant"] == false, "{result}");
    }
}

#[test]
fn a_bare_coronavirus_is_the_one_of_its_day() {
    let text =
        "Novel coronavirus: three new cases confirmed\nOne patient with the coronavirus died.";
    for (date, disease) in [
        (Some("2012-11-30"), "mers"),
        (Some("2020-01-25"), "covid-19"),
        (None, "coronavirus"),
    ] {
        let result = detect(json!({"language": "en", "text": text, "date": date}));
        assert_eq!(result["disease"], disease);
    }
}

#[test]
fn a_disease_that_is_only_compared_is_not_the_event() {
    let text = "Unlike Ebola, this spreads by water\nDoctors confirmed 80 cases of cholera.\n\
        It kills fewer people compared with Ebola.";
    assert_eq!(of("en", text)["disease"], "cholera");
}

#[test]
fn a_workspace_gives_its_titles() {
    let folder = Folder::new();
    folder.write("news.jsonl", article("a", OUTBREAK, None));
    folder.run(&["import", "w.epimotif", "news.jsonl"]).ok();
    let results = folder.run(&["detect", "w.epimotif", "--format", "jsonl"]);
    let title = OUTBREAK.lines().next().unwrap();
    assert_eq!(results.json_lines()[0]["title"], title);
}

#[test]
fn each_method_keeps_its_own_theta() {
    let mut workbench = workbench_on(project(&article("a", OUTBREAK, None)));
    workbench.press("}").shows("θ 0.85");
    workbench
        .press(":method<Enter>paper<Enter>")
        .shows("θ 0.80");
    workbench
        .press("[:method<Enter>learned<Enter>")
        .shows("θ 0.85");
}

#[test]
fn the_encoder_is_never_used_or_dropped_in_silence() {
    let folder = Folder::new();
    folder.write("news.jsonl", article("a", OUTBREAK, None));
    for command in ["detect", "evaluate"] {
        (folder.run(&[command, "news.jsonl", "--method", "encoder"]))
            .fails_with("epimotif guidance download");
    }
    let mut command = folder.command(&["detect", "news.jsonl", "--method", "encoder"]);
    let output = command.env("EPIMOTIF_MODEL", crate::guidance::tiny_model());
    let message = String::from_utf8(output.output().unwrap().stderr).unwrap();
    assert!(message.contains("holds another"), "{message}");
}
