//! What a decision on an event is stored under: a disease in a place on a day.

use chrono::NaiveDate;

use crate::events::Topic;
use crate::store::{parts, subject};

/// A topic as it is stored: the disease, the place, and `animal` or `human`.
pub(super) type TopicKey = [String; 3];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Anchor {
    pub topic: TopicKey,
    pub day: Option<NaiveDate>,
    /// The locality by which its event was split off, or nothing.
    pub part: String,
}

pub(super) fn key((disease, place, is_animal): &Topic) -> TopicKey {
    let host = if *is_animal { "animal" } else { "human" };
    [disease.id(), place.id(), Some(host)].map(|it| it.unwrap_or_default().to_owned())
}

impl Anchor {
    pub fn subject(&self) -> String {
        let day = self.day.map(|day| day.to_string()).unwrap_or_default();
        let [disease, place, host] = &self.topic;
        subject(&[disease, place, host, &day, &self.part])
    }

    /// Reads the start of a subject, which may have further parts.
    pub fn of(subject: &str) -> Option<Self> {
        let [disease, place, host, day, part, ..] = parts(subject).collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self {
            topic: [disease, place, host].map(str::to_owned),
            day: day.parse().ok(),
            part: part.to_owned(),
        })
    }
}
