//! A lexicon as a TOML file.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::numbers::Numeral;
use super::{Cue, DayWord, Disease, Host, Lexicon, Origin, Place, Slot, name_key};
use crate::corpus::Language;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LexiconFile {
    pub language: Option<Language>,
    /// The file stands in place of the shipped lexicon, instead of adding to it.
    pub replace: bool,
    /// Shipped or international names that are not to be matched.
    pub remove: Vec<String>,
    pub exclude: Vec<String>,
    pub cues: BTreeMap<Cue, Vec<String>>,
    pub hosts: BTreeMap<Host, Vec<String>>,
    /// Names that only look like places, and localities that the tables lack.
    pub not_places: Vec<String>,
    pub places: BTreeMap<Place, Vec<String>>,
    pub numbers: BTreeMap<Numeral, Vec<String>>,
    pub days: BTreeMap<DayWord, Vec<String>>,
    pub names: BTreeMap<Disease, Vec<String>>,
}

impl LexiconFile {
    pub fn parse(text: &str) -> Result<Self> {
        let file: Self = toml::from_str(text)?;
        // TOML files a key under the table above it, where it would pass for a new disease.
        for key in ["exclude", "remove", "not_places"] {
            ensure!(
                !file.names.keys().any(|disease| disease.id() == key),
                "`{key}` stands under [names]: move it to the top of the file"
            );
        }
        Ok(file)
    }
}

impl Lexicon {
    /// A file that gives this same lexicon when it is loaded.
    pub fn to_toml(&self) -> String {
        let language = self.language();
        let mut out = format!("# {}.\n", language.name());
        if self.names().iter().any(|n| n.origin == Origin::Shipped) {
            out += "# Based on a model-written lexicon that no native speaker had reviewed.\n";
        }
        let _ = writeln!(out, "language = \"{language}\"\nreplace = true");
        let international = Disease::all().flat_map(Disease::international_names);
        let keys: Vec<String> = self.names().iter().map(|n| name_key(&n.text)).collect();
        let removed = international.filter(|name| !keys.contains(&name_key(name)));
        write_list(&mut out, "remove", removed.map(String::as_str));
        write_list(&mut out, "exclude", self.exclusions().iter().map(|e| &**e));
        write_list(
            &mut out,
            "not_places",
            self.words_in(Slot::Place(None)).into_iter(),
        );

        out += "\n[cues]\n";
        for cue in Cue::ALL {
            write_list(&mut out, cue.as_str(), self.stems_of(cue));
        }
        out += "\n[hosts]\n";
        for (host, id, _) in Host::ALL {
            write_list(&mut out, id, self.stems_of_host(host));
        }
        out += "\n[places]\n";
        for place in BTreeSet::from_iter(self.places().iter().filter_map(|name| name.place)) {
            let names = self.words_in(Slot::Place(Some(place)));
            write_list(&mut out, place.code(), names.into_iter());
        }
        out += "\n[numbers]\n";
        for (numeral, words) in by_key(self.number_words()) {
            write_list(&mut out, &numeral.to_string(), words.into_iter());
        }
        out += "\n[days]\n";
        for (kind, words) in by_key(self.day_words()) {
            write_list(&mut out, kind.as_str(), words.into_iter());
        }
        out += "\n[names]\n";
        for disease in self.diseases() {
            let own = self.names_of(disease).filter(|name| name.is_local());
            write_list(&mut out, disease.id(), own.map(|name| name.text.as_str()));
        }
        out
    }
}

fn by_key<K: Copy + Ord>(words: &[(K, String)]) -> BTreeMap<K, Vec<&str>> {
    let mut lists: BTreeMap<K, Vec<&str>> = BTreeMap::new();
    for (key, word) in words {
        lists.entry(*key).or_default().push(word);
    }
    lists
}

fn write_list<'a>(out: &mut String, key: &str, values: impl Iterator<Item = &'a str>) {
    let values: toml::value::Array = values.map(toml::Value::from).collect();
    if !values.is_empty() {
        *out += &toml::Table::from_iter([(key.to_owned(), values.into())]).to_string();
    }
}
