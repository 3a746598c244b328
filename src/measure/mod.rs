//! Counts, curves, intervals and agreement, as plain functions.

mod unread;

pub use unread::{Read, Stratum, Unread};
mod agreement;
mod chart;
mod counts;
mod curve;
mod draws;
mod gold;
mod interval;
mod roc;

pub use agreement::{Agreement, PairAgreement};
pub use chart::{Chart, Trace, svg};
pub use counts::{Counts, Figure, Outcome, printed};
pub use curve::Curve;
pub use draws::{DRAW_EVERY, lot, thinnest};
pub use gold::{Gold, agreed_fields, majority};
pub use interval::Interval;
pub use roc::{Rates, Roc};
mod coverage;
mod replay;
pub use coverage::Coverage;
pub use replay::{Effort, Replay, Savings, Simulation};
