//! The provinces and towns in which an event is.

use std::ops::Range;

use super::counts::{is_of_other_time, is_past};
use super::page::Page;
use crate::corpus::Locality;
use crate::detect::locate::follows_institute;
use crate::lexicon::{Cue, Localities, LocalityMention, NameKind, Place};

const TELLING: &[Cue] = &[Cue::Cases, Cue::Deaths, Cue::Infection, Cue::Outbreak];
const MOST: usize = 8;
/// Past so many letters, an outbreak that is named without cases is as often another one.
const OPENING: f32 = 1000.0;
/// A place of fewer than two to the power of this many people is as often someone's name.
const SMALL: u8 = 17;

/// Those of `country` that the head or a sentence on cases names, each with its first mention.
pub(super) fn of(page: &Page, country: Place) -> Vec<(Locality, Range<usize>)> {
    if !country.is_country() {
        return Vec::new();
    }
    let reading = page.reading;
    let table = Localities::of(country, reading.document.language);
    let may_tell =
        |it: &&Range<usize>| page.head().contains(&it.start) || page.has_cue(it, TELLING);
    let sentences = page.sentences.iter().filter(may_tell).cloned();
    let mut mentions = table.mentions(reading.folded_opening(), sentences);
    let edited = &page.edited_places;
    let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
    mentions.retain(|it| {
        let is_edited = edited.iter().any(|(_, at)| overlap(at, &it.range));
        !is_edited && !is_something_else(page, it, country)
    });
    let mut found: Vec<_> = mentions
        .into_iter()
        .map(|it| (it.locality, it.range))
        .collect();
    for (name, at) in edited
        .iter()
        .filter(|(name, _)| name.place == Some(country))
    {
        let locality = table
            .resolve(&name.text)
            .unwrap_or_else(|| Locality::named(&name.text));
        found.push((locality, at.clone()));
    }
    found.sort_by_key(|(_, at)| at.start);
    let mut towns: Vec<(Locality, Range<usize>)> = Vec::new();
    for (locality, at) in found {
        let sentence = page.sentence_at(at.start);
        let is_early = page.gap(&(0..0), &at) <= OPENING;
        let tells = if is_early { TELLING } else { &TELLING[..3] };
        let is_present = || {
            !is_past(page, &sentence)
                && !is_of_other_time(page, &sentence, &at)
                && !follows_earlier_outbreak(page, sentence.start..at.start)
        };
        let is_telling = page.head().contains(&at.start) || page.has_cue(&sentence, tells);
        let is_new = towns.iter().all(|(other, _)| other.name != locality.name);
        if is_telling && is_new && towns.len() < MOST && is_present() {
            towns.push((locality, at));
        }
    }
    towns
}

/// Whether the words before a town hold a cue of another time that a name interrupts, as in "the
/// previous cholera outbreak in".
fn follows_earlier_outbreak(page: &Page, before: Range<usize>) -> bool {
    page.names_in(&before).last().is_some_and(|name| {
        let inserted = name.form.start - before.start..name.form.end - before.start;
        let (lexicon, text) = (page.reading.lexicon, &page.text[before.clone()]);
        !(lexicon.find_cues_around(Cue::OtherTime, text, inserted)).is_empty()
    })
}

/// Whether the words are part of a longer name, an address, or a place in another country.
fn is_something_else(page: &Page, mention: &LocalityMention, country: Place) -> bool {
    let range = &mention.range;
    let around = page.places_in(&(range.start.saturating_sub(40)..range.end));
    let is_taken = around.filter(|it| it.range.end > range.start).any(|it| {
        let is_longer = it.range.len() > range.len();
        it.kind == NameKind::Own
            || it.place != country && (is_longer || it.kind == NameKind::Capital)
    });
    let is_named = page
        .names_in(&(range.start.saturating_sub(40)..range.end))
        .any(|it| it.form.end > range.start);
    let (before, after) = (&page.text[..range.start], &page.text[range.end..]);
    let is_dateline = before.ends_with('\n')
        && !page.text[range.clone()].contains(char::is_lowercase)
        && page.text[range.clone()].contains(char::is_uppercase);
    // "Dr Jane Marshall" has a capital before it, where it does not open its sentence.
    let opening = page.sentence_at(range.start).start;
    let earlier = before[opening.min(before.len())..]
        .strip_suffix(' ')
        .and_then(|it| it.rsplit_once(' '));
    let is_surname = earlier.is_some_and(|(_, word)| {
        word.starts_with(char::is_uppercase) && !word.ends_with([',', ':', ';'])
    });
    let is_first_name = after
        .strip_prefix(' ')
        .is_some_and(|it| it.starts_with(char::is_uppercase));
    let is_small =
        mention.size < SMALL && !mention.is_province && !page.title().contains(&range.start);
    let is_person = is_small && (is_surname || is_first_name && before.ends_with(". "));
    is_taken || is_named || is_dateline || is_person || follows_institute(before)
}
