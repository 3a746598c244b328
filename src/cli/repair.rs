//! `repair`: a sound workspace from what is left of a damaged one.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::flags::ReadFlags;
use super::say;
use super::support::meter::metered;
use super::support::opened::{MOST_NAMED, backups};
use crate::store::{Repair, Repaired, describe_damage};
use crate::text::counted;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  epimotif repair news.epimotif news.csv --output mended.epimotif"
)]
pub struct Args {
    /// The damaged workspace; it is only read
    workspace: PathBuf,
    /// The files that it was filled from, to take lost texts from
    #[arg(value_name = "CORPUS")]
    corpus: Vec<PathBuf>,
    /// The new workspace to write
    #[arg(long, short, value_name = "NEW")]
    output: PathBuf,
    /// Use nothing from the backups
    #[arg(long)]
    no_backups: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

pub fn run(args: Args) -> Result<()> {
    let backups = backups().filter(|_| !args.no_backups);
    let repair = Repair {
        damaged: &args.workspace,
        backups: backups.as_deref(),
        corpus: &args.corpus,
        reading: &args.reading.options(),
    };
    let repaired = metered(|progress| repair.write(&args.output, progress));
    let repaired = repaired.context("nothing was written")?;
    let old = args.workspace.display();
    match describe_damage(&repaired.damage, MOST_NAMED)[..] {
        [] => say(format!("No damage was found in {old}.")),
        ref lines => (lines.iter()).for_each(|line| say(format!("In {old}, {line}."))),
    }
    let (new, articles) = (args.output.display(), counted(repaired.articles, "article"));
    say(format!(
        "Wrote {new} with {articles} and {}.",
        counted(repaired.labels, "label")
    ));
    sources(&repaired, &args).into_iter().for_each(say);
    losses(&repaired, &args).into_iter().for_each(say);
    Ok(())
}

fn sources(repaired: &Repaired, args: &Args) -> Vec<String> {
    let mut lines = Vec::new();
    if !args.no_backups {
        lines.push(match repaired.backups {
            0 => "There is no backup of this workspace on this computer.".to_owned(),
            found => format!(
                "{} came back from {}.",
                counted(repaired.entries_from_backups, "decision"),
                counted(found, "backup")
            ),
        });
    }
    if !args.corpus.is_empty() {
        let articles = counted(repaired.articles_from_corpus, "article");
        lines.push(format!("The corpus gave the text of {articles}."));
    }
    lines
}

fn losses(repaired: &Repaired, args: &Args) -> Vec<String> {
    let mut lines = Vec::new();
    let lacking = [
        (&repaired.without_text, "The text is still missing for"),
        (&repaired.without_article, "Only the labels are left of"),
    ];
    for (ids, what) in lacking.into_iter().filter(|(ids, _)| !ids.is_empty()) {
        let named = ids[..ids.len().min(MOST_NAMED)].join(", ");
        let more = if ids.len() > MOST_NAMED { ", …" } else { "" };
        lines.push(format!(
            "{what} {}: {named}{more}.",
            counted(ids.len(), "article")
        ));
    }
    if !lines.is_empty() {
        let new = args.output.display();
        lines.push(format!(
            "`epimotif import {new} CORPUS` brings them back, with their labels."
        ));
    }
    if repaired.entries_not_restored > 0 {
        let decisions = counted(repaired.entries_not_restored, "decision");
        lines.push(format!(
            "Of the backups, {decisions} could not be restored."
        ));
    }
    lines
}
