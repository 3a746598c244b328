//! The guard against private addresses, from end to end. Two servers of the test's own stand in:
//! one on IPv4 loopback for the user's network, and one on a second loopback address for the world.
#![cfg(target_os = "linux")]

use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use anyhow::Result;
use tiny_http::{Header, Response, Server};

use super::client::Network;
use super::fetch::fetch_on;
use super::*;
use crate::corpus::Document;

const WORLD: IpAddr = IpAddr::V4(Ipv4Addr::new(127, 0, 0, 2));
const HOME: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
static HAS_TURNED: AtomicBool = AtomicBool::new(false);

const NETWORK: Network = Network {
    look_up: |name| {
        Ok(match name {
            "news.test" => vec![WORLD],
            "turncoat.test" if !HAS_TURNED.load(SeqCst) => vec![WORLD],
            "both.test" => vec![HOME, WORLD],
            _ => vec![HOME],
        })
    },
    is_public: |address| address == WORLD,
    uses_proxy: false,
};

#[derive(Default)]
struct Memory(Mutex<FeedState>, Mutex<Vec<Document>>);

impl FeedStore for Memory {
    fn state(&self, _: &Feed) -> Result<FeedState> {
        Ok(self.0.lock().unwrap().clone())
    }

    fn save_state(&self, _: &Feed, state: &FeedState) -> Result<()> {
        *self.0.lock().unwrap() = state.clone();
        Ok(())
    }

    fn has(&self, id: &str) -> Result<bool> {
        Ok(self.1.lock().unwrap().iter().any(|known| known.id == id))
    }

    fn add(&self, document: &Document) -> Result<bool> {
        self.1.lock().unwrap().push(document.clone());
        Ok(true)
    }
}

/// Both servers share a port, so that only the address tells them apart.
struct Stage {
    home: TcpListener,
    port: u16,
}

impl Stage {
    /// The world serves a feed of `links` at `/feed`, and at `/to/X` a redirect to host X.
    fn new(links: &[&str]) -> Self {
        let home = TcpListener::bind((HOME, 0)).unwrap();
        home.set_nonblocking(true).unwrap();
        let port = home.local_addr().unwrap().port();
        let item = |link: &&str| {
            let link = link.replace("PORT", &port.to_string());
            format!("<item><title>{link}</title><link>{link}</link></item>")
        };
        let items: String = links.iter().map(item).collect();
        let world = Server::http((WORLD, port)).unwrap();
        std::thread::spawn(move || {
            for request in world.incoming_requests() {
                let response = match request.url().strip_prefix("/to/") {
                    Some(host) => Response::from_string("").with_status_code(302).with_header(
                        Header::from_bytes("Location", format!("http://{host}:{port}/feed"))
                            .unwrap(),
                    ),
                    None if request.url() == "/feed" => Response::from_string(format!(
                        "<rss version=\"2.0\"><channel>{items}</channel></rss>"
                    )),
                    None => Response::from_string("<body><p>A public page</p></body>"),
                };
                request.respond(response).unwrap();
            }
        });
        Self { home, port }
    }

    fn fetch(&self, host: &str, path: &str, store: &Memory) -> FeedReport {
        let feed = Feed::new(&format!("http://{host}:{}{path}", self.port), "en", "").unwrap();
        let report = fetch_on(
            NETWORK,
            &[feed],
            store,
            FetchOptions::default(),
            &Default::default(),
        );
        assert!(self.home.accept().is_err(), "the private server was called");
        report.unwrap().0.remove(0)
    }
}

fn is_refused(report: &FeedReport) -> bool {
    matches!(&report.outcome, Outcome::Failed(cause) if cause.contains("private address"))
}

#[test]
fn links_of_a_public_feed_do_not_lead_inside() {
    let stage = Stage::new(&[
        "http://127.0.0.1:PORT/a",
        "http://2130706433:PORT/b",
        "http://[::ffff:127.0.0.1]:PORT/c",
        "http://intranet.test:PORT/d",
        "http://news.test:PORT/to/intranet.test",
        "http://both.test:PORT/page",
    ]);
    let store = Memory::default();
    let report = stage.fetch("news.test", "/feed", &store);
    assert_eq!(
        (report.added, report.pages_missed.len()),
        (6, 5),
        "{report}"
    );
    assert!(
        report
            .pages_missed
            .iter()
            .all(|cause| cause.contains("private address"))
    );
    assert!(store.1.lock().unwrap()[0].text.ends_with("A public page"));
}

#[test]
fn a_public_feed_cannot_redirect_inside() {
    let report = Stage::new(&[]).fetch("news.test", "/to/127.0.0.1", &Memory::default());
    assert!(is_refused(&report), "{report}");
}

#[test]
fn a_name_that_was_public_is_not_followed_inside() {
    let (stage, store) = (Stage::new(&[]), Memory::default());
    assert_eq!(
        stage.fetch("turncoat.test", "/feed", &store).outcome,
        Outcome::Read
    );
    HAS_TURNED.store(true, SeqCst);
    let report = stage.fetch("turncoat.test", "/feed", &store);
    assert!(is_refused(&report), "{report}");
}
