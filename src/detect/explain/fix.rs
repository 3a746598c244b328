//! A change that an analyst can make to the detector, as a value that can be tried beforehand.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::corpus::Language;
use crate::detect::{Detector, Theta};
use crate::lexicon::{Change, LexiconEdit, Place, name_key};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Fix {
    Lexicon {
        language: Language,
        changes: Vec<Change>,
    },
    Theta {
        language: Language,
        theta: Theta,
    },
    Source {
        source: String,
        place: Place,
    },
}

impl Fix {
    pub fn lexicon(language: Language, changes: impl IntoIterator<Item = Change>) -> Self {
        let changes = changes.into_iter().collect();
        Self::Lexicon { language, changes }
    }

    /// Its edits by their keys. Of two with one key, the later stands.
    pub fn edits(&self) -> BTreeMap<String, LexiconEdit> {
        let &Self::Lexicon {
            language,
            ref changes,
        } = self
        else {
            return BTreeMap::new();
        };
        let edit = |change: &Change| LexiconEdit {
            language,
            change: change.clone(),
        };
        changes
            .iter()
            .map(edit)
            .map(|edit| (edit.key(), edit))
            .collect()
    }

    /// What `detector` would become. None if the fix only moves θ.
    pub fn detector(&self, detector: &Detector) -> Option<Detector> {
        let (mut lexicons, mut sources) = (detector.lexicons().clone(), detector.sources().clone());
        match self {
            Self::Lexicon { .. } => {
                // In the order of their keys, as a workspace applies them: order settles ties.
                let earlier = lexicons
                    .edits()
                    .iter()
                    .map(|edit| (edit.key(), edit.clone()));
                let all: BTreeMap<_, _> = earlier.chain(self.edits()).collect();
                lexicons = lexicons.with_edits(all.into_values().collect());
            }
            Self::Source { source, place } => {
                sources = sources.with_edits(vec![(source.clone(), *place)]);
            }
            Self::Theta { .. } => return None,
        }
        let changed = Detector::new(detector.method(), lexicons, sources);
        Some(changed.with_tuning(detector.tuning().cloned()))
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Lexicon { changes, .. } => {
                let mut previous = None;
                for change in changes {
                    let kind = std::mem::discriminant(change);
                    match previous.replace(kind) {
                        None => write!(f, "{}", described(change))?,
                        Some(same) if same == kind => write!(f, ", and “{}”", change.text())?,
                        Some(_) => write!(f, ", {}", described(change))?,
                    }
                }
                Ok(())
            }
            Self::Theta { language, theta } => {
                write!(f, "set θ to {theta} for {}", language.name())
            }
            Self::Source { source, place } if *place == Place::WORLD => {
                write!(f, "give {source} no country")
            }
            Self::Source { source, place } => {
                write!(f, "set the country of {source} to {}", place.name())
            }
        }
    }
}

fn described(change: &Change) -> String {
    match change {
        Change::AddName { disease, name }
            if !disease.is_known() && name_key(name) == name_key(disease.name()) =>
        {
            format!("add “{name}” as a new disease")
        }
        _ => change.to_string(),
    }
}
