//! Whether an event is new, or rising against its own past weeks.
//!
//! Rising is EARS C2 on weekly counts of stories: the last week against the mean of seven weeks
//! that end two weeks before it, in standard deviations of those seven. The gap keeps a slow start
//! out of its own baseline.

use std::fmt;

use chrono::NaiveDate;
use serde::Serialize;

use super::Period;
use crate::named::Named;

const BASELINE: std::ops::Range<usize> = 3..10;
/// A younger corpus is judged on the weeks that it has, down to these.
const FEWEST_WEEKS: usize = 3;
const ALARM: f64 = 3.0;
/// Most events have silent weeks behind them. Against those, it takes three stories.
const LEAST_DEVIATION: f64 = 0.75;

/// The most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    New,
    Rising,
    Ongoing,
    Ended,
    Undated,
}

impl Named for Status {
    #[rustfmt::skip]
    fn all() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::New, "new", "First reported in the last seven days"),
            (Self::Rising, "rising", "Older, with far more stories in the last seven days than in its past weeks"),
            (Self::Ongoing, "ongoing", "Reported recently enough that another report would continue it"),
            (Self::Ended, "ended", "Silent for longer than that"),
            (Self::Undated, "undated", "No report has a date"),
        ]
    }
}

impl Status {
    pub(super) fn of(
        span: Option<(NaiveDate, NaiveDate)>,
        c2: Option<f64>,
        silence: u32,
        period: Option<Period>,
    ) -> Self {
        let (Some((first, last)), Some(period)) = (span, period) else {
            return Self::Undated;
        };
        if (period.last - first).num_days() < 7 {
            Self::New
        } else if c2.is_some_and(|c2| c2 > ALARM) {
            Self::Rising
        } else if (period.last - last).num_days() <= silence.into() {
            Self::Ongoing
        } else {
            Self::Ended
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Rising => "rising",
            Self::Ongoing => "ongoing",
            Self::Ended => "ended",
            Self::Undated => "undated",
        }
    }

    pub fn is_alarm(self) -> bool {
        self <= Self::Rising
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Weeks count back from the period's last day. Those before its first are unknown, not silent.
pub(super) fn c2(stories: impl Iterator<Item = NaiveDate>, period: Period) -> Option<f64> {
    let mut weeks = [0.0; BASELINE.end];
    for day in stories {
        let age = usize::try_from((period.last - day).num_days()).ok();
        if let Some(count) = age.and_then(|age| weeks.get_mut(age / 7)) {
            *count += 1.0;
        }
    }
    let covered = usize::try_from((period.last - period.first).num_days() + 1).ok()? / 7;
    let baseline = weeks.get(BASELINE.start..covered.min(BASELINE.end))?;
    let count = baseline.len() as f64;
    let mean = baseline.iter().sum::<f64>() / count;
    let squares: f64 = baseline.iter().map(|week| (week - mean).powi(2)).sum();
    let deviation = (squares / (count - 1.0)).sqrt().max(LEAST_DEVIATION);
    (baseline.len() >= FEWEST_WEEKS).then(|| (weeks[0] - mean) / deviation)
}

#[cfg(test)]
mod tests {
    use super::super::{Outbreak, Report, SILENCE, group};
    use super::*;

    /// An event with so many stories in each week of a corpus, oldest first.
    fn weekly(counts: &[usize]) -> Outbreak {
        let days = (counts.iter().zip(0..)).flat_map(|(&n, week)| vec![7 * week + 3; n]);
        let reports = days.enumerate().map(|(n, day)| Report::on(n, day));
        let day = |day| Report::on(0, day).date.unwrap();
        let (first, last) = (day(0), day(7 * counts.len() as u64 - 1));
        group(reports.collect(), SILENCE, Some(Period { first, last })).remove(0)
    }

    #[test]
    fn c2_skips_two_weeks_and_reads_the_seven_before() {
        // The baseline 2 4 4 4 5 7 9 has mean 5 and variance 32/6.
        let outbreak = weekly(&[50, 2, 4, 4, 4, 5, 7, 9, 40, 40, 12]);
        assert!((outbreak.c2.unwrap() - 7.0 / (32.0_f64 / 6.0).sqrt()).abs() < 1e-9);
        assert_eq!(outbreak.status, Status::Rising);
    }

    #[test]
    fn a_status_follows_the_counts() {
        for (counts, status) in [
            (&[0, 0, 0, 0, 0, 0, 0, 0, 0, 9][..], Status::New),
            (&[9, 9, 9, 9, 9, 9, 9, 9, 9, 9], Status::Ongoing),
            (&[0, 0, 0, 0, 0, 0, 0, 0, 1, 2], Status::Ongoing),
            (&[0, 0, 0, 0, 0, 0, 0, 0, 1, 3], Status::Rising),
            (&[9, 9, 9, 9, 9, 9], Status::Ongoing),
            (&[1, 1, 1, 1, 1, 9], Status::Rising),
            (&[1, 1, 1, 1, 9], Status::Ongoing),
            (&[1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], Status::Ended),
        ] {
            assert_eq!(weekly(counts).status, status, "{counts:?}");
        }
    }
}
