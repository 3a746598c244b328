//! What the user has chosen for patterns outside the workspace.

use std::path::PathBuf;

use super::{Grammar, Library};

/// The patterns that a workspace's decisions apply to, and where parses come from.
#[derive(Clone, Default)]
pub struct Setup {
    /// `None` is the starter sets, which are read only if they are needed.
    pub library: Option<Library>,
    pub grammar: Grammar,
    /// The file of word vectors that the user named.
    pub vectors: Option<PathBuf>,
}

impl Setup {
    pub fn library(&self) -> Library {
        self.library.clone().unwrap_or_else(Library::starter)
    }
}
