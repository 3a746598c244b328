//! Words that behave like a disease's name: an article opens with them and returns to them, and
//! few other articles have them at all.

use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashMap;

use crate::corpus::Document;
use crate::detect::{Reading, maximal_repeats, overlap};
use crate::lexicon::{Gazetteer, Lexicon};
use crate::text::{fold, is_unspaced, is_word_char, words};

/// A report has named its disease long before this many bytes.
const READ: usize = 20_000;
/// A word in more of a language's articles than this is an everyday one.
const RARE: f64 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub struct Motif {
    /// Folded, and without the ending in which its occurrences differ.
    pub stem: String,
    /// As a lexicon would list it.
    pub form: String,
    /// Grows with its repetitions and with standing in the title.
    pub prominence: f64,
}

/// The maximal repeats that begin in the head, cut to whole words. Known names, cues and places
/// are left out.
pub fn key_motifs(document: &Document, lexicon: &Lexicon) -> Vec<Motif> {
    let reading = Reading::new(document, lexicon);
    let folded = reading.folded.as_str();
    let folded = &folded[..folded.floor_char_boundary(READ)];
    let words: Vec<Range<usize>> = words(folded).collect();
    let known = known_in_head(&reading);

    let mut motifs: FxHashMap<&str, Motif> = FxHashMap::default();
    for repeat in maximal_repeats(folded) {
        let Some((stem, _)) = whole_words(folded, &words, &repeat.ranges[0]) else {
            continue;
        };
        let spans = repeat
            .ranges
            .iter()
            .filter_map(|at| whole_words(folded, &words, at));
        let forms: Vec<Range<usize>> = spans
            .filter(|(other, _)| folded[other.clone()] == folded[stem.clone()])
            .map(|(_, form)| reading.folded.original(form))
            .collect();
        let first = &forms[0];
        if forms.len() < 2
            || first.start >= reading.zones().head_end()
            || known.iter().any(|it| overlap(it, first))
        {
            continue;
        }
        let written = forms.iter().map(|form| &document.text[form.clone()]);
        let has_capital = |form: &str| form.starts_with(char::is_uppercase);
        let form = written
            .min_by_key(|form| (has_capital(form), form.len()))
            .unwrap_or_default();
        let is_acronym = has_capital(form) && !form.contains(char::is_lowercase);
        if !is_word_like(form, is_acronym) {
            continue;
        }
        let in_title = reading.zones().part_at(first.start) == 0;
        // What always has a capital is more often a person or a town.
        let veto = if has_capital(form) { 0.5 } else { 1.0 };
        let prominence = veto * (forms.len().min(6) as f64 + if in_title { 3.0 } else { 0.0 });
        let stem = &folded[stem];
        if motifs
            .get(stem)
            .is_none_or(|kept| kept.prominence < prominence)
        {
            let motif = Motif {
                stem: stem.to_owned(),
                form: form.to_owned(),
                prominence,
            };
            motifs.insert(stem, motif);
        }
    }
    let mut motifs: Vec<Motif> = motifs.into_values().collect();
    motifs.sort_by(|a, b| a.stem.cmp(&b.stem));
    motifs
}

/// The head's common nouns and verbs that the lexicon does not know: one may be a cue.
pub fn head_words(document: &Document, lexicon: &Lexicon) -> Vec<Motif> {
    let reading = Reading::new(document, lexicon);
    let known = known_in_head(&reading);
    let text = &document.text;
    let head = &text[..text.floor_char_boundary(reading.zones().head_end().min(READ))];
    let words: Vec<Range<usize>> = words(head).collect();
    // A Chinese word is most often two characters.
    let pairs = words
        .windows(2)
        .filter(|pair| pair[0].end == pair[1].start && pair[0].len() == 3);
    let spans = pairs
        .map(|pair| pair[0].start..pair[1].end)
        .chain(words.iter().cloned());
    let is_new = |at: &Range<usize>| {
        known
            .iter()
            .all(|range| range.end <= at.start || at.end <= range.start)
    };
    let forms = spans.filter(is_new).map(|at| &head[at]);
    let forms =
        forms.filter(|form| is_word_like(form, false) && !form.contains(char::is_uppercase));
    let motif = |form: &str| Motif {
        stem: fold(form),
        form: form.to_owned(),
        prominence: 0.0,
    };
    forms
        .collect::<BTreeSet<_>>()
        .into_iter()
        .map(motif)
        .collect()
}

fn known_in_head(reading: &Reading) -> Vec<Range<usize>> {
    let document = reading.document;
    let places = Gazetteer::of(document.language).mentions(&document.text, &reading.folded, None);
    let names = reading.hits.iter().filter(|hit| hit.is_firm());
    (names.map(|hit| hit.form.clone()))
        .chain(reading.cues().iter().map(|(_, range)| range.clone()))
        .chain(places.into_iter().map(|mention| mention.range))
        .filter(|range| range.start < reading.zones().head_end().min(READ))
        .collect()
}

/// The part of `repeat` from its first word to the last that it nearly covers, and those words.
fn whole_words(
    text: &str,
    words: &[Range<usize>],
    repeat: &Range<usize>,
) -> Option<(Range<usize>, Range<usize>)> {
    let inside = &words[words.partition_point(|word| word.start < repeat.start)..];
    let is_covered = |word: &&Range<usize>| {
        word.start < repeat.end && 4 * (repeat.end - word.start) >= 3 * word.len()
    };
    let first = inside.first()?;
    let most = if text[first.clone()].contains(is_unspaced) {
        6
    } else {
        3
    };
    let covered: Vec<_> = inside
        .iter()
        .take_while(is_covered)
        .take(most + 1)
        .collect();
    let last = covered.last().filter(|_| covered.len() <= most)?;
    Some((first.start..last.end.min(repeat.end), first.start..last.end))
}

fn is_word_like(form: &str, is_acronym: bool) -> bool {
    let least = if is_acronym || form.contains(is_unspaced) {
        2
    } else {
        4
    };
    let letters = form.chars().filter(|c| is_word_char(*c) && !c.is_numeric());
    letters.count() >= least && form.chars().all(|c| is_word_char(c) || " -'’".contains(c))
}

/// Counts the other articles in which each of some motifs occurs.
pub struct Rarity {
    motifs: Vec<Motif>,
    stems: AhoCorasick,
    counts: Vec<usize>,
    read: usize,
}

impl Rarity {
    pub fn of(motifs: Vec<Motif>) -> anyhow::Result<Self> {
        Ok(Self {
            stems: AhoCorasick::new(motifs.iter().map(|motif| &motif.stem))?,
            counts: vec![0; motifs.len()],
            read: 0,
            motifs,
        })
    }

    pub fn read(&mut self, other: &Document) {
        let text = fold(&other.text);
        let starts_word = |at: usize| !text[..at].ends_with(|c| is_word_char(c) && !is_unspaced(c));
        let found = self.stems.find_overlapping_iter(&text);
        let found = found.filter(|found| starts_word(found.start()));
        let mut found: Vec<usize> = found.map(|found| found.pattern().as_usize()).collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().for_each(|nth| self.counts[nth] += 1);
        self.read += 1;
    }

    /// The motifs that a quarter of the articles have, and three at least, each as prominent as it
    /// is widespread.
    pub fn shared(self) -> Vec<Motif> {
        let least = self.read.div_ceil(4).max(3);
        let counted = self.motifs.into_iter().zip(self.counts);
        let weighed = |(motif, count)| Motif {
            prominence: count as f64,
            ..motif
        };
        counted
            .filter(|(_, count)| *count >= least)
            .map(weighed)
            .collect()
    }

    /// The rare motifs, the most telling first.
    pub fn rare(self) -> Vec<Motif> {
        let read = self.read as f64;
        let counted = self.motifs.into_iter().zip(self.counts);
        let rare = counted.filter(|(_, count)| *count as f64 <= RARE * read);
        let mut weighed: Vec<(f64, Motif)> = rare
            .map(|(motif, count)| {
                (
                    motif.prominence * ((read + 2.0) / (count + 1) as f64).ln(),
                    motif,
                )
            })
            .collect();
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        weighed.into_iter().map(|(_, motif)| motif).collect()
    }
}
