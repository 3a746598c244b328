//! A workbench for finding epidemics in news of any language.
//!
//! A module uses only those above it in this map.
//!
//! | Module | Holds |
//! |---|---|
//! | [`progress`], [`database`], [`output`], [`folders`], [`http`] | How long work reports itself; how and where files are written; how a request is made |
//! | [`text`] | Folding with a map back to the original offsets; words; sentences |
//! | [`corpus`] | Documents and labels, and one reader a format |
//! | [`lexicon`] | Diseases as concepts with names in each language; places; sources |
//! | [`reprint`] | Whether two articles are one story, so that one verdict holds for both |
//! | [`detect`] | Zones, motifs, matching, locating, explaining, the learned filter |
//! | [`measure`] | Counts, curves, intervals, agreement: plain functions |
//! | [`events`] | Grouping into events, timelines, feeds |
//! | [`vectors`] | Word vectors and the sentence encoder |
//! | [`patterns`] | Sentence patterns: how a disease spreads and what is being done |
//! | [`guidance`] | Matching news to trusted guidelines |
//! | [`store`] | The SQLite file: its log, imports, checks, backups and repair |
//! | [`workspace`] | The study that is open on that file |
//! | [`tui`] | The workbench: state, the command table, background jobs, screens |
//! | [`cli`] | One file a command |
//!
//! Only `tui` knows ratatui and only `store` knows SQL. `cli` and `tui` hold no domain
//! logic, so they cannot disagree.

pub mod cli;
pub mod corpus;
pub mod database;
pub mod detect;
pub mod events;
pub mod folders;
pub mod formats;
pub mod guidance;
pub mod http;
pub mod lexicon;
pub mod measure;
pub mod named;
pub mod output;
pub mod patterns;
pub mod progress;
pub mod reprint;
pub mod store;
pub mod text;
pub mod tui;
pub mod vectors;
pub mod workspace;
