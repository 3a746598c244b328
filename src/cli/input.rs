//! What commands share: the flags of detection, and turning an INPUT into a study.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::flags::{ReadFlags, one_of};
use super::meter::metered;
use super::{opened, say};
use crate::corpus;
use crate::detect::{Cutoff, MethodRef, Theta};
use crate::formats::read::{self, ReadOptions};
use crate::lexicon::Lexicons;
use crate::workspace::{Access, Overrides, Study, Workspace};

const HEADING: &str = "Detection";

#[derive(Clone, Default, clap::Args)]
pub struct Detection {
    /// How to detect [default: the workspace's choice, else learned]
    #[arg(long, help_heading = HEADING, ignore_case = true, value_parser = one_of::<MethodRef>())]
    pub method: Option<MethodRef>,
    /// The share of a name that a motif must cover [default: the workspace's, else 0.80]
    #[arg(long, help_heading = HEADING)]
    pub theta: Option<Theta>,
    /// The learned filter's cut-off, from 0 to 1 [default: the workspace's, else 0.15]
    #[arg(long, help_heading = HEADING)]
    pub cutoff: Option<Cutoff>,
    /// Replace the disease names with those in DIR/<language>.txt, one a line
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    pub names: Option<PathBuf>,
    /// Load the TOML lexicons in DIR [default: lexicons/ in the settings folder]
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    pub lexicons: Option<PathBuf>,
    #[command(flatten)]
    pub reading: ReadFlags,
}

impl Detection {
    pub fn overrides(&self) -> Result<Overrides> {
        let own = || Some(crate::folders::config().ok()?.join("lexicons")).filter(|f| f.is_dir());
        let mut lexicons = Lexicons::shipped();
        if let Some(folder) = self.lexicons.clone().or_else(own) {
            lexicons = lexicons.with_folder(&folder)?;
        }
        if let Some(folder) = &self.names {
            lexicons = lexicons.with_names(folder)?;
        }
        Ok(Overrides {
            annotator: None,
            method: self.method,
            theta: self.theta,
            cutoff: self.cutoff,
            lexicons,
            encoder: crate::vectors::encoder::Encoder::usual_folder().ok(),
            patterns: Default::default(),
        })
    }

    /// A workspace or a corpus, with every article scored. Nothing is written to disk.
    pub fn study(&self, input: &Path) -> Result<Study> {
        let mut study = self.unscored_study(input)?;
        metered(|progress| study.score_all(progress))?;
        // A corpus file gets the answers that `detect` streams; only a workspace learns.
        if Workspace::is_at(input) {
            metered(|progress| study.learn_all(progress))?;
        }
        Ok(study)
    }

    pub fn unscored_study(&self, input: &Path) -> Result<Study> {
        let overrides = self.overrides()?;
        Study::open(workspace(input, &self.reading.options())?, overrides)
    }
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
