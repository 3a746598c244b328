//! Choosing one of a list by typing part of it.

use crossterm::event::KeyCode;

use super::{Choices, Dialog, Flow, movement};
use crate::tui::layout::width;
use crate::tui::prelude::*;
use crate::tui::screen::Screens;

type Then<V> = Box<dyn Fn(&mut Screens, V, &mut Context) -> Result<()>>;

pub struct Picker<V> {
    title: String,
    choices: Choices<V>,
    query: Field,
    shown: Vec<usize>,
    cursor: Cursor,
    then: Then<V>,
}

impl<V> Picker<V> {
    pub fn new(
        title: &str,
        choices: Vec<Choice<V>>,
        then: impl Fn(&mut Screens, V, &mut Context) -> Result<()> + 'static,
    ) -> Self {
        let mut picker = Self {
            title: title.to_owned(),
            choices: Choices(choices),
            query: Field::default(),
            shown: Vec::new(),
            cursor: Cursor::default(),
            then: Box::new(then),
        };
        picker.narrow();
        picker
    }

    fn narrow(&mut self) {
        self.shown = self.choices.matching(self.query.text()).0;
        self.cursor.set_len(self.shown.len());
        self.cursor.select(0);
    }
}

impl<V: Clone> Dialog for Picker<V> {
    fn handle(&mut self, input: &Input, screens: &mut Screens, cx: &mut Context) -> Result<Flow> {
        let clicked = matches!(*input, Input::Pointer(Pointer::Click, at) if self.cursor.point(Pointer::Click, at));
        if input.plain() == Some(KeyCode::Esc) {
            return Ok(Flow::Close);
        } else if clicked || input.plain() == Some(KeyCode::Enter) {
            if let Some(row) = self.cursor.selected() {
                let value = self.choices.0[self.shown[row]].value.clone();
                if let Err(error) = (self.then)(screens, value, cx) {
                    cx.complain(&error);
                }
                return Ok(Flow::Close);
            }
        } else if let Some(movement) = movement(input) {
            self.cursor.go(movement);
        } else if self.query.handle(input) {
            self.narrow();
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let widest = |of: fn(&Choice<V>) -> &str| {
            let widths = self
                .choices
                .0
                .iter()
                .take(300)
                .map(|choice| width(of(choice)));
            widths.max().unwrap_or(0).min(100) as u16
        };
        let (labels, details) = (
            widest(|choice| &choice.label),
            widest(|choice| &choice.detail),
        );
        let height = self.choices.0.len().clamp(1, 18) as u16 + 3;
        let inside = canvas.popup(
            area,
            (labels + details + 6).clamp(44, 110),
            height,
            &self.title,
        );
        let [query, list] = inside.layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
        ]));
        let [sign, query] = query.layout(&Layout::horizontal([
            Constraint::Length(2),
            Constraint::Fill(1),
        ]));
        canvas.line(sign, Span::styled(">", canvas.theme.accent));
        self.query.draw(canvas, query, true);
        if self.shown.is_empty() {
            canvas.line(list, cx.messages.get("nothing-matches"));
        }
        let faint = canvas.theme.faint;
        let details = details.min(list.width.saturating_sub(labels + 1).max(9));
        canvas.table(
            list,
            &[Column::fill(""), Column::left("", details)],
            &self.cursor,
            |row| {
                let choice = &self.choices.0[self.shown[row]];
                vec![
                    choice.label.as_str().into(),
                    Line::styled(&*choice.detail, faint),
                ]
            },
        );
    }

    fn hints(&self, messages: &Messages) -> Vec<Hint> {
        worded(
            messages,
            &[
                ("", "hint-narrow"),
                ("↑ ↓", "hint-arrows"),
                ("Enter", "hint-choose"),
                ("Esc", "hint-cancel"),
            ],
        )
    }
}
