//! What the filter looks at. Each feature means the same in every language.
//!
//! They are few on purpose: the shipped weights rest on fewer than a hundred relevant articles.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{letters, opening};
use crate::detect::locate::PlaceScores;
use crate::detect::{Hit, PlaceRule, Ratio, Reading, Score};
use crate::lexicon::{Cue, Disease, Lexicon};
use crate::text::Folded;

/// Lengths in letters, which serve a text with no headline or paragraphs as well as any other.
const TITLE: usize = 120;
const LEAD: usize = 600;
const NEAR: usize = 60;
const BRIEF: f32 = 400.0;
/// Added to a text's length, so that one word in a short report is no torrent.
const PADDING: f32 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    /// The ratio of `rules` reaches 4/5.
    Repeated,
    /// How far its closest mention falls short of 4/5: "last" has three letters of "Lassa".
    Partial,
    /// The name is in the first line, near its start.
    Title,
    /// How far into the text the first mention is.
    Delay,
    /// Counts that stand near its name.
    Numbers,
    /// The disease is an ailment that is seldom news as an outbreak.
    Everyday,
    /// How many kinds of outbreak words the lead has.
    LeadCues,
    /// Outbreak words, for the text's length.
    Cues,
    /// Names of places, likewise.
    Places,
    /// The text itself says where.
    Located,
}

impl Feature {
    pub const ALL: [Self; 10] = [
        Self::Repeated,
        Self::Partial,
        Self::Title,
        Self::Delay,
        Self::Numbers,
        Self::Everyday,
        Self::LeadCues,
        Self::Cues,
        Self::Places,
        Self::Located,
    ];
}

/// The evidence of one article that names a disease.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Features([Measure; Feature::ALL.len()]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Measure {
    pub value: f32,
    /// The share of the feature that could not have been seen, and is taken to be typical.
    pub unseen: f32,
}

impl Features {
    pub(super) fn of(
        reading: &Reading,
        score: &Score,
        score_places: impl FnOnce() -> PlaceScores,
    ) -> Option<Self> {
        let (disease, mentions) = subject(reading, score)?;
        let text = reading.document.text.as_str();
        let (before, length) = (&text[..mentions.first()?.form.start], letters(text) as f32);
        let density = |count: usize| (count as f32 * 1000.0 / (length + PADDING)).ln_1p();
        let delay = letters(before);
        let cues = || {
            reading
                .cues()
                .iter()
                .filter(|(cue, _)| *cue != Cue::Research)
        };
        let lead_end = opening(text, LEAD).len();
        let score_places = score_places();
        // Neither a word that the lexicon lacks nor one that a brief text had no room for is held
        // against the article.
        let unseen = 1.0 - known_cues(reading.lexicon) * (length / BRIEF).min(1.0);

        let measure = |feature| {
            let (value, unseen) = match feature {
                Feature::Repeated => (f32::from(score.ratio >= Ratio::FIRM), 0.0),
                Feature::Partial => (shortfall(&mentions), 0.0),
                Feature::Title => (f32::from(delay < TITLE && !before.contains('\n')), 0.0),
                Feature::Delay => ((delay as f32 / 100.0).ln_1p(), 0.0),
                Feature::Numbers => ((with_numbers(text, &mentions) as f32).ln_1p(), 0.0),
                Feature::Everyday => (f32::from(disease.is_everyday()), 0.0),
                Feature::LeadCues => (
                    kinds(cues().take_while(|(_, at)| at.start < lead_end)) / 2.0,
                    unseen,
                ),
                Feature::Cues => (density(cues().count()), unseen),
                Feature::Places => (density(score_places.mentions), 0.0),
                Feature::Located => (
                    f32::from(
                        score_places
                            .location
                            .is_some_and(|at| at.rule == PlaceRule::Explicit),
                    ),
                    0.0,
                ),
            };
            Measure { value, unseen }
        };
        Some(Self(Feature::ALL.map(measure)))
    }

    pub(super) fn get(&self, feature: Feature) -> Measure {
        self.0[feature as usize]
    }
}

/// How many kinds of outbreak words open a text. It is all that is asked of the many articles that
/// name no disease, so it reads little.
pub(super) fn opening_cues(reading: &Reading) -> f32 {
    let start = Folded::new(opening(&reading.document.text, LEAD / 2));
    let cues = reading.lexicon.find_cues(&start);
    kinds(cues.iter().filter(|(cue, _)| *cue != Cue::Research))
}

fn kinds<'a>(cues: impl Iterator<Item = &'a (Cue, Range<usize>)>) -> f32 {
    let kinds = cues.fold(0u32, |kinds, (cue, _)| kinds | 1 << *cue as u32);
    kinds.count_ones() as f32
}

/// The share of the kinds of outbreak words that a lexicon has.
fn known_cues(lexicon: &Lexicon) -> f32 {
    let kinds = || Cue::ALL.into_iter().filter(|&cue| cue != Cue::Research);
    kinds().filter(|&cue| lexicon.has_cues(cue)).count() as f32 / kinds().count() as f32
}

/// The disease that `rules` chose, else the first that is named in full, with its mentions.
fn subject<'a>(reading: &'a Reading, score: &Score) -> Option<(Disease, Vec<&'a Hit>)> {
    let (disease, enough) = match score.disease {
        Some(chosen) => (chosen, score.ratio.min(Ratio::FIRM)),
        None => (
            reading.hits.iter().find(|hit| hit.is_firm())?.disease,
            Ratio::FIRM,
        ),
    };
    let counts = |hit: &&Hit| hit.ratio >= enough && hit.disease.is_kin(disease);
    Some((disease, reading.hits.iter().filter(counts).collect()))
}

/// From 0 for a firm mention to 1 for half a name.
fn shortfall(mentions: &[&Hit]) -> f32 {
    let closest = mentions
        .iter()
        .map(|hit| hit.ratio)
        .max()
        .unwrap_or_default();
    let [closest, firm, half] =
        [closest.min(Ratio::FIRM), Ratio::FIRM, Ratio::HALF].map(Ratio::as_f64);
    ((firm - closest) / (firm - half)) as f32
}

/// How many of the mentions have a count beside them.
fn with_numbers(text: &str, mentions: &[&Hit]) -> usize {
    let has_count = |mention: &&Range<usize>| {
        let after = opening(&text[mention.end..], NEAR);
        // As many bytes before as after, which in one script is about as many letters.
        let from = text.floor_char_boundary(mention.start.saturating_sub(after.len().max(NEAR)));
        [&text[from..mention.start], after]
            .into_iter()
            .any(holds_count)
    };
    mentions
        .iter()
        .map(|hit| &hit.form)
        .filter(has_count)
        .count()
}

/// Up to three digits in any script, which are no year, date, time or part of a name like H5N1.
fn holds_count(text: &str) -> bool {
    // Unicode's table is slow to say that a Greek or Cyrillic letter is no digit.
    let is_digit = |c: char| !matches!(c, '\u{100}'..='\u{65f}') && c.is_numeric();
    let is_glue = |c: char| is_digit(c) || c.is_ascii_alphabetic() || ":/-%年月日".contains(c);
    text.split(|c| !is_glue(c))
        .any(|word| (1..=3).contains(&word.chars().count()) && word.chars().all(is_digit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_told_from_dates_and_names() {
        for text in ["40 cases", "some 1,200 people", "新增145例", "٢٣ حالة"] {
            assert!(holds_count(text), "{text}");
        }
        for text in [
            "in 2012",
            "H5N1",
            "at 10:30",
            "12/01/2012",
            "1月17日",
            "COVID-19",
        ] {
            assert!(!holds_count(text), "{text}");
        }
    }
}
