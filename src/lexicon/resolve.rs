//! From the words that a person typed in a label to the concepts that they name.

use super::{Disease, Gazetteer, Lexicons, Place};
use crate::corpus::{Label, Language, Term};

impl Lexicons {
    /// Gives a concept to the label's words that lack one, where it is now known.
    pub fn resolve(&self, label: &mut Label, language: Language) {
        let unknown = |term: &&mut Term| term.concept.is_none();
        for event in &mut label.events {
            if let Some(term) = event.disease.as_mut().filter(unknown) {
                let found = self.resolve_disease(&term.typed, language);
                term.concept = found.map(|disease| disease.id().to_owned());
            }
            if let Some(term) = event.place.as_mut().filter(unknown) {
                let found = resolve_place(&term.typed, language);
                term.concept = found.map(|place| place.code().to_owned());
            }
        }
    }

    /// The disease that `typed` names: by its id, in the language, or in English.
    pub fn resolve_disease(&self, typed: &str, language: Language) -> Option<Disease> {
        let named = |language| self.get(language).resolve(typed);
        (Disease::from_id(typed).or_else(|| named(language))).or_else(|| named(Language::ENGLISH))
    }
}

fn resolve_place(typed: &str, language: Language) -> Option<Place> {
    let named = |language| Gazetteer::of(language).resolve(typed);
    (Place::from_code(typed).or_else(|| named(language))).or_else(|| named(Language::ENGLISH))
}
