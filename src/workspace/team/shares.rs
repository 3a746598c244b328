//! Which articles each annotator was given, in every round.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::workspace::{ArticleIx, Entry, Fact, Study};

/// The ids of the articles that its subject, an annotator, was last given.
#[derive(Serialize, Deserialize)]
pub(super) struct Share(pub Vec<String>);

impl Fact for Share {
    const KIND: &'static str = "share";
    const PERSONAL: bool = false;
}

/// Every share that was ever dealt, with its annotator, by the uid of its entry.
#[derive(Default)]
pub(in crate::workspace) struct Shares(BTreeMap<i64, (String, Vec<ArticleIx>)>);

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
                self.shares.0.insert(entry.uid, (entry.subject, articles));
            }
        }
    }

    /// For each article, a number that it has in common with those in just the same shares. Only
    /// shares that their annotator has drawn from count, so assigning alone parts nothing.
    pub(in crate::workspace) fn reach_of_draws(&self) -> impl Fn(ArticleIx) -> i64 + use<> {
        let mut reach = Vec::new();
        for (uid, (annotator, articles)) in &self.shares.0 {
            let mut labels = articles.iter().flat_map(|&ix| self.labels(ix));
            if labels.any(|label| label.drawn_at_random && label.annotator == *annotator) {
                reach.resize(self.len(), 0);
                articles.iter().for_each(|ix| reach[ix.index()] ^= uid);
            }
        }
        move |ix| reach.get(ix.index()).copied().unwrap_or(0)
    }
}
