//! Pairs of an article and a guideline, scored each by itself. A text that is in many pairs is
//! summarised and embedded once.

use anyhow::Result;
use ndarray::{Array2, Axis};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::space::Space;
use super::{Comparison, Digest, Pipeline, Resources, Votes, languages};
use crate::corpus::{Document, Language};
use crate::named::Named;
use crate::progress::Progress;
use crate::vectors::{TrainOptions, TrainingText, WordVectors};

#[derive(Default)]
pub struct Pairs {
    pub(super) texts: Vec<Document>,
    pub(super) pairs: Vec<Pair>,
    /// Without that, a pair that comes twice is a repeated row and no second opinion.
    pub names_judges: bool,
    places: FxHashMap<(u128, Language), usize>,
}

/// Two places in [`Pairs::texts`].
pub(super) struct Pair {
    pub article: usize,
    pub guideline: usize,
    pub votes: Votes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairScore {
    /// `None` for texts in two languages, unless the encoder compared them.
    pub score: Option<f64>,
    /// The two are about different diseases, and so get the lowest score whatever their words.
    pub other_disease: bool,
    /// One of the two has no text.
    pub is_blank: bool,
}

impl Pairs {
    /// Adds a pair with people's votes on it.
    pub fn push(&mut self, article: Document, guideline: Document, votes: Votes) {
        let [article, guideline] = [article, guideline].map(|text| {
            let key = (xxh3_128(text.text.as_bytes()), text.language);
            *self.places.entry(key).or_insert_with(|| {
                self.texts.push(text);
                self.texts.len() - 1
            })
        });
        self.pairs.push(Pair {
            article,
            guideline,
            votes,
        });
    }

    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// The article and the guideline of each pair, in order.
    pub fn texts(&self) -> impl Iterator<Item = (&Document, &Document)> {
        self.pairs
            .iter()
            .map(|pair| (&self.texts[pair.article], &self.texts[pair.guideline]))
    }

    pub fn has_two_languages(&self) -> bool {
        self.texts()
            .any(|(article, guideline)| languages::differ(article, guideline))
    }

    /// Word vectors from these texts alone. They are few, so the vectors are short and rare words
    /// are kept; and one thread makes the result the same each time. A small corpus leaves all its
    /// vectors pointing one way, so their mean is taken out.
    pub fn train_word_vectors(&self, progress: &Progress) -> Result<WordVectors> {
        let mut text = TrainingText::default();
        self.texts
            .iter()
            .for_each(|document| text.add(&document.text, document.language));
        let options = TrainOptions {
            dimensions: 100,
            min_count: 1,
            epochs: Some((2_000_000 / text.words().max(1)).clamp(5, 300) as u16),
            threads: Some(1),
            ..TrainOptions::default()
        };
        let vectors = WordVectors::train(&text, &options, progress)?;
        let (words, rows): (Vec<_>, Vec<_>) = vectors
            .iter()
            .map(|(word, row)| (word.to_owned(), row))
            .unzip();
        let mut table = Array2::from_shape_vec((rows.len(), vectors.dimensions()), rows.concat())?;
        table -= &(table.sum_axis(Axis(0)) / words.len() as f32);
        Ok(WordVectors::new(
            words,
            vectors.dimensions(),
            table.into_iter().collect(),
        ))
    }

    /// One comparison scores every pair, so that the scores are on one scale.
    pub fn score(
        &self,
        pipeline: Pipeline,
        resources: &Resources,
        progress: &Progress,
    ) -> Result<Vec<PairScore>> {
        let digests = Digest::all(self.texts.clone(), pipeline, resources);
        self.score_digests(&digests, pipeline.comparison, resources, progress)
    }

    pub(super) fn score_digests(
        &self,
        digests: &[Digest],
        comparison: Comparison,
        resources: &Resources,
        progress: &Progress,
    ) -> Result<Vec<PairScore>> {
        let excerpts: Vec<_> = digests.iter().map(Digest::excerpt).collect();
        let embedded = Space::fit(comparison, resources, &excerpts)?.embed(&excerpts, progress)?;
        progress.set_task(&format!("Comparing by {}", comparison.name()));
        progress.set_total(self.len() as u64);
        let score = |pair: &Pair| {
            progress.check()?;
            progress.advance(1);
            let (article, guideline) = (&digests[pair.article], &digests[pair.guideline]);
            let other_disease = !article.subject.agrees_with(&guideline.subject);
            let comparable = comparison == Comparison::Encoder
                || !languages::differ(&article.document, &guideline.document);
            let score = comparable.then(|| match other_disease {
                true => comparison.lowest_score(),
                false => comparison.score(&embedded[pair.article], &embedded[pair.guideline]),
            });
            Ok(PairScore {
                score,
                other_disease,
                is_blank: article.summary.is_empty() || guideline.summary.is_empty(),
            })
        };
        self.pairs.par_iter().map(score).collect()
    }
}
