//! `guidance`: trusted guidelines beside the news.

mod evaluate;
mod library;
mod matches;
mod score;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::flags::one_of;
use super::say;
use super::support::input::DetectionFlags;
use super::support::meter::metered;
use crate::guidance::{self, Comparison, Pairs, Pipeline, Summariser};
use crate::patterns::Setup;
use crate::project::Project;
use crate::store::Workspace;
use crate::vectors::WordVectors;
use crate::vectors::encoder::{Encoder, MODEL, REVISION, download};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write the guidelines that answer each article
    Match(matches::Args),
    /// Score each pair of an article and a guideline
    Score(score::Args),
    /// Rank every pipeline on labelled pairs
    Evaluate(evaluate::Args),
    /// Add guidelines to a workspace
    Import(library::Import),
    /// List a workspace's guidelines
    List(library::List),
    /// Take guidelines out of a workspace
    Remove(library::Remove),
    /// Write a workspace's judged pairs as CSV
    Export(library::Export),
    /// Download the encoder that compares two languages (480 MB, from huggingface.co)
    Download {
        /// Where to put it [default: $EPIMOTIF_MODEL, else your cache folder]
        #[arg(long, value_name = "DIR")]
        model: Option<PathBuf>,
        /// Another commit of the model, whose files are then checked only by running them
        #[arg(long, default_value = REVISION, hide_default_value = true)]
        revision: String,
    },
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Match(args) => matches::run(args),
        Command::Score(args) => score::run(args),
        Command::Evaluate(args) => evaluate::run(args),
        Command::Import(args) => args.run(),
        Command::List(args) => args.run(),
        Command::Remove(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Download { model, revision } => {
            let folder = model.map_or_else(Encoder::usual_folder, Ok)?;
            let fetched = metered(|progress| download(&folder, &revision, progress))?;
            let state = if fetched { "is now" } else { "was already" };
            say(format!("{MODEL} {state} in {}", folder.display()));
            Ok(())
        }
    }
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Jsonl,
    Csv,
}

const HEADING: &str = "Pipeline";

#[derive(clap::Args)]
struct PipelineFlags {
    /// How to summarise [default: the workspace's choice, else lexrank]
    #[arg(long, alias = "summarizer", ignore_case = true, help_heading = HEADING, value_parser = one_of::<Summariser>())]
    summariser: Option<Summariser>,
    /// Sentences in a summary, beside the title [default: 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100), help_heading = HEADING)]
    sentences: Option<u8>,
    /// How to compare [default: the workspace's choice, else ngrams; encoder for two languages]
    #[arg(long, ignore_case = true, help_heading = HEADING, value_parser = one_of::<Comparison>())]
    comparison: Option<Comparison>,
    /// A word2vec or GloVe file, for sif and wmd. `evaluate` takes several
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    vectors: Vec<PathBuf>,
    /// The encoder's folder [default: $EPIMOTIF_MODEL, else where `download` puts it]
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    model: Option<PathBuf>,
}

impl PipelineFlags {
    fn pipeline(&self, project: &Project) -> Pipeline {
        let usual = guidance::pipeline(project);
        let comparison = match usual.comparison.uses_word_vectors() || self.vectors.is_empty() {
            true => usual.comparison,
            // Whoever names word vectors means them to be used.
            false => Comparison::Wmd,
        };
        Pipeline {
            summariser: self.summariser.unwrap_or(usual.summariser),
            sentences: self.sentences.map_or(usual.sentences, usize::from),
            comparison: self.comparison.unwrap_or(comparison),
        }
    }

    /// The vectors that were named, else those beside the workspace, else some trained on `pairs`.
    fn word_vectors(
        &self,
        project: &Project,
        pairs: Option<&Pairs>,
    ) -> Result<Vec<(String, Arc<WordVectors>)>> {
        let mut files = self.vectors.clone();
        files.extend(
            Setup::default()
                .vectors_path(project)
                .filter(|path| path.is_file() && self.vectors.is_empty()),
        );
        metered(|progress| {
            if let Some(pairs) = pairs.filter(|_| files.is_empty()) {
                return Ok(vec![(
                    "trained here".into(),
                    Arc::new(pairs.train_word_vectors(progress)?),
                )]);
            }
            let load = |file: &PathBuf| {
                Ok((
                    file.display().to_string(),
                    Arc::new(WordVectors::load(file, progress)?),
                ))
            };
            files.iter().map(load).collect()
        })
    }

    /// The encoder that was named, or else the one in the usual folder if it is there.
    fn encoder(&self) -> Result<Option<Encoder>> {
        match (&self.model, Encoder::usual_folder()) {
            (Some(named), _) => Encoder::open(named).map(Some),
            (None, Ok(usual)) => Encoder::find(&usual),
            (None, Err(_)) => Ok(None),
        }
    }

    fn resources(
        &self,
        pipeline: Pipeline,
        project: &Project,
        pairs: Option<&Pairs>,
    ) -> Result<crate::guidance::Resources> {
        ensure!(
            self.vectors.len() <= 1,
            "only `evaluate` takes several --vectors: name one"
        );
        let mut resources = guidance::resources(project, self.encoder()?);
        if pipeline.comparison.uses_word_vectors() {
            resources.word_vectors = self
                .word_vectors(project, pairs)?
                .pop()
                .map(|named| named.1);
        }
        Ok(resources)
    }
}

/// The judged pairs of a workspace; or what `read` finds in a table, beside an empty project.
fn pairs_in(input: &Path, read: impl FnOnce(&Path) -> Result<Pairs>) -> Result<(Project, Pairs)> {
    if !Workspace::is_at(input) {
        let project = Project::open(
            Workspace::in_memory()?,
            DetectionFlags::default().overrides()?,
        )?;
        return Ok((project, read(input)?));
    }
    let project = DetectionFlags::default().unscored_project(input)?;
    let pairs = guidance::pairs(&project)?;
    ensure!(
        !pairs.is_empty(),
        "{} has no judged pairs: judge some on the Guidance screen",
        input.display()
    );
    Ok((project, pairs))
}

/// The start of a text, for a table in a terminal.
fn opening(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    match line.char_indices().nth(48) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}
