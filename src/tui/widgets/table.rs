//! Lists and tables of any length: only the rows on screen are ever made.

use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Modifier};
use ratatui::text::Line;

use super::Scroll;
use crate::tui::canvas::Canvas;
use crate::tui::command::Move;
use crate::tui::keys::Pointer;

/// The selected row of a list.
#[derive(Default)]
pub struct Cursor {
    at: usize,
    len: usize,
    scroll: Scroll,
}

impl Cursor {
    /// `None` in an empty list.
    pub fn selected(&self) -> Option<usize> {
        (self.len > 0).then_some(self.at)
    }

    pub fn select(&mut self, row: usize) {
        self.at = row.min(self.len.saturating_sub(1));
    }

    pub fn set_len(&mut self, len: usize) {
        self.len = len;
        self.select(self.at);
    }

    pub fn go(&mut self, movement: Move) {
        let page = usize::from(self.scroll.area().height);
        self.at = movement.from(self.at, self.len.saturating_sub(1), page);
    }

    /// Follows a click or the wheel. Returns whether the mouse was over the list.
    pub fn point(&mut self, pointer: Pointer, at: Position) -> bool {
        let inside = self.scroll.contains(at);
        match pointer {
            _ if !inside => {}
            Pointer::WheelUp => self.go(Move::Up),
            Pointer::WheelDown => self.go(Move::Down),
            Pointer::Click => {
                self.select(self.scroll.top() + usize::from(at.y - self.scroll.area().y));
            }
        }
        inside
    }
}

#[derive(Clone, Copy)]
pub struct Column<'a> {
    title: &'a str,
    width: Constraint,
    to_the_right: bool,
}

impl<'a> Column<'a> {
    pub const fn left(title: &'a str, width: u16) -> Self {
        Self {
            title,
            width: Constraint::Length(width),
            to_the_right: false,
        }
    }

    pub const fn right(title: &'a str, width: u16) -> Self {
        Self {
            to_the_right: true,
            ..Self::left(title, width)
        }
    }

    /// Takes the room that the others leave.
    pub const fn fill(title: &'a str) -> Self {
        Self {
            width: Constraint::Fill(1),
            ..Self::left(title, 0)
        }
    }
}

impl Canvas<'_> {
    /// A table whose selected row is marked and kept in view. It has a header if any column has a
    /// title. `row` gives the cells of one row.
    pub fn table<'t>(
        &mut self,
        area: Rect,
        columns: &[Column],
        cursor: &Cursor,
        row: impl FnMut(usize) -> Vec<Line<'t>>,
    ) {
        let body = self.header(area, columns);
        cursor.scroll.fit(body, cursor.len);
        cursor.scroll.reveal(cursor.at, 2);
        let top = cursor.scroll.top();
        self.rows(body, columns, (top..cursor.len).map(row));
        if let Some(place) = cursor.selected().and_then(|at| body.rows().nth(at - top)) {
            // One even bar: reversed colours would chop it up.
            let even = self
                .theme
                .selected
                .fg(self.theme.selected.fg.unwrap_or(Color::Reset));
            self.tint(place, even.remove_modifier(Modifier::DIM));
        }
    }

    /// A table in which nothing is selected, with as many rows as fit.
    pub fn grid<'t>(
        &mut self,
        area: Rect,
        columns: &[Column],
        rows: impl IntoIterator<Item = Vec<Line<'t>>>,
    ) {
        let body = self.header(area, columns);
        self.rows(body, columns, rows.into_iter());
    }

    fn header(&mut self, area: Rect, columns: &[Column]) -> Rect {
        let height = u16::from(columns.iter().any(|column| !column.title.is_empty()));
        let [header, body] = area.layout(&Layout::vertical([
            Constraint::Length(height),
            Constraint::Fill(1),
        ]));
        let titles = columns
            .iter()
            .map(|column| Line::styled(column.title, self.theme.faint));
        self.rows(header, columns, std::iter::once(titles.collect()));
        body
    }

    fn rows<'t>(
        &mut self,
        area: Rect,
        columns: &[Column],
        rows: impl Iterator<Item = Vec<Line<'t>>>,
    ) {
        let places = Layout::horizontal(columns.iter().map(|column| column.width))
            .spacing(1)
            .split(area);
        for (row, cells) in area.rows().zip(rows) {
            for ((column, place), cell) in columns.iter().zip(places.iter()).zip(cells) {
                let cell = if column.to_the_right {
                    cell.right_aligned()
                } else {
                    cell
                };
                self.line(place.intersection(row), cell);
            }
        }
    }
}
