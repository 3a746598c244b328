//! `patterns`: sentences by kind, without the workbench.

mod evaluate;
mod expand;
mod matching;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::flags::PatternFlags;
use super::support::input::workspace;
use crate::corpus::Language;
use crate::output::write_result;
use crate::patterns::{PatternSet, Setup};
use crate::project::{Overrides, Project};
use crate::store::Workspace;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Tag each sentence with its classes
    Match(matching::Args),
    /// List the nearest words of some words, or add them to a set of patterns
    Expand(expand::Args),
    /// Score the patterns on labelled sentences after each of the four steps
    Evaluate(evaluate::Args),
    /// Write a language's patterns as TOML
    Export(Export),
}

#[derive(clap::Args)]
pub struct Export {
    /// A workspace, whose decisions are applied [default: the starter set as it is]
    workspace: Option<PathBuf>,
    /// The language of the patterns
    #[arg(long, default_value = "en")]
    language: Language,
    /// Write to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Match(args) => matching::run(args),
        Command::Expand(args) => expand::run(args),
        Command::Evaluate(args) => evaluate::run(args),
        Command::Export(args) => {
            let set = set_of(args.workspace.as_deref(), args.language)?;
            write_result(args.output.as_deref(), &[], |out| {
                Ok(write!(out, "{}", set.to_toml())?)
            })
        }
    }
}

pub fn setup(options: &PatternFlags) -> Result<Setup> {
    let settings = crate::folders::settings().ok();
    options.setup(settings.as_deref())
}

/// The patterns of a language in a workspace, or else its starter set.
fn set_of(path: Option<&Path>, language: Language) -> Result<PatternSet> {
    let library = match path {
        Some(path) => {
            ensure!(
                Workspace::is_at(path),
                "{} is not a workspace",
                path.display()
            );
            let project =
                Project::open(workspace(path, &Default::default())?, Overrides::default())?;
            Setup::default().patterns(&project)
        }
        None => Setup::default().library(),
    };
    let set = library.get(language);
    ensure!(!set.is_empty(), "{}", no_patterns(language));
    Ok((*set).clone())
}

fn no_patterns(language: Language) -> String {
    format!(
        "there are no patterns for {}: make some on the Patterns screen, or give a file with --patterns",
        language.name()
    )
}
