//! What a dialog and the article behind it tell each other.

use ratatui::layout::{Position, Rect};

use super::Mark;
use crate::project::ArticleIx;

pub struct Pointing {
    pub article: ArticleIx,
    /// They lie on top of the article's own highlights.
    pub marks: Vec<Mark>,
    /// An offset that the next frame scrolls to.
    pub reveal: Option<usize>,
    /// So many rows above the bottom line are hidden by the dialog.
    pub covered: u16,
    /// Where the last frame drew each character, with its offset in the text.
    pub cells: Vec<(Rect, usize)>,
}

impl Pointing {
    pub fn at(article: ArticleIx) -> Self {
        Self {
            article,
            marks: Vec::new(),
            reveal: None,
            covered: 0,
            cells: Vec::new(),
        }
    }

    pub fn offset_at(&self, at: Position) -> Option<usize> {
        let cell = self.cells.iter().find(|(cell, _)| cell.contains(at));
        cell.map(|(_, offset)| *offset)
    }
}
