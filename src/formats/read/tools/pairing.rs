//! Which marked place belongs to which marked disease. Tools keep only where each span stands.

use crate::corpus::{Event, Term};

/// Only this much of a sentence is searched on each side of a place.
const REACH: usize = 1000;
/// Past this many diseases in one answer, the rest get no place.
const MOST_DISEASES: usize = 50;

#[derive(Debug)]
pub struct Mark {
    pub words: String,
    /// The byte at which it starts, where the tool says.
    pub at: Option<usize>,
}

/// An event for each disease in each of its places, in the order of the diseases in the text.
pub fn events(text: &str, mut diseases: Vec<Mark>, mut places: Vec<Mark>) -> Vec<Event> {
    for marks in [&mut diseases, &mut places] {
        marks.sort_by_key(|mark| mark.at);
    }
    let same = |mark: &Mark| mark.words.to_lowercase();
    let mut seen = rustc_hash::FxHashSet::default();
    diseases.retain(|disease| seen.insert(same(disease)));
    let names: Vec<_> = diseases.iter().take(MOST_DISEASES).map(same).collect();
    let mut pairs: Vec<_> = (places.iter())
        .map(|place| (disease_of(text, place, &names, &diseases), Some(place)))
        .collect();
    let mut seen = rustc_hash::FxHashSet::default();
    pairs.retain(|(nth, place)| seen.insert((*nth, place.map(same))));
    let placed: rustc_hash::FxHashSet<_> = pairs.iter().map(|(nth, _)| *nth).collect();
    pairs.extend(
        (0..diseases.len())
            .filter(|nth| !placed.contains(nth))
            .map(|nth| (nth, None)),
    );
    pairs.sort_by_key(|(nth, _)| *nth);
    let term = |mark: &Mark| Term::typed(&mark.words);
    let event = |(nth, place): (usize, Option<&Mark>)| Event {
        disease: diseases.get(nth).map(term),
        place: place.map(term),
        ..Event::default()
    };
    pairs.into_iter().map(event).collect()
}

/// A name is marked once but may stand in the text again, so the words around the place decide:
/// first its clause, then its sentence, and in each the name before it rather than the one after.
fn disease_of(text: &str, place: &Mark, names: &[String], diseases: &[Mark]) -> usize {
    let at = place
        .at
        .filter(|&at| names.len() > 1 && text.is_char_boundary(at));
    let Some(at) = at else {
        return 0;
    };
    let stops = ['\n', '.', '!', '?', ';', '。', '।', '؟'];
    let before = &text[text.ceil_char_boundary(at.saturating_sub(REACH))..at];
    let before = before
        .rsplit(stops)
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let after = &text[at..text.floor_char_boundary(at + REACH)];
    let after = after.split(stops).next().unwrap_or_default().to_lowercase();
    let numbered = || names.iter().enumerate();
    let last = |part: &str| {
        numbered()
            .filter_map(|(nth, name)| Some((part.rfind(name)?, nth)))
            .max()
    };
    let first = |part: &str| {
        numbered()
            .filter_map(|(nth, name)| Some((part.find(name)?, nth)))
            .min()
    };
    // Within its clause, "Kenya has cholera" beats an earlier clause's "mpox".
    let commas = [',', '，', '،'];
    let in_clause = last(before.rsplit(commas).next().unwrap_or_default())
        .or_else(|| first(after.split(commas).next().unwrap_or_default()));
    let found = in_clause
        .or_else(|| last(&before))
        .or_else(|| first(&after));
    let marked_before =
        || (diseases[..names.len()].iter()).rposition(|disease| disease.at <= Some(at));
    found
        .map(|(_, nth)| nth)
        .or_else(marked_before)
        .unwrap_or(0)
}
