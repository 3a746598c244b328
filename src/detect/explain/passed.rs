//! Why an article is not flagged.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Cause, Clue, Explainer, Finding, Fix, Mistake, quoted, times, weighed};
use crate::detect::{Candidate, Detection, Mention, Ratio, Theta, Veto};
use crate::lexicon::{Change, Cue, Role};
use crate::text::Folded;

/// A motif with less of a name than this is more often another word than a form of the name.
fn is_plausible(ratio: Ratio) -> bool {
    ratio >= Ratio::new(3, 5)
}

impl Explainer<'_> {
    pub(super) fn why_passed(&self, evidence: &Detection) -> Finding {
        let is_missed = self.expected.relevant == Some(true);
        let finding = (weighed::why_short(self, evidence))
            .or_else(|| self.vetoed(evidence))
            .or_else(|| {
                self.excluded()
                    .filter(|_| self.expected.relevant != Some(false))
            })
            .or_else(|| self.unlisted_name(evidence))
            .or_else(|| Some(self.near_miss(self.nearest(evidence)?, evidence)))
            .unwrap_or_else(|| self.no_name());
        finding.mistaken(is_missed.then_some(Mistake::Missed))
    }

    /// The vetoed disease that the label names, or else any.
    pub(super) fn veto<'e>(&self, evidence: &'e Detection) -> Option<(&'e Candidate, Veto)> {
        let is_repeated =
            |candidate: &&Candidate| candidate.mentions.iter().filter(|m| self.says(m)).count() > 1;
        let mut all = self.wanted(evidence).filter(is_repeated);
        all.find_map(|candidate| Some((candidate, candidate.veto?)))
    }

    fn vetoed(&self, evidence: &Detection) -> Option<Finding> {
        let (near, veto) = self
            .veto(evidence)
            .filter(|_| !self.detector.method().learns())?;
        let said = near.mentions.iter().filter(|mention| self.says(mention));
        let ranges: Vec<_> = said.map(|mention| mention.range.clone()).collect();
        let (disease, count) = (near.disease, times(ranges.len()));
        let text = format!("{disease} is named {count}, but it does not read as a report: {veto}.");
        let lexicon = self.detector.lexicons().get(self.document.language);
        let cues = lexicon
            .find_cues(&Folded::new(&self.document.text))
            .into_iter();
        let cues = cues.filter(|(cue, _)| match veto {
            Veto::Research => *cue == Cue::Research,
            _ => Cue::OF_EVENTS.contains(cue),
        });
        let cause = match veto {
            Veto::Research => Cause::OtherGenre,
            _ => Cause::Vetoed,
        };
        let finding = Finding::new(cause, text).marking(ranges, Clue::Disease);
        Some(finding.marking(cues.map(|(_, range)| range), Clue::Cue))
    }

    /// The lexicon's exclusions that the text has.
    pub(super) fn exclusions_met(&self) -> Vec<String> {
        let lexicon = self.detector.lexicons().get(self.document.language);
        let all: Vec<&str> = lexicon.exclusions().iter().map(String::as_str).collect();
        let seen = self.sightings(Role::Exclusion, &all).into_iter();
        let met: BTreeSet<usize> = seen.map(|(nth, _)| nth).collect();
        met.into_iter().map(|nth| all[nth].to_owned()).collect()
    }

    fn excluded(&self) -> Option<Finding> {
        let without = |forms: &[String]| {
            let lifted = (forms.iter().cloned()).map(|form| Change::RemoveExclusion { form });
            self.tried(&Fix::lexicon(self.document.language, lifted))
        };
        let met = Some(self.exclusions_met()).filter(|met| !met.is_empty())?;
        let (score, flagged) = without(&met);
        let disease = score.disease.filter(|_| flagged)?;
        // The others may hide only a cue, or a name that would not count.
        let naming = met.chunks(1).map(|chunk| (chunk, without(chunk).0));
        let naming = naming.filter(|(_, score)| score.disease == Some(disease));
        let alone = naming.max_by(|a, b| a.1.ratio().total_cmp(&b.1.ratio()));
        let forms = alone.map_or(&met[..], |(chunk, _)| chunk);
        let forms: Vec<&str> = forms.iter().map(String::as_str).collect();
        let seen = self.sightings(Role::Exclusion, &forms).into_iter();
        let ranges: Vec<_> = seen.map(|(_, range)| range).collect();
        let first = self.quote(ranges.first()?);
        let text = format!("The lexicon excludes {first}, which would count for {disease}.");
        Some(Finding::new(Cause::Excluded, text).marking(ranges, Clue::Labelled))
    }

    /// The text has the words that were typed in the label, and no name matches them.
    pub(super) fn unlisted_name(&self, evidence: &Detection) -> Option<Finding> {
        let typed: Vec<&str> = self.expected.diseases().map(|term| &*term.typed).collect();
        let mut seen = self.sightings(Role::Name, &typed);
        let mentions = self
            .labelled(evidence)
            .flat_map(|candidate| &candidate.mentions);
        let mut matched: Vec<&Range<usize>> = mentions
            .filter(|mention| is_plausible(mention.ratio))
            .map(|mention| &mention.form)
            .collect();
        matched.sort_by_key(|form| form.end);
        seen.retain(|(_, range)| {
            let next = matched.partition_point(|form| form.end <= range.start);
            matched.get(next).is_none_or(|form| form.start >= range.end)
        });
        let which = seen.first()?.0;
        seen.retain(|(other, _)| *other == which);
        let text = format!(
            "The name {} is not in the lexicon. The text has it {}.",
            quoted(typed[which]),
            times(seen.len())
        );
        let ranges = seen.into_iter().map(|(_, range)| range);
        Some(Finding::new(Cause::NotInLexicon, text).marking(ranges, Clue::Labelled))
    }

    /// The candidates that could make the article right: all, unless the label names a disease.
    fn wanted<'e>(&self, evidence: &'e Detection) -> impl Iterator<Item = &'e Candidate> {
        let is_open = self.expected.known_diseases().next().is_none();
        let all = evidence.candidates.iter();
        all.filter(move |one| is_open || self.expected.has_disease(one.disease))
    }

    /// The disease that came closest.
    pub(super) fn nearest<'e>(&self, evidence: &'e Detection) -> Option<&'e Candidate> {
        let is_known = self.expected.known_diseases().next().is_some();
        let all = || self.wanted(evidence);
        let said =
            |candidate: &&Candidate| candidate.mentions.iter().any(|mention| self.says(mention));
        (all().find(|candidate| is_plausible(candidate.ratio)))
            .or_else(|| all().find(said))
            .or_else(|| all().find(|candidate| is_known && is_plausible(candidate.closest())))
    }

    /// Whether a mention has enough of its name to count, were it in the right place.
    fn says(&self, mention: &Mention) -> bool {
        match self.detector.method().needs_whole_name() {
            true => mention.ratio == Ratio::new(1, 1),
            false => mention.ratio.reaches(self.naming()),
        }
    }

    fn near_miss(&self, near: &Candidate, evidence: &Detection) -> Finding {
        let said: Vec<&Mention> = near
            .mentions
            .iter()
            .filter(|mention| self.says(mention))
            .collect();
        let (disease, name) = (near.disease, quoted(&near.name));
        let needs = self.detector.method().requirement(evidence.length);
        let (cause, text) = match said[..] {
            _ if self.detector.method().learns() => {
                let (motif, closest) = (quoted(&near.motif), near.closest());
                match closest >= Ratio::FIRM {
                    true => (
                        Cause::Outweighed,
                        format!("{disease} is named in passing. {needs}"),
                    ),
                    false => (
                        Cause::RatioFallsShort,
                        format!(
                            "The ratio falls short: {motif} is only {closest} of {name} ({disease})."
                        ),
                    ),
                }
            }
            _ if is_plausible(near.ratio) => {
                let weakest = near
                    .mentions
                    .iter()
                    .find(|mention| mention.ratio == near.ratio);
                let form = weakest.map_or(quoted(&near.motif), |mention| self.quote(&mention.form));
                let highest = Theta::from_hundredths(near.ratio.highest_theta());
                let text = format!(
                    "The ratio falls short: {}; found at θ ≤ {highest}. {form} shares only {} \
                     with {name} ({disease}).",
                    near.ratio,
                    quoted(&near.motif)
                );
                (Cause::RatioFallsShort, text)
            }
            [] => {
                let (motif, closest) = (quoted(&near.motif), near.closest());
                let text = format!(
                    "The ratio falls short: {motif} is only {closest} of {name} ({disease}), and \
                     no θ would flag it. {needs}"
                );
                (Cause::RatioFallsShort, text)
            }
            [only] => {
                let (form, zone) = (self.quote(&only.form), only.zone);
                let text = format!("{disease} is mentioned once: {form} in the {zone}. {needs}");
                (Cause::MentionedOnce, text)
            }
            [first, ..] => {
                let mut zones: Vec<String> = said
                    .iter()
                    .map(|mention| mention.zone.to_string())
                    .collect();
                zones.dedup();
                let text = format!(
                    "{disease} is repeated outside the key positions: {} stands {}, in the {}. \
                     {needs}",
                    self.quote(&first.form),
                    times(said.len()),
                    zones.join(" and the ")
                );
                (Cause::OutsideKeyPositions, text)
            }
        };
        let mark = |mention: &Mention| match self.says(mention) {
            true => (mention.range.clone(), Clue::Disease),
            false => (mention.range.clone(), Clue::WeakMention),
        };
        Finding {
            marks: near.mentions.iter().map(mark).collect(),
            ..Finding::new(cause, text)
        }
    }

    pub(super) fn no_name(&self) -> Finding {
        let language = self.document.language;
        let lexicon = self.detector.lexicons().get(language);
        let known = self.expected.known_diseases().next();
        let text = match (known, self.expected.diseases().next()) {
            (Some(disease), _) if lexicon.has_local_name(disease) => {
                let names = lexicon.names_of(disease).take(3);
                let names: Vec<String> = names.map(|name| quoted(&name.text)).collect();
                format!(
                    "If the text names {disease}, its word is not in the lexicon, which has {}.",
                    names.join(", ")
                )
            }
            (Some(disease), _) => {
                format!("The lexicon has no {} name for {disease}.", language.name())
            }
            (None, Some(term)) => format!(
                "The label's {} is not in the lexicon, nor in the text in that form.",
                quoted(&term.typed)
            ),
            (None, None) => "The text has no name that is in the lexicon.".into(),
        };
        Finding::new(Cause::NotInLexicon, text)
    }
}
