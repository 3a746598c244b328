//! Asking for several lines of text at once.

use crossterm::event::KeyCode;

use super::{Dialog, Flow};
use crate::tui::layout::width;
use crate::tui::prelude::*;
use crate::tui::screen::{Screens, Target};

/// A field's name, what it holds at first, and the advice that shows while it is empty.
pub struct Question<'a>(pub &'a str, pub &'a str, pub &'a str);

type Then<const N: usize> = Box<dyn Fn(&mut Screens, [&str; N], &mut Context) -> Result<()>>;

pub struct Questions<const N: usize> {
    title: String,
    /// Each comes with its name and its advice.
    fields: [(Field, String, String); N],
    focus: usize,
    then: Then<N>,
}

impl<const N: usize> Questions<N> {
    /// If `then` fails, its error shows and the answers stay.
    pub fn new<T: Target>(
        title: &str,
        questions: [Question; N],
        then: impl Fn(&mut T, [&str; N], &mut Context) -> Result<()> + 'static,
    ) -> Self {
        Self {
            title: title.to_owned(),
            fields: questions.map(|Question(name, initial, advice)| {
                (Field::offering(initial), name.into(), advice.into())
            }),
            focus: 0,
            then: Box::new(move |screens, answers, cx| then(T::within(screens), answers, cx)),
        }
    }
}

impl<const N: usize> Dialog for Questions<N> {
    fn handle(&mut self, input: &Input, screens: &mut Screens, cx: &mut Context) -> Result<Flow> {
        match input.plain() {
            Some(KeyCode::Esc) => return Ok(Flow::Close),
            Some(KeyCode::Enter) => {
                let answers = self
                    .fields
                    .each_ref()
                    .map(|(field, ..)| field.text().trim());
                return (self.then)(screens, answers, cx).map(|()| Flow::Close);
            }
            Some(KeyCode::Tab | KeyCode::Down) => self.focus = (self.focus + 1) % N,
            Some(KeyCode::BackTab | KeyCode::Up) => self.focus = (self.focus + N - 1) % N,
            _ => drop(self.fields[self.focus].0.handle(input)),
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let (inside, theme) = (
            canvas.popup(area, 78, N as u16 + 2, &self.title),
            canvas.theme,
        );
        let names = self
            .fields
            .iter()
            .map(|(_, name, _)| width(name) as u16 + 2)
            .max();
        let columns =
            Layout::horizontal([Constraint::Length(names.unwrap_or(0)), Constraint::Fill(1)]);
        for (nth, (row, (field, name, advice))) in inside.rows().zip(&self.fields).enumerate() {
            let [label, value] = columns.areas(row);
            let style = if nth == self.focus {
                theme.accent
            } else {
                theme.heading
            };
            canvas.line(label, Span::styled(name, style));
            field.draw(canvas, value, nth == self.focus);
            if field.text().is_empty() {
                canvas.line(value, Span::styled(advice, theme.faint));
            }
        }
    }

    fn hints(&self, messages: &Messages) -> Vec<Hint> {
        worded(
            messages,
            &[
                ("Enter", "hint-confirm"),
                ("Tab", "hint-next-field"),
                ("Esc", "hint-cancel"),
            ],
        )
    }
}
