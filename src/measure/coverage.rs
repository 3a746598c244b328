//! The detector's recall over a whole corpus, of which only a part has been read.
//!
//! Labelling what the detector likes flatters its recall, since its misses stay unread. Here the
//! relevant articles that random draws imply are added to the labelled ones, on both sides.

use serde::Serialize;

use super::{Counts, Interval, Unread};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Coverage {
    /// Relevant articles that nobody has read.
    pub unread: Unread,
    /// `None` until a relevant article has been labelled.
    pub recall: Option<f64>,
    /// From the most misses and the fewest finds that the draws allow, to the reverse.
    pub recall_interval: Option<Interval>,
}

/// An interval of recall that is wider than this says too little to stand in for the measured one.
const TELLING_WIDTH: f64 = 0.4;

impl Coverage {
    /// `flagged` and `unflagged` are estimated apart, from the same draws as `unread`, and need not
    /// add up to it. They only say how it is divided, so that the recall agrees with it.
    pub fn new(labelled: Counts, unread: Unread, flagged: Unread, unflagged: Unread) -> Self {
        let recall = |found: usize, missed: usize| {
            labelled.recall()?;
            let whole = Counts {
                found: labelled.found + found,
                missed: labelled.missed + missed,
                ..labelled
            };
            whole.recall()
        };
        let parts = flagged.likeliest + unflagged.likeliest;
        let found = (unread.likeliest * flagged.likeliest + parts / 2) / parts.max(1);
        let found = found.min(flagged.high);
        let missed = unread.likeliest - found;
        let most = |part: Unread, likeliest: usize| part.high.min(unread.high).max(likeliest);
        let low = recall(flagged.low.min(found), most(unflagged, missed));
        let high = recall(most(flagged, found), unflagged.low.min(missed));
        Self {
            unread,
            recall: recall(found, missed),
            recall_interval: low.zip(high).map(|(low, high)| Interval { low, high }),
        }
    }

    /// Whether enough has been drawn for its recall to be shown in place of that on the labels.
    pub fn is_telling(&self) -> bool {
        (self.recall_interval).is_some_and(|ends| ends.high - ends.low <= TELLING_WIDTH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_recall_counts_in_exactly_the_unread_that_are_shown() {
        let about = |likeliest, high| Unread {
            likeliest,
            low: 0,
            high,
            draws: 3,
        };
        let labelled = Counts {
            found: 12,
            missed: 5,
            ..Counts::default()
        };
        let coverage = Coverage::new(labelled, about(38, 300), about(0, 4), about(88, 400));
        assert_eq!(coverage.recall, Some(12.0 / (12.0 + 5.0 + 38.0)));
        assert_eq!(coverage.recall_interval.unwrap().low, 12.0 / 317.0);
        assert!(!coverage.is_telling());
    }
}
