//! From articles to outbreaks: events and their timelines.
//!
//! Each flagged or confirmed article gives a [`Report`]. [`group`] joins those of one disease and
//! place, whatever their language, into an [`Outbreak`], which the user knows as an event.

mod collect;
mod describe;
mod details;
mod excerpts;
mod filter;
mod order;
mod outbreak;
mod report;
mod timeline;
mod trend;
mod unique;
mod write;

pub use collect::{EventIndex, Grouping, Outbreaks, unique_events};
pub use details::{Excerpt, Mark, MarkedText, Note, OutbreakDetails};
pub use excerpts::{details, write_report};
pub use filter::Filter;
pub use order::Order;
pub use outbreak::{Lead, Outbreak, Period, SILENCE, group};
pub use report::{Concept, Publisher, Report, Subject};
pub use timeline::Timeline;
pub use trend::Status;
pub use unique::{Found, UniqueEvents, by_unique_event};
pub use write::{Page, write_csv, write_html, write_jsonl};
