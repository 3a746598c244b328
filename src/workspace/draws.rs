//! Random draws: when one is due, which article it is, and what the draws say of the unread.
//!
//! A draw is uniform within a pile: the articles of one language and one annotator's share
//! that came before the same draws. So one annotator may work on Polish alone, or return their file
//! first, and a feed may add articles every hour, and the estimate still claims nothing about
//! articles that no draw could have reached.

use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::queue::lot;
use super::team::Reach;
use super::{ArticleIx, Order, Study};
use crate::corpus::{Label, Language};
use crate::measure::{Counts, Coverage, Pile, Read, Unread};

/// One article in this many is drawn at random.
pub(super) const DRAW_EVERY: usize = 5;

/// How many articles the workspace held at past draws, rising.
const HORIZONS: &str = "articles at draws";

type PileKey = (Language, usize, usize);

/// The pile to draw from next: the one that is sampled most thinly. Each comes with how many
/// draws it has had and how many articles it has left.
pub(super) fn thinnest<Key>(piles: impl IntoIterator<Item = (Key, usize, usize)>) -> Option<Key> {
    let rate = |&(_, draws, unread): &(Key, usize, usize)| (draws as f64 + 0.5) / unread as f64;
    let open = piles.into_iter().filter(|&(_, _, unread)| unread > 0);
    open.min_by(|a, b| rate(a).total_cmp(&rate(b)))
        .map(|(key, ..)| key)
}

/// What the draws have met, pile by pile.
#[derive(Clone, Debug, Default)]
pub struct Sampling(BTreeMap<PileKey, Parted>);

#[derive(Clone, Debug, Default)]
struct Parted {
    whole: Pile,
    /// What the detector passes over, and what it flags.
    parts: [Pile; 2],
}

impl Parted {
    fn holding(&mut self, flagged: bool) -> [&mut Pile; 2] {
        [&mut self.whole, &mut self.parts[usize::from(flagged)]]
    }
}

impl Sampling {
    /// For one language, or for all. `None` where nothing was drawn or nothing is unread.
    pub fn coverage(&self, language: Option<Language>, labelled: Counts) -> Option<Coverage> {
        let wanted = self
            .0
            .iter()
            .filter(|((own, ..), _)| language.is_none_or(|one| one == *own));
        let piles = wanted.map(|(_, parted)| parted);
        let unread = Unread::estimate(piles.clone().map(|pile| &pile.whole));
        (unread.draws > 0 && piles.clone().any(|pile| pile.whole.unread > 0)).then(|| {
            let [unflagged, flagged] =
                [0, 1].map(|part| Unread::estimate(piles.clone().map(|pile| &pile.parts[part])));
            Coverage::new(labelled, unread, flagged, unflagged)
        })
    }
}

impl Study {
    /// The article to offer in place of the queue's next, if a draw is due. It is one that nobody
    /// has labelled, in `language` or in any.
    pub fn draw(&self, order: Order, language: Option<Language>) -> Result<Option<ArticleIx>> {
        let is_wanted = |&ix: &ArticleIx| language.is_none_or(|one| one == self.language(ix));
        let unread = || {
            self.all()
                .filter(|&ix| self.labels(ix).is_empty())
                .filter(is_wanted)
        };
        match order {
            Order::Random => return Ok(unread().min_by_key(|&ix| lot(0, ix))),
            Order::Likeliest if self.verdicts_since_draw() >= DRAW_EVERY - 1 => {}
            _ => return Ok(None),
        }
        let reach = self.reach_of_draws();
        let pile_of = self.pile_keys(&reach)?;
        let mut piles = FxHashMap::<PileKey, (usize, usize, Option<(u32, ArticleIx)>)>::default();
        for ix in self.all().filter(is_wanted) {
            let (draws, unread, first) = piles.entry(pile_of(ix)).or_default();
            match self.first_label(ix) {
                Some(label) => *draws += usize::from(label.drawn_at_random),
                None => {
                    let own = (lot(0, ix), ix);
                    (*unread, *first) =
                        (*unread + 1, Some(first.map_or(own, |least| own.min(least))));
                }
            }
        }
        let piles = piles
            .into_values()
            .map(|(draws, unread, first)| (first, draws, unread));
        Ok(thinnest(piles).flatten().map(|(_, ix)| ix))
    }

    /// Call before saving the label of a draw.
    pub fn note_draw(&self) -> Result<()> {
        let mut horizons = self.horizons()?;
        if horizons.last().is_none_or(|&last| last < self.len()) {
            horizons.push(self.len());
            self.workspace()
                .set_local(HORIZONS, &serde_json::to_string(&horizons)?)?;
        }
        Ok(())
    }

    /// It changes with all of [`Self::revision`].
    pub fn sampling(&self) -> Result<Sampling> {
        let mut read: Vec<(ArticleIx, &Label)> = self
            .all()
            .filter_map(|ix| Some((ix, self.first_label(ix)?)))
            .collect();
        if !read.iter().any(|(_, label)| label.drawn_at_random) {
            return Ok(Sampling::default());
        }
        // A draw comes before the copies that were labelled with it.
        read.sort_by_key(|(_, label)| (label.at, !label.drawn_at_random));
        let reach = self.reach_of_draws();
        let pile_of = self.pile_keys(&reach)?;
        let mut piles = BTreeMap::<PileKey, Parted>::new();
        for (ix, label) in read {
            let read = Read {
                relevant: self.gold(ix).is_relevant() == Some(true),
                drawn_at_random: reach.is_fair_draw(ix, label),
            };
            for pile in piles
                .entry(pile_of(ix))
                .or_default()
                .holding(self.is_flagged(ix))
            {
                pile.read.push(read);
            }
        }
        // Passed over and flagged.
        let mut unread = FxHashMap::<PileKey, [usize; 2]>::default();
        for ix in self.all().filter(|&ix| self.labels(ix).is_empty()) {
            let (key, part) = (pile_of(ix), usize::from(self.is_flagged(ix)));
            // Nearly always it is there, and a look-up costs far less than an entry.
            match unread.get_mut(&key) {
                Some(counts) => counts[part] += 1,
                None => unread.entry(key).or_default()[part] = 1,
            }
        }
        for (key, counts) in unread {
            let pile = piles.entry(key).or_default();
            pile.whole.unread = counts.iter().sum();
            (pile.parts.iter_mut().zip(counts)).for_each(|(part, count)| part.unread = count);
        }
        Ok(Sampling(piles))
    }

    /// A verdict on several copies counts once.
    fn verdicts_since_draw(&self) -> usize {
        let own = || self.all().filter_map(|ix| self.own_label(ix));
        let last_draw = own()
            .filter(|label| label.drawn_at_random)
            .map(|label| label.at)
            .max();
        let mut times: Vec<_> = own()
            .map(|label| label.at)
            .filter(|&at| at > last_draw.flatten())
            .collect();
        times.sort_unstable();
        times.dedup();
        times.len()
    }

    /// The label that took the article off the pile.
    fn first_label(&self, ix: ArticleIx) -> Option<&Label> {
        self.labels(ix).iter().min_by_key(|label| label.at)
    }

    fn horizons(&self) -> Result<Vec<usize>> {
        let kept = self.workspace().local(HORIZONS)?;
        Ok(kept
            .and_then(|list| serde_json::from_str(&list).ok())
            .unwrap_or_default())
    }

    fn pile_keys(&self, reach: &Reach) -> Result<impl Fn(ArticleIx) -> PileKey> {
        let horizons = self.horizons()?;
        Ok(move |ix: ArticleIx| {
            (
                self.language(ix),
                horizons.partition_point(|&held| held <= ix.index()),
                reach.share_of(ix),
            )
        })
    }
}
