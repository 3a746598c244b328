//! `assign`: one file for each annotator.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cli::flags::ReadFlags;
use crate::cli::say;
use crate::cli::support::input::workspace;
use crate::cli::support::meter::metered;
use crate::cli::support::opened;
use crate::cli::support::table::write_table;
use crate::corpus::Language;
use crate::output::write_result;
use crate::project::{Overrides, Project};
use crate::store::{Access, Workspace};
use crate::team::{Assigned, Assignment, Reader, Split, parse_share};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  epimotif assign news.epimotif anna=pl,en bob=en --overlap 20%")]
pub struct Args {
    /// A workspace or a corpus
    input: PathBuf,
    /// Each annotator, with the languages that they read [default: all]
    #[arg(required = true, value_name = "NAME[=LANGUAGE,…]")]
    annotators: Vec<Reader>,
    /// The share of each language that several people read, to measure agreement on
    #[arg(long, value_name = "SHARE", default_value = Split::USUAL_OVERLAP, value_parser = parse_share)]
    overlap: f64,
    /// How many read each article of the overlap [default: all who read its language]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..))]
    raters: Option<u16>,
    /// Leave out the articles that have a label
    #[arg(long)]
    unlabelled: bool,
    /// Have the files open with the detector's answer hidden until the verdict
    #[arg(long)]
    blind: bool,
    /// The language of the annotator's view [default: their system's, else their articles']
    #[arg(long, value_name = "CODE")]
    view_language: Option<Language>,
    /// Another seed gives another split
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The folder for the files [default: that of the input]
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadFlags,
}

pub fn run(args: Args) -> Result<()> {
    let (source, home) = match Workspace::is_at(&args.input) {
        true => (opened::open(&args.input, Access::Write)?, args.input),
        false if args.input == Path::new("-") => (
            workspace(&args.input, &args.reading.options())?,
            "articles".into(),
        ),
        false => (
            workspace(&args.input, &args.reading.options())?,
            Workspace::beside(&args.input)?,
        ),
    };
    let folder = args
        .output
        .as_deref()
        .or(home.parent())
        .unwrap_or(Path::new(""));
    let stem = home.file_stem().unwrap_or_default().to_string_lossy();
    let split = Split {
        readers: args.annotators,
        overlap: args.overlap,
        raters: args.raters.map(usize::from),
        seed: args.seed,
    };
    let mut assignment = Assignment::new(
        &Project::open(source, Overrides::default())?.snapshot(),
        args.unlabelled,
    );
    (assignment.blind, assignment.view_language) = (args.blind, args.view_language);
    let assigned = metered(|progress| assignment.run(&split, (folder, &stem), progress))?;

    let (titles, rows) = Assigned::table(&assigned);
    write_result(None, &[], |out| Ok(write_table(out, titles, &rows)?))?;
    assignment.remarks(&assigned).into_iter().for_each(say);
    Ok(())
}
