//! Sentence patterns: how a disease spreads and what is being done.
//!
//! This is the incremental method of Valentin et al. An expert takes patterns from a few seed
//! sentences, word vectors propose variants of their terms, the expert reviews those, and then
//! relaxes each pattern's structure. A [`PatternSet`] holds all four [`Step`]s at once.

mod conllu;
mod edit;
mod evaluate;
mod expand;
mod file;
mod grammar;
mod library;
mod matcher;
mod pattern;
mod phrases;
mod pool;
mod search;
mod seed;
mod sentence;
mod set;
mod setup;
mod slots;
mod tagger;

pub use conllu::Parses;
pub use edit::{Decision, PatternEdit};
pub use evaluate::{Scores, StepScore, Trial, Votes};
pub use expand::{NEAREST_WORDS, nearest_words};
pub use grammar::{Grammar, ParseCache};
pub use library::Library;
pub use matcher::{Match, Matcher};
pub use pattern::{Part, Pattern, Structure, Tag, Wording, term_name};
pub use pool::Pool;
pub use search::NEAR;
pub use seed::{Piece, Seed};
pub use sentence::Sentence;
pub use set::{ClassPatterns, PatternSet, Standing, Step};
pub use setup::Setup;
pub use slots::{Slot, Slots};
pub use tagger::{Passage, Tagged, Tagger};
