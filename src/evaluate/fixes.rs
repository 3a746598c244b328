//! Offering fixes, previewing them, and applying them.
//!
//! A preview is no estimate. It scores the articles again with the detector that the fix would
//! give and, where the workspace learns from its labels, learns again too.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use super::Effect;
use super::cases::{counted_gold, explainer, theta_of};
use super::effect::grade;
use super::proposals::{rare, rarity};
use crate::corpus::{Document, Language};
use crate::detect::explain::{Cause, Fix, head_words, key_motifs};
use crate::detect::{Detector, Score};
use crate::learn::Trainer;
use crate::progress::Progress;
use crate::project::{ArticleIx, Project, Snapshot, SourceCountry, Unblinded, theta_change};
use crate::store::Change;

/// With more unlabelled articles than this, the labelled ones are worth reporting first.
const MANY: usize = 3000;

/// One fix on its way through the articles.
struct Trial {
    detector: Detector,
    /// For each language that it reaches, the articles whose own score it can change.
    reached: BTreeMap<Language, Vec<ArticleIx>>,
    /// Languages in which a labelled article now weighs otherwise, so that it teaches otherwise.
    retaught: Vec<Language>,
}

/// Those of `fixes` that do no harm to the labelled articles, which must have been scored.
pub fn harmless(snapshot: &Snapshot, fixes: Vec<Fix>, progress: &Progress) -> Result<Vec<Fix>> {
    let mut kept = Vec::new();
    for fix in fixes {
        let mut effect = Effect::default();
        let is_judged = |ix| snapshot.relevance(ix).is_some();
        match trial(snapshot, &fix) {
            None => move_theta(snapshot, &fix, &mut effect),
            Some(mut trial) => run(snapshot, &mut trial, is_judged, &mut effect, progress)?,
        }
        kept.extend((!effect.does_harm()).then_some(fix));
    }
    Ok(kept)
}

/// The fixes that would help an article, whatever they do to others. `document` is that of `ix`.
/// A test article gets none.
pub fn fixes(
    snapshot: &Snapshot,
    ix: ArticleIx,
    document: &Document,
    progress: &Progress,
) -> Result<Vec<Fix>> {
    if snapshot.is_test(ix) {
        return Ok(Vec::new());
    }
    let (language, lexicon) = (
        document.language,
        snapshot.lexicons().get(document.language),
    );
    let gold = counted_gold(snapshot, ix, None);
    let case = explainer(snapshot, ix, document, &gold);
    let explanation = case.explain();
    let has = |wanted| explanation.mistakes().any(|(_, cause)| cause == wanted);
    let mut words = Vec::new();
    if has(Cause::Vetoed) {
        let is_peer = |&other: &ArticleIx| other != ix && snapshot.relevance(other) == Some(true);
        let peers = snapshot.open_to_tuning(language).filter(is_peer).collect();
        words = rarity(snapshot, head_words(document, &lexicon), peers, progress)?.shared();
    } else if has(Cause::NotInLexicon) {
        words = key_motifs(document, &lexicon);
    }
    Ok(case.fixes(&explanation, &rare(snapshot, language, words, progress)?))
}

/// The effect of each fix alone. `so_far` hears of the first fixes as they are done, and in a
/// large project hears first of their effects on the labelled articles.
pub fn preview(
    snapshot: &Snapshot,
    fixes: &[Fix],
    progress: &Progress,
    so_far: &dyn Fn(Vec<Effect>),
) -> Result<Vec<Effect>> {
    let mut effects = Vec::new();
    let mut unfinished = Vec::new();
    for (nth, fix) in fixes.iter().enumerate() {
        let mut effect = Effect::default();
        match trial(snapshot, fix) {
            None => move_theta(snapshot, fix, &mut effect),
            Some(mut trial) => {
                let reached = trial.reached.values().flatten();
                effect.is_partial = reached
                    .filter(|&&ix| snapshot.relevance(ix).is_none())
                    .count()
                    > MANY;
                let is_partial = effect.is_partial;
                let wanted = |ix| !is_partial || snapshot.relevance(ix).is_some();
                run(snapshot, &mut trial, wanted, &mut effect, progress)?;
                unfinished.extend(is_partial.then_some((nth, trial)));
            }
        }
        effects.push(effect);
        so_far(effects.clone());
    }
    for (nth, mut trial) in unfinished {
        let wanted = |ix| snapshot.relevance(ix).is_none();
        run(snapshot, &mut trial, wanted, &mut effects[nth], progress)?;
        effects[nth].is_partial = false;
        so_far(effects.clone());
    }
    Ok(effects)
}

fn move_theta(snapshot: &Snapshot, fix: &Fix, effect: &mut Effect) {
    let &Fix::Theta { language, theta } = fix else {
        return;
    };
    let now = snapshot.theta(language);
    for (ix, score) in snapshot.candidates(theta.min(now)) {
        if !score.flagged(theta.max(now))
            && snapshot.language(ix) == language
            && !snapshot.is_test(ix)
        {
            let grade = |at| grade(snapshot, ix, score, at, None);
            effect.count(ix, snapshot.relevance(ix), grade(now), grade(theta));
        }
    }
}

fn trial(snapshot: &Snapshot, fix: &Fix) -> Option<Trial> {
    let detector = fix.detector(snapshot.detector())?;
    let mut reached: BTreeMap<Language, Vec<ArticleIx>> = BTreeMap::new();
    for ix in snapshot.all() {
        let is_reached = match fix {
            Fix::Lexicon { language, .. } => *language == snapshot.language(ix),
            _ => {
                let heading = snapshot.article(ix).heading();
                detector.sources().home(&heading) != snapshot.sources().home(&heading)
            }
        };
        if is_reached {
            reached.entry(snapshot.language(ix)).or_default().push(ix);
        }
    }
    let retaught = Vec::new();
    Some(Trial {
        detector,
        reached,
        retaught,
    })
}

/// Adds to `effect` what the trial does to the `wanted` articles.
fn run(
    snapshot: &Snapshot,
    trial: &mut Trial,
    wanted: impl Fn(ArticleIx) -> bool,
    effect: &mut Effect,
    progress: &Progress,
) -> Result<()> {
    for (&language, reached) in &trial.reached {
        let kept = |ix| Some((ix, snapshot.score(ix)?.clone()));
        let members = snapshot.open_to_tuning(language).filter(|&ix| wanted(ix));
        let mut scores: BTreeMap<ArticleIx, Score> = members.filter_map(kept).collect();
        let reached: Vec<_> = reached
            .iter()
            .copied()
            .filter(|ix| scores.contains_key(ix))
            .collect();
        progress.set_task("Previewing");
        progress.set_total(reached.len() as u64);
        let (learnt, mut weighs_otherwise) = (snapshot.training_set(language), false);
        snapshot.documents(reached).read(progress, |batch| {
            let fresh = batch
                .par_iter()
                .map(|(ix, document)| (*ix, trial.detector.score(document)));
            for (ix, score) in fresh.collect::<Vec<_>>() {
                let log_odds = score.log_odds;
                let earlier =
                    scores.insert(ix, score.with_wording(snapshot.wording(ix).unwrap_or(0.0)));
                let is_same = earlier.is_some_and(|earlier| earlier.log_odds == log_odds);
                weighs_otherwise |= !is_same && learnt.is_some_and(|set| set.verdict(ix).is_some());
            }
        })?;
        if weighs_otherwise {
            trial.retaught.push(language);
        }
        if let Some(set) = learnt.filter(|_| trial.retaught.contains(&language)) {
            reteach(
                snapshot,
                &set.labels,
                &trial.detector,
                &mut scores,
                progress,
            )?;
        }
        for (ix, after) in scores {
            let Some(before) = snapshot.score(ix) else {
                continue;
            };
            let at = theta_of(snapshot, ix);
            let before = grade(snapshot, ix, before, at, None);
            let after = grade(snapshot, ix, &after, at, Some(trial.detector.lexicons()));
            effect.count(ix, snapshot.relevance(ix), before, after);
        }
    }
    Ok(())
}

fn reteach(
    snapshot: &Snapshot,
    labels: &[(ArticleIx, bool)],
    detector: &Detector,
    scores: &mut BTreeMap<ArticleIx, Score>,
    progress: &Progress,
) -> Result<()> {
    let open: Vec<ArticleIx> = scores.keys().copied().collect();
    let model = Trainer::new(snapshot, detector, None).fit(labels, progress)?;
    model.apply(open, progress, |taught| {
        for (ix, wording) in taught {
            scores
                .entry(ix)
                .and_modify(|score| *score = score.clone().with_wording(wording));
        }
    })
}

/// Makes the fix as one step, which undo takes back.
pub fn apply_fix(project: &mut Project, fix: &Fix) -> Result<()> {
    let changes = match fix {
        Fix::Lexicon { .. } => {
            let edits = fix.edits();
            edits
                .iter()
                .map(|(key, edit)| Change::set(key, edit))
                .collect()
        }
        Fix::Theta { language, theta } => vec![theta_change(project.method(), *language, *theta)],
        Fix::Source { source, place } => vec![Change::set(source, &SourceCountry(*place))],
    };
    project.record(&format!("edit: {fix}"), &changes)
}
