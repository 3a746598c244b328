//! Where an article comes from, which is where its event is when it names no place.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Gazetteer, Place};
use crate::corpus::{Document, Language};

const SHIPPED: &str = include_str!("../../assets/places/sources.tsv");

/// Country domains that are sold as words. `com.co` and the like are still national.
const VANITY: &str = "ai cc co fm gg io ly me ms nu tk to tv ws";

/// What told us a source's country, in the order in which they are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum SourceClue {
    UserTable,
    File,
    ShippedTable,
    Domain,
    Language,
}

impl SourceClue {
    pub fn describe(self) -> &'static str {
        match self {
            Self::UserTable => "your source table",
            Self::File => "the file's country",
            Self::ShippedTable => "known source",
            Self::Domain => "the domain",
            Self::Language => "the language",
        }
    }
}

/// The shipped table of sources, under the user's own. [`Place::WORLD`] marks a global source.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    edits: Arc<BTreeMap<String, Place>>,
}

impl Sources {
    /// Each edit is a host, which covers those under it, or a source's name. Later ones win.
    pub fn with_edits(mut self, edits: Vec<(String, Place)>) -> Self {
        let edits = edits.iter().map(|(source, place)| (key(source), *place));
        Arc::make_mut(&mut self.edits).extend(edits);
        self
    }

    pub fn edits(&self) -> &BTreeMap<String, Place> {
        &self.edits
    }

    /// Changes whenever a place could: with an edit, or with any shipped table.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::with_seed(Gazetteer::fingerprint());
        hasher.update(SHIPPED.as_bytes());
        for (source, place) in self.edits.iter() {
            hasher.update(format!("{source}\t{}\n", place.code()).as_bytes());
        }
        hasher.digest()
    }

    /// What to call an article's source in an edit: its host without `www.`, or else its name.
    pub fn name(url: Option<&str>, source: Option<&str>) -> Option<String> {
        let mut names = [url, source].into_iter().flatten().map(key);
        names.find(|name| !name.is_empty())
    }

    /// The source's country. None if it is global, or if nothing says.
    pub fn home(&self, document: &Document) -> Option<(Place, SourceClue)> {
        (self.country(document)).filter(|&(place, _)| place != Place::WORLD)
    }

    /// Whether a table gives the source a country or calls it global, so that nothing is guessed.
    pub fn knows(&self, document: &Document) -> bool {
        let is_listed = |clue| matches!(clue, SourceClue::UserTable | SourceClue::ShippedTable);
        (self.country(document)).is_some_and(|(_, clue)| is_listed(clue))
    }

    fn country(&self, document: &Document) -> Option<(Place, SourceClue)> {
        let written = [&document.url, &document.source].into_iter().flatten();
        let keys: Vec<String> = written.map(|each| key(each)).collect();
        let hosts = || keys.iter().flat_map(|key| with_parents(key));
        let by = |clue| move |place| (place, clue);
        (hosts().find_map(|host| self.edits.get(host).copied()))
            .map(by(SourceClue::UserTable))
            .or_else(|| by_file(document).map(by(SourceClue::File)))
            .or_else(|| hosts().find_map(shipped).map(by(SourceClue::ShippedTable)))
            .or_else(|| (keys.iter().find_map(|key| by_domain(key))).map(by(SourceClue::Domain)))
            .or_else(|| by_language(document, &keys).map(by(SourceClue::Language)))
    }
}

/// The host of an address, however much of one is written; anything else in lower case.
fn key(written: &str) -> String {
    let written = written.trim();
    let address = written.split_once("://").map_or(written, |(_, rest)| rest);
    let authority = address.split(['/', '?', '#']).next().unwrap_or_default();
    if !authority.contains('.') || authority.contains(' ') {
        return written.to_lowercase();
    }
    let host = authority.rsplit('@').next().unwrap_or_default();
    let host = host.split(':').next().unwrap_or_default().to_lowercase();
    let host = host.trim_end_matches('.');
    host.strip_prefix("www.").unwrap_or(host).to_owned()
}

fn with_parents(host: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(host), |host| Some(host.split_once('.')?.1))
}

fn by_file(document: &Document) -> Option<Place> {
    let country = document.country.as_deref()?;
    Place::from_code(country).or_else(|| Gazetteer::of(document.language).resolve(country))
}

fn shipped(host: &str) -> Option<Place> {
    static TABLE: LazyLock<FxHashMap<&str, Place>> = LazyLock::new(|| {
        let rows = SHIPPED.lines().filter_map(|row| row.split_once('\t'));
        let hosts = rows.flat_map(|(code, hosts)| {
            let place = Place::from_code(code).expect("sources have real codes");
            hosts.split(' ').map(move |host| (host, place))
        });
        hosts.collect()
    });
    TABLE.get(host).copied()
}

fn by_domain(host: &str) -> Option<Place> {
    let mut labels = host.rsplit('.').filter(|_| !host.contains(' '));
    let (top, second) = (labels.next()?, labels.next()?);
    let is_national = ["com", "gov", "org", "edu", "net"].contains(&second);
    Place::from_code(match top {
        "int" => "001",
        "eu" => "150",
        "uk" => "GB",
        "gov" | "mil" | "edu" => "US",
        "su" | "рф" | "xn--p1ai" => "RU",
        _ if top.len() == 2 && (is_national || !VANITY.contains(top)) => top,
        _ => return None,
    })
}

/// English, French, Spanish and Arabic belong to no one country, so they give none.
fn by_language(document: &Document, keys: &[String]) -> Option<Place> {
    match document.language.as_str() {
        "zh" if is_traditional(&document.text) => Place::from_code("TW"),
        // American sites alone make no use of their country's domain.
        _ if document.language == Language::ENGLISH => {
            let generic = |key: &String| [".com", ".org", ".net"].iter().any(|g| key.ends_with(g));
            Place::from_code("US").filter(|_| keys.iter().any(generic))
        }
        _ => Gazetteer::of(document.language).country(),
    }
}

/// Goes by the first of a few common characters that the two scripts write differently.
fn is_traditional(text: &str) -> bool {
    const TRADITIONAL: &str = "這們為會說國發個時來對醫學與";
    const SIMPLIFIED: &str = "这们为会说国发个时来对医学与";
    let mut telling = text.chars().take(500);
    (telling.find(|&c| TRADITIONAL.contains(c) || SIMPLIFIED.contains(c)))
        .is_some_and(|c| TRADITIONAL.contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn home(sources: &Sources, language: &str, url: &str, country: &str) -> String {
        let document = Document {
            url: Some(url.to_owned()),
            country: Some(country.to_owned()).filter(|country| !country.is_empty()),
            ..Document::new("a", Language::parse(language).unwrap(), "這是")
        };
        let home = sources.home(&document);
        home.map_or("none".into(), |(place, clue)| format!("{place:?} {clue:?}"))
    }

    #[test]
    fn clues_are_asked_in_order() {
        let edit = ("https://WWW.Example.pl/".to_owned(), Place::from_code("LT"));
        let sources = Sources::default().with_edits(vec![(edit.0, edit.1.unwrap())]);
        for (language, url, country, expected) in [
            ("pl", "http://news.example.pl/a", "DE", "LT UserTable"),
            ("en", "https://www.dawn.com/a", "Kenya", "KE File"),
            ("en", "https://www.dawn.com:443/a.de", "", "PK ShippedTable"),
            ("ru", "www.example.ua/a", "", "UA Domain"),
            ("en", "https://example.co.uk", "", "GB Domain"),
            ("es", "https://example.com.co", "", "CO Domain"),
            ("pl", "https://example.tv", "", "PL Language"),
            ("zh", "", "", "TW Language"),
            ("en", "https://example.com", "", "US Language"),
            ("en", "https://www.who.int/news", "", "none"),
            ("pl", "https://www.who.int/news", "", "none"),
            ("fr", "", "", "none"),
        ] {
            assert_eq!(home(&sources, language, url, country), expected, "{url}");
        }
        assert_ne!(sources.fingerprint(), Sources::default().fingerprint());
    }
}
