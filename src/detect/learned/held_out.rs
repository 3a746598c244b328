//! Weights that are fitted once on all languages, and once without each of them.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::corpus::Language;

/// It never answers for a language with weights that saw a label in that language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldOut<W> {
    all: W,
    without: BTreeMap<Language, W>,
}

impl<W: Send> HeldOut<W> {
    /// `fit` is given the language to leave out.
    pub fn fit(
        languages: impl IntoIterator<Item = Language>,
        fit: impl Fn(Option<Language>) -> W + Sync,
    ) -> Self {
        let languages = BTreeSet::from_iter(languages).into_par_iter();
        Self {
            without: languages.map(|it| (it, fit(Some(it)))).collect(),
            all: fit(None),
        }
    }

    /// The same weights for every language.
    pub fn for_all(weights: W) -> Self {
        Self {
            all: weights,
            without: BTreeMap::new(),
        }
    }

    pub fn get(&self, language: Language) -> &W {
        self.without.get(&language).unwrap_or(&self.all)
    }

    pub fn iter(&self) -> impl Iterator<Item = &W> {
        std::iter::once(&self.all).chain(self.without.values())
    }
}

/// Rounding lets a refit on another machine write the same file.
pub fn rounded(weight: f32) -> f64 {
    (f64::from(weight) * 100.0).round() / 100.0 + 0.0
}
