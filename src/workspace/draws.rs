//! Random draws: when one is due, which article it is, and what the draws say of the unread.
//!
//! A draw is uniform within a pile: the articles of one language that are in the same
//! cohorts. So one annotator may work on Polish alone, or return their file
//! first, and a feed may add articles every hour, and the estimate still claims nothing about
//! articles that no draw could have reached.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cohorts::Membership;
use super::queue::lot;
use super::{ArticleIx, Entry, Order, Study};
use crate::corpus::{Label, Language};
use crate::measure::{Counts, Coverage, Pile, Read, Unread};

/// One article in this many is drawn at random.
pub(super) const DRAW_EVERY: usize = 5;

type PileKey = (Language, Membership);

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
    pub fn draw(&self, order: Order, language: Option<Language>) -> Option<ArticleIx> {
        let damage = self.workspace().findings();
        let is_sound = damage.count() == 0;
        let is_wanted = |&ix: &ArticleIx| {
            language.is_none_or(|one| one == self.language(ix))
                && (is_sound || !damage.lack_text(&self.article(ix).id))
        };
        let unread = || {
            self.all()
                .filter(|&ix| self.labels(ix).is_empty())
                .filter(is_wanted)
        };
        match order {
            Order::Random => return unread().min_by_key(|&ix| lot(0, ix)),
            Order::Likeliest if self.verdicts_since_draw() >= DRAW_EVERY - 1 => {}
            _ => return None,
        }
        let mut piles = FxHashMap::<PileKey, (usize, usize, Option<(u32, ArticleIx)>)>::default();
        for ix in self.all().filter(is_wanted) {
            let (draws, unread, first) = piles.entry(self.pile_of(ix)).or_default();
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
        thinnest(piles).flatten().map(|(_, ix)| ix)
    }

    /// The entry to write along with the label of a draw, if it is the first since articles came.
    pub(super) fn cohort_for_draw(&self) -> Option<Entry> {
        self.cohorts.entry_for_the_rest()
    }

    /// It changes with all of [`Self::revision`].
    pub fn sampling(&self) -> Sampling {
        let mut read: Vec<(ArticleIx, &Label)> = self
            .all()
            .filter_map(|ix| Some((ix, self.first_label(ix)?)))
            .collect();
        if !read.iter().any(|(_, label)| label.drawn_at_random) {
            return Sampling::default();
        }
        // A draw comes before the copies that were labelled with it.
        read.sort_by_key(|&(ix, label)| (label.at, !label.drawn_at_random, &self.article(ix).id));
        let mut piles = BTreeMap::<PileKey, Parted>::new();
        for (ix, label) in read {
            let read = Read {
                relevant: self.gold(ix).is_relevant() == Some(true),
                drawn_at_random: label.drawn_at_random,
            };
            for pile in piles
                .entry(self.pile_of(ix))
                .or_default()
                .holding(self.is_flagged(ix))
            {
                pile.read.push(read);
            }
        }
        // Passed over and flagged.
        let mut unread = FxHashMap::<PileKey, [usize; 2]>::default();
        for ix in self.all().filter(|&ix| self.labels(ix).is_empty()) {
            let (key, part) = (self.pile_of(ix), usize::from(self.is_flagged(ix)));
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
        Sampling(piles)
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

    fn pile_of(&self, ix: ArticleIx) -> PileKey {
        (self.language(ix), self.cohorts.of(ix))
    }
}
