//! The order in which articles are offered.

use std::fmt;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{ArticleIx, Study};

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
            Self::Uncertain => "nearest to the cut-off, where a label teaches most",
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

/// An article's place in a shuffle. It is fixed, so a draw cannot be dodged by reopening.
pub(super) fn lot(seed: u64, ix: ArticleIx) -> u32 {
    xxh3_64_with_seed(&(ix.index() as u64).to_le_bytes(), seed) as u32
}

impl Study {
    /// Every article: what the annotator has labelled, in that order; then what nobody has, as in
    /// `ranking`; then what only others have. It takes no sorting of the rest, so a key can wait.
    pub fn queue(&self, order: Order, ranking: &[ArticleIx]) -> Vec<ArticleIx> {
        if order == Order::File {
            return ranking.to_vec();
        }
        let (mut done, mut others) = (Vec::new(), Vec::new());
        let mut waiting = Vec::with_capacity(ranking.len());
        for &ix in ranking {
            if self.labels(ix).is_empty() {
                waiting.push(ix);
            } else if let Some(label) = self.own_label(ix) {
                done.push((label.at, ix));
            } else {
                others.push(ix);
            }
        }
        done.sort_unstable();
        let done = done.into_iter().map(|(_, ix)| ix);
        done.chain(waiting).chain(others).collect()
    }

    /// Every article in `order`, whatever its labels. Near-duplicates follow one another.
    pub fn ranking(&self, order: Order) -> Vec<ArticleIx> {
        if order == Order::File {
            return self.all().collect();
        }
        let ranks: Vec<u32> = self.all().map(|ix| self.rank(order, ix)).collect();
        // A sample must not favour the stories with many copies.
        let leader = |ix: ArticleIx| match order {
            Order::Random => ix.index(),
            _ => self.knowledge.groups.leader(ix.index()),
        };
        let mut best = ranks.clone();
        for ix in self.all() {
            best[leader(ix)] = best[leader(ix)].min(ranks[ix.index()]);
        }
        // One number sorts several times faster than a tuple.
        let key = |(ix, rank): (ArticleIx, u32)| {
            let group = u64::from(best[leader(ix)]) << 32 | leader(ix) as u64;
            u128::from(group) << 64 | u128::from(rank) << 32 | ix.index() as u128
        };
        let mut keys: Vec<u128> = self.all().zip(ranks).map(key).collect();
        keys.sort_unstable();
        let article = |key: u128| ArticleIx::new(key as u32 as usize);
        keys.into_iter().map(article).collect()
    }

    /// Lower comes sooner. It takes 31 bits.
    fn rank(&self, order: Order, ix: ArticleIx) -> u32 {
        if order == Order::Random {
            return lot(0, ix) >> 1;
        }
        let Some(score) = self.score(ix) else {
            return u32::MAX >> 1;
        };
        // The bits of a float that is not negative sort as the float does.
        match (order, score.priority) {
            (Order::Likeliest, _) => 1f32.to_bits() - score.likelihood().to_bits(),
            (_, Some(priority)) => (priority - self.cutoff().as_f64() as f32).abs().to_bits(),
            (_, None) => {
                let theta = self.theta(self.language(ix)).as_f64();
                ((score.ratio.as_f64() - theta).abs() as f32).to_bits()
            }
        }
    }

    /// The near-duplicates of an article, once the study has grouped them.
    pub fn near_duplicates(&self, ix: ArticleIx) -> impl Iterator<Item = ArticleIx> + '_ {
        let (sketch, group) = (
            self.article(ix).sketch,
            self.knowledge.groups.copies(ix.index()),
        );
        (group.map(ArticleIx::new))
            .filter(move |&other| sketch.resembles(&self.article(other).sketch))
    }
}
