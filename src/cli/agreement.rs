//! `agreement`: how far the annotators agree.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::flags::ReadFlags;
use super::input::workspace;
use super::say;
use super::table::write_table;
use crate::formats::read::ReadOptions;
use crate::output::{write_json, write_result};
use crate::progress::Progress;
use crate::workspace::{Overrides, Study, TeamReport};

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
    let study = Study::open(
        workspace(&args.input, &args.reading.options())?,
        Overrides::default(),
    )?;
    let report = study.team_report(None)(&Progress::default())?;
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
