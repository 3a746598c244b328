//! Dates as people and programs spell them. The day is taken as written, in any time zone.

use std::sync::LazyLock;

use chrono::{DateTime, Days, NaiveDate};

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

/// How the months begin in English, French, German, Spanish, Portuguese, Italian, Dutch,
/// Indonesian, Polish, Russian and Greek.
const MONTHS: [&str; 12] = [
    "jan ene gen sty янв ιαν",
    "feb fév fev lut фев φεβ",
    "mar mär mrz maa mrt мар μαρ",
    "apr avr abr kwi апр απρ",
    "may mai mag mei maj май мая μαι",
    "jun juin giu cze июн ιουν",
    "jul juil lug lip июл ιουλ",
    "aug aoû ago agu sie авг αυγ",
    "sep set wrz сен σεπ",
    "oct okt out ott paź окт οκτ",
    "nov lis marras ноя νοε",
    "dec déc dez dic des gru дек δεκ",
];

pub fn parse(written: &str) -> Option<Spelled> {
    let written = written.trim();
    let iso = |start: &str| {
        let of_week = || NaiveDate::parse_from_str(start, "%G-W%V-%u");
        start.parse().or_else(|_| of_week()).ok()
    };
    if let Some(date) = (written.get(..10).and_then(iso)).or_else(|| from_number(written)) {
        return plausible(date).map(Spelled::plain);
    }
    let text = without_time(&fold(written));
    // Beside a date in figures, "mardi" is no March.
    let has_year = |text: &str| numbers_in(text).iter().any(|number| number.len() == 4);
    let is_in_figures = |word: &&str| {
        let is_figures = numbers_in(word).len() == 3 && !word.contains(char::is_alphabetic);
        is_figures && has_year(word) == has_year(&text)
    };
    let first = text.split(' ').find(|word| !numbers_in(word).is_empty());
    if let Some(word) = first.filter(is_in_figures) {
        return from_figures(word);
    }
    // The last month named, since a weekday may come first and look like one: "mar. 5 nov."
    let mut words = text.rsplit(|c: char| !c.is_alphabetic());
    let Some(month) = words.find_map(month_named) else {
        return from_figures(&text);
    };
    // These are Croatian, which ends its dates with a stop, for the month before the Polish one.
    let is_croatian = text.contains(". listopada") && text.ends_with('.') && !text.ends_with("r.");
    if is_croatian || text.contains("lipnja") {
        return None;
    }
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
    let date = |year, month: &str, day| date(year, month.parse().ok()?, day);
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

fn date(year: &str, month: u32, day: &str) -> Option<NaiveDate> {
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (2, short @ 0..70) => 2000 + short,
        (2, short) => 1900 + short,
        (_, full) => full,
    };
    plausible(NaiveDate::from_ymd_opt(year, month, day.parse().ok()?)?)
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
        13 => unix(number / 1000),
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

/// From the end, since Finnish "marraskuu" only begins like March.
fn month_named(word: &str) -> Option<u32> {
    static FOLDED: LazyLock<[String; 12]> = LazyLock::new(|| MONTHS.map(fold));
    let begins = |stems: &String| stems.split(' ').any(|stem| word.starts_with(stem));
    Some(FOLDED.iter().rposition(begins)? as u32 + 1)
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
