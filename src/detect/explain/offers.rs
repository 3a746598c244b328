//! The fixes that each cause suggests, narrowest first. Those that would not help are left out.

use std::collections::BTreeSet;

use super::{Cause, Explainer, Explanation, Finding, Fix, Mistake, Motif};
use crate::corpus::Term;
use crate::detect::{Candidate, Score, Theta};
use crate::lexicon::{Change, Cue, Disease, NameKind, Place, Role, Slot, Sources, Word, name_key};

/// The most words that are offered on no better ground than their being rare.
const GUESSES: usize = 2;

impl Explainer<'_> {
    /// `rare` are the article's words that few others share, best first: one may be the name or
    /// the cue that is lacking.
    /// For an unlabelled article, the fixes are those that would change the answer.
    pub fn fixes(&self, explanation: &Explanation, rare: &[Motif]) -> Vec<Fix> {
        let is_open = self.expected.relevant.is_none();
        let mut fixes = Vec::new();
        for (nth, finding) in explanation.findings.iter().enumerate() {
            let vetoed = match explanation.flagged {
                true => (finding.cause == Cause::PartOfName).then_some(Mistake::FalseAlarm),
                false => Some(Mistake::Missed),
            };
            let offered = match finding.mistake.or(vetoed.filter(|_| is_open && nth == 0)) {
                Some(Mistake::Missed) => self.for_miss(finding, explanation, rare),
                Some(Mistake::FalseAlarm) => self.for_false_alarm(explanation),
                Some(Mistake::WrongDisease) => self.for_wrong_disease(finding, explanation, rare),
                Some(Mistake::WrongPlace) => self.for_wrong_place(explanation),
                None => continue,
            };
            for fix in offered {
                if !fixes.contains(&fix) {
                    fixes.push(fix);
                }
            }
        }
        fixes
    }

    /// The article's score under a fix, and whether it is flagged then.
    pub(super) fn tried(&self, fix: &Fix) -> (Score, bool) {
        let changed = fix.detector(self.detector);
        let score = (changed.as_ref().unwrap_or(self.detector)).score(self.document);
        let score = score.with_wording(self.wording);
        let flagged = match fix {
            Fix::Theta { theta, .. } => score.flagged(*theta),
            _ => score.flagged(self.theta),
        };
        (score, flagged)
    }

    fn edit(&self, change: Change) -> Fix {
        Fix::lexicon(self.document.language, [change])
    }

    fn adding(&self, disease: Disease, name: &str) -> Fix {
        let name = name.to_owned();
        self.edit(Change::AddName { disease, name })
    }

    /// One article is no ground for a θ far from the usual ones.
    fn set_theta(&self, hundredths: u8) -> Option<Fix> {
        let usual = match self.detector.method().learns() {
            true => 60..=95,
            false => 50..=100,
        };
        usual.contains(&hundredths).then(|| Fix::Theta {
            language: self.document.language,
            theta: Theta::from_hundredths(hundredths),
        })
    }

    fn for_miss(&self, finding: &Finding, explanation: &Explanation, rare: &[Motif]) -> Vec<Fix> {
        let evidence = &explanation.evidence;
        // Finding the name is progress, even if the evidence is then too weak.
        let helps = |fix: &Fix| {
            let (score, flagged) = self.tried(fix);
            let is_repeated = |score: &Score| score.motif_ratio.reaches(self.naming());
            flagged || is_repeated(&score) && !is_repeated(&evidence.score)
        };
        let mut fixes = Vec::new();
        if finding.cause == Cause::Excluded {
            let forms = self.exclusions_met().into_iter();
            let lifted = forms.map(|form| Change::RemoveExclusion { form });
            fixes = self.fewest(lifted.collect(), helps);
        }
        if [Cause::Vetoed, Cause::OtherGenre].contains(&finding.cause) {
            fixes = self.answering_cues(finding, rare, helps);
        }
        fixes.extend(self.unlisted_names(finding, rare, helps));
        let near = self.nearest(evidence);
        if let Some(near) = near {
            let short = (near.mentions.iter()).filter(|it| !it.ratio.reaches(self.naming()));
            let add = |form: &str| Change::AddName {
                disease: near.disease,
                name: self.as_entry(form),
            };
            fixes.extend(self.fewest(self.forms(short).into_iter().map(add).collect(), helps));
        }
        let reached = match self.detector.method().learns() {
            true => evidence.score.ceiling().map(Theta::hundredths),
            false => near.map(|near| near.ratio.highest_theta()),
        };
        fixes.extend(reached.and_then(|hundredths| self.set_theta(hundredths)));
        fixes
    }

    fn answering_cues(
        &self,
        finding: &Finding,
        rare: &[Motif],
        helps: impl Fn(&Fix) -> bool,
    ) -> Vec<Fix> {
        // Under a method that learns, a cue of another genre is one sign among many, and mostly right.
        if finding.cause == Cause::OtherGenre && self.detector.method().learns() {
            return Vec::new();
        }
        if finding.cause == Cause::OtherGenre {
            let lexicon = self.detector.lexicons().get(self.document.language);
            let stems: Vec<&str> = lexicon.stems_of(Cue::Research).collect();
            let seen = self.sightings(Role::Cue, &stems).into_iter();
            let seen: BTreeSet<&str> = seen.map(|(nth, _)| stems[nth]).collect();
            let removals = seen
                .into_iter()
                .map(|stem| Word::new(Role::Cue, stem).removal());
            return self.fewest(removals.collect(), helps);
        }
        let cue = |motif: &Motif| self.edit(Slot::Cue(Cue::Outbreak).addition(&motif.form));
        rare.iter().take(GUESSES).map(cue).filter(helps).collect()
    }

    /// What was typed in the label, where the text has it; else the text's own rare motifs.
    fn unlisted_names(
        &self,
        finding: &Finding,
        rare: &[Motif],
        helps: impl Fn(&Fix) -> bool,
    ) -> Vec<Fix> {
        if finding.cause != Cause::NotInLexicon {
            return Vec::new();
        }
        let disease_of = |term: &Term| Disease::named(term.as_str());
        if finding.marks.is_empty() {
            let Some(disease) = self.expected.known_diseases().next() else {
                return Vec::new();
            };
            let guesses = rare.iter().take(3 * GUESSES);
            let guesses = guesses.map(|motif| self.adding(disease, &motif.form));
            return guesses.filter(helps).take(GUESSES).collect();
        }
        let is_in_text = |typed: &str| !self.sightings(Role::Name, &[typed]).is_empty();
        let typed = self
            .expected
            .diseases()
            .filter(|term| is_in_text(&term.typed));
        typed
            .map(|term| self.adding(disease_of(term), &term.typed))
            .collect()
    }

    /// A capital that opens a sentence is no part of a name, unless the method keeps case.
    fn as_entry(&self, form: &str) -> String {
        let is_capitalised = !form.chars().skip(1).any(char::is_uppercase);
        match is_capitalised && !self.detector.method().is_literal() {
            true => form.to_lowercase(),
            false => form.to_owned(),
        }
    }

    /// Those of `changes` that work alone; or, if none does, all of them if they work together.
    fn fewest(&self, changes: Vec<Change>, works: impl Fn(&Fix) -> bool) -> Vec<Fix> {
        let each = changes.iter().map(|change| self.edit(change.clone()));
        let mut fixes: Vec<Fix> = each.filter(&works).take(2).collect();
        if fixes.is_empty() && changes.len() > 1 {
            fixes.extend(Some(Fix::lexicon(self.document.language, changes)).filter(works));
        }
        fixes
    }

    /// Ways to take a candidate's mentions from it.
    fn silencing(&self, candidate: &Candidate, works: impl Fn(&Fix) -> bool) -> Vec<Fix> {
        let lexicon = self.detector.lexicons().get(self.document.language);
        let names: Vec<String> = lexicon
            .names()
            .iter()
            .map(|name| name_key(&name.text))
            .collect();
        let mut forms = self.forms(candidate.mentions.iter().filter(|mention| mention.counts));
        forms.retain(|form| !names.contains(&name_key(form)));
        let exclude = |form| Change::Exclude {
            form: self.as_entry(form),
        };
        let mut fixes = self.fewest(forms.into_iter().map(exclude).collect(), &works);
        let name = candidate.name.clone();
        fixes.extend(Some(self.edit(Change::RemoveName { name })).filter(works));
        fixes
    }

    fn for_false_alarm(&self, explanation: &Explanation) -> Vec<Fix> {
        let (score, candidates) = (
            &explanation.evidence.score,
            &explanation.evidence.candidates,
        );
        let works = |fix: &Fix| !self.tried(fix).1;
        let stricter = (score.ceiling()).and_then(|theta| self.set_theta(theta.hundredths() + 1));
        let mut fixes = candidates
            .first()
            .map_or(Vec::new(), |best| self.silencing(best, works));
        // Losing a name altogether is the last resort.
        let removal = fixes.pop_if(|fix| {
            matches!(fix, Fix::Lexicon { changes, .. } if matches!(changes[0], Change::RemoveName { .. }))
        });
        fixes.extend(stricter.into_iter().filter(works).chain(removal));
        fixes
    }

    fn for_wrong_disease(
        &self,
        finding: &Finding,
        explanation: &Explanation,
        rare: &[Motif],
    ) -> Vec<Fix> {
        let Some(best) = explanation.evidence.candidates.first() else {
            return Vec::new();
        };
        let works = |fix: &Fix| {
            let (score, flagged) = self.tried(fix);
            flagged && self.expected.disease_is_right(&score) == Some(true)
        };
        let mut fixes = Vec::new();
        // An unknown word in a label is most often another name for what was detected.
        let unknown = self
            .expected
            .diseases()
            .filter(|term| term.concept.is_none());
        fixes.extend(unknown.map(|term| self.adding(best.disease, &term.typed)));
        fixes.extend(self.unlisted_names(finding, rare, works));
        if let Some(labelled) = self.expected.known_diseases().next()
            && finding.cause == Cause::NotInLexicon
        {
            fixes.extend(Some(self.adding(labelled, &best.name)).filter(works));
        }
        fixes.extend(self.silencing(best, works));
        fixes
    }

    fn for_wrong_place(&self, explanation: &Explanation) -> Vec<Fix> {
        let (document, evidence) = (self.document, &explanation.evidence);
        let set = |name: &str, place| self.edit(Slot::Place(place).addition(name));
        // The label's own words may name a town that the tables lack.
        let typed = self.expected.events.iter().flat_map(|event| {
            let place = event.place.as_ref();
            let country = place.and_then(|term| Place::from_code(term.concept.as_deref()?));
            let towns = event.details.localities.iter().map(|it| it.name.as_str());
            let names = towns.chain(place.map(|term| term.typed.as_str()));
            names.filter_map(move |name| Some((name, country?)))
        });
        let typed = typed.filter(|(name, _)| !self.sightings(Role::Place, &[name]).is_empty());
        let mut fixes: Vec<Fix> = typed
            .map(|(name, country)| set(name, Some(country)))
            .collect();
        let chosen = evidence.score.location.map(|at| at.place);
        let towns = evidence.place_mentions.iter().filter(|it| {
            Some(it.place) == chosen
                && matches!(it.kind, NameKind::Region | NameKind::City)
                && !it.is_well_known
        });
        fixes.extend(
            towns
                .take(GUESSES)
                .map(|it| set(&document.text[it.range.clone()], None)),
        );
        // One article does not overrule what is known of its publisher.
        let source = Sources::name(document.url.as_deref(), document.source.as_deref());
        if let Some(source) = source.filter(|_| !self.detector.sources().knows(document)) {
            let source = |place| Fix::Source {
                source: source.clone(),
                place,
            };
            fixes.extend(self.expected.known_places().map(source));
        }
        fixes.retain(|fix| self.expected.place_is_right(&self.tried(fix).0) == Some(true));
        fixes
    }
}
