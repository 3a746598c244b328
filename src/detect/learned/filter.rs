//! The filter's weights: fitting them, keeping them in a file, and weighing an article.

use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::features::FEATURES;
use super::held_out::rounded;
use super::{Features, HeldOut, Linear, Observation, Reason};
use crate::corpus::Language;

const PENALTY: f64 = 50.0;
/// The bias is the weight of a constant feature, which is large so that the penalty spares it.
const CONSTANT: f32 = 10.0;

/// A labelled article.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub features: Features,
    pub language: Language,
    pub relevant: bool,
    /// How much it counts beside the others.
    pub weight: f32,
}

/// Its lists are in the order of the features.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    /// The log-odds of a typical article.
    bias: f64,
    weights: Vec<f64>,
    /// The mean over articles that repeat a name from the head. It stands in for what a lexicon
    /// cannot see.
    typical: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
struct File {
    features: Vec<String>,
    #[serde(flatten)]
    filters: HeldOut<Filter>,
}

impl Filter {
    pub fn shipped(language: Language) -> &'static Self {
        static SHIPPED: LazyLock<HeldOut<Filter>> = LazyLock::new(|| {
            HeldOut::from_toml(include_str!("../../../assets/weights.toml"))
                .expect("`epimotif refit` wrote the weights")
        });
        SHIPPED.get(language)
    }

    pub fn fit(samples: &[&Sample]) -> Self {
        let mean = |nth: usize| {
            let repeating = samples.iter().filter(|it| it.features.is_repeated());
            let seen = repeating.filter(|it| !it.features.0[nth].is_nan());
            let add =
                |(sum, all), it: &&Sample| (sum + it.weight * it.features.0[nth], all + it.weight);
            let (sum, all) = seen.fold((0.0, 0.0), add);
            rounded(sum / f32::max(all, f32::MIN_POSITIVE))
        };
        let mut filter = Self {
            bias: 0.0,
            weights: FEATURES.iter().map(|it| f64::from(it.prior)).collect(),
            typical: (0..FEATURES.len()).map(mean).collect(),
        };
        // A feature that comes out with the wrong sign is dropped, so that no word for cases can
        // lower a score and every reason reads as it should.
        loop {
            let fitted = filter.refined(samples);
            let signs = fitted.weights.iter().zip(&mut filter.weights);
            let wrong = signs.filter(|(fitted, prior)| *fitted * **prior < 0.0);
            if wrong.map(|(_, prior)| *prior = 0.0).count() == 0 {
                return fitted;
            }
        }
    }

    /// The penalty pulls each weight towards the present one, and those that are zero stay so.
    fn refined(&self, samples: &[&Sample]) -> Self {
        let observation = |sample: &&Sample| {
            let excesses = (0..).zip(self.excesses(&sample.features));
            let free = excesses.filter(|(nth, _)| self.weights[*nth as usize] != 0.0);
            let constant = (FEATURES.len() as u32, CONSTANT);
            Observation {
                features: free.chain([constant]).collect(),
                positive: sample.relevant,
                weight: sample.weight,
                offset: self.log_odds(&sample.features),
            }
        };
        let observations: Vec<Observation> = samples.iter().map(observation).collect();
        let Linear(moves) = Linear::fit(&observations, FEATURES.len() + 1, PENALTY);
        let moved = |(weight, by): (&f64, &f32)| rounded(*weight as f32 + by);
        Self {
            bias: rounded(moves[FEATURES.len()] * CONSTANT),
            weights: self.weights.iter().zip(&moves).map(moved).collect(),
            typical: self.typical.clone(),
        }
    }

    /// How much more of each feature an article has than is typical.
    fn excesses(&self, features: &Features) -> impl Iterator<Item = f32> {
        let excesses = (features.0.iter().zip(&self.typical)).map(|(it, usual)| it - *usual as f32);
        excesses.map(|excess| if excess.is_nan() { 0.0 } else { excess })
    }

    pub fn log_odds(&self, features: &Features) -> f32 {
        let terms = self.excesses(features).zip(&self.weights);
        (terms.map(|(excess, weight)| excess * *weight as f32)).fold(self.bias as f32, |a, b| a + b)
    }

    /// Those that matter, the strongest first.
    pub fn reasons(&self, features: &Features) -> Vec<Reason> {
        let terms = self.excesses(features).zip(&self.weights).zip(FEATURES);
        Reason::ranked(terms.map(|((excess, weight), feature)| Reason {
            text: if excess > 0.0 {
                feature.more
            } else {
                feature.less
            },
            weight: excess * *weight as f32,
            ground: feature.ground,
        }))
    }
}

impl HeldOut<Filter> {
    pub fn to_toml(&self) -> Result<String> {
        let file = File {
            features: FEATURES.iter().map(|it| it.key.to_owned()).collect(),
            filters: self.clone(),
        };
        let header =
            "# The weights of method `learned`, written by `epimotif refit`. See docs/learning.md.";
        Ok(format!("{header}\n\n{}", toml::to_string(&file)?))
    }

    pub fn from_toml(text: &str) -> Result<Self> {
        let File { features, filters } = toml::from_str(text).context("these are no weights")?;
        let is_whole =
            |it: &Filter| [&it.weights, &it.typical].map(Vec::len) == [FEATURES.len(); 2];
        ensure!(
            features.iter().eq(FEATURES.iter().map(|it| it.key)) && filters.iter().all(is_whole),
            "these weights are for other features"
        );
        Ok(filters)
    }
}
