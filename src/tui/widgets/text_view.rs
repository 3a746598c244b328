//! An article on screen: wrapped, scrolled and highlighted.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use ratatui::layout::{Alignment, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::Scroll;
use crate::text::paragraphs;
use crate::tui::canvas::Canvas;
use crate::tui::command::Move;
use crate::tui::layout::{Cluster, clusters, is_right_to_left, wrap};

/// A style over a range of the text. It widens to whole graphemes, and later marks lie on top.
pub type Mark = (Range<usize>, Style);

/// A margin of `width` cells. `text` is given the row's range, empty between paragraphs, and
/// whether it is the top row on screen.
pub struct Gutter<'a> {
    pub width: u16,
    pub text: &'a dyn Fn(Range<usize>, bool) -> Line<'static>,
}

#[derive(Default)]
pub struct TextView {
    text: String,
    pub scroll: Scroll,
    laid_out: RefCell<LaidOut>,
    wanted: Cell<Option<usize>>,
    /// Where the last frame drew each character, with its offset.
    cells: RefCell<Vec<(Rect, usize)>>,
}

#[derive(Default)]
struct LaidOut {
    shape: (u16, bool),
    /// Each with whether it runs right to left.
    rows: Vec<(Range<usize>, bool)>,
}

impl TextView {
    /// `text` has a paragraph a line.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn go(&mut self, movement: Move) {
        self.scroll.go(movement);
    }

    /// Scrolls to this offset at the next frame.
    pub fn reveal(&self, offset: usize) {
        self.wanted.set(Some(offset));
    }

    /// The part of the text that the last frame showed.
    pub fn shown(&self) -> Range<usize> {
        let rows = &self.laid_out.borrow().rows;
        let start = |row: usize| rows.get(row).map_or(self.text.len(), |(row, _)| row.start);
        let top = self.scroll.top();
        start(top)..start(top + usize::from(self.scroll.area().height))
    }

    /// The part of the text on the row under the mouse.
    pub fn row_at(&self, at: Position) -> Option<Range<usize>> {
        let below = self
            .scroll
            .contains(at)
            .then(|| at.y - self.scroll.area().y)?;
        let rows = &self.laid_out.borrow().rows;
        Some(rows.get(self.scroll.top() + usize::from(below))?.0.clone())
    }

    /// Where the last frame drew each character, with its offset.
    pub fn cells(&self) -> Vec<(Rect, usize)> {
        self.cells.borrow().clone()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, marks: &[Mark], gutter: Option<Gutter>) {
        let margin = gutter
            .as_ref()
            .map_or(0, |gutter| gutter.width)
            .min(area.width);
        let width = area.width - margin;
        // Blank rows between paragraphs are kind to the eye, where there is room for them.
        self.lay_out((width, area.height >= 26 || gutter.is_none()));
        let rows = &self.laid_out.borrow().rows;
        self.scroll.fit(area, rows.len());
        if let Some(offset) = self.wanted.take() {
            let row = rows.partition_point(|(row, _)| row.end <= offset);
            self.scroll.reveal(row, usize::from(area.height) / 3);
        }
        let top = self.scroll.top();
        let shown = &rows[top..rows.len().min(top + usize::from(area.height))];
        let (Some((first, _)), Some((last, _))) = (shown.first(), shown.last()) else {
            return;
        };
        let mut cells = self.cells.borrow_mut();
        cells.clear();
        let marks: Vec<&Mark> = overlapping(marks, first.start..last.end).collect();
        for (place, (row, leftward)) in area.rows().zip(shown) {
            if let Some(gutter) = &gutter {
                let text = (gutter.text)(row.clone(), place.y == area.y);
                canvas.line(
                    Rect {
                        width: margin,
                        ..place
                    },
                    text,
                );
            }
            let text = &self.text[row.clone()];
            let marks: Vec<&Mark> = overlapping(marks.iter().copied(), row.clone()).collect();
            let style = |cluster: &Cluster| {
                let range = row.start + cluster.range.start..row.start + cluster.range.end;
                let over = overlapping(marks.iter().copied(), range);
                over.fold(Style::new(), |style, (_, mark)| style.patch(*mark))
            };
            let ordered = canvas.ordered(text, clusters(text).collect(), *leftward);
            let place = Rect {
                x: place.x + margin,
                width,
                ..place
            };
            let alignment = canvas.alignment(*leftward);
            let used = ordered.iter().map(|cluster| cluster.width as u16).sum();
            let mut x = place.x
                + if alignment == Alignment::Right {
                    width.saturating_sub(used)
                } else {
                    0
                };
            for cluster in &ordered {
                let cell = Rect::new(x, place.y, cluster.width as u16, 1);
                cells.push((cell, row.start + cluster.range.start));
                x = cell.right();
            }
            canvas.put(place, &ordered, alignment, style);
        }
    }

    fn lay_out(&self, shape: (u16, bool)) {
        let mut laid_out = self.laid_out.borrow_mut();
        if laid_out.shape == shape {
            return;
        }
        let (width, spaced) = shape;
        let mut rows = Vec::new();
        for Range { start, end } in paragraphs(&self.text) {
            if spaced && start > 0 {
                rows.push((start - 1..start - 1, false));
            }
            let leftward = is_right_to_left(&self.text[start..end]);
            let wrapped = wrap(&self.text[start..end], usize::from(width)).into_iter();
            rows.extend(wrapped.map(|row| (start + row.start..start + row.end, leftward)));
        }
        *laid_out = LaidOut { shape, rows };
    }
}

fn overlapping<'m>(
    marks: impl IntoIterator<Item = &'m Mark>,
    range: Range<usize>,
) -> impl Iterator<Item = &'m Mark> {
    marks
        .into_iter()
        .filter(move |(mark, _)| mark.start < range.end && range.start < mark.end)
}
