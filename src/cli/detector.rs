//! `detector export`: a workspace's tuned detector as one file.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::support::input::DetectionFlags;
use super::support::meter::metered;
use crate::output::write_result;
use crate::store::Workspace;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a workspace's method, θ, lexicons, sources and learnt weights, for use with --detector
    Export {
        /// The workspace whose detector you have tuned
        workspace: PathBuf,
        /// The file to write [default: standard output]
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        detection: DetectionFlags,
    },
}

pub fn run(
    Command::Export {
        workspace,
        output,
        detection,
    }: Command,
) -> Result<()> {
    ensure!(
        Workspace::is_at(&workspace),
        "{} is no workspace: fill one with `epimotif import` first",
        workspace.display()
    );
    let project = detection.grouped_unscored_project(&workspace)?;
    let tuning = metered(|progress| crate::learn::tuning(&project, progress))?;
    write_result(output.as_deref(), &[&workspace], |out| {
        Ok(writeln!(out, "{}", serde_json::to_string(&tuning)?)?)
    })
}
