//! The calendars that the press counts its days in.

use std::ops::Range;

use chrono::{Datelike, NaiveDate};
use icu_calendar::cal::{EthiopianEraStyle, Hijri};
use icu_calendar::{Date, Iso};

use crate::corpus::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calendar {
    Gregorian,
    Buddhist,
    Persian,
    Hijri,
    Ethiopian,
}

impl Calendar {
    /// The one that a language's press uses beside the Gregorian, or else that.
    pub fn of(language: Language) -> Self {
        match language.as_str() {
            "km" | "lo" | "th" => Self::Buddhist,
            "ckb" | "fa" | "ps" => Self::Persian,
            "ar" => Self::Hijri,
            "am" => Self::Ethiopian,
            _ => Self::Gregorian,
        }
    }

    /// The years that news may name. Any other four digits are a number.
    pub fn years(self) -> Range<u32> {
        match self {
            Self::Gregorian => 1900..2100,
            Self::Buddhist => 2480..2600,
            Self::Persian => 1370..1430,
            Self::Hijri => 1410..1475,
            Self::Ethiopian => 1980..2045,
        }
    }

    /// The Gregorian day that a day of this calendar is.
    pub fn day(self, year: i32, month: u8, day: u8) -> Option<NaiveDate> {
        let iso = match self {
            Self::Gregorian => return NaiveDate::from_ymd_opt(year, month.into(), day.into()),
            Self::Buddhist => (Date::try_new_buddhist(year, month, day).ok()?).to_calendar(Iso),
            Self::Persian => (Date::try_new_persian(year, month, day).ok()?).to_calendar(Iso),
            Self::Hijri => {
                Date::try_new_hijri_with_calendar(year, month, day, Hijri::new_umm_al_qura())
                    .ok()?
                    .to_calendar(Iso)
            }
            Self::Ethiopian => {
                Date::try_new_ethiopian(EthiopianEraStyle::AmeteMihret, year, month, day)
                    .ok()?
                    .to_calendar(Iso)
            }
        };
        let (month, day) = (iso.month().ordinal, iso.day_of_month().0);
        NaiveDate::from_ymd_opt(iso.year().extended_year(), month.into(), day.into())
    }

    /// The last time that such a day came, up to `now`.
    pub fn latest(self, month: u8, day: u8, now: NaiveDate) -> Option<NaiveDate> {
        let about = match self {
            Self::Gregorian => now.year(),
            Self::Buddhist => now.year() + 543,
            Self::Persian => now.year() - 621,
            Self::Hijri => (now.year() - 621) * 33 / 32,
            Self::Ethiopian => now.year() - 7,
        };
        let years = (about - 2..=about + 1).rev();
        let mut days = years.filter_map(|year| self.day(year, month, day));
        days.find(|&it| it <= now)
    }

    /// The calendar of a year in a text that uses this one beside the Gregorian. The Ethiopian years
    /// look like the Gregorian ones, so one is Ethiopian only if it is known to have begun by `now`.
    pub fn of_year(self, year: u32, now: Option<NaiveDate>) -> Option<Self> {
        let has_begun = || {
            let days = self.day(year as i32, 1, 1).zip(now);
            days.is_some_and(|(first, now)| first <= now)
        };
        match self.years().contains(&year) && (self != Self::Ethiopian || has_begun()) {
            true => Some(self),
            false => Some(Self::Gregorian).filter(|it| it.years().contains(&year)),
        }
    }

    /// The Gregorian year that the middle of such a year lies in.
    pub fn common_year(self, year: u32, now: Option<NaiveDate>) -> Option<u32> {
        let middle = self.of_year(year, now)?.day(year as i32, 7, 1)?;
        Some(middle.year() as u32)
    }
}
