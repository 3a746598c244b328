//! The lists that a lexicon holds, and applying files and edits to them.

use rustc_hash::FxHashSet;

use super::file::LexiconFile;
use super::numbers::Numeral;
use super::{Change, Cue, DayWord, Disease, Host, Place, name_key};
use crate::text::{clean, printable};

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

/// A name that a user has given to a locality in a country, or with no place has blocked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaceName {
    pub text: String,
    pub place: Option<Place>,
}

/// What a lexicon holds, while files and edits are being applied to it.
#[derive(Default)]
pub(super) struct Words {
    pub names: Vec<Name>,
    pub exclusions: Vec<String>,
    pub cues: Vec<(Cue, String)>,
    pub numbers: Vec<(Numeral, String)>,
    pub days: Vec<(DayWord, String)>,
    pub hosts: Vec<(Host, String)>,
    pub places: Vec<PlaceName>,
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
        for (host, stems) in &file.hosts {
            self.hosts
                .extend(stems.iter().map(|stem| (*host, tidy(stem))));
        }
        let places = file
            .places
            .iter()
            .map(|(place, names)| (Some(*place), names));
        for (place, names) in places.chain([(None, &file.not_places)]) {
            for name in names.iter().cloned() {
                self.apply(&Change::SetPlace { name, place });
            }
        }
        for (kind, words) in &file.days {
            (self.days).extend(words.iter().map(|word| (*kind, tidy(word))));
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
            Change::SetPlace { name, .. } | Change::RemovePlace { name } => {
                let differs = differs_from(name);
                self.places.retain(|name| differs(&name.text));
            }
        }
        match change {
            Change::AddName { disease, name } => {
                self.names.push(Name::new(name, *disease, Origin::Edit));
            }
            Change::Exclude { form } => self.exclusions.push(tidy(form)),
            Change::AddCue { cue, stem } => self.cues.push((*cue, tidy(stem))),
            Change::SetPlace { name, place } => self.places.push(PlaceName {
                text: tidy(name),
                place: *place,
            }),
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
