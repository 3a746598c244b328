//! An article's events in a few dozen bytes, so that those of a million articles fit in memory.

use std::sync::Arc;

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

use crate::corpus::{Details, Event, Locality, Span, Term};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<u8>", into = "Vec<u8>")]
pub struct PackedEvents(Arc<[u8]>);

#[derive(Serialize, Deserialize)]
struct Row {
    /// The disease, place, host and subtype.
    words: [Option<String>; 4],
    /// The cases, new cases and deaths.
    counts: [Option<u64>; 3],
    /// Each with its position in hundredths of a degree.
    localities: Vec<(String, Option<[i16; 2]>)>,
    day: Option<i32>,
    spans: Vec<Span>,
}

impl PackedEvents {
    /// The events are the detector's, whose terms have concepts and no words.
    pub fn of(events: Vec<Event>) -> Self {
        let row = |Event {
                       disease,
                       place,
                       details,
                   }| {
            let locality = |it: Locality| {
                let position = it.latitude.zip(it.longitude).map(<[f64; 2]>::from);
                (
                    it.name,
                    position.map(|it| it.map(|degrees| (degrees * 100.0).round() as i16)),
                )
            };
            let [disease, place] = [disease, place].map(|term| term?.concept);
            Row {
                words: [disease, place, details.host, details.subtype],
                counts: [details.cases, details.new_cases, details.deaths],
                localities: details.localities.into_iter().map(locality).collect(),
                day: details.date.map(|date| date.num_days_from_ce()),
                spans: details.spans,
            }
        };
        let rows: Vec<Row> = events.into_iter().map(row).collect();
        postcard::to_stdvec(&rows).unwrap_or_default().into()
    }

    pub fn unpack(&self) -> Vec<Event> {
        let event = |row: Row| {
            let ([disease, place, host, subtype], [cases, new_cases, deaths]) =
                (row.words, row.counts);
            let locality = |(name, position): (String, Option<[i16; 2]>)| {
                let [latitude, longitude] =
                    [0, 1].map(|nth| Some(f64::from(position?[nth]) / 100.0));
                Locality {
                    name,
                    latitude,
                    longitude,
                }
            };
            let [disease, place] = [disease, place].map(|id| Some(Term::known(&id?, "")));
            let details = Details {
                localities: row.localities.into_iter().map(locality).collect(),
                date: row.day.and_then(NaiveDate::from_num_days_from_ce_opt),
                spans: row.spans,
                cases,
                deaths,
                new_cases,
                host,
                subtype,
            };
            Event {
                disease,
                place,
                details,
            }
        };
        let rows: Vec<Row> = postcard::from_bytes(&self.0).unwrap_or_default();
        rows.into_iter().map(event).collect()
    }
}

impl From<Vec<u8>> for PackedEvents {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes.into())
    }
}

impl From<PackedEvents> for Vec<u8> {
    fn from(packed: PackedEvents) -> Self {
        packed.0.to_vec()
    }
}
