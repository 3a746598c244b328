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
        let mut found = of(&events, "avian-influenza", "CN");
        found.retain(|event| event["host"] == "human");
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

fn ebola_workspace() -> Folder {
    let folder = Folder::new();
    folder
        .run(&["import", "who.epimotif", &data("who/outbreak-news.jsonl")])
        .ok();
    folder
}

fn ebola(folder: &Folder, flags: &[&str]) -> Vec<Value> {
    let list = [
        "events",
        "who.epimotif",
        "--format",
        "jsonl",
        "--sort",
        "first",
        "--disease",
        "ebola",
    ];
    folder.run(&[&list, flags].concat()).json_lines()
}

#[test]
fn ebola_has_a_rising_curve_in_each_country_and_two_outbreaks_in_2018() {
    let folder = ebola_workspace();
    let events = ebola(&folder, &["--since", "2014-03", "--until", "2014-12"]);
    for (place, first) in [
        ("GN", "2014-03-23"),
        ("LR", "2014-03-27"),
        ("SL", "2014-03-27"),
    ] {
        let [event] = of(&events, "ebola", place)[..] else {
            panic!("{place}")
        };
        let cases = Vec::from_iter(
            event["counts"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|it| it["cases"].as_u64()),
        );
        println!("{place} {cases:?}");
        assert_eq!(event["first"], first);
        assert!(
            cases.len() >= 10
                && cases.is_sorted()
                && cases[0] < 50
                && (500..5000).contains(cases.last().unwrap())
        );
    }

    let span = |events: &[Value]| {
        Vec::from_iter(
            events
                .iter()
                .map(|it| ["first", "last"].map(|end| it[end].as_str().unwrap()[..7].to_owned())),
        )
    };
    let year = ["--since", "2018-05", "--until", "2018-12"];
    let within = |place| span(&ebola(&folder, &[&year[..], &["--place", place]].concat()));
    let apart = [["2018-05", "2018-07"], ["2018-08", "2018-12"]];
    assert_eq!([within("Equateur"), within("North Kivu")].concat(), apart);
    folder
        .run(&["event", "who.epimotif", "ebola-cd-2018", "split", "2018-08"])
        .ok();
    assert_eq!(within("CD"), apart);
}
