//! `export`: articles and labels out of a workspace.

use std::path::PathBuf;

use anyhow::Result;

use super::flags::one_of;
use super::say;
use super::support::input::DetectionFlags;
use super::support::meter::metered;
use crate::formats::write::{Export, ExportFormat};
use crate::progress::Progress;
use crate::project::ArticleIx;

#[derive(clap::Args)]
pub struct Args {
    /// A workspace, or a corpus to convert
    workspace: PathBuf,
    /// What to write [default: as the output's name suggests, else jsonl]
    #[arg(long, short, ignore_case = true, value_parser = one_of::<ExportFormat>())]
    format: Option<ExportFormat>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the articles that nobody has labelled
    #[arg(long)]
    labelled: bool,
    #[command(flatten)]
    detection: DetectionFlags,
}

pub fn run(args: Args) -> Result<()> {
    let output = args.output.as_deref();
    let format = args
        .format
        .map_or_else(|| ExportFormat::for_file(output), Ok)?;
    let project = args.detection.unscored_project(&args.workspace)?;
    let is_wanted = |&ix: &ArticleIx| !args.labelled || project.is_labelled(ix);
    let export = Export::new(&project, format, project.all().filter(is_wanted));
    let write = |progress: &Progress| {
        progress.set_task("Exporting");
        export.write(output, &[&args.workspace], progress)
    };
    // A bar would be drawn through the lines of an export to the terminal.
    let beside = match output {
        Some(_) => metered(write),
        None => write(&Progress::default()),
    }?;
    if let Some(beside) = beside {
        say(format!("also wrote {}", beside.display()));
    }
    Ok(())
}
