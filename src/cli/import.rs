//! `import`: articles and labels into a workspace, all or nothing.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::flags::ReadFlags;
use super::say;
use super::support::meter::metered;
use super::support::opened;
use crate::formats::read::options_for_each;
use crate::store::{ImportReport, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The workspace, such as news.epimotif; it is made if there is none
    workspace: PathBuf,
    /// Corpus files, folders, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Where a label, language, date or source conflicts with the workspace, take the file's
    #[arg(long)]
    take_corrections: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

pub fn run(args: Args) -> Result<()> {
    let outcome = opened::fill(&args.workspace, |workspace| import(workspace, &args));
    let report = outcome.context("nothing was imported")?;
    say(format!("{}: {report}", args.workspace.display()));
    report
        .examples
        .iter()
        .for_each(|conflict| say(format!("  {conflict}")));
    if report.has_open_conflicts() {
        say("To take the file's values in place of the workspace's, add --take-corrections.");
    }
    Ok(())
}

fn import(workspace: &Workspace, args: &Args) -> Result<ImportReport> {
    let mut importer = workspace.importer()?;
    if args.take_corrections {
        importer.take_corrections();
    }
    let options = options_for_each(&args.inputs, &args.reading.options());
    for (input, options) in args.inputs.iter().zip(&options) {
        let name = input.display();
        ensure!(
            !Workspace::is_at(input),
            "{name} is a workspace: take it in with `epimotif merge`"
        );
        let report = metered(|progress| {
            progress.set_task("Importing");
            importer.read(input, options, progress)
        })?;
        say(format!("{name}: {report}{}", report.columns()));
    }
    importer.finish()
}
