//! An article's language, date and source, and how the log amends them.
//!
//! An article's row never changes. What another copy or a later file knows about it is an entry of
//! the log, so it reaches open workbenches and other copies as labels do.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Change, Entry, LatestEntries, subject};
use crate::corpus::{Document, Language};

/// As a fact, it is one version of the particulars that some file or copy gave. Its subject is the
/// article's id and a hash of the version, so that all versions stand side by side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Particulars {
    pub language: Language,
    pub language_guessed: bool,
    pub url: Option<String>,
    pub source: Option<String>,
    pub date: Option<NaiveDate>,
    pub country: Option<String>,
}

crate::fact!(Particulars, "particulars", Article, Some("article detail"));

/// A person's correction of an article's language. Its subject is the article's id.
#[derive(Serialize, Deserialize)]
pub struct LanguageCorrection(pub Language);

crate::fact!(
    LanguageCorrection,
    "language",
    Article,
    Some("language correction")
);

/// A correction of any other particular. Its subject is the article's id and the particular's name.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Correction {
    Url(String),
    Source(String),
    Date(NaiveDate),
    Country(String),
}

crate::fact!(Correction, "correction", Article, Some("correction"));

/// A particular that two versions both state, and state differently.
pub(super) struct Difference {
    pub name: &'static str,
    pub ours: String,
    pub theirs: String,
    /// The change that makes their value stand.
    pub correction: Change,
}

impl Particulars {
    pub fn of(document: &Document) -> Self {
        Self {
            language: document.language,
            language_guessed: document.language_guessed,
            url: document.url.clone(),
            source: document.source.clone(),
            date: document.date,
            country: document.country.clone(),
        }
    }

    pub fn digest(&self) -> u64 {
        xxh3_64(&serde_json::to_vec(self).expect("particulars are plain data"))
    }

    /// The entry that keeps this version of the particulars of the article `id`.
    pub fn entry(&self, id: &str) -> Entry {
        Entry::observation(&subject(&[id, &format!("{:016x}", self.digest())]), self)
    }

    /// These particulars of the article `id`, completed by its other versions and then corrected.
    pub fn amended(mut self, id: &str, log: &LatestEntries) -> Self {
        for (_, version) in log.facts_under::<Self>(id) {
            self.complete(version);
        }
        if let Some(LanguageCorrection(language)) = log.fact(id) {
            (self.language, self.language_guessed) = (language, false);
        }
        for (_, correction) in log.facts_under(id) {
            match correction {
                Correction::Url(url) => self.url = Some(url),
                Correction::Source(source) => self.source = Some(source),
                Correction::Date(date) => self.date = Some(date),
                Correction::Country(country) => self.country = Some(country),
            }
        }
        self
    }

    /// What is known beats what is missing or guessed, and then the least value wins, so the order
    /// in which versions arrive cannot matter.
    fn complete(&mut self, other: Self) {
        fn least<T: Ord>(ours: &mut Option<T>, theirs: Option<T>) {
            *ours = ours.take().into_iter().chain(theirs).min();
        }
        (self.language_guessed, self.language) =
            (self.language_guessed, self.language).min((other.language_guessed, other.language));
        least(&mut self.url, other.url);
        least(&mut self.source, other.source);
        least(&mut self.date, other.date);
        least(&mut self.country, other.country);
    }

    /// The part of `other` that fills gaps in these particulars, if there is any.
    pub(super) fn gaps_filled_by(&self, other: &Self) -> Option<Self> {
        fn gap<T: Clone>(ours: &Option<T>, theirs: &Option<T>) -> Option<T> {
            theirs.clone().filter(|_| ours.is_none())
        }
        let states_language = self.language_guessed && !other.language_guessed;
        let filling = Self {
            language: if states_language { other } else { self }.language,
            language_guessed: !states_language,
            url: gap(&self.url, &other.url),
            source: gap(&self.source, &other.source),
            date: gap(&self.date, &other.date),
            country: gap(&self.country, &other.country),
        };
        let nothing = Self {
            language: self.language,
            language_guessed: true,
            ..Self::default()
        };
        (filling != nothing).then_some(filling)
    }

    pub fn contradict(&self, other: &Self) -> bool {
        !self.differences("", other).is_empty()
    }

    pub(super) fn differences(&self, id: &str, other: &Self) -> Vec<Difference> {
        fn differ<T: PartialEq + Clone + ToString>(
            (name, ours, theirs): (&'static str, &Option<T>, &Option<T>),
            correction: impl Fn(&'static str, T) -> Change,
        ) -> Option<Difference> {
            let (ours, theirs) = ours.as_ref().zip(theirs.as_ref())?;
            (ours != theirs).then(|| Difference {
                name,
                ours: ours.to_string(),
                theirs: theirs.to_string(),
                correction: correction(name, theirs.clone()),
            })
        }
        let set = |name, correction| Change::set(&subject(&[id, name]), &correction);
        let stated = |version: &Self| (!version.language_guessed).then_some(version.language);
        let differences = [
            differ(("language", &stated(self), &stated(other)), |_, to| {
                Change::set(id, &LanguageCorrection(to))
            }),
            differ(("date", &self.date, &other.date), |name, to| {
                set(name, Correction::Date(to))
            }),
            differ(("source", &self.source, &other.source), |name, to| {
                set(name, Correction::Source(to))
            }),
            differ(("url", &self.url, &other.url), |name, to| {
                set(name, Correction::Url(to))
            }),
            differ(("country", &self.country, &other.country), |name, to| {
                set(name, Correction::Country(to))
            }),
        ];
        differences.into_iter().flatten().collect()
    }
}
