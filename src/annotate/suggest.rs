//! What the form of a relevant article offers. None of it is a label until someone confirms it.

use crate::corpus::{Event, Language, Term};
use crate::lexicon::{Disease, Gazetteer, Place};
use crate::project::{ArticleIx, Snapshot, Unblinded};

/// The detector's events in the article's own language. A motif short of θ gives no disease.
pub fn suggestion(snapshot: &Snapshot, ix: ArticleIx) -> Vec<Event> {
    let language = snapshot.language(ix);
    // An article can be opened before the background has reached it.
    let fresh = || Some(snapshot.detector().score(&snapshot.document(ix).ok()?));
    let score = snapshot
        .score(ix)
        .copied()
        .or_else(fresh)
        .unwrap_or_default();
    let (lexicon, is_firm) = (
        snapshot.lexicons().get(language),
        snapshot.method().learns() || score.flagged(snapshot.theta(language)),
    );
    let in_words = |event: Event| {
        let disease = event
            .disease
            .and_then(|term| Disease::from_id(&term.concept?));
        let place = event
            .place
            .and_then(|term| Place::from_code(&term.concept?));
        Event {
            disease: (disease.filter(|_| is_firm))
                .map(|disease| Term::known(disease.id(), lexicon.name_of(disease))),
            place: place
                .map(|place| Term::known(place.code(), Gazetteer::of(language).name_of(place))),
            ..event
        }
    };
    score.events().into_iter().map(in_words).collect()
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
