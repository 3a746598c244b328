//! How reports join and part, their curves, and the bulletin and the other ways to write events.

use serde_json::{Value, json};

use super::events::{article, labelled, lines};
use crate::support::{Folder, workbench_on};

fn report(id: &str, day: u32, title: &str) -> Value {
    article(id, "en", &format!("2024-03-{day:02}"), title)
}

fn workspace(articles: &[Value]) -> Folder {
    let folder = Folder::new();
    folder
        .write("n.jsonl", lines(articles))
        .run(&["import", "w.epimotif", "n.jsonl"])
        .ok();
    folder
}

fn events(folder: &Folder, flags: &[&str]) -> Vec<Value> {
    folder
        .run(
            &[
                &[
                    "events",
                    "w.epimotif",
                    "--format",
                    "jsonl",
                    "--sort",
                    "first",
                ],
                flags,
            ]
            .concat(),
        )
        .json_lines()
}

fn grouped(folder: &Folder, flags: &[&str]) -> Value {
    events(folder, flags)
        .iter()
        .map(|it| json!([it["id"], it["articles"]]))
        .collect()
}

fn decide(folder: &Folder, words: &[&str]) -> crate::support::Ran {
    folder.run(&[&["event", "w.epimotif"], words].concat())
}

#[test]
fn a_wider_disease_joins_the_outbreak_beside_it_and_animals_stand_apart() {
    let flu = |id, day, event: Value| labelled(report(id, day, "News"), "relevant", json!([event]));
    let folder = workspace(&[
        flu(
            "people",
            1,
            json!({"disease": "avian-influenza", "place": "VN", "host": "human", "subtype": "H5N1", "cases": 2}),
        ),
        flu(
            "hens",
            2,
            json!({"disease": "avian-influenza", "place": "VN", "host": "poultry", "subtype": "H5N8"}),
        ),
        flu(
            "vague",
            3,
            json!({"disease": "influenza", "place": "VN", "cases": 3}),
        ),
        flu(
            "season",
            4,
            json!({"disease": "influenza", "place": "VN", "cases": 9000}),
        ),
        flu("abroad", 5, json!({"disease": "influenza", "place": "TH"})),
    ]);
    let expected = json!([
        ["avian-influenza-vn-2024", ["people", "vague"]],
        ["avian-influenza-vn-animal-2024", ["hens"]],
        ["influenza-vn-2024", ["season"]],
        ["influenza-th-2024", ["abroad"]],
    ]);
    assert_eq!(grouped(&folder, &[]), expected);
    for host in ["animal", "Poultry"] {
        assert_eq!(grouped(&folder, &["--host", host]), json!([expected[1]]));
    }
    assert_eq!(grouped(&folder, &["--host", "pig"]), json!([]));
    assert_eq!(
        grouped(&folder, &["--disease", "H5N1"]),
        json!([["avian-influenza-vn-2024", ["people"]]])
    );
}

fn two_areas() -> Folder {
    let cholera = |id, day, town: &str, cases: u32| {
        report(
            id,
            day,
            &format!("Cholera outbreak in {town}, Kenya: {cases} cases"),
        )
    };
    workspace(&[
        cholera("k1", 1, "Kisumu", 10),
        cholera("m1", 2, "Mombasa", 400),
        cholera("k2", 9, "Kakamega", 30),
        cholera("m2", 20, "Mombasa", 500),
    ])
}

#[test]
fn an_event_is_split_by_place_or_day_and_merged_again() {
    let folder = two_areas();
    const ID: &str = "cholera-ke-2024";
    assert_eq!(
        grouped(&folder, &["--place", "Mombasa"]),
        json!([[ID, ["m1", "m2"]]])
    );
    decide(&folder, &[ID, "split", "Nairobi"]).fails_with("one of its places: Mombasa");
    decide(&folder, &[ID, "split", "2025"]).fails_with("on one side");
    decide(&folder, &["cholera", "watch"]).fails_with("no event has the id");
    decide(&folder, &[ID, "watch"]).ok();
    assert!(
        decide(&folder, &[ID, "split", "kisumu"])
            .stderr
            .contains("2 articles, with the id cholera-ke-kisumu-2024")
    );
    decide(&folder, &[ID, "split", "2024-03-15"]).ok();
    decide(&folder, &["cholera-ke-2024-2", "dismiss"]).ok();
    let parts = json!([
        ["cholera-ke-kisumu-2024", ["k1", "k2"]],
        [ID, ["m1"]],
        ["cholera-ke-2024-2", ["m2"]]
    ]);
    assert_eq!(grouped(&folder, &[]), parts);
    assert_eq!(
        Value::from_iter(events(&folder, &[]).iter().map(|it| it["state"].clone())),
        json!(["open", "watched", "dismissed"])
    );
    for part in ["cholera-ke-kisumu-2024", "cholera-ke-2024-2"] {
        decide(&folder, &[part, "merge", ID]).ok();
    }
    assert_eq!(
        grouped(&folder, &["--state", "watched"]),
        json!([[ID, ["k1", "m1", "k2", "m2"]]])
    );
}

#[test]
fn a_point_leads_to_its_sentence_where_a_person_corrects_it() {
    let folder = two_areas();
    let cases = |list: &str| {
        Value::from_iter(
            events(&folder, &[])[0][list]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["cases"].clone()),
        )
    };
    assert_eq!(
        [cases("counts"), cases("conflicting_counts")],
        [json!([10, 400, 500]), json!([30])]
    );
    let mut screen = workbench_on(folder.project("w.epimotif", "ana"));
    screen
        .click("Events")
        .shows("cases 10 → 500")
        .shows("1 in conflict");
    screen
        .press("z")
        .shows("◂Mombasa")
        .press("zSkisumu<Enter>")
        .shows("2 events")
        .shows("Cholera in Kenya (Kisumu)")
        .press("u")
        .shows("1 event");
    screen
        .press("c")
        .shows("2024-03-09 × 30 cases")
        .press("400<Enter>");
    assert!(
        screen
            .text_where(|cell| cell.modifier.contains(ratatui::style::Modifier::ITALIC))
            .contains("Mombasa, Kenya: 400 cases")
    );
    screen.press("y<Tab><Tab>20<Enter>");
    assert_eq!(
        [cases("counts"), cases("conflicting_counts")],
        [json!([10, 20, 30, 500]), json!([])]
    );
}

#[test]
fn a_bulletin_dates_cases_and_deaths_each_by_their_own_report() {
    let folder = workspace(&[
        report("a", 1, "Cholera outbreak in Kenya: 40 cases"),
        report("b", 9, "Cholera outbreak in Kenya: 3 deaths"),
    ]);
    let bulletin = folder
        .run(&["events", "w.epimotif", "--format", "markdown"])
        .ok();
    let dated = "40 cases as of 1 March 2024, and 3 deaths as of 9 March 2024";
    assert!(bulletin.contains(dated), "{bulletin}");
}

#[test]
fn the_inbox_is_each_persons_own() {
    let folder = two_areas();
    let inbox = |name| {
        folder.run(&[
            "events",
            "w.epimotif",
            "--inbox",
            "--mark-seen",
            "--annotator",
            name,
        ])
    };
    assert!(inbox("ana").ok().contains("new, 500 cases"));
    assert!(inbox("ana").stderr.contains("Nothing has changed"));
    assert!(inbox("ben").ok().contains("severe disease"));
}

#[test]
fn the_bulletin_leads_with_what_people_follow_and_keeps_markup_as_text() {
    let markup = "<img src=x onerror=go()> [a](javascript:go()) *b* | `c`";
    let folder = workspace(&[
        report(
            "e",
            1,
            &format!("Ebola outbreak in Uganda: 30 cases, 12 deaths {markup}"),
        ),
        report("d", 2, "Dengue outbreak in Peru: 90 cases"),
        article(
            "f",
            "fr",
            "2024-03-03",
            "Épidémie de rougeole au Tchad : 40 cas, 2 morts",
        ),
        article(
            "g",
            "fr",
            "2024-03-08",
            "Épidémie de rougeole au Tchad : 75 cas, 3 morts",
        ),
    ]);
    decide(&folder, &["measles-td-2024", "confirm"]).ok();
    decide(&folder, &["measles-td-2024", "assess", markup]).ok();
    decide(&folder, &["dengue-pe-2024", "dismiss"]).ok();
    let written = |name: &str| {
        folder
            .run(&[
                "events",
                "w.epimotif",
                "--since",
                "2024-03-01",
                "--output",
                name,
            ])
            .ok();
        Some(folder.read(name))
            .filter(|text| !text.to_lowercase().contains("dengue"))
            .unwrap()
    };

    let page = dom_query::Document::from(written("b.html"));
    assert!(!page.select("script, img, [onerror]").exists());
    assert_eq!(
        &*page.select("h1").text(),
        "Outbreak bulletin, 1 March 2024 to 8 March 2024"
    );
    assert!(
        page.select(".lede")
            .text()
            .contains("Confirmed: Measles in Chad (75 cases and 3 deaths).")
    );
    let first = page.select("#event-1");
    assert!(
        [
            markup,
            "Measles in Chad",
            "In short: Measles, Chad: 40 cases, 2 deaths"
        ]
        .iter()
        .all(|it| first.text().contains(it))
    );
    assert_eq!(
        (
            page.select("svg").length(),
            first.select("polyline").length()
        ),
        (2, 2)
    );

    let text = written("b.md");
    assert!(text.contains(
        r"**Assessment:** &lt;img src=x onerror=go()&gt; \[a\](javascript:go()) \*b\* \| \`c\`"
    ));
    assert!(!text.contains("<img") && text.find("## 1. Measles") < text.find("## 2. Ebola"));
    assert_eq!(text.matches("data:image/svg+xml").count(), 2);

    let feed = feed_rs::parser::parse(written("e.atom").as_bytes()).unwrap();
    assert_eq!(feed.entries[0].id, "urn:epimotif:event:measles-td-2024");
    assert!(
        feed.entries[0]
            .content
            .as_ref()
            .unwrap()
            .body
            .as_ref()
            .unwrap()
            .ends_with(markup)
    );
    let map: Value = serde_json::from_str(&written("e.geojson")).unwrap();
    let [longitude, latitude] = [0, 1].map(|nth| {
        map["features"][1]["geometry"]["coordinates"][nth]
            .as_f64()
            .unwrap()
    });
    assert!(
        (29.0..35.0).contains(&longitude) && (-2.0..4.0).contains(&latitude),
        "{map}"
    );
}

#[test]
fn a_flattened_table_gives_no_count_and_a_total_is_no_pathway() {
    let text = "Ebola outbreak in Guinea\nThe number of cases and deaths in Guinea is now 390, with 267 deaths.\n\
        Guinea Cases 0 292 100 20 412 Deaths 2 194 94 17 305 Totals 21 557 159 63 779\n\
        A total of 390 cases were reported as the virus spread through contact with patients.\n\
        The virus is transmitted through contact with body fluids.";
    let folder = workspace(&[json!({"id": "a", "language": "en", "text": text})]);
    let event = &events(&folder, &[])[0];
    assert_eq!([&event["cases"], &event["deaths"]], [390, 267]);
    let page = dom_query::Document::from(
        folder
            .run(&["events", "w.epimotif", "--format", "html"])
            .ok(),
    );
    assert!(
        page.select_single("dd")
            .text()
            .starts_with("The virus is transmitted"),
        "{}",
        page.select("dl").text()
    );
}
