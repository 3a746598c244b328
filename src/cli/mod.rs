//! The command line: one file a command.
//!
//! Results go to standard output, and progress and messages to standard error.

mod detect;
mod detector;
mod evaluate;
mod events;
mod explain;
mod export;
mod fetch;
mod flags;
mod guidance;
mod import;
mod lexicon;
mod patterns;
mod refit;
mod repair;
mod shell;
mod simulate;
mod support;
mod team;
mod vectors;
mod wikidata;
mod workbench;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::text::printable;

/// Finds epidemics in news of any language. Without a command it opens the workbench.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    workbench: workbench::Args,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
enum Command {
    /// Say of each article whether it reports an epidemic, of what and where
    Detect(detect::Args),
    /// Measure precision, recall and F against the labels, for each language
    Evaluate(evaluate::Args),
    /// Say why an article got its result, and what would change it
    Explain(explain::Args),
    /// Add articles and their labels to a workspace
    Import(import::Args),
    /// Write a workspace's articles and labels for a spreadsheet or another tool
    Export(export::Args),
    /// Take a workspace's tuned detector away as one file
    #[command(subcommand)]
    Detector(detector::Command),
    /// Set the guidelines, fields, practice examples, translations and test set of a team
    #[command(subcommand)]
    Team(team::rules::Command),
    /// Split the articles into one file for each annotator
    Assign(team::assign::Args),
    /// Take in the labels, edits and articles of other workspaces
    Merge(team::merge::Args),
    /// Write a sound workspace from a damaged one, its backups and its corpus
    Repair(repair::Args),
    /// Measure how far the annotators agree
    Agreement(team::agreement::Args),
    /// Replay a labelled corpus through the queue, to see how much reading it saves
    Simulate(simulate::Args),
    /// Fit the learned filter on a labelled corpus, and measure it on folds
    Refit(refit::Args),
    /// List, check and export the names of diseases
    Lexicon(lexicon::Args),
    /// Group articles into events: which disease is where, and who said so first
    Events(events::list::Args),
    /// Watch, confirm, dismiss, close, assess, merge or split one event
    Event(events::decide::Args),
    /// List or change the filters that choose which events become alerts
    Watchlist(events::watchlist::Args),
    /// Take in the news of a workspace's RSS and Atom feeds, and name the events that it changes
    Fetch(fetch::Args),
    /// Find sentences by kind: transmission, risk, control measures and others
    #[command(subcommand)]
    Patterns(patterns::Command),
    /// Word vectors, for patterns and guidance
    #[command(subcommand)]
    Vectors(vectors::Command),
    /// Match articles to the trusted guidelines that answer them
    Guidance(guidance::Args),
    /// Print a script that lets a shell complete commands and flags
    Completions(shell::Completions),
    /// Print the manual page, or write one for every command
    Man(shell::Man),
}

fn run() -> Result<()> {
    let matches = Cli::command().try_get_matches().unwrap_or_else(|error| {
        let _ = error.print();
        support::window::keep_open(&Cli::command());
        std::process::exit(error.exit_code())
    });
    support::output::check(&matches)?;
    let cli = Cli::from_arg_matches(&matches)?;
    let Some(command) = cli.command else {
        return workbench::run(cli.workbench);
    };
    match command {
        Command::Detect(args) => detect::run(args),
        Command::Detector(command) => detector::run(command),
        Command::Evaluate(args) => evaluate::run(args),
        Command::Team(command) => team::rules::run(command),
        Command::Assign(args) => team::assign::run(args),
        Command::Merge(args) => team::merge::run(args),
        Command::Repair(args) => repair::run(args),
        Command::Agreement(args) => team::agreement::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Simulate(args) => simulate::run(args),
        Command::Refit(args) => refit::run(args),
        Command::Import(args) => import::run(args),
        Command::Export(args) => export::run(args),
        Command::Fetch(args) => fetch::run(args),
        Command::Events(args) => events::list::run(args),
        Command::Event(args) => events::decide::run(args),
        Command::Watchlist(args) => events::watchlist::run(args),
        Command::Guidance(args) => guidance::run(args),
        Command::Lexicon(args) => lexicon::run(args),
        Command::Patterns(command) => patterns::run(command),
        Command::Vectors(command) => vectors::run(command),
        Command::Completions(args) => shell::completions(args, Cli::command()),
        Command::Man(args) => shell::man(args, Cli::command()),
    }
}

pub fn main() -> ExitCode {
    // Past a limit on the size of files a write should fail, as on a full disk, and not kill us.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let outcome = std::panic::catch_unwind(run).unwrap_or_else(|panic| {
        support::window::keep_open(&Cli::command());
        std::panic::resume_unwind(panic)
    });
    support::opened::finish();
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            say(format!("error: {error:#}"));
            support::window::keep_open(&Cli::command());
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Writes a message to standard error. It may quote a file, so it is made safe for a terminal.
fn say(message: impl std::fmt::Display) {
    for line in message.to_string().lines() {
        let _ = writeln!(std::io::stderr(), "{}", printable(line));
    }
}

/// The reader of our output, such as `head`, has had enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let csv = || match cause.downcast_ref::<csv::Error>()?.kind() {
            csv::ErrorKind::Io(error) => Some(error.kind()),
            _ => None,
        };
        let json = || cause.downcast_ref::<serde_json::Error>()?.io_error_kind();
        let io = cause.downcast_ref().map(std::io::Error::kind);
        io.or_else(csv).or_else(json) == Some(ErrorKind::BrokenPipe)
    })
}
