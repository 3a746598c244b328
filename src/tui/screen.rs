//! What a screen is, and the row of them that Tab goes through.

use std::any::Any;

use anyhow::Result;
use ratatui::layout::{Position, Rect};

use super::canvas::Canvas;
use super::command::{About, Command, Move};
use super::context::Context;
use super::keys::{Input, Pointer};
use crate::corpus::Language;
use crate::project::ArticleIx;

/// A screen owns its state, its commands and its drawing.
pub trait Screen: Default + 'static {
    const TITLE: &'static str;
    /// Their keys take precedence over those that work everywhere.
    const COMMANDS: &'static [Command<Self>];
    /// It has no tab and draws the top line itself. Only its own commands work on it, and their
    /// hints are the ids of messages.
    const STANDS_ALONE: bool = false;

    /// Brings the state up to date with the project. Runs before each frame while the screen is
    /// shown, so it should compare revisions and leave slow work to a job.
    fn refresh(&mut self, cx: &mut Context) -> Result<()>;

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context);

    fn go(&mut self, movement: Move, cx: &mut Context) -> Result<()>;

    fn point(&mut self, pointer: Pointer, _at: Position, cx: &mut Context) -> Result<()> {
        match pointer {
            Pointer::WheelUp => self.go(Move::Up, cx),
            Pointer::WheelDown => self.go(Move::Down, cx),
            Pointer::Click => Ok(()),
        }
    }

    /// Sees each input before the key map does, for a field that is being typed in.
    /// Returns whether it took the input.
    fn intercept(&mut self, _input: &Input, _cx: &mut Context) -> Result<bool> {
        Ok(false)
    }

    /// Runs before each frame, shown or not, to take in the results of jobs.
    fn background(&mut self, _cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Runs when the keys pause and on leaving, to write what should be remembered.
    fn rest(&mut self, _cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// The article whose text and labels the screen shows.
    fn open_article(&self) -> Option<ArticleIx> {
        None
    }

    /// Selects an article that the screen itself lists. Returns whether it did.
    fn show_article(&mut self, _article: ArticleIx) -> bool {
        false
    }

    /// The user has chosen a language, or all of them.
    fn choose_language(&mut self, language: Option<Language>, cx: &mut Context) {
        cx.language = language;
    }
}

/// [`Screen`], as the row of screens holds it.
pub trait AnyScreen: Any {
    fn title(&self) -> &'static str;
    fn stands_alone(&self) -> bool;
    /// Each command, and whether it applies now.
    fn commands(&self) -> Vec<(About, bool)>;
    fn run(&mut self, command: usize, cx: &mut Context) -> Result<()>;
    fn refresh(&mut self, cx: &mut Context) -> Result<()>;
    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context);
    fn go(&mut self, movement: Move, cx: &mut Context) -> Result<()>;
    fn point(&mut self, pointer: Pointer, at: Position, cx: &mut Context) -> Result<()>;
    fn intercept(&mut self, input: &Input, cx: &mut Context) -> Result<bool>;
    fn background(&mut self, cx: &mut Context) -> Result<()>;
    fn rest(&mut self, cx: &mut Context) -> Result<()>;
    fn open_article(&self) -> Option<ArticleIx>;
    fn show_article(&mut self, article: ArticleIx) -> bool;
    fn choose_language(&mut self, language: Option<Language>, cx: &mut Context);
}

impl dyn AnyScreen {
    /// For people to read: those that apply now come first.
    pub fn listed_commands(&self) -> Vec<About> {
        let mut commands = self.commands();
        commands.sort_by_key(|&(_, applies)| !applies);
        commands.into_iter().map(|(about, _)| about).collect()
    }
}

impl<S: Screen> AnyScreen for S {
    fn title(&self) -> &'static str {
        S::TITLE
    }

    fn stands_alone(&self) -> bool {
        S::STANDS_ALONE
    }

    fn commands(&self) -> Vec<(About, bool)> {
        let listed = |command: &Command<S>| (command.about, (command.applies)(self));
        S::COMMANDS.iter().map(listed).collect()
    }

    fn run(&mut self, command: usize, cx: &mut Context) -> Result<()> {
        (S::COMMANDS[command].run)(self, cx)
    }

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        Screen::refresh(self, cx)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        Screen::draw(self, canvas, area, cx);
    }

    fn go(&mut self, movement: Move, cx: &mut Context) -> Result<()> {
        Screen::go(self, movement, cx)
    }

    fn point(&mut self, pointer: Pointer, at: Position, cx: &mut Context) -> Result<()> {
        Screen::point(self, pointer, at, cx)
    }

    fn intercept(&mut self, input: &Input, cx: &mut Context) -> Result<bool> {
        Screen::intercept(self, input, cx)
    }

    fn background(&mut self, cx: &mut Context) -> Result<()> {
        Screen::background(self, cx)
    }

    fn rest(&mut self, cx: &mut Context) -> Result<()> {
        Screen::rest(self, cx)
    }

    fn open_article(&self) -> Option<ArticleIx> {
        Screen::open_article(self)
    }

    fn show_article(&mut self, article: ArticleIx) -> bool {
        Screen::show_article(self, article)
    }

    fn choose_language(&mut self, language: Option<Language>, cx: &mut Context) {
        Screen::choose_language(self, language, cx);
    }
}

pub struct Screens {
    pub all: Vec<Box<dyn AnyScreen>>,
    pub shown: usize,
}

impl Default for Screens {
    fn default() -> Self {
        Self {
            all: super::screens::all(),
            shown: 0,
        }
    }
}

impl Screens {
    pub fn present(&self) -> &dyn AnyScreen {
        &*self.all[self.shown]
    }

    pub fn present_mut(&mut self) -> &mut dyn AnyScreen {
        &mut *self.all[self.shown]
    }

    /// How many screens have a tab. They come first.
    pub fn tabs(&self) -> usize {
        self.all
            .iter()
            .filter(|screen| !screen.stands_alone())
            .count()
    }

    pub fn position<S: Screen>(&self) -> usize {
        let found = self
            .all
            .iter()
            .position(|screen| screen.title() == S::TITLE);
        found.expect("every screen is in the list")
    }
}

/// What the answer to a dialog can be handed to: one screen, or the row of them.
pub trait Target: 'static {
    fn within(screens: &mut Screens) -> &mut Self;
}

impl Target for Screens {
    fn within(screens: &mut Screens) -> &mut Self {
        screens
    }
}

impl<S: Screen> Target for S {
    fn within(screens: &mut Screens) -> &mut Self {
        let at = screens.position::<S>();
        let screen: &mut dyn Any = &mut *screens.all[at];
        screen.downcast_mut().expect("titles differ")
    }
}
