//! One change to one language's lexicon, as a value that a workspace can store and undo.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cue, Disease, Place, name_key};
use crate::corpus::Language;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LexiconEdit {
    pub language: Language,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// Also moves the name, if another disease had it.
    AddName {
        disease: Disease,
        name: String,
    },
    RemoveName {
        name: String,
    },
    Exclude {
        form: String,
    },
    RemoveExclusion {
        form: String,
    },
    AddCue {
        cue: Cue,
        stem: String,
    },
    RemoveCue {
        stem: String,
    },
    /// Makes the name that of a locality in a country, or with no place blocks it.
    SetPlace {
        name: String,
        place: Option<Place>,
    },
    RemovePlace {
        name: String,
    },
}

impl LexiconEdit {
    /// Names the thing edited: of two edits with one key, the later stands.
    pub fn key(&self) -> String {
        let (kind, text) = match &self.change {
            Change::AddName { name, .. } | Change::RemoveName { name } => ("name", name),
            Change::Exclude { form } | Change::RemoveExclusion { form } => ("exclude", form),
            Change::AddCue { stem, .. } | Change::RemoveCue { stem } => ("cue", stem),
            Change::SetPlace { name, .. } | Change::RemovePlace { name } => ("place", name),
        };
        format!("{}/{kind}/{}", self.language, name_key(text))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AddName { disease, name } => write!(f, "add “{name}” as a name of {disease}"),
            Self::RemoveName { name } => write!(f, "remove the name “{name}”"),
            Self::Exclude { form } => write!(f, "exclude “{form}”"),
            Self::RemoveExclusion { form } => write!(f, "stop excluding “{form}”"),
            Self::AddCue { cue, stem } => write!(f, "add “{stem}” as a cue for {cue}"),
            Self::RemoveCue { stem } => write!(f, "remove the cue “{stem}”"),
            Self::SetPlace { name, place } => match place {
                Some(place) => write!(f, "add “{name}” as a place in {place}"),
                None => write!(f, "block “{name}” as a place"),
            },
            Self::RemovePlace { name } => write!(f, "forget what was set for the place “{name}”"),
        }
    }
}
