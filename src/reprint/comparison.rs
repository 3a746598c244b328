//! Two aligned texts, with their differences sorted into edits and additions.
//!
//! A piece that the other text has at least half of is shared, and its other words are edits. Any
//! other piece is an addition.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::align::{self, Gap};
use super::facts::{Fact, FactWords};
use super::layout::{Kind, LINE, is_stamp, size, weight};
use super::printing::{Piece, Printing};
use crate::corpus::Document;
use crate::text::fold;

/// A headline is about the first few paragraphs. Further on, its words would be met by chance.
const LEAD: usize = 1200;
/// This many letters in a row are about a word's stem, which survives inflection.
const STEM: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Sites {
    Same,
    Unknown,
    Different,
}

impl Sites {
    fn of(pair: [&Document; 2]) -> Self {
        let domain = |document: &Document| {
            let url = url::Url::parse(document.url.as_deref()?).ok()?;
            let host = url.host_str()?;
            Some(psl::domain_str(host).unwrap_or(host).to_owned())
        };
        let name = |name| fold(name).replace(|c: char| !c.is_alphanumeric(), "");
        let names = pair.map(|document| document.source.as_deref().map(name));
        match (names, pair.map(domain)) {
            ([Some(one), Some(other)], _) | (_, [Some(one), Some(other)]) if one == other => {
                Self::Same
            }
            ([Some(_), Some(_)], _) | (_, [Some(_), Some(_)]) => Self::Different,
            _ => Self::Unknown,
        }
    }
}

pub struct Comparison<'a> {
    pub sides: [Side<'a>; 2],
    pub gaps: Vec<Gap>,
    pub sites: Sites,
    /// The language has a list of its numbers and negations, so a change of fact can be seen.
    pub knows_fact_words: bool,
}

impl<'a> Comparison<'a> {
    /// There is nothing to compare if the texts share no sentence but boilerplate.
    pub fn of(pair: [&'a Printing<'a>; 2]) -> Option<Self> {
        let gaps = align::gaps(pair);
        let side = |nth: usize| Side::new(pair[nth], gaps.iter().map(|gap| gap[nth].clone()));
        let sides = [side(0)?, side(1)?];
        // Sites that share much boilerplate have one owner, whatever their names.
        let has_one_owner = sides.iter().any(|side| {
            let boilerplate = side.shared.iter().filter(|piece| piece.is_boilerplate());
            2 * side.size_of(boilerplate) > side.story_size()
        });
        let sites = Sites::of(pair.map(|text| text.document));
        Some(Self {
            sides,
            gaps,
            sites: if has_one_owner { Sites::Same } else { sites },
            knows_fact_words: FactWords::of(pair[0].document.language).is_some(),
        })
    }

    /// Recurrence excuses nothing within one site, whose stock sentences can tell bulletins apart.
    pub fn sets_aside(&self, piece: &Piece) -> bool {
        piece.kind == Kind::Notice || (piece.recurs && self.sites == Sites::Different)
    }
}

/// One of the two texts, as it compares with the other.
pub struct Side<'a> {
    pub text: &'a Printing<'a>,
    pub shared: Vec<Piece>,
    pub added: Vec<Piece>,
    /// The words from the first shared sentence to the last shared piece that is not boilerplate.
    pub story: Range<usize>,
    /// Every stem's worth of letters in the story's lead. Most pairs are refused without it.
    lead: OnceCell<FxHashSet<String>>,
    /// The stem of every word.
    stems: OnceCell<FxHashSet<String>>,
    /// The facts of the whole text, as `claim` gives them.
    claims: FxHashSet<(Fact, &'a str)>,
}

impl<'a> Side<'a> {
    fn new(text: &'a Printing<'a>, gaps: impl Iterator<Item = Range<usize>>) -> Option<Self> {
        let mut is_shared = vec![true; text.words.len()];
        gaps.for_each(|gap| is_shared[gap].fill(false));
        let (mut shared, mut added): (Vec<_>, Vec<_>) =
            text.pieces.iter().cloned().partition(|piece| {
                2 * piece.words.clone().filter(|&word| is_shared[word]).count() >= piece.words.len()
            });
        let first = shared.iter().position(|piece| {
            let is_prose = piece.kind == Kind::Sentence || text.size_of(piece.words.clone()) > LINE;
            is_prose && !piece.is_boilerplate()
        })?;
        for (nth, sentence) in shared.iter_mut().enumerate().skip(first) {
            // A dateline may follow a summary, but a menu comes only before the first sentence.
            let opening = opening_of(text, sentence, &is_shared);
            if let Some(opening) = opening.filter(|piece| nth == first || piece.kind == Kind::Stamp)
            {
                sentence.words.start = opening.words.end;
                added.push(opening);
            }
        }
        added.sort_unstable_by_key(|piece| piece.words.start);
        let last = shared.iter().rfind(|piece| !piece.is_boilerplate())?;
        let story = shared[first].words.start..last.words.end;
        let mut claims = FxHashSet::default();
        for (fact, spelling) in (0..text.words.len()).filter_map(|word| claim(text, word)) {
            claims.insert((fact, spelling));
            if let Fact::Town(country) = fact {
                claims.insert((Fact::Country(country), ""));
            }
        }
        Some(Self {
            text,
            lead: OnceCell::new(),
            stems: OnceCell::new(),
            claims,
            shared,
            added,
            story,
        })
    }

    pub fn size_of<'p>(&self, pieces: impl Iterator<Item = &'p Piece>) -> usize {
        pieces
            .map(|piece| self.text.size_of(piece.words.clone()))
            .sum()
    }

    pub fn story_size(&self) -> usize {
        self.size_of(self.shared.iter().filter(|piece| !piece.is_boilerplate()))
    }

    pub fn is_above_story(&self, piece: &Piece) -> bool {
        piece.words.end <= self.story.start
    }

    pub fn is_about_story(&self, piece: &Piece) -> bool {
        let text = self.text;
        let lead = self.lead.get_or_init(|| {
            let is_story = |piece: &&Piece| !self.is_above_story(piece) && !piece.is_boilerplate();
            let stems = (self.shared.iter().filter(is_story))
                .flat_map(|piece| stems_in(text.letters_of(piece.words.clone())));
            stems.take(LEAD).map(|(_, stem)| stem.to_owned()).collect()
        });
        is_about(text.letters_of(piece.words.clone()), |stem| {
            lead.contains(stem)
        })
    }

    /// Whether this text has the word, with any ending.
    pub fn has_word(&self, word: &str) -> bool {
        let text = self.text;
        let stems = || {
            (0..text.words.len())
                .map(|word| stem(text.word(word)).to_owned())
                .collect()
        };
        self.stems.get_or_init(stems).contains(stem(word))
    }

    /// Whether a word of this text gives a number, a disease or a place that `other` lacks.
    pub fn is_news_to(&self, other: &Side, word: usize) -> bool {
        claim(self.text, word).is_some_and(|claim| !other.claims.contains(&claim))
    }
}

/// The number, disease or place that a word gives, with as much spelling as tells it from others.
fn claim<'a>(text: &'a Printing, word: usize) -> Option<(Fact, &'a str)> {
    match text.words[word].fact? {
        Fact::Negation | Fact::Toll => None,
        Fact::Number => Some((Fact::Number, text.word(word))),
        town @ Fact::Town(_) => Some((town, stem(text.word(word)))),
        named => Some((named, "")),
    }
}

/// The dateline or the menu that has run into the front of a shared sentence.
fn opening_of(text: &Printing, sentence: &Piece, is_shared: &[bool]) -> Option<Piece> {
    let start = sentence.words.clone().find(|&word| is_shared[word])?;
    let words = sentence.words.start..start;
    let before = &text.document.text[..text.words[start].at.start];
    let opening = before.get(text.words[words.start].at.start..)?;
    // In a script without capitals, only a space or a sign shows where the sentence starts.
    let is_set_off = !opening.ends_with(char::is_alphanumeric)
        && !text
            .text_from(start)
            .starts_with(|c: char| c.is_lowercase() || c.is_numeric());
    let is_opening = !words.is_empty()
        && (text.is_capitalised(start) || is_set_off)
        && size(opening) <= LINE
        && !text.has(words.clone(), Fact::Negation);
    is_opening.then(|| {
        let is_date = is_stamp(opening) && !text.has(words.clone(), Fact::Toll);
        let kind = if is_date { Kind::Stamp } else { Kind::Label };
        Piece {
            words,
            kind,
            recurs: false,
        }
    })
}

/// The start of `letters` that has a stem's size, or all of them if they are fewer.
fn stem(letters: &str) -> &str {
    let mut size = 0;
    let end = letters.char_indices().find(|&(_, c)| {
        size += weight(c);
        size - weight(c) >= STEM
    });
    &letters[..end.map_or(letters.len(), |(at, _)| at)]
}

/// Every run of letters that has a stem's size, with its byte offset.
fn stems_in(letters: &str) -> impl Iterator<Item = (usize, &str)> {
    let runs = letters
        .char_indices()
        .map(|(at, _)| (at, stem(&letters[at..])));
    runs.filter(|(_, run)| size(run) >= STEM)
}

/// A third of a headline's letters lie in stems that its story has, and far fewer in another's.
pub fn is_about(letters: &str, is_in_story: impl Fn(&str) -> bool) -> bool {
    let (mut covered, mut until) = (0, 0);
    for (at, stem) in stems_in(letters).filter(|(_, stem)| is_in_story(stem)) {
        covered += at + stem.len() - at.max(until);
        until = at + stem.len();
    }
    covered > 0 && 3 * covered >= letters.len()
}
