//! Why an article that repeats a disease's name may still be no report of an outbreak.
//!
//! Health pages are full of advice, history and laboratory work. Each veto here is one plain test
//! on the lexicon's cue words, so that it can be stated to an analyst and answered with a cue.

use std::fmt;

use serde::Serialize;

use super::Reading;
use crate::lexicon::{Cue, Disease};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Veto {
    /// No cue of an event anywhere.
    NoEvent,
    /// The title lacks the name, and the head lacks a cue of an event.
    Aside,
    /// An everyday ailment, with no outbreak, cases or deaths in the head.
    Everyday,
    /// More cues of research than of outbreaks, cases and confirmation, and no toll in the title.
    Research,
}

/// In a text with fewer characters, that a word is missing says little.
const BRIEF: usize = 400;
/// Silence means nothing in a language that has no words for these.
const NEEDED: [Cue; 4] = [Cue::Outbreak, Cue::Cases, Cue::Deaths, Cue::Infection];
const TOLL: [Cue; 3] = [Cue::Outbreak, Cue::Cases, Cue::Deaths];

impl Veto {
    /// The veto about `disease`, whose first mention is at `first`, if there is one.
    pub(super) fn about(reading: &Reading, disease: Disease, first: usize) -> Option<Self> {
        let is_brief = reading.document.text.chars().nth(BRIEF).is_none();
        if is_brief || !NEEDED.iter().all(|&cue| reading.lexicon.has_cues(cue)) {
            return None;
        }
        let (head, all) = (reading.zones().head_end(), usize::MAX);
        let count = |end: usize, kinds: &[Cue]| {
            let before = reading.cues().iter().take_while(|(_, at)| at.start < end);
            before.filter(|(cue, _)| kinds.contains(cue)).count()
        };
        let title = reading
            .zones()
            .parts
            .first()
            .map_or(0, |(part, _)| part.end);
        let reported = count(all, &[Cue::Outbreak, Cue::Cases, Cue::Confirmed]);
        if count(all, &[Cue::Research]) > reported && count(title, &TOLL) == 0 {
            Some(Self::Research)
        } else if count(all, &Cue::OF_EVENTS) == 0 {
            Some(Self::NoEvent)
        } else if disease.is_everyday() && count(head, &TOLL) == 0 {
            Some(Self::Everyday)
        } else if reading.zones().part_at(first) > 0 && count(head, &Cue::OF_EVENTS) == 0 {
            Some(Self::Aside)
        } else {
            None
        }
    }
}

impl fmt::Display for Veto {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::NoEvent => "no word tells of cases, deaths or infection",
            Self::Aside => "the title does not name it, and the head tells of no event",
            Self::Everyday => "it is an everyday ailment, and the head tells of no cases or deaths",
            Self::Research => "more words tell of research than of cases",
        })
    }
}
