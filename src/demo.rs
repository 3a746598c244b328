//! The built-in demo: fictional, model-written articles, most of them model-labelled.

use anyhow::Result;

use crate::formats::read::read_native;
use crate::guidance::add_demo_guidelines;
use crate::store::Workspace;

const SETTING: &str = "demo";

/// Adds whichever of the demo's articles are not there yet.
pub fn add_demo(workspace: &Workspace) -> Result<()> {
    workspace.import(read_native(include_str!("../assets/demo.jsonl"))?)?;
    add_demo_guidelines(workspace)?;
    workspace.set_local(SETTING, "true")
}

pub fn is_demo(workspace: &Workspace) -> bool {
    matches!(workspace.local(SETTING), Ok(Some(_)))
}
