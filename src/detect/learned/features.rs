//! What the filter looks at. Each feature means the same in every language.

use std::ops::Range;

use super::Evidence;
use crate::detect::Ratio;
use crate::lexicon::{Cue, Disease};

/// The kinds of cue that tell of cases, as opposed to what is done about them.
const REPORTING: &[Cue] = Cue::OF_EVENTS.split_at(6).0;
const SICK: &[Cue] = &[Cue::Cases, Cue::Infection, Cue::Confirmed];
const COUNTED: &[Cue] = &[
    Cue::Cases,
    Cue::Infection,
    Cue::Confirmed,
    Cue::Deaths,
    Cue::People,
];
/// A language can be judged by its cues once it has these.
const BASIC: &[Cue] = &[Cue::Outbreak, Cue::Cases, Cue::Deaths];
/// A name that first stands past so many letters is as late as can be.
const LATEST: f32 = 3000.0;
/// Added to a text's length, so that one word in a short report is no torrent.
const PADDING: f32 = 500.0;

/// What a feature is about, which tells why an article that it weighs against was passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Name,
    Position,
    EventWords,
    OtherGenre,
    Other,
}

pub(super) struct Feature {
    /// Its key in the file of weights.
    pub key: &'static str,
    /// The weight that is expected before any label is seen. The fitted one has the same sign.
    pub prior: f32,
    pub ground: Ground,
    /// It cannot be measured in a language that lacks any of these kinds of cue.
    needs: &'static [Cue],
    /// What is said of an article that has more of it than is typical, and of one that has less.
    /// Nothing is said of lacking what most articles lack.
    pub more: &'static str,
    pub less: &'static str,
    measure: fn(&Evidence) -> f32,
}

const FOR: f32 = 0.2;
const AGAINST: f32 = -0.2;

const fn feature(
    (key, prior, ground): (&'static str, f32, Ground),
    needs: &'static [Cue],
    [more, less]: [&'static str; 2],
    measure: fn(&Evidence) -> f32,
) -> Feature {
    Feature {
        key,
        prior,
        ground,
        needs,
        more,
        less,
        measure,
    }
}

/// The prominence of one kind of cue.
macro_rules! words {
    ($key:literal, $cue:ident, $prior:ident, $ground:ident, $of:literal) => {
        feature(
            ($key, $prior, Ground::$ground),
            &[Cue::$cue],
            [
                concat!("words of ", $of),
                if $prior > 0.0 {
                    concat!("few words of ", $of)
                } else {
                    ""
                },
            ],
            |e| e.prominence_of_cue(Cue::$cue),
        )
    };
}

#[rustfmt::skip]
pub(super) const FEATURES: &[Feature] = &[
    feature(("named", 1.0, Ground::Name), &[], ["names a disease", "no known disease"],
        |e| double(e.subject.is_some())),
    feature(("partial", -1.0, Ground::Name), &[], ["only a part of the name", ""],
        |e| double(e.subject.is_some_and(|it| it.closest < Ratio::FIRM))),
    feature(("repeated", FOR, Ground::Position), &[], ["named in the head and again", "not repeated from the head"],
        |e| f32::from(e.subject.is_some_and(|it| it.repeated >= Ratio::FIRM))),
    feature(("undoubted", FOR, Ground::Position), &[], ["an acute disease is the topic", ""],
        |e| double(is_undoubted(e))),
    feature(("title", FOR, Ground::Position), &[], ["named in the title", "not named in the title"],
        |e| f32::from(e.is_named_before(e.title_end))),
    feature(("early", FOR, Ground::Position), &[], ["named early", "named late"],
        |e| -(e.mentions.first().map_or(LATEST, |it| it.start.min(LATEST)) / 50.0).ln_1p()),
    feature(("mentions", FOR, Ground::Position), &[], ["named often", "named seldom"],
        |e| density(e.mentions.len(), e.length)),
    feature(("chronic", AGAINST, Ground::Other), &[], ["a chronic disease", ""],
        |e| double(e.disease_is(Disease::is_chronic))),
    feature(("everyday", AGAINST, Ground::Other), &[], ["an everyday ailment", ""],
        |e| double(e.disease_is(Disease::is_everyday))),
    feature(("pandemic", AGAINST, Ground::Other), &[], ["a disease that is in all kinds of news", ""],
        |e| double(e.disease_is(Disease::is_pandemic))),
    feature(("pandemic-counts", FOR, Ground::Other), BASIC, ["a pandemic, with counts in the lead", ""],
        |e| f32::from(e.disease_is(Disease::is_pandemic)) * kinds_counted_in_lead(e)),
    feature(("pandemic-title", FOR, Ground::Other), BASIC, ["a pandemic, with cases in the title", ""],
        |e| f32::from(e.disease_is(Disease::is_pandemic) && e.cues_of(|cue| REPORTING.contains(&cue)).any(|at| at < e.title_end))),
    words!("outbreak", Outbreak, FOR, EventWords, "an outbreak"),
    words!("cases", Cases, FOR, EventWords, "cases"),
    words!("deaths", Deaths, FOR, EventWords, "deaths"),
    words!("infection", Infection, FOR, EventWords, "infection"),
    words!("spread", Spread, FOR, EventWords, "spread"),
    words!("confirmed", Confirmed, FOR, EventWords, "confirmation"),
    words!("response", Response, FOR, EventWords, "a response"),
    feature(("lead-kinds", FOR, Ground::EventWords), BASIC, ["opens with outbreak words", "a quiet opening"],
        kinds_in_lead),
    feature(("sick-counted", FOR, Ground::EventWords), BASIC, ["counts the sick early", "does not count the sick early"],
        |e| e.prominence(e.counts_of(SICK))),
    feature(("tally", FOR, Ground::EventWords), &[Cue::New, Cue::Total], ["gives an increase or a total", "gives no increase or total"],
        |e| e.prominence(e.counts_of(&[Cue::New, Cue::Total]))),
    feature(("counts", FOR, Ground::EventWords), BASIC, ["many counts of people", "few counts of people"],
        |e| density(e.counts_of(COUNTED).count(), e.read)),
    feature(("plain-reports", FOR, Ground::EventWords), BASIC, ["sentences that only report cases", "few sentences that only report cases"],
        plain_reports),
    feature(("balance", FOR, Ground::OtherGenre), BASIC, ["tells more of cases than of other things", "tells more of other things than of cases"],
        balance),
    words!("research", Research, AGAINST, OtherGenre, "research"),
    words!("campaign", Campaign, AGAINST, OtherGenre, "a campaign"),
    words!("vaccination", Vaccination, AGAINST, OtherGenre, "vaccination"),
    words!("treatment", Treatment, AGAINST, OtherGenre, "treatment"),
    words!("advice", Advice, AGAINST, OtherGenre, "advice"),
    words!("policy", Policy, AGAINST, OtherGenre, "policy"),
    words!("history", History, AGAINST, OtherGenre, "history"),
    words!("possibility", Possibility, AGAINST, OtherGenre, "what may happen"),
    words!("other-cause", OtherCause, AGAINST, OtherGenre, "another cause of harm"),
    words!("statistics", Statistics, AGAINST, OtherGenre, "yearly statistics"),
    feature(("genre-title", AGAINST, Ground::OtherGenre), BASIC, ["the title tells another kind of story", ""],
        |e| f32::from(e.cues_of(Cue::speaks_against).any(|at| at < e.title_end))),
    // The next three weights rest mostly on their priors.
    feature(("other-topic", -2.5, Ground::OtherGenre), &[Cue::OtherCause], ["the title tells of another cause of harm", ""],
        |e| f32::from(!e.is_named_before(e.title_end) && e.cues_of(|cue| cue == Cue::OtherCause).any(|at| at < e.title_end))),
    feature(("denied", -2.5, Ground::OtherGenre), &[Cue::Denial], ["the title denies cases", ""],
        is_denied),
    feature(("compared", -1.0, Ground::OtherGenre), &[Cue::Comparison], ["named only in a comparison", ""],
        |e| f32::from(e.subject.is_some_and(|it| it.is_compared))),
    feature(("question", AGAINST, Ground::OtherGenre), &[], ["the title is a question", ""],
        |e| f32::from(e.length > e.title_end && e.document.title().ends_with(['?', '؟', '？']))),
    feature(("places", FOR, Ground::Other), &[], ["names places early", "names few places early"],
        |e| e.prominence(e.places.iter().map(|it| it.0))),
    feature(("towns", FOR, Ground::Other), &[], ["names towns or provinces", ""],
        |e| e.prominence(e.places.iter().filter(|it| it.1.is_local()).map(|it| it.0))),
    feature(("located", FOR, Ground::Other), &[], ["says where", "does not say where"],
        |e| f32::from(e.is_located)),
    feature(("length", AGAINST, Ground::Other), &[], ["a long text", "a short text"],
        |e| (e.length.min(8000.0) + 200.0).ln()),
];

/// The measures of one article. One that cannot be made in its language is NaN.
#[derive(Clone, Copy, Debug)]
pub struct Features(pub(super) [f32; FEATURES.len()]);

impl Features {
    pub(in crate::detect) fn of(evidence: &Evidence) -> Self {
        let measure = |nth: usize| {
            let Feature { needs, measure, .. } = FEATURES[nth];
            let is_seen = (needs.iter()).all(|&cue| evidence.lexicon.has_cues(cue));
            // Only an article that names a disease gets the benefit of the doubt.
            match is_seen || evidence.subject.is_none() {
                true => measure(evidence),
                false => f32::NAN,
            }
        };
        Self(std::array::from_fn(measure))
    }

    pub fn names_disease(&self) -> bool {
        self.get("named") > 0.0
    }

    pub(super) fn is_repeated(&self) -> bool {
        self.get("repeated") > 0.0
    }

    fn get(&self, key: &str) -> f32 {
        let nth = FEATURES.iter().position(|feature| feature.key == key);
        self.0[nth.expect("it is a feature's key")]
    }
}

/// The penalty holds a weight back less where the values are larger.
fn double(holds: bool) -> f32 {
    2.0 * f32::from(holds)
}

fn density(count: usize, length: f32) -> f32 {
    (count as f32 * 1000.0 / (length + PADDING)).ln_1p()
}

/// Whether method `rules` would flag the article, for a disease that comes in outbreaks.
fn is_undoubted(evidence: &Evidence) -> bool {
    let is_acute = |it: Disease| !(it.is_chronic() || it.is_everyday() || it.is_pandemic());
    (evidence.subject).is_some_and(|it| it.repeated >= Ratio::FIRM && it.veto.is_none())
        && evidence.disease_is(is_acute)
}

fn kinds_in_lead(evidence: &Evidence) -> f32 {
    let is_there = |kind: &&Cue| {
        let mut places = evidence.cues_of(|cue| cue == **kind);
        places.next().is_some_and(|at| at < evidence.lead_end())
    };
    REPORTING.iter().filter(is_there).count() as f32 / 2.0
}

fn kinds_counted_in_lead(evidence: &Evidence) -> f32 {
    let is_there = |kinds: &&[Cue]| evidence.counts_of(kinds).any(|at| at < evidence.lead_end());
    let kinds = [SICK, &[Cue::Deaths], &[Cue::People]];
    kinds.into_iter().filter(is_there).count() as f32
}

/// The prominence of the sentences that count people or have two kinds of word for an event, and
/// have no word of another kind of story.
fn plain_reports(evidence: &Evidence) -> f32 {
    if (evidence.cues_of(|cue| REPORTING.contains(&cue)).next()).is_none() {
        return 0.0;
    }
    let is_plain = |sentence: &Range<f32>| {
        let cues = evidence.cues_in(sentence);
        let reporting = cues.clone().filter(|cue| REPORTING.contains(cue));
        let kinds = reporting.fold(0, |bits, cue| bits | cue.bit()).count_ones();
        let is_counted = || evidence.counts_of(COUNTED).any(|at| sentence.contains(&at));
        (kinds > 1 || kinds == 1 && is_counted()) && !cues.clone().any(Cue::speaks_against)
    };
    evidence.prominence(evidence.sentences().filter(is_plain).map(|it| it.start))
}

/// Twice the share that the words for an event have among those and the words of other stories. A
/// text with few of either is near a third.
fn balance(evidence: &Evidence) -> f32 {
    let reporting = evidence.weight(evidence.cues_of(|cue| REPORTING.contains(&cue)));
    let against = evidence.weight(evidence.cues_of(Cue::speaks_against));
    2.0 * (reporting + 0.3) / (reporting + against + 0.9)
}

/// Whether the title has a denial that no count or word for cases in it escapes, and the opening
/// counts nobody as sick. "No deaths from malaria" may head a report of forty cases.
fn is_denied(evidence: &Evidence) -> f32 {
    let in_title = |at: f32| at < evidence.title_end;
    let reports = evidence.counts_of(COUNTED).any(in_title)
        || evidence.counts_of(SICK).next().is_some()
        || (evidence.cues_of(|cue| matches!(cue, Cue::Cases | Cue::Deaths))).any(in_title);
    f32::from(evidence.cues_of(|cue| cue == Cue::Denial).any(in_title) && !reports)
}
