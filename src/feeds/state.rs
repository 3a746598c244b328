//! What is remembered of a feed between fetches, and which of its entries are new.

use chrono::{DateTime, Local, NaiveDate, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::address::Reach;
use crate::corpus::Language;
use crate::formats::read::FeedEntry;

/// Entries that are remembered beyond those now in the feed, in case one comes back reworded.
const REMEMBERED: usize = 500;
/// A feed is left alone for a while once it has failed this many times in a row.
const FAILURES_BEFORE_REST: u32 = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FeedState {
    /// What the feed calls itself.
    pub title: Option<String>,
    pub checked: Option<DateTime<Utc>>,
    /// Why the last fetch failed, if it did.
    pub error: Option<String>,
    /// How many articles it has given, in all and at the last fetch.
    pub articles: usize,
    pub new_articles: usize,
    /// The ids of the latest of them, oldest first.
    pub recent: Vec<String>,
    pub(super) failures: u32,
    pub(super) busy_until: Option<DateTime<Utc>>,
    pub(super) etag: Option<String>,
    pub(super) last_modified: Option<String>,
    /// Once public, always public: a name that later points inside is not followed there.
    pub(super) is_public: bool,
    pub(super) waiting: Vec<Waiting>,
    seen: Vec<u64>,
}

/// An entry that is not yet an article. It outlasts its place in the feed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Waiting {
    pub id: String,
    pub title: String,
    pub text: String,
    pub url: Option<String>,
    /// It is the day of the fetch if the feed gives none, and `None` if what it gives cannot be read.
    pub date: Option<NaiveDate>,
    pub language: Language,
    /// False where the link is a front page, or is shared with other entries.
    pub has_page: bool,
    pub attempts: u32,
}

impl FeedState {
    /// How many entries still wait for their pages.
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// How the last fetch went, in a few words.
    pub fn summary(&self) -> String {
        let Some(checked) = self.checked.map(|checked| checked.with_timezone(&Local)) else {
            return "not yet fetched".to_owned();
        };
        let is_today = checked.date_naive() == Local::now().date_naive();
        let when = checked.format(if is_today { "%H:%M" } else { "%-d %b" });
        match (
            &self.error,
            self.busy_until > Some(Utc::now()),
            self.new_articles,
        ) {
            (Some(cause), ..) => format!("{when} failed: {cause}"),
            (None, true, _) => format!("{when} server busy"),
            (None, false, 0) if self.waiting() > 0 => format!("{when} {} to fetch", self.waiting()),
            (None, false, 0) => format!("{when} nothing new"),
            (None, false, new) => format!("{when} {new} new"),
        }
    }

    /// Until when the feed is left alone: as its server asked, or else after failures, from five
    /// minutes doubling to about five hours. `insist` sets the second kind aside.
    pub fn resting_until(&self, now: DateTime<Utc>, insist: bool) -> Option<DateTime<Utc>> {
        let doublings = self
            .failures
            .checked_sub(FAILURES_BEFORE_REST)
            .filter(|_| !insist);
        let rest = doublings.map(|doublings| TimeDelta::minutes(5 << doublings.min(6)));
        let own = self.checked.zip(rest).map(|(checked, rest)| checked + rest);
        own.max(self.busy_until).filter(|until| *until > now)
    }

    pub(super) fn count(&mut self, id: String) {
        self.articles += 1;
        self.new_articles += 1;
        self.recent.push(id);
        self.recent
            .drain(..self.recent.len().saturating_sub(REMEMBERED));
    }

    pub(super) fn reach(&self) -> Reach {
        if self.is_public {
            Reach::PUBLIC
        } else {
            Reach::Any
        }
    }

    /// Adds the entries that were not there before to those that wait, oldest first.
    pub(super) fn take_in(&mut self, feed_url: &str, entries: Vec<FeedEntry>, today: NaiveDate) {
        let before: std::collections::HashSet<u64> = self.seen.iter().copied().collect();
        let mut uses = std::collections::HashMap::<_, usize>::new();
        for entry in &entries {
            *uses.entry(entry.document.url.clone()).or_default() += 1;
        }
        let mut seen = Vec::new();
        for FeedEntry {
            guid,
            title,
            has_unread_date,
            document,
        } in entries.into_iter().rev()
        {
            let link = document.url.as_deref().and_then(lasting_link);
            let has_page = link.is_some() && uses[&document.url] == 1;
            // The id is the same in each feed that carries the story; the key survives rewording.
            let date = document
                .date
                .map(|date| date.to_string())
                .unwrap_or_default();
            let id = match &link {
                Some(link) => hash(&[link, &title, &date]),
                None => hash(&[feed_url, &guid, &document.text]),
            };
            let key = match &link {
                _ if !guid.is_empty() => hash(&[&guid]),
                Some(link) if has_page => hash(&[link, &date]),
                _ => id,
            };
            seen.push(key);
            if !before.contains(&key) {
                self.waiting.push(Waiting {
                    id: format!("f{:015x}", id >> 4),
                    title,
                    text: document.text,
                    url: document.url,
                    date: document.date.or((!has_unread_date).then_some(today)),
                    language: document.language,
                    has_page,
                    attempts: 0,
                });
            }
        }
        let now: std::collections::HashSet<u64> = seen.iter().copied().collect();
        seen.extend(
            self.seen
                .iter()
                .filter(|key| !now.contains(key))
                .take(REMEMBERED),
        );
        self.seen = seen;
    }
}

fn hash(parts: &[&str]) -> u64 {
    xxh3_64(parts.join("\n").as_bytes())
}

/// A link without what varies from feed to feed, or nothing if it is only a front page.
fn lasting_link(link: &str) -> Option<String> {
    let url = Url::parse(link)
        .ok()
        .filter(|url| url.path() != "/" || url.query().is_some())?;
    let query = url.query().unwrap_or_default().split('&');
    let query: Vec<_> = query.filter(|pair| !pair.starts_with("utm_")).collect();
    Some(format!(
        "{}{}?{}",
        url.authority(),
        url.path(),
        query.join("&")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rest_begins_at_the_third_failure_and_doubles_to_a_cap() {
        let now = Utc::now();
        let rest = |failures, insist| {
            let state = FeedState {
                failures,
                checked: Some(now),
                ..FeedState::default()
            };
            state
                .resting_until(now, insist)
                .map(|until| (until - now).num_minutes())
        };
        assert_eq!(
            [2, 3, 4, 99].map(|n| rest(n, false)),
            [None, Some(5), Some(10), Some(320)]
        );
        assert_eq!(rest(99, true), None);
    }
}
