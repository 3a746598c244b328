//! The provinces, districts and towns of one country, and where a text names one.
//!
//! They are far too many, and too like other words, to be looked for everywhere. So a text is
//! searched only for those of a country that it is already known to be about.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use icu_properties::props::Script;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::grammar::Grammar;
use super::index::Index;
use super::name::{Name, NameKind, Origin};
use super::{Gazetteer, Place, tables};
use crate::corpus::{Language, Locality};
use crate::text::{Folded, fold};

/// So many tables are kept in memory, each for one country and one language.
const MOST_KEPT: usize = 96;
/// The adjective of a place with fewer than two to the power of this many people is as often an everyday
/// word, as that of Sovetsk is.
const HAS_ADJECTIVE: u8 = 17;

pub struct Localities {
    rows: Vec<Row>,
    names: Vec<Name>,
    /// The row of each name.
    owners: Vec<usize>,
    index: Index,
    /// Accents tell the words of the language apart.
    is_tonal: bool,
}

struct Row {
    name: Box<str>,
    /// In hundredths of a degree.
    position: [i16; 2],
    /// The binary logarithm of its population.
    size: u8,
    is_province: bool,
}

/// Where a text names a locality.
#[derive(Clone, Debug)]
pub struct LocalityMention {
    pub range: Range<usize>,
    pub locality: Locality,
    /// The binary logarithm of its population.
    pub size: u8,
    pub is_province: bool,
}

impl Localities {
    pub fn of(country: Place, language: Language) -> Arc<Self> {
        type Kept = Vec<((Place, Language), Arc<Localities>)>;
        // The one that was used last comes last.
        static KEPT: Mutex<Kept> = Mutex::new(Vec::new());
        let key = (country, language);
        let known = KEPT.lock().extract_if(.., |it| it.0 == key).last();
        let found = known.map_or_else(|| Arc::new(Self::load(country, language)), |it| it.1);
        let mut kept = KEPT.lock();
        if kept.len() >= MOST_KEPT {
            kept.remove(0);
        }
        kept.push((key, found.clone()));
        found
    }

    fn load(country: Place, language: Language) -> Self {
        let script = script_of(Gazetteer::of(language).name_of(country));
        let written = tables::written_localities(language).filter(|it| it.0 == country.code());
        let written = FxHashMap::from_iter(written.map(|(_, name, spellings)| (name, spellings)));
        let grammar = tables::grammar(language);
        let (mut rows, mut names, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        for row in tables::localities(country).lines() {
            let [name, latitude, longitude, size, kind, listed] = row
                .split('\t')
                .collect::<Vec<_>>()
                .try_into()
                .expect("a row has six fields");
            let size = size.parse().unwrap_or_default();
            for text in spellings(listed, script, written.get(name).unwrap_or(&"")) {
                let name = Name {
                    text: text.to_owned().into(),
                    place: Some(country),
                    kind: NameKind::City,
                    size,
                    origin: Origin::Generated,
                };
                if size >= HAS_ADJECTIVE {
                    grammar.derive(&name, &mut names);
                }
                names.push(name);
            }
            owners.resize(names.len(), rows.len());
            rows.push(Row {
                name: name.into(),
                position: [latitude, longitude].map(|it| it.parse().unwrap_or_default()),
                size,
                is_province: kind == "P",
            });
        }
        Self {
            index: Index::new(Grammar::new(grammar).for_known_country(), &names),
            is_tonal: grammar.tones,
            rows,
            names,
            owners,
        }
    }

    /// Those that start within `parts` of the text, in order. Of places that share a name, the largest is taken.
    pub fn mentions(
        &self,
        folded: &Folded,
        parts: impl IntoIterator<Item = Range<usize>>,
    ) -> Vec<LocalityMention> {
        let (mut found, mut mentions, mut resume) = (Vec::new(), Vec::new(), 0);
        // "Reading" or "Para" at the start of a sentence is a word where the text also writes it small.
        let (text, mut words) = (folded.source(), FxHashMap::default());
        let mut is_word = |at: Range<usize>| {
            let (before, written) = (text[..at.start].trim_end_matches(' '), &text[at]);
            let is_small = || text.contains(&format!(" {} ", written.to_lowercase()));
            (before.is_empty() || before.ends_with(['\n', '.', '!', '?', '"', '“']))
                && *words.entry(written).or_insert_with(is_small)
        };
        let parts = parts
            .into_iter()
            .map(|it| folded.offset_of(it.start)..folded.offset_of(it.end));
        for at in parts.flat_map(|part| self.index.candidates(folded, part)) {
            if at < resume {
                continue;
            }
            self.index.matches_at(folded, at, &mut found);
            let fitting = found.drain(..).filter(|it| {
                let at = folded.original(it.start..it.end);
                let (name, written) = (&self.names[it.name], &text[at.clone()]);
                name.fits_case(written)
                    && (!self.is_tonal || name.fits_tones(written))
                    && !(name.text.starts_with(char::is_uppercase) && is_word(at))
            });
            if let Some(best) = fitting.min_by_key(|it| self.rank(it.name, it.end, it.bent)) {
                mentions.push(self.mention(best.name, folded.original(best.start..best.end)));
                resume = best.end;
            }
        }
        mentions
    }

    /// The locality that a person means by `typed`, in any case or inflection.
    pub fn resolve(&self, typed: &str) -> Option<Locality> {
        let (folded, mut found) = (Folded::new(typed.trim()), Vec::new());
        self.index.matches_at(&folded, 0, &mut found);
        found.retain(|it| it.end == folded.as_str().len());
        let best = (found.iter()).min_by_key(|it| self.rank(it.name, it.end, it.bent))?;
        Some(self.mention(best.name, 0..0).locality)
    }

    /// Orders the names that start at one word, the likeliest first. A town goes before the province
    /// that is named after it.
    fn rank(&self, name: usize, end: usize, bent: usize) -> impl Ord + use<> {
        let row = &self.rows[self.owners[name]];
        let weight = row.size + if row.is_province { 0 } else { 3 };
        (Reverse(end), bent, Reverse(weight), name)
    }

    fn mention(&self, name: usize, range: Range<usize>) -> LocalityMention {
        let row = &self.rows[self.owners[name]];
        let [latitude, longitude] = row.position.map(|it| Some(f64::from(it) / 100.0));
        LocalityMention {
            range,
            locality: Locality {
                name: row.name.to_string(),
                latitude,
                longitude,
            },
            size: row.size,
            is_province: row.is_province,
        }
    }
}

/// The names of a row in one language: the `listed` ones in its script, and the `written` ones. A written
/// name after a minus is an everyday word in this language, and is taken out.
fn spellings<'a>(
    listed: &'a str,
    script: Script,
    written: &'a str,
) -> impl Iterator<Item = &'a str> {
    let written = written.split_terminator('|');
    let blocked = written.clone().filter_map(|it| it.strip_prefix('-'));
    // The first name is the one in Latin letters that any language may quote.
    let own = (listed.split('|').enumerate())
        .filter_map(move |(nth, it)| (nth == 0 || script_of(it) == script).then_some(it));
    own.filter(move |it| blocked.clone().all(|word| fold(word) != fold(it)))
        .chain(written.filter(|it| !it.starts_with('-')))
}

/// Chinese characters and kana count as one script, since Japanese mixes them.
fn script_of(name: &str) -> Script {
    let first = name.chars().next().unwrap_or('a');
    match icu_properties::CodePointMapData::<Script>::new().get(first) {
        Script::Katakana | Script::Hiragana => Script::Han,
        script => script,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_written_name_belongs_to_a_row() {
        let mut tables = FxHashMap::default();
        for (code, file) in tables::WRITTEN_LOCALITIES {
            assert_eq!(Language::parse(code).unwrap().as_str(), *code);
            for line in file.lines() {
                let [country, name, written] = Vec::from_iter(line.split('\t'))[..] else {
                    panic!("{code}: {line:?} lacks three fields");
                };
                let rows = || {
                    format!(
                        "\n{}",
                        tables::localities(Place::from_code(country).unwrap())
                    )
                };
                let rows = tables.entry(country).or_insert_with(rows);
                assert!(rows.contains(&format!("\n{name}\t")), "{code}: {line}");
                assert!(written.split('|').all(|it| it.len() > 2), "{code}: {line}");
            }
        }
    }
}
