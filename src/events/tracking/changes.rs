//! What has changed in each event since a person last looked, or since the last alert.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::decisions::pins;
use crate::events::Outbreak;
use crate::events::attention::has_grown;
use crate::project::Snapshot;
use crate::text::counted;

/// What is compared of an event from one day to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Figures {
    disease: Option<String>,
    cases: Option<u64>,
    deaths: Option<u64>,
    places: BTreeSet<String>,
}

impl Figures {
    pub fn of(outbreak: &Outbreak) -> Self {
        let places = outbreak
            .reports
            .iter()
            .flat_map(|it| &it.details.localities);
        Self {
            disease: outbreak.disease.id().map(str::to_owned),
            cases: outbreak.cases,
            deaths: outbreak.deaths,
            places: BTreeSet::from_iter(places.map(|it| &it.name))
                .into_iter()
                .cloned()
                .collect(),
        }
    }

    /// More articles on the same facts are no reason to bring a dismissed event back.
    pub fn differ_materially_from(&self, then: &Self) -> bool {
        let [cases, deaths, cases_then, deaths_then] =
            [self.cases, self.deaths, then.cases, then.deaths].map(Option::unwrap_or_default);
        self.disease != then.disease
            || has_grown(cases_then, cases)
            || has_grown(deaths_then, deaths)
            || (deaths_then == 0 && deaths > 0)
            || !self.places.is_subset(&then.places)
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Sighting {
    /// The place in the workspace of its latest article. Any after that has arrived since.
    latest: usize,
    figures: Figures,
}

impl Sighting {
    fn of(outbreak: &Outbreak) -> Self {
        Self {
            latest: outbreak
                .reports
                .iter()
                .map(|it| it.article)
                .max()
                .unwrap_or(0),
            figures: outbreak.tracking.figures.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Change {
    pub is_new: bool,
    pub articles: usize,
    /// Each that has risen, as it was and as it is.
    pub cases: Option<(Option<u64>, u64)>,
    pub deaths: Option<(Option<u64>, u64)>,
    pub places: Vec<String>,
}

/// As in "+9 articles, cases 118 → 342".
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rise = |noun: &str, rise: Option<(Option<u64>, u64)>| {
            rise.map(|rise| match rise {
                (Some(before), now) => format!("{noun}s {before} → {now}"),
                (None, now) => counted(now as usize, noun),
            })
        };
        let places = match &self.places[..] {
            _ if self.is_new => None,
            [] => None,
            few @ ([_] | [_, _]) => Some(format!("now in {}", few.join(" and "))),
            many => Some(counted(many.len(), "new place")),
        };
        let articles =
            (self.articles > 0).then(|| format!("+{}", counted(self.articles, "article")));
        let parts = [
            self.is_new.then(|| "new".into()).or(articles),
            rise("case", self.cases),
            rise("death", self.deaths),
            places,
        ];
        f.pad(&Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }
}

/// The events as someone last saw them. It is kept with this copy of the workspace, and no merge carries it.
pub struct Baseline {
    prefix: String,
    sightings: BTreeMap<String, Sighting>,
}

impl Baseline {
    /// What the present annotator has seen.
    pub fn of_person(snapshot: &Snapshot) -> Result<Self> {
        Self::under(
            format!("events seen by {}\n", snapshot.annotator()),
            snapshot,
        )
    }

    pub(super) fn under(prefix: String, snapshot: &Snapshot) -> Result<Self> {
        let stored = snapshot.workspace().locals_under(&prefix)?.into_iter();
        let read = |(key, value): (String, String)| {
            Some((
                key[prefix.len()..].to_owned(),
                serde_json::from_str(&value).ok()?,
            ))
        };
        Ok(Self {
            sightings: stored.filter_map(read).collect(),
            prefix,
        })
    }

    /// It is `None` for an event that has not changed, or that is dismissed or closed.
    pub fn change(&self, outbreak: &Outbreak) -> Option<Change> {
        let (tracking, now) = (&outbreak.tracking, &outbreak.tracking.figures);
        let seen = Vec::from_iter(tracking.ids().filter_map(|id| self.sightings.get(id)));
        let latest = seen.iter().map(|it| it.latest).max();
        let rise = |of: fn(&Figures) -> Option<u64>| {
            let before = seen.iter().filter_map(|it| of(&it.figures)).max();
            of(now)
                .filter(|&now| now > before.unwrap_or(0))
                .map(|now| (before, now))
        };
        let is_unseen = |place: &&String| seen.iter().all(|it| !it.figures.places.contains(*place));
        let change = Change {
            is_new: seen.is_empty(),
            articles: outbreak
                .reports
                .iter()
                .filter(|it| Some(it.article) > latest)
                .count(),
            cases: rise(|it| it.cases),
            deaths: rise(|it| it.deaths),
            places: now.places.iter().filter(is_unseen).cloned().collect(),
        };
        (change != Change::default() && !tracking.state.is_put_aside()).then_some(change)
    }

    /// Writes down that these whole events have been seen, and pins their ids. This value stays as it is.
    pub fn advance(&self, snapshot: &Snapshot, outbreaks: &[Arc<Outbreak>]) -> Result<()> {
        // A dismissed event is left as it was last seen, so that it returns with all that has changed.
        let outbreaks = || {
            outbreaks.iter().filter(|it| {
                !it.tracking.state.is_put_aside() || !self.sightings.contains_key(&it.tracking.id)
            })
        };
        let mut settings = Vec::new();
        for outbreak in outbreaks() {
            let (id, sighting) = (&outbreak.tracking.id, Sighting::of(outbreak));
            if self.sightings.get(id) != Some(&sighting) {
                settings.push((
                    format!("{}{id}", self.prefix),
                    serde_json::to_string(&sighting)?,
                ));
            }
        }
        let pins = pins(outbreaks().map(Arc::as_ref));
        if !pins.is_empty() {
            snapshot.workspace().append(&pins, [])?;
        }
        match settings.is_empty() {
            true => Ok(()),
            false => snapshot.workspace().set_locals(&settings),
        }
    }
}
