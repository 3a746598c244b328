//! `export`: articles and labels out of a workspace.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::flags::one_of;
use super::say;
use super::support::input::DetectionFlags;
use super::support::meter::metered;
use crate::formats::write::{Export, ExportFormat, Publishing};
use crate::progress::Progress;
use crate::project::ArticleIx;

#[derive(clap::Args)]
pub struct Args {
    /// A workspace, or a corpus to convert
    workspace: PathBuf,
    /// What to write [default: as the output's name suggests, else jsonl]
    #[arg(long, short, ignore_case = true, value_parser = one_of::<ExportFormat>())]
    format: Option<ExportFormat>,
    /// The file to write, or a new folder for gold [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the articles that nobody has labelled
    #[arg(long)]
    labelled: bool,
    /// Leave the texts out of a gold corpus, and keep their addresses and hashes
    #[arg(long)]
    without_texts: bool,
    /// Name the annotators of a gold corpus, who otherwise get numbers
    #[arg(long)]
    real_names: bool,
    #[command(flatten)]
    detection: DetectionFlags,
}

pub fn run(args: Args) -> Result<()> {
    let output = args.output.as_deref();
    let format = args
        .format
        .map_or_else(|| ExportFormat::for_file(output), Ok)?;
    let is_gold = format == ExportFormat::Gold;
    ensure!(
        is_gold || !(args.without_texts || args.real_names),
        "--without-texts and --real-names need --format gold"
    );
    let project = match is_gold {
        true => args.detection.grouped_unscored_project(&args.workspace)?,
        false => args.detection.unscored_project(&args.workspace)?,
    };
    let is_wanted = |&ix: &ArticleIx| !args.labelled || project.is_labelled(ix);
    let export =
        Export::new(&project, format, project.all().filter(is_wanted)).publishing(Publishing {
            without_texts: args.without_texts,
            real_names: args.real_names,
        });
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
