//! The four ways to compare two texts, behind one interface: embed each, then score the two.

use std::sync::Arc;

use anyhow::{Context, Result};
use ndarray::Array1;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::encoded::CachedEncoder;
use super::ngrams::{Profile, Rarity};
use super::word_distances::{Cloud, Sif};
use crate::corpus::Language;
use crate::lexicon::Lexicons;
use crate::named::Named;
use crate::progress::Progress;
use crate::vectors::WordVectors;

/// What to tell someone whose texts are in two languages.
pub const NEEDS_ENCODER: &str =
    "comparing two languages needs the sentence encoder: run `epimotif guidance download` (480 MB)";

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Comparison {
    #[default]
    Ngrams,
    Sif,
    Wmd,
    Encoder,
}

impl Named for Comparison {
    #[rustfmt::skip]
    fn all() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::Ngrams, "ngrams", "Cosine of character n-gram TF-IDF"),
            (Self::Sif, "sif", "Cosine of smooth-inverse-frequency means of word vectors"),
            (Self::Wmd, "wmd", "Word Mover's Distance over word vectors"),
            (Self::Encoder, "encoder", "Cosine of multilingual sentence vectors"),
        ]
    }
}

impl Comparison {
    pub fn uses_word_vectors(self) -> bool {
        matches!(self, Self::Sif | Self::Wmd)
    }

    /// The score of texts that have nothing in common. The highest is always one.
    pub fn lowest_score(self) -> f64 {
        match self {
            Self::Ngrams | Self::Wmd => 0.0,
            Self::Sif | Self::Encoder => -1.0,
        }
    }

    /// The threshold until people have judged enough pairs to choose one. Any two texts on health
    /// share some words, so it takes more of them where no disease is shared.
    pub fn starting_threshold(self, same_disease: bool) -> f64 {
        let (with, without) = match self {
            Self::Ngrams => (0.1, 0.2),
            // Each set of word vectors has a scale of its own, so only the disease can be trusted.
            Self::Sif | Self::Wmd => (0.0, 1.0),
            Self::Encoder => (0.4, 0.6),
        };
        if same_disease { with } else { without }
    }
}

/// What comparing may draw on.
#[derive(Clone)]
pub struct Resources {
    pub lexicons: Lexicons,
    pub word_vectors: Option<Arc<WordVectors>>,
    pub encoder: Option<Arc<CachedEncoder>>,
}

/// The sentences that stand for a text.
pub struct Excerpt<'a> {
    pub sentences: Vec<&'a str>,
    pub language: Language,
}

impl Excerpt<'_> {
    pub fn each_sentence(&self) -> impl Iterator<Item = Self> {
        let alone = |&sentence| Self {
            sentences: vec![sentence],
            language: self.language,
        };
        self.sentences.iter().map(alone)
    }
}

pub enum Space {
    Ngrams(Rarity),
    Sif(Arc<WordVectors>, Sif),
    Wmd(Arc<WordVectors>),
    Encoder(Arc<CachedEncoder>),
}

pub enum Embedding {
    Profile(Profile),
    Direction(Array1<f32>),
    Cloud(Cloud),
    /// The text has no word that the space knows.
    Empty,
}

impl Space {
    /// `background` shows which n-grams are rare, and what all texts have in common.
    pub fn fit(
        comparison: Comparison,
        resources: &Resources,
        background: &[Excerpt],
    ) -> Result<Self> {
        let vectors = || {
            resources.word_vectors.clone().with_context(|| {
                format!(
                    "{} needs word vectors: make some with `epimotif vectors train`, or name a \
                     word2vec or GloVe file with --vectors",
                    comparison.name()
                )
            })
        };
        Ok(match comparison {
            Comparison::Ngrams => Self::Ngrams(Rarity::of(background)),
            Comparison::Sif => Self::Sif(vectors()?, Sif::fit(&*vectors()?, background)),
            Comparison::Wmd => Self::Wmd(vectors()?),
            Comparison::Encoder => Self::Encoder(resources.encoder.clone().context(
                "the sentence encoder is not here: run `epimotif guidance download` (480 MB), or \
                 name its folder with --model",
            )?),
        })
    }

    pub fn embed(&self, texts: &[Excerpt], progress: &Progress) -> Result<Vec<Embedding>> {
        let each = |embed: &(dyn Fn(&Excerpt) -> Option<Embedding> + Sync)| {
            texts
                .par_iter()
                .map(|text| embed(text).unwrap_or(Embedding::Empty))
                .collect()
        };
        Ok(match self {
            Self::Ngrams(rarity) => each(&|text| Some(Embedding::Profile(rarity.profile(text)))),
            Self::Sif(vectors, sif) => {
                each(&|text| sif.embed(vectors, text).map(Embedding::Direction))
            }
            Self::Wmd(vectors) => each(&|text| Cloud::of(vectors, text).map(Embedding::Cloud)),
            Self::Encoder(encoder) => (encoder.embed(texts, progress)?.into_iter())
                .map(|mean| mean.map_or(Embedding::Empty, Embedding::Direction))
                .collect(),
        })
    }
}

impl Comparison {
    /// Higher is closer. Both embeddings come from this comparison's space.
    pub(super) fn score(self, a: &Embedding, b: &Embedding) -> f64 {
        let score = match (a, b) {
            (Embedding::Profile(a), Embedding::Profile(b)) => f64::from(a.cosine(b)),
            (Embedding::Direction(a), Embedding::Direction(b)) => f64::from(a.dot(b)),
            (Embedding::Cloud(a), Embedding::Cloud(b)) => 1.0 - a.distance(b) / 2.0,
            _ => self.lowest_score(),
        };
        // The digits past the sixth are rounding, and would split ties.
        ((score * 1e6).round() / 1e6).clamp(self.lowest_score(), 1.0)
    }
}
