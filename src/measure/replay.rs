//! The figures of a replayed queue: how much was read before nearly all relevant articles were found.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Chart, Trace, Unread};
use crate::corpus::Language;

/// The recall that a replay aims at, in hundredths.
const TARGET: usize = 95;

/// One way through a corpus, to its end.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// Each article's language, and whether it was relevant.
    pub read: Vec<(Language, bool)>,
    /// What the draws said along the way while relevant articles were left, and how many were.
    pub estimates: Vec<(Unread, usize)>,
}

impl Replay {
    /// How many of `relevant` articles make 95%.
    pub fn target(relevant: usize) -> usize {
        (relevant * TARGET).div_ceil(100)
    }

    fn verdicts(&self, language: Option<Language>) -> impl Iterator<Item = bool> + Clone + '_ {
        let wanted = self
            .read
            .iter()
            .filter(move |(own, _)| language.is_none_or(|only| only == *own));
        wanted.map(|&(_, relevant)| relevant)
    }

    /// The share of a language, or of everything, that was read at 95% recall.
    fn effort(&self, language: Option<Language>) -> Option<f64> {
        let verdicts = self.verdicts(language);
        let finds = verdicts
            .clone()
            .enumerate()
            .filter(|&(_, relevant)| relevant);
        let (last, _) = finds.clone().take(Self::target(finds.count())).last()?;
        Some((last + 1) as f64 / verdicts.count() as f64)
    }

    /// Recall against the share read, in at most a few hundred points.
    fn gain(&self) -> Vec<(f64, f64)> {
        let relevant = self.verdicts(None).filter(|&relevant| relevant).count();
        let (mut points, mut found) = (vec![(0.0, 0.0)], 0);
        for stretch in self.read.chunks(self.read.len().div_ceil(400).max(1)) {
            found += stretch.iter().filter(|(_, relevant)| *relevant).count();
            let read = points[points.len() - 1].0 + stretch.len() as f64 / self.read.len() as f64;
            points.push((read, found as f64 / relevant as f64));
        }
        points
    }
}

pub struct Simulation {
    pub without_draws: Replay,
    /// At least one.
    pub with_draws: Vec<Replay>,
    pub file_order: Replay,
}

#[derive(Serialize)]
pub struct Savings {
    pub replays: usize,
    pub overall: Effort,
    /// Within the one queue that all languages share.
    pub languages: BTreeMap<Language, Effort>,
    /// How often an interval for the unread was checked, and how often it held the truth.
    pub intervals: usize,
    pub intervals_held: usize,
}

/// Shares read at 95% recall. There are none where nothing is relevant.
#[derive(Serialize)]
pub struct Effort {
    pub articles: usize,
    pub relevant: usize,
    pub without_draws: Option<f64>,
    /// The mean over the replays.
    pub with_draws: Option<f64>,
    pub file_order: Option<f64>,
}

impl Simulation {
    pub fn savings(&self) -> Savings {
        let effort = |language| {
            let replays = self.with_draws.iter().map(|replay| replay.effort(language));
            let verdicts = self.file_order.verdicts(language);
            Effort {
                articles: verdicts.clone().count(),
                relevant: verdicts.filter(|&relevant| relevant).count(),
                without_draws: self.without_draws.effort(language),
                with_draws: replays
                    .sum::<Option<f64>>()
                    .map(|sum| sum / self.with_draws.len() as f64),
                file_order: self.file_order.effort(language),
            }
        };
        let languages: BTreeSet<Language> =
            self.file_order.read.iter().map(|read| read.0).collect();
        let estimates = || self.with_draws.iter().flat_map(|replay| &replay.estimates);
        Savings {
            replays: self.with_draws.len(),
            overall: effort(None),
            languages: languages
                .into_iter()
                .map(|language| (language, effort(Some(language))))
                .collect(),
            intervals: estimates().count(),
            intervals_held: estimates()
                .filter(|(told, left)| (told.low..=told.high).contains(left))
                .count(),
        }
    }

    /// Of the replays with draws, it shows the first.
    pub fn chart(&self) -> Chart {
        let trace = |name: &str, replay: &Replay| Trace {
            name: name.into(),
            points: replay.gain(),
        };
        let with_draws = self
            .with_draws
            .iter()
            .take(1)
            .map(|replay| trace("with draws", replay));
        let others = [
            trace("without", &self.without_draws),
            trace("file order", &self.file_order),
        ];
        Chart {
            title: "Relevant articles found, against reading".into(),
            x_name: "share read".into(),
            x_range: (0.0, 1.0),
            traces: with_draws.chain(others).collect(),
            rule: self.savings().overall.with_draws,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_twenty_relevant_articles_the_last_may_stay_unread() {
        let is_relevant = |nth: usize| nth < 18 || nth == 24 || nth == 99;
        let replay = Replay {
            read: (0..100)
                .map(|nth| (Language::ENGLISH, is_relevant(nth)))
                .collect(),
            estimates: Vec::new(),
        };
        assert_eq!(replay.effort(None), Some(0.25));
        assert_eq!(replay.effort(Some(Language::UNKNOWN)), None);
        assert_eq!([Replay::target(19), Replay::target(88)], [19, 84]);
    }
}
