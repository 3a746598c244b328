//! Which articles each annotator was given, in every round.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::corpus::Label;
use crate::workspace::{ArticleIx, Entry, Fact, Study};

/// The ids of the articles that its subject, an annotator, was last given.
#[derive(Serialize, Deserialize)]
pub(super) struct Share(pub Vec<String>);

impl Fact for Share {
    const KIND: &'static str = "share";
    const PERSONAL: bool = false;
}

/// Every share that was ever dealt, with its annotator, by the time and uid of its entry.
#[derive(Default)]
pub(in crate::workspace) struct Shares(BTreeMap<(i64, i64), (String, Vec<ArticleIx>)>);

/// Whose draws speak for which articles. An annotator draws from their own share alone, so each
/// article goes with one share: the latest that holds it and has been drawn from.
#[derive(Default)]
pub(in crate::workspace) struct Reach<'a> {
    /// Counted from one. Empty if no share has been drawn from.
    share_of: Vec<usize>,
    /// Each share's annotator and, if they had one before, the time from which they have this.
    holders: Vec<(&'a str, Option<i64>)>,
}

impl Reach<'_> {
    pub fn share_of(&self, ix: ArticleIx) -> usize {
        self.share_of.get(ix.index()).copied().unwrap_or(0)
    }

    /// Whether this label's draw could have hit any other article that goes with the same share.
    pub fn is_fair_draw(&self, ix: ArticleIx, label: &Label) -> bool {
        let is_fair = |nth: usize| {
            let (holder, since) = self.holders[nth];
            let is_holder = |&(name, _): &(&str, _)| name == label.annotator;
            match holder == label.annotator {
                true => label.at.map(|at| at.timestamp_micros()) >= since,
                false => !self.holders.iter().any(is_holder),
            }
        };
        label.drawn_at_random && self.share_of(ix).checked_sub(1).is_none_or(is_fair)
    }
}

impl Shares {
    pub fn among(entries: &[Entry]) -> Vec<Entry> {
        let shares = entries.iter().filter(|entry| entry.kind == Share::KIND);
        shares.cloned().collect()
    }
}

impl Study {
    /// Call once the study holds the articles that they name.
    pub(in crate::workspace) fn take_in_shares(&mut self, entries: Vec<Entry>) {
        for entry in entries {
            if let Ok(Share(ids)) = serde_json::from_str(&entry.value.unwrap_or_default()) {
                let articles = ids.iter().filter_map(|id| self.find(id)).collect();
                self.shares
                    .0
                    .insert((entry.at, entry.uid), (entry.subject, articles));
            }
        }
    }

    pub(in crate::workspace) fn reach_of_draws(&self) -> Reach<'_> {
        let mut reach = Reach::default();
        for (&(at, _), (annotator, articles)) in &self.shares.0 {
            let mut labels = articles.iter().flat_map(|&ix| self.labels(ix));
            if labels.any(|label| label.drawn_at_random && label.annotator == *annotator) {
                let had_one = reach.holders.iter().any(|(name, _)| name == annotator);
                reach.holders.push((annotator, had_one.then_some(at)));
                reach.share_of.resize(self.len(), 0);
                for ix in articles {
                    reach.share_of[ix.index()] = reach.holders.len();
                }
            }
        }
        reach
    }
}
