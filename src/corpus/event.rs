//! What an article reports. The detector, a label, the form and every export share this type.

use std::fmt;
use std::ops::Range;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::text::fold;

/// A disease or a place: the words that were typed, and the concept that they name if it is known.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub concept: Option<String>,
    pub typed: String,
}

impl Term {
    pub fn typed(words: &str) -> Self {
        Self {
            concept: None,
            typed: words.to_owned(),
        }
    }

    pub fn known(concept: &str, typed: &str) -> Self {
        Self {
            concept: Some(concept.to_owned()),
            typed: typed.to_owned(),
        }
    }

    /// The concept's id, or else the words.
    pub fn as_str(&self) -> &str {
        self.concept.as_deref().unwrap_or(&self.typed)
    }

    /// Files give the concept in the main field, and the words that were typed beside it.
    /// So `typed` is present exactly when `main` is known to be a concept.
    fn from_fields(main: Option<String>, typed: Option<String>) -> Option<Self> {
        match (main, typed) {
            (concept @ Some(_), Some(typed)) => Some(Self { concept, typed }),
            (main, typed) => main.or(typed).map(|words| Self::typed(&words)),
        }
    }

    fn into_fields(term: Option<Self>) -> (Option<String>, Option<String>) {
        match term {
            Some(Self {
                concept: None,
                typed,
            }) => (Some(typed), None),
            Some(Self { concept, typed }) => (concept, Some(typed)),
            None => (None, None),
        }
    }
}

/// A disease in a place, with what the article says of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "EventFields", into = "EventFields")]
pub struct Event {
    pub disease: Option<Term>,
    pub place: Option<Term>,
    pub details: Details,
}

/// All that an event holds beside its disease and place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The total that the text states for the place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cases: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deaths: Option<u64>,
    /// An increase that the text states as such.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_cases: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub localities: Vec<Locality>,
    /// It is `human`, an animal's id, or the words that were typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtype: Option<String>,
    /// The day that the counts hold for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spans: Vec<Span>,
}

/// A province or a town. One that was typed and is in no table has no position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Locality {
    pub name: String,
    pub latitude: Option<f64>,
    pub longitude: Option<f64>,
}

/// The words behind a field of an event, in code points of the article's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub field: Field,
    pub start: usize,
    pub end: usize,
    pub by: Chooser,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Chooser {
    Detector,
    Person,
}

/// The fields of an event, in the order of the form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Disease,
    Place,
    Cases,
    Deaths,
    NewCases,
    Localities,
    Host,
    Subtype,
    Date,
}

impl Field {
    pub const ALL: [Self; 9] = [
        Self::Disease,
        Self::Place,
        Self::Cases,
        Self::Deaths,
        Self::NewCases,
        Self::Localities,
        Self::Host,
        Self::Subtype,
        Self::Date,
    ];
    /// Those of [`Details`].
    pub const DETAILS: &[Self] = Self::ALL.split_at(2).1;

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Disease => "disease",
            Self::Place => "place",
            Self::Cases => "cases",
            Self::Deaths => "deaths",
            Self::NewCases => "new cases",
            Self::Localities => "towns",
            Self::Host => "host",
            Self::Subtype => "subtype",
            Self::Date => "date",
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Locality {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.trim().to_owned(),
            latitude: None,
            longitude: None,
        }
    }

    /// The names in a list that semicolons part, or else commas.
    pub fn listed(names: &str) -> Vec<Self> {
        let marks: &[char] = if names.contains(';') {
            &[';']
        } else {
            &[',', '、', '，', '،']
        };
        let names = names.split(marks);
        (names.map(Self::named).filter(|it| !it.name.is_empty())).collect()
    }
}

impl Span {
    /// `bytes` is a range of `text`.
    pub fn of(field: Field, text: &str, bytes: &Range<usize>, by: Chooser) -> Self {
        let start = text[..bytes.start].chars().count();
        Self {
            field,
            start,
            end: start + text[bytes.clone()].chars().count(),
            by,
        }
    }

    /// Its range in bytes. It is `None` for a span that does not lie within `text`.
    pub fn bytes(&self, text: &str) -> Option<Range<usize>> {
        let mut starts = text.char_indices().map(|(at, _)| at).chain([text.len()]);
        let start = starts.nth(self.start)?;
        Some(start..starts.nth(self.end.checked_sub(self.start)?.checked_sub(1)?)?)
    }
}

impl Event {
    /// The values of a field as they are shown and typed. Only the localities can be several.
    pub fn values(&self, field: Field) -> Vec<String> {
        let Details {
            cases,
            deaths,
            new_cases,
            localities,
            host,
            subtype,
            date,
            ..
        } = &self.details;
        let term = |term: &Option<Term>| term.as_ref().map(|term| term.as_str().to_owned());
        let number = |number: &Option<u64>| number.map(|number| number.to_string());
        Vec::from_iter(match field {
            Field::Disease => term(&self.disease),
            Field::Place => term(&self.place),
            Field::Cases => number(cases),
            Field::Deaths => number(deaths),
            Field::NewCases => number(new_cases),
            Field::Localities => return localities.iter().map(|it| it.name.clone()).collect(),
            Field::Host => host.clone(),
            Field::Subtype => subtype.clone(),
            Field::Date => date.map(|date| date.to_string()),
        })
    }

    /// The values of a field as one text that [`Locality::listed`] reads back.
    pub fn listing(&self, field: Field) -> String {
        let values = self.values(field);
        let is_listed = field == Field::Localities;
        match is_listed && values.iter().any(|it| Locality::listed(it).len() > 1) {
            true => values.join("; ") + ";",
            false => values.join(", "),
        }
    }

    /// The values of a field in a form in which two answers can be compared.
    pub fn keys(&self, field: Field) -> Vec<String> {
        let mut keys: Vec<String> = self.values(field).iter().map(|it| fold(it)).collect();
        keys.sort();
        keys.dedup();
        keys
    }

    /// Whether both are one disease in one place.
    pub fn is_same_as(&self, other: &Self) -> bool {
        [Field::Disease, Field::Place]
            .iter()
            .all(|&it| self.keys(it) == other.keys(it))
    }

    /// Gives it the value that `other` has for a field, with the words behind that.
    pub fn copy(&mut self, field: Field, other: &Self) {
        let (own, theirs) = (&mut self.details, &other.details);
        match field {
            Field::Disease => self.disease.clone_from(&other.disease),
            Field::Place => self.place.clone_from(&other.place),
            Field::Cases => own.cases = theirs.cases,
            Field::Deaths => own.deaths = theirs.deaths,
            Field::NewCases => own.new_cases = theirs.new_cases,
            Field::Localities => own.localities.clone_from(&theirs.localities),
            Field::Host => own.host.clone_from(&theirs.host),
            Field::Subtype => own.subtype.clone_from(&theirs.subtype),
            Field::Date => own.date = theirs.date,
        }
        own.spans.retain(|span| span.field != field);
        (own.spans).extend(theirs.spans.iter().filter(|span| span.field == field));
    }

    /// As `detect` writes it: every field is there, and a term is its concept's id.
    pub fn in_full(&self) -> Value {
        let details = &self.details;
        json!({
            "disease": self.disease.as_ref().map(Term::as_str),
            "subtype": details.subtype,
            "place": self.place.as_ref().map(Term::as_str),
            "localities": details.localities,
            "cases": details.cases,
            "new_cases": details.new_cases,
            "deaths": details.deaths,
            "host": details.host,
            "date": details.date,
            "spans": details.spans,
        })
    }
}

/// As in "H5N1, Beni, 88 cases, 29 new, 4 deaths, in poultry, as of 2024-03-05". A human host goes
/// without saying.
impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counted = |count: u64, what| crate::text::counted(count as usize, what);
        let host = self.host.as_ref().filter(|host| *host != "human");
        let rest = [
            self.cases.map(|count| counted(count, "case")),
            self.new_cases.map(|count| format!("{count} new")),
            self.deaths.map(|count| counted(count, "death")),
            host.map(|host| format!("in {host}")),
            self.date.map(|day| format!("as of {day}")),
        ];
        let parts = (self.subtype.iter().cloned())
            .chain(self.localities.iter().map(|it| it.name.clone()))
            .chain(rest.into_iter().flatten());
        f.write_str(&Vec::from_iter(parts).join(", "))
    }
}

#[derive(Serialize, Deserialize)]
struct EventFields {
    disease: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    disease_typed: Option<String>,
    place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place_typed: Option<String>,
    #[serde(flatten)]
    details: Details,
}

impl From<EventFields> for Event {
    fn from(fields: EventFields) -> Self {
        Self {
            disease: Term::from_fields(fields.disease, fields.disease_typed),
            place: Term::from_fields(fields.place, fields.place_typed),
            details: fields.details,
        }
    }
}

impl From<Event> for EventFields {
    fn from(event: Event) -> Self {
        let (disease, disease_typed) = Term::into_fields(event.disease);
        let (place, place_typed) = Term::into_fields(event.place);
        Self {
            disease,
            disease_typed,
            place,
            place_typed,
            details: event.details,
        }
    }
}
