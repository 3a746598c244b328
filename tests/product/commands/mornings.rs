//! Ten days of an analyst's work on local feeds: the inbox, decisions that last, and alerts.

use epimotif::tui::Headless;
use serde_json::{Value, json};

use super::feed_server::{Answer, Site};
use crate::support::news::filler;
use crate::support::{Folder, workbench_on};

struct Newsroom {
    site: Site,
    folder: Folder,
    items: Vec<String>,
}

impl Newsroom {
    fn new() -> Self {
        let (site, folder) = (Site::new(), Folder::new());
        folder
            .run(&[
                "fetch",
                "w.epimotif",
                "--list",
                "--add",
                &site.url("/feed"),
                "--language",
                "en",
            ])
            .ok();
        Self {
            site,
            folder,
            items: Vec::new(),
        }
    }

    /// Each story is a disease, a town, a country and a number of cases.
    fn publish(&mut self, day: u32, stories: &[(&str, &str, &str, u32)]) {
        for (disease, town, country, cases) in stories {
            let words = filler(self.items.len() as u64, 120);
            self.items.push(format!(
                "<item><guid>{}</guid><title>{disease} outbreak in {country}</title><pubDate>2024-03-{day:02}</pubDate>\
                 <description>Officials in {town}, {country}, confirmed a total of {cases} cases of {disease}.&lt;p&gt;{words}</description></item>",
                self.items.len()
            ));
        }
        let feed = format!(
            "<rss version=\"2.0\"><channel><title>Wire</title>{}</channel></rss>",
            self.items.concat()
        );
        self.site.set("/feed", Answer::Body(feed.into()));
    }

    fn run(&self, command: &str, flags: &[&str]) -> crate::support::Ran {
        self.folder.run(&[&[command, "w.epimotif"], flags].concat())
    }

    /// Fetches, and opens the Events screen after checking that its inbox and `fetch` name just these changes.
    #[track_caller]
    fn morning(&self, expected: &[(&str, &str)]) -> Headless {
        let named = self.run("fetch", &[]).ok();
        let mut screen = workbench_on(self.folder.project("w.epimotif", "ana"));
        let text = screen.resize(200, 30).click("Events").text();
        let rows = text
            .lines()
            .skip(3)
            .map(|line| line.split('│').nth(1).unwrap_or_default().trim());
        let rows = Vec::from_iter(rows.filter(|row| row.contains(" in ")));
        assert_eq!(
            [rows.len(), named.lines().count()],
            [expected.len(); 2],
            "{text}{named}"
        );
        for (title, change) in expected {
            assert!(
                rows.iter()
                    .any(|row| row.contains(title) && row.contains(change)),
                "no {title}: {change} in\n{text}"
            );
            assert!(named.contains(&format!("{title}: {change}")), "{named}");
        }
        screen
    }

    fn decisions(&self, flags: &[&str]) -> Value {
        let events = self
            .run(
                "events",
                &[&["--format", "jsonl", "--sort", "disease"], flags].concat(),
            )
            .json_lines();
        events
            .iter()
            .map(|it| json!([it["id"], it["state"], it["note"]]))
            .collect()
    }
}

#[test]
fn each_morning_holds_what_changed_and_every_decision_lasts() {
    const CHOLERA: &str = "Cholera in Kenya";
    const MEASLES: &str = "Measles in Yemen";
    const MYSTERY: &str = "Undiagnosed illness in Tanzania";
    const MARBURG: &str = "Marburg virus disease in Tanzania";
    let mut news = Newsroom::new();
    news.publish(
        1,
        &[
            ("Cholera", "Kisumu", "Kenya", 118),
            ("Measles", "Aden", "Yemen", 40),
        ],
    );
    news.morning(&[(CHOLERA, "new, 118 cases"), (MEASLES, "new, 40 cases")])
        .shows("severe disease")
        .press("+NFloods go on.<Enter>jn")
        .lacks("new, 40 cases");

    news.publish(2, &[]);
    news.morning(&[])
        .shows("Nothing has changed")
        .press("v")
        .shows("2 events");

    news.publish(
        3,
        &[
            ("Cholera", "Kisumu", "Kenya", 200),
            ("Cholera", "Kisumu", "Kenya", 342),
            ("Measles", "Aden", "Yemen", 42),
        ],
    );
    news.morning(&[(CHOLERA, "+2 articles, cases 118 → 342")])
        .shows("Floods go on.")
        .shows("watched");

    news.publish(
        4,
        &[
            ("Mystery illness", "Bukoba", "Tanzania", 7),
            ("Dengue", "Lima", "Peru", 90),
        ],
    );
    news.morning(&[(MYSTERY, "new"), ("Dengue in Peru", "new")])
        .press("NSamples sent.<Enter>jx");

    news.publish(5, &[("Cholera", "Mombasa", "Kenya", 342)]);
    news.morning(&[(CHOLERA, "+1 article, now in Mombasa")]);

    news.publish(6, &[("Marburg virus", "Bukoba", "Tanzania", 9)]);
    news.morning(&[(MARBURG, "new")])
        .press("Mundiagnosed<Enter>")
        .shows("now one event, Marburg")
        .press("y");

    news.publish(7, &[("Mystery illness", "Bukoba", "Tanzania", 12)]);
    news.morning(&[(MARBURG, "+1 article, cases 9 → 12")])
        .shows("Samples sent.");

    // A story from before the first one arrives late, and a colleague decides in a copy.
    let before = news.decisions(&[]);
    let kept = json!([
        ["cholera-ke-2024", "watched", "Floods go on."],
        ["dengue-pe-2024", "closed", null],
        ["marburg-tz-2024", "confirmed", "Samples sent."],
        ["measles-ye-2024", "dismissed", null],
    ]);
    assert_eq!(before, kept);
    std::fs::copy(
        news.folder.path("w.epimotif"),
        news.folder.path("copy.epimotif"),
    )
    .unwrap();
    news.folder
        .run(&[
            "event",
            "copy.epimotif",
            "dengue-pe-2024",
            "assess",
            "Seasonal.",
        ])
        .ok();
    news.publish(8, &[("Cholera", "Kisumu", "Kenya", 12)]);
    let last = news.items.last_mut().unwrap();
    *last = last.replace("2024-03-08", "2023-12-28");
    news.publish(8, &[]);
    news.morning(&[(CHOLERA, "+1 article")])
        .press("=0.6<Enter>");
    news.run("merge", &["copy.epimotif"]).ok();
    let mut kept = kept;
    kept[1][2] = "Seasonal.".into();
    for theta in ["0.6", "0.88"] {
        assert_eq!(news.decisions(&["--theta", theta]), kept);
    }

    news.publish(9, &[("Measles", "Aden", "Yemen", 300)]);
    news.morning(&[(MEASLES, "+2 articles, cases 40 → 300")])
        .shows("has come back")
        .press("n")
        .shows("Nothing has changed")
        .press("u")
        .shows("40 → 300");

    news.publish(10, &[]);
    news.morning(&[]);
}

#[cfg(unix)]
fn received(news: &Newsroom) -> Vec<Value> {
    let lines = std::fs::read_to_string(news.folder.path("alerts")).unwrap_or_default();
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[cfg(unix)]
#[test]
fn a_kill_during_fetch_loses_no_alert_and_none_comes_twice() {
    let mut news = Newsroom::new();
    news.publish(
        1,
        &[
            ("Cholera", "Kisumu", "Kenya", 118),
            ("Measles", "Aden", "Yemen", 40),
            ("Dengue", "Lima", "Peru", 9),
        ],
    );
    // This receiver takes one alert, and kills `fetch` when it is handed the second.
    news.folder.write(
        "fatal.sh",
        "if [ -e alerts ]; then kill -9 $PPID; else cat > alerts; fi",
    );
    assert!(
        !news
            .run("fetch", &["--alert-command", "sh fatal.sh"])
            .succeeded
    );
    assert_eq!(received(&news).len(), 1);
    news.run("fetch", &["--alert-command", "false"])
        .fails_with("will try 2 alerts again");

    // It is then killed while it waits for a page, after it has stored an article.
    news.publish(2, &[("Ebola", "Goma", "Uganda", 3)]);
    news.items.insert(
        0,
        "<item><title>Slow</title><link>/slow</link></item>".into(),
    );
    news.publish(2, &[]);
    news.site.set("/slow", Answer::Silence);
    let mut fetch = news
        .folder
        .command(&["fetch", "w.epimotif"])
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    news.site.wait_for("/slow silence");
    fetch.kill().unwrap();
    fetch.wait().unwrap();
    news.site
        .set("/slow", Answer::Status(404, "Server", "test"));

    news.folder.write(
        "config/epimotif/settings.toml",
        "alert-command = 'tee -a alerts'",
    );
    for _ in 0..2 {
        news.run("fetch", &[]).ok();
    }
    let mut ids = Vec::from_iter(
        received(&news)
            .iter()
            .map(|it| it["id"].as_str().unwrap().to_owned()),
    );
    ids.sort();
    assert_eq!(
        ids,
        [
            "cholera-ke-2024",
            "dengue-pe-2024",
            "ebola-ug-2024",
            "measles-ye-2024"
        ]
    );
}

#[cfg(unix)]
#[test]
fn the_watchlist_chooses_what_is_handed_over_and_no_shell_reads_the_command() {
    let mut news = Newsroom::new();
    news.run("watchlist", &["--add", "is:soon"])
        .fails_with("is: takes");
    news.publish(1, &[("Cholera", "Kisumu", "Kenya", 118)]);
    news.morning(&[("Cholera in Kenya", "new")])
        .press("/Cholera  Africa<Enter>A<Enter>");
    assert_eq!(news.run("watchlist", &[]).ok(), "cholera africa\n");
    news.publish(
        2,
        &[
            ("Cholera", "Kisumu", "Kenya", 130),
            ("Cholera", "Aden", "Yemen", 40),
        ],
    );
    let named = news
        .run("fetch", &["--alert-command", "tee alerts $HOME;x"])
        .ok();
    assert!(named.contains("Cholera in Yemen: new") && news.folder.path("$HOME;x").exists());
    let [alert] = &received(&news)[..] else {
        panic!()
    };
    assert_eq!(
        [&alert["watches"][0], &alert["summary"]],
        [
            "cholera africa",
            "Cholera in Kenya: +1 article, cases 118 → 130"
        ]
    );
    assert_eq!(alert["change"]["cases"], json!([118, 130]));
}

#[test]
fn redirects_notices_and_odd_dates_are_told_rightly() {
    let (site, folder) = (Site::new(), Folder::new());
    let entry =
        |id: &str, rest: &str| format!("<entry><id>{id}</id><title>{id}</title>{rest}</entry>");
    let feed = [
        entry(
            "moved",
            "<link href=\"/go\"/><updated>2024-03-05T00:00:00Z</updated>",
        ),
        entry(
            "walled",
            "<link href=\"/wall\"/><summary>Forty fell ill.</summary>",
        ),
        entry(
            "plain",
            "<updated>the other day</updated><summary type=\"text\">Children &lt;five are ill in Beni.</summary>",
        ),
    ];
    site.set(
        "/feed",
        Answer::Body(
            format!(
                "<feed xmlns=\"http://www.w3.org/2005/Atom\">{}</feed>",
                feed.concat()
            )
            .into(),
        ),
    );
    site.set("/go", Answer::Status(302, "Location", "/story"))
        .set("/story", Answer::Body(super::formats::PAGE.into()));
    site.set("/wall", Answer::Status(302, "Location", "/consent")).set("/consent", Answer::Body(b"<html><body><h1>Cookies</h1><p>Please accept our cookies to go on.</p></body></html>".to_vec()));
    let said = folder
        .run(&["fetch", "w.epimotif", "--add", &site.url("/feed")])
        .stderr;
    assert!(
        said.contains("1 with only the feed's text (its page has next to no text"),
        "{said}"
    );
    let articles = folder.run(&["export", "w.epimotif"]).json_lines();
    let titled = |title: &str| {
        articles
            .iter()
            .find(|it| it["text"].as_str().unwrap().starts_with(title))
            .unwrap()
    };
    assert_eq!(
        [&titled("moved")["url"], &titled("walled")["url"]],
        [&json!(site.url("/story")), &json!(site.url("/wall"))]
    );
    assert_eq!(
        [&titled("plain")["text"], &titled("plain")["date"]],
        [
            &json!("plain\nChildren <five are ill in Beni."),
            &Value::Null
        ]
    );
}
