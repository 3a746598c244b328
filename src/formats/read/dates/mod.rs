//! Dates as people and programs spell them. The day is taken as written, in any time zone.

mod months;

use chrono::{DateTime, Days, NaiveDate};

use crate::calendar::Calendar;
use crate::corpus::Language;
use crate::lexicon::Month;
use crate::named::Named;
use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    Dmy,
    Mdy,
    Ymd,
}

impl Named for DateOrder {
    #[rustfmt::skip]
    fn all() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::Dmy, "dmy", "Day, month, year"),
            (Self::Mdy, "mdy", "Month, day, year"),
            (Self::Ymd, "ymd", "Year, month, day"),
        ]
    }
}

impl DateOrder {
    const ALL: [Self; 3] = [Self::Dmy, Self::Mdy, Self::Ymd];
}

/// What a written date means in each order. At least one gives a real day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelled([Option<NaiveDate>; DateOrder::ALL.len()]);

impl Spelled {
    fn plain(date: NaiveDate) -> Self {
        Self([Some(date); DateOrder::ALL.len()])
    }

    pub fn readings(self) -> impl Iterator<Item = (DateOrder, NaiveDate)> {
        let all = DateOrder::ALL.into_iter().zip(self.0);
        all.filter_map(|(order, date)| Some((order, date?)))
    }

    /// The day in `order` or, without one, if it can be read in one way only.
    pub fn day(self, order: Option<DateOrder>) -> Option<NaiveDate> {
        let mut dates = self.0.into_iter().flatten();
        match order {
            Some(order) => self.0[order as usize],
            // A mistyped 31-02-24 is no day in 2031.
            None if self.0[..2] == [None; 2] => None,
            None => dates
                .next()
                .filter(|&first| dates.all(|date| date == first)),
        }
    }

    /// The order that it shows its file to have, as 25/02/2024 does.
    pub fn telling(self) -> Option<DateOrder> {
        let mut orders = self.readings().map(|(order, _)| order);
        let only = orders.next().filter(|_| orders.next().is_none());
        only.filter(|&order| order != DateOrder::Ymd)
    }
}

/// No date is written with more bytes.
const LONGEST: usize = 200;

pub fn parse(written: &str) -> Option<Spelled> {
    parse_in(written, Language::UNKNOWN)
}

/// `language` settles the name of a month that languages disagree about.
pub fn parse_in(written: &str, language: Language) -> Option<Spelled> {
    let written = Some(written.trim()).filter(|written| written.len() <= LONGEST)?;
    let iso = |start: &str| {
        let of_week = || NaiveDate::parse_from_str(start, "%G-W%V-%u");
        start.parse().or_else(|_| of_week()).ok()
    };
    let certain = (written.get(..10).and_then(iso)).or_else(|| from_number(written));
    if let Some(date) = certain.and_then(plausible) {
        return Some(Spelled::plain(date));
    }
    let text = without_time(&fold(written));
    // Beside a date in figures, "mar." is Tuesday and no March.
    let has_year = |text: &str| numbers_in(text).iter().any(|number| number.len() == 4);
    let is_in_figures = |word: &&str| {
        let is_figures = numbers_in(word).len() == 3 && !word.contains(char::is_alphabetic);
        is_figures && has_year(word) == has_year(&text)
    };
    let first = text.split(' ').find(|word| !numbers_in(word).is_empty());
    if let Some(word) = first.filter(is_in_figures) {
        return from_figures(word);
    }
    // A weekday or a place may look like a month, so the words between the numbers come first.
    let is_digit = |c: char| c.is_ascii_digit();
    let (first, last) = (text.find(is_digit)?, text.rfind(is_digit)?);
    let mut between = text[first..last]
        .split(is_digit)
        .filter(|words| !words.is_empty());
    let named = |words: &str| months::last_in(words, language);
    let Some(month) = between
        .next()
        .and_then(named)
        .or_else(|| named(&text[..first]))
        .or_else(|| between.find_map(named))
    else {
        return from_figures(&text);
    };
    let month = month?;
    let date = match numbers_in(&text)[..] {
        [year, day, ..] | [day, year, ..] if year.len() == 4 => date(year, month, day),
        // A time such as 10.30 may come first.
        [_, _, day, year] if year.len() == 4 => date(year, month, day),
        [day, year, ..] if !has_year(&text) => date(year, month, day),
        _ => None,
    };
    date.map(Spelled::plain)
}

fn from_figures(text: &str) -> Option<Spelled> {
    let date = |year, month: &str, day| {
        let month = Month {
            calendar: Calendar::Gregorian,
            number: month.parse().ok()?,
        };
        date(year, month, day).or_else(|| in_hijri_years(year, month.number, day))
    };
    let [first, second, third, ..] = numbers_in(text)[..] else {
        return None;
    };
    if first.len() == 4 {
        return date(first, second, third).map(Spelled::plain);
    }
    // No country that writes dots puts the month first.
    if text.contains(&format!("{first}.")) {
        return date(third, second, first).map(Spelled::plain);
    }
    let may_open_with_year = text.contains('-') && [first, second, third].map(str::len) == [2; 3];
    let spelled = Spelled([
        date(third, second, first),
        date(third, first, second),
        date(first, second, third).filter(|_| may_open_with_year),
    ]);
    spelled.readings().next()?;
    let certain = spelled.day(None).filter(|_| spelled.telling().is_none());
    Some(certain.map_or(spelled, Spelled::plain))
}

fn numbers_in(text: &str) -> Vec<&str> {
    let runs = text.split(|c: char| !c.is_ascii_digit());
    runs.filter(|digits| !digits.is_empty()).collect()
}

fn date(year: &str, month: Month, day: &str) -> Option<NaiveDate> {
    let (calendar, year) = match (month.calendar, year.len(), year.parse::<i32>().ok()?) {
        (Calendar::Gregorian, 2, short @ 0..70) => (month.calendar, 2000 + short),
        (Calendar::Gregorian, 2, short) => (month.calendar, 1900 + short),
        (Calendar::Gregorian, _, year @ 2400..2700) => (Calendar::Buddhist, year),
        (calendar, _, year) => (calendar, year),
    };
    plausible(calendar.day(year, month.number, day.parse().ok()?)?)
}

/// The Persian and the Islamic year are over forty apart, so news is in the one that gives the later
/// day which has come.
fn in_hijri_years(year: &str, month: u8, day: &str) -> Option<NaiveDate> {
    let (year, day) = (
        year.parse()
            .ok()
            .filter(|year| (1370..1500).contains(year))?,
        day.parse().ok()?,
    );
    let year_starts = |calendar: &Calendar| {
        calendar
            .day(year, 1, 1)
            .filter(|&start| !is_far_ahead(start))
    };
    let calendars = [Calendar::Persian, Calendar::Hijri].into_iter();
    let calendar = calendars
        .filter(|it| year_starts(it).is_some())
        .max_by_key(year_starts)?;
    calendar.day(year, month, day)
}

/// Whether a day is more than a year away, and so no day of publication.
pub fn is_far_ahead(date: NaiveDate) -> bool {
    static TODAY: std::sync::LazyLock<NaiveDate> =
        std::sync::LazyLock::new(|| chrono::Utc::now().date_naive());
    (date - *TODAY).num_days() > 366
}

/// The date, if it can be read in one way only.
pub fn certain(written: &str) -> Option<NaiveDate> {
    parse(written)?.day(None)
}

fn plausible(date: NaiveDate) -> Option<NaiveDate> {
    (1800..2200)
        .contains(&chrono::Datelike::year(&date))
        .then_some(date)
}

/// 20240131 with or without a time, a spreadsheet's count of days, or Unix time.
fn from_number(written: &str) -> Option<NaiveDate> {
    let (digits, rest) = written.split_at(written.find(['.', ',', 'T']).unwrap_or(written.len()));
    let number: u64 = digits.parse().ok()?;
    let unix = |seconds| Some(DateTime::from_timestamp(seconds as i64, 0)?.date_naive());
    match digits.len() {
        8 | 12 | 14 => NaiveDate::parse_from_str(&digits[..8], "%Y%m%d").ok(),
        _ if rest.chars().skip(1).any(|c| !c.is_ascii_digit()) => None,
        5 => NaiveDate::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(number)),
        9 | 10 => unix(number),
        // Thousandths, millionths and billionths of a second.
        13 | 16 | 19 => unix(digits[..10].parse().ok()?),
        _ => None,
    }
}

/// Takes out `14:05:00`, `14h05`, `2 pm` and `+0100`, wherever they stand.
fn without_time(text: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut kept: Vec<&str> = Vec::new();
    for word in text.split_whitespace() {
        let unit = word.trim_matches(|c: char| is_digit(c) || ",.".contains(c));
        let is_unit = matches!(unit, "am" | "pm" | "a.m" | "p.m" | "h" | "uhr");
        let is_zone = word.starts_with(['+', '-']) && word.len() > 1;
        if is_unit && !word.starts_with(is_digit) {
            kept.pop_if(|hour| hour.len() <= 2 && hour.chars().all(is_digit));
        } else if let Some((before, _)) = word.split_once(':').filter(|_| !is_zone) {
            kept.push(before.trim_end_matches(is_digit));
        } else if !is_unit && !is_zone {
            kept.push(word);
        }
    }
    kept.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_day_in_many_spellings() {
        for written in [
            "2024-03-05",
            "2024-03-05T23:30:00-08:00",
            "2024/3/5 14:00",
            "2024.03.05",
            "5.3.2024",
            "05.03.24",
            "5. 3. 2024",
            "20240305",
            "20240305T101500Z",
            "45356",
            "45356.5",
            "1709640000",
            "1709640000000",
            "March 5th, 2024",
            "5-Mar-24",
            "Tue, 05 Mar 2024 10:00:00 +0100",
            "Tue Mar 05 10:00:00 +0000 2024",
            "5 de marzo de 2024",
            "5 марта 2024 г.",
            "5 Μαρτίου 2024",
            "2024年3月5日",
            "2024-W10-2",
            "05-MAR-24 10.03.15 AM",
            "05-MAR-24 10.30.00.000000 AM",
            "5. 3. 24 10.05.15",
            "Tue, 05 Mar 24 10:00:00 UTC+2",
            "5 Maret 2024 10.05.15",
            "Mardi 5.3.2024",
            "10h30, 5 mars 2024",
            "10.30, 5 March 2024",
            "5. März 2024, 10 Uhr",
            "5 Mar 24 10:00 AM -0500",
            "5 March 2024, Mayotte",
            "5 mars 2024, mardi",
            "mar. 5 mars 2024",
            "5 مارس 2024",
            "٥ آذار ٢٠٢٤",
            "5 березня 2024 р.",
            "5 Mart 2024 Salı",
            "5 Machi 2024",
            "5 มีนาคม 2567",
            "5 มี.ค. 2567",
            "2567-03-05",
            "۱۵ اسفند ۱۴۰۲",
            "1402/12/15",
            "24 شعبان 1445 هـ",
            "1445/08/24",
            "የካቲት 26 2016",
            "5 במרץ 2024",
            "1709640000000000000",
        ] {
            let expected = NaiveDate::from_ymd_opt(2024, 3, 5).map(Spelled::plain);
            assert_eq!(parse(written), expected, "{written}");
        }
    }

    #[test]
    fn figures_are_read_in_every_order_that_gives_a_day() {
        for (written, expected) in [
            ("01/02/2024", "2024-02-01 2024-01-02"),
            ("13/02/2024", "2024-02-13"),
            ("2/13/24 9:00 PM", "2024-02-13"),
            ("martes, 25/06/2024", "2024-06-25"),
            ("10h30 25/06/2024", "2024-06-25"),
            ("24-03-05", "2005-03-24 2024-03-05"),
        ] {
            let days = parse(written)
                .unwrap()
                .readings()
                .map(|(_, day)| day.to_string());
            assert_eq!(Vec::from_iter(days).join(" "), expected, "{written}");
        }
        assert_eq!(certain("31-02-24"), None);
        for (language, day) in [("pl", "2024-11-05"), ("hr", "2024-10-05")] {
            let date = parse_in("5 listopada 2024", language.parse().unwrap());
            assert_eq!(date.and_then(|it| it.day(None)), day.parse().ok());
        }
        for (written, day) in [
            ("5 janvier 2024, mardi", "2024-01-05"),
            ("12 January 2024, Mayotte", "2024-01-12"),
        ] {
            assert_eq!(certain(written), day.parse().ok());
        }
        assert_eq!(certain("5. marraskuuta 2024"), "2024-11-05".parse().ok());
    }

    #[test]
    fn what_is_no_day_is_not_made_one() {
        for written in [
            "yesterday",
            "2024",
            "March 2024",
            "2024-02-30",
            "31/31/2024",
            "7",
            "March 5, 10 am",
            "5. listopada 2024.",
        ] {
            assert_eq!(parse(written), None, "{written}");
        }
    }
}
