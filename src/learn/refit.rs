//! Fitting the filter on labelled corpora, and measuring it on articles that it has not seen.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Serialize;

use crate::corpus::Language;
use crate::detect::learned::{FOLDS, Filter, HeldOut, Meaning, Sample};
use crate::detect::{Score, Theta};
use crate::measure::{Counts, Outcome};
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};

/// Fitting needs so many articles of each verdict that name a disease.
const FEWEST_SAMPLES: usize = 2 * FOLDS;
/// A language with so many articles that name a disease in one corpus gives each a weight of one.
/// With four times as many it weighs only twice as much, so that no language or genre drowns the rest.
const USUAL_SIZE: f32 = 100.0;
const MOST_WEIGHT: f32 = 1.5;
/// A small corpus is likewise made up for, more mildly.
const USUAL_CORPUS: f32 = 1500.0;
/// Articles that all have one verdict show only what a genre looks like, and weigh this much together.
const ONE_VERDICT: f32 = 40.0;

/// The labelled articles of some projects, as the filter sees them.
#[derive(Default)]
pub struct Training<'a> {
    corpora: Vec<&'a Snapshot>,
    pub(super) cases: Vec<Case>,
}

pub(super) struct Case {
    pub ix: ArticleIx,
    pub sample: Sample,
    corpus: usize,
    fold: usize,
}

/// Counts by language, and together.
#[derive(Default, Serialize)]
pub struct Trial {
    pub overall: Counts,
    pub languages: BTreeMap<Language, Counts>,
}

impl<'a> Training<'a> {
    /// Reads every article whose label counts. Their near-duplicates must have been grouped.
    pub fn add(&mut self, snapshot: &'a Snapshot, progress: &Progress) -> Result<()> {
        let documents = snapshot.documents(snapshot.judged().map(|(ix, _)| ix));
        progress.set_task("Weighing the evidence");
        progress.set_total(documents.remaining() as u64);
        let (detector, mut samples) = (snapshot.detector(), Vec::new());
        documents.read(progress, |batch| {
            samples.par_extend(batch.par_iter().map(|(ix, document)| {
                let sample = Sample {
                    features: detector.features(document),
                    language: document.language,
                    relevant: snapshot.relevance(*ix) == Some(true),
                    weight: 1.0,
                };
                (*ix, sample)
            }));
        })?;
        weigh_fairly(&mut samples);
        let kinds = (samples.iter()).map(|(ix, it)| (ix.index(), (it.language, it.relevant)));
        let (folds, corpus) = (snapshot.groups().folds(FOLDS, kinds), self.corpora.len());
        let case = |((ix, sample), fold)| Case {
            ix,
            sample,
            corpus,
            fold,
        };
        self.cases.extend(samples.into_iter().zip(folds).map(case));
        self.corpora.push(snapshot);
        Ok(())
    }

    fn samples(&self, wanted: impl Fn(&Case) -> bool) -> Vec<&Sample> {
        let cases = self.cases.iter().filter(|case| wanted(case));
        cases.map(|case| &case.sample).collect()
    }

    /// Fails unless there is enough to fit on outside this language.
    fn check(&self, without: Option<Language>) -> Result<()> {
        let is_useful = |it: &Sample| Some(it.language) != without && it.features.names_disease();
        let named = self.samples(|case| is_useful(&case.sample));
        let relevant = named.iter().filter(|sample| sample.relevant).count();
        let irrelevant = named.len() - relevant;
        let beside = without.map_or(String::new(), |it| format!(" outside {}", it.name()));
        ensure!(
            relevant.min(irrelevant) >= FEWEST_SAMPLES,
            "fitting needs {FEWEST_SAMPLES} relevant and {FEWEST_SAMPLES} irrelevant articles that \
             name a disease, and there are {relevant} and {irrelevant}{beside}: label more"
        );
        Ok(())
    }

    /// Fits one set of weights for all languages.
    pub fn fit(&self) -> Result<HeldOut<Filter>> {
        self.check(None)?;
        Ok(HeldOut::for_all(Filter::fit(&self.samples(|_| true))))
    }

    /// Fits weights for each language on the other languages.
    pub fn fit_without_each_language(&self) -> Result<HeldOut<Filter>> {
        let mut languages: Vec<Language> = self.cases.iter().map(|it| it.sample.language).collect();
        languages.sort();
        languages.dedup();
        (languages.iter()).try_for_each(|&language| self.check(Some(language)))?;
        Ok(HeldOut::fit(languages, |without| {
            Filter::fit(&self.samples(|case| Some(case.sample.language) != without))
        }))
    }

    /// Fits the weights of method `encoder` on top of `filters`, and tries them.
    pub fn fit_meaning(
        &self,
        filters: &HeldOut<Filter>,
        progress: &Progress,
    ) -> Result<(Meaning, Trial)> {
        let (encoder, start) = (Meaning::encoder()?, |case: &Case| log_odds(filters, case));
        let open = self.cases.iter().filter(|it| Meaning::is_wanted(start(it)));
        let open: Vec<&Case> = open.collect();
        let document = |case: &&Case| self.corpora[case.corpus].document(case.ix);
        let documents = open.iter().map(document).collect::<Result<Vec<_>>>()?;
        progress.set_task("Encoding");
        progress.set_total(open.len() as u64);
        let openings: Vec<&str> = documents.iter().map(Meaning::opening).collect();
        let vectors = encoder.encode(&openings, progress)?;
        let samples: Vec<_> = open.iter().map(|case| case.sample).zip(vectors).collect();
        let meaning = Meaning::fit(&samples, filters, &encoder)?;
        let added = |(case, (sample, vector)): (&&Case, &(Sample, Vec<f32>))| {
            (
                (case.corpus, case.ix),
                meaning.weigh(sample.language, vector),
            )
        };
        let added: BTreeMap<_, _> = open.iter().zip(&samples).map(added).collect();
        let trial = self.trial(|it| start(it) + added.get(&(it.corpus, it.ix)).unwrap_or(&0.0));
        Ok((meaning, trial))
    }

    /// Scores each article by weights that were fitted without its fold.
    pub fn on_folds(&self) -> Trial {
        let fit = |fold| Filter::fit(&self.samples(|case| case.fold != fold));
        let filters: Vec<Filter> = (0..FOLDS).into_par_iter().map(fit).collect();
        self.trial(|case| filters[case.fold].log_odds(&case.sample.features))
    }

    /// Scores each article by its language's filter.
    pub fn by(&self, filters: &HeldOut<Filter>) -> Trial {
        self.trial(|case| log_odds(filters, case))
    }

    fn trial(&self, log_odds: impl Fn(&Case) -> f32) -> Trial {
        let mut trial = Trial::default();
        for case in &self.cases {
            let (language, relevant) = (case.sample.language, case.sample.relevant);
            let theta: Theta = self.corpora[case.corpus].theta(language);
            let flagged = Score::default().weighed(log_odds(case)).flagged(theta);
            for counts in [
                trial.languages.entry(language).or_default(),
                &mut trial.overall,
            ] {
                counts.count(Outcome::of(relevant, flagged));
            }
        }
        trial
    }
}

fn log_odds(filters: &HeldOut<Filter>, case: &Case) -> f32 {
    (filters.get(case.sample.language)).log_odds(&case.sample.features)
}

/// The samples are those of one corpus.
fn weigh_fairly(samples: &mut [(ArticleIx, Sample)]) {
    let has_both = samples
        .iter()
        .any(|it| it.1.relevant != samples[0].1.relevant);
    let mut sizes: BTreeMap<Language, f32> = BTreeMap::new();
    for (_, sample) in samples.iter() {
        *sizes.entry(sample.language).or_default() +=
            f32::from(sample.features.names_disease() || !has_both);
    }
    let of_corpus = (USUAL_CORPUS / sizes.values().sum::<f32>().max(USUAL_SIZE)).powf(0.25);
    for (_, sample) in samples {
        let size = sizes[&sample.language];
        sample.weight = match has_both {
            true => of_corpus * (USUAL_SIZE / size).sqrt().min(MOST_WEIGHT),
            false => (ONE_VERDICT / size).min(1.0),
        };
    }
}
