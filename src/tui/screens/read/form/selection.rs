//! Selecting words of the article, with the keyboard or the mouse.

use std::ops::Range;

use crossterm::event::KeyCode;

use crate::text::words;
use crate::tui::prelude::*;

/// Up and down move by about a line.
const WORDS_A_LINE: usize = 10;

#[derive(Default)]
pub struct Selection {
    words: Vec<Range<usize>>,
    /// The word under the cursor, and the one at the other end if several are selected.
    at: usize,
    anchor: Option<usize>,
    has_keys: bool,
}

/// What a key has done to the selection.
pub enum Choice {
    /// It goes on, with the cursor at this offset.
    Open(usize),
    Taken(Range<usize>),
    Dropped,
}

impl Selection {
    /// Lets the keys select, from the word at `offset` on.
    pub fn begin(&mut self, text: &str, offset: usize) {
        self.press(text, offset);
        (self.anchor, self.has_keys) = (None, !self.words.is_empty());
    }

    pub fn has_keys(&self) -> bool {
        self.has_keys
    }

    /// What the keys have selected so far.
    pub fn words(&self) -> Option<Range<usize>> {
        self.range().filter(|_| self.has_keys)
    }

    pub fn handle(&mut self, input: &Input) -> Choice {
        let last = self.words.len() - 1;
        match input.plain() {
            Some(KeyCode::Left) => self.at = self.at.saturating_sub(1),
            Some(KeyCode::Right) => self.at = (self.at + 1).min(last),
            Some(KeyCode::Up) => self.at = self.at.saturating_sub(WORDS_A_LINE),
            Some(KeyCode::Down) => self.at = (self.at + WORDS_A_LINE).min(last),
            Some(KeyCode::Char(' ')) => self.anchor = self.anchor.xor(Some(self.at)),
            Some(key @ (KeyCode::Enter | KeyCode::Esc)) => {
                self.has_keys = false;
                let taken = self.range().filter(|_| key == KeyCode::Enter);
                return taken.map_or(Choice::Dropped, Choice::Taken);
            }
            _ => {}
        }
        Choice::Open(self.words[self.at].start)
    }

    /// The word that the mouse is pressed on.
    pub fn press(&mut self, text: &str, offset: usize) -> Option<Range<usize>> {
        if self.words.is_empty() {
            self.words = words(text).collect();
        }
        self.at = self.word_at(offset);
        (self.anchor, self.has_keys) = (Some(self.at), false);
        self.range()
    }

    /// The words from where the mouse was pressed to `offset`, if they are others than before.
    pub fn drag(&mut self, offset: usize) -> Option<Range<usize>> {
        let (at, _) = (self.word_at(offset), self.anchor?);
        (std::mem::replace(&mut self.at, at) != at).then(|| self.range())?
    }

    fn word_at(&self, offset: usize) -> usize {
        let nth = self.words.partition_point(|word| word.end <= offset);
        nth.min(self.words.len().saturating_sub(1))
    }

    fn range(&self) -> Option<Range<usize>> {
        let other = self.anchor.unwrap_or(self.at);
        Some(self.words.get(other.min(self.at))?.start..self.words.get(other.max(self.at))?.end)
    }
}
