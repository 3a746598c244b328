//! What the commands read and write.

mod asides;
mod countries;
mod counts;
mod days;
mod detect;
mod evaluate;
mod events;
mod exports;
pub mod feed_server;
mod feeds;
mod files;
mod formats;
mod hosts;
mod lexicon_files;
mod measures;
mod mornings;
pub mod patterns;
mod places;
mod publishing;
mod reports;
mod shell;
mod towns;
mod tracking;
pub mod whole_events;
mod wikidata;
