//! Diseases as concepts that every language shares, read from `lexicons/diseases.toml`.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex, PoisonError};

use chrono::NaiveDate;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Host;
use crate::text::is_word_char;

/// A disease: one of the shipped concepts, or one that a user named.
#[derive(Clone, Copy)]
pub struct Disease(&'static Concept);

struct Concept {
    id: String,
    name: String,
    /// The place in `diseases.toml`; none for a user's own disease.
    rank: Option<usize>,
    parent: Option<usize>,
    everyday: bool,
    chronic: bool,
    pandemic: bool,
    severe: bool,
    emerged: Option<NaiveDate>,
    hosts: Vec<Host>,
    subtypes: Vec<String>,
    international: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    parent: Option<String>,
    #[serde(default)]
    everyday: bool,
    #[serde(default)]
    chronic: bool,
    #[serde(default)]
    pandemic: bool,
    #[serde(default)]
    severe: bool,
    emerged: Option<NaiveDate>,
    #[serde(default)]
    hosts: Vec<Host>,
    #[serde(default)]
    subtypes: Vec<String>,
    #[serde(default)]
    international: Vec<String>,
}

static CONCEPTS: LazyLock<Vec<Concept>> = LazyLock::new(|| {
    let table: toml::Table = toml::from_str(include_str!("../../lexicons/diseases.toml"))
        .expect("diseases.toml is TOML");
    let rank_of = |id: String| table.keys().position(|key| *key == id);
    let concept = |(rank, (id, entry)): (usize, (&String, &toml::Value))| {
        let entry: Entry = entry.clone().try_into().expect("a disease has a name");
        Concept {
            id: id.clone(),
            name: entry.name,
            rank: Some(rank),
            parent: (entry.parent).map(|id| rank_of(id).expect("a parent is a disease")),
            everyday: entry.everyday,
            chronic: entry.chronic,
            pandemic: entry.pandemic,
            severe: entry.severe,
            emerged: entry.emerged,
            hosts: entry.hosts,
            subtypes: entry.subtypes,
            international: entry.international,
        }
    };
    table.iter().enumerate().map(concept).collect()
});

static BY_ID: LazyLock<FxHashMap<&str, Disease>> =
    LazyLock::new(|| Disease::all().map(|known| (known.id(), known)).collect());

impl Disease {
    /// The shipped concepts, the most important first.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        CONCEPTS.iter().map(Self)
    }

    /// The shipped concept with this id.
    pub fn from_id(id: &str) -> Option<Self> {
        BY_ID.get(id).copied()
    }

    /// The disease whose id `words` spell (`Tomato flu` gives `tomato-flu`), shipped or not.
    pub fn named(words: &str) -> Self {
        static OWN: Mutex<Option<FxHashMap<&str, Disease>>> = Mutex::new(None);
        if let Some(known) = Self::from_id(words) {
            return known;
        }
        let lower = words.to_lowercase();
        let parts = lower.split(|c| !is_word_char(c));
        let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
        let id = parts.join("-");
        let mut own = OWN.lock().unwrap_or_else(PoisonError::into_inner);
        let own = own.get_or_insert_default();
        if let Some(found) = Self::from_id(&id).or_else(|| own.get(id.as_str()).copied()) {
            return found;
        }
        // Each is made once and kept for good, which lets the handle be `Copy`.
        let disease = Self(Box::leak(Box::new(Concept {
            id,
            name: parts.join(" "),
            rank: None,
            parent: None,
            everyday: false,
            chronic: false,
            pandemic: false,
            severe: false,
            emerged: None,
            hosts: Vec::new(),
            subtypes: Vec::new(),
            international: Vec::new(),
        })));
        own.insert(disease.id(), disease);
        disease
    }

    pub fn id(self) -> &'static str {
        &self.0.id
    }

    /// The English name.
    pub fn name(self) -> &'static str {
        &self.0.name
    }

    /// Whether this is a shipped concept.
    pub fn is_known(self) -> bool {
        self.0.rank.is_some()
    }

    /// Whether it is a symptom or an ailment of daily life, which is seldom news.
    pub fn is_everyday(self) -> bool {
        self.0.everyday
    }

    /// Whether it is long-lasting or always present, so that news of it is mostly about programmes.
    pub fn is_chronic(self) -> bool {
        self.0.chronic
    }

    /// Whether news of every kind names it, from sport to the economy.
    pub fn is_pandemic(self) -> bool {
        self.0.pandemic
    }

    /// Whether even a few cases call for attention.
    pub fn is_severe(self) -> bool {
        self.0.severe
    }

    /// What news of that day means by this disease's bare name. "Coronavirus" has always meant the
    /// one that emerged last.
    pub fn as_meant_on(self, day: NaiveDate) -> Self {
        let has_emerged = |it: &Self| it.0.emerged.is_some_and(|emerged| emerged <= day);
        let children = Self::all().filter(|it| has_emerged(it) && it.parent() == Some(self));
        children.max_by_key(|it| it.0.emerged).unwrap_or(self)
    }

    /// Whether its parent's bare name meant this disease once, and no longer does on that day.
    pub fn is_superseded_on(self, day: NaiveDate) -> bool {
        let is_other = |parent: Self| parent.as_meant_on(day) != self;
        self.0.emerged.is_some() && self.parent().is_some_and(is_other)
    }

    /// Whom it strikes, the likeliest first. An animal stands for all animals.
    pub fn hosts(self) -> &'static [Host] {
        match &self.0.hosts[..] {
            [] if self.is_known() => &[Host::Human],
            [] => &[Host::Human, Host::OtherAnimal],
            hosts => hosts,
        }
    }

    /// The subtypes that news tells apart, as they are written in any language.
    pub fn subtypes(self) -> &'static [String] {
        &self.0.subtypes
    }

    /// The wider concept: influenza for avian influenza.
    pub fn parent(self) -> Option<Self> {
        self.0.parent.map(|rank| Self(&CONCEPTS[rank]))
    }

    /// Whether `self` is `other` or a narrower form of it.
    pub fn is_within(self, other: Self) -> bool {
        std::iter::successors(Some(self), |disease| disease.parent()).any(|wider| wider == other)
    }

    /// Whether the two are the same, or one is the other's parent.
    pub fn is_kin(self, other: Self) -> bool {
        self == other || self.parent() == Some(other) || other.parent() == Some(self)
    }

    /// The names that are matched in every language.
    pub fn international_names(self) -> &'static [String] {
        &self.0.international
    }
}

impl PartialEq for Disease {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Disease {}

impl Hash for Disease {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

/// By importance, with users' own diseases last.
impl Ord for Disease {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |disease: &Self| (disease.0.rank.unwrap_or(usize::MAX), disease.id());
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Disease {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Disease {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Disease {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.id())
    }
}

impl Serialize for Disease {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for Disease {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::named(&String::deserialize(deserializer)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kin_are_one_step_apart() {
        let [avian, swine, flu, wide] = [
            "avian-influenza",
            "swine-influenza",
            "influenza",
            "respiratory-infection",
        ]
        .map(|id| Disease::from_id(id).unwrap());
        assert!(avian.is_kin(flu) && flu.is_kin(avian) && avian.is_within(wide));
        assert!(!avian.is_kin(swine) && !avian.is_kin(wide) && !flu.is_within(avian));
    }

    #[test]
    fn a_users_own_disease_survives_being_stored() {
        let own = Disease::named("Tomato  Flu");
        let stored = serde_json::to_string(&own).unwrap();
        assert_eq!(stored, r#""tomato-flu""#);
        assert_eq!(serde_json::from_str::<Disease>(&stored).unwrap(), own);
        assert!(!own.is_known() && Disease::named("Yellow fever").is_known());
    }
}
