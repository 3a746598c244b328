//! A table of word vectors, and the search for a word's nearest neighbours.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::arithmetic::dot;
use crate::text::fold;

/// Words and their vectors, the commonest word first.
#[derive(Debug, Clone)]
pub struct WordVectors {
    words: Vec<String>,
    /// Each word as written, and each folded spelling that no word has taken.
    rows: FxHashMap<String, u32>,
    dimensions: usize,
    values: Vec<f32>,
    lengths: Vec<f32>,
    /// How often each word occurred in the training text; empty when unknown.
    counts: Vec<u64>,
    total: u64,
}

/// A word near another, with the cosine between the two.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour<'a> {
    pub word: &'a str,
    pub cosine: f32,
}

impl WordVectors {
    /// `values` holds `dimensions` numbers for each word in turn.
    pub fn new(words: Vec<String>, dimensions: usize, values: Vec<f32>) -> Self {
        assert!(dimensions > 0 && values.len() == words.len() * dimensions);
        let mut rows = FxHashMap::default();
        for (row, word) in words.iter().enumerate() {
            rows.entry(word.clone()).or_insert(row as u32);
        }
        for (row, word) in words.iter().enumerate() {
            rows.entry(fold(word)).or_insert(row as u32);
        }
        let lengths = values
            .chunks(dimensions)
            .map(|v| dot(v, v).sqrt())
            .collect();
        Self {
            words,
            rows,
            dimensions,
            values,
            lengths,
            counts: Vec::new(),
            total: 0,
        }
    }

    /// Records how often words occurred in the training text.
    pub(super) fn set_counts<'a>(&mut self, counts: impl Iterator<Item = (&'a str, u64)>) {
        self.counts = vec![0; self.words.len()];
        self.total = 0;
        for (word, count) in counts {
            self.total = self.total.saturating_add(count);
            if let Some(&row) = self.rows.get(word) {
                self.counts[row as usize] = self.counts[row as usize].max(count);
            }
        }
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// A sentence of warning, if they are known to have been learnt from too little text.
    pub fn caveat(&self) -> Option<String> {
        const ENOUGH: u64 = 500_000;
        (1..ENOUGH).contains(&self.total).then(|| {
            format!("The corpus is too small to trust the nearest words: it has {} words, and needs about a million.", self.total)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[f32])> {
        let words = self.words.iter().map(String::as_str);
        words.zip(self.values.chunks(self.dimensions))
    }

    /// The word's place in the table, from 0, whatever its case and accents.
    /// Published files list words by falling frequency, so this stands in for it.
    pub fn rank(&self, word: &str) -> Option<usize> {
        let row = self.rows.get(word);
        let row = row.or_else(|| self.rows.get(&word.to_lowercase()));
        Some(*row.or_else(|| self.rows.get(&fold(word)))? as usize)
    }

    pub fn get(&self, word: &str) -> Option<&[f32]> {
        Some(self.vector(self.rank(word)?))
    }

    /// How often the word occurred in the training text, where that is known.
    pub fn count(&self, word: &str) -> Option<u64> {
        self.counts
            .get(self.rank(word)?)
            .copied()
            .filter(|&count| count > 0)
    }

    /// The word's share of the training text, where that is known.
    pub fn frequency(&self, word: &str) -> Option<f64> {
        Some(self.count(word)? as f64 / self.total as f64)
    }

    /// The `k` words with the highest cosine to `word`, or `None` if it has no vector.
    ///
    /// Forms that were trained as one word ("cull", "culled") share a vector, and count once.
    pub fn nearest(&self, word: &str, k: usize) -> Option<Vec<Neighbour<'_>>> {
        let own = self.rank(word)?;
        let query = self.vector(own);
        let mut scored: Vec<(f32, usize)> = (0..self.len())
            .into_par_iter()
            .with_min_len(20_000)
            .map(|row| {
                (
                    dot(query, self.vector(row)) / self.lengths[own] / self.lengths[row],
                    row,
                )
            })
            .filter(|(cosine, _)| cosine.is_finite())
            .collect();
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        scored.dedup_by(|a, b| a.0 == b.0 && self.vector(a.1) == self.vector(b.1));
        let others = scored
            .into_iter()
            .filter(|&(_, row)| self.vector(row) != query);
        let neighbours = others.map(|(cosine, row)| Neighbour {
            word: &self.words[row],
            cosine,
        });
        Some(neighbours.take(k).collect())
    }

    fn vector(&self, row: usize) -> &[f32] {
        &self.values[row * self.dimensions..][..self.dimensions]
    }
}
