//! From articles to outbreaks: events, their curves, and what people have decided on them.
//!
//! Each flagged or confirmed article gives a [`Report`]. [`group`] joins those of one disease and
//! place, whatever their language, into an [`Outbreak`], which the user knows as an event. The
//! [`tracking`] module then applies people's decisions, and tells what has changed.

mod attention;
mod collect;
mod curve;
mod describe;
mod details;
mod excerpts;
mod filter;
mod order;
mod outbreak;
mod report;
mod timeline;
pub mod tracking;
mod trend;
mod unique;
mod wider;
pub mod world;
mod write;

pub use attention::Reason;
pub use collect::{EventIndex, Grouping, Outbreaks, unique_events};
pub use curve::{Curves, Measure, Point};
pub use details::{Excerpt, Mark, MarkedText, Note, OutbreakDetails};
pub use excerpts::{Evidence, details, evidence};
pub use filter::Filter;
pub use order::Order;
pub use outbreak::{Lead, Outbreak, Period, SILENCE, group};
pub use report::{Concept, Publisher, Report, Subject, Topic};
pub use timeline::Timeline;
pub use trend::Status;
pub use unique::{Found, UniqueEvents, by_unique_event};
pub use write::{Bulletin, as_json, write_atom, write_csv, write_geojson, write_jsonl};
