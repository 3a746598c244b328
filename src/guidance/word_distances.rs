//! The paper's two ways to compare texts through the vectors of their words: the cosine of
//! smooth-inverse-frequency means, and Word Mover's Distance.

use ndarray::{Array1, Array2, ArrayView1};

use super::algebra::{take_leading_eigenvector, unit};
use super::space::Excerpt;
use super::transport::earth_movers_distance;
use crate::lexicon::stop_words::content_words;
use crate::vectors::WordVectors;

/// Smooth inverse frequency (Arora, Liang and Ma, 2017): a mean in which common words count for
/// little, less the direction that all texts share.
pub struct Sif {
    common: Array1<f32>,
}

impl Sif {
    const SMOOTHING: f64 = 1e-3;
    /// With fewer sentences than this, what they share is their subject, not their grammar.
    const FEWEST_SENTENCES: usize = 20;
    const MOST_SENTENCES: usize = 5000;

    pub fn fit(vectors: &WordVectors, texts: &[Excerpt]) -> Self {
        let sentences: Vec<Excerpt> = texts.iter().flat_map(Excerpt::each_sentence).collect();
        let mut means = Array2::zeros((0, vectors.dimensions()));
        for sentence in sentences
            .iter()
            .step_by(sentences.len() / Self::MOST_SENTENCES + 1)
        {
            means
                .push_row(Self::mean(vectors, sentence).view())
                .expect("one width");
        }
        let common = match means.nrows() < Self::FEWEST_SENTENCES {
            true => Array1::zeros(vectors.dimensions()),
            false => take_leading_eigenvector(&mut means.t().dot(&means).mapv(f64::from))
                .mapv(|x| x as f32),
        };
        Self { common }
    }

    /// A vector of length one, or `None` if no word of the text has a vector.
    pub fn embed(&self, vectors: &WordVectors, text: &Excerpt) -> Option<Array1<f32>> {
        let mut mean = Self::mean(vectors, text);
        let along = mean.dot(&self.common);
        mean.scaled_add(-along, &self.common);
        unit(mean)
    }

    fn mean(vectors: &WordVectors, text: &Excerpt) -> Array1<f32> {
        let (mut sum, mut words) = (Array1::zeros(vectors.dimensions()), 0_f32);
        for (word, vector) in known_words(vectors, text) {
            // Published files give no counts but are in order of them, and Zipf's law does the rest.
            let by_rank = || Some(0.1 / (vectors.rank(word)? + 1) as f64);
            let share = vectors.frequency(word).or_else(by_rank).unwrap_or(0.0);
            sum.scaled_add(
                (Self::SMOOTHING / (Self::SMOOTHING + share)) as f32,
                &vector,
            );
            words += 1.0;
        }
        sum / words.max(1.0)
    }
}

/// A text as Word Mover's Distance sees it: its distinct words as points at distance one from the
/// origin, and how often each occurs.
pub struct Cloud {
    points: Array2<f64>,
    counts: Vec<u32>,
}

impl Cloud {
    /// The solver's time grows with the cube of this. A longer text keeps its commonest words.
    const MOST_WORDS: usize = 500;

    /// `None` if no word of the text has a vector.
    pub fn of(vectors: &WordVectors, text: &Excerpt) -> Option<Self> {
        let mut words: Vec<_> = known_words(vectors, text)
            .map(|(word, vector)| (vectors.rank(word), vector))
            .collect();
        words.sort_by_key(|word| word.0);
        let mut distinct: Vec<_> = words.chunk_by(|a, b| a.0 == b.0).collect();
        distinct.sort_by_key(|same| std::cmp::Reverse(same.len()));
        let mut cloud = Self {
            points: Array2::zeros((0, vectors.dimensions())),
            counts: Vec::new(),
        };
        for same in distinct.into_iter().take(Self::MOST_WORDS) {
            let point = same[0].1.mapv(f64::from);
            let length = point.dot(&point).sqrt();
            if length.is_normal() {
                cloud
                    .points
                    .push_row((point / length).view())
                    .expect("one width");
                cloud.counts.push(same.len() as u32);
            }
        }
        (!cloud.counts.is_empty()).then_some(cloud)
    }

    /// Word Mover's Distance (Kusner and others, 2015), from 0 to 2.
    pub fn distance(&self, other: &Self) -> f64 {
        let cosines = self.points.dot(&other.points.t());
        let costs: Vec<f64> = cosines
            .iter()
            .map(|cosine| (2.0 - 2.0 * cosine).max(0.0).sqrt())
            .collect();
        earth_movers_distance(&self.counts, &other.counts, &costs)
    }
}

fn known_words<'a>(
    vectors: &'a WordVectors,
    text: &'a Excerpt,
) -> impl Iterator<Item = (&'a str, ArrayView1<'a, f32>)> {
    let words = text
        .sentences
        .iter()
        .flat_map(|sentence| content_words(sentence, text.language));
    words.filter_map(|word| Some((word, vectors.get(word)?.into())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Language;

    #[test]
    fn sif_discounts_common_words_and_removes_the_shared_direction() {
        let words = ["report", "cholera", "measles"].map(String::from).to_vec();
        let vectors = WordVectors::new(words, 2, vec![1.0, 0.0, 0.0, 1.0, 0.0, -1.0]);
        let text = |sentence, times| Excerpt {
            sentences: vec![sentence; times],
            language: Language::ENGLISH,
        };
        let embed = |sif: Sif| sif.embed(&vectors, &text("The cholera report", 1)).unwrap();

        // The first word is taken to be a tenth of all text, and the second a twentieth.
        let plain = embed(Sif::fit(&vectors, &[]));
        assert!(
            (plain[1] / plain[0] - 0.101 / 0.051).abs() < 1e-4,
            "{plain}"
        );

        let fitted = embed(Sif::fit(
            &vectors,
            &[text("report", 30), text("measles", 1)],
        ));
        assert!(fitted[0].abs() < 1e-4 && fitted[1] > 0.999, "{fitted}");
    }
}
