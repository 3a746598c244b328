//! Method `rules`: a disease is the news when the head names it, another paragraph repeats it,
//! and nothing casts [`Veto`] on the article being a report.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Candidate, Hit, Length, Mention, Position, Ratio, Reading, Score, Veto, Zone};
use crate::lexicon::Disease;

pub fn judge(reading: &Reading) -> Score {
    let claims = claims(reading);
    let best = claims.first().filter(|claim| !claim.ratio().is_zero());
    Score {
        ratio: best.map_or(Ratio::ZERO, Claim::ratio),
        disease: best.map(|claim| claim.disease),
        ..Score::default()
    }
}

/// The diseases that the article mentions, best first.
pub fn candidates(reading: &Reading) -> Vec<Candidate> {
    let mut claims = claims(reading);
    // "Last" has three letters of "Lassa", and is no near miss.
    let near = Ratio::new(2, 3);
    claims.retain(|claim| !claim.ratio().is_zero() || claim.shown.ratio >= near);
    let candidate = |claim: Claim| {
        let ratio = claim.ratio();
        let mention = |hit: &Hit| Mention {
            range: hit.range.clone(),
            form: hit.form.clone(),
            zone: reading.zones.zone_at(hit.range.start),
            ratio: hit.ratio,
            counts: !ratio.is_zero() && hit.ratio >= ratio.min(Ratio::FIRM),
        };
        let least = near.min(claim.shown.ratio);
        let hits = family(reading, claim.disease).filter(|hit| hit.ratio >= least);
        let mentions: Vec<Mention> = hits.map(mention).collect();
        Candidate {
            disease: claim.disease,
            name: reading.lexicon.names()[claim.shown.name].text.clone(),
            motif: reading.document.text[claim.shown.range.clone()].to_owned(),
            ratio,
            standing: Position::of(claim.repeated, mentions.len()),
            veto: claim.veto,
            mentions,
        }
    };
    claims.into_iter().map(candidate).collect()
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
    /// How many times this very disease is firmly named.
    count: usize,
    /// The same, with mentions near the top counting more.
    weight: usize,
}

impl Claim<'_> {
    fn ratio(&self) -> Ratio {
        self.veto.map_or(self.repeated, |_| Ratio::ZERO)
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
    // "Flu" in a report on bird flu means bird flu, unless that is only an aside.
    let inherited = |claim: &Claim| {
        let wider = claims
            .iter()
            .find(|c| Some(c.disease) == claim.disease.parent());
        let wider = wider.filter(|wider| claim.count * 3 >= wider.count);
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
    let weigh = |hit: &Hit| match reading.zones.part_at(hit.range.start) {
        0 => 4,
        _ if reading.zones.zone_at(hit.range.start) == Zone::Head => 2,
        _ => 1,
    };
    Some(Claim {
        disease,
        repeated,
        veto: weakest.and_then(|_| veto()),
        shown: own()
            .find(|hit| hit.ratio == repeated)
            .or(weakest)
            .unwrap_or(closest),
        count: own().filter(|hit| hit.is_firm()).count(),
        weight: own().filter(|hit| hit.is_firm()).map(weigh).sum(),
    })
}

/// Of the closest mention in the head and its closest repeat, the one with the lower ratio.
fn weaker_of_key_pair<'a>(reading: &'a Reading, disease: Disease) -> Option<&'a Hit> {
    let (zones, head_end) = (&reading.zones, reading.zones.head_end());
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
