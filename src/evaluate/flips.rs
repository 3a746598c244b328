//! What a move of θ has gained and lost.

use std::fmt;

use crate::project::{ArticleIx, Delta, Unblinded};

pub struct Flips {
    /// The articles whose answer has changed, in file order.
    pub articles: Vec<ArticleIx>,
    /// How many more are flagged among the relevant, the irrelevant and the unlabelled articles.
    rises: [i64; 3],
}

impl Flips {
    /// `delta` must differ in nothing but thresholds.
    pub fn of(Delta { before, after }: &Delta) -> Self {
        let mut flips = Self {
            articles: Vec::new(),
            rises: [0; 3],
        };
        for (ix, _) in after.candidates(before.lowest_theta().min(after.lowest_theta())) {
            let rise = i64::from(after.is_flagged(ix)) - i64::from(before.is_flagged(ix));
            if rise != 0 {
                flips.articles.push(ix);
                flips.rises[after
                    .relevance(ix)
                    .map_or(2, |relevant| usize::from(!relevant))] += rise;
            }
        }
        flips
    }
}

/// As in "+2 found, +1 false alarm".
impl fmt::Display for Flips {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = [
            ("found", "found"),
            ("false alarm", "false alarms"),
            ("unlabelled", "unlabelled"),
        ];
        let moved = self
            .rises
            .into_iter()
            .zip(names)
            .filter(|&(rise, _)| rise != 0);
        let told = |(rise, (one, several)): (i64, _)| {
            format!("{rise:+} {}", if rise.abs() == 1 { one } else { several })
        };
        match Vec::from_iter(moved.map(told)) {
            parts if parts.is_empty() => f.write_str("no change"),
            parts => f.write_str(&parts.join(", ")),
        }
    }
}
