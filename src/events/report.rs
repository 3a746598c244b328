//! One article's word on one disease in one place: what events are made of.

use std::sync::Arc;

use chrono::NaiveDate;

use crate::corpus::{Details, Language, Locality, Term};
use crate::lexicon::{Disease, Place};

/// A disease or a place, as far as it is known.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject<T> {
    Known(T),
    /// An annotator's words that name no concept, in lower case.
    Typed(Arc<str>),
    Unknown,
}

/// What a [`Subject`] can be known as.
pub trait Concept: Copy {
    fn parse(id: &str) -> Option<Self>;
    fn id(self) -> &'static str;
    fn name(self) -> &'static str;
}

impl Concept for Disease {
    fn parse(id: &str) -> Option<Self> {
        Some(Self::named(id))
    }

    fn id(self) -> &'static str {
        Self::id(self)
    }

    fn name(self) -> &'static str {
        Self::name(self)
    }
}

impl Concept for Place {
    fn parse(id: &str) -> Option<Self> {
        Self::from_code(id)
    }

    fn id(self) -> &'static str {
        self.code()
    }

    fn name(self) -> &'static str {
        Self::name(self)
    }
}

impl<T: Concept> Subject<T> {
    pub fn of(term: Option<&Term>) -> Self {
        let Some(term) = term else {
            return Self::Unknown;
        };
        let known = term.concept.as_deref().and_then(T::parse);
        known.map_or_else(
            || Self::Typed(term.as_str().trim().to_lowercase().into()),
            Self::Known,
        )
    }

    pub fn known(&self) -> Option<T> {
        match self {
            Self::Known(concept) => Some(*concept),
            _ => None,
        }
    }

    /// The concept's id, or the typed words.
    pub fn id(&self) -> Option<&str> {
        match self {
            Self::Known(concept) => Some(concept.id()),
            Self::Typed(words) => Some(words),
            Self::Unknown => None,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Known(concept) => concept.name(),
            Self::Typed(words) => words,
            Self::Unknown => "Not stated",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The article's position in its corpus.
    pub article: usize,
    pub disease: Subject<Disease>,
    pub place: Subject<Place>,
    /// It is about animals, whose outbreaks stand apart from people's.
    pub is_animal: bool,
    pub language: Language,
    pub date: Option<NaiveDate>,
    /// The same for near-duplicates.
    pub story: usize,
    pub publisher: Option<Publisher>,
    /// A person labelled the article relevant.
    pub confirmed: bool,
    pub flagged: bool,
    /// What the label says of the event, or else the detector. It holds no spans.
    pub details: Arc<Details>,
    /// The details are a label's.
    pub details_checked: bool,
    /// The notes of those who labelled the article.
    pub note: Option<Arc<str>>,
}

/// A disease, a place, and whether animals have it.
pub type Topic = (Subject<Disease>, Subject<Place>, bool);

/// Towns within so many kilometres of one another are taken for one area.
const NEARBY: f64 = 300.0;

impl Report {
    pub fn topic(&self) -> Topic {
        (self.disease.clone(), self.place.clone(), self.is_animal)
    }

    /// Whether it names a locality that passes `test`, and not only in passing. A report that is about
    /// one area often recalls an earlier outbreak far away.
    pub fn is_about(&self, test: impl Fn(&Locality) -> bool) -> bool {
        let all = &self.details.localities;
        let Some(nth) = all.iter().position(test) else {
            return false;
        };
        let around = |centre: &Locality| all.iter().filter(|it| are_near(it, centre)).count();
        nth == 0 || are_near(&all[nth], &all[0]) || around(&all[0]) < 3.max(around(&all[nth]) + 1)
    }

    /// Whether the first locality that it names is in the area of `centre`.
    pub fn lies_near(&self, centre: &Locality) -> bool {
        (self.details.localities.first()).is_some_and(|first| are_near(first, centre))
    }

    /// The day that its counts hold for.
    pub fn counted_on(&self) -> Option<NaiveDate> {
        self.details
            .date
            .filter(|&day| self.date.is_none_or(|published| day <= published))
            .or(self.date)
    }
}

fn are_near(a: &Locality, b: &Locality) -> bool {
    const KILOMETRES_A_DEGREE: f64 = 111.2;
    let position = |it: &Locality| it.latitude.zip(it.longitude);
    position(a)
        .zip(position(b))
        .map_or(a.name == b.name, |(a, b)| {
            let across = (a.1 - b.1) * a.0.midpoint(b.0).to_radians().cos();
            (a.0 - b.0).hypot(across) * KILOMETRES_A_DEGREE <= NEARBY
        })
}

/// Tells publishers apart without keeping their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Publisher(u64);

impl Publisher {
    /// The editions of one site, such as `lodz.example.pl` and `example.pl`, are one publisher.
    pub fn named(name: &str) -> Self {
        let name = name.to_lowercase();
        let site = psl::domain_str(&name).filter(|_| !name.contains(' '));
        Self(xxhash_rust::xxh3::xxh3_64(site.unwrap_or(&name).as_bytes()))
    }
}

#[cfg(test)]
impl Report {
    /// A flagged English report of cholera in Haiti, a story of its own, on a day of 2020.
    pub(super) fn on(article: usize, day: u64) -> Self {
        let start = NaiveDate::from_ymd_opt(2020, 1, 1);
        Self {
            article,
            disease: Subject::of(Some(&Term::known("cholera", ""))),
            place: Subject::of(Some(&Term::known("HT", ""))),
            is_animal: false,
            language: Language::ENGLISH,
            date: start.map(|start| start + chrono::Days::new(day)),
            story: article,
            publisher: None,
            confirmed: false,
            flagged: true,
            details: Arc::default(),
            details_checked: false,
            note: None,
        }
    }
}
