//! Why an article is flagged, and why for another disease than the label's.

use super::weighed::standing;
use super::{Cause, Clue, Explainer, Finding, Mistake, quoted, times};
use crate::detect::{Candidate, Detection, Mention, Ratio};
use crate::lexicon::name_key;

impl Explainer<'_> {
    pub(super) fn why_flagged(&self, best: &Candidate, evidence: &Detection) -> Finding {
        let mut text = self.repetition(best);
        match evidence.score.log_odds {
            Some(_) => text += &format!(". {}", standing(&evidence.score, self.theta)),
            None => text += &format!("; θ is {}.", self.theta),
        }
        let is_false = self.expected.relevant == Some(false);
        let cause = match best.ratio {
            ratio if ratio.is_zero() => Cause::StrongEvidence,
            ratio if ratio == Ratio::new(1, 1) => Cause::WholeName,
            _ => Cause::PartOfName,
        };
        let finding = self.mark_mentions(Finding::new(cause, text), best);
        finding.mistaken(is_false.then_some(Mistake::FalseAlarm))
    }

    /// What a candidate's mentions are, as sentences that lack the last full stop.
    pub(super) fn repetition(&self, best: &Candidate) -> String {
        let counted = || best.mentions.iter().filter(|mention| mention.counts);
        let mut forms = self.forms(counted());
        forms.truncate(3);
        let forms: Vec<String> = forms.into_iter().map(quoted).collect();
        if best.ratio.is_zero() {
            let (count, forms) = (times(counted().count()), forms.join(", "));
            return format!("{} is named {count} ({forms})", best.disease);
        }
        let (name, motif) = (quoted(&best.name), quoted(&best.motif));
        let matched = match best.ratio == Ratio::new(1, 1) {
            true => format!("The name {name} matches whole"),
            false => format!("The motif {motif} is {} of the name {name}", best.ratio),
        };
        let positions = self.detector.method().positions();
        format!(
            "{} is named {}{positions} ({}). {matched}",
            best.disease,
            times(counted().count()),
            forms.join(", "),
        )
    }

    /// The first few different words that these mentions stand in.
    pub(super) fn forms<'m>(&self, mentions: impl Iterator<Item = &'m Mention>) -> Vec<&str> {
        const MOST: usize = 8;
        let mut seen: Vec<(String, &str)> = Vec::new();
        for mention in mentions {
            let form = &self.document.text[mention.form.clone()];
            let key = name_key(form);
            if seen.len() < MOST && seen.iter().all(|(other, _)| *other != key) {
                seen.push((key, form));
            }
        }
        seen.into_iter().map(|(_, form)| form).collect()
    }

    pub(super) fn mark_mentions(&self, finding: Finding, candidate: &Candidate) -> Finding {
        let ranges = |counts: bool| {
            let mentions = candidate.mentions.iter();
            let wanted = mentions.filter(move |mention| mention.counts == counts);
            wanted.map(|mention| mention.range.clone())
        };
        (finding.marking(ranges(true), Clue::Disease)).marking(ranges(false), Clue::WeakMention)
    }

    pub(super) fn why_wrong_disease(
        &self,
        best: &Candidate,
        evidence: &Detection,
    ) -> Option<Finding> {
        (self.expected.disease_is_right(&evidence.score) == Some(false)).then_some(())?;
        let named = |candidate: &&Candidate| candidate.closest() >= Ratio::FIRM;
        let finding = match (
            self.labelled(evidence).find(named),
            self.unlisted_name(evidence),
        ) {
            (Some(labelled), _) => {
                let firm = labelled
                    .mentions
                    .iter()
                    .filter(|mention| mention.ratio >= Ratio::FIRM);
                let ranges: Vec<_> = firm.map(|mention| mention.range.clone()).collect();
                let lack = match labelled.ratio {
                    ratio if ratio.is_zero() => "is not repeated at the key positions".into(),
                    ratio if ratio < best.ratio => format!("has the lower ratio, {ratio}"),
                    _ if self.detector.method().needs_whole_name() => {
                        format!("the baseline chose {}", best.disease)
                    }
                    _ => format!("is less prominent than {}", best.disease),
                };
                let (disease, count) = (labelled.disease, times(ranges.len()));
                let said = || self.expected.known_diseases();
                let kin = said().find(|labelled| labelled.is_kin(disease));
                let text = match kin.filter(|_| said().all(|labelled| labelled != disease)) {
                    Some(said) => format!(
                        "The label says {said}. Its kin {disease} is named {count} but {lack}."
                    ),
                    None => format!("The label says {disease}, which is named {count} but {lack}."),
                };
                Finding::new(Cause::Outweighed, text).marking(ranges, Clue::Labelled)
            }
            (None, Some(unlisted)) => unlisted,
            (None, None) if self.expected.known_diseases().next().is_some() => self.no_name(),
            (None, None) => {
                let typed = quoted(&self.expected.diseases().next()?.typed);
                let text = format!("The label says {typed}, which is no disease in the lexicon.");
                Finding::new(Cause::UnknownInLabel, text)
            }
        };
        Some(finding.mistaken(Some(Mistake::WrongDisease)))
    }
}
