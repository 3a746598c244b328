//! What the random draws say of the articles that nobody has read.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, Utc};
use rustc_hash::FxHashMap;

use crate::corpus::Language;
use crate::measure::{Counts, Coverage, Read, Stratum, Unread};
use crate::project::{ArticleIx, Delta, Snapshot, StratumKey, Unblinded, View};

/// The place of a first label in the order of reading: its time, whether it was no draw, and the
/// article's id. So a draw comes before the copies that were labelled with it.
type Turn = (Option<DateTime<Utc>>, bool, Box<str>);

/// What has been read and what has not, in each stratum. Test articles are left out, as they are from
/// the counts that the estimate joins.
#[derive(Default)]
pub struct Sampling {
    strata: FxHashMap<StratumKey, Record>,
    /// How many articles of each language have changed since it was built.
    changes: BTreeMap<Language, usize>,
}

#[derive(Default)]
struct Record {
    /// Each comes with whether the detector flags it.
    read: BTreeMap<Turn, (Read, bool)>,
    draws: BTreeSet<Turn>,
    /// How many unread articles the detector passes over, and how many it flags.
    unread: [usize; 2],
}

/// Each stratum from its first draw on, which is all that an estimate needs. It has what the
/// detector passes over, what it flags, and both together.
pub struct Sample(Vec<(Language, [Stratum; 3])>);

/// The relevant articles among the unread.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub unread: Unread,
    flagged: Unread,
    unflagged: Unread,
}

impl Sampling {
    pub fn changes(&self) -> &BTreeMap<Language, usize> {
        &self.changes
    }

    pub fn has_draws(&self) -> bool {
        self.strata.values().any(|record| !record.draws.is_empty())
    }

    pub fn sample(&self) -> Sample {
        let strata = |record: &Record| {
            let [unflagged, flagged] = record.unread;
            let mut strata = [unflagged, flagged, unflagged + flagged].map(|unread| Stratum {
                read: Vec::new(),
                unread,
            });
            for (_, &(read, is_flagged)) in record
                .draws
                .first()
                .into_iter()
                .flat_map(|first| record.read.range(first.clone()..))
            {
                strata[usize::from(is_flagged)].read.push(read);
                strata[2].read.push(read);
            }
            strata
        };
        Sample(
            self.strata
                .iter()
                .map(|(key, record)| (key.0, strata(record)))
                .collect(),
        )
    }

    fn add(&mut self, snapshot: &Snapshot, ix: ArticleIx) {
        if snapshot.is_test(ix) {
            return;
        }
        let (record, is_flagged) = (
            self.strata.entry(snapshot.stratum(ix)).or_default(),
            snapshot.is_flagged(ix),
        );
        let Some(turn) = turn(snapshot, ix) else {
            return record.unread[usize::from(is_flagged)] += 1;
        };
        let read = Read {
            relevant: snapshot.gold(ix).is_relevant() == Some(true),
            drawn_at_random: !turn.1,
        };
        record
            .draws
            .extend(read.drawn_at_random.then(|| turn.clone()));
        record.read.insert(turn, (read, is_flagged));
    }

    fn remove(&mut self, snapshot: &Snapshot, ix: ArticleIx) {
        if snapshot.is_test(ix) {
            return;
        }
        let record = self.strata.entry(snapshot.stratum(ix)).or_default();
        let Some(turn) = turn(snapshot, ix) else {
            return record.unread[usize::from(snapshot.is_flagged(ix))] -= 1;
        };
        record.draws.remove(&turn);
        record.read.remove(&turn);
    }
}

fn turn(snapshot: &Snapshot, ix: ArticleIx) -> Option<Turn> {
    let label = snapshot.first_label(ix)?;
    Some((
        label.at,
        !label.drawn_at_random,
        snapshot.article(ix).id().into(),
    ))
}

impl View for Sampling {
    type Key = ();

    fn build(snapshot: &Snapshot, _: &()) -> Self {
        let mut sampling = Self::default();
        snapshot.all().for_each(|ix| sampling.add(snapshot, ix));
        sampling
    }

    fn update(&mut self, delta: &Delta) -> bool {
        let holds = delta.has_same_thresholds() && delta.has_same_cohorts();
        let Some(changed) = delta.changed().filter(|_| holds) else {
            return false;
        };
        for ix in changed {
            *self.changes.entry(delta.after.language(ix)).or_default() += 1;
            self.remove(&delta.before, ix);
            self.add(&delta.after, ix);
        }
        true
    }
}

impl Sample {
    /// For one language, or for all. It is `None` where nothing was drawn or nothing is unread.
    pub fn estimate(&self, language: Option<Language>) -> Option<Estimate> {
        let wanted = self
            .0
            .iter()
            .filter(|(own, _)| language.is_none_or(|only| only == *own));
        let part = |nth: usize| wanted.clone().map(move |(_, strata)| &strata[nth]);
        let unread = Unread::estimate(part(2));
        (unread.draws > 0 && part(2).any(|stratum| stratum.unread > 0)).then(|| Estimate {
            unread,
            flagged: Unread::estimate(part(1)),
            unflagged: Unread::estimate(part(0)),
        })
    }
}

impl Estimate {
    /// The recall once these are counted in with the `labelled` articles.
    pub fn coverage(self, labelled: Counts) -> Coverage {
        Coverage::new(labelled, self.unread, self.flagged, self.unflagged)
    }

    /// How many labels may change before it is worth estimating again: a fiftieth of its draws, and
    /// no more than a fiftieth of its interval, which is found only to that precision.
    pub fn patience(self) -> usize {
        self.unread.draws.min(self.unread.high - self.unread.low) / 50
    }
}
