//! An article cut into sentences, with the names, places, cues and dates that each one holds.

use std::ops::Range;

use super::Topic;
use super::days::{self, Day};
use super::overruled::{spared_by, standing_cues};
use crate::corpus::Language;
use crate::detect::locate::{are_asides, is_address};
use crate::detect::{Hit, Reading};
use crate::lexicon::{Cue, Disease, Host, NameKind, Number, Place, PlaceMention, PlaceName};
use crate::text::{is_word_char, letters};

/// A longer paragraph is no heading.
const LONGEST_HEADING: usize = 45;
pub(super) const PUNCTUATION: [char; 12] = [
    ',', ';', '(', ')', '，', '、', '；', '（', '）', '،', '፣', '፤',
];

pub(super) struct Page<'a, 'r> {
    pub reading: &'a Reading<'r>,
    /// The part of the article that is read.
    pub text: &'a str,
    pub main: Topic,
    pub sentences: Vec<Range<usize>>,
    /// The mentions that may say where something happened, which leaves out addresses and asides.
    pub places: Vec<&'a PlaceMention>,
    /// The cues, without those inside a place's name, such as the "new" of New York, and without
    /// those that other words take back.
    pub cues: Vec<(Cue, Range<usize>)>,
    pub hosts: Vec<(Host, Range<usize>)>,
    pub days: Vec<Day>,
    /// The names that a user has added as places, or blocked.
    pub edited_places: Vec<(&'a PlaceName, Range<usize>)>,
    letters_per_byte: f32,
}

/// The items that start within `range`. They are in the order of their starts.
pub(super) fn within<'t, T>(
    items: &'t [T],
    range: &Range<usize>,
    start: fn(&T) -> usize,
) -> &'t [T] {
    let [from, to] = [range.start, range.end].map(|at| items.partition_point(|it| start(it) < at));
    &items[from..to]
}

impl<'a, 'r> Page<'a, 'r> {
    pub fn new(reading: &'a Reading<'r>, places: &'a [PlaceMention], main: Topic) -> Self {
        let text = reading.opening();
        let asides = places.iter().zip(are_asides(reading, places));
        let read = asides.filter_map(|(it, is_aside)| (!is_aside).then_some(it));
        let read = read.filter(|it| it.range.end <= text.len());
        let title_end = reading.document.title().len();
        let is_where = |it: &&PlaceMention| it.range.start < title_end || !is_address(text, it);
        let is_in_place = |at: &Range<usize>| {
            let next = places.partition_point(|it| it.range.end <= at.start);
            places.get(next).is_some_and(|it| it.range.start < at.end)
        };
        let cues = reading.cues().iter().filter(|(_, at)| !is_in_place(at));
        let mut hosts = reading.lexicon.find_hosts(reading.folded_opening());
        let is_spared = spared_by(reading);
        hosts.retain(|(_, at)| !reading.is_in_name(at) && !is_in_place(at) && !is_spared(at));
        let days = days::of(reading);
        let mut page = Self {
            sentences: days::sentences_around(reading, &days),
            places: read.filter(is_where).collect(),
            cues: cues.cloned().collect(),
            days,
            edited_places: reading.lexicon.find_places(reading.folded_opening()),
            letters_per_byte: letters(text) as f32 / text.len().max(1) as f32,
            hosts,
            reading,
            text,
            main,
        };
        page.cues = standing_cues(&page);
        page
    }

    /// About how many letters stand between two ranges.
    pub fn gap(&self, a: &Range<usize>, b: &Range<usize>) -> f32 {
        let bytes = a
            .start
            .saturating_sub(b.end)
            .max(b.start.saturating_sub(a.end));
        bytes as f32 * self.letters_per_byte
    }

    pub fn between(&self, a: &Range<usize>, b: &Range<usize>) -> &str {
        let (from, to) = (a.end.min(b.end), a.start.max(b.start));
        self.text.get(from..to).unwrap_or_default()
    }

    /// Whether at most so many letters stand between two ranges, and no punctuation.
    pub fn are_close(&self, a: &Range<usize>, b: &Range<usize>, most: f32) -> bool {
        self.gap(a, b) <= most && !self.between(a, b).contains(PUNCTUATION)
    }

    /// Where the clauses of a range end. A comma between digits ends none, and nor does the bracket
    /// before a year.
    pub fn breaks_in(&self, range: &Range<usize>) -> Vec<usize> {
        let marks = self.text[range.clone()].match_indices(PUNCTUATION);
        let is_break = |&(at, mark): &(usize, &str)| {
            let end = range.start + at + mark.len();
            !mark.is_ascii() || !self.text[end..].starts_with(char::is_numeric)
        };
        let ends = marks.filter(is_break);
        ends.map(|(at, mark)| range.start + at + mark.len())
            .collect()
    }

    /// The first sentence has the number one.
    pub fn sentence_number(&self, at: usize) -> usize {
        self.sentences.partition_point(|it| it.start <= at).max(1)
    }

    pub fn sentence_at(&self, at: usize) -> Range<usize> {
        (self.sentences.get(self.sentence_number(at) - 1).cloned()).unwrap_or_default()
    }

    pub fn cues_in(&self, range: &Range<usize>) -> &[(Cue, Range<usize>)] {
        within(&self.cues, range, |it| it.1.start)
    }

    pub fn numbers_in(&self, range: &Range<usize>) -> &'a [Number] {
        within(self.reading.numbers(), range, |it| it.range.start)
    }

    pub fn humans_in(
        &self,
        range: &Range<usize>,
    ) -> impl Iterator<Item = &Range<usize>> + use<'_, 'a, 'r> {
        let hosts = within(&self.hosts, range, |it| it.1.start).iter();
        hosts.filter_map(|(host, at)| (*host == Host::Human).then_some(at))
    }

    /// Whether a word such as "woman" stands there. "Patients" and "people" are no one person.
    pub fn names_person(&self, range: &Range<usize>) -> bool {
        (self.humans_in(range)).any(|at| !self.has_cue(at, &[Cue::Cases, Cue::People]))
    }

    /// Whether the next word names an animal, as in "dead poultry" but not in "dead poultry workers".
    pub fn is_before_animal(&self, at: &Range<usize>) -> bool {
        let next = within(&self.hosts, &(at.end..at.end + 2), |it| it.1.start);
        let tells_of_people =
            |word: &Range<usize>| self.has_cue(&(word.end..word.end + 2), &[Cue::People]);
        (next.iter()).any(|(host, word)| *host != Host::Human && !tells_of_people(word))
    }

    pub fn has_cue(&self, range: &Range<usize>, kinds: &[Cue]) -> bool {
        self.cues_in(range).iter().any(|it| kinds.contains(&it.0))
    }

    /// The mentions that say where, which an adjective does not.
    pub fn places_in<'s>(
        &'s self,
        range: &Range<usize>,
    ) -> impl Iterator<Item = &'a PlaceMention> + Clone + use<'a, 'r, 's> {
        let all = within(&self.places, range, |it| it.range.start).iter();
        all.copied().filter(|it| it.kind != NameKind::Adjective)
    }

    pub fn names_in<'s>(
        &'s self,
        range: &Range<usize>,
    ) -> impl Iterator<Item = &'s Hit> + use<'a, 'r, 's> {
        let all = within(&self.reading.hits, range, |it| it.form.start).iter();
        all.filter(|hit| hit.is_firm() && hit.form.end <= self.text.len())
    }

    pub fn first_name_of(&self, disease: Disease) -> Option<Range<usize>> {
        let all = || self.names_in(&(0..self.text.len()));
        let own = all().find(|hit| hit.disease == disease);
        let kin = || all().find(|hit| hit.disease.is_kin(disease));
        own.or_else(kin).map(|hit| hit.form.clone())
    }

    pub fn title(&self) -> Range<usize> {
        0..self.reading.document.title_end()
    }

    pub fn head(&self) -> Range<usize> {
        0..self.reading.zones().head_end().min(self.text.len())
    }

    /// Whether a sentence is a short line of its own, which tells what the next paragraph is about.
    pub fn is_heading(&self, sentence: &Range<usize>) -> bool {
        self.text[..sentence.start].ends_with('\n')
            && self.text[sentence.end..].starts_with('\n')
            && letters(&self.text[sentence.clone()]) <= LONGEST_HEADING
    }

    /// The countries that are said to have the main disease without a count: those in a list in the
    /// title, and those that head a section.
    pub fn reporting_countries(&self) -> impl Iterator<Item = Place> {
        let title = self.title();
        let is_own = |it: &&PlaceMention| it.kind == NameKind::Own && it.place.is_country();
        let titled: Vec<&PlaceMention> = self.places_in(&title).filter(is_own).collect();
        let is_listed = |a: &&PlaceMention, b: &&PlaceMention| {
            self.gap(&a.range, &b.range) <= 9.0
                && !self.between(&a.range, &b.range).contains([';', ':'])
        };
        // In "Colera in Libano, l'Egitto invia aiuti", the comma parts two clauses. English headlines
        // write one for "and".
        let are_clauses = |list: &[&PlaceMention]| match list {
            [a, b] => {
                self.between(&a.range, &b.range).contains([',', '،'])
                    && a.range.start > 0
                    && self.reading.document.language != Language::ENGLISH
                    && self.text[b.range.end..title.end.max(b.range.end)].contains(is_word_char)
            }
            _ => false,
        };
        let lists = titled.chunk_by(is_listed).filter(|it| !are_clauses(it));
        let list = lists.filter(|list| list.iter().any(|it| Some(it.place) == self.main.1));
        let mut found: Vec<Place> = list.flatten().map(|it| it.place).collect();
        for pair in self.sentences.windows(2) {
            let mut own = self.places_in(&pair[0]).filter(is_own);
            if let (Some(only), None) = (own.next(), own.next())
                && self.is_heading(&pair[0])
                && self.has_cue(&pair[1], &[Cue::Cases, Cue::Deaths, Cue::Outbreak])
            {
                found.push(only.place);
            }
        }
        found.into_iter()
    }
}
