//! How many relevant articles are still unread, judged from random draws.
//!
//! Draws are mixed with picks of the likeliest articles, so the unread articles keep
//! getting poorer, and their plain hit rate would overstate what is left. But if `left` relevant
//! articles are unread now, a past draw was a hit with probability `(left + found since) / unread then`.
//! That gives an exact likelihood for `left`; the interval holds every count that is at least a
//! twentieth as likely as the best one.

use serde::Serialize;

/// The log of 20. When no draw hit, it gives the 95% "rule of three".
const SUPPORT: f64 = 2.996;

/// One article that was read.
#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub relevant: bool,
    pub drawn_at_random: bool,
}

/// Articles among which every draw was uniform, such as those of one language.
#[derive(Clone, Debug, Default)]
pub struct Stratum {
    /// In the order of reading.
    pub read: Vec<Read>,
    pub unread: usize,
}

/// An estimate of the relevant articles that nobody has read, with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Unread {
    pub likeliest: usize,
    pub low: usize,
    pub high: usize,
    /// How many random draws it rests on.
    pub draws: usize,
}

impl Unread {
    /// The total over strata that may have been sampled at different rates. A stratum with no draws
    /// could hold anything, and widens the interval by its whole size.
    pub fn estimate<'a>(strata: impl IntoIterator<Item = &'a Stratum>) -> Self {
        let mut strata: Vec<Likelihood> = strata.into_iter().map(Likelihood::of).collect();
        // The order in which they come must not break ties between them.
        strata.sort_unstable();
        let best: Vec<usize> = strata.iter().map(Likelihood::peak).collect();
        Self {
            likeliest: best.iter().sum(),
            low: farthest(&strata, &best, -1),
            high: farthest(&strata, &best, 1),
            draws: strata.iter().map(|stratum| stratum.draws.len()).sum(),
        }
    }
}

impl std::fmt::Display for Unread {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self {
            likeliest,
            low,
            high,
            ..
        } = self;
        write!(f, "about {likeliest} ({low}–{high}) relevant unread")
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Draw {
    hit: bool,
    /// Articles of the same answer as this draw that were read from it on, itself included.
    alike_since: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likelihood {
    draws: Vec<Draw>,
    unread: usize,
}

impl Likelihood {
    fn of(stratum: &Stratum) -> Self {
        let mut since = [0, 0];
        let mut draws = Vec::new();
        for reading in stratum.read.iter().rev() {
            let alike = &mut since[usize::from(reading.relevant)];
            *alike += 1;
            if reading.drawn_at_random {
                draws.push(Draw {
                    hit: reading.relevant,
                    alike_since: *alike,
                });
            }
        }
        Self {
            draws,
            unread: stratum.unread,
        }
    }

    /// The log-likelihood of `left`, up to a constant. It is concave.
    fn at(&self, left: usize) -> f64 {
        let chances =
            |draw: &Draw| draw.alike_since + if draw.hit { left } else { self.unread - left };
        // A logarithm costs far more than a product, and 16 counts cannot overflow one.
        let product = |draws: &[Draw]| {
            draws
                .iter()
                .map(|draw| chances(draw) as f64)
                .product::<f64>()
        };
        self.draws.chunks(16).map(|draws| product(draws).ln()).sum()
    }

    fn peak(&self) -> usize {
        let (mut low, mut high) = (0, self.unread);
        while low < high {
            let middle = low.midpoint(high);
            if self.at(middle + 1) > self.at(middle) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }
}

/// The farthest total in `direction` that stays within `SUPPORT` of the peak. Since each stratum's
/// curve is concave, it is reached by always moving the stratum that loses the least.
fn farthest(strata: &[Likelihood], best: &[usize], direction: isize) -> usize {
    // Where a stratum would move next, and the loss for each article of that move. Strides grow
    // with the distance, so that a wide interval is found to 2% in a few hundred moves.
    let next_move = |stratum: usize, from: usize| {
        let stride = 1 + from.abs_diff(best[stratum]) as isize / 50;
        let to = from
            .saturating_add_signed(direction * stride)
            .min(strata[stratum].unread);
        let loss = strata[stratum].at(from) - strata[stratum].at(to);
        (to != from).then(|| (to, loss / to.abs_diff(from) as f64))
    };
    let mut counts = best.to_vec();
    let mut moves: Vec<_> = (0..strata.len())
        .map(|stratum| next_move(stratum, best[stratum]))
        .collect();
    let mut budget = SUPPORT;
    loop {
        let open = moves
            .iter()
            .enumerate()
            .filter_map(|(stratum, next)| Some((stratum, (*next)?)));
        let Some((stratum, (to, rate))) = open.min_by(|a, b| a.1.1.total_cmp(&b.1.1)) else {
            break;
        };
        budget -= rate * to.abs_diff(counts[stratum]) as f64;
        if budget < 0.0 {
            break;
        }
        counts[stratum] = to;
        moves[stratum] = next_move(stratum, to);
    }
    counts.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sampled(hits: usize, draws: usize, unread: usize) -> Stratum {
        let reading = |n| Read {
            relevant: n < hits,
            drawn_at_random: true,
        };
        Stratum {
            read: (0..draws).map(reading).collect(),
            unread,
        }
    }

    #[test]
    fn no_hit_gives_the_rule_of_three() {
        let unread = Unread::estimate([&sampled(0, 300, 100_000)]);
        assert_eq!((unread.likeliest, unread.low, unread.draws), (0, 0, 300));
        assert!((970..=1000).contains(&unread.high), "{unread:?}");
    }

    #[test]
    fn a_plain_sample_gives_its_hit_rate() {
        let unread = Unread::estimate([&sampled(20, 200, 10_000)]);
        assert!((990..=1010).contains(&unread.likeliest), "{unread:?}");
        assert!(unread.low > 500 && unread.high < 1700, "{unread:?}");
    }

    #[test]
    fn a_stratum_without_draws_could_hold_anything() {
        let alone = Unread::estimate([&sampled(2, 50, 400)]);
        let both = Unread::estimate([&sampled(2, 50, 400), &sampled(0, 0, 700)]);
        assert_eq!((both.low, both.high), (alone.low, alone.high + 700));
        assert_eq!(Unread::estimate([&sampled(3, 9, 0)]).high, 0);
    }

    /// Reads `count` of 600 articles, every fifth at random and the others by a noisy score.
    /// Returns the stratum and the relevant articles left in it.
    fn replay(random: &mut fastrand::Rng, noise: f64, count: usize) -> (Stratum, usize) {
        let mut articles: Vec<(f64, bool)> = (0..600)
            .map(|n| (f64::from(n < 50) + noise * random.f64(), n < 50))
            .collect();
        articles.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut read = Vec::new();
        for turn in 0..count {
            let drawn_at_random = turn % 5 == 4;
            let at = if drawn_at_random {
                random.usize(..articles.len())
            } else {
                articles.len() - 1
            };
            read.push(Read {
                relevant: articles.remove(at).1,
                drawn_at_random,
            });
        }
        let left = articles.iter().filter(|article| article.1).count();
        (
            Stratum {
                read,
                unread: articles.len(),
            },
            left,
        )
    }

    #[test]
    fn the_interval_holds_the_truth_whether_the_ranking_is_good_or_useless() {
        let mut random = fastrand::Rng::with_seed(1);
        for (noise, count) in [(1.1, 30), (1.1, 100), (2.0, 100), (2.0, 300), (50.0, 200)] {
            let holds = |_: &usize| {
                let (one, left) = replay(&mut random, noise, count);
                let (other, more) = replay(&mut random, noise, count / 2);
                let unread = Unread::estimate([&one, &other]);
                (unread.low..=unread.high).contains(&(left + more))
            };
            let held = (0..200).filter(holds).count();
            assert!(held >= 180, "{held} of 200 at noise {noise} after {count}");
        }
    }
}
