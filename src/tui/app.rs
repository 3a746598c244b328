//! The workbench as a state that inputs change and that can be drawn.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::canvas::Canvas;
use super::context::Context;
use super::dialogs::{Dialog, Flow};
use super::keys::{Input, Key, Pointer};
use super::layout::is_right_to_left;
use super::screen::Screens;
use super::screens::Annotator;
use super::{Settings, chrome, everywhere, symbols, work};
use crate::formats::read::ReadOptions;
use crate::project::Project;
use crate::store::Backup;

pub struct App {
    pub(super) screens: Screens,
    pub(super) cx: Context,
    dialogs: Vec<Box<dyn Dialog>>,
    /// Where the last frame drew each screen's title.
    tabs: RefCell<Vec<Rect>>,
    /// Whether the last frame had room for a screen. No input acts on what is not shown.
    is_shown: Cell<bool>,
}

/// One drawing of the workbench.
pub struct Frame {
    pub buffer: Buffer,
    /// Where the caret of a field is, so that an input method opens there.
    pub caret: Option<Position>,
    pub reordered: bool,
}

impl App {
    pub fn new(project: Project, settings: Settings) -> Self {
        let mut screens = Screens::default();
        if Annotator::opens_first(&project) {
            screens.shown = screens.position::<Annotator>();
        }
        Self {
            screens,
            cx: Context::new(project, settings),
            dialogs: Vec::new(),
            tabs: RefCell::default(),
            is_shown: Cell::new(false),
        }
    }

    /// Begins to read a corpus into the workspace.
    pub fn import(&mut self, input: PathBuf, options: ReadOptions) -> Result<()> {
        work::open_corpus(&mut self.cx, input, options)
    }

    /// Has `backup` follow the log while the workbench is open.
    pub fn keep_backup(&mut self, backup: Option<Backup>) {
        self.cx.upkeep.backup = backup;
    }

    /// Shows `text` until the first key.
    pub fn greet(&mut self, text: &str) {
        self.cx.say(text);
    }

    pub(super) fn handle(&mut self, input: &Input) {
        let moves = self.cx.project.moves();
        if self.quits_at_once(input) {
            self.cx.exit = Some(Ok(()));
        } else if self.is_shown.get() {
            self.cx.message = None;
            self.attempt(|app| app.dispatch(input));
            if self.cx.exit.is_none() {
                self.cx.jobs.writes.forget_shown();
            }
        }
        self.update_between_keys();
        self.cx.attention.end_key(self.cx.project.moves() != moves);
    }

    /// As [`Self::update`], leaving what can wait until the keys pause.
    pub(super) fn update_between_keys(&mut self) {
        self.cx.jobs.keys_first = true;
        self.update();
        self.cx.jobs.keys_first = false;
    }

    /// Ctrl-c always quits. So does the key for quitting in a terminal that is too small, unless
    /// it may have been meant as a letter in an open dialog.
    fn quits_at_once(&self, input: &Input) -> bool {
        let Input::Key(key) = *input else {
            return false;
        };
        let is_quit = |key: Key| {
            let mut commands = everywhere::COMMANDS.iter().map(|command| command.about);
            let keymap = &self.cx.settings.keymap;
            commands.any(|about| about.name == "quit" && keymap.keys(&about).contains(&key))
        };
        let is_hidden = !self.is_shown.get() && self.dialogs.is_empty();
        (key.ctrl && key.code == KeyCode::Char('c'))
            || (is_hidden && (is_quit(key) || key.twin().is_some_and(is_quit)))
    }

    fn dispatch(&mut self, input: &Input) -> Result<()> {
        let cx = &mut self.cx;
        if let Some(dialog) = self.dialogs.last_mut() {
            if dialog.handle(input, &mut self.screens, cx)? == Flow::Close {
                self.dialogs.pop();
            }
            return Ok(());
        }
        if self.screens.present_mut().intercept(input, cx)? {
            return Ok(());
        }
        match *input {
            Input::Key(key) => {
                if !self.press(key)?
                    && let Some(twin) = key.twin()
                {
                    self.press(twin)?;
                }
            }
            Input::Drag(_) => {}
            Input::Paste(_) => cx.say(cx.messages.get("nothing-pasted")),
            Input::Pointer(pointer, at) => {
                match self.tabs.borrow().iter().position(|tab| tab.contains(at)) {
                    Some(tab) if pointer == Pointer::Click => self.screens.shown = tab,
                    _ => self.screens.present_mut().point(pointer, at, cx)?,
                }
            }
        }
        Ok(())
    }

    /// Returns whether the key is bound.
    fn press(&mut self, key: Key) -> Result<bool> {
        let is_bound = |about| self.cx.settings.keymap.keys(about).contains(&key);
        let own = self.screens.present().commands();
        if let Some(command) = own.iter().position(|(about, on)| *on && is_bound(about)) {
            self.screens.present_mut().run(command, &mut self.cx)?;
        } else if let Some(command) = everywhere::COMMANDS.iter().find(|c| is_bound(&c.about))
            && !self.screens.present().stands_alone()
        {
            (command.run)(&mut self.screens, &mut self.cx)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Takes in the results of jobs and brings the present screen up to date.
    pub(super) fn update(&mut self) {
        self.cx.jobs.begin_frame();
        self.run_deferred();
        self.attempt(|app| work::follow_import(&mut app.cx, &mut app.screens));
        if std::mem::take(&mut self.cx.imports.has_started_over) {
            self.dialogs.clear();
        }
        self.attempt(|App { cx, .. }| {
            cx.background
                .update(&mut cx.project, &mut cx.jobs, cx.imports.is_running())
        });
        self.attempt(|app| everywhere::follow_tuning(&mut app.cx));
        self.attempt(|app| app.cx.follow_errands());
        for screen in 0..self.screens.all.len() {
            self.attempt(|app| app.screens.all[screen].background(&mut app.cx));
        }
        self.attempt(|App { cx, .. }| cx.figures.update(&cx.project, &mut cx.jobs));
        self.attempt(|app| app.screens.present_mut().refresh(&mut app.cx));
        self.run_deferred();
        for dialog in 0..self.dialogs.len() {
            self.attempt(|app| app.dialogs[dialog].refresh(&mut app.cx));
        }
        self.attempt(|App { cx, .. }| cx.upkeep.report_damage(cx.project.workspace()));
    }

    fn run_deferred(&mut self) {
        while let Some(act) = self.cx.deferred.pop_front() {
            self.attempt(|app| act(&mut app.screens, &mut app.cx));
        }
        self.dialogs.append(&mut self.cx.opened);
    }

    /// Writes what can wait for a pause in the keys, and looks for other processes' work.
    /// Returns whether there is anything new to draw.
    pub(super) fn rest(&mut self) -> bool {
        let had_error = self.has_error();
        self.cx.jobs.writes.mark_shown();
        self.save();
        self.attempt(|App { cx, .. }| cx.upkeep.keep_backup(&cx.project, &mut cx.jobs));
        let mut news = false;
        self.attempt(|App { cx, .. }| cx.upkeep.sync(&mut cx.project).map(|any| news = any));
        news || self.has_error() != had_error
    }

    /// Writes the thresholds, and whatever the screens want remembered.
    pub(super) fn save(&mut self) {
        if self.cx.project.workspace().is_writable() {
            self.attempt(|App { screens, cx, .. }| {
                cx.project.save().context("θ was not saved")?;
                cx.session.save(&cx.project)?;
                (screens.all.iter_mut()).try_for_each(|screen| screen.rest(cx))
            });
        }
    }

    fn has_error(&self) -> bool {
        self.cx.message.as_ref().is_some_and(|shown| shown.is_error)
    }

    fn attempt(&mut self, act: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = act(self) {
            self.cx.complain(&error);
        }
    }

    pub(super) fn draw(&self, area: Rect) -> Frame {
        let mut buffer = Buffer::empty(area);
        let settings = &self.cx.settings;
        let mut canvas = Canvas::new(&mut buffer, &settings.theme, settings.reorder);
        canvas.is_mirrored =
            settings.reorder && is_right_to_left(&self.cx.messages.get("question"));
        let body = chrome::body(&mut canvas, area, &self.cx);
        self.is_shown.set(body.is_some());
        if let Some(body) = body {
            let (tabs, room) = match self.screens.present().stands_alone() {
                true => (Vec::new(), body.union(Rect { height: 1, ..area })),
                false => (
                    chrome::top(&mut canvas, area, &self.screens, &self.cx),
                    body,
                ),
            };
            self.tabs.replace(tabs);
            self.screens.present().draw(&mut canvas, room, &self.cx);
            for dialog in &self.dialogs {
                canvas.caret = None;
                dialog.draw(&mut canvas, body, &self.cx);
            }
            let dialog = self
                .dialogs
                .last()
                .map(|dialog| dialog.hints(&self.cx.messages));
            chrome::bottom(&mut canvas, area, dialog, &self.screens, &self.cx);
        }
        let caret = canvas.caret;
        if settings.plain_symbols {
            symbols::make_plain(&mut buffer);
        }
        Frame {
            caret,
            reordered: settings.reorder,
            buffer,
        }
    }
}
