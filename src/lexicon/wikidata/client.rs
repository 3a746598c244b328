//! Requests to `wbgetentities` as Wikimedia's etiquette asks: one at a time, from a client that
//! names itself, and waiting when told to. A person waits for these few reads, so they set no `maxlag`.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use chrono::{DateTime, Utc};
use serde_json::Value;

use crate::progress::Progress;

pub const API: &str = "https://www.wikidata.org/w/api.php";
const ATTEMPTS: u32 = 5;
/// The wait where the server names none. It doubles with each attempt.
const FIRST_WAIT: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(120);
/// Fifty items in one language take a few dozen kilobytes.
const MOST_BYTES: u64 = 16 << 20;

pub struct Wikidata {
    agent: ureq::Agent,
    api: url::Url,
}

enum Reply {
    Entities(Vec<Value>),
    /// Why, and for how long if the server says.
    Busy(String, Option<Duration>),
}

impl Wikidata {
    pub fn new(api: &str, contact: Option<&str>) -> Result<Self> {
        let about = contact.unwrap_or("disease names for a news lexicon");
        ensure!(
            about.chars().all(|c| c == ' ' || c.is_ascii_graphic()),
            "the contact goes in an HTTP header: write it in ASCII"
        );
        let config = crate::http::client()
            .user_agent(format!(
                "epimotif/{} ({about}) ureq/3",
                env!("CARGO_PKG_VERSION")
            ))
            .timeout_global(Some(LONGEST_WAIT))
            .http_status_as_error(false);
        Ok(Self {
            agent: config.build().new_agent(),
            api: api.parse().with_context(|| format!("{api} is not a URL"))?,
        })
    }

    pub(super) fn entities(
        &self,
        parameters: &[(&str, &str)],
        progress: &Progress,
    ) -> Result<Vec<Value>> {
        let mut url = self.api.clone();
        let always = [("action", "wbgetentities"), ("format", "json")];
        url.query_pairs_mut()
            .extend_pairs(always)
            .extend_pairs(parameters);
        let mut attempt = 1;
        loop {
            progress.check()?;
            let reply = self.ask(url.as_str());
            match reply.with_context(|| format!("cannot fetch from {}", self.api))? {
                Reply::Entities(entities) => return Ok(entities),
                Reply::Busy(why, wait) => {
                    let wait = wait.unwrap_or(FIRST_WAIT * 2u32.pow(attempt - 1));
                    ensure!(
                        attempt < ATTEMPTS && wait <= LONGEST_WAIT,
                        "{} is busy ({why}): try again later",
                        self.api
                    );
                    std::thread::sleep(wait);
                }
            }
            attempt += 1;
        }
    }

    fn ask(&self, url: &str) -> Result<Reply> {
        let (head, body) = self.agent.get(url).call()?.into_parts();
        let wait = head
            .headers
            .get("retry-after")
            .and_then(|value| wait_of(value.to_str().ok()?));
        match head.status.as_u16() {
            200 => {}
            429 | 502..=504 => return Ok(Reply::Busy(head.status.to_string(), wait)),
            403 => bail!(
                "it answered {}: say who is asking, with --contact",
                head.status
            ),
            _ => bail!("it answered {}", head.status),
        }
        let reader = std::io::BufReader::new(body.into_reader().take(MOST_BYTES));
        let answer: Value = serde_json::from_reader(reader).context("its answer is not JSON")?;
        // The API reports its own errors with status 200.
        let info = answer["error"]["info"].as_str().unwrap_or_default();
        match answer["error"]["code"].as_str() {
            Some("maxlag" | "ratelimited") => Ok(Reply::Busy(info.to_owned(), wait)),
            Some(code) => bail!("it answered {code}: {info}"),
            None => {
                let entities = answer["entities"].as_object();
                let entities = entities.context("its answer holds no entities")?;
                Ok(Reply::Entities(entities.values().cloned().collect()))
            }
        }
    }
}

/// `Retry-After` is a number of seconds or a date.
fn wait_of(written: &str) -> Option<Duration> {
    let until = || {
        let date = DateTime::parse_from_rfc2822(written).ok()?;
        Some((date.to_utc() - Utc::now()).to_std().unwrap_or_default())
    };
    written
        .trim()
        .parse()
        .ok()
        .map(Duration::from_secs)
        .or_else(until)
}
