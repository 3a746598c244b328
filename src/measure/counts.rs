//! The four outcomes of a detector's answer, and the figures made from them.

use std::iter::Sum;
use std::ops::Add;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Interval;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Found,
    FalseAlarm,
    Missed,
    Rejected,
}

impl Outcome {
    pub fn of(relevant: bool, flagged: bool) -> Self {
        match (relevant, flagged) {
            (true, true) => Self::Found,
            (false, true) => Self::FalseAlarm,
            (true, false) => Self::Missed,
            (false, false) => Self::Rejected,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::FalseAlarm => "false alarm",
            Self::Missed => "missed",
            Self::Rejected => "rightly passed over",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Precision,
    Recall,
    F1,
    F2,
}

impl Figure {
    pub const ALL: [Self; 4] = [Self::Precision, Self::Recall, Self::F1, Self::F2];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Precision => "precision",
            Self::Recall => "recall",
            Self::F1 => "F1",
            Self::F2 => "F2",
        }
    }
}

/// A figure is `None` where it would divide by nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub found: usize,
    pub false_alarms: usize,
    pub missed: usize,
    pub rejected: usize,
}

impl Counts {
    pub fn count(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Found => self.found += 1,
            Outcome::FalseAlarm => self.false_alarms += 1,
            Outcome::Missed => self.missed += 1,
            Outcome::Rejected => self.rejected += 1,
        }
    }

    pub fn total(&self) -> usize {
        self.relevant() + self.false_alarms + self.rejected
    }

    pub fn relevant(&self) -> usize {
        self.found + self.missed
    }

    pub fn flagged(&self) -> usize {
        self.found + self.false_alarms
    }

    pub fn precision(&self) -> Option<f64> {
        share(self.found, self.flagged())
    }

    pub fn recall(&self) -> Option<f64> {
        share(self.found, self.relevant())
    }

    pub fn f1(&self) -> Option<f64> {
        self.f(1)
    }

    pub fn f2(&self) -> Option<f64> {
        self.f(2)
    }

    fn f(&self, beta: usize) -> Option<f64> {
        let hits = (1 + beta * beta) * self.found;
        share(hits, hits + beta * beta * self.missed + self.false_alarms)
    }

    pub fn figure(&self, figure: Figure) -> Option<f64> {
        match figure {
            Figure::Precision => self.precision(),
            Figure::Recall => self.recall(),
            Figure::F1 => self.f1(),
            Figure::F2 => self.f2(),
        }
    }

    pub fn precision_interval(&self) -> Option<Interval> {
        Interval::wilson(self.found, self.flagged())
    }

    pub fn recall_interval(&self) -> Option<Interval> {
        Interval::wilson(self.found, self.relevant())
    }
}

/// A share in three cells, as the papers print it: `.72`, `1.0`, or a dash where there is none.
pub fn printed(share: Option<f64>) -> String {
    match share.map(|share| format!("{share:.2}")) {
        None => "  –".into(),
        Some(whole) if whole == "1.00" => "1.0".into(),
        Some(zero) if zero == "-0.00" => ".00".into(),
        Some(part) => part.replacen("0.", ".", 1),
    }
}

fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(8))?;
        map.serialize_entry("tp", &self.found)?;
        map.serialize_entry("fp", &self.false_alarms)?;
        map.serialize_entry("fn", &self.missed)?;
        map.serialize_entry("tn", &self.rejected)?;
        for figure in Figure::ALL {
            map.serialize_entry(&figure.as_str().to_lowercase(), &self.figure(figure))?;
        }
        map.end()
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            found: self.found + other.found,
            false_alarms: self.false_alarms + other.false_alarms,
            missed: self.missed + other.missed,
            rejected: self.rejected + other.rejected,
        }
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

impl FromIterator<Outcome> for Counts {
    fn from_iter<I: IntoIterator<Item = Outcome>>(outcomes: I) -> Self {
        let mut counts = Self::default();
        outcomes
            .into_iter()
            .for_each(|outcome| counts.count(outcome));
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn f2_weighs_recall_by_the_square_of_beta() {
        let counts = Counts {
            found: 6,
            false_alarms: 6,
            missed: 2,
            rejected: 9,
        };
        let (p, r) = (0.5, 0.75);
        assert_eq!((counts.precision(), counts.recall()), (Some(p), Some(r)));
        assert!((counts.f2().unwrap() - 5.0 * p * r / (4.0 * p + r)).abs() < 1e-12);
        assert_eq!(Counts::default().f1(), None);
    }
}
