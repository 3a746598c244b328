//! What opens over a screen and takes all keys until it closes.

mod choices;
mod page;
mod picker;
mod prompt;
mod questions;

use anyhow::Result;
use crossterm::event::KeyCode;
use ratatui::layout::Rect;

pub use choices::{Choice, Choices};
pub use page::Page;
pub use picker::Picker;
pub use prompt::Prompt;
pub use questions::{Question, Questions};

use super::canvas::Canvas;
use super::command::Move;
use super::context::Context;
use super::keys::{Input, Pointer};
use super::screen::Screens;
use crate::messages::Messages;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Close,
}

pub trait Dialog {
    /// An error shows on the bottom line, and the dialog stays with all that was typed.
    fn handle(&mut self, input: &Input, screens: &mut Screens, cx: &mut Context) -> Result<Flow>;

    /// Runs before each frame, to start jobs and take in their results.
    fn refresh(&mut self, _cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// `area` is the whole of the screen underneath.
    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context);

    /// Keys and what they do, for the bottom line.
    fn hints(&self, messages: &Messages) -> Vec<Hint>;
}

/// Keys, and what they do.
pub type Hint = (String, String);

/// Hints whose words are given by the ids of messages.
pub fn worded(messages: &Messages, hints: &[(&str, &str)]) -> Vec<Hint> {
    let hint = |&(keys, id): &(&str, &str)| (keys.to_owned(), messages.get(id));
    hints.iter().map(hint).collect()
}

/// The movements that need no letter, and so work beside a field.
pub fn movement(input: &Input) -> Option<Move> {
    match (input, input.plain()) {
        (Input::Pointer(Pointer::WheelUp, _), _) | (_, Some(KeyCode::Up)) => Some(Move::Up),
        (Input::Pointer(Pointer::WheelDown, _), _) | (_, Some(KeyCode::Down)) => Some(Move::Down),
        (_, Some(KeyCode::PageUp)) => Some(Move::PageUp),
        (_, Some(KeyCode::PageDown)) => Some(Move::PageDown),
        _ => None,
    }
}
