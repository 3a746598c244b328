//! Offering fixes, previewing them, and applying them.
//!
//! A preview is no estimate. It scores the articles again with the detector that the fix would
//! give and, where the workspace learns from its labels, learns again too.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use super::teacher::Teacher;
use super::{ArticleIx, Casebook, Change, Effect, SourceCountry, Study};
use crate::corpus::{Document, Language};
use crate::detect::explain::{Cause, Fix, head_words, key_motifs};
use crate::detect::learned::Filter;
use crate::detect::{Detector, Score};
use crate::progress::Progress;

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

impl Casebook {
    /// The fixes for an article. `document` is that of `ix`.
    pub fn fixes(
        &self,
        ix: ArticleIx,
        document: &Document,
        progress: &Progress,
    ) -> Result<Vec<Fix>> {
        let (language, lexicon) = (
            document.language,
            self.detector.lexicons().get(document.language),
        );
        self.with_case(ix, document, |case| {
            let explanation = case.explain();
            let has = |wanted| explanation.mistakes().any(|(_, cause)| cause == wanted);
            let mut words = Vec::new();
            if has(Cause::Vetoed) {
                let is_peer =
                    |&other: &ArticleIx| other != ix && self.is_relevant(other) == Some(true);
                let peers = self.in_language(language).filter(is_peer).collect();
                words = self
                    .rarity(head_words(document, &lexicon), peers, progress)?
                    .shared();
            } else if has(Cause::NotInLexicon) {
                words = key_motifs(document, &lexicon);
            }
            Ok(case.fixes(&explanation, &self.rare(language, words, progress)?))
        })
    }

    /// The effect of each fix alone. `so_far` hears of the first fixes as they are done, and in a
    /// large study hears first of their effects on the labelled articles.
    pub fn preview(
        &self,
        fixes: &[Fix],
        progress: &Progress,
        so_far: &dyn Fn(Vec<Effect>),
    ) -> Result<Vec<Effect>> {
        let mut effects = Vec::new();
        let mut unfinished = Vec::new();
        for (nth, fix) in fixes.iter().enumerate() {
            let mut effect = Effect::default();
            match self.trial(fix) {
                None => self.move_thresholds(fix, &mut effect),
                Some(mut trial) => {
                    let reached = trial.reached.values().flatten();
                    effect.is_partial = reached
                        .filter(|&&ix| self.is_relevant(ix).is_none())
                        .count()
                        > MANY;
                    let is_partial = effect.is_partial;
                    let wanted = |ix| !is_partial || self.is_relevant(ix).is_some();
                    self.run(&mut trial, wanted, &mut effect, progress)?;
                    unfinished.extend(is_partial.then_some((nth, trial)));
                }
            }
            effects.push(effect);
            so_far(effects.clone());
        }
        for (nth, mut trial) in unfinished {
            let wanted = |ix| self.is_relevant(ix).is_none();
            self.run(&mut trial, wanted, &mut effects[nth], progress)?;
            effects[nth].is_partial = false;
            so_far(effects.clone());
        }
        Ok(effects)
    }

    fn move_thresholds(&self, fix: &Fix, effect: &mut Effect) {
        for (ix, article) in self.articles() {
            let before = self.thresholds(ix);
            let after = fix.thresholds(article.about.language, before);
            let flips = |score: &&Score| {
                score.flagged(before.0, before.1) != score.flagged(after.0, after.1)
            };
            if let Some(score) = self.score(ix).filter(flips) {
                let grade = |at| self.grade(ix, score, at, self.detector.lexicons());
                effect.count(ix, self.is_relevant(ix), grade(before), grade(after));
            }
        }
    }

    fn trial(&self, fix: &Fix) -> Option<Trial> {
        let detector = fix.detector(&self.detector)?;
        let mut reached: BTreeMap<Language, Vec<ArticleIx>> = BTreeMap::new();
        for (ix, article) in self.articles() {
            let is_reached = match fix {
                Fix::Lexicon { language, .. } => *language == article.about.language,
                _ => {
                    let heading = article.heading();
                    detector.sources().home(&heading) != self.detector.sources().home(&heading)
                }
            };
            if is_reached {
                reached.entry(article.about.language).or_default().push(ix);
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
        &self,
        trial: &mut Trial,
        wanted: impl Fn(ArticleIx) -> bool,
        effect: &mut Effect,
        progress: &Progress,
    ) -> Result<()> {
        for (&language, reached) in &trial.reached {
            let kept = |ix| Some((ix, *self.score(ix)?));
            let members = self.in_language(language).filter(|&ix| wanted(ix));
            let mut scores: BTreeMap<ArticleIx, Score> = members.filter_map(kept).collect();
            let reached: Vec<_> = reached
                .iter()
                .copied()
                .filter(|ix| scores.contains_key(ix))
                .collect();
            progress.set_task("Previewing");
            progress.set_total(reached.len() as u64);
            let mut weighs_otherwise = false;
            self.read(reached, progress, |batch| {
                let fresh = batch
                    .par_iter()
                    .map(|(ix, one)| (*ix, trial.detector.score(one)));
                for (ix, score) in fresh.collect::<Vec<_>>() {
                    let earlier = scores.insert(ix, score.with_wording(self.wording(ix)));
                    let is_same = earlier.is_some_and(|one| one.log_odds == score.log_odds);
                    weighs_otherwise |= !is_same && self.is_relevant(ix).is_some();
                }
            })?;
            if weighs_otherwise && self.taught.contains(&language) {
                trial.retaught.push(language);
            }
            if trial.retaught.contains(&language) {
                self.reteach(language, &trial.detector, &mut scores, progress)?;
            }
            for (ix, after) in scores {
                let Some(before) = self.score(ix) else {
                    continue;
                };
                let at = self.thresholds(ix);
                let before = self.grade(ix, before, at, self.detector.lexicons());
                let after = self.grade(ix, &after, at, trial.detector.lexicons());
                effect.count(ix, self.is_relevant(ix), before, after);
            }
        }
        Ok(())
    }

    fn reteach(
        &self,
        language: Language,
        detector: &Detector,
        scores: &mut BTreeMap<ArticleIx, Score>,
        progress: &Progress,
    ) -> Result<()> {
        let judged = |ix| Some((ix, self.is_relevant(ix)?));
        let labels: Vec<_> = self.in_language(language).filter_map(judged).collect();
        // Wording decides nothing for an article that falls short of θ.
        let open = scores
            .iter()
            .filter(|(ix, one)| one.ratio.reaches(self.thresholds(**ix).0));
        let open: Vec<ArticleIx> = open.map(|(ix, _)| *ix).collect();
        let teacher = Teacher::new(&self.all, detector, Filter::shipped(), &self.groups);
        for (ix, wording) in teacher.teach(&labels, &open, progress)? {
            scores
                .entry(ix)
                .and_modify(|one| *one = one.with_wording(wording));
        }
        Ok(())
    }
}

impl Study {
    /// One step, which undo takes back.
    pub fn apply_fix(&mut self, fix: &Fix) -> Result<()> {
        let changes = match fix {
            Fix::Lexicon { .. } => {
                let edits = fix.edits();
                edits
                    .iter()
                    .map(|(key, edit)| Change::set(key, edit))
                    .collect()
            }
            Fix::Theta { language, theta } => vec![Change::set(language.as_str(), theta)],
            Fix::Cutoff { cutoff } => vec![Change::set("", cutoff)],
            Fix::Source { source, place } => vec![Change::set(source, &SourceCountry(*place))],
        };
        self.record(&format!("edit: {fix}"), &changes)
    }
}
