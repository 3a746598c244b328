//! Live news: RSS and Atom feeds, and the pages that their entries link to.
//!
//! A feed is read in two steps. Its new entries are first stored as waiting, in the same write
//! as the validators that make the next request conditional. Then each is fetched and becomes an
//! article. So a fetch can be killed at any point, and the next one neither loses nor doubles.

mod address;
mod answer;
mod client;
mod feed;
mod fetch;
mod list;
pub mod opml;
mod report;
mod state;

pub use feed::{Feed, parse_period};
pub use fetch::{FeedStore, FetchOptions, fetch};
pub use list::{add_feeds, feeds, remove_feed, replace_feed};
pub use report::{FeedReport, FetchReport, Outcome};
pub use state::FeedState;
#[cfg(test)]
mod tests;
