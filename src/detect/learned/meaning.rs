//! What the sentence encoder's reading of the title and lead adds to the filter's log-odds.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, OnceLock};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::held_out::rounded;
use super::{Filter, HeldOut, Linear, Observation, Sample};
use crate::corpus::{Document, Language};
use crate::progress::Progress;
use crate::vectors::encoder::{Encoder, MODEL};

/// The encoder reads an article only if the filter's log-odds are in this range, which is that of
/// probabilities from 2% to 95%. Outside it, the encoder would not change the answer.
const OPEN: Range<f32> = -3.9..3.0;
const PENALTY: f64 = 1.0;
/// The encoder takes the first 128 tokens, and these many bytes hold them in any script.
const BYTES_READ: usize = 1500;
/// Its vector tells the model that the weights were fitted with from any other.
const PROBE: &str = "Cholera outbreak kills twelve";
/// So many vectors are remembered, since a preview scores the same articles again.
const MOST_REMEMBERED: usize = 20_000;

#[derive(Serialize, Deserialize)]
pub struct Meaning {
    probe: Vec<f64>,
    #[serde(flatten)]
    weights: HeldOut<Vec<f64>>,
}

static SHIPPED: LazyLock<Meaning> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/encoder-weights.toml"))
        .expect("`epimotif refit` wrote the weights")
});
static FOLDER: OnceLock<PathBuf> = OnceLock::new();
static ENCODER: OnceLock<Encoder> = OnceLock::new();

impl Meaning {
    /// Loads the model, or says how to get it.
    pub fn prepare() -> Result<()> {
        if ENCODER.get().is_none() {
            let encoder = Self::encoder()?;
            let vector = encoder.encode(&[PROBE], &Progress::default())?.remove(0);
            ensure!(
                vector.len() == SHIPPED.probe.len() && dot(&SHIPPED.probe, &vector) > 0.9,
                "method encoder needs the model {MODEL}, and {} holds another",
                Self::folder()?.display()
            );
            ENCODER.get_or_init(|| encoder);
        }
        Ok(())
    }

    /// Takes the model from this folder in place of the usual one. Call it before anything is scored.
    pub fn choose_folder(folder: PathBuf) {
        FOLDER.get_or_init(|| folder);
    }

    fn folder() -> Result<PathBuf> {
        FOLDER.get().cloned().map_or_else(Encoder::usual_folder, Ok)
    }

    pub fn encoder() -> Result<Encoder> {
        Encoder::find(&Self::folder()?)?.context(
            "method encoder needs the sentence encoder: get it with `epimotif guidance download`, \
             or choose method learned",
        )
    }

    /// Whether the encoder is asked about an article to which the filter gives these log-odds.
    pub fn is_wanted(log_odds: f32) -> bool {
        OPEN.contains(&log_odds)
    }

    /// What the encoder reads of an article.
    pub fn opening(document: &Document) -> &str {
        &document.text[..document.text.floor_char_boundary(BYTES_READ)]
    }

    /// What to add to the filter's `log_odds`. It is `None` where the encoder is not asked, and
    /// where [`Self::prepare`] fails.
    pub fn log_odds(document: &Document, log_odds: f32) -> Option<f32> {
        static VECTORS: Mutex<Option<FxHashMap<u64, Arc<[f32]>>>> = Mutex::new(None);
        Self::is_wanted(log_odds).then(Self::prepare)?.ok()?;
        let text = Self::opening(document);
        let key = xxh3_64(text.as_bytes());
        let known = VECTORS.lock().get_or_insert_default().get(&key).cloned();
        let vector = known.or_else(|| {
            let mut vectors = ENCODER.get()?.encode(&[text], &Progress::default()).ok()?;
            let vector: Arc<[f32]> = vectors.pop()?.into();
            let mut remembered = VECTORS.lock();
            let remembered = remembered.get_or_insert_default();
            if remembered.len() >= MOST_REMEMBERED {
                remembered.clear();
            }
            remembered.insert(key, vector.clone());
            Some(vector)
        })?;
        Some(SHIPPED.weigh(document.language, &vector))
    }

    pub fn weigh(&self, language: Language, vector: &[f32]) -> f32 {
        dot(self.weights.get(language), vector)
    }

    /// Fits the weights to what `filters` get wrong. Each sample comes with its opening's vector.
    pub fn fit(
        samples: &[(Sample, Vec<f32>)],
        filters: &HeldOut<Filter>,
        encoder: &Encoder,
    ) -> Result<Self> {
        let fit = |without: Option<Language>| {
            let filter = filters.get(without.unwrap_or_default());
            let others = samples.iter().filter(|it| Some(it.0.language) != without);
            let observation = |(sample, vector): &(Sample, Vec<f32>)| Observation {
                features: (0..).zip(vector.iter().copied()).collect(),
                positive: sample.relevant,
                weight: sample.weight,
                offset: filter.log_odds(&sample.features),
            };
            let observations: Vec<Observation> = others.map(observation).collect();
            let Linear(weights) = Linear::fit(&observations, encoder.dimensions(), PENALTY);
            weights.into_iter().map(rounded).collect()
        };
        let probe = encoder.encode(&[PROBE], &Progress::default())?.remove(0);
        Ok(Self {
            probe: probe.into_iter().map(rounded).collect(),
            weights: HeldOut::fit(samples.iter().map(|it| it.0.language), fit),
        })
    }

    pub fn to_toml(&self) -> Result<String> {
        let header =
            "# The weights of method `encoder`, written by `epimotif refit`. See docs/learning.md.";
        Ok(format!("{header}\n\n{}", toml::to_string(self)?))
    }
}

fn dot(weights: &[f64], vector: &[f32]) -> f32 {
    let terms = weights.iter().zip(vector);
    terms.map(|(weight, value)| *weight as f32 * value).sum()
}
