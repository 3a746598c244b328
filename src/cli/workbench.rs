//! `epimotif [INPUT]`: opens the workbench.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::support::input::DetectionFlags;
use super::support::{opened, recent};
use crate::demo;
use crate::detect::learned::Meaning;
use crate::project::{Overrides, Project};
use crate::store::{Access, EXTENSION, Workspace};
use crate::tui::{self, App, Settings, Start, Terminal};
use crate::vectors::encoder::Encoder;

#[derive(clap::Args)]
#[group(id = "workbench")]
pub struct Args {
    /// A corpus file, a folder, a workspace, or - for standard input [default: choose from a list]
    input: Option<PathBuf>,
    /// Where the labels are kept [default: NAME.epimotif beside the input]
    #[arg(long, value_name = "FILE")]
    workspace: Option<PathBuf>,
    /// Who is labelling [default: as last time, else your login]
    #[arg(long, value_name = "NAME")]
    annotator: Option<String>,
    /// The sentence encoder's folder [default: where `guidance download` puts it]
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
    /// Word vectors in a text format [default: NAME.vec beside the workspace]
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    #[command(flatten)]
    detection: DetectionFlags,
    #[command(flatten)]
    patterns: super::flags::PatternFlags,
}

pub fn run(mut args: Args) -> Result<()> {
    let is_stdin = |input: &Path| input == Path::new("-");
    if let Some(input) = args.input.as_deref().filter(|input| !is_stdin(input)) {
        ensure!(
            input.exists() || Workspace::is_at(input),
            "{} is no file, folder or command (see `epimotif --help`)",
            input.display()
        );
    }
    Terminal::check()?;
    let mut settings = Settings::load()?;
    settings.patterns = super::patterns::setup(&args.patterns)?;
    settings.patterns.vectors = args.vectors;
    args.model.as_deref().map(Encoder::open).transpose()?;
    if let Some(folder) = args.model.clone() {
        Meaning::choose_folder(folder);
    }
    settings.encoder = args.model.or_else(|| Encoder::usual_folder().ok());
    if args.input.is_none() && args.workspace.is_none() {
        args.input = match start(&settings)? {
            Start::Open(input) => Some(input),
            Start::Demo => None,
            Start::Quit => return Ok(()),
        };
    }
    let overrides = Overrides {
        annotator: args.annotator,
        ..args.detection.overrides()?
    };
    let is_named = args.workspace.is_some();
    let (path, corpus) = match (args.input.clone(), args.workspace) {
        (Some(input), None) if Workspace::is_at(&input) => (input, None),
        (Some(input), Some(_)) if Workspace::is_at(&input) => {
            bail!(
                "{} is a workspace itself: leave out --workspace, or use `epimotif merge`",
                input.display()
            )
        }
        (Some(input), None) if is_stdin(&input) => {
            bail!("say with --workspace FILE where to keep the articles of standard input")
        }
        (Some(input), None) => (Workspace::beside(&input)?, Some(input)),
        (input, Some(path)) => (path, input),
        (None, None) => (demo_path()?, None),
    };
    let is_new = !path.exists();
    let creates = corpus.is_some() || args.input.is_none();
    let workspace = opened::open(
        &path,
        if creates {
            Access::Create
        } else {
            Access::Write
        },
    )?;
    if let Some(corpus) = corpus.as_deref().filter(|_| !is_named) {
        check_belongs(corpus, &workspace, &path)?;
    }
    let is_demo =
        args.input.is_none() && (is_new || demo::is_demo(&workspace) || workspace.is_empty()?);
    if is_demo && workspace.is_writable() {
        demo::add_demo(&workspace)?;
    }

    if args.input.is_some() || is_named {
        // The list is a convenience, and no reason to keep anyone from their work.
        let _ = recent::remember(&path);
    }

    let mut app = App::new(Project::open(workspace.clone(), overrides)?, settings);
    app.keep_backup(opened::last_backup());
    let remarks = workspace.remarks().join(" ");
    if !remarks.is_empty() {
        app.greet(&remarks);
    }
    if !workspace.is_writable() {
        if remarks.is_empty() {
            app.greet("This workspace is read-only: labels cannot be saved. Copy it to label.");
        }
    } else if let Some(corpus) = corpus {
        app.import(corpus, args.detection.reading.options())?;
    } else if is_demo {
        app.greet("Demo: all fiction, model-written. Label with y, n or s; ? lists the keys.");
    }
    let result = tui::run(app);
    // A corpus that could not be read leaves no empty workspace behind.
    if result.is_err() && is_new && workspace.is_empty()? {
        drop(workspace);
        opened::forget_last();
        let _ = std::fs::remove_file(&path);
    }
    result
}

/// Where the demo is all that there is to open, nothing is asked.
fn start(settings: &Settings) -> Result<Start> {
    match &recent::offers()[..] {
        [] => Ok(Start::Demo),
        workspaces => tui::choose_start(workspaces, settings),
    }
}

/// Several corpora, such as `news.csv` and `news.jsonl`, lead to the same workspace by their name.
/// Fails if the one at `path` was filled from other files than `corpus`.
fn check_belongs(corpus: &Path, workspace: &Workspace, path: &Path) -> Result<()> {
    let (inputs, own) = (workspace.inputs()?, corpus.canonicalize()?);
    let is_same = |input: &PathBuf| match input.canonicalize() {
        Ok(input) => input == own,
        // A file that is no longer where it was has probably been moved here.
        Err(_) => input.file_name() == own.file_name(),
    };
    let Some(other) = inputs.first() else {
        return Ok(());
    };
    if inputs.iter().any(is_same) || workspace.is_empty()? {
        return Ok(());
    }
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path);
    let (path, corpus) = (path.display(), corpus.display());
    bail!(
        "{path} holds the articles of {}, not those of {corpus}.\n\
         To keep them apart, name a new file with --workspace FILE.\n\
         To add {corpus} to them, say --workspace {path}",
        other.file_name().unwrap_or_default().display()
    )
}

/// Labels given in the demo are kept like any others.
fn demo_path() -> Result<PathBuf> {
    let folder = crate::folders::data()?;
    std::fs::create_dir_all(&folder).with_context(|| {
        format!(
            "cannot make {}: name a file with --workspace",
            folder.display()
        )
    })?;
    Ok(folder.join("demo").with_extension(EXTENSION))
}
