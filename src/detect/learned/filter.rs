//! The filter's weights: fitting them, keeping them in a file, and weighing an article.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::features::opening_cues;
use super::{FOLDS, Feature, Features, Linear, Observation, Reason};
use crate::corpus::Sketch;
use crate::detect::locate::PlaceScores;
use crate::detect::{Reading, Score};

const PENALTY: f64 = 3.0;
/// The bias is the weight of a constant feature, which is large so that the penalty spares it.
const CONSTANT: f32 = 10.0;

/// An article that names no disease cannot be flagged, and its log-odds only order the queue.
/// They are set by hand, so no label went into them.
const NAMELESS: f32 = -7.0;
const EACH_OPENING_CUE: f32 = 1.0;

const HEADER: &str = "\
# The weights of method `learned`, written by `epimotif refit`. See docs/learning.md.
# Each fold lists sketches of the articles that it left out; no text can be recovered from them.

";

type ByFeature = BTreeMap<Feature, f32>;

/// A labelled article that names a disease.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub features: Features,
    pub sketch: Sketch,
    pub relevant: bool,
    pub fold: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Weights {
    /// The log-odds of a typical article.
    bias: f32,
    #[serde(flatten)]
    features: ByFeature,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    /// The mean over the articles that `rules` flags. It stands in for what a lexicon cannot see.
    typical: ByFeature,
    /// Fitted on every sample, for articles that resemble none.
    all: Weights,
    folds: Vec<(Weights, Vec<Sketch>)>,
}

#[derive(Serialize, Deserialize)]
struct File {
    typical: ByFeature,
    all: Weights,
    fold: Vec<FoldInFile>,
}

#[derive(Serialize, Deserialize)]
struct FoldInFile {
    left_out: Vec<String>,
    weights: Weights,
}

/// What can be known of an article before any weight is applied.
#[derive(Clone, Copy, Debug)]
pub enum Weighing {
    Named(Features, Sketch),
    Nameless { opening_cues: f32 },
}

impl Weighing {
    /// `score_places` is asked only if a disease is named.
    pub(in crate::detect) fn of(
        reading: &Reading,
        score: &Score,
        score_places: impl FnOnce() -> PlaceScores,
    ) -> Self {
        match Features::of(reading, score, score_places) {
            Some(features) => Self::Named(features, Sketch::of(&reading.document.text)),
            None => Self::Nameless {
                opening_cues: opening_cues(reading),
            },
        }
    }
}

impl Filter {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Filter> = LazyLock::new(|| {
            Filter::from_toml(include_str!("../../../assets/weights.toml"))
                .expect("`epimotif refit` wrote the weights")
        });
        &SHIPPED
    }

    pub fn fit(samples: &[Sample]) -> Self {
        let is_flagged = |sample: &&Sample| sample.features.get(Feature::Repeated).value > 0.0;
        let mean = |feature: Feature| {
            let measures = samples
                .iter()
                .filter(is_flagged)
                .map(|sample| sample.features.get(feature));
            let (sum, seen) = measures.fold((0.0, 0.0), |(sum, seen), measure| {
                (sum + measure.value, seen + 1.0 - measure.unseen)
            });
            (feature, rounded(sum / f32::max(seen, 1.0)))
        };
        let mut filter = Self {
            typical: Feature::ALL.map(mean).into(),
            all: Weights::default(),
            folds: Vec::new(),
        };
        filter.all = filter.weights_from(samples.iter());
        for fold in 0..FOLDS {
            let weights = filter.weights_from(samples.iter().filter(|sample| sample.fold != fold));
            let left_out = samples.iter().filter(|sample| sample.fold == fold);
            let mut left_out: Vec<Sketch> = left_out.map(|sample| sample.sketch).collect();
            // In file order they would tell which article each is.
            left_out.sort();
            left_out.dedup();
            filter.folds.push((weights, left_out));
        }
        filter
    }

    fn weights_from<'a>(&self, samples: impl Iterator<Item = &'a Sample>) -> Weights {
        let observation = |sample: &Sample| {
            let excesses = Feature::ALL.map(|feature| self.excess(&sample.features, feature));
            let features = (0..).zip(excesses.into_iter().chain([CONSTANT])).collect();
            Observation::new(features, sample.relevant)
        };
        let observations: Vec<Observation> = samples.map(observation).collect();
        let Linear(fitted) = Linear::fit(&observations, Feature::ALL.len() + 1, PENALTY);
        Weights {
            bias: rounded(fitted[Feature::ALL.len()] * CONSTANT),
            features: Feature::ALL
                .map(|feature| (feature, rounded(fitted[feature as usize])))
                .into(),
        }
    }

    /// How much more of a feature an article has than is typical.
    fn excess(&self, features: &Features, feature: Feature) -> f32 {
        let measure = features.get(feature);
        let typical = self.typical.get(&feature).unwrap_or(&0.0);
        measure.value - typical * (1.0 - measure.unseen)
    }

    /// The fold that left this text out, if the weights were fitted on it or on a near-duplicate.
    pub fn fold_of(&self, sketch: &Sketch) -> Option<usize> {
        let alike = self
            .folds
            .iter()
            .enumerate()
            .flat_map(|(fold, (_, left_out))| {
                let alike = left_out.iter().filter(|other| sketch.resembles(other));
                alike.map(move |other| (fold, sketch.similarity(other)))
            });
        alike
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(fold, _)| fold)
    }

    /// By weights that saw neither this article's label nor a near-duplicate's.
    pub fn log_odds(&self, weighing: &Weighing) -> f32 {
        self.log_odds_in(self.own_fold(weighing), weighing)
    }

    /// By the weights that left out `fold`, or else by those that left out nothing.
    pub fn log_odds_in(&self, fold: Option<usize>, weighing: &Weighing) -> f32 {
        match weighing {
            Weighing::Named(features, _) => {
                let terms = self.terms(fold, features).map(|reason| reason.weight);
                self.weights(fold).bias + terms.sum::<f32>()
            }
            Weighing::Nameless { opening_cues } => NAMELESS + EACH_OPENING_CUE * opening_cues,
        }
    }

    /// Strongest first.
    pub fn reasons(&self, weighing: &Weighing) -> Vec<Reason> {
        match weighing {
            Weighing::Named(features, _) => {
                Reason::ranked(self.terms(self.own_fold(weighing), features))
            }
            Weighing::Nameless { opening_cues } => Reason::ranked([
                Reason {
                    text: "no known disease",
                    weight: NAMELESS - self.all.bias,
                },
                Reason::of(Feature::LeadCues, true, EACH_OPENING_CUE * opening_cues),
            ]),
        }
    }

    fn own_fold(&self, weighing: &Weighing) -> Option<usize> {
        match weighing {
            Weighing::Named(_, sketch) => self.fold_of(sketch),
            Weighing::Nameless { .. } => None,
        }
    }

    fn weights(&self, fold: Option<usize>) -> &Weights {
        fold.map_or(&self.all, |fold| &self.folds[fold].0)
    }

    fn terms(&self, fold: Option<usize>, features: &Features) -> impl Iterator<Item = Reason> {
        self.weights(fold)
            .features
            .iter()
            .map(|(&feature, weight)| {
                let excess = self.excess(features, feature);
                Reason::of(feature, excess > 0.0, weight * excess)
            })
    }

    pub fn to_toml(&self) -> Result<String> {
        let in_file = |(weights, left_out): &(Weights, Vec<Sketch>)| FoldInFile {
            left_out: left_out.iter().map(Sketch::to_string).collect(),
            weights: weights.clone(),
        };
        let file = File {
            typical: self.typical.clone(),
            all: self.all.clone(),
            fold: self.folds.iter().map(in_file).collect(),
        };
        Ok(HEADER.to_owned() + &toml::to_string_pretty(&file)?)
    }

    pub fn from_toml(text: &str) -> Result<Self> {
        let File { typical, all, fold } = toml::from_str(text).context("these are no weights")?;
        ensure!(fold.len() == FOLDS, "weights come in {FOLDS} folds");
        let read = |fold: FoldInFile| {
            let left_out = fold.left_out.iter().map(|hex| hex.parse());
            Ok((fold.weights, left_out.collect::<Result<_>>()?))
        };
        let folds = fold.into_iter().map(read).collect::<Result<_>>()?;
        Ok(Self {
            typical,
            all,
            folds,
        })
    }
}

/// So that a refit on another machine writes the same file.
fn rounded(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0
}
