//! Events that history knows, found in WHO's outbreak reports and in the DAnIEL corpus.

use serde_json::Value;

use crate::support::{Folder, data};

fn events(corpus: &str, flags: &[&str]) -> Vec<Value> {
    let corpus = data(corpus);
    let args = [
        &["events", &corpus, "--format", "jsonl", "--sort", "first"],
        flags,
    ]
    .concat();
    Folder::new().run(&args).json_lines()
}

fn of<'a>(events: &'a [Value], disease: &str, place: &str) -> Vec<&'a Value> {
    let is_it = |one: &&Value| one["disease"] == disease && one["place"] == place;
    events.iter().filter(is_it).collect()
}

#[test]
fn who_s_reports_show_the_known_history() {
    let corpus = "who/outbreak-news.jsonl";
    let events = events(corpus, &[]);
    let began = |disease, place| of(&events, disease, place)[0]["first"].as_str().unwrap();
    assert!(began("ebola", "GN").starts_with("2014-03"));
    assert!(began("cholera", "HT").starts_with("2010-10"));
    let reports = |one: &&Value| one["reports"].as_u64().unwrap();
    assert!(of(&events, "mers", "SA").iter().map(reports).sum::<u64>() > 100);

    let detected = Folder::new().run(&["detect", &data(corpus), "--format", "jsonl"]);
    let implicit = |one: &&Value| one["place_rule"] == "implicit";
    assert_eq!(detected.json_lines().iter().filter(implicit).count(), 0);
    // Some reports are about these two, and some name no other place.
    let in_place = |code: &str| events.iter().filter(|one| one["place"] == code).count();
    println!(
        "{} events; CH {}, US {}",
        events.len(),
        in_place("CH"),
        in_place("US")
    );
    assert!(in_place("CH") * 200 < events.len() && in_place("US") * 20 < events.len());
}

#[test]
fn avian_influenza_in_china_is_one_event_in_several_languages() {
    for flags in [&[][..], &["--ignore-labels"]] {
        let events = events("daniel/daniel.json", flags);
        let found = of(&events, "avian-influenza", "CN");
        assert_eq!(found.len(), 1, "{flags:?}: {found:?}");
        assert!(found[0]["languages"].as_array().unwrap().len() >= 3);
    }
}

#[test]
fn most_unique_events_are_found_in_their_own_place() {
    let evaluation = Folder::new().run(&["evaluate", &data("daniel/daniel.json"), "--json"]);
    let unique = &evaluation.json()["unique_events"]["overall"];
    println!("{unique}");
    let count = |field: &str| unique[field].as_f64().unwrap();
    assert!(count("events") >= 40.0 && count("detected") / count("events") >= 0.6);
}
