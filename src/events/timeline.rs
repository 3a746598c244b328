//! An event's reports counted in equal stretches of time.

use chrono::{Days, NaiveDate};

use super::Outbreak;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    /// The day of the first report, which lies in the first stretch.
    pub first: NaiveDate,
    start: NaiveDate,
    /// Days in each stretch: one, or whole weeks.
    pub step: u64,
    pub counts: Vec<usize>,
}

impl Timeline {
    /// In at most `most` stretches, from the first report to the last or, while the event has
    /// not ended, to `now`. None if no report has a date.
    pub fn of(outbreak: &Outbreak, now: Option<NaiveDate>, most: usize) -> Option<Self> {
        let now = now.filter(|_| outbreak.status < super::Status::Ended);
        let (first, end) = (outbreak.first?, outbreak.last.max(now)?);
        let days = (end - first).num_days() as u64 + 1;
        let step = match days.div_ceil(most.max(1) as u64) {
            1 => 1,
            longer => longer.next_multiple_of(7),
        };
        // The last stretch is a whole one, or every event would seem to be fading.
        let stretches = days.div_ceil(step);
        let start = end.checked_sub_days(Days::new(stretches * step - 1))?;
        // The reports are in the order of their dates, so a large event takes no pass over them.
        let before = |stretch: u64| {
            let is_before = |date: NaiveDate| (date - start).num_days() < (stretch * step) as i64;
            outbreak
                .reports
                .partition_point(|report| report.date.is_some_and(is_before))
        };
        let counts = (0..stretches)
            .map(|stretch| before(stretch + 1) - before(stretch))
            .collect();
        Some(Self {
            first,
            start,
            step,
            counts,
        })
    }

    pub fn peak(&self) -> usize {
        self.counts.iter().copied().max().unwrap_or_default()
    }

    /// The first day of a stretch.
    pub fn day(&self, stretch: usize) -> NaiveDate {
        self.start + Days::new(stretch as u64 * self.step)
    }

    pub fn end(&self) -> NaiveDate {
        self.day(self.counts.len()) - Days::new(1)
    }

    /// "day", "week" or "4 weeks".
    pub fn unit(&self) -> String {
        match self.step {
            1 => "day".to_owned(),
            7 => "week".to_owned(),
            days => format!("{} weeks", days / 7),
        }
    }

    /// A character a stretch; a dot for one without reports.
    pub fn sparkline(&self) -> String {
        const BARS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        // A lone report is a low bar, not a peak.
        let top = self.peak().max(4);
        let bar = |&count: &usize| BARS[(8 * count).div_ceil(top)];
        self.counts.iter().map(bar).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Report, SILENCE, group};
    use super::*;

    #[test]
    fn every_report_is_counted_at_every_width() {
        let reports = [0, 0, 1, 30, 100].into_iter().enumerate();
        let reports = reports.map(|(n, day)| Report::on(n, day)).collect();
        let outbreak = &group(reports, SILENCE, None)[0];
        for most in 1..120 {
            let timeline = Timeline::of(outbreak, None, most).unwrap();
            assert!(timeline.counts.len() <= most);
            assert_eq!(timeline.counts.iter().sum::<usize>(), 5);
            assert_eq!(Some(timeline.end()), outbreak.last);
        }
        let weekly = Timeline::of(outbreak, None, 20).unwrap();
        assert_eq!(weekly.sparkline(), "▆···▂·········▂");
    }
}
