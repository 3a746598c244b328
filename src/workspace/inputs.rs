//! The files that a workspace was filled from, which no export may replace.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Importer, Workspace};
use crate::corpus::{self, ReadOptions, ReadReport};
use crate::progress::Progress;

const KEY: &str = "inputs";

impl Workspace {
    pub fn inputs(&self) -> Result<Vec<PathBuf>> {
        let (folder, stored) = (self.folder(), self.local(KEY)?.unwrap_or_default());
        Ok(stored.lines().map(|input| folder.join(input)).collect())
    }

    /// Reads a corpus into `importer`, and remembers where it came from.
    pub fn read_into(
        &self,
        importer: &mut Importer,
        input: &Path,
        options: &ReadOptions,
        progress: &Progress,
    ) -> Result<ReadReport> {
        let mut add = |record| importer.add(record);
        let report = corpus::read(input, options, progress, &mut add)?;
        self.note_input(input)?;
        Ok(report)
    }

    /// Remembers that the workspace took something in from this file or folder.
    pub fn note_input(&self, input: &Path) -> Result<()> {
        if let Ok(input) = input.canonicalize()
            && !self.inputs()?.contains(&input)
        {
            // Relative where it can be, so that it holds when the whole folder is moved.
            let input = input.strip_prefix(self.folder()).unwrap_or(&input);
            let stored = self.local(KEY)?.unwrap_or_default();
            self.set_local(KEY, &format!("{stored}{}\n", input.display()))?;
        }
        Ok(())
    }

    fn folder(&self) -> PathBuf {
        let path = self.path().and_then(|path| path.canonicalize().ok());
        path.and_then(|path| Some(path.parent()?.to_owned()))
            .unwrap_or_default()
    }
}
