//! What the form of a relevant article offers. None of it is a label until someone confirms it.

use std::sync::Arc;

use crate::corpus::{Event, Language};
use crate::lexicon::{Disease, Gazetteer, Lexicon, Place};
use crate::project::{ArticleIx, Snapshot, Unblinded};

/// The detector's events in the article's own language, whether or not it flags the article.
pub fn suggestion(snapshot: &Snapshot, ix: ArticleIx) -> Vec<Event> {
    let Ok(document) = snapshot.document(ix) else {
        return Vec::new();
    };
    let (lexicon, gazetteer) = (
        snapshot.lexicons().get(document.language),
        Gazetteer::of(document.language),
    );
    let in_words = |mut event: Event| {
        if let Some(term) = &mut event.disease {
            term.typed = lexicon.name_of(Disease::named(term.as_str())).to_owned();
        }
        if let Some(term) = &mut event.place {
            let place = Place::from_code(term.as_str());
            term.typed = place
                .map_or("", |place| gazetteer.name_of(place))
                .to_owned();
        }
        event
    };
    snapshot
        .detector()
        .events(&document)
        .into_iter()
        .map(in_words)
        .collect()
}

/// What a reader of one language calls diseases and places.
pub struct Names(Option<(Arc<Lexicon>, Language)>);

impl Names {
    pub fn new(snapshot: &Snapshot, language: Language) -> Self {
        // The English lexicon's first name of a disease is not always the one that the screens use.
        Self((language != Language::ENGLISH).then(|| (snapshot.lexicons().get(language), language)))
    }

    pub fn disease(&self, disease: Disease) -> &str {
        (self.0.as_ref()).map_or(disease.name(), |(lexicon, _)| lexicon.name_of(disease))
    }

    pub fn place(&self, place: Place) -> &str {
        (self.0.as_ref()).map_or(place.name(), |(_, language)| {
            Gazetteer::of(*language).name_of(place)
        })
    }
}

/// The language's names, the most important diseases first, and then the English ones.
pub fn disease_names(snapshot: &Snapshot, language: Language) -> Vec<(String, Disease)> {
    let mut names = Vec::new();
    for lexicon in [language, Language::ENGLISH].map(|language| snapshot.lexicons().get(language)) {
        for disease in lexicon.diseases() {
            names.push((lexicon.name_of(disease).to_owned(), disease));
            names.extend(
                lexicon
                    .names_of(disease)
                    .map(|name| (name.text.clone(), disease)),
            );
        }
    }
    names.extend(Disease::all().map(|disease| (disease.name().to_owned(), disease)));
    names
}
