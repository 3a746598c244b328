//! The workbench without a terminal, for tests, benchmarks and the manual's picture.

use crossterm::event::{Event, KeyCode};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Rect};

use super::App;
use super::app::Frame;
use super::keys::{Input, Key, Pointer};
use super::paint::{glyphs, paint, rows};
use crate::project::Project;

pub struct Headless {
    app: App,
    frame: Frame,
    /// The frame before the last input.
    earlier: Option<Frame>,
}

impl Headless {
    /// Draws the first frame, and waits for nothing.
    pub fn new(mut app: App, width: u16, height: u16) -> Self {
        app.update();
        Self {
            frame: app.draw(Rect::new(0, 0, width, height)),
            earlier: None,
            app,
        }
    }

    /// Types `keys`, such as `y<Enter>]<Ctrl-r>`, letting all jobs end after each.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in spell(keys) {
            self.input(&Input::Key(key)).settle();
        }
        self
    }

    /// Types `keys` and draws after each, while jobs go on.
    pub fn press_at_once(&mut self, keys: &str) -> &mut Self {
        for key in spell(keys) {
            self.input(&Input::Key(key));
        }
        self
    }

    /// An event as the terminal library reports it.
    pub fn send(&mut self, event: Event) -> &mut Self {
        match Input::from_event(event) {
            Some(input) => self.input(&input).settle(),
            None => self,
        }
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Paste(text.to_owned()))
    }

    /// Clicks where `text` first shows.
    pub fn click(&mut self, text: &str) -> &mut Self {
        let at = self
            .find(text)
            .unwrap_or_else(|| panic!("no {text:?} in\n{}", self.text()));
        self.input(&Input::Pointer(Pointer::Click, at)).settle()
    }

    /// Moves the mouse, with its button down, to where `text` first shows.
    pub fn drag_to(&mut self, text: &str) -> &mut Self {
        let at = self.find(text);
        let at = at.unwrap_or_else(|| panic!("no {text:?} in\n{}", self.text()));
        self.input(&Input::Drag(at)).settle()
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.frame = self.app.draw(Rect::new(0, 0, width, height));
        self
    }

    /// Waits until no job is left, and for what a pause in the keys would write.
    pub fn settle(&mut self) -> &mut Self {
        loop {
            self.app.cx.jobs.join();
            self.app.rest();
            self.app.update();
            if self.app.cx.jobs.is_idle() {
                return self.redraw();
            }
        }
    }

    /// Takes in what other processes have written, as the workbench does twice a second.
    pub fn hear_others(&mut self) -> &mut Self {
        self.app
            .cx
            .project
            .sync()
            .expect("the workspace can be read");
        self.settle()
    }

    /// Does what a pause in the keys does, and waits for none of the jobs that it starts.
    pub fn pause(&mut self) -> &mut Self {
        self.app.rest();
        self.app.update();
        self
    }

    fn input(&mut self, input: &Input) -> &mut Self {
        self.app.handle(input);
        let frame = self.app.draw(self.frame.buffer.area);
        self.earlier = Some(std::mem::replace(&mut self.frame, frame));
        self
    }

    fn redraw(&mut self) -> &mut Self {
        self.frame = self.app.draw(self.frame.buffer.area);
        self
    }

    pub fn project(&self) -> &Project {
        &self.app.cx.project
    }

    pub fn has_quit(&self) -> bool {
        self.app.cx.exit.is_some()
    }

    pub fn caret(&self) -> Option<Position> {
        self.frame.caret
    }

    /// The screen as plain text.
    pub fn text(&self) -> String {
        self.text_where(|_| true)
    }

    /// The text of the cells that pass `test`, a line for each row that has any.
    pub fn text_where(&self, test: impl Fn(&Cell) -> bool) -> String {
        let kept = |row| {
            let kept = glyphs(row).filter(|(_, cell, ..)| test(cell));
            kept.map(|(_, _, symbol, _)| symbol).collect::<String>()
        };
        let rows = rows(&self.frame.buffer)
            .map(kept)
            .filter(|row| !row.is_empty());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    pub fn find(&self, text: &str) -> Option<Position> {
        rows(&self.frame.buffer).enumerate().find_map(|(y, row)| {
            let from = |x: usize| glyphs(&row[x..]).map(|glyph| glyph.2).collect::<String>();
            let x = glyphs(row)
                .map(|glyph| glyph.0)
                .find(|&x| from(x).starts_with(text))?;
            Some(Position::new(x as u16, y as u16))
        })
    }

    /// Fails, showing the screen, unless `text` is on it.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(
            self.text().contains(text),
            "no {text:?} in\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} in\n{}", self.text());
        self
    }

    /// The bytes that would draw the screen on a terminal.
    pub fn painted(&self, colour: bool) -> Vec<u8> {
        let mut bytes = Vec::new();
        paint(&mut bytes, None, &self.frame, colour).expect("memory takes any write");
        bytes
    }

    /// The bytes that would bring a terminal from before the last input to now.
    pub fn repainted(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        paint(&mut bytes, self.earlier.as_ref(), &self.frame, true)
            .expect("memory takes any write");
        bytes
    }
}

fn spell(mut keys: &str) -> Vec<Key> {
    let mut spelt = Vec::new();
    while let Some(first) = keys.chars().next() {
        let named = keys.strip_prefix('<').and_then(|rest| rest.split_once('>'));
        let named = named.and_then(|(name, rest)| Some((name.parse().ok()?, rest)));
        let plain = Key {
            code: KeyCode::Char(first),
            ctrl: false,
            alt: false,
        };
        let (key, rest) = named.unwrap_or((plain, &keys[first.len_utf8()..]));
        spelt.push(key);
        keys = rest;
    }
    spelt
}
