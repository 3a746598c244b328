//! The files under `assets/places`, unpacked a language at a time.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Place;
use super::grammar::GrammarFile;
use super::name::{Name, NameKind, Origin};
use crate::corpus::Language;

macro_rules! asset {
    ($file:literal) => {
        concat!(env!("CARGO_MANIFEST_DIR"), "/assets/places/", $file)
    };
}

const PACK: &[u8] = include_bytes!(asset!("names.tsv.gz"));
const INDEX: &str = include_str!(asset!("index.tsv"));
const LANGUAGES: &str = include_str!(asset!("languages.tsv"));
const GRAMMAR: &str = include_str!(asset!("written/grammar.toml"));
const WRITTEN: &str = concat!(
    include_str!(asset!("written/english.toml")),
    include_str!(asset!("written/europe.toml")),
    include_str!(asset!("written/asia.toml")),
    include_str!(asset!("written/africa.toml")),
);

/// Changes with any table. The index stands in for the pack, whose lengths it lists.
pub(super) fn fingerprint() -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    for table in [INDEX, LANGUAGES, GRAMMAR, WRITTEN] {
        hasher.update(table.as_bytes());
    }
    hasher.digest()
}

/// The two fields after `key` in a table of three columns.
fn look_up(table: &'static str, key: &str) -> Option<(&'static str, &'static str)> {
    let mut rows = table.lines();
    rows.find_map(|row| row.strip_prefix(key)?.strip_prefix('\t')?.split_once('\t'))
}

/// The country where most of the language's readers live, if there is one, and all those where it is
/// official or widely spoken.
pub(super) fn countries_of(language: Language) -> (Option<Place>, Vec<Place>) {
    let codes = look_up(LANGUAGES, language.as_str()).map_or("", |it| it.0);
    let mut countries = codes.split(',').map(Place::from_code);
    (countries.next().flatten(), countries.flatten().collect())
}

/// The language's own generated names first, then its script's, then English country names.
pub(super) fn generated(language: Language) -> Vec<Name> {
    let tables = look_up(LANGUAGES, language.as_str()).map_or("latin", |(_, tables)| tables);
    let english = (language != Language::ENGLISH).then_some("countries");
    let tables = tables.split_whitespace().chain(english);
    tables.flat_map(unpack).map(parse).collect()
}

fn unpack(table: &str) -> std::str::Lines<'static> {
    let text = member(PACK, INDEX, table).expect("every table is in the index");
    // A gazetteer is built once and lives as long as the program.
    text.leak().lines()
}

/// The rows of a country's provinces and towns, which `assets/localities/generate.py` describes.
pub(super) fn localities(country: Place) -> String {
    const PACK: &[u8] = include_bytes!(asset!("../localities/localities.tsv.gz"));
    const INDEX: &str = include_str!(asset!("../localities/index.tsv"));
    member(PACK, INDEX, country.code()).unwrap_or_default()
}

/// Each language's code, with its file under `assets/localities/written`.
pub(super) const WRITTEN_LOCALITIES: &[(&str, &str)] =
    include!(concat!(env!("OUT_DIR"), "/localities.rs"));

/// A line of those files: a country's code, the name of a row in its table, and the row's spellings.
pub(super) fn written_localities(
    language: Language,
) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let file = WRITTEN_LOCALITIES
        .iter()
        .find(|it| it.0 == language.as_str());
    let lines = file.into_iter().flat_map(|it| it.1.lines());
    lines.filter_map(|line| {
        let (country, rest) = line.split_once('\t')?;
        let (name, spellings) = rest.split_once('\t')?;
        Some((country, name, spellings))
    })
}

/// One of the gzip members of `pack`. Its index gives each one's name, start and length.
fn member(pack: &[u8], index: &'static str, name: &str) -> Option<String> {
    let number = |field: &str| field.parse::<usize>().expect("the index holds numbers");
    let (start, length) = look_up(index, name)?;
    let mut text = String::new();
    flate2::read::GzDecoder::new(&pack[number(start)..][..number(length)])
        .read_to_string(&mut text)
        .expect("the pack is gzipped text");
    Some(text)
}

fn parse(row: &'static str) -> Name {
    let mut fields = row.split('\t');
    let mut next = || fields.next().unwrap_or_default();
    let (text, place, kind, size) = (next(), next(), next(), next());
    Name {
        text: text.into(),
        place: Place::from_code(place),
        kind: match kind {
            "capital" => NameKind::Capital,
            "region" => NameKind::Region,
            "city" => NameKind::City,
            _ => NameKind::Own,
        },
        size: size.parse().unwrap_or_default(),
        origin: match kind {
            "name" => Origin::Standard,
            _ => Origin::Generated,
        },
    }
}

/// Lists are separated by commas, and keyed by the code of their place.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    world: String,
    not: String,
    names: BTreeMap<String, String>,
    adjectives: BTreeMap<String, String>,
    regions: BTreeMap<String, String>,
}

static WRITTEN_NAMES: LazyLock<BTreeMap<String, Written>> =
    LazyLock::new(|| toml::from_str(WRITTEN).expect("the written names are valid"));

pub(super) fn written(language: Language) -> Vec<Name> {
    let Some(written) = WRITTEN_NAMES.get(language.as_str()) else {
        return Vec::new();
    };
    let mut lists = vec![
        (&written.not, None, NameKind::Own),
        (&written.world, Some(Place::WORLD), NameKind::Own),
    ];
    for (table, kind) in [
        (&written.names, NameKind::Own),
        (&written.adjectives, NameKind::Adjective),
        (&written.regions, NameKind::Region),
    ] {
        for (code, list) in table {
            let place = Place::from_code(code).expect("written names have real codes");
            lists.push((list, Some(place), kind));
        }
    }
    let names = lists.into_iter().flat_map(|(list, place, kind)| {
        let texts = list.split(',').map(str::trim).filter(|t| !t.is_empty());
        texts.map(move |text| Name {
            text: text.into(),
            place,
            kind,
            size: u8::MAX,
            origin: Origin::Written,
        })
    });
    names.collect()
}

pub(super) fn grammar(language: Language) -> &'static GrammarFile {
    static GRAMMARS: LazyLock<BTreeMap<String, GrammarFile>> =
        LazyLock::new(|| toml::from_str(GRAMMAR).expect("the grammar is valid"));
    let mut grammars = GRAMMARS.iter();
    let own = grammars.find(|(codes, _)| codes.split(' ').any(|code| code == language.as_str()));
    own.map_or_else(|| &GRAMMARS["other"], |(_, grammar)| grammar)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_loads() {
        for row in INDEX.lines() {
            let table = row.split('\t').next().unwrap();
            assert!(unpack(table).all(|row| row.split('\t').count() == 4));
        }
        for code in WRITTEN_NAMES.keys() {
            let language = Language::parse(code).unwrap();
            assert!(!written(language).is_empty(), "{code}");
        }
    }
}
