//! Choosing events, by a command's flags or by words typed on the screen.

use std::sync::Arc;

use anyhow::{Result, bail};
use chrono::NaiveDate;

use super::{Outbreak, Status, Subject};
use crate::corpus::Language;
use crate::lexicon::{Disease, Place};
use crate::named::Named;
use crate::search::parse_days;
use crate::text::fold;

/// An event passes if it meets each list that is not empty, by any one of its items.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// Each takes in its kinds: influenza covers avian influenza.
    pub diseases: Vec<Subject<Disease>>,
    /// Each takes in what lies within it.
    pub places: Vec<Subject<Place>>,
    /// Provinces or towns, and subtypes. An event passes if one of its reports has one.
    pub localities: Vec<String>,
    pub subtypes: Vec<String>,
    pub languages: Vec<Language>,
    pub statuses: Vec<Status>,
    /// It was reported on this day or later. Its earlier reports stay with it.
    pub since: Option<NaiveDate>,
    /// It had been reported by this day.
    pub until: Option<NaiveDate>,
    pub confirmed: bool,
    /// Each must start a word of the disease or the place, of one that covers it, or of a subtype or
    /// town in a report.
    pub words: Vec<String>,
}

impl Filter {
    /// Reads `cholera africa lang:sw since:2014-03 until:2015 is:rising is:confirmed`.
    pub fn parse(typed: &str, now: NaiveDate) -> Result<Self> {
        let mut filter = Self::default();
        for word in typed.to_lowercase().split_whitespace() {
            match word.split_once(':') {
                // It is still being typed.
                Some((_, "")) => {}
                Some(("lang" | "language", code)) => filter.languages.push(code.parse()?),
                Some(("since", day)) => filter.since = Some(parse_days(day, now)?.0),
                Some(("until", day)) => filter.until = Some(parse_days(day, now)?.1),
                Some(("is", "confirmed")) => filter.confirmed = true,
                Some(("is", status)) => match Status::named(status).ok_or(()) {
                    Ok(status) => filter.statuses.push(status),
                    Err(_) => bail!("is: takes new, rising, ongoing, ended or confirmed"),
                },
                Some((key, _)) => bail!("there is no {key}: filter; try lang: since: until: is:"),
                None => filter.words.extend(words(word).map(str::to_owned)),
            }
        }
        Ok(filter)
    }

    pub fn apply(&self, outbreaks: &mut Vec<Arc<Outbreak>>) {
        // Names are few and events many, so each name is tried once.
        let starts =
            |name: &str, word: &str| words(name).any(|part| fold(part).starts_with(&fold(word)));
        let named = self.words.iter().map(|word| {
            let diseases =
                Disease::all().filter(|d| starts(d.name(), word) || starts(d.id(), word));
            let places = Place::all().filter(|&place| {
                let is_code = place.code().eq_ignore_ascii_case(word);
                place != Place::WORLD && (is_code || starts(place.name(), word))
            });
            (
                word,
                diseases.collect::<Vec<_>>(),
                places.collect::<Vec<_>>(),
            )
        });
        let named: Vec<_> = named.collect();
        outbreaks.retain(|outbreak| {
            let (disease, place) = (outbreak.disease.known(), outbreak.place.known());
            self.passes(outbreak)
                && named.iter().all(|(word, diseases, places)| {
                    disease.is_some_and(|own| diseases.iter().any(|&d| own.is_within(d)))
                        || place.is_some_and(|own| places.iter().any(|p| p.contains(own)))
                        || outbreak.reports.iter().any(|report| {
                            let towns = report.details.localities.iter().map(|it| &it.name);
                            towns
                                .chain(&report.details.subtype)
                                .any(|name| starts(name, word))
                        })
                        || (disease.is_none() && starts(outbreak.disease.name(), word))
                        || (place.is_none_or(|own| own == Place::WORLD)
                            && starts(outbreak.place.name(), word))
                })
        });
    }

    fn passes(&self, outbreak: &Outbreak) -> bool {
        fn meets<T>(wanted: &[T], test: impl Fn(&T) -> bool) -> bool {
            wanted.is_empty() || wanted.iter().any(test)
        }
        let is_disease = |wanted: &Subject<Disease>| match (wanted, &outbreak.disease) {
            (Subject::Known(wanted), Subject::Known(own)) => own.is_within(*wanted),
            (wanted, own) => wanted == own,
        };
        let is_place = |wanted: &Subject<Place>| match (wanted, &outbreak.place) {
            (Subject::Known(wanted), Subject::Known(own)) if *wanted != Place::WORLD => {
                wanted.contains(*own)
            }
            (wanted, own) => wanted == own,
        };
        let is_in = |language: &Language| outbreak.reports.iter().any(|r| r.language == *language);
        let details = || outbreak.reports.iter().map(|report| &report.details);
        let has_subtype = |wanted: &String| {
            details().any(|it| {
                it.subtype
                    .as_ref()
                    .is_some_and(|it| fold(it) == fold(wanted))
            })
        };
        let has_locality = |wanted: &String| {
            details().any(|it| {
                it.localities
                    .iter()
                    .any(|it| fold(&it.name) == fold(wanted))
            })
        };
        // A subtype is one more disease to choose, and a town one more place.
        let either = |wide: Option<bool>, narrow: Option<bool>| wide.max(narrow).unwrap_or(true);
        fn any<T>(wanted: &[T], test: impl Fn(&T) -> bool) -> Option<bool> {
            (!wanted.is_empty()).then(|| wanted.iter().any(test))
        }
        either(
            any(&self.diseases, is_disease),
            any(&self.subtypes, has_subtype),
        ) && either(
            any(&self.places, is_place),
            any(&self.localities, has_locality),
        ) && meets(&self.languages, is_in)
            && meets(&self.statuses, |status| *status == outbreak.status)
            && (self.since).is_none_or(|since| outbreak.last.is_some_and(|last| last >= since))
            && (self.until).is_none_or(|until| outbreak.first.is_some_and(|first| first <= until))
            && (!self.confirmed || outbreak.confirmed > 0)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c| !crate::text::is_word_char(c));
    words.filter(|word| !word.is_empty())
}

impl std::fmt::Display for Filter {
    /// "Cholera; Haiti or Yemen; reported since 2010-10-01", or nothing.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        fn any<'a, T>(items: &'a [T], name: impl Fn(&'a T) -> &'a str) -> Option<String> {
            let names: Vec<&str> = items.iter().map(name).collect();
            (!names.is_empty()).then(|| names.join(" or "))
        }
        let parts = [
            any(&self.diseases, Subject::name),
            any(&self.subtypes, String::as_str),
            any(&self.places, Subject::name),
            any(&self.localities, String::as_str),
            any(&self.languages, |language| language.name()).map(|names| format!("in {names}")),
            any(&self.statuses, |status| status.as_str()),
            self.since.map(|day| format!("reported since {day}")),
            self.until.map(|day| format!("reported by {day}")),
            self.confirmed.then(|| "confirmed".to_owned()),
        ];
        let parts = self
            .words
            .iter()
            .cloned()
            .chain(parts.into_iter().flatten());
        f.write_str(&parts.collect::<Vec<_>>().join("; "))
    }
}
