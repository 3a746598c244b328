//! The provinces and towns in which an event is.

use std::ops::Range;

use super::counts::{is_of_other_time, is_past};
use super::page::Page;
use crate::corpus::{Language, Locality};
use crate::detect::locate::{follows_institute, opens_in_capitals};
use crate::detect::overlap;
use crate::lexicon::{Cue, Gazetteer, Localities, LocalityMention, NameKind, Place};
use crate::text::{Folded, is_unspaced, is_word_char, opening};

const TELLING: &[Cue] = &[Cue::Cases, Cue::Deaths, Cue::Infection, Cue::Outbreak];
const MOST: usize = 8;
/// Past so many letters, an outbreak that is named without cases is as often another one.
const OPENING: f32 = 1000.0;
/// A place of fewer than two to the power of this many people is as often someone's name.
const SMALL: u8 = 17;
/// The most letters of a dateline, and the marks that close one.
const LONGEST_DATELINE: usize = 40;
const DATELINE_ENDS: [&str; 11] = [
    ")-", " - ", "–", "—", ": ", "।", " | ", "】", "〕", "日电", "日電",
];

/// Those of `country` that the sentences on the event name, each with its first mention.
pub(super) fn of(page: &Page, country: Place) -> Vec<(Locality, Range<usize>)> {
    if !country.is_country() {
        return Vec::new();
    }
    let reading = page.reading;
    let table = Localities::of(country, reading.document.language);
    let sentences = page
        .sentences
        .iter()
        .filter(|it| tells_where(page, it))
        .cloned();
    let mut mentions = table.mentions(reading.folded_opening(), sentences);
    let edited = &page.edited_places;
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
        let is_present = || {
            !is_past(page, &sentence)
                && !is_of_other_time(page, &sentence, &at)
                && !follows_earlier_outbreak(page, sentence.start..at.start)
        };
        let is_new = towns.iter().all(|(other, _)| other.name != locality.name);
        if is_new && towns.len() < MOST && tells_where(page, &sentence) && is_present() {
            towns.push((locality, at));
        }
    }
    towns
}

/// Whether a sentence is in the head or on cases, or is an early one on the outbreak or its disease.
fn tells_where(page: &Page, sentence: &Range<usize>) -> bool {
    let is_early = page.gap(&(0..0), sentence) <= OPENING;
    let names_disease = || {
        page.names_in(sentence)
            .any(|it| Some(it.disease) == page.main.0)
    };
    page.head().contains(&sentence.start)
        || page.has_cue(sentence, &TELLING[..3])
        || is_early && (page.has_cue(sentence, TELLING) || names_disease())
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
    is_taken || is_named || is_desk(page, mention) || is_person || follows_institute(before)
}

/// Whether the name only says where the reporter is. It then opens a paragraph in capitals, or is the capital
/// city in a dateline. Local news often names its own town in the dateline alone.
fn is_desk(page: &Page, mention: &LocalityMention) -> bool {
    let (name, english) = (&mention.range, &mention.locality.name);
    let is_capital_city = || {
        let known = Gazetteer::of(Language::ENGLISH).mentions(english, &Folded::new(english), None);
        known.iter().any(|it| it.kind == NameKind::Capital)
    };
    opens_in_capitals(page.text, name) || is_dateline(page, name) && is_capital_city()
}

/// Whether the name is among a few words that are set off at the top of the article, as in "Jakarta
/// (Antara) - Officials said".
fn is_dateline(page: &Page, name: &Range<usize>) -> bool {
    let (text, written) = (page.text, &page.text[name.clone()]);
    let lead = page.title().end + 1;
    let start = if name.start >= lead && lead > 1 {
        lead
    } else {
        0
    };
    let top = opening(&text[start..], LONGEST_DATELINE);
    let top = top.split('\n').next().unwrap_or_default();
    let ends = DATELINE_ENDS.iter().filter_map(|it| top.find(it));
    let Some(end) = ends.min().map(|it| start + it).filter(|&it| name.end <= it) else {
        return false;
    };
    let (before, after) = (
        text[start..name.start].trim_end(),
        text[name.end..end].trim_start(),
    );
    let stands_apart = (before.is_empty() || before.ends_with(','))
        && !after.starts_with(is_word_char)
        || written.contains(is_unspaced);
    // "Mombasa: cholera kills five" is a headline, where a dateline would hold a day.
    let is_headline = start < page.title().end && !text[start..end].contains(char::is_numeric);
    // "Kano: 40 cases" is an item of a list.
    let is_item = text[start + top.len()..].starts_with('\n');
    stands_apart
        && !is_headline
        && !is_item
        && !page.has_cue(&(start..end), TELLING)
        && page.names_in(&(start..end)).next().is_none()
}
