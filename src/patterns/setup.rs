//! What the user has chosen for patterns outside the workspace.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;

use super::{
    Grammar, Library, ParseCache, PatternEdit, PatternsRevision, Tagger, patterns_revision,
};
use crate::project::Snapshot;
use crate::store::Workspace;

/// The patterns that a workspace's decisions apply to, and where parses come from.
#[derive(Clone, Default)]
pub struct Setup {
    /// `None` is the starter sets, which are read only if they are needed.
    pub library: Option<Library>,
    pub grammar: Grammar,
    /// The file of word vectors that the user named.
    pub vectors: Option<PathBuf>,
    pub tagger: KeptTagger,
}

/// The last tagger that was made, since making one takes some milliseconds. Clones share it.
#[derive(Clone, Default)]
pub struct KeptTagger(Arc<Mutex<Option<Made>>>);

type Made = (PatternsRevision, Arc<Tagger>);

impl Setup {
    pub fn library(&self) -> Library {
        self.library.clone().unwrap_or_else(Library::starter)
    }

    /// The patterns of every language, with the workspace's decisions applied.
    pub fn patterns(&self, snapshot: &Snapshot) -> Library {
        let edits: Vec<_> = snapshot
            .log()
            .facts::<PatternEdit>()
            .map(|(_, edit)| edit)
            .collect();
        self.library().with_edits(&edits)
    }

    /// A setup and its clones must serve one project only.
    pub fn tagger(&self, snapshot: &Snapshot) -> Arc<Tagger> {
        let (mut kept, revision) = (self.tagger.0.lock(), patterns_revision(snapshot));
        kept.take_if(|(made_at, _)| *made_at != revision);
        let make = || {
            (
                revision,
                Tagger::new(self.patterns(snapshot), snapshot.lexicons().clone()).into(),
            )
        };
        kept.get_or_insert_with(make).1.clone()
    }

    /// The file that the user named, or else NAME.vec beside the workspace, whether or not it is there.
    pub fn vectors_path(&self, snapshot: &Snapshot) -> Option<PathBuf> {
        let beside = || Some(snapshot.workspace().path()?.with_extension("vec"));
        self.vectors.clone().or_else(beside)
    }
}

impl ParseCache for Workspace {
    fn parse(&self, key: &str) -> Result<Option<Vec<u8>>> {
        self.cached("parse", key)
    }

    fn keep_parses(&self, parses: &[(String, Vec<u8>)]) -> Result<()> {
        self.cache("parse", parses)
    }
}
