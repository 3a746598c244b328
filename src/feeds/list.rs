//! The list of feeds, which is shared like any other fact, and each copy's own memory of them.

use anyhow::Result;

use super::{Feed, FeedState, FeedStore};
use crate::corpus::Document;
use crate::project::{Project, Snapshot};
use crate::store::{Change, Workspace};
use crate::text::counted;

// Its subject is its address.
crate::fact!(Feed, "feed", Coordinator, Some("feed change"));

/// The feeds in the order of their addresses.
pub fn feeds(snapshot: &Snapshot) -> Vec<Feed> {
    snapshot.log().facts().map(|(_, feed)| feed).collect()
}

/// Adds feeds as one step, and returns how many were new. A feed that is there already keeps
/// whatever its new entry leaves unsaid.
pub fn add_feeds(project: &mut Project, new: &[Feed]) -> Result<usize> {
    let (before, mut changes) = (feeds(project).len(), Vec::new());
    for feed in new {
        let known = project.fact::<Feed>(&feed.url);
        let old = known.as_ref().unwrap_or(feed);
        let merged = Feed {
            url: feed.url.clone(),
            name: feed.name.clone().or(old.name.clone()),
            language: feed.language.or(old.language),
            country: feed.country.or(old.country),
        };
        if known.as_ref() != Some(&merged) {
            changes.push(Change::set(&feed.url, &merged));
        }
    }
    if !changes.is_empty() {
        project.record(
            &format!("addition of {}", counted(changes.len(), "feed")),
            &changes,
        )?;
    }
    Ok(feeds(project).len() - before)
}

pub fn replace_feed(project: &mut Project, old: &Feed, new: &Feed) -> Result<()> {
    let moved = (old.url != new.url).then(|| Change::withdraw::<Feed>(&old.url));
    let changes: Vec<_> = moved
        .into_iter()
        .chain([Change::set(&new.url, new)])
        .collect();
    project.record("change to a feed", &changes)
}

/// Its articles stay.
pub fn remove_feed(project: &mut Project, address: &str) -> Result<()> {
    let url = Feed::address(address)?;
    let feed = (feeds(project).into_iter()).find(|feed| feed.url == url || feed.shown_url() == url);
    let feed = feed.ok_or_else(|| anyhow::anyhow!("there is no feed {url} in this workspace"))?;
    project.record("removal of a feed", &[Change::withdraw::<Feed>(&feed.url)])
}

impl FeedStore for Workspace {
    fn state(&self, feed: &Feed) -> Result<FeedState> {
        let stored = self.local(&state_key(feed))?;
        Ok(stored
            .map(|json| serde_json::from_str(&json))
            .transpose()?
            .unwrap_or_default())
    }

    fn save_state(&self, feed: &Feed, state: &FeedState) -> Result<()> {
        self.set_local(&state_key(feed), &serde_json::to_string(state)?)
    }

    fn has(&self, id: &str) -> Result<bool> {
        self.has_article(id)
    }

    fn add(&self, document: &Document) -> Result<bool> {
        self.add_article(document)
    }
}

fn state_key(feed: &Feed) -> String {
    format!("feed {}", feed.url)
}
