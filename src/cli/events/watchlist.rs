//! `watchlist`: the filters that choose which events become alerts.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::support::opened;
use crate::events::tracking;
use crate::output::write_result;
use crate::project::{Overrides, Project};
use crate::store::Access;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  epimotif watchlist news.epimotif --add \"cholera africa\"")]
pub struct Args {
    workspace: PathBuf,
    /// Add a filter, written as on the Events screen
    #[arg(long, value_name = "FILTER")]
    add: Vec<String>,
    /// Take a filter off the list
    #[arg(long, value_name = "FILTER")]
    remove: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    let access = if args.add.is_empty() && args.remove.is_empty() {
        Access::Read
    } else {
        Access::Write
    };
    let mut project = Project::open(opened::open(&args.workspace, access)?, Overrides::default())?;
    (args.remove.iter()).try_for_each(|filter| tracking::remove_watch(&mut project, filter))?;
    (args.add.iter()).try_for_each(|filter| tracking::add_watch(&mut project, filter))?;
    write_result(None, &[], |out| {
        Ok((tracking::watchlist(&project).iter())
            .try_for_each(|filter| writeln!(out, "{filter}"))?)
    })
}
