//! From the words that a person typed in a label to the concepts that they name.

use super::{Disease, Gazetteer, Host, Lexicons, Localities, Place};
use crate::corpus::{Event, Label, Language, Term};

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
            if let Some(host) = &mut event.details.host {
                *host = Host::named(host)
                    .map_or(host.as_str(), |it| it.id())
                    .to_owned();
            }
            resolve_localities(event, language);
        }
    }

    /// The disease that `typed` names: by its id, in the language, or in English.
    pub fn resolve_disease(&self, typed: &str, language: Language) -> Option<Disease> {
        let named = |language| self.get(language).resolve(typed);
        (Disease::from_id(typed).or_else(|| named(language))).or_else(|| named(Language::ENGLISH))
    }
}

/// Gives a position to the localities that lack one. A town that was typed as the place is one too.
fn resolve_localities(event: &mut Event, language: Language) {
    let Some(Term { concept, typed }) = &event.place else {
        return;
    };
    let country = concept.as_deref().and_then(Place::from_code);
    let Some(country) = country.filter(|place| place.is_country()) else {
        return;
    };
    let languages = [language, Language::ENGLISH];
    let find =
        |name: &str| (languages.iter()).find_map(|&it| Localities::of(country, it).resolve(name));
    let localities = &mut event.details.localities;
    for locality in localities.iter_mut().filter(|it| it.latitude.is_none()) {
        if let Some(known) = find(&locality.name) {
            *locality = known;
        }
    }
    let is_town = |&language: &Language| Gazetteer::of(language).is_local_name(typed);
    if localities.is_empty() && languages.iter().any(is_town) {
        localities.extend(find(typed));
    }
}

fn resolve_place(typed: &str, language: Language) -> Option<Place> {
    let named = |language| Gazetteer::of(language).resolve(typed);
    (Place::from_code(typed).or_else(|| named(language))).or_else(|| named(Language::ENGLISH))
}
