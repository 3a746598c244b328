//! Asking for one line of text.

use crossterm::event::KeyCode;

use super::{Dialog, Flow};
use crate::tui::layout::width;
use crate::tui::prelude::*;
use crate::tui::screen::Screens;

type Then = Box<dyn Fn(&mut Screens, &str, &mut Context) -> Result<()>>;

pub struct Prompt {
    question: String,
    answer: Field,
    then: Then,
}

impl Prompt {
    pub fn new(
        question: &str,
        initial: &str,
        then: impl Fn(&mut Screens, &str, &mut Context) -> Result<()> + 'static,
    ) -> Self {
        Self {
            question: question.to_owned(),
            answer: Field::offering(initial),
            then: Box::new(then),
        }
    }
}

impl Dialog for Prompt {
    fn handle(&mut self, input: &Input, screens: &mut Screens, cx: &mut Context) -> Result<Flow> {
        match input.plain() {
            Some(KeyCode::Esc) => {}
            Some(KeyCode::Enter) => (self.then)(screens, self.answer.text().trim(), cx)?,
            _ => {
                self.answer.handle(input);
                return Ok(Flow::Stay);
            }
        }
        Ok(Flow::Close)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let width = (width(&self.question) + 6).clamp(64, 200) as u16;
        let inside = canvas.popup(area, width, 3, &self.question);
        self.answer.draw(canvas, inside, true);
    }

    fn hints(&self, messages: &Messages) -> Vec<Hint> {
        worded(
            messages,
            &[("Enter", "hint-confirm"), ("Esc", "hint-cancel")],
        )
    }
}
