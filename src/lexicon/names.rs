//! One language's lexicon: disease names, forms that must not match, cues and number words.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::Xxh3;

use super::file::LexiconFile;
use super::matching::{Finder, Match, Phrase};
use super::numbers::{Number, NumberReader, Numeral};
use super::{Change, Cue, Disease, Lexicons, name_key};
use crate::corpus::Language;
use crate::text::{Folded, clean, printable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub disease: Disease,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Shipped,
    International,
    /// From a user's TOML or list of names.
    File,
    /// Added in a workspace.
    Edit,
}

impl Name {
    /// Whether this language lists the name, rather than sharing it with all others.
    pub fn is_local(&self) -> bool {
        self.origin != Origin::International
    }
}

pub struct Lexicon {
    language: Language,
    words: Words,
    has_cues: [bool; Cue::ALL.len()],
    // Most lexicons that are listed or exported are never searched with.
    name_finder: OnceLock<Finder>,
    close_name_finder: OnceLock<Finder>,
    cue_finder: OnceLock<Finder>,
    number_reader: OnceLock<NumberReader>,
    by_key: OnceLock<FxHashMap<String, Disease>>,
}

/// What a lexicon holds, while files and edits are being applied to it.
#[derive(Default)]
pub(super) struct Words {
    pub names: Vec<Name>,
    exclusions: Vec<String>,
    cues: Vec<(Cue, String)>,
    numbers: Vec<(Numeral, String)>,
}

impl Words {
    pub fn international() -> Self {
        let mut words = Self::default();
        for disease in Disease::all() {
            let names = disease.international_names().iter();
            let name = |text: &String| Name::new(text, disease, Origin::International);
            words.names.extend(names.map(name));
        }
        words
    }

    pub fn add_file(&mut self, file: &LexiconFile, origin: Origin) {
        let mut names = Vec::new();
        for (disease, texts) in &file.names {
            names.extend(texts.iter().map(|text| Name::new(text, *disease, origin)));
        }
        let texts = names.iter().map(|name| &name.text).chain(&file.remove);
        let taken: FxHashSet<String> = texts.map(|text| name_key(text)).collect();
        let kept = |name: &Name| !taken.contains(&name_key(&name.text));
        // The file's names go first, as the first name of a disease is the one shown.
        names.extend(self.names.drain(..).filter(kept));
        self.names = names;
        self.exclusions.extend(file.exclude.iter().map(|e| tidy(e)));
        for (cue, stems) in &file.cues {
            self.cues.extend(stems.iter().map(|s| (*cue, tidy(s))));
        }
        for (numeral, words) in &file.numbers {
            (self.numbers).extend(words.iter().map(|word| (*numeral, tidy(word))));
        }
    }

    pub fn apply(&mut self, change: &Change) {
        let differs_from = |edited: &str| {
            let key = name_key(edited);
            move |text: &str| name_key(text) != key
        };
        match change {
            Change::AddName { name, .. } | Change::RemoveName { name } => {
                let differs = differs_from(name);
                self.names.retain(|name| differs(&name.text));
            }
            Change::Exclude { form } | Change::RemoveExclusion { form } => {
                let differs = differs_from(form);
                self.exclusions.retain(|form| differs(form));
            }
            Change::AddCue { stem, .. } | Change::RemoveCue { stem } => {
                let differs = differs_from(stem);
                self.cues.retain(|(_, stem)| differs(stem));
            }
        }
        match change {
            Change::AddName { disease, name } => {
                self.names.push(Name::new(name, *disease, Origin::Edit));
            }
            Change::Exclude { form } => self.exclusions.push(tidy(form)),
            Change::AddCue { cue, stem } => self.cues.push((*cue, tidy(stem))),
            _ => {}
        }
    }
}

impl Name {
    pub(super) fn new(text: &str, disease: Disease, origin: Origin) -> Self {
        Self {
            text: tidy(text),
            disease,
            origin,
        }
    }
}

/// One line, in the normal form that articles have.
fn tidy(text: &str) -> String {
    printable(&clean(text)).into_owned()
}

impl Lexicon {
    pub(super) fn new(language: Language, mut words: Words) -> Self {
        words.names.retain(|name| !name.text.is_empty());
        (words.names).sort_by_key(|name| (name.disease, !name.is_local()));
        let has_cues = Cue::ALL.map(|cue| words.cues.iter().any(|(kind, _)| *kind == cue));
        Self {
            language,
            has_cues,
            words,
            name_finder: OnceLock::new(),
            close_name_finder: OnceLock::new(),
            cue_finder: OnceLock::new(),
            number_reader: OnceLock::new(),
            by_key: OnceLock::new(),
        }
    }

    /// A lexicon of these names alone, all for one disease.
    #[cfg(test)]
    pub(crate) fn of_names(names: &[String]) -> Self {
        let name = |text: &String| Name::new(text, Disease::named("dengue"), Origin::File);
        let words = Words {
            names: names.iter().map(name).collect(),
            ..Words::default()
        };
        Self::new(Language::UNKNOWN, words)
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// Every name, by the importance of its disease, with the everyday name first.
    pub fn names(&self) -> &[Name] {
        &self.words.names
    }

    pub fn names_of(&self, disease: Disease) -> impl Iterator<Item = &Name> {
        let first = self.names().partition_point(|name| name.disease < disease);
        (self.names()[first..].iter()).take_while(move |name| name.disease == disease)
    }

    /// What this language calls `disease`, or else its English name.
    pub fn name_of(&self, disease: Disease) -> &str {
        let own = self.names_of(disease).find(|name| name.is_local());
        own.map_or(disease.name(), |name| &name.text)
    }

    /// The diseases that have any name here, international ones included.
    pub fn diseases(&self) -> impl Iterator<Item = Disease> {
        (self.names().chunk_by(|a, b| a.disease == b.disease)).map(|names| names[0].disease)
    }

    /// Whether the language has a name of its own for `disease`.
    pub fn has_local_name(&self, disease: Disease) -> bool {
        self.names_of(disease).any(Name::is_local)
    }

    pub fn exclusions(&self) -> &[String] {
        &self.words.exclusions
    }

    pub fn stems_of(&self, cue: Cue) -> impl Iterator<Item = &str> {
        let cues = self.words.cues.iter();
        cues.filter_map(move |(kind, stem)| (*kind == cue).then_some(stem.as_str()))
    }

    pub fn has_cues(&self, cue: Cue) -> bool {
        self.has_cues[cue as usize]
    }

    pub(super) fn number_words(&self) -> &[(Numeral, String)] {
        &self.words.numbers
    }

    /// The numbers in a text, in order.
    pub fn find_numbers(&self, text: &Folded) -> Vec<Number> {
        let reader = || NumberReader::new(self.language, &self.words.numbers, self.exclusions());
        self.number_reader.get_or_init(reader).read(text)
    }

    /// The names in a text, whole or in part, in order and without overlaps.
    pub fn find_names(&self, text: &Folded) -> Vec<Match> {
        let finder = self.name_finder.get_or_init(|| {
            let names = self.names().iter().map(|name| Phrase::name(&name.text));
            Finder::new(self.language, names.collect(), self.exclusions())
        });
        finder.find_names(text)
    }

    /// The same, but quicker, since names of which the text has under seven tenths may be left out.
    pub fn find_close_names(&self, text: &Folded) -> Vec<Match> {
        let finder = self.close_name_finder.get_or_init(|| {
            let names = self.names().iter().map(|name| Phrase::name(&name.text));
            let names = names.map(|name| name.needing_tenths(7));
            Finder::new(self.language, names.collect(), self.exclusions())
        });
        finder.find_names(text)
    }

    /// The cue words in a text, in order. Those of one kind that overlap count once.
    pub fn find_cues(&self, text: &Folded) -> Vec<(Cue, Range<usize>)> {
        let finder = self.cue_finder.get_or_init(|| {
            let stems = self.words.cues.iter().map(|(_, stem)| Phrase::cue(stem));
            Finder::new(self.language, stems.collect(), self.exclusions())
        });
        let kind = |found: &Match| self.words.cues[found.index].0;
        let mut found = finder.find(text);
        found.sort_by_key(|found| (found.form.start, kind(found), Reverse(found.form.end)));
        let mut taken_to = [0; Cue::ALL.len()];
        let cue = |found: Match| {
            let (cue, form) = (kind(&found), found.form);
            (form.start >= taken_to[cue as usize]).then(|| {
                taken_to[cue as usize] = form.end;
                (cue, text.original(form))
            })
        };
        found.into_iter().filter_map(cue).collect()
    }

    /// The disease that a person means by `typed`: a name in this language or English, in any
    /// inflection, or a concept's id.
    pub fn resolve(&self, typed: &str) -> Option<Disease> {
        let key = name_key(typed);
        let shipped = [self.language, Language::ENGLISH].map(Lexicons::get_shipped);
        let lexicons = || std::iter::once(self).chain(shipped.iter().map(|lexicon| &**lexicon));
        (lexicons().find_map(|lexicon| lexicon.by_key().get(&key).copied()))
            .or_else(|| lexicons().find_map(|lexicon| lexicon.named_within(typed)))
    }

    fn by_key(&self) -> &FxHashMap<String, Disease> {
        self.by_key.get_or_init(|| {
            let diseases = Disease::all().chain(self.diseases());
            let concepts = diseases.flat_map(|d| [(d.id(), d), (d.name(), d)]);
            let names = self.names().iter().map(|n| (n.text.as_str(), n.disease));
            let keyed = concepts.chain(names).map(|(text, d)| (name_key(text), d));
            keyed.filter(|(key, _)| !key.is_empty()).collect()
        })
    }

    /// The narrowest disease named in `typed`, if names make up much of it: "tomato flu" is not flu.
    fn named_within(&self, typed: &str) -> Option<Disease> {
        let mut found = self.find_names(&Folded::new(typed));
        found.retain(Match::is_firm);
        let named: usize = found.iter().map(|found| found.form.len()).sum();
        let diseases = found.iter().map(|found| self.names()[found.index].disease);
        let narrowest = diseases.reduce(|a, b| if b.is_within(a) { b } else { a });
        narrowest.filter(|_| named * 5 >= typed.trim().len() * 2)
    }

    /// Changes whenever what this lexicon finds could.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        let mut add = |kind: &str, text: &str| hash.update(format!("{kind}\t{text}\n").as_bytes());
        add("language", self.language.as_str());
        for name in self.names() {
            add(name.disease.id(), &name.text);
        }
        for form in self.exclusions() {
            add("exclude", form);
        }
        for (cue, stem) in &self.words.cues {
            add(cue.as_str(), stem);
        }
        for (numeral, word) in &self.words.numbers {
            add(&numeral.to_string(), word);
        }
        hash.digest()
    }
}
