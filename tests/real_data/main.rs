//! Figures on other people's corpora, in `../shared/data`: `cargo test --release --test real_data`.

#[path = "../support/mod.rs"]
mod support;

mod accuracy;
mod counts;
mod damage;
mod days;
mod detection;
mod errors;
mod events;
mod files;
mod guidance;
mod kills;
mod learning;
mod news;
mod patterns;
mod places;
mod publishing;
mod reprints;
mod round_trips;
mod tools;
mod towns;
mod whole_events;
