//! What commands share: the flags of detection, and turning an INPUT into a project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::meter::metered;
use super::opened;
use crate::cli::flags::{ReadFlags, one_of};
use crate::cli::say;
use crate::detect::{Cutoff, MethodRef, Theta, Tuning};
use crate::formats::read::{self, ReadOptions};
use crate::learn::{Relearn, learn};
use crate::lexicon::Lexicons;
use crate::project::{self, Overrides, Project};
use crate::store::{Access, Workspace};

const HEADING: &str = "Detection";

#[derive(Clone, Default, clap::Args)]
pub struct DetectionFlags {
    /// How to detect [default: the workspace's choice, else learned]
    #[arg(long, help_heading = HEADING, ignore_case = true, value_parser = one_of::<MethodRef>())]
    pub method: Option<MethodRef>,
    /// The score at which an article is flagged; lower flags more [default: the workspace's, else 0.80]
    #[arg(long, help_heading = HEADING)]
    pub theta: Option<Theta>,
    /// θ given as a probability from 0 to 1, under methods learned and encoder
    #[arg(long, help_heading = HEADING)]
    pub cutoff: Option<Cutoff>,
    /// Replace the disease names with those in DIR/<language>.txt, one a line
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    pub names: Option<PathBuf>,
    /// Load the TOML lexicons in DIR [default: lexicons/ in the settings folder]
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    pub lexicons: Option<PathBuf>,
    /// Detect with the method, θ, words and weights that `detector export` wrote to FILE
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with_all = ["method", "names", "lexicons"])]
    pub detector: Option<PathBuf>,
    #[command(flatten)]
    pub reading: ReadFlags,
}

impl DetectionFlags {
    pub fn overrides(&self) -> Result<Overrides> {
        let tuning = self.detector.as_deref().map(Tuning::read).transpose()?;
        if tuning
            .as_ref()
            .is_some_and(|it| it.made_with != Tuning::THIS_RELEASE)
        {
            say(
                "Another release exported this detector, so its results may differ a little. Export it again to be exact.",
            );
        }
        Ok(Overrides {
            annotator: None,
            method: self.method.or(tuning.as_ref().map(|it| it.method)),
            theta: self.theta,
            cutoff: self.cutoff,
            lexicons: tuning
                .as_ref()
                .map_or_else(|| self.own_lexicons(), Tuning::lexicons)?,
            tuning: tuning.map(Arc::new),
        })
    }

    fn own_lexicons(&self) -> Result<Lexicons> {
        let own = || Some(crate::folders::config().ok()?.join("lexicons")).filter(|f| f.is_dir());
        let mut lexicons = Lexicons::shipped();
        if let Some(folder) = self.lexicons.clone().or_else(own) {
            lexicons = lexicons.with_folder(&folder)?;
        }
        match &self.names {
            Some(folder) => lexicons.with_names(folder),
            None => Ok(lexicons),
        }
    }

    /// A workspace or a corpus, with every article scored. Nothing is written to disk.
    pub fn project(&self, input: &Path) -> Result<Project> {
        let mut project = self.unscored_project(input)?;
        bring_up_to_date(&mut project).map(|()| project)
    }

    /// The same for a workspace that will be written to.
    pub fn writable_project(&self, workspace: &Path) -> Result<Project> {
        let mut project =
            Project::open(opened::open(workspace, Access::Write)?, self.overrides()?)?;
        bring_up_to_date(&mut project).map(|()| project)
    }

    /// As [`Self::project`], with the near-duplicates grouped and nothing learnt.
    pub fn grouped_project(&self, input: &Path) -> Result<Project> {
        let mut project = self.unscored_project(input)?;
        metered(|progress| {
            project.compute(progress, |worker| {
                project::score(worker).map(|()| project::group(worker))
            })
        })?;
        Ok(project)
    }

    /// A workspace or a corpus with its near-duplicates grouped, and nothing scored.
    pub fn grouped_unscored_project(&self, input: &Path) -> Result<Project> {
        let mut project = self.unscored_project(input)?;
        group(&mut project)?;
        Ok(project)
    }

    pub fn unscored_project(&self, input: &Path) -> Result<Project> {
        let overrides = self.overrides()?;
        Project::open(workspace(input, &self.reading.options())?, overrides)
    }
}

/// Scores every article, and learns from every label.
pub fn bring_up_to_date(project: &mut Project) -> Result<()> {
    metered(|progress| project.compute(progress, project::score))?;
    relearn(project, Relearn::Now)
}

/// Only a workspace learns. A corpus file gets the answers that `detect` streams, and is only grouped.
pub fn relearn(project: &mut Project, when: Relearn) -> Result<()> {
    match project.workspace().path() {
        Some(_) => metered(|progress| project.compute(progress, |worker| learn(worker, when))),
        None => group(project),
    }
}

fn group(project: &mut Project) -> Result<()> {
    metered(|progress| {
        project.compute(progress, |worker| {
            project::group(worker);
            Ok(())
        })
    })
}

/// The workspace at `input` for reading, or else one in memory that holds the corpus there.
pub fn workspace(input: &Path, options: &ReadOptions) -> Result<Workspace> {
    if Workspace::is_at(input) {
        return opened::open(input, Access::Read);
    }
    let workspace = Workspace::in_memory()?;
    let mut importer = workspace.importer()?;
    let report = metered(|progress| {
        progress.set_task("Reading");
        read::read(input, options, progress, &mut |record| importer.add(record))
    })?;
    importer.finish()?;
    report.remarks().into_iter().for_each(say);
    Ok(workspace)
}
