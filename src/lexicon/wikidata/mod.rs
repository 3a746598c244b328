//! Disease names from Wikidata: labels, aliases and Wikipedia titles, for a speaker to review.
//!
//! Items are asked for by the title of their English Wikipedia article, which anyone can check.

mod client;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;
use serde_json::Value;

pub use client::{API, Wikidata};

use super::{Disease, Role, Word, name_key};
use crate::corpus::Language;
use crate::progress::Progress;

/// A concept's id, then its titles where they are not its English name.
const TITLES: &str = include_str!("../../../assets/wikipedia-titles.tsv");
/// The most titles that the API takes in one request.
const BATCH: usize = 50;

pub struct Harvest {
    pub language: Language,
    pub names: BTreeMap<Disease, Vec<String>>,
    /// The diseases for which Wikipedia has no article under the titles that we know.
    pub missed: Vec<Disease>,
}

/// The title that a disease is likely to have and, as articles get renamed, any earlier ones.
fn titles_of(disease: Disease) -> Vec<&'static str> {
    let mut rows = TITLES.lines().filter_map(|row| row.split_once('\t'));
    match rows.find(|(id, _)| *id == disease.id()) {
        Some((_, titles)) => titles.split('\t').collect(),
        None => vec![disease.name()],
    }
}

/// Wikidata's codes for a language, its Wikipedia's first.
fn codes_of(language: &Language) -> (&str, Vec<&str>) {
    match language.as_str() {
        "zh" => (
            "zh",
            vec!["zh", "zh-hans", "zh-hant", "zh-cn", "zh-tw", "zh-hk"],
        ),
        "no" => ("no", vec!["nb"]),
        "pt" => ("pt", vec!["pt", "pt-br"]),
        "sr" => ("sr", vec!["sr", "sr-ec", "sr-el"]),
        "yue" => ("zh_yue", vec!["yue"]),
        "nan" => ("zh_min_nan", vec!["nan"]),
        "bho" => ("bh", vec!["bho"]),
        code => (code, vec![code]),
    }
}

impl Wikidata {
    pub fn names(&self, language: Language, progress: &Progress) -> Result<Harvest> {
        let titled = |disease| {
            titles_of(disease)
                .into_iter()
                .map(move |title| (title, disease))
        };
        let titles: Vec<(&str, Disease)> = Disease::all().flat_map(titled).collect();
        let (wiki, codes) = codes_of(&language);
        let site = format!("{wiki}wiki");
        progress.set_task("Asking Wikidata");
        progress.set_total(titles.len() as u64);
        let mut found: BTreeMap<Disease, Vec<String>> = BTreeMap::new();
        for batch in titles.chunks(BATCH) {
            let asked: Vec<&str> = batch.iter().map(|(title, _)| *title).collect();
            let parameters = [
                ("sites", "enwiki"),
                ("titles", &asked.join("|")),
                ("props", "labels|aliases|sitelinks"),
                ("languages", &format!("{}|mul", codes.join("|"))),
                // An unknown site in the list earns only a warning.
                ("sitefilter", &format!("enwiki|{site}")),
            ];
            for entity in self.entities(&parameters, progress)? {
                let title = entity["sitelinks"]["enwiki"]["title"].as_str();
                if let Some((_, disease)) = batch.iter().find(|(listed, _)| Some(*listed) == title)
                {
                    found
                        .entry(*disease)
                        .or_default()
                        .extend(names_in(&entity, &site, &codes));
                }
            }
            progress.advance(batch.len() as u64);
        }
        let missed = Disease::all()
            .filter(|it| !found.contains_key(it))
            .collect();
        // Within a language one name belongs to one disease: the more important keeps it.
        let mut taken = FxHashSet::default();
        for names in found.values_mut() {
            names.retain(|name| {
                Word::new(Role::Name, name).check().is_ok() && taken.insert(name_key(name))
            });
        }
        found.retain(|_, names| !names.is_empty());
        ensure!(
            !found.is_empty(),
            "Wikidata names none of these diseases in {}: type them on the Lexicon screen",
            language.name()
        );
        Ok(Harvest {
            language,
            names: found,
            missed,
        })
    }
}

fn names_in(entity: &Value, site: &str, codes: &[&str]) -> Vec<String> {
    let labels = codes.iter().map(|code| &entity["labels"][code]["value"]);
    // A label under `mul` holds for every language that has none of its own.
    let labels = Vec::from_iter(labels.filter(|label| label.is_string()));
    let shared = labels.is_empty().then(|| &entity["labels"]["mul"]["value"]);
    let aliases = codes
        .iter()
        .filter_map(|code| entity["aliases"][code].as_array());
    let all = labels
        .into_iter()
        .chain(shared)
        .chain([&entity["sitelinks"][site]["title"]])
        .chain(aliases.flatten().map(|alias| &alias["value"]));
    // "Plague (disease)" is how an encyclopaedia tells titles apart, not how news writes.
    let bare = |name: &str| match name.rfind(" (").or(name.rfind('（')) {
        Some(at) if name.ends_with([')', '）']) => crate::text::clean(&name[..at]),
        _ => crate::text::clean(name),
    };
    all.filter_map(Value::as_str).map(bare).collect()
}

impl Harvest {
    pub fn to_toml(&self) -> String {
        let row = |(disease, names): (&Disease, &Vec<String>)| {
            (disease.id().to_owned(), names.clone().into())
        };
        let names: toml::Table = self.names.iter().map(row).collect();
        format!(
            "# {}. From Wikidata (CC0), and not yet reviewed: delete what is wrong or is an\n\
             # everyday word, and add the names that news uses.\nlanguage = \"{}\"\n\n[names]\n{names}",
            self.language.name(),
            self.language
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_title_belongs_to_one_concept() {
        let mut ids = TITLES
            .lines()
            .filter_map(|row| Some(row.split_once('\t')?.0));
        assert_eq!(ids.find(|id| Disease::from_id(id).is_none()), None);
        let titles: Vec<&str> = Disease::all().flat_map(titles_of).collect();
        assert_eq!(titles.iter().collect::<FxHashSet<_>>().len(), titles.len());
    }
}
