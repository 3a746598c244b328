//! What screens draw on. All text goes through here rather than ratatui's text widgets, which
//! spill wide characters, split graphemes and know no direction.
//!
//! A grapheme of several cells stands in its first, and the others hold an empty symbol.

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::layout::{Cluster, clusters, is_right_to_left, line_width, reorder, width, wrap};
use super::theme::Theme;

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    /// Whether right-to-left text is put in order here, or left to the terminal.
    pub reorders: bool,
    /// Whether the present messages run from the right, so that fields and hints do too.
    pub is_mirrored: bool,
    pub caret: Option<Position>,
}

/// A line's text in one piece, so that graphemes and words may cross its spans.
pub struct Styled {
    pub text: String,
    ends: Vec<(usize, Style)>,
}

impl Styled {
    pub fn new(line: &Line) -> Self {
        let (mut text, mut ends) = (String::new(), Vec::new());
        for span in &line.spans {
            text += &span.content;
            ends.push((text.len(), line.style.patch(span.style)));
        }
        Self { text, ends }
    }

    pub fn style_at(&self, offset: usize) -> Style {
        let span = self.ends.iter().find(|(end, _)| offset < *end);
        span.map_or(Style::new(), |(_, style)| *style)
    }
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme, reorders: bool) -> Self {
        Self {
            buffer,
            theme,
            reorders,
            is_mirrored: false,
            caret: None,
        }
    }

    /// The row below the last one of the terminal.
    pub fn bottom(&self) -> u16 {
        self.buffer.area.bottom()
    }

    /// Where `part` of `whole` goes, which is on the other side if the layout is mirrored.
    pub fn placed(&self, part: Rect, whole: Rect) -> Rect {
        let x = whole.x + whole.right().saturating_sub(part.right());
        if self.is_mirrored {
            Rect { x, ..part }
        } else {
            part
        }
    }

    /// Writes one row from the side that the layout starts on, with a cell between its `pieces`.
    /// Returns where each stands.
    pub fn pieces<'t>(
        &mut self,
        row: Rect,
        pieces: impl IntoIterator<Item = Span<'t>>,
    ) -> Vec<Rect> {
        let mut x = row.x;
        let put = |piece: Span| {
            let place = Rect::new(x, row.y, width(&piece.content) as u16, 1).intersection(row);
            x = place.right() + 1;
            let place = self.placed(place, row);
            let alignment = self.is_mirrored.then_some(Alignment::Right);
            self.line(
                place,
                Line {
                    alignment,
                    ..piece.into()
                },
            );
            place
        };
        pieces.into_iter().map(put).collect()
    }

    /// For borders, plots and maps; not for users' text.
    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    pub fn clear(&mut self, area: Rect) {
        self.widget(area, Clear);
    }

    /// Adds `style` to what is already drawn there.
    pub fn tint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Draws a titled box and returns its inside.
    pub fn panel<'t>(&mut self, area: Rect, title: impl Into<Line<'t>>) -> Rect {
        self.frame(area, title.into(), false)
    }

    /// A panel that shows whether it has the focus.
    pub fn pane<'t>(&mut self, area: Rect, title: impl Into<Line<'t>>, focused: bool) -> Rect {
        self.frame(area, title.into(), focused)
    }

    /// A box of at most this size in the middle of `area`, over whatever is there.
    pub fn popup(&mut self, area: Rect, width: u16, height: u16, title: &str) -> Rect {
        use ratatui::layout::Constraint::Length;
        let area = area.centered(Length(width), Length(height));
        self.clear(area);
        self.frame(area, title.into(), true)
            .inner(ratatui::layout::Margin::new(1, 0))
    }

    fn frame(&mut self, area: Rect, title: Line, focused: bool) -> Rect {
        let block = match focused {
            true => Block::bordered()
                .border_type(BorderType::Thick)
                .border_style(self.theme.accent),
            false => Block::bordered()
                .border_type(BorderType::Rounded)
                .border_style(self.theme.border),
        };
        let inside = block.inner(area);
        self.widget(area, block);
        let title = Line {
            style: self.theme.heading.patch(title.style),
            ..title
        };
        self.caption(
            Rect {
                height: area.height.min(1),
                ..area
            },
            title,
        );
        inside
    }

    /// Writes on the bottom border of the panel at `area`, to the right.
    pub fn footnote<'t>(&mut self, area: Rect, note: impl Into<Line<'t>>) {
        if let Some(row) = area.rows().next_back() {
            self.caption(row, note.into().right_aligned());
        }
    }

    fn caption(&mut self, border: Rect, text: Line) {
        let width = line_width(&text).min(usize::from(border.width.saturating_sub(4))) as u16;
        if width > 0 && !border.is_empty() {
            let x = match (text.alignment == Some(Alignment::Right)) != self.is_mirrored {
                true => border.right() - width - 3,
                false => border.x + 1,
            };
            self.clear(Rect::new(x, border.y, width + 2, 1));
            self.line(Rect::new(x + 1, border.y, width, 1), text);
        }
    }

    /// One row, cut short with an ellipsis.
    pub fn line<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        let line = line.into();
        let styled = Styled::new(&line);
        let (mut kept, mut used) = (Vec::new(), 0);
        for cluster in clusters(&styled.text) {
            used += cluster.width;
            kept.push(cluster);
            if used > usize::from(area.width) {
                let mut range = 0..0;
                while used >= usize::from(area.width)
                    && let Some(dropped) = kept.pop()
                {
                    (used, range) = (used - dropped.width, dropped.range);
                }
                kept.push(Cluster {
                    range,
                    symbol: "…".into(),
                    width: 1,
                });
                break;
            }
        }
        let shown = &styled.text[..kept.last().map_or(0, |last| last.range.end)];
        let ordered = self.ordered(shown, kept, runs_leftward(&line, shown));
        let alignment = line.alignment.unwrap_or_default();
        self.put(area, &ordered, alignment, |cluster| {
            styled.style_at(cluster.range.start)
        });
    }

    /// Wrapped lines, as many as fit. Returns the rows that they need.
    pub fn lines(&mut self, area: Rect, lines: &[Line]) -> u16 {
        self.lines_from(area, lines, 0).min(usize::from(u16::MAX)) as u16
    }

    /// As [`Self::lines`], leaving out the first `skipped` rows.
    pub fn lines_from(&mut self, area: Rect, lines: &[Line], skipped: usize) -> usize {
        let (mut places, mut rows) = (area.rows(), 0);
        for line in lines {
            let styled = Styled::new(line);
            let leftward = runs_leftward(line, &styled.text);
            let alignment = line.alignment.unwrap_or(self.alignment(leftward));
            for row in wrap(&styled.text, usize::from(area.width)) {
                rows += 1;
                if rows > skipped
                    && let Some(place) = places.next()
                {
                    let text = &styled.text[row.clone()];
                    let ordered = self.ordered(text, clusters(text).collect(), leftward);
                    let style =
                        |cluster: &Cluster| styled.style_at(row.start + cluster.range.start);
                    self.put(place, &ordered, alignment, style);
                }
            }
        }
        rows
    }

    /// The rows that `lines` would take at this width.
    pub fn height(&mut self, width: u16, lines: &[Line]) -> u16 {
        self.lines(Rect::new(0, 0, width, 0), lines)
    }

    /// What an empty pane says: what to do next. Each line of `advice` is centred.
    pub fn advice(&mut self, area: Rect, advice: &str) {
        use ratatui::layout::Constraint::{Length, Max};
        let area = area
            .inner(ratatui::layout::Margin::new(1, 0))
            .centered_horizontally(Max(64));
        let lines: Vec<Line> = advice
            .lines()
            .map(|line| Line::raw(line).centered())
            .collect();
        let height = self.height(area.width, &lines);
        self.lines(area.centered_vertically(Length(height)), &lines);
    }

    /// The side that a paragraph of this direction starts from.
    pub fn alignment(&self, right_to_left: bool) -> Alignment {
        match right_to_left && self.reorders {
            true => Alignment::Right,
            false => Alignment::Left,
        }
    }

    pub fn ordered<'t>(
        &self,
        row: &str,
        clusters: Vec<Cluster<'t>>,
        right_to_left: bool,
    ) -> Vec<Cluster<'t>> {
        match self.reorders {
            true => reorder(row, clusters, right_to_left),
            false => clusters,
        }
    }

    /// Writes clusters as they come on the first row of `area`, and never outside it.
    pub fn put(
        &mut self,
        area: Rect,
        clusters: &[Cluster],
        alignment: Alignment,
        style: impl Fn(&Cluster) -> Style,
    ) {
        let area = area.intersection(self.buffer.area);
        let used: usize = clusters.iter().map(|cluster| cluster.width).sum();
        let spare = usize::from(area.width).saturating_sub(used) as u16;
        let mut x = match alignment {
            Alignment::Left => area.x,
            Alignment::Center => area.x + spare / 2,
            Alignment::Right => area.x + spare,
        };
        for cluster in clusters
            .iter()
            .filter(|cluster| cluster.width > 0 && !area.is_empty())
        {
            let end = x.saturating_add(cluster.width as u16);
            if end > area.right() {
                break;
            }
            let style = style(cluster);
            for cell in x..end {
                let symbol = if cell == x { &cluster.symbol } else { "" };
                self.buffer[(cell, area.y)].reset();
                self.buffer[(cell, area.y)]
                    .set_symbol(symbol)
                    .set_style(style);
            }
            x = end;
        }
    }
}

/// An English line that quotes much Arabic is aligned left, and then runs from there too.
fn runs_leftward(line: &Line, text: &str) -> bool {
    line.alignment != Some(Alignment::Left) && is_right_to_left(text)
}
