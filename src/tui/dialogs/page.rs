//! A page to read and scroll.

use crossterm::event::KeyCode;

use super::{Dialog, Flow, movement};
use crate::tui::prelude::*;
use crate::tui::screen::Screens;

pub struct Page {
    title: String,
    lines: Vec<Line<'static>>,
    scroll: Scroll,
}

impl Page {
    pub fn new(title: &str, lines: Vec<Line<'static>>) -> Self {
        Self {
            title: title.to_owned(),
            lines,
            scroll: Scroll::default(),
        }
    }
}

impl Dialog for Page {
    fn handle(&mut self, input: &Input, _: &mut Screens, _: &mut Context) -> Result<Flow> {
        let key = match input {
            Input::Key(key) => Some(key.twin().unwrap_or(*key).code),
            _ => None,
        };
        match (movement(input), key) {
            (Some(movement), _) => self.scroll.go(movement),
            (_, Some(KeyCode::Char('j'))) => self.scroll.go(Move::Down),
            (_, Some(KeyCode::Char('k'))) => self.scroll.go(Move::Up),
            (_, Some(KeyCode::Char(' '))) => self.scroll.go(Move::PageDown),
            (_, Some(KeyCode::Home)) => self.scroll.go(Move::First),
            (_, Some(KeyCode::End)) => self.scroll.go(Move::Last),
            (_, Some(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | '?'))) => {
                return Ok(Flow::Close);
            }
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let width = area.width.min(96);
        let height = canvas.height(width - 4, &self.lines).saturating_add(2);
        let inside = canvas.popup(area, width, height, &self.title);
        self.scroll.draw(canvas, inside, &self.lines);
        canvas.footnote(
            inside.outer(ratatui::layout::Margin::new(2, 1)),
            self.scroll.note(),
        );
    }

    fn hints(&self, messages: &Messages) -> Vec<Hint> {
        worded(
            messages,
            &[("↑ ↓ Space", "hint-scroll"), ("Enter", "hint-close")],
        )
    }
}
