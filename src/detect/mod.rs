//! Finding the disease and the place that an article reports.
//!
//! Every method gives an article one [`Score`], and flags it when that reaches [`Theta`]. So
//! moving θ and drawing a curve are comparisons, never another reading of the text.

mod detection;
mod detector;
pub mod explain;
pub mod extract;
pub mod learned;
mod locate;
pub mod methods;
mod ratio;
mod reading;
mod repeats;
pub mod rules;
mod score;
mod stream;
mod substrings;
#[cfg(test)]
mod tests;
mod theta;
mod tuning;
mod veto;
mod zones;

pub use detection::{Candidate, Detection, Mention, Position};
pub use detector::Detector;
pub use extract::{is_subtype, stated_days};
pub use locate::{Clues, Location, PlaceRule, locate, locate_by_repetition};
pub use methods::{Method, MethodRef};
pub use ratio::Ratio;
pub(crate) use reading::overlap;
pub use reading::{Hit, Reading};
pub use repeats::{Repeat, key_repeats, maximal_repeats};
pub use score::Score;
pub use theta::{Cutoff, Theta};
pub use tuning::Tuning;
pub use veto::Veto;
pub use zones::{Length, Zone, Zones};
