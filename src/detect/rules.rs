//! Which disease an article is about: the one that the head names and another paragraph repeats.
//!
//! Method `rules` flags it unless there is a [`Veto`]. The methods that learn take the same findings
//! as evidence.

use std::cmp::Reverse;
use std::ops::Range;

use chrono::NaiveDate;

use super::{Candidate, Hit, Length, Mention, Position, Ratio, Reading, Score, Veto, Zone};
use crate::lexicon::{Cue, Disease};

/// A motif with less of a name than this is too often another word to make a subject.
pub const PLAUSIBLE: Ratio = Ratio::of(7, 10);
/// The most bytes between a cue of comparison and the name that it brings in.
const COMPARED: usize = 24;

/// The disease that an article is about, whether or not it reports cases.
pub struct Subject {
    pub disease: Disease,
    /// How much of a name stands at the key positions, if that is plausible, and how much the
    /// closest mention has.
    pub repeated: Ratio,
    pub closest: Ratio,
    pub veto: Option<Veto>,
    /// Every mention of it follows a word such as "unlike".
    pub is_compared: bool,
    /// The disease as the text names it, which may be wider than what it means.
    named: Disease,
}

impl Subject {
    pub fn is_named_by(&self, hit: &Hit) -> bool {
        hit.disease.is_kin(self.named) && hit.ratio >= self.closest.min(Ratio::FIRM)
    }
}

pub fn judge(reading: &Reading) -> Score {
    let claims = claims(reading);
    let best = claims.first().filter(|claim| !claim.ratio().is_zero());
    best.map_or_else(Score::default, |best| {
        Score::of_motif(best.ratio(), Some(best.meant(reading)))
    })
}

/// The diseases that the article mentions, best first.
pub fn candidates(reading: &Reading) -> Vec<Candidate> {
    described(claims(reading), reading, Claim::ratio)
}

/// It is `None` for an article that names no disease.
pub fn subject(reading: &Reading) -> Option<Subject> {
    if reading.hits.iter().all(|hit| hit.ratio < PLAUSIBLE) {
        return None;
    }
    let best = by_prominence(reading).into_iter().next();
    best.filter(Claim::is_subject).map(|best| Subject {
        disease: best.meant(reading),
        repeated: (Some(best.repeated).filter(|&it| it >= PLAUSIBLE)).unwrap_or_default(),
        closest: best.closest,
        veto: best.veto,
        is_compared: best.count > 0 && best.weight == 0,
        named: best.disease,
    })
}

/// The same as [`candidates`], where no veto is a gate and the [`subject`] comes first.
pub fn subjects(reading: &Reading) -> Vec<Candidate> {
    let claims = by_prominence(reading);
    let has_subject = claims.first().is_some_and(Claim::is_subject);
    let mut candidates = described(claims, reading, |claim| claim.repeated);
    if let Some(subject) = candidates.first_mut().filter(|_| has_subject) {
        let enough = subject.closest().min(Ratio::FIRM);
        (subject.mentions.iter_mut()).for_each(|mention| mention.counts |= mention.ratio >= enough);
    }
    candidates
}

fn by_prominence<'a>(reading: &'a Reading) -> Vec<Claim<'a>> {
    let mut claims = claims(reading);
    claims.sort_by_key(|claim| {
        let is_repeated = claim.repeated >= Ratio::FIRM;
        Reverse((
            claim.is_subject(),
            claim.weight > 0,
            is_repeated,
            claim.weight,
            claim.repeated,
        ))
    });
    claims
}

fn described<'a>(
    mut claims: Vec<Claim<'a>>,
    reading: &Reading,
    ratio_of: fn(&Claim<'a>) -> Ratio,
) -> Vec<Candidate> {
    // "Last" has three letters of "Lassa", and is no near miss.
    let near = Ratio::new(2, 3);
    claims
        .retain(|claim| !ratio_of(claim).is_zero() || claim.shown.ratio >= near || claim.count > 0);
    let candidate = |claim: Claim<'a>| {
        let ratio = ratio_of(&claim);
        let mention = |hit: &Hit| Mention {
            range: hit.range.clone(),
            form: hit.form.clone(),
            zone: reading.zones().zone_at(hit.range.start),
            ratio: hit.ratio,
            counts: !ratio.is_zero() && hit.ratio >= ratio.min(Ratio::FIRM),
        };
        let least = near.min(claim.shown.ratio);
        let hits = family(reading, claim.disease).filter(|hit| hit.ratio >= least);
        let mentions: Vec<Mention> = hits.map(mention).collect();
        Candidate {
            disease: claim.meant(reading),
            name: reading.lexicon.names()[claim.shown.name].text.clone(),
            motif: reading.document.text[claim.shown.range.clone()].to_owned(),
            ratio,
            standing: Position::of(claim.repeated, mentions.len()),
            veto: claim.veto,
            mentions,
        }
    };
    let mut candidates: Vec<Candidate> = Vec::new();
    for candidate in claims.into_iter().map(candidate) {
        if candidates.iter().all(|it| it.disease != candidate.disease) {
            candidates.push(candidate);
        }
    }
    candidates
}

/// Where the article firmly names `disease` or its kin.
pub fn mentions_of(reading: &Reading, disease: Disease) -> Vec<Range<usize>> {
    let firm = family(reading, disease).filter(|hit| hit.is_firm());
    firm.map(|hit| hit.range.clone()).collect()
}

/// One disease's case for being the news.
struct Claim<'a> {
    disease: Disease,
    /// How much of a name stands at the key positions.
    repeated: Ratio,
    veto: Option<Veto>,
    /// The mention that sets the ratio or, without one, the closest.
    shown: &'a Hit,
    closest: Ratio,
    /// How many times this very disease is firmly named.
    count: usize,
    /// The same, with mentions near the top counting more and comparisons not at all.
    weight: usize,
}

impl Claim<'_> {
    fn ratio(&self) -> Ratio {
        self.veto.map_or(self.repeated, |_| Ratio::ZERO)
    }

    fn is_subject(&self) -> bool {
        self.count > 0 || self.repeated >= PLAUSIBLE
    }

    fn meant(&self, reading: &Reading) -> Disease {
        (reading.document.date).map_or(self.disease, |day| self.disease.as_meant_on(day))
    }
}

/// Best first.
fn claims<'a>(reading: &'a Reading) -> Vec<Claim<'a>> {
    let mut claims: Vec<Claim> = Vec::new();
    for hit in &reading.hits {
        if !claims.iter().any(|claim| claim.disease == hit.disease) {
            claims.extend(claim(reading, hit.disease));
        }
    }
    // "Flu" in a report on bird flu means bird flu, unless that is only an aside. SARS is one in
    // news of a later coronavirus, unless the title names it. Where the title names swine flu, "flu"
    // means that however often bird flu is recalled.
    let day = reading.document.date.unwrap_or(NaiveDate::MAX);
    let is_titled = |claim: &Claim| {
        let mut title =
            (reading.hits.iter()).take_while(|it| reading.zones().part_at(it.range.start) == 0);
        claim.weight > 0 && title.any(|it| it.disease == claim.disease && it.is_firm())
    };
    let inherited = |claim: &Claim| {
        let parent = claim.disease.parent();
        let is_meant = |wider: &&Claim| {
            let has_titled_sibling =
                || (claims.iter()).any(|it| it.disease.parent() == parent && is_titled(it));
            let is_often_named = claim.count * 3 >= wider.count && claim.weight > 0;
            match (is_titled(claim), claim.disease.is_superseded_on(day)) {
                (true, is_past) => is_often_named || !is_past,
                (false, is_past) => is_often_named && !is_past && !has_titled_sibling(),
            }
        };
        let wider = claims
            .iter()
            .find(|it| Some(it.disease) == parent)
            .filter(is_meant);
        claim.weight + wider.map_or(0, |wider| wider.weight)
    };
    let weights: Vec<usize> = claims.iter().map(inherited).collect();
    (claims.iter_mut().zip(weights)).for_each(|(claim, weight)| claim.weight = weight);
    claims.sort_by_key(|c| Reverse((c.ratio(), c.repeated, c.weight, c.shown.ratio)));
    claims
}

fn claim<'a>(reading: &'a Reading, disease: Disease) -> Option<Claim<'a>> {
    let own = || reading.hits.iter().filter(|hit| hit.disease == disease);
    let closest = closest_of(own())?;
    // Kin cannot vouch for a disease that is itself only hinted at.
    let weakest = weaker_of_key_pair(reading, disease).map(|weaker| {
        let is_hint = !closest.is_firm() && closest.ratio < weaker.ratio;
        if is_hint { closest } else { weaker }
    });
    let repeated = weakest.map_or(Ratio::ZERO, |hit| hit.ratio);
    let veto = || {
        let first = family(reading, disease).find(|hit| hit.ratio >= repeated.min(Ratio::FIRM))?;
        Veto::about(reading, disease, first.range.start)
    };
    let weigh = |hit: &Hit| match reading.zones().part_at(hit.range.start) {
        _ if is_compared(reading, hit) => 0,
        0 => 4,
        _ if reading.zones().zone_at(hit.range.start) == Zone::Head => 2,
        _ => 1,
    };
    Some(Claim {
        disease,
        repeated,
        closest: closest.ratio,
        veto: weakest.and_then(|_| veto()),
        shown: own()
            .find(|hit| hit.ratio == repeated)
            .or(weakest)
            .unwrap_or(closest),
        count: own().filter(|hit| hit.is_firm()).count(),
        weight: own().filter(|hit| hit.is_firm()).map(weigh).sum(),
    })
}

/// Whether the mention follows a word of comparison: "in the same family as SARS".
fn is_compared(reading: &Reading, hit: &Hit) -> bool {
    let (cues, start) = (reading.cues(), hit.form.start);
    let before = cues[..cues.partition_point(|(_, at)| at.start < start)]
        .iter()
        .rev();
    let mut near = before.take_while(|(_, at)| at.end + COMPARED >= start);
    let is_joined =
        |end: usize| !reading.document.text[end.min(start)..start].contains(['.', ',', '\n']);
    near.any(|(cue, at)| *cue == Cue::Comparison && is_joined(at.end))
}

/// Of the closest mention in the head and its closest repeat, the one with the lower ratio.
fn weaker_of_key_pair<'a>(reading: &'a Reading, disease: Disease) -> Option<&'a Hit> {
    let (zones, head_end) = (reading.zones(), reading.zones().head_end());
    let opening = closest_of(family(reading, disease).take_while(|h| h.range.start < head_end))?;
    // "Bird flu (H5N1)" is said once. Only a short article may repeat within a paragraph.
    let own_place = match zones.length {
        Length::Short => &opening.range,
        _ => &zones.parts[zones.part_at(opening.range.start)].0,
    };
    let elsewhere = |hit: &&Hit| !own_place.contains(&hit.range.start);
    let repeat = closest_of(family(reading, disease).filter(elsewhere))?;
    [opening, repeat].into_iter().min_by_key(|hit| hit.ratio)
}

/// The mentions of a disease under any of its names, and of its parent and children.
fn family<'a>(reading: &'a Reading, disease: Disease) -> impl Iterator<Item = &'a Hit> {
    (reading.hits.iter()).filter(move |hit| hit.disease.is_kin(disease))
}

/// The first of those with the highest ratio.
fn closest_of<'a>(hits: impl Iterator<Item = &'a Hit>) -> Option<&'a Hit> {
    hits.min_by_key(|hit| Reverse(hit.ratio))
}
