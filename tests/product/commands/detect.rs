//! `detect`, and the rules that it applies.

use serde_json::{Value, json};

use crate::support::Shorthands;
use crate::support::{Folder, THREE};

const FILLER: &str = "The town council met on Tuesday to talk about the road by the river.";

/// What `rules` says of an English article with these paragraphs.
fn judged(paragraphs: &[&str]) -> Value {
    let article = json!({ "language": "en", "text": paragraphs.join("\n") }).to_string();
    let args = ["detect", "-", "--format", "jsonl", "--method", "rules"];
    Folder::new().pipe(&args, article.as_bytes()).json()
}

fn disease(paragraphs: &[&str]) -> Value {
    judged(paragraphs)["disease"].clone()
}

/// The disease of an article that is long enough to be doubted.
fn disease_at_length(paragraphs: &[&str]) -> Value {
    disease(&[paragraphs, &[FILLER; 6]].concat())
}

#[test]
fn each_article_gets_its_disease_and_place() {
    let folder = Folder::new();
    folder.write("news.jsonl", THREE);
    let results = folder
        .run(&["detect", "news.jsonl", "--format", "jsonl"])
        .json_lines();
    let fields = [
        "id",
        "relevant",
        "motif_ratio",
        "disease",
        "place",
        "place_rule",
    ];
    let said = |result: &Value| Value::from_iter(fields.map(|field| result[field].clone()));
    assert_eq!(
        said(&results[0]),
        json!(["a", true, 1.0, "cholera", "KE", "explicit"])
    );
    assert_eq!(
        said(&results[1]),
        json!(["b", false, 0.0, null, null, null])
    );
    let table = folder.run(&["detect", "news.jsonl", "--flagged"]).ok();
    assert_eq!(table.lines().count(), 3, "{table}");
    assert!(table.contains("measles") && table.contains("YE"), "{table}");
    assert_eq!(folder.files(), ["news.jsonl"]);
}

#[test]
fn results_keep_the_order_of_a_long_input_and_precede_its_error() {
    let article = |id: usize| {
        let text = "Measles cases. ".repeat(id % 50 + 1);
        json!({ "id": id.to_string(), "language": "en", "text": text }).to_string() + "\n"
    };
    let corpus = (0..1500).map(article).collect::<String>() + "{broken\n";
    let ran = Folder::new().pipe(&["detect", "-", "--format", "csv"], corpus.as_bytes());
    let ids = ran
        .stdout
        .lines()
        .skip(1)
        .map(|row| row.split(',').next().unwrap());
    assert!(ids.eq((0..1500).map(|id| id.to_string())));
    ran.fails_with("line 1501");
}

#[test]
fn a_workspace_is_judged_at_its_own_theta() {
    use epimotif::detect::Theta;
    let folder = Folder::new();
    let text = "Uwaga na dengę\nDwie osoby zmarły na dengę.";
    let corpus = json!({ "language": "pl", "text": text }).to_string();
    let mut project = folder.project("news.epimotif", "a");
    project
        .workspace()
        .import(epimotif::formats::read::read_native(&corpus).unwrap())
        .unwrap();
    let args = [
        "detect",
        "news.epimotif",
        "--format",
        "jsonl",
        "--method",
        "rules",
    ];
    assert_eq!(folder.run(&args).json()["disease"], "dengue");
    project
        .apply(epimotif::project::Edit::Method(
            epimotif::detect::methods::RULES,
        ))
        .unwrap();
    project.set_thetas(&[("pl".parse().unwrap(), Theta::from_hundredths(81))]);
    project.save().unwrap();
    assert_eq!(folder.run(&args).json()["relevant"], false);
}

#[test]
fn csv_holds_no_formula_and_a_file_of_it_opens_in_excel() {
    let folder = Folder::new();
    folder.write(
        "news.jsonl",
        r#"{"id":"@1","language":"ru","text":"=Корь()"}"#,
    );
    folder
        .run(&[
            "detect",
            "news.jsonl",
            "--format",
            "csv",
            "--output",
            "out.csv",
        ])
        .ok();
    let csv = folder.read("out.csv");
    assert!(csv.starts_with("\u{feff}id,language,relevant,"), "{csv}");
    assert!(
        csv.contains("\n'@1,ru,false,") && csv.ends_with(",'=Корь(),0.0,,,,,,,,\n"),
        "{csv}"
    );
    let over_input = ["detect", "news.jsonl", "--output", "news.jsonl"];
    folder.run(&over_input).fails_with("never overwritten");
}

#[test]
fn synonyms_count_together_and_the_narrower_disease_wins() {
    let lead = "Doctors confirmed forty cases in the north of the country this week.";
    let article = |title, repeat| disease(&[title, lead, FILLER, repeat]);
    assert_eq!(
        article("Tuberculosis returns", "TB is curable."),
        "tuberculosis"
    );
    assert_eq!(
        article("Flu scare", "It is H5N1, a kind of flu."),
        "avian-influenza"
    );
    assert_eq!(
        article("Tuberculosis returns", "It is curable."),
        Value::Null
    );
    assert_eq!(
        article("Bird flu (H5N1) returns", "Birds are culled."),
        Value::Null
    );
}

#[test]
fn bylines_do_not_use_up_the_head() {
    let lead = "Doctors confirmed forty cases of measles in the north this week.";
    let rest = [lead, FILLER, "Measles is spreading."];
    let bylines = [
        "Alarm in the north",
        "By A. Writer",
        "12 January 2012, 9:28",
        "Share",
    ];
    assert_eq!(disease(&[&bylines[..], &rest].concat()), "measles");
    let prose = ["Alarm in the north", FILLER, FILLER];
    assert_eq!(disease(&[&prose[..], &rest].concat()), Value::Null);
}

#[test]
fn a_text_without_breaks_gets_its_zones_from_sentences() {
    let (news, other) = (
        "Measles cases are rising. Measles kills. ",
        format!("{FILLER} ").repeat(4),
    );
    assert_eq!(disease(&[&format!("{news}{other}")]), "measles");
    assert_eq!(disease(&[&format!("{other}{news}")]), Value::Null);
}

#[test]
fn a_stem_that_falls_short_keeps_its_ratio() {
    let result = judged(&["Denguy in the city", "Cases of denguy are up."]);
    assert_eq!(
        (&result["ratio"], &result["relevant"]),
        (&json!(5.0 / 6.0), &json!(true))
    );
    let result = judged(&["Dengo in the city", "Cases of dengo are up."]);
    assert_eq!(
        (&result["ratio"], &result["relevant"]),
        (&json!(4.0 / 6.0), &json!(false))
    );
}

#[test]
fn each_doubt_sets_an_article_aside_until_a_cue_answers_it() {
    let project = "Scientists who study malaria fed infected mice a new compound.";
    let cold = "The common cold is an infection that is best slept off at home.";
    let aside = "The minister, who once had cholera, opened the new bridge today.";
    for (title, answered, rest, expected) in [
        (
            "Malaria riddle",
            "Malaria outbreak",
            [project, FILLER, FILLER],
            "malaria",
        ),
        (
            "Measles, a novel",
            "Measles spreads",
            ["Measles sells.", FILLER, FILLER],
            "measles",
        ),
        (
            "Common cold",
            "Common cold cases",
            [cold, FILLER, FILLER],
            "common-cold",
        ),
        (
            "A bridge",
            "An alert",
            [aside, FILLER, "Cholera spreads in water."],
            "cholera",
        ),
    ] {
        assert_eq!(
            disease_at_length(&[&[title], &rest[..]].concat()),
            Value::Null,
            "{title}"
        );
        assert_eq!(
            disease_at_length(&[&[answered], &rest[..]].concat()),
            expected
        );
    }
}

#[test]
fn a_word_that_only_looks_like_a_cue_tells_of_no_event() {
    for (language, name, filler, lookalike, cue) in [
        (
            "zh",
            "霍乱",
            "市议会周二开会讨论河边的道路。",
            "例如",
            "三例",
        ),
        (
            "pl",
            "Cholera",
            "Rada miasta mówiła o drodze.",
            "Zaraz zakaz",
            "Zakażeni",
        ),
    ] {
        let is_flagged = |word: &str| {
            let text = format!("{name}\n{word}\n{name}\n{}", filler.repeat(30));
            let article = json!({ "language": language, "text": text }).to_string();
            let args = ["detect", "-", "--format", "jsonl", "--method", "rules"];
            Folder::new().pipe(&args, article.as_bytes()).json()["relevant"] == true
        };
        assert!(is_flagged(cue), "{cue}");
        assert!(!is_flagged(lookalike), "{lookalike}");
    }
}
