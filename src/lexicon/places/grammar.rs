//! How a language bends the names of places: endings, prefixes and adjectives.
//!
//! A name's own ending picks its declension, so Кения takes Кении while Мали takes nothing
//! that would turn it into малый.

use std::collections::BTreeMap;

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Place;
use super::name::{Name, NameKind, Origin};
use crate::text::fold;

/// One section of `grammar.toml`, which explains the fields.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct GrammarFile {
    endings: BTreeMap<String, String>,
    prefixes: String,
    contractions: BTreeMap<String, String>,
    adjectives: BTreeMap<String, String>,
    local_adjectives: bool,
    glued: bool,
    pub tones: bool,
}

impl GrammarFile {
    /// The adjectives and contracted forms of `name`.
    pub fn derive(&self, name: &Name, derived: &mut Vec<Name>) {
        for (start, contracted) in &self.contractions {
            derived.extend(name.text.strip_prefix(start.as_str()).map(|rest| Name {
                text: format!("{contracted}{rest}").into(),
                origin: Origin::Derived,
                ..*name
            }));
        }
        let kind = match name.kind {
            NameKind::Own => NameKind::Adjective,
            NameKind::Adjective => return,
            local if self.local_adjectives => local,
            _ => return,
        };
        if name.place.is_none() || name.text.contains([' ', '*']) || name.is_acronym() {
            return;
        }
        let rules = self.adjectives.iter();
        let fitting = rules.filter_map(|(end, to)| Some((name.text.strip_suffix(&**end)?, to)));
        let Some((stem, suffixes)) = fitting.min_by_key(|(stem, _)| stem.len()) else {
            return;
        };
        let adjectives = (suffixes.split(' ')).map(|end| format!("{}{end}*", stem.to_lowercase()));
        let long = adjectives.filter(|adjective| adjective.chars().count() > 5);
        derived.extend(long.map(|adjective| Name {
            text: adjective.into(),
            kind,
            // Niger and Nigeria both make "Nigerian"; it belongs to the longer name.
            size: name.size.max(stem.len().min(19) as u8),
            origin: Origin::Derived,
            ..*name
        }));
    }
}

/// What may follow a stem: an index into [`Grammar::declensions`].
pub(super) type Declension = u8;
const INVARIABLE: Declension = 0;
const ANY_ENDING: Declension = 1;

struct Endings {
    /// The ending of the name as listed.
    own: String,
    /// All of them, that one included.
    all: Vec<String>,
    /// Any ending of up to so many letters will do.
    any: usize,
    /// It stands in for free endings on a short stem, which for the world's towns would match everyday words.
    is_for_countries: bool,
}

/// A language's grammar, folded for matching.
pub(super) struct Grammar {
    declensions: Vec<Endings>,
    /// For each listed ending, a bit for each declension that has it.
    listed: FxHashMap<CompactString, u64>,
    /// A bit for each declension that takes any ending.
    free: u64,
    pub prefixes: Vec<String>,
    /// A name may start at a capital inside a word, as in "muHarare".
    pub is_glued: bool,
    /// Only the towns of one country are sought, so short ones may take endings as countries do.
    bends_towns: bool,
}

impl Grammar {
    pub fn new(file: &GrammarFile) -> Self {
        let free = |any| Endings {
            own: String::new(),
            all: vec![String::new()],
            any,
            is_for_countries: false,
        };
        let mut declensions = vec![free(0), free(5)];
        // Endings that fold alike, such as the Polish "n" and "ń", are one declension.
        let mut merged: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for (own, others) in &file.endings {
            merged
                .entry(fold(own))
                .or_default()
                .extend(others.split(' '));
        }
        for (own, others) in merged {
            let any = others.iter().find_map(|it| it.parse().ok());
            let listed = others.iter().filter(|it| it.parse::<usize>().is_err());
            let all = Vec::from_iter(listed.map(|it| fold(it)).chain([own.clone()]));
            let (is_free, is_listed) = (any.is_some(), all.len() > 1);
            for any in any.into_iter().chain(is_listed.then_some(0)) {
                let is_for_countries = is_free && any == 0;
                let (own, all) = (own.clone(), all.clone());
                declensions.push(Endings {
                    own,
                    all,
                    any,
                    is_for_countries,
                });
            }
        }
        assert!(declensions.len() <= 64, "a stem keeps them in one word");
        let (mut listed, mut free) = (FxHashMap::default(), 0);
        for (nth, endings) in declensions.iter().enumerate() {
            for ending in &endings.all {
                *listed.entry(ending.into()).or_default() |= 1 << nth;
            }
            free |= u64::from(endings.any > 0) << nth;
        }
        Self {
            declensions,
            listed,
            free,
            prefixes: file.prefixes.split_whitespace().map(fold).collect(),
            is_glued: file.glued,
            bends_towns: false,
        }
    }

    pub fn for_known_country(self) -> Self {
        Self {
            bends_towns: true,
            ..self
        }
    }

    /// The stem and declension of one folded word of a name.
    pub fn stem<'a>(&self, word: &'a str, is_first: bool, name: &Name) -> (&'a str, Declension) {
        if let Some(stem) = word.strip_suffix('*') {
            return (stem, ANY_ENDING);
        }
        let bends = !name.is_acronym() || !name.text.contains(char::is_uppercase);
        let is_country = name.kind == NameKind::Own && name.place.is_some_and(Place::is_country);
        let listed = self.declensions.iter().zip(0..).skip(2);
        let bends_short = is_country || self.bends_towns;
        let listed = listed.filter(|(it, _)| bends && (bends_short || !it.is_for_countries));
        let fitting = listed.filter_map(|(endings, declension)| {
            let stem = word.strip_suffix(&endings.own)?;
            // Short stems with free endings are the starts of everyday words.
            let shortest = if endings.any > 0 && is_first { 5 } else { 2 };
            (stem.chars().count() >= shortest).then_some((stem, declension))
        });
        (fitting.min_by_key(|(stem, _)| stem.len())).unwrap_or((word, INVARIABLE))
    }

    /// All the endings of a declension, unless it takes any.
    pub fn endings(&self, declension: Declension) -> Option<impl Iterator<Item = &str>> {
        let endings = &self.declensions[usize::from(declension)];
        (endings.any == 0).then(|| endings.all.iter().map(String::as_str))
    }

    /// Those of some declensions that have this ending. They are given by a bit for each.
    pub fn with_ending(&self, among: u64, ending: &str) -> impl Iterator<Item = Declension> {
        let listed = self.listed.get(ending).copied().unwrap_or(0);
        let mut left = among & (listed | self.free);
        let all = std::iter::from_fn(move || {
            let next = (left != 0).then(|| left.trailing_zeros() as Declension);
            left &= left.wrapping_sub(1);
            next
        });
        all.filter(move |&it| {
            listed >> it & 1 == 1 || ending.chars().count() <= self.declensions[usize::from(it)].any
        })
    }
}
