//! `guidance import`, `list`, `remove` and `export`: guidelines in, and judgements out.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::opening;
use crate::cli::flags::ReadFlags;
use crate::cli::say;
use crate::cli::support::input::DetectionFlags;
use crate::cli::support::meter::metered;
use crate::cli::support::opened;
use crate::cli::support::table::write_table;
use crate::formats::csv::{Audience, CsvWriter};
use crate::guidance::{self, read_guidelines};
use crate::output::write_result;
use crate::project::{Overrides, Project};
use crate::store::Access;
use crate::text::counted;

fn open(workspace: &Path, access: Access) -> Result<Project> {
    Project::open(opened::open(workspace, access)?, Overrides::default())
}

#[derive(clap::Args)]
pub struct Import {
    /// The workspace, which is made if there is none
    workspace: PathBuf,
    /// Guidelines in any format that articles come in, or another workspace
    #[arg(required = true)]
    input: Vec<PathBuf>,
    /// Let a new text replace the guideline that has its id
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

impl Import {
    pub fn run(self) -> Result<()> {
        let mut guidelines = Vec::new();
        for input in &self.input {
            let (read, remarks) =
                metered(|progress| read_guidelines(input, &self.reading.options(), progress))?;
            remarks.into_iter().for_each(say);
            guidelines.extend(read);
        }
        let mut project = open(&self.workspace, Access::Create)?;
        let report = guidance::add_guidelines(&mut project, guidelines, self.replace)?;
        (self.input.iter()).try_for_each(|input| project.workspace().note_input(input))?;
        say(format!("{}: {report}", self.workspace.display()));
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct List {
    workspace: PathBuf,
}

impl List {
    pub fn run(self) -> Result<()> {
        let project = Project::open(
            opened::open(&self.workspace, Access::Read)?,
            DetectionFlags::default().overrides()?,
        )?;
        let row = |guideline: crate::guidance::Guideline| {
            let subject = crate::guidance::Subject::of(
                &guideline,
                &project.lexicons().get(guideline.language),
            );
            let source = guideline.source.or(guideline.url).unwrap_or_default();
            vec![
                guideline.id,
                guideline.language.to_string(),
                subject.to_string(),
                opening(&guideline.text),
                source,
            ]
        };
        let rows: Vec<_> = guidance::guidelines(&project)
            .into_iter()
            .map(row)
            .collect();
        write_result(None, &[], |out| {
            Ok(write_table(
                out,
                &["id", "language", "about", "title", "source"],
                &rows,
            )?)
        })
    }
}

#[derive(clap::Args)]
pub struct Remove {
    workspace: PathBuf,
    /// As `guidance list` shows them
    #[arg(required = true)]
    id: Vec<String>,
}

impl Remove {
    pub fn run(self) -> Result<()> {
        guidance::remove_guidelines(&mut open(&self.workspace, Access::Write)?, &self.id)?;
        say(format!("removed {}", counted(self.id.len(), "guideline")));
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Export {
    workspace: PathBuf,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let pairs = guidance::judged_pairs(&open(&self.workspace, Access::Read)?.snapshot())?;
        write_result(self.output.as_deref(), &[&self.workspace], |out| {
            let titles = [
                "article_id",
                "guideline_id",
                "annotator",
                "label",
                "article_language",
                "guideline_language",
                "article",
                "guideline",
            ];
            let mut table =
                CsvWriter::new(out, &titles, Audience::of_output(self.output.is_some()));
            for pair in &pairs {
                let (article, guideline) = (&pair.article, &pair.guideline);
                for (annotator, related) in &pair.judges {
                    let label = if *related { "1" } else { "0" };
                    table.row([
                        &article.id,
                        &guideline.id,
                        annotator,
                        label,
                        article.language.as_str(),
                        guideline.language.as_str(),
                        &article.text,
                        &guideline.text,
                    ])?;
                }
            }
            table.finish()
        })
    }
}
