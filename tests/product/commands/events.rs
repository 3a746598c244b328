//! Events: the command, the report and the screen.

use epimotif::tui::Headless;
use serde_json::{Value, json};

use crate::support::{Folder, workbench};

/// An article whose wording is its own, so that it is no copy of another.
pub fn article(id: &str, language: &str, date: &str, title: &str) -> Value {
    let mut random = fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64(id.as_bytes()));
    let word = |_| (0..7).map(|_| random.char('p'..='z')).collect::<String>();
    let filler = (0..80).map(word).collect::<Vec<_>>().join(" ");
    let text = format!("{title}\n{title}.\n{filler}.");
    let url = format!("https://{id}.org/news");
    json!({"id": id, "language": language, "date": date, "url": url, "text": text})
}

pub fn labelled(mut article: Value, verdict: &str, events: Value) -> Value {
    article["labels"] = json!([{"annotator": "a", "verdict": verdict, "events": events}]);
    article
}

pub fn lines(articles: &[Value]) -> String {
    articles.iter().map(|one| format!("{one}\n")).collect()
}

fn news() -> Vec<Value> {
    let cholera = "Cholera outbreak in Haiti: 40 cases, 2 deaths";
    let mut copy = article("second", "en", "2020-01-07", cholera);
    (copy["id"], copy["url"]) = ("copy".into(), "https://copier.org/1".into());
    vec![
        article("second", "en", "2020-01-06", cholera),
        article(
            "first",
            "fr",
            "2020-01-01",
            "Épidémie de choléra en Haïti : 30 cas, 2 morts",
        ),
        copy,
        article("later", "en", "2020-09-01", cholera),
        article(
            "measles",
            "en",
            "2020-12-01",
            "Measles outbreak in Kenya: 9 cases, 1 death",
        ),
        article("other", "en", "2020-12-02", "A new bridge opens in Kenya"),
    ]
}

fn events(articles: &[Value], flags: &[&str]) -> Vec<Value> {
    let args = [
        &["events", "-", "--format", "jsonl", "--sort", "first"],
        flags,
    ]
    .concat();
    Folder::new()
        .pipe(&args, lines(articles).as_bytes())
        .json_lines()
}

fn ids(events: &[Value]) -> Value {
    events.iter().map(|one| one["articles"].clone()).collect()
}

#[test]
fn articles_group_across_languages_until_a_long_silence() {
    let found = events(&news(), &[]);
    assert_eq!(
        ids(&found),
        json!([["first", "second", "copy"], ["later"], ["measles"]])
    );
    let expected = json!({
        "disease": "cholera", "place": "HT", "first": "2020-01-01", "last": "2020-01-07",
        "first_languages": ["fr"], "lead_days": 5, "sources": 2, "status": "ended",
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&found[0][field], value, "{field}");
    }
    assert_eq!(found[2]["status"], "new");
    assert_eq!(events(&news(), &["--silence", "365"]).len(), 2);
}

#[test]
fn labels_override_the_detector() {
    let all = news();
    let typed = json!([
        {"disease": "Cholera", "place": "Yemen", "cases": 70},
        {"disease": "Bridge fever", "place": "KE"},
    ]);
    let articles = [
        labelled(all[0].clone(), "irrelevant", json!([])),
        labelled(all[1].clone(), "unsure", json!([])),
        labelled(all[4].clone(), "relevant", json!([])),
        labelled(all[5].clone(), "relevant", typed),
    ];
    let brief = |one: &Value| json!([one["disease"], one["place"], one["confirmed"], one["cases"]]);
    let mut found: Vec<_> = events(&articles, &[]).iter().map(brief).collect();
    found.sort_by_key(Value::to_string);
    assert_eq!(
        json!(found),
        json!([
            ["bridge fever", "KE", 1, null],
            ["cholera", "HT", 0, 30],
            ["cholera", "YE", 1, 70],
            ["measles", "KE", 1, 9],
        ])
    );
    let checked = |one: &Value| {
        one["counts_checked"]
            == (one["place"] == "YE" || one["cases"].is_null() && one["deaths"].is_null())
    };
    assert!(events(&articles, &[]).iter().all(checked));
    let detected = events(&articles, &["--ignore-labels"]);
    assert_eq!(ids(&detected), json!([["first", "second"], ["measles"]]));
    assert_eq!(events(&articles, &["--disease", "bridge fever"]).len(), 1);

    let evaluation = Folder::new().pipe(&["evaluate", "-", "--json"], lines(&articles).as_bytes());
    let unique = json!({"events": 2, "detected": 0});
    assert_eq!(evaluation.json()["unique_events"]["overall"], unique);
}

#[test]
fn flags_choose_events() {
    for (flags, expected) in [
        (&["--since", "2020-09"][..], json!([["later"], ["measles"]])),
        (&["--since", "2w"], json!([["measles"]])),
        (&["--until", "2020-01-06"], json!([["first", "second"]])),
        (&["--place", "Africa"], json!([["measles"]])),
        (&["--disease", "rougeole"], json!([["measles"]])),
        (
            &["--reported-in", "French"],
            json!([["first", "second", "copy"]]),
        ),
        (&["--status", "new,rising"], json!([["measles"]])),
        (&["--confirmed"], json!([])),
    ] {
        assert_eq!(ids(&events(&news(), flags)), expected, "{flags:?}");
    }
    let folder = Folder::new();
    folder.write("n.jsonl", lines(&news()));
    let run = |flag, value| folder.run(&["events", "n.jsonl", flag, value]);
    run("--since", "03/04/2020").fails_with("is not a date");
    run("--place", "Narnia").fails_with("\"Narnia\" is no place");
    run("--output", "n.jsonl").fails_with("never overwritten");
    assert_eq!(folder.files(), ["n.jsonl"]);
}

#[test]
fn what_users_wrote_stays_text_in_every_format() {
    let markup = "<script>alert(1)</script><img src=x onerror=\"go()\">";
    let mut hostile = article(
        "=1+1",
        "en",
        "2020-01-01",
        &format!("Cholera {markup} in Haiti"),
    );
    (hostile["url"], hostile["source"]) = ("javascript:alert(1)".into(), markup.into());
    let typed = json!([{"disease": "cholera"}, {"disease": format!("=\u{1b}[31m{markup}é")}]);
    let folder = Folder::new();
    folder.write(
        "n.jsonl",
        lines(&[labelled(hostile, "relevant", typed), news().remove(1)]),
    );
    let run = |format| folder.run(&["events", "n.jsonl", "--format", format]).ok();

    let page = dom_query::Document::from(run("html"));
    assert!(!page.select("script, img, link, [src], [onerror]").exists());
    assert!(page.select("article").text().contains(markup));
    assert!(page.select("mark").text().contains("Cholera"));
    let links = page.select("a:not([href^='#'])");
    let links: Vec<_> = links
        .iter()
        .map(|link| link.attr_or("href", "").to_string())
        .collect();
    assert_eq!(links, ["https://first.org/news"]);

    assert!(!run("table").contains('\u{1b}'));
    let csv = run("csv");
    assert!(csv.starts_with('\u{feff}'));
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes())
        .into_records()
        .flatten()
        .collect();
    assert_eq!(rows.len(), 2);
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with('=')));
}

fn screen(articles: &[Value]) -> Headless {
    let mut screen = workbench(&lines(articles));
    screen.click("Events").press("v");
    screen
}

#[test]
fn the_screen_filters_orders_and_opens_events() {
    let mut screen = screen(&news());
    screen.shows("3 events").shows("Measles in Kenya · new");
    screen
        .press("/haiti lang:fr<Enter>")
        .shows("1 of 3 events")
        .lacks("Measles");
    screen.shows("First in French, 5 days before English");
    screen
        .press("<Enter>")
        .shows("Épidémie de choléra")
        .lacks("Measles");
    screen.press("<Esc>").shows("1 of 3 events");
    screen
        .press("<Esc>oarticles<Enter>")
        .shows("3 articles from 2 independent sources");
    screen
        .press("/since:soon")
        .shows("is not a date")
        .shows("Measles");
    screen.press("<Esc>/zzz<Enter>").shows("No event passes");
}

#[test]
fn the_screen_follows_theta_and_labels() {
    let mut articles = news();
    articles.push(article(
        "near",
        "en",
        "2020-12-02",
        "Diphther outbreak in Peru: 9 cases, 1 death",
    ));
    let mut screen = screen(&articles);
    screen.press(":method<Enter>rules<Enter>");
    screen.press("=0.6<Enter>").shows("Diphtheria");
    screen
        .press("=1<Enter>")
        .lacks("Diphtheria")
        .shows("3 events");
    screen
        .press("<Enter>n<Esc>")
        .shows("2 events")
        .lacks("Measles");
    screen.press("uu").click("Events").shows("3 events");
}

#[test]
fn the_map_shows_where_there_is_room_or_when_asked() {
    let mut screen = screen(&news());
    screen
        .lacks("◂Kenya")
        .press("m")
        .shows("●◂Kenya")
        .press("m");
    screen
        .resize(140, 40)
        .shows("●◂Kenya")
        .shows("Measles in Kenya");
    screen.press("j").shows("◂Haiti");
    for size in (1..160).step_by(13) {
        screen.resize(size, size / 3 + 1).press("m");
    }
}

#[test]
fn a_key_saves_the_listed_events_as_a_report() {
    let folder = Folder::new();
    let mut screen = screen(&news());
    screen.press("/measles<Enter>w<Ctrl-u>");
    screen
        .paste(folder.path("r.html").to_str().unwrap())
        .press("<Enter>");
    let page = folder.read("r.html");
    assert!(page.contains("Measles in Kenya") && !page.contains("Cholera"));
}

#[test]
fn without_events_the_screen_says_what_to_do() {
    screen(&news()[5..])
        .shows("No events yet")
        .press("<Enter>mw/x<Esc>");
}

#[test]
fn an_event_shows_its_sentences_on_transmission_and_control() {
    let text = "Bird flu outbreak in Nepal\nOfficials confirmed 3 cases of bird flu on a farm.\n\
        The virus was probably spread by migratory birds. All poultry on the farm will be culled.";
    let articles = [json!({"id": "a", "language": "en", "text": text})];
    let mut screen = screen(&articles);
    screen
        .resize(140, 40)
        .shows("Transmission pathway")
        .shows("• All poultry on the farm");
    let page = Folder::new().pipe(
        &["events", "-", "--format", "html"],
        lines(&articles).as_bytes(),
    );
    let notes = dom_query::Document::from(page.ok()).select("dl").text();
    assert!(
        notes.contains("Control measures") && notes.contains("migratory birds"),
        "{notes}"
    );
}
