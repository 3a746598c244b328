//! Our rule: every mention votes for its place, and the source's country starts ahead.
//!
//! A vote is heavier in the title or head, near the disease, and from the place's own name. Local
//! news seldom names its own country and often mentions others, hence the head start. Where the
//! source has no country, the head start goes to the first country that the head names.

use std::ops::Range;

use super::Location;
use super::asides::{SICK, are_asides, has_count, has_cue};
use super::context::{is_address, settle_congo, settle_korea, with_edits};
use super::support::{add_small_towns, drop_unsupported};
use super::tally::Tally;
use crate::corpus::{Document, Language};
use crate::detect::Reading;
use crate::lexicon::{Cue, Gazetteer, NameKind, Place, PlaceMention, SourceClue, Sources};

/// More than two mentions in passing, less than one beside the disease in the head.
const HEAD_START: f32 = 2.0;
/// The share of its vote that a place keeps where it is only an aside.
const ASIDE: f32 = 0.3;
/// How much more the mentions of a title's country weigh if it is the one with the sick.
const STRICKEN: f32 = 1.3;
/// Bytes of text between a disease and a place that still read as one statement.
const NEAR: usize = 200;

/// What the detector has already worked out about an article.
pub struct Clues<'a, 'r> {
    reading: &'a Reading<'r>,
    document: &'a Document,
    head_end: usize,
    /// Where the text names the disease, in order.
    disease: &'a [Range<usize>],
}

impl<'a, 'r> Clues<'a, 'r> {
    /// `disease` holds where the disease is mentioned.
    pub fn of(reading: &'a Reading<'r>, disease: &'a [Range<usize>]) -> Self {
        Self {
            document: reading.document,
            reading,
            head_end: reading.zones().head_end(),
            disease,
        }
    }

    /// The places that the text names, but for those inside the disease's name.
    pub fn place_mentions(&self, source: Option<(Place, SourceClue)>) -> Vec<PlaceMention> {
        let (gazetteer, home) = (Gazetteer::of(self.document.language), source.map(|it| it.0));
        let mut mentions = gazetteer.mentions(&self.document.text, &self.reading.folded, home);
        let is_apart = |it: &PlaceMention| self.around(&it.range).all(|gap| gap.start <= gap.end);
        mentions.retain(is_apart);
        add_small_towns(self.reading, &mut mentions, home);
        with_edits(&mut mentions, self.reading.lexicon, &self.reading.folded);
        mentions.retain(is_apart);
        settle_congo(&self.document.text, &mut mentions);
        settle_korea(&self.document.text, &mut mentions);
        drop_unsupported(self.document, &mut mentions, source);
        mentions
    }

    /// The gaps from `range` to the disease before it and after it; backwards where they overlap.
    fn around(&self, range: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let next = (self.disease).partition_point(|disease| disease.start <= range.start);
        let before = self.disease[..next].last().map(|d| d.end..range.start);
        let after = self.disease.get(next).map(|d| range.end..d.start);
        before.into_iter().chain(after)
    }

    fn weigh(&self, mention: &PlaceMention, title_end: usize) -> f32 {
        let kind = match mention.kind {
            // A headline may capitalise every word, and has no room for addresses.
            _ if mention.range.start >= title_end && is_address(&self.document.text, mention) => {
                0.2
            }
            NameKind::Own => 1.0,
            NameKind::Region => 0.8,
            NameKind::Capital | NameKind::City => 0.6,
            NameKind::Adjective => 0.4,
        };
        let position = match mention.range.start {
            at if at < title_end => 3.0,
            at if at < self.head_end => 2.0,
            _ => 0.7,
        };
        let text = &self.document.text;
        let is_near = |gap: Range<usize>| gap.len() < NEAR && !text[gap].contains('\n');
        let nearness = if self.around(&mention.range).any(is_near) {
            1.5
        } else {
            1.0
        };
        kind * position * nearness
    }
}

pub struct PlaceScores {
    pub location: Option<Location>,
    /// The mentions of places that had a vote.
    pub mentions: Vec<PlaceMention>,
}

pub fn score_places(clues: &Clues, sources: &Sources) -> PlaceScores {
    let home = sources.home(clues.document);
    let mentions = clues.place_mentions(home);
    PlaceScores {
        location: elect(clues, home, &mentions),
        mentions,
    }
}

pub fn locate(clues: &Clues, sources: &Sources) -> Option<Location> {
    score_places(clues, sources).location
}

/// Whether the title names the source's country, then another, and then the disease, as in "Thailand
/// helps Sri Lanka fight dengue". Such a story names its own country often, and is about the other.
fn only_looks_on(clues: &Clues, home: Place, mentions: &[PlaceMention], title_end: usize) -> bool {
    let Some(disease) = clues.disease.first().filter(|at| at.start < title_end) else {
        return false;
    };
    let titled = mentions.iter().take_while(|it| it.range.start < title_end);
    let own = titled.filter(|it| it.kind == NameKind::Own && it.place.is_country());
    match Vec::from_iter(own)[..] {
        [first, .., last] => {
            first.place == home && last.place != home && last.range.end <= disease.start
        }
        _ => false,
    }
}

/// The only one of the title's countries that the head names beside a count, as Zimbabwe is in "Botswana
/// on alert over anthrax in Zimbabwe". `named` are the head's countries.
fn stricken(clues: &Clues, named: &[&PlaceMention], title_end: usize) -> Option<Place> {
    let (titled, lead) = named.split_at(named.partition_point(|it| it.range.start < title_end));
    // A title with cases of its own is about them, as "Sweden has its first case as Congo's outbreak grows" is.
    let has_cases = |kinds: &[Cue]| has_cue(clues.reading, &(0..title_end), kinds);
    if titled.iter().all(|it| it.place == titled[0].place)
        || has_cases(&SICK)
        || has_cases(&[Cue::Confirmed])
    {
        return None;
    }
    let sentences = clues.reading.sentences();
    let is_counted = |it: &&&PlaceMention| {
        let sentence = sentences.get(sentences.partition_point(|own| own.end <= it.range.start));
        titled.iter().any(|own| own.place == it.place)
            && sentence.is_some_and(|it| has_count(clues.reading, it))
    };
    let mut counted = lead.iter().filter(is_counted).map(|it| it.place);
    let first = counted.next()?;
    counted.all(|it| it == first).then_some(first)
}

fn elect(
    clues: &Clues,
    home: Option<(Place, SourceClue)>,
    mentions: &[PlaceMention],
) -> Option<Location> {
    let title_end = clues.document.title_end();
    let text = &clues.document.text;

    let mut tally = Tally::default();
    // The favourite comes first, and so wins a tie.
    let asides = are_asides(clues.reading, mentions);
    let stays = mentions.iter().zip(&asides).filter(|it| !it.1);
    let named = stays.map(|it| it.0).filter(|mention| {
        let is_in_head = mention.range.start < clues.head_end;
        let is_firm = mention.kind != NameKind::Adjective && !is_address(text, mention);
        is_in_head && is_firm && mention.place.is_country()
    });
    let named = Vec::from_iter(named);
    let stricken = stricken(clues, &named, title_end);
    let first_named = stricken.or(named.first().map(|it| it.place));
    let favourite = match home {
        // English on a .com site is only a hint of the United States.
        Some((place, SourceClue::Language)) if clues.document.language == Language::ENGLISH => {
            Some((place, HEAD_START / 2.0))
        }
        Some((place, _)) => Some((place, HEAD_START)),
        None => first_named.map(|place| (place, HEAD_START)),
    };
    if let Some((place, head_start)) = favourite {
        tally.favour(place, head_start);
    }
    let onlooker = home
        .map(|it| it.0)
        .filter(|&home| only_looks_on(clues, home, mentions, title_end));
    for (mention, is_aside) in mentions.iter().zip(asides) {
        let share = if is_aside { ASIDE } else { 1.0 };
        let is_stricken = Some(mention.place) == stricken;
        let share = if is_stricken { share * STRICKEN } else { share };
        let weight = share * clues.weigh(mention, title_end);
        let is_weak = mention.kind == NameKind::Adjective || Some(mention.place) == onlooker;
        tally.vote(mention.place, weight, is_weak);
    }
    let (winner, named) = tally.winner()?;
    match home {
        Some(home) if home.0 == winner && named < HEAD_START => Some(Location::implicit(home)),
        _ => Some(Location::explicit(winner)),
    }
}
