//! The list of workspaces that is offered when no input is named.

use std::io::stdout;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::app::Frame;
use super::canvas::Canvas;
use super::command::Move;
use super::event_reader::EventReader;
use super::keys::{Input, Pointer};
use super::paint::paint;
use super::terminal::{Signals, Terminal, is_closed, wants_colour};
use super::widgets::{Column, Cursor};
use super::{Settings, symbols};

/// How soon a signal is noticed.
const TICK: Duration = Duration::from_millis(100);

/// What the user chose.
pub enum Start {
    Open(PathBuf),
    Demo,
    Quit,
}

/// Asks which of `workspaces` to open, with the demo after them.
pub fn choose_start(workspaces: &[PathBuf], settings: &Settings) -> Result<Start> {
    let signals = Signals::register()?;
    let _terminal = Terminal::take()?;
    let events = EventReader::start();
    let mut list = List {
        workspaces,
        cursor: Cursor::default(),
    };
    list.cursor.set_len(workspaces.len() + 1);
    let mut shown = None;
    while !signals.any() && !is_closed() {
        let (width, height) = crossterm::terminal::size()?;
        let frame = list.draw(Rect::new(0, 0, width, height), settings);
        paint(&mut stdout(), shown.as_ref(), &frame, wants_colour())?;
        shown = Some(frame);
        let input = events.next(TICK)?.and_then(Input::from_event);
        if let Some(start) = input.and_then(|input| list.handle(&input)) {
            events.finish();
            return Ok(start);
        }
    }
    Ok(Start::Quit)
}

struct List<'a> {
    workspaces: &'a [PathBuf],
    cursor: Cursor,
}

impl List<'_> {
    fn handle(&mut self, input: &Input) -> Option<Start> {
        match *input {
            Input::Key(key) => match (key.twin().unwrap_or(key).code, key.ctrl) {
                (KeyCode::Enter, _) => return Some(self.chosen()),
                (KeyCode::Esc | KeyCode::Char('q'), _) | (KeyCode::Char('c'), true) => {
                    return Some(Start::Quit);
                }
                (KeyCode::Up | KeyCode::Char('k'), _) => self.cursor.go(Move::Up),
                (KeyCode::Down | KeyCode::Char('j'), _) => self.cursor.go(Move::Down),
                (KeyCode::Home, _) => self.cursor.go(Move::First),
                (KeyCode::End, _) => self.cursor.go(Move::Last),
                _ => {}
            },
            // A terminal pastes the path of a file that is dropped on it.
            Input::Paste(ref text) => {
                let unescaped = || Some(PathBuf::from(shlex::split(text)?.first()?));
                let paths = [Some(crate::folders::typed(text)), unescaped()].into_iter();
                return paths.flatten().find(|path| path.exists()).map(Start::Open);
            }
            // A click on the row that is already selected opens it.
            Input::Pointer(pointer, at) => {
                let before = self.cursor.selected();
                let is_clicked = self.cursor.point(pointer, at) && pointer == Pointer::Click;
                return (is_clicked && self.cursor.selected() == before).then(|| self.chosen());
            }
            Input::Drag(_) => {}
        }
        None
    }

    fn chosen(&self) -> Start {
        let workspace = (self.cursor.selected()).and_then(|row| self.workspaces.get(row));
        workspace.cloned().map_or(Start::Demo, Start::Open)
    }

    fn draw(&self, area: Rect, settings: &Settings) -> Frame {
        let (mut buffer, theme) = (Buffer::empty(area), &settings.theme);
        let mut canvas = Canvas::new(&mut buffer, theme, settings.reorder);
        let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]);
        let [body, hints] = area.layout(&rows);
        let height = self.workspaces.len().min(100) as u16 + 5;
        let inside = canvas.popup(body, 76, height, "epimotif: choose what to open");
        let row = |nth: usize| {
            let (name, place) = match self.workspaces.get(nth) {
                Some(path) => name_and_place(path),
                None => ("The demo".into(), "fictional articles to try it on".into()),
            };
            vec![Line::raw(name), Line::styled(place, theme.faint)]
        };
        let columns = [Column::fill(""), Column::fill("")];
        canvas.table(inside.inner(Margin::new(0, 1)), &columns, &self.cursor, row);
        let keys = [("↑↓", "choose"), ("Enter", "open"), ("q", "quit")];
        let keys = keys.map(|(key, does)| [Span::styled(key, theme.accent), does.into()]);
        let drop = Span::styled(" Or drop a file on this window.", theme.faint);
        let hints = hints.inner(Margin::new(1, 0));
        canvas.pieces(hints, keys.into_iter().flatten().chain([drop]));
        if settings.plain_symbols {
            symbols::make_plain(&mut buffer);
        }
        Frame {
            buffer,
            caret: None,
            reordered: settings.reorder,
        }
    }
}

/// The end of a folder's path says most about it, so only its last two parts are given.
fn name_and_place(path: &Path) -> (String, String) {
    let name = path.file_name().unwrap_or_default().display().to_string();
    let folder = path.parent().unwrap_or(path);
    let place = match folder.ancestors().nth(2) {
        _ if folder == Path::new("") => "in this folder".into(),
        Some(above) => format!(
            "in {}",
            folder.strip_prefix(above).unwrap_or(folder).display()
        ),
        None => format!("in {}", folder.display()),
    };
    (name, place)
}
