//! Method `learned`: the shipped filter, what a workspace adds to it, `refit` and `simulate`.

use std::collections::BTreeMap;

use epimotif::project::Unblinded;
use epimotif::team::{self, Suspicion};
use serde_json::{Value, json};

use crate::support::Shorthands;
use crate::support::news::{COLD, OUTBREAK, article, filler, quiet};
use crate::support::{DEMO, Folder, project, workbench_on};

fn detect(folder: &Folder, args: &[&str]) -> BTreeMap<String, Value> {
    let results = folder
        .run(&[&["detect", "--format", "jsonl"], args].concat())
        .json_lines();
    results
        .into_iter()
        .map(|one| (one["id"].as_str().unwrap().to_owned(), one))
        .collect()
}

fn priority(result: &Value) -> f64 {
    result["priority"].as_f64().unwrap()
}

/// Six labelled reports of a disease that no lexicon has, twenty labelled notices, and two
/// unlabelled articles: one more of each.
fn glimmerpox() -> String {
    let report = |n| {
        format!(
            "Glimmerpox reaches {}\nMore glimmerpox patients. {}",
            filler(n, 1),
            filler(100 + n, 25)
        )
    };
    let notice = |n| {
        format!(
            "Council meets in {}\nThe budget was passed. {}",
            filler(n, 1),
            filler(200 + n, 25)
        )
    };
    let reports = (0..6).map(|n| article(&format!("report{n}"), &report(n), Some(true)));
    let notices = (10..30).map(|n| article(&format!("notice{n}"), &notice(n), Some(false)));
    let new = [
        article("new notice", &notice(50), None),
        article("new report", &report(51), None),
    ];
    notices.chain(reports).chain(new).collect()
}

fn imported(corpus: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("news.jsonl", corpus)
        .run(&["import", "w.epimotif", "news.jsonl"])
        .ok();
    folder
}

#[test]
fn theta_and_the_cut_off_are_one_threshold() {
    let folder = Folder::new();
    folder.write(
        "news.jsonl",
        article("cold", COLD, None) + &article("outbreak", OUTBREAK, None) + &quiet(0..1),
    );
    let flags = |args: &[&str]| {
        let results = detect(&folder, &[&["news.jsonl"], args].concat());
        ["outbreak", "cold", "quiet0"].map(|id| results[id]["relevant"] == true)
    };
    assert_eq!(flags(&["--method", "rules"]), [true, true, false]);
    assert_eq!(flags(&[]), [true, false, false]);
    assert_eq!(flags(&["--theta", "0.5"]), [true, true, false]);
    for result in detect(&folder, &["news.jsonl"]).values() {
        let is_flagged = |flag: &str, value: f64| {
            let results = detect(&folder, &["news.jsonl", flag, &format!("{value:.2}")]);
            results[result["id"].as_str().unwrap()]["relevant"] == true
        };
        let ratio = result["ratio"].as_f64().unwrap();
        assert!(is_flagged("--theta", ratio));
        assert!(ratio == 1.0 || !is_flagged("--theta", ratio + 0.01));
        assert!(is_flagged("--cutoff", 0.0));
        assert_eq!(is_flagged("--cutoff", 0.5), priority(result) > 0.5);
    }
}

#[test]
fn brief_plain_reports_pass_with_or_without_cue_words() {
    let reports = [
        (
            "en",
            "Cholera has broken out in Kenya. Doctors fear that the cholera will reach Nairobi.",
        ),
        (
            "en",
            "Measles is back. Schools are closing because of measles.",
        ),
        ("pl", "Denga w Tajlandii\nWładze ostrzegają przed dengą."),
        ("zh", "也门出现霍乱。当地医生说霍乱很严重。"),
        // No lexicon is shipped for Faroese.
        ("fo", "Ebola í Uganda\nFólk ræðast nú ebola."),
        (
            "fo",
            &format!(
                "Ebola {}\n{}\nEbola {}",
                filler(1, 5),
                filler(2, 200),
                filler(3, 50)
            ),
        ),
    ];
    let line = |(id, (language, text))| {
        json!({"id": format!("{id}"), "language": language, "text": text}).to_string() + "\n"
    };
    let folder = Folder::new();
    folder.write(
        "news.jsonl",
        reports
            .into_iter()
            .enumerate()
            .map(line)
            .collect::<String>(),
    );
    for result in detect(&folder, &["news.jsonl"]).values() {
        assert!(
            result["relevant"] == true && priority(result) > 0.3,
            "{result}"
        );
    }
}

#[test]
fn outbreak_words_lift_an_article_that_names_no_disease() {
    let folder = Folder::new();
    let mystery = "Mystery outbreak spreads\nNine people have died, and 60 cases are confirmed.";
    folder.write(
        "news.jsonl",
        article("mystery", mystery, None) + &quiet(0..1),
    );
    let results = detect(&folder, &["news.jsonl"]);
    assert!(priority(&results["mystery"]) > 10.0 * priority(&results["quiet0"]));
}

#[test]
fn the_read_screen_shows_what_weighed_and_follows_theta() {
    let mut workbench = workbench_on(project(&article("cold", COLD, None)));
    workbench
        .resize(140, 40)
        .shows("Not flagged")
        .shows("< θ 0.80");
    workbench.shows("not named in the title");
    workbench
        .press(&"{".repeat(6))
        .shows("▲ Flagged")
        .shows("≥ θ 0.50");
}

#[test]
fn a_workspace_learns_a_disease_that_the_lexicon_lacks() {
    let folder = imported(&glimmerpox());
    let [file, workspace] = ["news.jsonl", "w.epimotif"].map(|input| detect(&folder, &[input]));
    assert!(priority(&file["new report"]) < 0.02);
    let lead = |results: &BTreeMap<String, Value>| {
        priority(&results["new report"]) / priority(&results["new notice"])
    };
    assert!(
        lead(&workspace) > 10.0 * lead(&file),
        "{} {}",
        lead(&workspace),
        lead(&file)
    );
    let mut workbench = workbench_on(folder.project("w.epimotif", "ana"));
    workbench.press("olikeliest<Enter>").resize(140, 40);
    workbench
        .shows("More glimmerpox")
        .shows("worded like the relevant ones");
}

#[test]
fn the_workbench_and_a_command_arrive_at_the_same_priorities_after_relearning() {
    let folder = imported(&(glimmerpox() + &article("outbreak", OUTBREAK, None)));
    let mut workbench = workbench_on(folder.project("w.epimotif", "ana"));
    workbench.press("y<Enter>nnu:relearn<Enter>");
    let (shown, printed) = (workbench.project(), detect(&folder, &["w.epimotif"]));
    let mut fresh = folder.project("w.epimotif", "ana");
    fresh.score_all().unwrap();
    fresh.learn_all().unwrap();
    for ix in shown.all() {
        assert_eq!(shown.score(ix), fresh.score(ix));
        let shown_priority = f64::from(shown.score(ix).unwrap().priority().unwrap());
        assert!((shown_priority - priority(&printed[shown.article(ix).id()])).abs() < 1e-3);
    }
}

#[test]
fn no_priority_depends_on_the_articles_own_label_or_a_copys() {
    let priorities = |relevant| {
        let story = format!("Glimmerpox again\n{}", filler(77, 60));
        let copy = format!("{story} {}", filler(78, 5));
        let corpus = glimmerpox()
            + &article("story", &story, Some(relevant))
            + &article("copy", &copy, None);
        let mut project = project(&corpus);
        project.score_all().unwrap();
        project.learn_all().unwrap();
        ["story", "copy", "new report"]
            .map(|id| project.score(project.find(id).unwrap()).unwrap().priority())
    };
    let [yes, no] = [true, false].map(priorities);
    assert_eq!(yes[..2], no[..2]);
    assert!(yes[2] > no[2]);
}

#[test]
fn copies_that_disagree_and_labels_that_the_model_contradicts_are_doubted() {
    let story = format!("Open day\n{}", filler(5, 60));
    let corpus = article("slip", OUTBREAK, Some(false))
        + &article("one", &story, Some(true))
        + &article("other", &format!("{story} Read more."), Some(false))
        + &article("sound", &filler(6, 60), Some(false));
    let mut project = project(&corpus);
    project.score_all().unwrap();
    project.learn_all().unwrap();
    let doubts = team::suspect_labels(&project);
    let ids: Vec<_> = doubts
        .iter()
        .map(|doubt| project.article(doubt.article).id())
        .collect();
    assert_eq!(ids, ["one", "other", "slip"]);
    assert_eq!(doubts[0].cause, Suspicion::Copy(doubts[1].article));
}

#[test]
fn refit_writes_the_same_weights_twice_and_no_word_of_the_corpus() {
    let folder = Folder::new();
    let report = folder
        .run(&["refit", DEMO, "--output", "a.toml", "--json"])
        .json();
    assert!(report["folds"]["overall"]["tp"].as_u64().unwrap() > 10);
    folder.run(&["refit", DEMO, "--output", "b.toml"]).ok();
    assert_eq!(folder.read("a.toml"), folder.read("b.toml"));
    assert!(folder.read("a.toml").is_ascii());
    folder.write("few.jsonl", glimmerpox());
    folder.run(&["refit", "few.jsonl"]).fails_with("label more");
}

#[test]
fn simulate_learns_as_it_reads_and_draws_a_plot() {
    let folder = Folder::new();
    // Both kinds are of one length, so that they start level.
    let titled = |n, title: &str, relevant| {
        let text = format!("{title}\n{}", filler(n, 60));
        article(&format!("a{n}"), &text, Some(relevant))
    };
    let dull = |n| titled(n, "Harbourday in town", false);
    let report = |n| titled(n, "Glimmerpox in town", true);
    // Every tenth is relevant, and only reading the first tells what the others look like.
    let corpus = (0..100).map(|n: u64| {
        if n.is_multiple_of(10) {
            report(n)
        } else {
            dull(n)
        }
    });
    folder.write("news.jsonl", corpus.collect::<String>());
    let args = [
        "simulate",
        "news.jsonl",
        "--replays",
        "2",
        "--plot",
        "gain.svg",
    ];
    let overall = &folder.run(&[&args[..], &["--json"]].concat()).json()["overall"];
    assert_eq!(
        [&overall["without_draws"], &overall["file_order"]],
        [0.19, 0.91]
    );
    assert!((0.19..0.25).contains(&overall["with_draws"].as_f64().unwrap()));
    assert!(folder.read("gain.svg").contains("with draws"));
    assert!(folder.run(&args).ok().contains("100% |"));

    folder.write("none.jsonl", quiet(0..3));
    folder
        .run(&["simulate", "none.jsonl"])
        .fails_with("nothing to find");
    folder
        .run(&["simulate", "news.jsonl", "--unseen-languages"])
        .fails_with("outside English");
    folder
        .run(&["simulate", "news.jsonl", "--plot", "gain.png"])
        .fails_with(".svg");
}
