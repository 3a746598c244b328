//! The workbench.
//!
//! An [`Input`] goes to the top dialog, or through the key map to a command of the present screen
//! or of every screen. Commands change the [`Context`]; drawing only reads it. Long work runs in
//! [`work`], and all text reaches the terminal through [`layout`].

mod app;
mod canvas;
mod chrome;
mod closing;
mod command;
mod console_keys;
mod context;
mod dialogs;
mod editing;
mod event_reader;
mod everywhere;
mod headless;
mod keymap;
mod keys;
mod layout;
mod paint;
mod screen;
mod screens;
mod settings;
mod start;
mod symbols;
mod terminal;
mod theme;
mod widgets;
mod work;

pub use app::App;
pub use console_keys::ConsoleKeys;
pub use headless::Headless;
pub use keymap::manual_page;
pub use settings::Settings;
pub use start::{Start, choose_start};
pub use terminal::{Terminal, run};

/// What a screen needs.
mod prelude {
    pub use anyhow::Result;
    pub use ratatui::layout::{Constraint, Layout, Rect};
    pub use ratatui::style::Style;
    pub use ratatui::text::{Line, Span};

    pub use crate::message;
    pub use crate::messages::Messages;

    pub use super::canvas::Canvas;
    pub use super::command::{Command, Move};
    pub use super::context::Context;
    pub use super::dialogs::{Choice, Hint, Question, Questions, worded};
    pub use super::keys::{Input, Pointer};
    pub use super::screen::Screen;
    pub use super::theme::Theme;
    pub use super::widgets::{Column, Cursor, Field, Mark, Plot, Scroll, Series, TextView};
    pub use super::widgets::{bar, figure};
    pub use super::work::{Job, Latest, Live};
}
