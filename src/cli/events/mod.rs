//! The commands on events: listing them, deciding on one, and the watchlist.

pub mod decide;
pub mod list;
pub mod watchlist;
