//! Tries every pipeline on labelled pairs.
//!
//! The paper holds out a fifth of the pairs once. Here each fifth is held out in turn, so every
//! pair is tested, with a threshold from pairs that have no article in common with it.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::pairs::Pair;
use super::{Comparison, Digest, NEEDS_ENCODER, Pairs, Pipeline, Resources, Summariser, Votes};
use crate::measure::{Rates, Roc};
use crate::named::Named;
use crate::progress::Progress;
use crate::text::fold;
use crate::vectors::WordVectors;

const FOLDS: usize = 5;

#[derive(Debug, Serialize)]
pub struct Evaluation {
    pub related: usize,
    pub unrelated: usize,
    /// Pairs left out because they have no label or their judges tie.
    pub unsettled: usize,
    pub articles: usize,
    /// Among the pairs that several people judged.
    pub fleiss_kappa: Option<f64>,
    /// Best training score first.
    pub pipelines: Vec<Outcome>,
}

#[derive(Debug, Serialize)]
pub struct Outcome {
    pub summariser: Summariser,
    pub comparison: Comparison,
    /// The name of the word vectors, where the comparison uses any.
    pub vectors: Option<String>,
    /// How many pairs got a score: only the encoder scores those in two languages.
    pub pairs: usize,
    /// Youden's threshold on all the pairs, which is the one to use from now on.
    pub threshold: f64,
    /// Youden's index on the training pairs, as a mean over the folds.
    pub training_j: f64,
    pub test: Tested,
}

#[derive(Debug, Serialize)]
pub struct Tested {
    pub tpr: f64,
    pub fpr: f64,
    pub j: f64,
    pub auc: f64,
}

#[derive(Clone, Copy)]
struct Case {
    score: f64,
    related: bool,
    fold: usize,
}

impl Pairs {
    /// Evaluates each summariser with n-grams, with each of the named `word_vectors`, and with
    /// the encoder if `resources` has one. The filters narrow that to one summariser or comparison.
    pub fn evaluate(
        mut self,
        (summariser, comparison): (Option<Summariser>, Option<Comparison>),
        sentences: usize,
        word_vectors: &[(String, Arc<WordVectors>)],
        resources: &Resources,
        progress: &Progress,
    ) -> Result<Evaluation> {
        let mut evaluation = self.settle()?;
        let folds = self.folds();
        evaluation.articles = self.pairs.chunk_by(|a, b| a.article == b.article).count();

        let mut ways = vec![(Comparison::Ngrams, None)];
        for named in word_vectors {
            ways.extend([Comparison::Sif, Comparison::Wmd].map(|way| (way, Some(named))));
        }
        if resources.encoder.is_some() || comparison == Some(Comparison::Encoder) {
            ways.push((Comparison::Encoder, None));
        }
        ways.retain(|way| comparison.is_none_or(|only| way.0 == only));

        let mut digests = Digest::all(self.texts.clone(), Pipeline::default(), resources);
        let summarisers = Summariser::values();
        for summariser in summarisers.filter(|&tried| summariser.is_none_or(|only| tried == only)) {
            let pipeline = Pipeline {
                summariser,
                sentences,
                ..Pipeline::default()
            };
            digests
                .par_iter_mut()
                .for_each(|digest| digest.summarise(pipeline));
            for &(comparison, named) in &ways {
                let resources = Resources {
                    word_vectors: named.map(|named| named.1.clone()),
                    ..resources.clone()
                };
                let scores = self.score_digests(&digests, comparison, &resources, progress)?;
                let case = |at: usize| {
                    Some(Case {
                        score: scores[at].score?,
                        related: self.pairs[at].votes.majority()?,
                        fold: folds[at],
                    })
                };
                let cases: Vec<Case> = (0..self.len()).filter_map(case).collect();
                let vectors = named.map(|named| named.0.clone());
                evaluation
                    .pipelines
                    .extend(cross_validate(&cases, summariser, comparison, vectors));
            }
        }
        ensure!(
            !evaluation.pipelines.is_empty(),
            "too few pairs to test on: {}",
            match self.has_two_languages() && resources.encoder.is_none() {
                true => NEEDS_ENCODER,
                false => "related and unrelated pairs must each come from several articles",
            }
        );
        // An index on a few of the pairs does not outrank one on all of them.
        evaluation.pipelines.sort_by(|a, b| {
            b.pairs
                .cmp(&a.pairs)
                .then(b.training_j.total_cmp(&a.training_j))
        });
        Ok(evaluation)
    }

    /// Joins the rows of each pair, and keeps the pairs that have a majority, in order of article.
    fn settle(&mut self) -> Result<Evaluation> {
        let mut joined: BTreeMap<(usize, usize), Votes> = BTreeMap::new();
        for pair in self.pairs.drain(..) {
            let votes = joined.entry((pair.article, pair.guideline)).or_default();
            votes.related += pair.votes.related;
            votes.unrelated += pair.votes.unrelated;
        }
        let count = |kind| {
            joined
                .values()
                .filter(|votes| votes.majority() == kind)
                .count()
        };
        let (related, unrelated) = (count(Some(true)), count(Some(false)));
        ensure!(
            related > 0 && unrelated > 0,
            "{related} pairs are related and {unrelated} unrelated: evaluating needs some of each"
        );
        let evaluation = Evaluation {
            related,
            unrelated,
            unsettled: count(None),
            articles: 0,
            fleiss_kappa: Votes::kappa(joined.values().copied()).filter(|_| self.names_judges),
            pipelines: Vec::new(),
        };
        joined.retain(|_, votes| votes.majority().is_some());
        let pair = |((article, guideline), votes)| Pair {
            article,
            guideline,
            votes,
        };
        self.pairs = joined.into_iter().map(pair).collect();
        Ok(evaluation)
    }

    /// Deals the articles out in the order of their hashes, which no order of the rows changes.
    fn folds(&self) -> Vec<usize> {
        let hash = |pair: &Pair| xxh3_64(fold(&self.texts[pair.article].text).as_bytes());
        let of_pairs: Vec<u64> = self.pairs.iter().map(hash).collect();
        let mut articles = of_pairs.clone();
        articles.sort_unstable();
        articles.dedup();
        of_pairs
            .iter()
            .map(|own| articles.partition_point(|other| other < own) % FOLDS)
            .collect()
    }
}

/// `None` if the pairs outside some fold are all of one kind.
fn cross_validate(
    cases: &[Case],
    summariser: Summariser,
    comparison: Comparison,
    vectors: Option<String>,
) -> Option<Outcome> {
    let roc = |left_out| {
        Roc::new(
            cases
                .iter()
                .filter(|case| Some(case.fold) != left_out)
                .map(|case| (case.score, case.related)),
        )
    };
    // Where nothing beats chance, Youden's index is highest when nothing is offered.
    let youden = |roc: &Roc| roc.youden().unwrap_or(f64::INFINITY);
    let training: Vec<Roc> = (0..FOLDS)
        .map(|fold| roc(Some(fold)))
        .collect::<Option<_>>()?;
    let thresholds: Vec<f64> = training.iter().map(youden).collect();
    let rates = Rates::of(
        cases
            .iter()
            .map(|case| (case.score >= thresholds[case.fold], case.related)),
    )?;
    let all = roc(None)?;
    Some(Outcome {
        summariser,
        comparison,
        vectors,
        pairs: cases.len(),
        threshold: youden(&all),
        training_j: training
            .iter()
            .map(|roc| roc.at(youden(roc)).j())
            .sum::<f64>()
            / FOLDS as f64,
        test: Tested {
            tpr: rates.tpr,
            fpr: rates.fpr,
            j: rates.j(),
            auc: all.auc(),
        },
    })
}
