//! One round over the feeds: new entries become articles, and a broken feed spoils no other.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use chrono::Utc;
use url::Url;

use super::address::Reach;
use super::answer::Failure;
use super::client::{Client, Network, locked};
use super::feed::without_login;
use super::state::Waiting;
use super::{Feed, FeedReport, FeedState, FetchReport, Outcome};
use crate::corpus::{Document, Language};
use crate::formats::read;
use crate::progress::Progress;

const FEEDS_AT_ONCE: usize = 8;
/// Rounds in which a page may fail before its entry is stored with the feed's own text.
const PAGE_ATTEMPTS: u32 = 3;
/// Pages that may fail in a row before the rest of a feed's are left for the next round.
const PAGE_FAILURES: usize = 3;

/// A page with fewer bytes than this beside its title may be no article.
const THIN: usize = 200;

/// Where a fetch keeps its articles and its memory. Each write is lasting when it returns.
pub trait FeedStore: Sync {
    fn state(&self, feed: &Feed) -> Result<FeedState>;
    fn save_state(&self, feed: &Feed, state: &FeedState) -> Result<()>;
    fn has(&self, id: &str) -> Result<bool>;
    /// Returns whether the article was new.
    fn add(&self, document: &Document) -> Result<bool>;
}

#[derive(Clone, Copy, Debug)]
pub struct FetchOptions {
    /// For one request, from connecting to its last byte.
    pub timeout: Duration,
    /// Whether to fetch each entry's page, or keep the text that the feed gives.
    pub pages: bool,
    /// Whether to ask a feed that is resting after failures.
    pub insist: bool,
}

impl Default for FetchOptions {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(20),
            pages: true,
            insist: false,
        }
    }
}

/// Fails only if the store does, or on being cancelled.
pub fn fetch(
    feeds: &[Feed],
    store: &dyn FeedStore,
    options: FetchOptions,
    progress: &Progress,
) -> Result<FetchReport> {
    fetch_on(Network::REAL, feeds, store, options, progress)
}

pub(super) fn fetch_on(
    network: Network,
    feeds: &[Feed],
    store: &dyn FeedStore,
    options: FetchOptions,
    progress: &Progress,
) -> Result<FetchReport> {
    progress.set_total(feeds.len() as u64);
    let client = Client::new(network, options.timeout);
    let round = Round {
        client,
        steps: AtomicU64::new(feeds.len() as u64),
        store,
        options,
        progress,
    };
    let queue = Mutex::new(feeds.iter().enumerate());
    let reports = Mutex::new(Vec::new());
    let next = || locked(&queue).next();
    std::thread::scope(|scope| {
        for _ in 0..FEEDS_AT_ONCE.min(feeds.len()) {
            scope.spawn(|| {
                while let Some((nth, feed)) = next() {
                    let report = round.take_in(feed);
                    locked(&reports).push((nth, report));
                    progress.advance(1);
                }
            });
        }
    });
    let mut reports = std::mem::take(&mut *locked(&reports));
    reports.sort_by_key(|(nth, _)| *nth);
    (reports.into_iter().map(|(_, report)| report))
        .collect::<Result<_>>()
        .map(FetchReport)
}

struct Round<'a> {
    client: Client,
    /// The feeds, and the entries that have come to light so far.
    steps: AtomicU64,
    store: &'a dyn FeedStore,
    options: FetchOptions,
    progress: &'a Progress,
}

impl Round<'_> {
    fn take_in(&self, feed: &Feed) -> Result<FeedReport> {
        self.progress.check()?;
        let mut state = self.store.state(feed)?;
        let mut report = FeedReport::new(feed);
        if let Some(until) = state.resting_until(Utc::now(), self.options.insist) {
            report.outcome = Outcome::Resting(until);
            return Ok(report);
        }
        (state.checked, state.error, state.new_articles) = (Some(Utc::now()), None, 0);
        match self.ask(feed, &mut state) {
            Ok((outcome, reach)) => {
                (report.outcome, state.failures) = (outcome, 0);
                self.store.save_state(feed, &state)?;
                self.take_pages(feed, &mut state, &reach, &mut report)?;
            }
            Err(Failure::Busy(until)) => {
                state.busy_until = Some(until);
                report.outcome = Outcome::Busy(until);
            }
            Err(Failure::Passing(cause) | Failure::Lasting(cause)) => {
                state.failures += 1;
                state.error = Some(cause.clone());
                report.outcome = Outcome::Failed(cause);
                // What a dead feed announced earlier is still news.
                if state.is_public {
                    self.take_pages(feed, &mut state, &Reach::PUBLIC, &mut report)?;
                }
            }
        }
        report.waiting = state.waiting();
        self.store.save_state(feed, &state)?;
        Ok(report)
    }

    /// Asks for the feed itself, and adds its new entries to those that wait.
    fn ask(&self, feed: &Feed, state: &mut FeedState) -> Result<(Outcome, Reach), Failure> {
        let conditions = [
            ("If-None-Match", &state.etag),
            ("If-Modified-Since", &state.last_modified),
        ];
        let conditions = conditions
            .iter()
            .filter_map(|(name, value)| Some((*name, value.as_deref()?)));
        let reply = self
            .client
            .get(&feed.url, state.reach(), &conditions.collect::<Vec<_>>())?;
        // A feed on the user's network may redirect outside, and must still be asked next time.
        state.is_public |= reply.began_in_public;
        let Some(xml) = reply.text else {
            return Ok((Outcome::Unchanged, reply.reach));
        };
        let parsed = read::parse_feed(&xml, Some(reply.url.as_str()), None).map_err(|error| {
            Failure::Lasting(
                match read::feed_link(&xml).and_then(|link| reply.url.join(&link).ok()) {
                    Some(link) => format!(
                        "this is a web page; its feed is at {}",
                        without_login(link.as_str())
                    ),
                    None => format!("{error:#}"),
                },
            )
        })?;
        state.title = parsed.title;
        (state.etag, state.last_modified) = (reply.etag, reply.last_modified);
        state.take_in(&feed.url, parsed.entries, Utc::now().date_naive());
        Ok((Outcome::Read, reply.reach))
    }

    fn take_pages(
        &self,
        feed: &Feed,
        state: &mut FeedState,
        reach: &Reach,
        report: &mut FeedReport,
    ) -> Result<()> {
        let mut entries = std::mem::take(&mut state.waiting);
        // Pages that failed before go last, so that they cannot hold up the news.
        entries.sort_by_key(|entry| entry.attempts);
        let (mut failures, mut ids) = (0, HashSet::new());
        let more = entries.len() as u64;
        self.progress
            .set_total(self.steps.fetch_add(more, Relaxed) + more);
        for mut entry in entries {
            self.progress.advance(1);
            if !ids.insert(entry.id.clone()) || self.store.has(&entry.id)? {
                continue;
            }
            if failures >= PAGE_FAILURES || self.progress.is_cancelled() {
                state.waiting.push(entry);
                continue;
            }
            let page = self.page(&entry, reach);
            failures = if matches!(page, Err(Failure::Passing(_))) {
                failures + 1
            } else {
                0
            };
            let page = match page {
                Ok(page) => page,
                Err(Failure::Lasting(cause)) => report.without_page(cause),
                Err(Failure::Passing(cause)) if entry.attempts + 1 >= PAGE_ATTEMPTS => {
                    report.without_page(cause)
                }
                Err(failure) => {
                    match failure {
                        Failure::Busy(until) => state.busy_until = Some(until),
                        _ => entry.attempts += 1,
                    }
                    state.waiting.push(entry);
                    continue;
                }
            };
            let document = article(feed, entry, page);
            if !document.text.is_empty() && self.store.add(&document)? {
                report.added += 1;
                state.count(document.id);
            }
        }
        Ok(())
    }

    fn page(&self, entry: &Waiting, reach: &Reach) -> Result<Option<Document>, Failure> {
        let Some(url) = entry
            .url
            .as_ref()
            .filter(|_| entry.has_page && self.options.pages)
        else {
            return Ok(None);
        };
        let reply = self.client.get(url, reach.clone(), &[])?;
        let page = read::parse_page(&reply.text.unwrap_or_default(), &entry.title);
        let page = page.map_err(|error| Failure::Lasting(format!("{error:#}")))?;
        // A feed may hold the whole article, so only a page that is thin in itself is a fault.
        match (
            page.text.len() > entry.text.len(),
            page.text.len() < entry.title.len() + THIN,
        ) {
            (true, false) => Ok(Some(Document {
                url: Some(reply.url.into()),
                ..page
            })),
            (false, false) => Ok(Some(Document {
                url: Some(reply.url.into()),
                text: entry.text.clone(),
                ..page
            })),
            (true, true) if Url::parse(url).is_ok_and(|asked| asked == reply.url) => {
                Ok(Some(Document { url: None, ..page }))
            }
            _ => Err(Failure::Lasting(
                "its page has next to no text, as behind a paywall or a notice".into(),
            )),
        }
    }
}

fn article(feed: &Feed, entry: Waiting, page: Option<Document>) -> Document {
    let stated = feed.language.unwrap_or(entry.language);
    let mut document = page.unwrap_or_else(|| Document {
        text: entry.text,
        ..Document::default()
    });
    if stated != Language::UNKNOWN {
        (document.language, document.language_guessed) = (stated, false);
    }
    document.id = entry.id;
    // After a redirect, the source is the publisher and not the service that led there.
    document.url = document.url.or(entry.url).as_deref().map(without_login);
    document.date = entry.date.or(document.date);
    document.country = feed.country.map(|country| country.code().to_owned());
    read::complete(&mut document, None);
    document
}
