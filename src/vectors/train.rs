//! word2vec: continuous bag of words with negative sampling (Mikolov et al., 2013).
//!
//! The settings that the paper leaves unsaid are gensim's defaults. Threads share one model. The
//! original lets their writes race; here each row has a lock, which is seldom contended and costs
//! little beside the arithmetic on it.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::arithmetic::{add_scaled, dot};
use super::{TrainingText, WordVectors};
use crate::progress::Progress;

const FIRST_RATE: f32 = 0.025;
const LAST_RATE: f32 = 0.0001;
const NEGATIVES: usize = 5;
/// Words with more than about this share of the text are skipped some of the time.
const COMMON: f64 = 1e-3;
/// A thread takes this many runs of words at a time.
const BATCH: usize = 64;

#[derive(Debug, Clone)]
pub struct TrainOptions {
    /// Numbers in each word's vector.
    pub dimensions: u16,
    /// Words of context on each side.
    pub window: u16,
    /// Leave out words that occur fewer times than this.
    pub min_count: u64,
    /// Passes over the text.
    pub epochs: Option<u16>,
    /// Threads; with 1, the same seed gives the same vectors.
    pub threads: Option<u16>,
    /// Seed of the random numbers.
    pub seed: u64,
}

impl Default for TrainOptions {
    fn default() -> Self {
        Self {
            dimensions: 300,
            window: 5,
            min_count: 10,
            epochs: None,
            threads: None,
            seed: 1,
        }
    }
}

impl TrainOptions {
    /// Five passes suit the paper's 33 million words, but leave a small corpus's rarer words close
    /// to where they started.
    pub fn epochs_for(&self, words: u64) -> u16 {
        self.epochs
            .unwrap_or((30_000_000 / words.max(1)).clamp(5, 30) as u16)
    }
}

impl WordVectors {
    pub fn train(text: &TrainingText, options: &TrainOptions, progress: &Progress) -> Result<Self> {
        let model = Model::new(text, options);
        ensure!(
            model.input.len() >= 2,
            "too little text to learn word vectors from: of its {} words, fewer than two occur {} \
             times; add articles, or lower --min-count",
            text.words(),
            options.min_count,
        );
        let epochs = options.epochs_for(text.words());
        let total = text.words() * u64::from(epochs);
        progress.set_task("Learning word vectors");
        progress.set_total(total);

        let batches: Vec<_> = text.runs.chunks(BATCH).collect();
        let (next, seen) = (AtomicUsize::new(0), AtomicU64::new(0));
        let work = |thread: usize| {
            let mut rng = Rng::with_seed(options.seed.wrapping_add(1 + thread as u64));
            while progress.check().is_ok() {
                let batch = next.fetch_add(1, Relaxed);
                if batch >= batches.len() * usize::from(epochs) {
                    break;
                }
                let batch = batches[batch % batches.len()];
                let words = batch.iter().map(|run| run.len() as u64).sum();
                let done = seen.fetch_add(words, Relaxed) as f32 / total as f32;
                model.learn(
                    batch,
                    FIRST_RATE + (LAST_RATE - FIRST_RATE) * done,
                    &mut rng,
                );
                progress.advance(words);
            }
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        std::thread::scope(|scope| {
            for thread in 0..options.threads.map_or(cores, usize::from) {
                scope.spawn(move || work(thread));
            }
        });
        progress.check()?;
        Ok(model.into_vectors(text))
    }
}

/// On a cache line of its own, so that threads on neighbouring rows do not slow each other.
#[repr(align(64))]
struct Row(Mutex<Box<[f32]>>);

impl Row {
    fn lock(&self) -> MutexGuard<'_, Box<[f32]>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Model {
    dimensions: usize,
    window: usize,
    /// For each family of the text: its row and the chance that an occurrence is used.
    rows: Vec<Option<(usize, f32)>>,
    input: Vec<Row>,
    output: Vec<Row>,
    /// Rows, each as often as its count to the power 3/4 asks.
    noise: Vec<u32>,
}

impl Model {
    fn new(text: &TrainingText, options: &TrainOptions) -> Self {
        let dimensions = usize::from(options.dimensions);
        let kept = || {
            text.family_counts
                .iter()
                .filter(|&&count| count >= options.min_count)
        };
        let weight = |count: u64| (count as f64).powf(0.75);
        let common = COMMON * kept().sum::<u64>() as f64;
        let slots = 32.0 * kept().count() as f64 / kept().map(|&count| weight(count)).sum::<f64>();

        let mut rng = Rng::with_seed(options.seed);
        let (mut input, mut output, mut noise) = (Vec::new(), Vec::new(), Vec::new());
        let mut add_row = |count: u64| {
            let row = input.len();
            let start = (0..dimensions).map(|_| (rng.f32() * 2.0 - 1.0) / dimensions as f32);
            input.push(Row(Mutex::new(start.collect())));
            output.push(Row(Mutex::new(vec![0.0; dimensions].into())));
            let share = (weight(count) * slots).round().max(1.0);
            noise.extend(std::iter::repeat_n(row as u32, share as usize));
            let rarity = common / count as f64;
            (row, (rarity.sqrt() + rarity) as f32)
        };
        let counts = text.family_counts.iter();
        let rows = counts
            .map(|&n| (n >= options.min_count).then(|| add_row(n)))
            .collect();
        Self {
            dimensions,
            window: options.window.into(),
            rows,
            input,
            output,
            noise,
        }
    }

    /// The same arithmetic, and so the same result, with wider registers where there are any.
    fn learn(&self, runs: &[Vec<u32>], rate: f32, rng: &mut Rng) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the one feature that the function asks for.
            return unsafe { self.learn_with_avx2(runs, rate, rng) };
        }
        self.learn_anywhere(runs, rate, rng);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn learn_with_avx2(&self, runs: &[Vec<u32>], rate: f32, rng: &mut Rng) {
        self.learn_anywhere(runs, rate, rng);
    }

    #[inline(always)]
    fn learn_anywhere(&self, runs: &[Vec<u32>], rate: f32, rng: &mut Rng) {
        let mut mean = vec![0.0; self.dimensions];
        let mut correction = vec![0.0; self.dimensions];
        for run in runs {
            let run: Vec<usize> = (run.iter())
                .filter_map(|&family| self.rows[family as usize])
                .filter_map(|(row, chance)| (rng.f32() < chance).then_some(row))
                .collect();
            for (at, &word) in run.iter().enumerate() {
                let reach = rng.usize(1..=self.window);
                let before = &run[at.saturating_sub(reach)..at];
                let after = &run[at + 1..run.len().min(at + 1 + reach)];
                let share = 1.0 / (before.len() + after.len()).max(1) as f32;
                mean.fill(0.0);
                for &row in before.iter().chain(after) {
                    add_scaled(&mut mean, share, &self.input[row].lock());
                }

                correction.fill(0.0);
                let noise = (0..NEGATIVES).map(|_| self.noise[rng.usize(..self.noise.len())]);
                let wrong = noise
                    .map(|row| (row as usize, 0.0))
                    .filter(|&(row, _)| row != word);
                for (row, truth) in [(word, 1.0)].into_iter().chain(wrong) {
                    let mut output = self.output[row].lock();
                    let step = rate * (truth - 1.0 / (1.0 + (-dot(&mean, &output)).exp()));
                    // A settled prediction has nothing to teach, and most of them are.
                    if step.abs() > rate * 0.002 {
                        add_scaled(&mut correction, step, &output);
                        add_scaled(&mut output, step, &mean);
                    }
                }
                for &row in before.iter().chain(after) {
                    add_scaled(&mut self.input[row].lock(), 1.0, &correction);
                }
            }
        }
    }

    /// Every form of a family is listed, so that a reader of the file needs no stemmer.
    fn into_vectors(self, text: &TrainingText) -> WordVectors {
        let mut forms: Vec<_> = text.forms.iter().collect();
        forms.sort_by_key(|&(word, form)| (std::cmp::Reverse(form.count), word));
        let (mut words, mut values) = (Vec::new(), Vec::new());
        for &(word, form) in &forms {
            if let Some((row, _)) = self.rows[form.family as usize] {
                words.push(word.clone());
                values.extend_from_slice(&self.input[row].lock());
            }
        }
        let mut vectors = WordVectors::new(words, self.dimensions, values);
        vectors.set_counts(forms.iter().map(|(word, form)| (word.as_str(), form.count)));
        vectors
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Language;

    fn options() -> TrainOptions {
        TrainOptions {
            dimensions: 16,
            epochs: Some(30),
            threads: Some(1),
            ..Default::default()
        }
    }

    fn text() -> TrainingText {
        let mut text = TrainingText::default();
        for round in 0..400 {
            let (cause, kill) = [("source", "culled"), ("origin", "destroyed")][round % 2];
            let line = format!("trace unknown {cause} of infection\nvets {kill} every sick hen");
            text.add(&line, Language::ENGLISH);
        }
        text.add("cull", Language::ENGLISH);
        text
    }

    #[test]
    fn words_in_the_same_contexts_become_neighbours_and_forms_share_a_vector() {
        let vectors = WordVectors::train(&text(), &options(), &Progress::default()).unwrap();
        assert_eq!(vectors.nearest("source", 1).unwrap()[0].word, "origin");
        assert_eq!(vectors.nearest("cull", 1).unwrap()[0].word, "destroyed");
        assert_eq!(vectors.count("vets"), Some(400));
    }

    #[test]
    fn too_little_text_is_an_error() {
        let result = WordVectors::train(&TrainingText::default(), &options(), &Progress::default());
        assert!(result.unwrap_err().to_string().contains("--min-count"));
    }
}
