//! The names of places in one language: finding them in a text, and reading what a person typed.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock, RwLock};

use rustc_hash::FxHashMap;

use super::grammar::{Grammar, GrammarFile};
use super::index::{Index, Match};
use super::name::{Name, NameKind, Origin};
use super::{Place, tables};
use crate::corpus::Language;
use crate::text::{Folded, fold, is_word_char};

/// A place of two to the power of this many people, or about four million, is well known.
const WELL_KNOWN: u8 = 22;

/// Where a text names a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaceMention {
    pub range: Range<usize>,
    pub place: Place,
    pub kind: NameKind,
    /// Readers know its country without being told, as they do for a capital or a very large city.
    pub is_well_known: bool,
}

pub struct Gazetteer {
    names: Vec<Name>,
    index: Index,
    grammar: &'static GrammarFile,
    country: Option<Place>,
    homes: Vec<Place>,
    is_english: bool,
}

impl Gazetteer {
    /// Loads the language's tables on first use. Every language has at least the English names.
    pub fn of(language: Language) -> &'static Self {
        type Slots = FxHashMap<Language, &'static OnceLock<Gazetteer>>;
        static SLOTS: LazyLock<RwLock<Slots>> = LazyLock::new(Default::default);
        let known = SLOTS.read().expect("no panic").get(&language).copied();
        let slot = known.unwrap_or_else(|| {
            let mut slots = SLOTS.write().expect("no panic");
            *(slots.entry(language)).or_insert_with(|| Box::leak(Box::default()))
        });
        slot.get_or_init(|| Self::load(language))
    }

    /// Changes whenever a table does.
    pub fn fingerprint() -> u64 {
        static FINGERPRINT: LazyLock<u64> = LazyLock::new(tables::fingerprint);
        *FINGERPRINT
    }

    fn load(language: Language) -> Self {
        let grammar = tables::grammar(language);
        let mut names = tables::written(language);
        names.extend(tables::generated(language));
        let mut derived = Vec::new();
        for name in names.iter().filter(|name| name.place != Some(Place::WORLD)) {
            grammar.derive(name, &mut derived);
        }
        names.extend(derived);
        let (country, homes) = tables::countries_of(language);
        names.extend(written_abroad(language, country, &homes));
        Self {
            index: Index::new(Grammar::new(grammar), &names),
            names,
            grammar,
            country,
            homes,
            is_english: language == Language::ENGLISH,
        }
    }

    /// The country where more than half of the language's readers live.
    pub fn country(&self) -> Option<Place> {
        self.country
    }

    /// Whether the language is official or widely spoken in a country. English is so in too many to tell
    /// anything.
    pub fn is_at_home_in(&self, country: Place) -> bool {
        !self.is_english && self.homes.contains(&country)
    }

    /// The place's name in this language, or else in English.
    pub fn name_of(&self, place: Place) -> &str {
        let mut names = self.names.iter().filter(|_| !self.is_english);
        let own = names.find(|name| name.origin == Origin::Standard && name.place == Some(place));
        own.map_or(place.name(), |name| &name.text)
    }

    /// Names to pick from: this language's, the English ones, and short forms such as UK.
    pub fn choices(&self) -> Vec<(String, Place)> {
        let own = self.names.iter().filter(|name| match name.origin {
            Origin::Standard => !self.is_english,
            Origin::Written => name.kind == NameKind::Own && name.is_acronym(),
            _ => false,
        });
        let own = own.filter_map(|name| Some((&*name.text, name.place?)));
        let mut seen = rustc_hash::FxHashSet::default();
        (own.chain(Place::all().map(|place| (place.name(), place))))
            .filter(|(name, _)| !name.contains('*') && seen.insert(*name))
            .map(|(name, place)| (name.to_owned(), place))
            .collect()
    }

    /// The place that a person means by `typed`: a code, or a name in any case or inflection, in
    /// this language or in English. "Guangdong, China" is China; "Kenya, Uganda" is none.
    pub fn resolve(&self, typed: &str) -> Option<Place> {
        let typed = typed.trim();
        let code = Place::from_code(typed);
        let english = Self::of(Language::ENGLISH);
        let in_capitals = code.filter(|_| !typed.contains(char::is_lowercase));
        let words = typed.replace(',', " ");
        // Two capitals are a code first; three, like CAR, are a name first.
        (in_capitals.filter(|_| typed.len() == 2))
            .or_else(|| self.whole(&words))
            .or_else(|| english.whole(&words))
            .or(code)
            .or_else(|| self.agreed(typed))
            .or_else(|| english.agreed(typed))
    }

    /// Whether `typed` is the name of a region or a town, and not that of a country.
    pub fn is_local_name(&self, typed: &str) -> bool {
        let kind = self.whole_name(typed).map(|name| name.kind);
        matches!(
            kind,
            Some(NameKind::Capital | NameKind::Region | NameKind::City)
        )
    }

    fn whole(&self, typed: &str) -> Option<Place> {
        self.whole_name(typed)?.place
    }

    fn whole_name(&self, typed: &str) -> Option<&Name> {
        let text = typed.trim_matches(|c| !is_word_char(c));
        let (folded, mut found) = (Folded::new(text), Vec::new());
        self.index.matches_at(&folded, 0, &mut found);
        let end = folded.as_str().len();
        found.retain(|each| each.end == end && self.names[each.name].place.is_some());
        let best = found
            .iter()
            .min_by_key(|each| self.rank(each, &folded, None))?;
        Some(&self.names[best.name])
    }

    /// The one place that all the names in `typed` point to.
    fn agreed(&self, typed: &str) -> Option<Place> {
        let mentions = self.mentions(typed, &Folded::new(typed), None);
        let places = || mentions.iter().map(|mention| mention.place);
        places().find(|&inner| places().all(|outer| outer.contains(inner)))
    }

    /// Every place that `text` names, in order. A name that several places share, such as
    /// Punjab or Georgia, goes to `home` if it is one of them.
    pub fn mentions(&self, text: &str, folded: &Folded, home: Option<Place>) -> Vec<PlaceMention> {
        let has_capitals = text.contains(char::is_uppercase);
        let (mut found, mut mentions) = (Vec::new(), Vec::new());
        // A name that is written small as often as not, like "turkey" or "nice", is a word here.
        let mut capitalised = FxHashMap::<usize, i32>::default();
        let mut resume = 0;
        for at in self.index.candidates(folded, 0..folded.as_str().len()) {
            if at < resume {
                continue;
            }
            self.index.matches_at(folded, at, &mut found);
            found.sort_by_cached_key(|each| self.rank(each, folded, home));
            for each in found.drain(..) {
                let name = &self.names[each.name];
                let range = folded.original(each.start..each.end);
                let written = &text[range.clone()];
                let is_money =
                    text[range.end..].trim_start_matches(' ').starts_with('$') && name.is_acronym();
                if is_money || !self.fits(name, written) {
                    continue;
                }
                let is_sure = name.kind == NameKind::Own && name.text.chars().count() > 3;
                if !(name.fits_case(written) || (is_sure && !has_capitals)) {
                    // A country with an ending may be its adjective, as the Hungarian "ugandai" is.
                    let is_word =
                        !(name.is_acronym() || name.kind == NameKind::Own && each.bent > 0);
                    *capitalised.entry(each.name).or_default() -= i32::from(is_word);
                    continue;
                }
                if let Some(place) = name.place {
                    *capitalised.entry(each.name).or_default() += 1;
                    let kind = name.kind;
                    let is_well_known = !kind.is_local() || name.size >= WELL_KNOWN;
                    mentions.push((
                        each.name,
                        PlaceMention {
                            range,
                            place,
                            kind,
                            is_well_known,
                        },
                    ));
                }
                resume = each.end;
                break;
            }
        }
        let proper = mentions
            .into_iter()
            .filter(|(name, _)| capitalised[name] > 0);
        proper.map(|(_, mention)| mention).collect()
    }

    fn fits(&self, name: &Name, written: &str) -> bool {
        // "World" alone is in the name of many a body and many a cup.
        if name.place == Some(Place::WORLD) && name.origin != Origin::Written {
            return false;
        }
        !self.grammar.tones || name.fits_tones(written)
    }

    /// Orders the names that start at one word, the likeliest first.
    fn rank(&self, found: &Match, text: &Folded, home: Option<Place>) -> impl Ord + use<> {
        let name = &self.names[found.name];
        let is_exact = fold(&name.text) == text.as_str()[found.start..found.end];
        // Folding makes one word of França and of Franca, which is no place.
        let has_its_accents = name.text.contains(|c| matches!(c, 'À'..='ž'))
            && name.fits_tones(&text.source()[text.original(found.start..found.end)]);
        // A country's name may be spelt like its adjective, as Rakousko is.
        let is_written = name.origin == Origin::Written;
        let authority = Reverse((
            is_written && name.kind != NameKind::Adjective,
            name.kind == NameKind::Own,
            is_written,
        ));
        // A state may share a country's name, but a town does not outrank the country.
        let is_at_home = home.is_some() && name.place == home;
        (
            Reverse(found.end),
            !has_its_accents,
            name.place.is_some(),
            !(is_at_home && name.size >= 20),
            authority,
            !is_exact,
            found.bent,
            name.kind != NameKind::Capital,
            !is_at_home,
            Reverse(name.size),
            found.name,
        )
    }
}

/// The written names of localities outside the language's `own` country, which needs none to be chosen.
/// Outside its `homes`, only well-known places are written.
fn written_abroad(language: Language, own: Option<Place>, homes: &[Place]) -> Vec<Name> {
    let mut names = Vec::new();
    for (code, _, spellings) in tables::written_localities(language) {
        let Some(place) = Place::from_code(code).filter(|&it| Some(it) != own) else {
            continue;
        };
        let is_famous = !homes.contains(&place) && language != Language::ENGLISH;
        let spellings = spellings.split('|').filter(|it| !it.starts_with('-'));
        names.extend(spellings.map(|text| Name {
            text: text.into(),
            place: Some(place),
            kind: NameKind::Region,
            size: if is_famous { WELL_KNOWN } else { 0 },
            origin: Origin::Generated,
        }));
    }
    names
}

#[cfg(test)]
mod tests;
