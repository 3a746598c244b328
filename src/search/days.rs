//! The days that filters such as `since:` name.

use anyhow::{Context, Result};
use chrono::{Days, Local, NaiveDate};

use crate::project::Snapshot;

/// The first and last day of `2014`, `2014-03` or `2014-03-23`; or the day `30d` or `8w` ago.
pub fn parse_days(written: &str, now: NaiveDate) -> Result<(NaiveDate, NaiveDate)> {
    let ago = |unit, days: u64| {
        let count: u64 = written.strip_suffix(unit)?.parse().ok()?;
        let day = now.checked_sub_days(Days::new(count.checked_mul(days)?))?;
        Some((day, day))
    };
    let on_calendar = || {
        let day = written.split(['T', ' ']).next()?;
        let parts = day.split(['-', '/', '.']).map(|part| part.parse().ok());
        let parts: Vec<u32> = parts.collect::<Option<_>>()?;
        let year = i32::try_from(parts[0])
            .ok()
            .filter(|year| (1000..=9999).contains(year))?;
        let on = |month, day| NaiveDate::from_ymd_opt(year, month, day);
        match parts[1..] {
            [] => on(1, 1).zip(on(12, 31)),
            [month] => on(month, 1).zip((28..=31).rev().find_map(|day| on(month, day))),
            [month, day] => on(month, day).map(|day| (day, day)),
            _ => None,
        }
    };
    (ago('d', 1).or_else(|| ago('w', 7)).or_else(on_calendar)).with_context(|| {
        format!("{written:?} is not a date: write 2014-03-23, 2014-03, 2014, 30d or 8w")
    })
}

/// The day of the newest article, from which `30d` counts back. Dates in the future do not move it.
pub fn newest_day(snapshot: &Snapshot) -> NaiveDate {
    let today = Local::now().date_naive();
    let dates = snapshot.all().filter_map(|ix| snapshot.article(ix).date());
    dates.filter(|&date| date <= today).max().unwrap_or(today)
}
