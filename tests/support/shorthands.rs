//! Short ways to set up a project for a test.

use anyhow::Result;
use epimotif::annotate::record_verdict;
use epimotif::corpus::{Label, Language};
use epimotif::detect::Theta;
use epimotif::learn::{Relearn, learn};
use epimotif::progress::Progress;
use epimotif::project::{self, ArticleIx, Direction, Edit, Project, Replayed};

pub trait Shorthands {
    /// Gives this article alone the label, in the annotator's name.
    fn label(&mut self, ix: ArticleIx, label: Label) -> Result<()>;
    fn set_thetas(&mut self, thetas: &[(Language, Theta)]);
    fn undo(&mut self) -> Result<Option<Replayed>>;
    fn redo(&mut self) -> Result<Option<Replayed>>;
    /// Scores every article and groups the near-duplicates.
    fn score_all(&mut self) -> Result<()>;
    fn learn_all(&mut self) -> Result<()>;
}

impl Shorthands for Project {
    fn label(&mut self, ix: ArticleIx, label: Label) -> Result<()> {
        record_verdict(self, ix, label, &[]).map(drop)
    }

    fn set_thetas(&mut self, thetas: &[(Language, Theta)]) {
        self.apply(Edit::Thetas(thetas.to_vec())).unwrap();
    }

    fn undo(&mut self) -> Result<Option<Replayed>> {
        self.replay(Direction::Undo)
    }

    fn redo(&mut self) -> Result<Option<Replayed>> {
        self.replay(Direction::Redo)
    }

    fn score_all(&mut self) -> Result<()> {
        self.compute(&Progress::default(), |worker| {
            project::score(worker).map(|()| project::group(worker))
        })
    }

    fn learn_all(&mut self) -> Result<()> {
        self.compute(&Progress::default(), |worker| learn(worker, Relearn::Now))
    }
}
