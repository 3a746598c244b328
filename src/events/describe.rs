//! An event in words, the same on the screen, in the table and in the report.

use super::{Lead, Measure, Outbreak, Reason, Report, Subject};
use crate::corpus::Language;
use crate::lexicon::Place;
use crate::text::counted;

impl Outbreak {
    /// "Cholera in Haiti".
    pub fn title(&self) -> String {
        let disease = match self.disease {
            Subject::Unknown => "Unnamed disease",
            _ => self.disease.name(),
        };
        let disease = match self.is_animal {
            true => format!("{disease} in animals"),
            false => disease.to_owned(),
        };
        match self.place {
            Subject::Unknown => format!("{disease}, place not stated"),
            Subject::Known(Place::WORLD) => format!("{disease} worldwide"),
            _ => format!("{disease} in {}", self.describe_place()),
        }
    }

    /// "DR Congo", or "DR Congo (North Kivu)" for an event that was split off by that place.
    pub fn describe_place(&self) -> String {
        match self.tracking.split_by() {
            Some(part) => format!("{} ({part})", self.place.name()),
            None => self.place.name().to_owned(),
        }
    }

    /// The disease for a table's cell.
    pub fn describe_disease(&self) -> String {
        format!(
            "{}{}",
            self.disease.name(),
            if self.is_animal { " (animals)" } else { "" }
        )
    }

    /// "severe disease, rising", or nothing.
    pub fn describe_reasons(&self) -> String {
        Vec::from_iter(self.reasons.iter().map(Reason::to_string)).join(", ")
    }

    /// "342 cases and 12 deaths", or nothing.
    pub fn describe_counts(&self) -> String {
        let told = |measure: Measure| {
            Some(counted(
                self.curves.latest(measure)?.value as usize,
                measure.noun(),
            ))
        };
        Vec::from_iter(Measure::ALL.into_iter().filter_map(told)).join(" and ")
    }

    /// "12 articles from 5 independent sources; 2 labelled relevant; 340 cases".
    pub fn describe_support(&self) -> String {
        let articles = counted(self.reports.len(), "article");
        let sources = counted(self.sources, "independent source");
        let labelled = match self.confirmed {
            0 => "none labelled".to_owned(),
            count => format!("{count} labelled relevant"),
        };
        let counts = Some(self.describe_counts()).filter(|it| !it.is_empty());
        let counts = counts
            .map(|counts| format!("; {counts}"))
            .unwrap_or_default();
        let doubt = if self.counts_checked {
            ""
        } else {
            " (unchecked)"
        };
        format!("{articles} from {sources}; {labelled}{counts}{doubt}")
    }

    /// The cases for a table's cell. A question mark follows a count that nobody has checked.
    pub fn describe_cases(&self) -> String {
        let doubt = if self.counts_checked { "" } else { "?" };
        (self.cases).map_or(String::new(), |cases| format!("{cases}{doubt}"))
    }

    /// "Beni, Butembo, Goma and 4 more", or nothing.
    pub fn describe_localities(&self) -> String {
        const SHOWN: usize = 6;
        let all = self.localities();
        let names = Vec::from_iter(all.iter().take(SHOWN).map(|it| it.name.as_str())).join(", ");
        match all.len().saturating_sub(SHOWN) {
            0 => names,
            more => format!("{names} and {more} more"),
        }
    }

    /// What people have noted on its articles, each note once.
    pub fn notes(&self) -> Vec<&str> {
        let mut seen = rustc_hash::FxHashSet::default();
        let notes = self
            .reports
            .iter()
            .filter_map(|report| report.note.as_deref());
        notes.filter(|note| seen.insert(*note)).collect()
    }

    /// "3 in French, 1 in English".
    pub fn describe_languages(&self) -> String {
        let one = |(language, count): &(Language, usize)| format!("{count} in {}", language.name());
        let languages: Vec<String> = self.languages().iter().map(one).collect();
        languages.join(", ")
    }

    /// Who had it first, as a sentence without its full stop.
    pub fn describe_lead(&self) -> String {
        let first = self.first_languages();
        let names: Vec<&str> = first.iter().map(Language::name).collect();
        let names = names.join(" and ");
        match self.lead() {
            _ if first.is_empty() => "No report has a date".to_owned(),
            Lead::Days(0) | Lead::Undated => format!("First in {names}"),
            Lead::Days(1) => format!("First in {names}, 1 day before English"),
            Lead::Days(days) => format!("First in {names}, {days} days before English"),
            Lead::NotInEnglish => format!("First in {names}; not reported in English"),
        }
    }

    /// The same for a column: "fr +5d", or "fr,sw".
    pub fn abridge_lead(&self) -> String {
        let first = self.first_languages();
        let codes: Vec<&str> = first.iter().take(2).map(Language::as_str).collect();
        let others = if first.len() > 2 { "…" } else { "" };
        match self.lead() {
            Lead::Days(days @ 1..) => format!("{}{others} +{days}d", codes.join(",")),
            _ => format!("{}{others}", codes.join(",")),
        }
    }
}

impl Report {
    /// What the article says, in one line of English: "Cholera, Tanzania: Mwanza, 88 cases, 4 deaths".
    pub fn gist(&self) -> String {
        let named = [
            (self.disease.id(), self.disease.name()),
            (self.place.id(), self.place.name()),
        ];
        let topic =
            Vec::from_iter(named.iter().filter(|it| it.0.is_some()).map(|it| it.1)).join(", ");
        let parts = [topic, self.details.to_string()];
        Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(": ")
    }
}
