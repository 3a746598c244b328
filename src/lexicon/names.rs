//! One language's lexicon: disease names, forms that must not match, cues and number words.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use super::matching::{Finder, Match, Phrase};
use super::numbers::{Number, NumberReader, Numeral};
use super::words::Words;
use super::{Cue, DayWord, Disease, Host, Lexicons, MonthName, Name, PlaceName, months, name_key};
use crate::corpus::Language;
use crate::text::{Folded, fold};

pub struct Lexicon {
    language: Language,
    words: Words,
    has_cues: [bool; Cue::ALL.len()],
    // Most lexicons that are listed or exported are never searched with.
    name_finder: OnceLock<Finder>,
    close_name_finder: OnceLock<Finder>,
    cue_finder: OnceLock<Finder>,
    number_reader: OnceLock<NumberReader>,
    host_finder: OnceLock<Finder>,
    place_finder: OnceLock<Finder>,
    month_finder: OnceLock<(Finder, Vec<MonthName>)>,
    day_finder: OnceLock<Finder>,
    by_key: OnceLock<FxHashMap<String, Disease>>,
}

impl Lexicon {
    pub(super) fn new(language: Language, mut words: Words) -> Self {
        words.names.retain(|name| !name.text.is_empty());
        (words.names).sort_by_key(|name| (name.disease, !name.is_local()));
        let has_cues = Cue::ALL.map(|cue| words.cues.iter().any(|(kind, _)| *kind == cue));
        Self {
            language,
            has_cues,
            words,
            name_finder: OnceLock::new(),
            close_name_finder: OnceLock::new(),
            cue_finder: OnceLock::new(),
            number_reader: OnceLock::new(),
            host_finder: OnceLock::new(),
            place_finder: OnceLock::new(),
            month_finder: OnceLock::new(),
            day_finder: OnceLock::new(),
            by_key: OnceLock::new(),
        }
    }

    /// A lexicon of these names alone, all for one disease.
    #[cfg(test)]
    pub(crate) fn of_names(names: &[String]) -> Self {
        let name = |text: &String| Name::new(text, Disease::named("dengue"), super::Origin::File);
        let words = Words {
            names: names.iter().map(name).collect(),
            ..Words::default()
        };
        Self::new(Language::UNKNOWN, words)
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// Every name, by the importance of its disease, with the everyday name first.
    pub fn names(&self) -> &[Name] {
        &self.words.names
    }

    pub fn names_of(&self, disease: Disease) -> impl Iterator<Item = &Name> {
        let first = self.names().partition_point(|name| name.disease < disease);
        (self.names()[first..].iter()).take_while(move |name| name.disease == disease)
    }

    /// What this language calls `disease`, or else its English name.
    pub fn name_of(&self, disease: Disease) -> &str {
        let own = self.names_of(disease).find(|name| name.is_local());
        own.map_or(disease.name(), |name| &name.text)
    }

    /// The diseases that have any name here, international ones included.
    pub fn diseases(&self) -> impl Iterator<Item = Disease> {
        (self.names().chunk_by(|a, b| a.disease == b.disease)).map(|names| names[0].disease)
    }

    /// Whether the language has a name of its own for `disease`.
    pub fn has_local_name(&self, disease: Disease) -> bool {
        self.names_of(disease).any(Name::is_local)
    }

    pub fn exclusions(&self) -> &[String] {
        &self.words.exclusions
    }

    pub fn stems_of(&self, cue: Cue) -> impl Iterator<Item = &str> {
        let cues = self.words.cues.iter();
        cues.filter_map(move |(kind, stem)| (*kind == cue).then_some(stem.as_str()))
    }

    pub fn has_cues(&self, cue: Cue) -> bool {
        self.has_cues[cue as usize]
    }

    pub(super) fn number_words(&self) -> &[(Numeral, String)] {
        &self.words.numbers
    }

    /// The numbers in a text, in order.
    pub fn find_numbers(&self, text: &Folded) -> Vec<Number> {
        self.number_reader().read(text)
    }

    pub fn is_and(&self, word: &str) -> bool {
        self.number_reader().is_and(word)
    }

    /// Whether it is the word between the two ends of a range.
    pub fn is_to(&self, word: &str) -> bool {
        self.number_reader().is_to(word)
    }

    fn number_reader(&self) -> &NumberReader {
        let reader = || NumberReader::new(self.language, &self.words.numbers, self.exclusions());
        self.number_reader.get_or_init(reader)
    }

    pub(super) fn stems_of_host(&self, host: Host) -> impl Iterator<Item = &str> {
        let hosts = self.words.hosts.iter();
        hosts.filter_map(move |(of, stem)| (*of == host).then_some(stem.as_str()))
    }

    /// The words for hosts in a text, in order and without overlaps.
    pub fn find_hosts(&self, text: &Folded) -> Vec<(Host, Range<usize>)> {
        let finder = self.host_finder.get_or_init(|| {
            let stems = self.words.hosts.iter().map(|(_, stem)| Phrase::cue(stem));
            Finder::new(self.language, stems.collect(), self.exclusions())
        });
        let found = finder.find_names(text).into_iter();
        found
            .map(|it| (self.words.hosts[it.index].0, it.form))
            .collect()
    }

    /// The names of months in a text, in order.
    pub fn find_months(&self, text: &Folded) -> Vec<(MonthName, Range<usize>)> {
        let (finder, months) = (self.month_finder).get_or_init(|| months::finder(self.language));
        let found = finder.find_names(text).into_iter();
        found.map(|it| (months[it.index], it.form)).collect()
    }

    pub(super) fn day_words(&self) -> &[(DayWord, String)] {
        &self.words.days
    }

    /// The words for days in a text, in order. Of the names of days that overlap, the longest stands.
    pub fn find_day_words(&self, text: &Folded) -> Vec<(DayWord, Range<usize>)> {
        let finder = self.day_finder.get_or_init(|| {
            let stems = self.day_words().iter().map(|(_, stem)| Phrase::cue(stem));
            Finder::new(self.language, stems.collect(), &[])
        });
        let word = |it: Match| (self.day_words()[it.index].0, text.original(it.form));
        let mut found = Vec::from_iter(finder.find(text).into_iter().map(word));
        found.sort_by_key(|(kind, at)| (at.start, Reverse(at.end), Reverse(*kind)));
        let mut named_to = 0;
        found.retain(|(kind, at)| {
            let takes_room = kind.is_name() || *kind == DayWord::NotDays;
            let stands = !takes_room || at.start >= named_to;
            if takes_room && stands {
                named_to = at.end;
            }
            stands
        });
        found
    }

    /// Whether it may stand between the day, the month and the year of a date.
    pub fn joins_date(&self, word: &str) -> bool {
        let word = fold(word);
        let mut all = self.day_words().iter();
        all.any(|(kind, it)| *kind == DayWord::Joiners && fold(it) == word)
    }

    /// The names of places that a user has added or blocked.
    pub fn places(&self) -> &[PlaceName] {
        &self.words.places
    }

    /// Where a text has any of [`Self::places`], in order and without overlaps.
    pub fn find_places(&self, text: &Folded) -> Vec<(&PlaceName, Range<usize>)> {
        if self.places().is_empty() {
            return Vec::new();
        }
        let finder = self.place_finder.get_or_init(|| {
            let names = self.places().iter().map(|name| Phrase::name(&name.text));
            Finder::new(self.language, names.collect(), &[])
        });
        let found = finder.find_names(text).into_iter().filter(Match::is_firm);
        found
            .map(|it| (&self.places()[it.index], it.form))
            .collect()
    }

    /// The names in a text, whole or in part, in order and without overlaps.
    pub fn find_names(&self, text: &Folded) -> Vec<Match> {
        let finder = self.name_finder.get_or_init(|| {
            let names = self.names().iter().map(|name| Phrase::name(&name.text));
            Finder::new(self.language, names.collect(), self.exclusions())
        });
        finder.find_names(text)
    }

    /// The same, but quicker, since names of which the text has under seven tenths may be left out.
    pub fn find_close_names(&self, text: &Folded) -> Vec<Match> {
        let finder = self.close_name_finder.get_or_init(|| {
            let names = self.names().iter().map(|name| Phrase::name(&name.text));
            let names = names.map(|name| name.needing_tenths(7));
            Finder::new(self.language, names.collect(), self.exclusions())
        });
        finder.find_names(text)
    }

    /// The cue words in a text, in order. Those of one kind that overlap count once.
    pub fn find_cues(&self, text: &Folded) -> Vec<(Cue, Range<usize>)> {
        self.find_cues_from(text, 0)
    }

    /// The same, from the paragraph that starts at this offset.
    pub fn find_cues_from(&self, text: &Folded, from: usize) -> Vec<(Cue, Range<usize>)> {
        let finder = self.cue_finder.get_or_init(|| {
            let stems = self.words.cues.iter().map(|(_, stem)| Phrase::cue(stem));
            Finder::new(self.language, stems.collect(), self.exclusions())
        });
        let kind = |found: &Match| self.words.cues[found.index].0;
        let mut found = finder.find_from(text, text.offset_of(from));
        found.sort_by_key(|found| (found.form.start, kind(found), Reverse(found.form.end)));
        let mut taken_to = [0; Cue::ALL.len()];
        let cue = |found: Match| {
            let (cue, form) = (kind(&found), found.form);
            (form.start >= taken_to[cue as usize]).then(|| {
                taken_to[cue as usize] = form.end;
                (cue, text.original(form))
            })
        };
        found.into_iter().filter_map(cue).collect()
    }

    /// The cues of one kind that the words at `inserted` interrupt, as a name does in "no cholera
    /// cases". They are found in the text without those words.
    pub fn find_cues_around(
        &self,
        kind: Cue,
        text: &str,
        inserted: Range<usize>,
    ) -> Vec<Range<usize>> {
        if inserted.start == 0 || inserted.end >= text.len() {
            return Vec::new();
        }
        let without = [&text[..inserted.start], &text[inserted.end..]].concat();
        let cues = self.find_cues(&Folded::new(&without)).into_iter();
        cues.filter(|(cue, at)| {
            *cue == kind && at.start < inserted.start && inserted.start < at.end
        })
        .map(|(_, at)| at.start..at.end + inserted.len())
        .collect()
    }

    /// The disease that a person means by `typed`: a name in this language or English, in any
    /// inflection, or a concept's id.
    pub fn resolve(&self, typed: &str) -> Option<Disease> {
        let key = name_key(typed);
        let shipped = [self.language, Language::ENGLISH].map(Lexicons::get_shipped);
        let lexicons = || std::iter::once(self).chain(shipped.iter().map(|lexicon| &**lexicon));
        (lexicons().find_map(|lexicon| lexicon.by_key().get(&key).copied()))
            .or_else(|| lexicons().find_map(|lexicon| lexicon.named_within(typed)))
    }

    fn by_key(&self) -> &FxHashMap<String, Disease> {
        self.by_key.get_or_init(|| {
            let diseases = Disease::all().chain(self.diseases());
            let concepts = diseases.flat_map(|d| [(d.id(), d), (d.name(), d)]);
            let names = self.names().iter().map(|n| (n.text.as_str(), n.disease));
            let keyed = concepts.chain(names).map(|(text, d)| (name_key(text), d));
            keyed.filter(|(key, _)| !key.is_empty()).collect()
        })
    }

    /// The narrowest disease named in `typed`, if names make up much of it: "tomato flu" is not flu.
    fn named_within(&self, typed: &str) -> Option<Disease> {
        let mut found = self.find_names(&Folded::new(typed));
        found.retain(Match::is_firm);
        let named: usize = found.iter().map(|found| found.form.len()).sum();
        let diseases = found.iter().map(|found| self.names()[found.index].disease);
        let narrowest = diseases.reduce(|a, b| if b.is_within(a) { b } else { a });
        narrowest.filter(|_| named * 5 >= typed.trim().len() * 2)
    }

    /// Changes whenever what this lexicon finds could.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        let mut add = |kind: &str, text: &str| hash.update(format!("{kind}\t{text}\n").as_bytes());
        add("language", self.language.as_str());
        for name in self.names() {
            add(name.disease.id(), &name.text);
        }
        for form in self.exclusions() {
            add("exclude", form);
        }
        for (cue, stem) in &self.words.cues {
            add(cue.as_str(), stem);
        }
        for (numeral, word) in &self.words.numbers {
            add(&numeral.to_string(), word);
        }
        for (kind, word) in self.day_words() {
            add(kind.as_str(), word);
        }
        for (host, stem) in &self.words.hosts {
            add(host.id(), stem);
        }
        for name in self.places() {
            add(
                name.place.map_or("no place", |place| place.code()),
                &name.text,
            );
        }
        hash.digest()
    }
}
