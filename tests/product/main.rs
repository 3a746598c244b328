//! The product's behaviour, through its keys and commands. Needs no network and no other data.

#[path = "../support/mod.rs"]
mod support;

mod adjudicating;
mod corrections;
mod curves;
mod damage;
mod detect;
mod durability;
mod errors;
mod evaluate;
mod events;
mod exports;
mod feed_server;
mod feeds;
mod files;
mod formats;
mod guidance;
mod labelling;
mod learning;
mod lexicon_files;
mod manual;
mod merging;
mod model;
mod new_language;
mod old_workspaces;
mod pattern_screens;
mod patterns;
mod places;
mod provenance;
mod queue;
mod reading;
mod reprints;
mod safety;
mod scripts;
mod sentence_labels;
mod team;
mod terminal;
mod wikidata;
