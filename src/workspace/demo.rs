//! The built-in demo: fictional, model-written articles, most of them model-labelled.

use anyhow::Result;

use super::Workspace;
use crate::formats::read::read_native;

impl Workspace {
    /// Adds whichever of the demo's articles are not there yet.
    pub fn add_demo(&self) -> Result<()> {
        self.import(read_native(include_str!("../../assets/demo.jsonl"))?)?;
        self.add_demo_guidelines()?;
        self.set_local("demo", "true")
    }

    pub fn is_demo(&self) -> bool {
        matches!(self.local("demo"), Ok(Some(_)))
    }
}
