//! The order in which articles are offered.

use std::fmt;
use std::sync::Arc;

use crate::measure::lot;
use crate::project::{ArticleIx, Delta, Shared, Snapshot, Unblinded, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Likeliest,
    Uncertain,
    Random,
    File,
}

impl Order {
    pub const ALL: [Self; 4] = [Self::Likeliest, Self::Uncertain, Self::Random, Self::File];

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Likeliest => "finds the relevant soonest; every fifth is a random draw",
            Self::Uncertain => "nearest to θ, where a label teaches most",
            Self::Random => "a fair sample, for measuring",
            Self::File => "as imported",
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Likeliest => "likeliest",
            Self::Uncertain => "uncertain",
            Self::Random => "random",
            Self::File => "file order",
        })
    }
}

/// Articles in the order in which they are offered, whatever their labels.
#[derive(Default)]
pub struct Ranking {
    order: Order,
    articles: Vec<ArticleIx>,
    /// For each article of the project, its place counted from 1, or 0 if it has none.
    places: Vec<u32>,
}

impl Ranking {
    /// Ranks only these articles. They keep this order when they are labelled.
    pub fn fixed(articles: Vec<ArticleIx>) -> Self {
        let mut places = vec![0; articles.iter().max().map_or(0, |last| last.index() + 1)];
        let mut listed = Vec::with_capacity(articles.len());
        for ix in articles {
            if places[ix.index()] == 0 {
                listed.push(ix);
                places[ix.index()] = listed.len() as u32;
            }
        }
        Self {
            order: Order::File,
            articles: listed,
            places,
        }
    }

    pub fn order(&self) -> Order {
        self.order
    }

    pub fn articles(&self) -> &[ArticleIx] {
        &self.articles
    }

    pub(super) fn place(&self, ix: ArticleIx) -> Option<u32> {
        self.places
            .get(ix.index())
            .copied()
            .filter(|&place| place > 0)
    }
}

impl View for Shared<Ranking> {
    type Key = Order;

    fn build(snapshot: &Snapshot, &order: &Order) -> Self {
        Self(Arc::new(Ranking {
            order,
            ..Ranking::fixed(sorted(snapshot, order))
        }))
    }

    fn update(&mut self, delta: &Delta) -> bool {
        let has_same_priorities = || delta.has_same_scores() && delta.has_same_groups();
        delta.has_same_articles()
            && match self.order {
                Order::File | Order::Random => true,
                Order::Likeliest => has_same_priorities(),
                Order::Uncertain => has_same_priorities() && delta.has_same_thresholds(),
            }
    }
}

/// Every article in `order`. Near-duplicates follow one another.
fn sorted(snapshot: &Snapshot, order: Order) -> Vec<ArticleIx> {
    if order == Order::File {
        return snapshot.all().collect();
    }
    let ranks: Vec<u32> = snapshot.all().map(|ix| rank(snapshot, order, ix)).collect();
    // A sample must not favour the stories with many copies.
    let leader = |ix: ArticleIx| match order {
        Order::Random => ix.index(),
        _ => snapshot.groups().leader(ix.index()),
    };
    let mut best = ranks.clone();
    for ix in snapshot.all() {
        best[leader(ix)] = best[leader(ix)].min(ranks[ix.index()]);
    }
    // One number sorts several times faster than a tuple.
    let key = |(ix, rank): (ArticleIx, u32)| {
        let group = u64::from(best[leader(ix)]) << 32 | leader(ix) as u64;
        u128::from(group) << 64 | u128::from(rank) << 32 | ix.index() as u128
    };
    let mut keys: Vec<u128> = snapshot.all().zip(ranks).map(key).collect();
    keys.sort_unstable();
    keys.iter()
        .map(|&key| ArticleIx::new(key as u32 as usize))
        .collect()
}

/// An article with a lower rank comes sooner. A rank takes 31 bits.
fn rank(snapshot: &Snapshot, order: Order, ix: ArticleIx) -> u32 {
    if order == Order::Random {
        return lot(0, ix.index()) >> 1;
    }
    let Some(score) = snapshot.score(ix) else {
        return u32::MAX >> 1;
    };
    // The bits of a float that is not negative sort as the float does.
    match order {
        Order::Likeliest => 1f32.to_bits() - score.priority().unwrap_or(score.value()).to_bits(),
        _ => {
            let theta = snapshot.theta(snapshot.language(ix)).as_f64() as f32;
            (score.value() - theta).abs().to_bits()
        }
    }
}
