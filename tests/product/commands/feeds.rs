//! Fetching from a local site that misbehaves: nothing is lost, and nothing doubled.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::commands::feed_server::{Answer, Site};
use crate::support::{Folder, workbench_on};

fn subscribed(site: &Site, paths: &[&str]) -> Folder {
    let folder = Folder::new();
    for path in paths {
        folder
            .run(&[
                "fetch",
                "w.epimotif",
                "--list",
                "--add",
                &site.url(path),
                "--country",
                "Kenya",
            ])
            .ok();
    }
    assert!(site.requests().is_empty());
    folder
}

/// What the command said.
fn fetch(folder: &Folder, flags: &[&str]) -> String {
    folder
        .run(&[&["fetch", "w.epimotif"], flags].concat())
        .stderr
}

fn articles(folder: &Folder) -> Vec<Value> {
    folder.run(&["export", "w.epimotif"]).json_lines()
}

/// Each article's title, and a star if it has its page's text.
fn stories(folder: &Folder) -> String {
    let story = |article: &Value| {
        let text = article["text"].as_str().unwrap();
        format!(
            "{}{}",
            text.lines().next().unwrap(),
            if text.contains("Forty people") {
                "*"
            } else {
                ""
            }
        )
    };
    articles(folder)
        .iter()
        .map(story)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn new_entries_come_with_their_pages_and_repeats_do_not() {
    let site = Site::new();
    let folder = subscribed(site.publish("/feed", &["two", "one"]), &["/feed"]);
    assert!(fetch(&folder, &[]).contains("2 new articles"));
    assert_eq!(site.requests(), ["/feed 200", "/one 200", "/two 200"]);
    let first = &articles(&folder)[0];
    assert_eq!(
        json!([first["url"], first["country"], first["language"]]),
        json!([site.url("/one"), "KE", "en"])
    );

    assert!(fetch(&folder, &[]).contains("not modified"));
    assert_eq!(site.requests(), ["/feed 304"]);

    site.publish("/feed", &["three", "two"])
        .publish("/other", &["one"]);
    fetch(&folder, &["--add", &site.url("/other")]);
    assert_eq!(stories(&folder), "one* two* three*");
    assert_eq!(site.requests().len(), 3);
}

#[test]
fn a_reworded_entry_is_not_new_but_another_feeds_guid_is() {
    let feed = |title| {
        let item = format!("<item><guid>1</guid><title>{title}</title></item>");
        Answer::Body(format!("<rss version=\"2.0\"><channel>{item}</channel></rss>").into())
    };
    let site = Site::new();
    let folder = subscribed(site.set("/a", feed("Colera")), &["/a"]);
    fetch(&folder, &[]);
    site.set("/a", feed("Cholera")).set("/b", feed("Measles"));
    fetch(&folder, &["--add", &site.url("/b")]);
    assert_eq!(stories(&folder), "Colera Measles");
}

#[test]
fn a_busy_server_is_left_alone_for_as_long_as_it_asks() {
    let site = Site::new();
    let folder = subscribed(
        site.set("/feed", Answer::Status(429, "Retry-After", "0")),
        &["/feed"],
    );
    assert!(fetch(&folder, &[]).contains("too many requests"));
    site.publish("/feed", &["three", "two", "one"])
        .set("/two", Answer::Status(429, "Retry-After", "600"));
    assert!(fetch(&folder, &[]).contains("1 new article; 2 pages to try again"));
    assert!(fetch(&folder, &["--retry"]).contains("left alone until"));
    assert_eq!(
        site.requests(),
        ["/feed 429", "/feed 200", "/one 200", "/two 429"]
    );
}

#[test]
fn broken_feeds_spoil_nothing_else_and_come_to_rest() {
    let site = Site::new();
    site.publish("/good", &["one"]).set(
        "/junk",
        Answer::Body(b"<rss version=\"2.0\"><channel><item></rss>".into()),
    );
    site.set("/loop", Answer::Status(302, "Location", "/loop"))
        .set("/file", Answer::Status(302, "Location", "file:///feed.xml"));
    site.set("/huge", Answer::Body(vec![b' '; 17 << 20]));
    site.set(
        "/home",
        Answer::Body(b"<html><link type='application/rss+xml' href='/good'></html>".into()),
    );
    let folder = subscribed(
        &site,
        &[
            "/good", "/junk", "/loop", "/file", "/huge", "/home", "/gone",
        ],
    );
    let ran = folder.run(&["fetch", "w.epimotif"]);
    for cause in [
        "not a sound RSS",
        "in a loop",
        "neither http",
        "16 MB",
        "its feed is at",
        "404",
        "6 failed",
    ] {
        assert!(
            ran.succeeded && ran.stderr.contains(cause),
            "{cause}: {}",
            ran.stderr
        );
    }
    fetch(&folder, &[]);
    fetch(&folder, &[]);
    site.requests();
    fetch(&folder, &[]);
    assert_eq!(site.requests(), ["/good 304"]);
    assert_eq!(stories(&folder), "one*");
}

#[test]
fn a_feed_that_times_out_is_read_next_time() {
    let site = Site::new();
    let folder = subscribed(site.set("/feed", Answer::Silence), &["/feed"]);
    folder
        .run(&["fetch", "w.epimotif", "--timeout", "0.3s"])
        .fails_with("timed out");
    site.publish("/feed", &["one"]);
    fetch(&folder, &[]);
    assert_eq!(stories(&folder), "one*");
}

#[test]
fn a_failing_page_outlasts_its_entry_and_at_last_gives_way_to_the_summary() {
    let down = Answer::Status(500, "Server", "test");
    let site = Site::new();
    site.publish("/feed", &["gone", "never", "late"])
        .set("/gone", Answer::Status(404, "Server", "test"));
    let folder = subscribed(
        site.set("/late", down.clone()).set("/never", down),
        &["/feed"],
    );
    fetch(&folder, &[]);
    assert_eq!(stories(&folder), "gone");
    site.publish("/elsewhere", &["late"]).publish("/feed", &[]);
    fetch(&folder, &[]);
    assert_eq!(stories(&folder), "gone late*");
    fetch(&folder, &[]);
    assert_eq!(stories(&folder), "gone late* never");
}

#[test]
fn legacy_encodings_are_decoded() {
    let legacy = |text: &str| Answer::Body(encoding_rs::WINDOWS_1251.encode(text).0.into());
    let site = Site::new();
    site.set(
        "/feed",
        legacy(
            r#"<?xml version="1.0" encoding="windows-1251"?><rss version="2.0"><channel>
        <item><title>Грипп</title><link>/1</link></item></channel></rss>"#,
        ),
    );
    site.set(
        "/1",
        legacy("<title>Грипп</title><div><p>В области выросло число заболевших.</p></div>"),
    );
    let folder = subscribed(&site, &["/feed"]);
    fetch(&folder, &[]);
    assert_eq!(
        articles(&folder)[0]["text"],
        "Грипп\nВ области выросло число заболевших."
    );
}

#[test]
fn a_kill_in_mid_fetch_loses_and_doubles_nothing() {
    let site = Site::new();
    site.publish("/feed", &["three", "two", "one"])
        .set("/two", Answer::Silence);
    let folder = subscribed(&site, &["/feed"]);
    let mut fetching = folder.command(&["fetch", "w.epimotif"]).spawn().unwrap();
    site.wait_for("/two silence");
    fetching.kill().and_then(|()| fetching.wait()).unwrap();
    assert_eq!(stories(&folder), "one*");
    site.publish("/elsewhere", &["two"]);
    fetch(&folder, &[]);
    assert_eq!(site.requests(), ["/feed 304", "/two 200", "/three 200"]);
    assert_eq!(stories(&folder), "one* two* three*");
}

#[test]
fn every_keeps_going() {
    let site = Site::new();
    let folder = subscribed(site.publish("/feed", &["one"]), &["/feed"]);
    let mut command = folder.command(&["fetch", "w.epimotif", "--every", "0.2s"]);
    let mut fetching = command.stderr(Stdio::null()).spawn().unwrap();
    site.wait_for("/feed 304");
    site.publish("/feed", &["two", "one"]).wait_for("/two 200");
    site.wait_for("/feed 304");
    fetching.kill().and_then(|()| fetching.wait()).unwrap();
    assert_eq!(stories(&folder), "one* two*");
}

#[test]
fn opml_goes_in_and_out_with_languages_and_countries() {
    let folder = Folder::new();
    folder.write("a.opml", r#"<opml><body><outline text="East Africa" language="sw" country="TZ">
        <outline text="A &amp; B" xmlUrl="http://a.test/rss?x=1&y=2"/><outline xmlurl="http://b.test/" country="ke"/>
        </outline><outline xmlUrl="ftp://c.test/"/></body></opml>"#);
    let ran = folder.run(&["fetch", "w.epimotif", "--list", "--opml", "a.opml"]);
    assert!(ran.stderr.contains("ftp://c.test/"));
    let listed = ran.ok();
    let words = listed.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("http://a.test/rss?x=1&y=2 sw TZ") && words.contains("http://b.test/ sw KE"),
        "{listed}"
    );
    folder
        .run(&["export", "w.epimotif", "--output", "b.opml"])
        .ok();
    assert_eq!(
        folder
            .run(&["fetch", "v.epimotif", "--list", "--opml", "b.opml"])
            .ok(),
        listed
    );
    assert!(
        !folder
            .run(&["fetch", "v.epimotif", "--list", "--remove", "http://b.test"])
            .ok()
            .contains("b.test")
    );
}

#[test]
fn the_screen_adds_fetches_and_removes() {
    let (site, folder) = (Site::new(), Folder::new());
    site.publish("/feed", &["headline"]);
    let mut workbench = workbench_on(folder.project("w.epimotif", "tester"));
    workbench
        .click("Feeds")
        .shows("No feeds yet")
        .press("a")
        .paste(&site.url("/feed"));
    workbench
        .press("<Tab>Englsh<Enter>")
        .shows("is not a language");
    workbench
        .press("<Backspace><Backspace>ish<Tab>Kenya<Enter>")
        .shows("not yet fetched");
    assert!(site.requests().is_empty());
    workbench
        .press("f")
        .shows("1 new article from 1 feed")
        .shows("The Lake")
        .shows("KE");
    workbench
        .press("x")
        .shows("No feeds yet")
        .press("u")
        .shows("The Lake");
    workbench.press("<Enter>").shows("Forty people");
}
