//! One line of text being typed, in any script.

use crossterm::event::KeyCode;
use ratatui::layout::{Alignment, Position, Rect};
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use crate::text::printable;
use crate::tui::canvas::Canvas;
use crate::tui::keys::Input;
use crate::tui::layout::{Cluster, clusters, is_right_to_left, width};

#[derive(Clone, Default)]
pub struct Field {
    text: String,
    caret: usize,
    /// The text is an offer, which typing replaces.
    offered: bool,
}

impl Field {
    pub fn new(text: &str) -> Self {
        let text = printable(text).into_owned();
        Self {
            caret: text.len(),
            text,
            offered: false,
        }
    }

    pub fn offering(text: &str) -> Self {
        Self {
            offered: true,
            ..Self::new(text)
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns whether the input was for the field.
    pub fn handle(&mut self, input: &Input) -> bool {
        let (before, after) = self.text.split_at(self.caret);
        let previous = before
            .grapheme_indices(true)
            .next_back()
            .map_or(0, |(at, _)| at);
        let next = self.caret + after.graphemes(true).next().map_or(0, str::len);
        let word = before.trim_end().trim_end_matches(|c| c != ' ').len();
        // Backspace takes one character, so that a wrong vowel sign does not cost its syllable.
        let letter = before.char_indices().next_back().map_or(0, |(at, _)| at);
        match input {
            Input::Paste(text) => {
                let lines: Vec<&str> = text.split(['\r', '\n']).filter(|l| !l.is_empty()).collect();
                self.replace(self.caret..self.caret, &printable(&lines.join(" ")));
            }
            Input::Key(key) if !key.alt => match (
                key.twin().filter(|_| key.ctrl).unwrap_or(*key).code,
                key.ctrl,
            ) {
                (KeyCode::Char(c), false) if !c.is_control() => {
                    self.replace(self.caret..self.caret, c.encode_utf8(&mut [0; 4]));
                }
                (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => {
                    self.replace(letter..self.caret, "")
                }
                (KeyCode::Delete, _) => self.replace(self.caret..next, ""),
                (KeyCode::Char('w'), true) => self.replace(word..self.caret, ""),
                (KeyCode::Char('u'), true) => self.replace(0..self.caret, ""),
                (KeyCode::Left, _) => self.caret = previous,
                (KeyCode::Right, _) => self.caret = next,
                (KeyCode::Home, _) | (KeyCode::Char('a'), true) => self.caret = 0,
                (KeyCode::End, _) | (KeyCode::Char('e'), true) => self.caret = self.text.len(),
                _ => return false,
            },
            _ => return false,
        }
        self.offered = false;
        true
    }

    fn replace(&mut self, range: std::ops::Range<usize>, with: &str) {
        let range = if self.offered {
            0..self.text.len()
        } else {
            range
        };
        self.caret = range.start + with.len();
        self.text.replace_range(range, with);
    }

    /// With the focus, the terminal's own cursor stands at the caret.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, focused: bool) {
        // In a mirrored layout the text ends at the title on its right.
        let cells = area.width.min(width(&self.text).min(1000) as u16 + 1);
        let area = match canvas.is_mirrored {
            true => canvas.placed(
                Rect {
                    width: cells,
                    ..area
                },
                area,
            ),
            false => area,
        };
        if !focused && canvas.is_mirrored {
            return drop(canvas.pieces(area, [self.text.as_str().into()]));
        } else if !focused {
            return canvas.line(area, self.text.as_str());
        }
        let room = usize::from(area.width.saturating_sub(1));
        let all: Vec<Cluster> = clusters(&self.text).collect();
        let at = all.partition_point(|cluster| cluster.range.start < self.caret);
        let (mut first, mut last, mut used) = (at, at, 0);
        while first > 0 && used + all[first - 1].width <= room {
            first -= 1;
            used += all[first].width;
        }
        while last < all.len() && used + all[last].width <= room {
            used += all[last].width;
            last += 1;
        }
        let leftward = canvas.reorders && is_right_to_left(&self.text);
        let ordered = canvas.ordered(&self.text, all[first..last].to_vec(), leftward);
        let style = if self.offered {
            canvas.theme.selected
        } else {
            Style::new()
        };
        // Right-to-left text grows to the left, so its caret needs a cell there.
        let indent = u16::from(leftward).min(area.width);
        let text = Rect {
            x: area.x + indent,
            width: area.width - indent,
            ..area
        };
        canvas.put(text, &ordered, Alignment::Left, |_| style);

        let cells = |count: usize| {
            ordered[..count]
                .iter()
                .map(|cluster| cluster.width)
                .sum::<usize>()
        };
        let typed = ordered
            .iter()
            .position(|cluster| at > 0 && cluster.range.contains(&all[at - 1].range.start));
        let column = match typed {
            Some(typed) if leftward => cells(typed),
            Some(typed) => cells(typed + 1),
            None if leftward => used,
            None => 0,
        };
        canvas.caret = Some(Position::new(area.x + column as u16, area.y));
    }
}
