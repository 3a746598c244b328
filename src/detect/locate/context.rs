//! What the words around a place say of it: some places are named only as someone's address.

use std::ops::Range;

use crate::lexicon::{Lexicon, NameKind, PlaceMention};
use crate::text::{Folded, fold};

/// The starts of words that many languages share.
const INSTITUTES: [&str; 12] = [
    "CDC",
    "Centers",
    "Institu",
    "Instytu",
    "Univers",
    "Uniwers",
    "Laborator",
    "Институт",
    "Університет",
    "Университет",
    "Ινστιτούτ",
    "Πανεπιστ",
];

/// Whether the place is where the reporter or a laboratory is, rather than the disease.
pub fn is_address(text: &str, mention: &PlaceMention) -> bool {
    mention.kind != NameKind::Own && opens_in_capitals(text, &mention.range)
        || follows_institute(&text[..mention.range.start])
}

/// "GENEVA:" at the start of a paragraph says where the reporter is.
pub fn opens_in_capitals(text: &str, name: &Range<usize>) -> bool {
    let written = &text[name.clone()];
    let is_capitals = written.contains(char::is_uppercase) && !written.contains(char::is_lowercase);
    is_capitals && text[..name.start].ends_with('\n')
}

/// "The Pasteur Institute in Dakar, Senegal": only names and small words stand in between.
pub fn follows_institute(before: &str) -> bool {
    let near = &before[before.floor_char_boundary(before.len().saturating_sub(120))..];
    let is_stop = |c| matches!(c, '\n' | '.' | ':' | ';');
    // Whether the last word that was read opens its sentence.
    let mut is_first = false;
    let words = near.rsplit([' ', ',', '(', ')']).map_while(|word| {
        let own = word.rsplit(is_stop).next().filter(|_| !is_first)?;
        is_first = own.len() < word.len();
        Some(own)
    });
    let is_name_or_small =
        |word: &&str| word.starts_with(char::is_uppercase) || word.chars().nth(3).is_none();
    let mut words = words.take_while(is_name_or_small);
    words.any(|word| INSTITUTES.iter().any(|start| word.starts_with(start)))
}

/// News calls either of the Congos plain "Congo", so the word follows any surer mention.
pub(super) fn settle_congo(text: &str, mentions: &mut [PlaceMention]) {
    let kinshasa = mentions
        .iter()
        .find(|mention| mention.place.code() == "CD" && mention.kind != NameKind::Adjective);
    let Some(kinshasa) = kinshasa.map(|mention| mention.place) else {
        return;
    };
    for mention in mentions
        .iter_mut()
        .filter(|m| m.place.code() == "CG" && m.kind == NameKind::Own)
    {
        if !text[mention.range.clone()].contains([' ', '-']) {
            mention.place = kinshasa;
        }
    }
}

/// The same for plain "Korea", which is the South unless the text names only the North in full.
pub(super) fn settle_korea(text: &str, mentions: &mut [PlaceMention]) {
    let is_name_of = |it: &PlaceMention, code| it.kind == NameKind::Own && it.place.code() == code;
    let Some(north) = mentions.iter().find(|it| is_name_of(it, "KP")).cloned() else {
        return;
    };
    let full = fold(&text[north.range]);
    let mut south = Vec::from_iter(mentions.iter_mut().filter(|it| is_name_of(it, "KR")));
    if (south.iter()).all(|it| full.contains(&fold(&text[it.range.clone()]))) {
        south.iter_mut().for_each(|it| it.place = north.place);
    }
}

/// Puts the names that a user has added or blocked in place of any that they overlap.
pub(super) fn with_edits(mentions: &mut Vec<PlaceMention>, lexicon: &Lexicon, text: &Folded) {
    let edited = lexicon.find_places(text);
    mentions.retain(|mention| {
        let next = edited.partition_point(|(_, at)| at.end <= mention.range.start);
        (edited.get(next)).is_none_or(|(_, at)| at.start >= mention.range.end)
    });
    mentions.extend(edited.into_iter().filter_map(|(name, range)| {
        Some(PlaceMention {
            range,
            place: name.place?,
            kind: NameKind::Region,
            is_well_known: true,
        })
    }));
    mentions.sort_by_key(|mention| mention.range.start);
}
