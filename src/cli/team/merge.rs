//! `merge`: other copies into a workspace.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};

use crate::cli::say;
use crate::cli::support::meter::metered;
use crate::cli::support::opened;
use crate::team::{self, AmbiguousAnnotator, MergeChoices, Rename, Undated};

#[derive(clap::Args)]
pub struct Args {
    /// The workspace to add to; it is made if there is none
    workspace: PathBuf,
    /// Workspaces, or folders of them; they are only read
    #[arg(required = true, value_name = "OTHER")]
    others: Vec<PathBuf>,
    /// Credit NEW with what the one OTHER file adds under the name OLD
    #[arg(long, value_name = "OLD=NEW")]
    rename: Vec<String>,
    /// Let this file's labels stand where no time tells which of two is the later
    #[arg(long, value_name = "FILE")]
    prefer: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let rename = |written: &String| {
        ensure!(
            args.others.len() == 1 && !args.others[0].is_dir(),
            "--rename speaks of one file: merge that file by itself"
        );
        let names = written.split_once('=');
        let (from, to) = names.context("--rename takes two names, as in user=anna")?;
        Ok(Rename {
            file: args.others[0].clone(),
            from: from.into(),
            to: to.into(),
        })
    };
    let answers = MergeChoices {
        renames: args.rename.iter().map(rename).collect::<Result<_>>()?,
        preferred: args.prefer,
    };
    let merged = opened::fill(&args.workspace, |workspace| {
        metered(|progress| team::merge(workspace, &args.others, &answers, progress))
    });
    let merged = merged.map_err(with_advice).context("nothing was merged")?;
    say(format!("{}: {merged}", args.workspace.display()));
    Ok(())
}

fn with_advice(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(AmbiguousAnnotator { name, .. }) => anyhow!(
            "{error}. Merge that file with --rename {name}=NAME to keep both, or with \
             --rename {name}={name} if it is one person, whose later judgements then stand"
        ),
        None if error.is::<Undated>() => {
            anyhow!("{error}. Merge again with --prefer and the name of the file that is right")
        }
        None => error,
    }
}
