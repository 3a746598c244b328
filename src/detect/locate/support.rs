//! A town or a region counts only for a country that something else points to, since a lone one is more
//! often a namesake or a person.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::corpus::Document;
use crate::detect::{Reading, overlap};
use crate::lexicon::{Gazetteer, Host, Localities, NameKind, Place, PlaceMention, SourceClue};
use crate::text::{Folded, fold};

/// A town of fewer than two to the power of this many people is too often a surname.
const SMALL: u8 = 15;
/// So many bytes on each side of an adjective hold its noun.
const NOUN: usize = 24;

/// Drops the towns and regions of a country that nothing else points to: neither the source, nor its
/// language, nor a well-known name, nor a second town.
pub fn drop_unsupported(
    document: &Document,
    mentions: &mut Vec<PlaceMention>,
    source: Option<(Place, SourceClue)>,
) {
    let (text, home) = (&document.text, source.map(|it| it.0));
    let is_open = source.is_none_or(|it| it.1 == SourceClue::Language);
    // Each country has the start of its only name so far, or `None` once it is supported.
    let mut lone: FxHashMap<Place, Option<String>> = FxHashMap::default();
    for mention in mentions.iter() {
        let is_sure = mention.is_well_known
            || Some(mention.place) == home
            || is_open && is_of_language(document, mention, home);
        let start = || fold(&text[mention.range.clone()]).chars().take(3).collect();
        let name = (!is_sure).then(start);
        let first = lone.entry(mention.place).or_insert_with(|| name.clone());
        if *first != name {
            *first = None;
        }
    }
    mentions.retain(|mention| lone[&mention.place].is_none());
}

/// Whether the title names it and it lies in a country of the language, as Mombasa does for Swahili. Only a
/// region takes an article away from the language's main country. The title's first word is as often
/// a person.
fn is_of_language(document: &Document, mention: &PlaceMention, home: Option<Place>) -> bool {
    (1..document.title_end()).contains(&mention.range.start)
        && !is_among_names(&document.text, &mention.range)
        && (home.is_none() || mention.kind == NameKind::Region)
        && Gazetteer::of(document.language).is_at_home_in(mention.place)
        && !has_namesake(document, &mention.range, home)
}

/// Adds the smaller towns that the head names of a country which only its adjective stands for, as in
/// "Dutch officials found bird flu in Barneveld". Only the head's first country is looked up, and not for
/// the nationality of a patient.
pub fn add_small_towns(reading: &Reading, mentions: &mut Vec<PlaceMention>, home: Option<Place>) {
    let document = reading.document;
    let head = 0..reading.zones().head_end().min(reading.opening().len());
    let early = &mentions[..mentions.partition_point(|it| it.range.start < head.end)];
    let Some(first) = early.iter().find(|it| it.place.is_country()) else {
        return;
    };
    let place = first.place;
    let is_named = |it: &PlaceMention| it.place == place && it.kind != NameKind::Adjective;
    if Some(place) == home || early.iter().any(is_named) || describes_person(reading, &first.range)
    {
        return;
    }
    let mut towns = Localities::of(place, document.language).mentions(&reading.folded, [head]);
    towns.retain(|town| {
        town.size >= SMALL
            && !is_among_names(&document.text, &town.range)
            && !(early.iter()).any(|it| it.is_well_known && overlap(&it.range, &town.range))
            && !has_namesake(document, &town.range, home)
    });
    mentions.retain(|it| !towns.iter().any(|town| overlap(&it.range, &town.range)));
    mentions.extend(towns.into_iter().map(|town| PlaceMention {
        range: town.range,
        place,
        kind: NameKind::City,
        is_well_known: false,
    }));
    mentions.sort_by_key(|it| it.range.start);
}

fn has_namesake(document: &Document, name: &Range<usize>, home: Option<Place>) -> bool {
    let towns = home.map(|it| Localities::of(it, document.language));
    towns.is_some_and(|it| it.resolve(&document.text[name.clone()]).is_some())
}

fn describes_person(reading: &Reading, adjective: &Range<usize>) -> bool {
    let text = &reading.document.text;
    let near = [adjective.start.saturating_sub(NOUN), adjective.end + NOUN];
    let [start, end] = near.map(|at| text.floor_char_boundary(at));
    let hosts = reading.lexicon.find_hosts(&Folded::new(&text[start..end]));
    hosts.iter().any(|it| it.0 == Host::Human)
}

/// Whether the word before or after it has a capital too, as in a person's name.
fn is_among_names(text: &str, name: &Range<usize>) -> bool {
    let before = text[..name.start].rsplit([' ', '\n']).nth(1);
    let mut neighbours = before.into_iter().chain(text[name.end..].strip_prefix(' '));
    neighbours.any(|it| it.starts_with(char::is_uppercase))
}
