//! `agreement`: how far the annotators agree.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::flags::ReadFlags;
use super::say;
use super::support::input::workspace;
use super::support::table::write_table;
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
        say("No article has labels by two annotators, so there is no agreement to measure yet.");
        say("Share some out with `epimotif assign`, and bring them back with `epimotif merge`.");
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
