//! Looking for words as a lexicon would, whether or not they are in one yet.

use anyhow::{Result, ensure};

use super::matching::{Finder, Phrase, is_too_short};
use super::{Change, Cue, Disease, Lexicon, Match, Place, name_key};
use crate::corpus::Language;
use crate::text::{Folded, clean};

/// Longer than any disease's name, and shorter than a paragraph pasted by mistake.
const LONGEST: usize = 100;

/// Which of a lexicon's lists a word is for. Each is matched in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Name,
    Exclusion,
    Cue,
    Place,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    pub role: Role,
    pub text: String,
}

/// A place in a lexicon that a word can be put in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Name(Disease),
    Exclusion,
    Cue(Cue),
    /// A locality in this country, or else a name that is no place.
    Place(Option<Place>),
}

impl Word {
    pub fn new(role: Role, text: &str) -> Self {
        let text = clean(text);
        Self { role, text }
    }

    /// Refuses what no lexicon should hold.
    pub fn check(&self) -> Result<()> {
        let text = &self.text;
        ensure!(
            text.chars().count() <= LONGEST,
            "that is longer than {LONGEST} letters: type one word or phrase"
        );
        ensure!(!name_key(text).is_empty(), "“{text}” has no letters");
        ensure!(
            self.role != Role::Name || !is_too_short(text),
            "“{text}” is too short to tell from other words; write an acronym in capitals"
        );
        Ok(())
    }

    pub fn removal(&self) -> Change {
        let text = self.text.clone();
        match self.role {
            Role::Name => Change::RemoveName { name: text },
            Role::Exclusion => Change::RemoveExclusion { form: text },
            Role::Cue => Change::RemoveCue { stem: text },
            Role::Place => Change::RemovePlace { name: text },
        }
    }
}

impl Change {
    /// The word that it adds or removes.
    pub fn text(&self) -> &str {
        match self {
            Self::AddName { name, .. } | Self::RemoveName { name } => name,
            Self::Exclude { form } | Self::RemoveExclusion { form } => form,
            Self::AddCue { stem, .. } | Self::RemoveCue { stem } => stem,
            Self::SetPlace { name, .. } | Self::RemovePlace { name } => name,
        }
    }
}

impl Slot {
    pub fn role(self) -> Role {
        match self {
            Self::Name(_) => Role::Name,
            Self::Exclusion => Role::Exclusion,
            Self::Cue(_) => Role::Cue,
            Self::Place(_) => Role::Place,
        }
    }

    pub fn addition(self, text: &str) -> Change {
        let text = clean(text);
        match self {
            Self::Name(disease) => Change::AddName {
                disease,
                name: text,
            },
            Self::Exclusion => Change::Exclude { form: text },
            Self::Cue(cue) => Change::AddCue { cue, stem: text },
            Self::Place(place) => Change::SetPlace { name: text, place },
        }
    }
}

impl Lexicon {
    pub fn has_local_names(&self) -> bool {
        self.names().iter().any(|name| name.is_local())
    }

    /// The language's own words in a slot.
    pub fn words_in(&self, slot: Slot) -> Vec<&str> {
        match slot {
            Slot::Name(disease) => {
                let own = self.names_of(disease).filter(|name| name.is_local());
                own.map(|name| &*name.text).collect()
            }
            Slot::Exclusion => self.exclusions().iter().map(String::as_str).collect(),
            Slot::Cue(cue) => self.stems_of(cue).collect(),
            Slot::Place(place) => {
                let own = self.places().iter().filter(|name| name.place == place);
                own.map(|name| &*name.text).collect()
            }
        }
    }

    /// The empty slots, in the order in which a speaker should fill them. The cues come early,
    /// since they matter to every disease.
    pub fn gaps(&self) -> Vec<Slot> {
        const FOREMOST: usize = 12;
        let diseases = Disease::all().map(Slot::Name);
        // Most languages put these words on only one side of a place, and many have no "where".
        let alternatives: [&[Cue]; 2] = [
            &[Cue::TravelBefore, Cue::TravelAfter],
            &[Cue::AsideBefore, Cue::AsideAfter, Cue::Where],
        ];
        let is_met = |kinds: &[Cue]| kinds.iter().any(|&cue| self.has_cues(cue));
        let is_spared = |cue: &Cue| (alternatives.iter()).any(|it| it.contains(cue) && is_met(it));
        let cues = Cue::ALL.into_iter().filter(|cue| !is_spared(cue));
        let all = (diseases.clone().take(FOREMOST))
            .chain(cues.map(Slot::Cue))
            .chain(diseases.skip(FOREMOST));
        all.filter(|slot| self.words_in(*slot).is_empty()).collect()
    }
}

pub struct Probe(Finder);

impl Probe {
    pub fn new(language: Language, words: &[Word], exclusions: &[String]) -> Self {
        let phrase = |word: &Word| match word.role {
            Role::Name | Role::Place => Phrase::name(&word.text),
            Role::Exclusion => Phrase::exclusion(&word.text),
            Role::Cue => Phrase::cue(&word.text),
        };
        Self(Finder::new(
            language,
            words.iter().map(phrase).collect(),
            exclusions,
        ))
    }

    /// The firm matches, in the order of the text. [`Match::index`] tells the word.
    pub fn find(&self, text: &Folded) -> Vec<Match> {
        let firm = self.0.find(text).into_iter().filter(Match::is_firm);
        firm.map(|found| found.in_original(text)).collect()
    }
}
