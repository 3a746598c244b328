//! How a label in a file relates to what its annotator has said in the workspace.

use crate::corpus::{Event, Field, Label, Language, SentenceLabel, Term};
use crate::lexicon::Lexicons;
use crate::store::{Entry, LatestEntries};
use crate::text::fold;

pub enum Relation {
    /// The annotator has said nothing on the subject.
    New,
    /// It says nothing that their standing entry does not.
    Known,
    /// They once said so, and have since decided otherwise in a workbench.
    Outdated,
    Conflict,
}

pub fn relate(incoming: &Entry, log: &LatestEntries, language: Language) -> Relation {
    let (kind, subject, author) = (&incoming.kind, &incoming.subject, &incoming.author);
    let covers = |entry: &Entry| says_as_much(entry, incoming, language);
    let earlier = log.history(kind, subject).iter();
    let was_said = earlier
        .filter(|entry| entry.author == *author)
        .any(|entry| covers(entry));
    // A label that has no time came from a file, and the file may have been corrected back.
    let is_from_file = |entry: &Entry| entry.label().is_some_and(|label| label.at.is_none());
    match log.standing(kind, subject, author) {
        Some(standing) if covers(standing) => Relation::Known,
        Some(standing) if !was_said || is_from_file(standing) => Relation::Conflict,
        None if !was_said => Relation::New,
        _ => Relation::Outdated,
    }
}

/// Whether `ours` says all that `theirs` does. A file that has no room for events or notes does
/// not contradict them.
pub fn says_as_much(ours: &Entry, theirs: &Entry, language: Language) -> bool {
    if ours.value == theirs.value {
        return true;
    }
    if let (Some(ours), Some(theirs)) = (ours.label(), theirs.label()) {
        return covers_label(ours, theirs, language);
    }
    let classes = |entry: &Entry| {
        let mut classes = entry.fact::<SentenceLabel>()?.classes;
        classes.sort();
        Some(classes)
    };
    classes(ours).is_some_and(|ours| Some(ours) == classes(theirs))
}

fn covers_label(mut ours: Label, mut theirs: Label, language: Language) -> bool {
    let note = |label: &Label| crate::text::clean(&label.note);
    if ours.verdict != theirs.verdict || !(theirs.note.is_empty() || note(&ours) == note(&theirs)) {
        return false;
    }
    if theirs.events.is_empty() || ours.events == theirs.events {
        return true;
    }
    // An export gives the concept where the log may hold only the words that were typed.
    for label in [&mut ours, &mut theirs] {
        Lexicons::shipped().resolve(label, language);
    }
    let covers_term = |ours: &Option<Term>, theirs: &Option<Term>| match (ours, theirs) {
        (Some(ours), Some(theirs)) => match (&ours.concept, &theirs.concept) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => fold(&ours.typed) == fold(&theirs.typed),
        },
        (_, theirs) => theirs.is_none(),
    };
    let is_covered = |theirs: &Event| {
        ours.events.iter().any(|ours| {
            covers_term(&ours.disease, &theirs.disease)
                && covers_term(&ours.place, &theirs.place)
                && Field::DETAILS.iter().all(|&field| {
                    theirs.keys(field).is_empty() || ours.keys(field) == theirs.keys(field)
                })
        })
    };
    ours.events.len() == theirs.events.len() && theirs.events.iter().all(is_covered)
}

/// What an entry says, in a few words.
pub fn summary(entry: &Entry) -> String {
    if let Some(label) = entry.fact::<SentenceLabel>() {
        return format!("[{}]", label.classes.join(", "));
    }
    let Some(label) = entry.label() else {
        return "removed".into();
    };
    let mut words = vec![label.verdict.to_string()];
    for event in &label.events {
        let terms = [&event.disease, &event.place].into_iter().flatten();
        words.extend(terms.map(|term| term.as_str().to_owned()));
        words.extend(Field::DETAILS.iter().flat_map(|&field| event.values(field)));
    }
    words.extend((!label.note.is_empty()).then(|| format!("“{}”", label.note)));
    words.join(" ")
}
