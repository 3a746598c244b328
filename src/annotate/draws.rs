//! Random draws: when one is due, and which article it is.
//!
//! A draw is uniform within a stratum, which is the articles of one language that are in the same
//! cohorts. So one annotator may work on Polish alone, or return their file first, and a feed may
//! add articles every hour, and the estimate still claims nothing about articles that no draw could
//! have reached.

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use rustc_hash::FxHashMap;

use super::Order;
use crate::corpus::Language;
use crate::measure::{DRAW_EVERY, lot, thinnest};
use crate::project::{ArticleIx, Delta, Snapshot, StratumKey, Unblinded, View};

/// What is left to draw from, and when the annotator last drew.
#[derive(Default)]
pub struct Draws {
    strata: FxHashMap<StratumKey, Urn>,
    /// The annotator's labels by their time, and those among them that were draws.
    own: BTreeSet<(Option<DateTime<Utc>>, ArticleIx)>,
    own_draws: BTreeSet<(Option<DateTime<Utc>>, ArticleIx)>,
}

#[derive(Default)]
struct Urn {
    /// The articles that nobody has labelled, in the order of their lots.
    unread: BTreeSet<(u32, ArticleIx)>,
    draws: usize,
}

impl Draws {
    /// The article to offer in place of the queue's next, if a draw is due. It is one that nobody
    /// has labelled, in `language` or in any.
    pub fn due(
        &self,
        snapshot: &Snapshot,
        order: Order,
        language: Option<Language>,
    ) -> Option<ArticleIx> {
        let is_wanted = |(key, _): &(&StratumKey, &Urn)| language.is_none_or(|only| only == key.0);
        let open = self.strata.iter().filter(is_wanted).filter_map(|(_, urn)| {
            let first = urn.unread.iter().find(|&&(_, ix)| snapshot.has_text(ix))?;
            Some((*first, urn.draws, urn.unread.len()))
        });
        // Ties go to the lowest lot.
        let mut open: Vec<_> = open.collect();
        open.sort_unstable();
        let drawn = match order {
            Order::Random => open.first().map(|&(first, ..)| first),
            Order::Likeliest if self.has_judged_enough() => thinnest(open),
            _ => None,
        };
        drawn.map(|(_, ix)| ix)
    }

    /// A verdict on several copies counts once.
    fn has_judged_enough(&self) -> bool {
        let last_draw = self.own_draws.last().and_then(|&(at, _)| at);
        let times = self.own.iter().rev().map(|&(at, _)| at);
        let mut later = None;
        let mut verdicts =
            (times.take_while(|&at| at > last_draw)).filter(|&at| later.replace(at) != Some(at));
        verdicts.nth(DRAW_EVERY - 2).is_some()
    }

    fn add(&mut self, snapshot: &Snapshot, ix: ArticleIx) {
        let urn = self.strata.entry(snapshot.stratum(ix)).or_default();
        match snapshot.first_label(ix) {
            Some(label) => urn.draws += usize::from(label.drawn_at_random),
            None => drop(urn.unread.insert((lot(0, ix.index()), ix))),
        }
        if let Some(label) = snapshot.own_label(ix) {
            self.own.insert((label.at, ix));
            self.own_draws
                .extend(label.drawn_at_random.then_some((label.at, ix)));
        }
    }

    fn remove(&mut self, snapshot: &Snapshot, ix: ArticleIx) {
        let urn = self.strata.entry(snapshot.stratum(ix)).or_default();
        match snapshot.first_label(ix) {
            Some(label) => urn.draws -= usize::from(label.drawn_at_random),
            None => drop(urn.unread.remove(&(lot(0, ix.index()), ix))),
        }
        if let Some(label) = snapshot.own_label(ix) {
            self.own.remove(&(label.at, ix));
            self.own_draws.remove(&(label.at, ix));
        }
    }
}

impl View for Draws {
    type Key = ();

    fn build(snapshot: &Snapshot, _: &()) -> Self {
        // Collecting a set is several times quicker than filling it one by one.
        let mut unread = FxHashMap::<StratumKey, Vec<_>>::default();
        for ix in snapshot.all().filter(|&ix| !snapshot.is_labelled(ix)) {
            unread
                .entry(snapshot.stratum(ix))
                .or_default()
                .push((lot(0, ix.index()), ix));
        }
        let mut draws = Self::default();
        for (key, lots) in unread {
            draws.strata.entry(key).or_default().unread = lots.into_iter().collect();
        }
        snapshot.labelled().for_each(|ix| draws.add(snapshot, ix));
        draws
    }

    fn update(&mut self, delta: &Delta) -> bool {
        let holds = delta.has_same_articles() && delta.has_same_cohorts();
        let Some(relabelled) = delta.relabelled().filter(|_| holds) else {
            return false;
        };
        for ix in relabelled {
            self.remove(&delta.before, ix);
            self.add(&delta.after, ix);
        }
        true
    }
}
