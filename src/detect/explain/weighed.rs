//! Explanations under the methods that learn, where no one sign decides and the heaviest is named.

use super::{Cause, Clue, Explainer, Finding, Mistake};
use crate::detect::learned::{Evidence, Ground};
use crate::detect::{Detection, Position, Ratio, Reading, Score, Theta};
use crate::lexicon::Cue;

/// A sentence that holds the score against θ.
pub(super) fn standing(score: &Score, theta: Theta) -> String {
    format!("The score is {:.2}, and θ is {theta}.", score.ratio())
}

/// Why the score falls short of θ. It is `None` where the article lacks the name that its label
/// gives, or any name, since that says more.
pub(super) fn why_short(case: &Explainer, evidence: &Detection) -> Option<Finding> {
    let best = evidence.score.log_odds.and(evidence.subject())?;
    let is_open = case.expected.diseases().next().is_none();
    (is_open || case.expected.has_disease(best.disease)).then_some(())?;
    let against = |ground: &Ground| {
        let reasons = evidence.reasons.iter().filter(|it| it.ground == *ground);
        // The other reasons have nothing in common, so they give way to a cause that can be named.
        let share = if *ground == Ground::Other { 0.5 } else { 1.0 };
        share * reasons.map(|reason| reason.weight).sum::<f32>()
    };
    let grounds = [
        Ground::Other,
        Ground::Position,
        Ground::EventWords,
        Ground::OtherGenre,
    ];
    let heaviest = (grounds.into_iter()).min_by(|a, b| against(a).total_cmp(&against(b)))?;
    let needs = case.detector.method().requirement(evidence.length);
    let (cause, why) = match (heaviest, best.standing) {
        _ if best.closest() < Ratio::FIRM => (Cause::RatioFallsShort, "The ratio falls short."),
        (Ground::Position, Position::Once) => (Cause::MentionedOnce, needs),
        (Ground::Position, Position::OutsideKeyPositions) => (Cause::OutsideKeyPositions, needs),
        (Ground::EventWords, _) => (Cause::Vetoed, "Few words tell of cases, deaths or spread."),
        (Ground::OtherGenre, _) => (Cause::OtherGenre, "Its words tell another kind of story."),
        _ => (Cause::WeakEvidence, "The evidence of an outbreak is weak."),
    };
    let standing = standing(&evidence.score, case.theta);
    let text = format!("{}. {why} {standing}", case.repetition(best));
    let finding = case.mark_mentions(Finding::new(cause, text), best);
    Some(match cause {
        Cause::OtherGenre => with_cues(case, finding, Cue::speaks_against),
        Cause::Vetoed => with_cues(case, finding, |cue| Cue::OF_EVENTS.contains(&cue)),
        _ => finding,
    })
}

/// Why an article is flagged although no disease is found in it, and what its label names.
pub(super) fn why_flagged_without_name(case: &Explainer, evidence: &Detection) -> Vec<Finding> {
    let text = format!(
        "It names no disease in the lexicon, but it opens with the words of a report. {}",
        standing(&evidence.score, case.theta)
    );
    let is_false = case.expected.relevant == Some(false);
    let finding =
        Finding::new(Cause::StrongEvidence, text).mistaken(is_false.then_some(Mistake::FalseAlarm));
    let mut findings = vec![with_cues(case, finding, |it| Cue::OF_EVENTS.contains(&it))];
    if case.expected.diseases().next().is_some() {
        let lack = (case.unlisted_name(evidence)).unwrap_or_else(|| case.no_name());
        findings.push(lack.mistaken(Some(Mistake::WrongDisease)));
    }
    if case.expected.places().next().is_some() {
        let text = "A place is looked for only beside a disease's name.".to_owned();
        findings.push(Finding::new(Cause::NotNamed, text).mistaken(Some(Mistake::WrongPlace)));
    }
    findings
}

fn with_cues(case: &Explainer, finding: Finding, wanted: impl Fn(Cue) -> bool) -> Finding {
    let lexicon = case.detector.lexicons().get(case.document.language);
    let reading = Reading::new(case.document, &lexicon).within(Evidence::REACH);
    let cues = reading.cues().iter().filter(|(cue, _)| wanted(*cue));
    finding.marking(cues.map(|(_, range)| range.clone()), Clue::Cue)
}
