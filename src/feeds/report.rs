//! What a round of fetching did, feed by feed.

use std::fmt;

use chrono::{DateTime, Local, Utc};

use super::Feed;
use crate::corpus::Document;
use crate::text::{counted, printable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Read,
    Unchanged,
    /// Its server has just asked to be left alone until then.
    Busy(DateTime<Utc>),
    /// It was not asked, after failures or at its server's wish.
    Resting(DateTime<Utc>),
    Failed(String),
}

#[derive(Clone, Debug)]
pub struct FeedReport {
    pub url: String,
    pub outcome: Outcome,
    pub added: usize,
    /// Entries whose pages will be tried again.
    pub waiting: usize,
    /// Why entries were stored with only the text that the feed gave.
    pub pages_missed: Vec<String>,
}

impl FeedReport {
    pub(super) fn new(feed: &Feed) -> Self {
        Self {
            url: feed.shown_url(),
            outcome: Outcome::Unchanged,
            added: 0,
            waiting: 0,
            pages_missed: Vec::new(),
        }
    }

    pub(super) fn without_page(&mut self, cause: String) -> Option<Document> {
        self.pages_missed.push(cause);
        None
    }
}

impl fmt::Display for FeedReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let clock = |until: &DateTime<Utc>| until.with_timezone(&Local).format("%H:%M");
        write!(f, "{}: ", self.url)?;
        match &self.outcome {
            Outcome::Unchanged if self.added == 0 => write!(f, "not modified"),
            Outcome::Read | Outcome::Unchanged => {
                write!(f, "{}", counted(self.added, "new article"))
            }
            Outcome::Busy(until) => write!(
                f,
                "too many requests; its server asks us to wait until {}",
                clock(until)
            ),
            Outcome::Resting(until) => write!(f, "left alone until {}", clock(until)),
            Outcome::Failed(cause) => write!(f, "failed: {}", printable(cause)),
        }?;
        if let Some(cause) = self.pages_missed.first() {
            let missed = self.pages_missed.len();
            write!(
                f,
                "; {missed} with only the feed's text ({})",
                printable(cause)
            )?;
        }
        if self.waiting > 0 {
            write!(f, "; {} to try again", counted(self.waiting, "page"))?;
        }
        Ok(())
    }
}

/// In the order of the feeds. It displays as one line of totals.
#[derive(Clone, Debug)]
pub struct FetchReport(pub Vec<FeedReport>);

impl FetchReport {
    pub fn added(&self) -> usize {
        self.0.iter().map(|feed| feed.added).sum()
    }

    pub fn failed(&self) -> usize {
        self.0
            .iter()
            .filter(|feed| matches!(feed.outcome, Outcome::Failed(_)))
            .count()
    }
}

impl fmt::Display for FetchReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} from {}",
            counted(self.added(), "new article"),
            counted(self.0.len(), "feed")
        )?;
        match self.failed() {
            0 => Ok(()),
            failed => write!(f, "; {failed} failed"),
        }
    }
}
