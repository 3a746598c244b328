//! `agreement`: how far the annotators agree.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::flags::ReadFlags;
use crate::cli::say;
use crate::cli::support::input::workspace;
use crate::cli::support::table::write_table;
use crate::output::{write_json, write_result};
use crate::project::{Overrides, Project};
use crate::team::{self, TeamReport};

#[derive(clap::Args)]
pub struct Args {
    /// A workspace, or a corpus with the labels of several annotators
    input: PathBuf,
    /// Write JSON instead of tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

pub fn run(args: Args) -> Result<()> {
    let project = Project::open(
        workspace(&args.input, &args.reading.options())?,
        Overrides::default(),
    )?;
    let report = team::team_report(&project, None);
    if report.with_unsure.items == 0 {
        let advice = match team::revision_of_shares(&project) {
            0 => "Share some out with `epimotif assign`",
            _ => "Take the annotators' files in with `epimotif merge`",
        };
        say(format!(
            "No article has labels by two annotators, so there is no agreement to measure yet.\n{advice}.\n\n"
        ));
    }
    write_result(None, &[], |out| match args.json {
        true => write_json(out, &report),
        false => tables(&report, out),
    })
}

fn tables(report: &TeamReport, out: &mut dyn Write) -> Result<()> {
    for (titles, rows) in report.tables() {
        write_table(out, titles, &rows)?;
        writeln!(out)?;
    }
    let (open, settled) = (report.open, report.disagreements.len() - report.open);
    Ok(writeln!(
        out,
        "Disagreements: {open} open, {settled} adjudicated"
    )?)
}
