//! Finding articles by their state and by their text.
//!
//! A search finds any substring in any script, which an index of words cannot do for Chinese or Thai.
//! It reads the texts, but only of the articles whose [`signature`] allows a match.

mod days;
mod query;
mod scan;
mod signature;

pub use days::{newest_day, parse_days};
pub use query::{Query, State};
pub use scan::{index, search};
