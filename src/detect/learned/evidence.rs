//! What the opening of an article holds, with every place in it measured in letters.

use std::ops::Range;

use crate::corpus::Document;
use crate::detect::rules::{PLAUSIBLE, Subject};
use crate::detect::{Hit, Reading};
use crate::lexicon::{Cue, Disease, Lexicon, NameKind, PlaceMention};
use crate::text::{letters, opening, sentences};

const LONGEST_TITLE: f32 = Document::LONGEST_TITLE as f32;
/// Where there is no title, so many letters stand in for one.
const USUAL_TITLE: f32 = 120.0;
const LEAD: f32 = 450.0;
/// So many letters below the title, a word weighs half as much as one just below it.
const HALF_WEIGHT: f32 = 100.0;
/// The most letters between a number and the word that says what it counts.
const BESIDE: f32 = 35.0;
/// A denial covers the cues that start within so many letters of it: "no *cases* were *found*".
const DENIED: f32 = 12.0;

type Span = Range<f32>;

pub(in crate::detect) struct Evidence<'a> {
    pub(super) document: &'a Document,
    pub(super) lexicon: &'a Lexicon,
    pub(super) subject: Option<&'a Subject>,
    /// The firm mentions of the subject and its kin, in the whole text.
    pub(super) mentions: Vec<Span>,
    pub(super) cues: Vec<(Cue, Span)>,
    /// The summed weight of each kind of them.
    cue_weights: [f32; Cue::ALL.len()],
    /// Where each number stands that may count the sick, with a bit for each kind of cue beside it.
    counts: Vec<(f32, u64)>,
    pub(super) places: Vec<(f32, NameKind)>,
    /// Whether the text itself says where the event is.
    pub(super) is_located: bool,
    pub(super) title_end: f32,
    /// The length of the whole text, and of the part whose cues were read.
    pub(super) length: f32,
    pub(super) read: f32,
    /// A short text has less room for words, so those that it has weigh so many times more.
    brevity: f32,
    opening: &'a str,
    per_byte: f32,
}

impl<'a> Evidence<'a> {
    /// So many letters are read for cues and counts in a promising article, and in any other.
    pub const REACH: usize = 1500;
    pub const GLANCE: usize = 300;

    /// Whether the article names a disease in its title or lead, or names one later and opens with
    /// words of an event. `glance` reaches no further than [`Self::GLANCE`].
    pub fn is_promising(glance: &Reading) -> bool {
        let Some(first) = glance.hits.iter().find(|hit| hit.ratio >= PLAUSIBLE) else {
            return false;
        };
        let before = &glance.document.text[..first.form.start];
        let is_early = || letters(before) as f32 <= LONGEST_TITLE + LEAD;
        first.form.start < glance.zones().head_end()
            || is_early()
            || !glance.lexicon.has_cues(Cue::Cases)
            || (glance.cues().iter()).any(|(cue, _)| Cue::OF_EVENTS.contains(cue))
    }

    pub fn new(
        reading: &'a Reading,
        subject: Option<&'a Subject>,
        places: &[PlaceMention],
        is_located: bool,
    ) -> Self {
        let (text, start) = (&reading.document.text, reading.opening());
        let read = letters(start) as f32;
        let per_byte = read / start.len().max(1) as f32;
        let span =
            |range: &Range<usize>| range.start as f32 * per_byte..range.end as f32 * per_byte;
        let title = reading.document.title().len();
        let title = Some(title as f32 * per_byte).filter(|&title| title <= LONGEST_TITLE);
        let is_mention = |hit: &&Hit| subject.is_some_and(|subject| subject.is_named_by(hit));
        let mentions = reading.hits.iter().filter(is_mention);
        let mut evidence = Self {
            mentions: mentions.map(|hit| span(&hit.form)).collect(),
            cues: (reading.cues().iter().map(|(cue, at)| (*cue, span(at)))).collect(),
            cue_weights: [0.0; _],
            counts: Vec::new(),
            places: places
                .iter()
                .map(|it| (span(&it.range).start, it.kind))
                .collect(),
            title_end: title.unwrap_or(USUAL_TITLE),
            length: text.len() as f32 * per_byte,
            brevity: 1.0,
            document: reading.document,
            lexicon: reading.lexicon,
            subject,
            opening: start,
            is_located,
            read,
            per_byte,
        };
        let reach = Self::REACH as f32;
        evidence.brevity =
            (evidence.room(reach) / evidence.room(evidence.length.min(reach))).sqrt();
        let has_any = |test: fn(&Cue) -> bool| evidence.cues.iter().any(|(cue, _)| test(cue));
        let may_report = subject.is_some() || has_any(|cue| Cue::OF_EVENTS.contains(cue));
        if may_report && has_any(|cue| cue.is_counted()) {
            let numbers = reading.numbers().iter();
            let counts = numbers.filter_map(|it| evidence.count(span(&it.range), it.may_be_year));
            evidence.counts = counts.collect();
        }
        let around_names = denials_around_names(reading).into_iter();
        (evidence.cues).extend(around_names.map(|at| (Cue::Denial, span(&at))));
        evidence
            .cues
            .sort_by(|a, b| a.1.start.total_cmp(&b.1.start));
        drop_denied(&mut evidence.cues);
        for (cue, at) in &evidence.cues {
            evidence.cue_weights[*cue as usize] += evidence.weight([at.start].into_iter());
        }
        evidence
    }

    fn count(&self, number: Span, may_be_year: bool) -> Option<(f32, u64)> {
        let within = |most: f32| {
            let near = self.cues.iter().filter(|(_, at)| gap(at, &number) <= most);
            near.fold(0, |kinds, (cue, _)| kinds | cue.bit())
        };
        // A number inside "24 hours", or just before "years", counts nobody.
        let is_other = |(cue, at): &(Cue, Span)| match cue {
            Cue::Recent => at.start <= number.start && number.end <= at.end,
            Cue::Measure => at.end > number.start && gap(at, &number) <= 1.5,
            _ => false,
        };
        let kinds = within(if may_be_year { 1.5 } else { BESIDE });
        (!self.cues.iter().any(is_other)).then_some((number.start, kinds))
    }

    pub(super) fn disease_is(&self, test: impl Fn(Disease) -> bool) -> bool {
        self.subject.is_some_and(|subject| test(subject.disease))
    }

    pub(super) fn lead_end(&self) -> f32 {
        self.title_end + LEAD
    }

    pub(super) fn is_named_before(&self, end: f32) -> bool {
        self.mentions.first().is_some_and(|first| first.start < end)
    }

    /// Where the cues start that are of the `wanted` kinds.
    pub(super) fn cues_of(&self, wanted: impl Fn(Cue) -> bool) -> impl Iterator<Item = f32> {
        (self.cues.iter()).filter_map(move |(cue, at)| wanted(*cue).then_some(at.start))
    }

    /// Where the numbers start that stand beside a cue of these kinds.
    pub(super) fn counts_of(&self, kinds: &[Cue]) -> impl Iterator<Item = f32> {
        let wanted = kinds.iter().fold(0, |bits, cue| bits | cue.bit());
        (self.counts.iter()).filter_map(move |(at, kinds)| (kinds & wanted != 0).then_some(*at))
    }

    pub(super) fn cues_in(&self, span: &Span) -> impl Iterator<Item = Cue> + Clone {
        let after = |at: f32| self.cues.partition_point(|it| it.1.start < at);
        (self.cues[after(span.start)..after(span.end)].iter()).map(|it| it.0)
    }

    pub(super) fn sentences(&self) -> impl Iterator<Item = Span> {
        let at = |offset: usize| offset as f32 * self.per_byte;
        (sentences(self.opening).into_iter()).map(move |it| at(it.start)..at(it.end))
    }

    /// The summed weight of the words at these places. One in the title weighs most.
    pub(super) fn weight(&self, places: impl Iterator<Item = f32>) -> f32 {
        let weight = |at: f32| match at < self.title_end {
            true => 2.0,
            false => HALF_WEIGHT / (HALF_WEIGHT + at - self.title_end),
        };
        places.take_while(|&at| at < self.read).map(weight).sum()
    }

    /// How much is made of the words at these places. Each further one adds less.
    pub(super) fn prominence(&self, places: impl Iterator<Item = f32>) -> f32 {
        self.prominence_of(self.weight(places))
    }

    pub(super) fn prominence_of_cue(&self, cue: Cue) -> f32 {
        self.prominence_of(self.cue_weights[cue as usize])
    }

    fn prominence_of(&self, weight: f32) -> f32 {
        // Most kinds of word are absent, and a logarithm is slow.
        if weight > 0.0 {
            (self.brevity * weight).ln_1p()
        } else {
            0.0
        }
    }

    /// The summed weight of all the places in a text of this length, and a little more.
    fn room(&self, length: f32) -> f32 {
        let below = (length - self.title_end).max(0.0);
        200.0 + 2.0 * length.min(self.title_end) + HALF_WEIGHT * (below / HALF_WEIGHT).ln_1p()
    }
}

fn gap(a: &Span, b: &Span) -> f32 {
    (a.start - b.end).max(b.start - a.end).max(0.0)
}

/// The denials in the title that a name interrupts, as in "no cholera cases".
fn denials_around_names(reading: &Reading) -> Vec<Range<usize>> {
    let title = opening(reading.document.title(), LONGEST_TITLE as usize);
    let first = reading.hits.iter().find(|hit| hit.is_firm());
    first.map_or(Vec::new(), |name| {
        (reading.lexicon).find_cues_around(Cue::Denial, title, name.form.clone())
    })
}

fn drop_denied(cues: &mut Vec<(Cue, Span)>) {
    let denials = cues.iter().filter(|(cue, _)| *cue == Cue::Denial);
    let denials: Vec<Span> = denials.map(|(_, at)| at.clone()).collect();
    let is_denied = |at: &Span| denials.iter().any(|denial| gap(denial, at) <= DENIED);
    cues.retain(|(cue, at)| !(Cue::OF_EVENTS.contains(cue) && is_denied(at)));
}
