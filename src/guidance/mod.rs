//! Trusted guidance beside the news, after Pal and others (2020): summarise an article and a
//! guideline, compare the two, and offer the guideline if the score reaches a threshold that
//! people's judgements have chosen.
//!
//! [`Matcher`] ranks a set of guidelines for articles, [`Feedback`] decides which to offer, and
//! [`Pairs`] scores and evaluates a table of pairs.

mod algebra;
mod encoded;
mod evaluate;
mod feedback;
mod guidelines;
mod judgements;
mod languages;
mod matcher;
mod ngrams;
mod pair_table;
mod pairs;
mod pipeline;
mod space;
mod subject;
mod summary;
mod transport;
mod word_distances;

pub use encoded::{CachedEncoder, VectorStore};
pub use evaluate::{Evaluation, Outcome, Tested};
pub use feedback::{Calibration, Feedback, Votes};
pub use guidelines::{
    GuidelineReport, add_demo_guidelines, add_guidelines, guidelines, read_guidelines,
    remove_guidelines,
};
pub use judgements::{
    JudgedPair, Judgement, feedback, guidance_revision, judge_pair, judged_pairs, own_judgement,
    pairs, pipeline, resources, set_pipeline, votes_on_pairs,
};
pub use matcher::{Candidate, Echo, Matcher, Ranking};
pub use pair_table::PairColumns;
pub use pairs::{PairScore, Pairs};
pub use pipeline::{Digest, Pipeline};
pub use space::{Comparison, NEEDS_ENCODER, Resources};
pub use subject::Subject;
pub use summary::Summariser;

/// Advice from a trusted source. It is read as an article is, with a title, a source and a link.
pub type Guideline = crate::corpus::Document;
