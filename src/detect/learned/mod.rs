//! The calibrated score of methods `learned` and `encoder`.
//!
//! The [`Filter`] is a logistic regression over features that mean the same in every language, so
//! its shipped weights work where nothing has been labelled. A language that it was fitted on is
//! scored by weights that were fitted without that language. Method `encoder` adds the [`Meaning`]
//! of the opening, and a workspace adds the [`Wording`] that its own labels teach.

mod evidence;
mod features;
mod filter;
mod held_out;
mod linear;
mod meaning;
mod reasons;
pub mod scale;
mod wording;

pub(super) use evidence::Evidence;
pub use features::{Features, Ground};
pub use filter::{Filter, Sample};
pub use held_out::HeldOut;
pub(super) use held_out::rounded;
pub use linear::{Choice, Linear, Observation, probability};
pub use meaning::Meaning;
pub use reasons::Reason;
pub use wording::{Example, FOLDS, FixedWording, Wording};
