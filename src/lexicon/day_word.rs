//! The words that name a day, or that say how a count stands to one.

use serde::Deserialize;

/// A key in a lexicon's `[days]` table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DayWord {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
    Today,
    Yesterday,
    TwoDaysAgo,
    /// It stands before a day that opens a period, as "since" does.
    SinceBefore,
    SinceAfter,
    /// It stands before a day that ends a period, as "as of" does.
    UntilBefore,
    UntilAfter,
    /// It stands inside a date, as "de" does in "5 de junio de 2024".
    Joiners,
    /// It hides the words inside it, as "USA Today" does.
    NotDays,
}

impl DayWord {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Monday => "monday",
            Self::Tuesday => "tuesday",
            Self::Wednesday => "wednesday",
            Self::Thursday => "thursday",
            Self::Friday => "friday",
            Self::Saturday => "saturday",
            Self::Sunday => "sunday",
            Self::Today => "today",
            Self::Yesterday => "yesterday",
            Self::TwoDaysAgo => "two_days_ago",
            Self::SinceBefore => "since_before",
            Self::SinceAfter => "since_after",
            Self::UntilBefore => "until_before",
            Self::UntilAfter => "until_after",
            Self::Joiners => "joiners",
            Self::NotDays => "not_days",
        }
    }

    pub fn is_weekday(self) -> bool {
        self <= Self::Sunday
    }

    /// Whether it names a day by itself.
    pub fn is_name(self) -> bool {
        self <= Self::TwoDaysAgo
    }

    /// How many days ago the day that it names last came, seen from a day of the week.
    pub fn days_before(self, now: chrono::Weekday) -> Option<u32> {
        match self {
            _ if self.is_weekday() => Some((7 + now.num_days_from_monday() - self as u32) % 7),
            Self::Today => Some(0),
            Self::Yesterday => Some(1),
            Self::TwoDaysAgo => Some(2),
            _ => None,
        }
    }
}
