//! The word vectors that propose variants of a pattern's terms.

use anyhow::Result;

use super::Setup;
use crate::progress::Progress;
use crate::project::Snapshot;
use crate::vectors::{TrainOptions, TrainingText, WordVectors};

/// Less text is learnt from in a moment, and would leave a file that more articles outdate.
const WORTH_KEEPING: u64 = 200_000;

/// Loads the vectors that `setup` names or that lie beside the workspace, or else learns them from
/// the articles.
pub fn word_vectors(
    snapshot: &Snapshot,
    setup: &Setup,
    progress: &Progress,
) -> Result<WordVectors> {
    let path = setup.vectors_path(snapshot);
    if let Some(path) = path
        .as_ref()
        .filter(|path| setup.vectors.is_some() || path.exists())
    {
        return WordVectors::load(path, progress);
    }
    let mut text = TrainingText::default();
    gather_text(snapshot, &mut text, progress)?;
    if text.words() < WORTH_KEEPING {
        let options = TrainOptions {
            min_count: 2,
            dimensions: 50,
            ..TrainOptions::default()
        };
        return WordVectors::train(&text, &options, progress);
    }
    let vectors = WordVectors::train(&text, &TrainOptions::default(), progress)?;
    if let Some(path) = path.filter(|_| snapshot.workspace().is_writable()) {
        vectors.save(&path, &[])?;
    }
    Ok(vectors)
}

/// Adds the articles' words to `text`, to learn word vectors from.
pub fn gather_text(
    snapshot: &Snapshot,
    text: &mut TrainingText,
    progress: &Progress,
) -> Result<()> {
    progress.set_task("Reading");
    progress.set_total(snapshot.len() as u64);
    snapshot.documents(snapshot.all()).read(progress, |batch| {
        batch
            .iter()
            .for_each(|(_, document)| text.add(&document.text, document.language));
    })
}
