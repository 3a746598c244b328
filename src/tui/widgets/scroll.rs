//! The place in something that is taller than its pane.

use std::cell::Cell;

use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use crate::tui::canvas::Canvas;
use crate::tui::command::Move;

#[derive(Default)]
pub struct Scroll {
    top: Cell<usize>,
    rows: Cell<usize>,
    area: Cell<Rect>,
}

impl Scroll {
    pub fn go(&mut self, movement: Move) {
        let page = usize::from(self.area.get().height);
        self.top
            .set(movement.from(self.top.get(), self.last_top(), page));
    }

    pub fn contains(&self, at: Position) -> bool {
        self.area.get().contains(at)
    }

    /// Whether more lies below what is shown.
    pub fn has_more(&self) -> bool {
        self.top.get() < self.last_top()
    }

    fn last_top(&self) -> usize {
        self.rows
            .get()
            .saturating_sub(usize::from(self.area.get().height))
    }

    /// Wrapped lines, from the place that has been scrolled to.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, lines: &[Line]) {
        let rows = canvas.lines_from(Rect { height: 0, ..area }, lines, 0);
        canvas.lines_from(area, lines, self.fit(area, rows));
    }

    /// As [`Self::draw`], with each line cut to one row.
    pub fn draw_rows(&self, canvas: &mut Canvas, area: Rect, lines: &[Line]) {
        for (row, line) in area.rows().zip(&lines[self.fit(area, lines.len())..]) {
            canvas.line(row, line.clone());
        }
    }

    /// Notes that `rows` are to be shown in `area`, and returns the first that is.
    pub(super) fn fit(&self, area: Rect, rows: usize) -> usize {
        self.area.set(area);
        self.rows.set(rows);
        self.top.set(self.top.get().min(self.last_top()));
        self.top.get()
    }

    /// Scrolls as little as it takes to show `row`, with `margin` rows around it.
    pub(super) fn reveal(&self, row: usize, margin: usize) {
        let height = usize::from(self.area.get().height).max(1);
        let margin = margin.min((height - 1) / 2);
        let lowest = (row + margin + 1).saturating_sub(height);
        let top = self.top.get().min(row.saturating_sub(margin)).max(lowest);
        self.top.set(top.min(self.last_top()));
    }

    pub(super) fn top(&self) -> usize {
        self.top.get()
    }

    pub(super) fn area(&self) -> Rect {
        self.area.get()
    }

    /// Such as "▼ 40%", for the pane's bottom border; empty where everything shows.
    pub fn note(&self) -> String {
        let seen = self.top.get() + usize::from(self.area.get().height);
        match (self.has_more(), self.top.get()) {
            (true, _) => format!("▼ {}%", 100 * seen / self.rows.get()),
            (false, 0) => String::new(),
            (false, _) => "▲ 100%".into(),
        }
    }
}
