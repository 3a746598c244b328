//! `lexicon fetch`, against a local stand-in for Wikidata's API.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

use crate::support::{Folder, Ran};

/// A request's parameters, with its User-Agent among them.
type Asked = HashMap<String, String>;

/// Runs the command while `answer` gives the status and body for the nth request.
fn fetch(folder: &Folder, answer: fn(usize, &Asked) -> (u16, String)) -> (Ran, Vec<Asked>) {
    let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
    let api = format!("http://{}/w/api.php", server.server_addr());
    let own = server.clone();
    let serving = std::thread::spawn(move || {
        let mut all = Vec::new();
        for request in own.incoming_requests() {
            let query = request.url().split_once('?').unwrap().1;
            let mut asked: Asked = url::form_urlencoded::parse(query.as_bytes())
                .into_owned()
                .collect();
            let agent = request
                .headers()
                .iter()
                .find(|one| one.field.equiv("user-agent"));
            asked.insert("agent".into(), agent.unwrap().value.to_string());
            let (status, body) = answer(all.len(), &asked);
            let wait = Header::from_bytes("Retry-After", "0").unwrap();
            let _ = request.respond(
                Response::from_string(body)
                    .with_status_code(status)
                    .with_header(wait),
            );
            all.push(asked);
        }
        all
    });
    let args = [
        "lexicon",
        "fetch",
        "Luganda",
        "--api",
        &api,
        "--contact",
        "me@example.org",
        "-o",
        "lg.toml",
    ];
    let output = folder
        .command(&args)
        .env("NO_PROXY", "127.0.0.1")
        .output()
        .unwrap();
    server.unblock();
    let ran = Ran {
        succeeded: output.status.success(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    };
    (ran, serving.join().unwrap())
}

fn entities(asked: &Asked) -> (u16, String) {
    let entity = |(nth, title): (usize, &str)| {
        let found = |label: &str, aliases: Value, local: &str| {
            json!({
                "labels": {"lg": {"language": "lg", "value": label}},
                "aliases": aliases,
                "sitelinks": {"enwiki": {"title": title}, "lgwiki": {"title": local}},
            })
        };
        match title {
            "Cholera" => (
                "Q1".into(),
                found(
                    "one",
                    json!({"lg": [{"value": "t\"wo"}, {"value": "x"}]}),
                    "One (disease)",
                ),
            ),
            "Dengue fever" => (
                "Q3".into(),
                json!({"labels": {"mul": {"value": "denge"}}, "sitelinks": {"enwiki": {"title": title}}}),
            ),
            "Myxomatosis" => ("Q2".into(), found("three", json!([]), "One")),
            _ => (
                format!("-{nth}"),
                json!({"site": "enwiki", "title": title, "missing": ""}),
            ),
        }
    };
    let entities: serde_json::Map<_, _> =
        asked["titles"].split('|').enumerate().map(entity).collect();
    (200, json!({"entities": entities, "success": 1}).to_string())
}

fn lagging() -> (u16, String) {
    (
        200,
        json!({"error": {"code": "maxlag", "info": "7 seconds lagged"}}).to_string(),
    )
}

#[test]
fn names_come_in_polite_batches_through_a_busy_spell() {
    let folder = Folder::new();
    let (ran, requests) = fetch(&folder, |nth, asked| match nth {
        0 => lagging(),
        2 => (429, "slow down".into()),
        _ => entities(asked),
    });
    assert!(
        ran.stderr.contains("4 names for 3 diseases"),
        "{}",
        ran.stderr
    );
    assert!(requests[0] == requests[1] && requests[2] == requests[3]);
    for asked in &requests {
        assert!(asked["titles"].split('|').count() <= 50);
        assert!(
            asked["agent"].starts_with("epimotif/") && asked["agent"].contains("(me@example.org)")
        );
        assert_eq!(
            [&asked["action"], &asked["languages"]],
            ["wbgetentities", "lg|mul"]
        );
        assert!(!asked.contains_key("maxlag"));
    }
    let file: toml::Table = folder.read("lg.toml").parse().unwrap();
    assert_eq!(
        json!(file["names"]),
        json!({"cholera": ["one", "t\"wo"], "dengue": ["denge"], "myxomatosis": ["three"]})
    );
    assert!(
        ran.stderr.contains("yourself: Measles, Malaria"),
        "{}",
        ran.stderr
    );
    folder.run(&["lexicon", "check", "lg.toml"]).ok();
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_file_alone() {
    let folder = Folder::new();
    folder.write("lg.toml", "mine");
    let (ran, requests) = fetch(&folder, |_, _| lagging());
    ran.fails_with("is busy (7 seconds lagged)");
    assert_eq!(requests.len(), 5);
    fetch(&folder, |_, _| (403, String::new()))
        .0
        .fails_with("--contact");
    fetch(&folder, |_, _| (200, "<html>".into()))
        .0
        .fails_with("not JSON");
    let nothing = fetch(&folder, |_, _| (200, json!({"entities": {}}).to_string()));
    nothing.0.fails_with("none of these diseases in Luganda");
    assert_eq!(folder.read("lg.toml"), "mine");
}
