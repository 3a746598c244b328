//! Sentence patterns: how a disease spreads and what is being done.
//!
//! This is the incremental method of Valentin et al. An expert takes patterns from a few seed
//! sentences, word vectors propose variants of their terms, the expert reviews those, and then
//! relaxes each pattern's structure. A [`PatternSet`] holds all four [`Step`]s at once.

mod conllu;
mod decisions;
mod edit;
mod evaluate;
mod expand;
mod file;
mod grammar;
mod library;
mod matching;
mod pattern;
mod pool;
mod seed;
mod sentences;
mod set;
mod setup;
mod tagger;
mod word_vectors;

pub use conllu::Parses;
pub use decisions::{PatternsRevision, decide, patterns_revision, uses_starter};
pub use edit::{Decision, PatternEdit};
pub use evaluate::{Scores, StepScore, Trial, Votes};
pub use expand::{NEAREST_WORDS, nearest_words};
pub use grammar::{Grammar, ParseCache};
pub use library::Library;
pub use matching::{Match, Matcher, NEAR, Sentence, Slot, Slots};
pub use pattern::{Part, Pattern, Structure, Tag, Wording, term_name};
pub use pool::Pool;
pub use seed::{Piece, Seed};
pub use sentences::{
    Gathered, KeySentence, gather_sentences, key_sentences, label_sentence, sentence_labels,
};
pub use set::{ClassPatterns, PatternSet, Standing, Step};
pub use setup::Setup;
pub use tagger::{Passage, Tagged, Tagger};
pub use word_vectors::{gather_text, word_vectors};
