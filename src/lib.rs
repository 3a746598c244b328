//! A workbench for finding epidemics in news of any language.
//!
//! `docs/architecture.md` has a map of the modules, the rules between them and a glossary. Begin
//! with [`project`], which holds the state that every feature is a function of.

pub mod annotate;
pub mod calendar;
pub mod cli;
pub mod command_line;
pub mod corpus;
pub mod database;
pub mod demo;
pub mod detect;
pub mod evaluate;
pub mod events;
pub mod feeds;
pub mod folders;
pub mod formats;
pub mod guidance;
pub mod http;
pub mod learn;
pub mod lexicon;
pub mod measure;
pub mod messages;
pub mod named;
pub mod output;
pub mod patterns;
pub mod progress;
pub mod project;
pub mod reprint;
pub mod search;
pub mod store;
pub mod team;
pub mod text;
pub mod tui;
pub mod vectors;

/// Detection makes many small values on several threads, which the system's allocator does more slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
