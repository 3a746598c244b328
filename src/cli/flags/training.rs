//! The flags for training word vectors.

use crate::vectors::TrainOptions;

#[derive(Debug, Clone, clap::Args)]
pub struct TrainingFlags {
    /// Numbers in each word's vector
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u16).range(1..=2000))]
    dimensions: u16,
    /// Words of context on each side
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=100))]
    window: u16,
    /// Leave out words that occur fewer times than this
    #[arg(long, default_value_t = 10)]
    min_count: u64,
    /// Passes over the text [default: 5, and up to 30 for a small corpus]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: Option<u16>,
    /// Threads; with 1, the same seed gives the same vectors [default: all cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Seed of the random numbers
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl TrainingFlags {
    pub fn options(&self) -> TrainOptions {
        TrainOptions {
            dimensions: self.dimensions,
            window: self.window,
            min_count: self.min_count,
            epochs: self.epochs,
            threads: self.threads,
            seed: self.seed,
        }
    }
}
