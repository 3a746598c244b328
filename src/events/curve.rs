//! An event's cases and deaths over time.
//!
//! Counts are running totals, so a true curve never falls. It is taken to be the rising run that most
//! stories support, in which a person's figure outweighs any number of the detector's. Every other
//! figure conflicts with it.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;

use super::Report;

const WEIGHT_OF_A_PERSON: usize = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Cases,
    Deaths,
}

/// A figure for one day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub date: Option<NaiveDate>,
    pub measure: Measure,
    pub value: u64,
    /// The first article that gives it, or the first whose label does.
    pub article: usize,
    pub is_checked: bool,
    pub conflicts: bool,
}

/// The points of cases and then those of deaths, each in the order of their days.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curves(pub Vec<Point>);

impl Measure {
    pub const ALL: [Self; 2] = [Self::Cases, Self::Deaths];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Cases => "case",
            Self::Deaths => "death",
        }
    }

    /// More deaths than cases is a misreading of one or the other, so the detector's pair gives neither.
    fn of(self, report: &Report) -> Option<u64> {
        let (cases, deaths) = (report.details.cases, report.details.deaths);
        let is_sound = report.details_checked || cases.is_none() || deaths <= cases;
        [cases, deaths][self as usize].filter(|_| is_sound)
    }
}

impl Curves {
    pub fn of(reports: &[&Report]) -> Self {
        Self(
            Measure::ALL
                .into_iter()
                .flat_map(|measure| points(reports, measure))
                .collect(),
        )
    }

    /// The points that conflict with none.
    pub fn line(&self, measure: Measure) -> impl DoubleEndedIterator<Item = &Point> + Clone {
        self.0
            .iter()
            .filter(move |it| it.measure == measure && !it.conflicts)
    }

    pub fn latest(&self, measure: Measure) -> Option<&Point> {
        self.line(measure).next_back()
    }

    /// The first and last day and the highest figure on the lines, if there are two days to draw between.
    pub fn extent(&self) -> Option<(NaiveDate, NaiveDate, u64)> {
        let dated = || {
            self.0
                .iter()
                .filter_map(|it| Some((it.date?, it.value)).filter(|_| !it.conflicts))
        };
        let (first, last) = (dated().min()?.0, dated().max()?.0);
        (first < last).then_some((first, last, dated().map(|it| it.1).max()?.max(1)))
    }
}

fn points(reports: &[&Report], measure: Measure) -> Vec<Point> {
    let mut claims = BTreeMap::<_, (Point, BTreeSet<usize>)>::new();
    for report in reports {
        let Some(value) = measure.of(report) else {
            continue;
        };
        let (date, article, is_checked) =
            (report.counted_on(), report.article, report.details_checked);
        let point = Point {
            date,
            measure,
            value,
            article,
            is_checked,
            conflicts: true,
        };
        let (kept, stories) = claims
            .entry((date, value))
            .or_insert((point, BTreeSet::new()));
        stories.insert(report.story);
        if is_checked && !kept.is_checked {
            *kept = point;
        }
    }
    let weight = |(point, stories): &(Point, BTreeSet<_>)| {
        stories.len() + usize::from(point.is_checked) * WEIGHT_OF_A_PERSON
    };
    let weights = Vec::from_iter(claims.values().map(weight));
    let mut points = Vec::from_iter(claims.into_values().map(|(point, _)| point));

    // For each figure, the heaviest run that ends at it or below: its weight and its last point.
    let mut best = BTreeMap::<u64, (usize, usize)>::new();
    let (mut previous, mut start) = (vec![None; points.len()], 0);
    for day in points.chunk_by(|a, b| a.date == b.date) {
        // The highest comes first, so that no two figures of one day join a run.
        for nth in (start..start + day.len()).rev() {
            let value = points[nth].value;
            let before = best.range(..=value).next_back().map(|(_, &run)| run);
            let total = before.map_or(0, |run| run.0) + weights[nth];
            previous[nth] = before.map(|run| run.1);
            let outweighed = Vec::from_iter(
                best.range(value..)
                    .take_while(|it| it.1.0 < total)
                    .map(|it| *it.0),
            );
            outweighed.iter().for_each(|value| _ = best.remove(value));
            best.insert(value, (total, nth));
        }
        start += day.len();
    }
    let last = best.values().next_back().map(|run| run.1);
    for nth in std::iter::successors(last, |&nth| previous[nth]) {
        points[nth].conflicts = false;
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Details;

    /// Each claim is a day, a number of cases, and whether a person gave it.
    fn line(claims: &[(u64, u64, bool)]) -> Vec<u64> {
        let report = |(nth, &(day, cases, details_checked))| Report {
            details: Details {
                cases: Some(cases),
                ..Details::default()
            }
            .into(),
            details_checked,
            ..Report::on(nth, day)
        };
        let reports = Vec::from_iter(claims.iter().enumerate().map(report));
        let curves = Curves::of(&Vec::from_iter(&reports));
        curves.line(Measure::Cases).map(|it| it.value).collect()
    }

    #[test]
    fn stray_figures_leave_the_curve() {
        let claims = [
            (0, 10, false),
            (1, 9000, false),
            (2, 30, false),
            (3, 4, false),
            (4, 50, false),
            (4, 45, false),
        ];
        assert_eq!(line(&claims), [10, 30, 50]);
    }

    #[test]
    fn a_persons_figure_outweighs_the_detectors_and_later_ones_build_on_it() {
        assert_eq!(
            line(&[
                (0, 80, false),
                (1, 90, false),
                (1, 20, true),
                (2, 35, false)
            ]),
            [20, 35]
        );
    }
}
