//! Choosing events, by a command's flags or by words typed on the screen.

use anyhow::{Context, Result, bail};
use chrono::NaiveDate;

use super::tracking::State;
use super::{Outbreak, Outbreaks, Report, Status, Subject};
use crate::corpus::Language;
use crate::lexicon::{Disease, Host, Place};
use crate::named::Named;
use crate::search::parse_days;
use crate::text::fold;

/// An event passes if it meets each list that is not empty, by any one of its items. Where it meets
/// one only by a town, a subtype or a host, it is narrowed to the reports that have that.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// Each takes in its kinds: influenza covers avian influenza.
    pub diseases: Vec<Subject<Disease>>,
    /// Each takes in what lies within it.
    pub places: Vec<Subject<Place>>,
    /// Provinces or towns, which count as more places, and subtypes, which count as more diseases.
    pub localities: Vec<String>,
    pub subtypes: Vec<String>,
    /// `None` stands for any animal.
    pub hosts: Vec<Option<Host>>,
    pub languages: Vec<Language>,
    pub statuses: Vec<Status>,
    pub states: Vec<State>,
    /// It was reported on this day or later. Its earlier reports stay with it.
    pub since: Option<NaiveDate>,
    /// It had been reported by this day.
    pub until: Option<NaiveDate>,
    /// A person has confirmed the event, or one of its articles.
    pub confirmed: bool,
    /// Each must start a word of the disease or the place, of one that covers it, or of a subtype or
    /// town in a report.
    pub words: Vec<String>,
}

/// A typed word with the diseases and places whose names it starts. Names are few and events many,
/// so each name is tried once.
struct Word {
    folded: String,
    diseases: Vec<Disease>,
    places: Vec<Place>,
}

impl Word {
    fn new(typed: &str) -> Self {
        let mut word = Self {
            folded: fold(typed),
            diseases: Vec::new(),
            places: Vec::new(),
        };
        word.diseases = Disease::all()
            .filter(|it| word.starts(it.name()) || word.starts(it.id()))
            .collect();
        let is_named = |it: &Place| it.code().eq_ignore_ascii_case(typed) || word.starts(it.name());
        word.places = Place::all()
            .filter(|it| *it != Place::WORLD && is_named(it))
            .collect();
        word
    }

    fn starts(&self, name: &str) -> bool {
        words(name).any(|part| fold(part).starts_with(&self.folded))
    }

    fn names(&self, outbreak: &Outbreak) -> bool {
        let (disease, place) = (outbreak.disease.known(), outbreak.place.known());
        disease.is_some_and(|own| self.diseases.iter().any(|&it| own.is_within(it)))
            || place.is_some_and(|own| self.places.iter().any(|it| it.contains(own)))
            || (disease.is_none() && self.starts(outbreak.disease.name()))
            || (place.is_none_or(|own| own == Place::WORLD) && self.starts(outbreak.place.name()))
    }

    fn is_in(&self, report: &Report) -> bool {
        report
            .details
            .subtype
            .as_ref()
            .is_some_and(|it| self.starts(it))
            || report.is_about(|it| self.starts(&it.name))
    }
}

impl Filter {
    /// Reads `cholera africa host:human lang:sw since:2014-03 until:2015 is:rising is:watched`.
    pub fn parse(typed: &str, now: NaiveDate) -> Result<Self> {
        let mut filter = Self::default();
        for word in typed.to_lowercase().split_whitespace() {
            match word.split_once(':') {
                // It is still being typed.
                Some((_, "")) => {}
                Some(("lang" | "language", code)) => filter.languages.push(code.parse()?),
                Some(("since", day)) => filter.since = Some(parse_days(day, now)?.0),
                Some(("until", day)) => filter.until = Some(parse_days(day, now)?.1),
                Some(("host", host)) => filter.hosts.push(Self::host(host)?),
                Some(("subtype", subtype)) => filter.subtypes.push(subtype.to_uppercase()),
                Some(("is", "confirmed")) => filter.confirmed = true,
                Some(("is", name)) if let Some(status) = Status::named(name) => filter.statuses.push(status),
                Some(("is", name)) => filter.states.push(State::named(name).context(
                    "is: takes new, rising, ongoing, ended, open, watched, confirmed, dismissed or closed",
                )?),
                Some((key, _)) => bail!("there is no {key}: filter; try host: subtype: lang: since: until: is:"),
                None => filter.words.extend(words(word).map(str::to_owned)),
            }
        }
        Ok(filter)
    }

    /// Reads a host's id or name. It is `None` for `animal`.
    pub fn host(typed: &str) -> Result<Option<Host>> {
        if ["animal", "animals"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(typed))
        {
            return Ok(None);
        }
        let ids = Host::ALL.map(|(_, id, _)| id).join(", ");
        Host::named(typed)
            .map(Some)
            .with_context(|| format!("{typed:?} is no host: write animal, {ids}"))
    }

    pub fn apply(&self, events: &mut Outbreaks) {
        let words = Vec::from_iter(self.words.iter().map(|word| Word::new(word)));
        let (silence, period) = (events.silence, events.period);
        events.outbreaks.retain_mut(|outbreak| {
            let kept = self.reports_of(outbreak, &words);
            if kept.is_empty() {
                return false;
            }
            if kept.len() < outbreak.reports.len() {
                *outbreak = Outbreak {
                    tracking: outbreak.tracking.clone(),
                    reasons: outbreak.reasons.clone(),
                    ..Outbreak::new(
                        outbreak.topic(),
                        kept.into_iter().cloned().collect(),
                        silence,
                        period,
                    )
                }
                .into();
            }
            self.passes(outbreak)
        });
    }

    /// The reports of the event that are on the wanted diseases, places and hosts.
    fn reports_of<'a>(&self, outbreak: &'a Outbreak, words: &[Word]) -> Vec<&'a Report> {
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
        let [subtypes, localities] = [&self.subtypes, &self.localities]
            .map(|all| Vec::from_iter(all.iter().map(|it| fold(it))));
        let has_disease =
            self.diseases.len() + subtypes.len() == 0 || self.diseases.iter().any(is_disease);
        let has_place =
            self.places.len() + localities.len() == 0 || self.places.iter().any(is_place);
        let unmet = Vec::from_iter(words.iter().filter(|word| !word.names(outbreak)));
        let is_wanted = |report: &&Report| {
            let is_host = |wanted: &Option<Host>| match wanted {
                None => report.is_animal,
                Some(Host::Human) => !report.is_animal,
                Some(host) => report.details.host.as_deref() == Some(host.id()),
            };
            (has_disease
                || report
                    .details
                    .subtype
                    .as_ref()
                    .is_some_and(|it| subtypes.contains(&fold(it))))
                && (has_place
                    || !localities.is_empty()
                        && report.is_about(|it| localities.contains(&fold(&it.name))))
                && meets(&self.hosts, is_host)
                && unmet.iter().all(|word| word.is_in(report))
        };
        outbreak.reports.iter().filter(is_wanted).collect()
    }

    fn passes(&self, outbreak: &Outbreak) -> bool {
        let (state, is_in) = (outbreak.tracking.state, |language: &Language| {
            outbreak.reports.iter().any(|it| it.language == *language)
        });
        meets(&self.languages, is_in)
            && meets(&self.statuses, |status| *status == outbreak.status)
            && meets(&self.states, |wanted| *wanted == state)
            && (self.since).is_none_or(|since| outbreak.last.is_some_and(|last| last >= since))
            && (self.until).is_none_or(|until| outbreak.first.is_some_and(|first| first <= until))
            && (!self.confirmed || outbreak.confirmed > 0 || state == State::Confirmed)
    }
}

fn meets<T>(wanted: &[T], test: impl Fn(&T) -> bool) -> bool {
    wanted.is_empty() || wanted.iter().any(test)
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
            any(&self.hosts, |host| host.map_or("animal", Host::id))
                .map(|ids| format!("host {ids}")),
            any(&self.states, |state| state.name()),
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
