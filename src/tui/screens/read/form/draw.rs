//! Drawing the form: the event that has the focus in full, and each other one on a line.

use Constraint::{Fill, Length};

use super::term_field::TermField;
use super::{Form, PARTS, Part, title_of};
use crate::tui::layout::width;
use crate::tui::prelude::*;

const OFFERS_SHOWN: u16 = 5;
const OTHER_EVENTS_SHOWN: usize = 3;
const OWN_FIELDS_A_ROW: usize = 2;

/// The parts on each row.
const ROWS: [&[Part]; 4] = [
    &[Part::Disease, Part::Place],
    &[Part::Cases, Part::Deaths, Part::NewCases],
    &[Part::Localities],
    &[Part::Host, Part::Subtype, Part::Date],
];

/// A field as it is drawn.
struct Cell<'a> {
    /// Its place in the order of the focus.
    nth: usize,
    title: String,
    field: &'a Field,
    /// What stands faintly beside the text.
    meaning: String,
}

impl Form {
    fn opens_row(&self, field: usize) -> bool {
        match field.checked_sub(self.events.len() * PARTS) {
            Some(own) => own % OWN_FIELDS_A_ROW == 0 || own == self.own.len(),
            None => ROWS.iter().any(|row| row[0] as usize == field % PARTS),
        }
    }

    /// The first field of the row below that of the focus.
    pub(super) fn below(&self) -> usize {
        (self.focus + 1..self.fields())
            .find(|&it| self.opens_row(it))
            .unwrap_or(0)
    }

    pub(super) fn above(&self) -> usize {
        let mut starts = (0..=self.focus).rev().filter(|&it| self.opens_row(it));
        starts.nth(1).unwrap_or(self.fields() - 1)
    }

    /// The event that is drawn in full. While no event has the focus, it is the last one.
    fn shown(&self) -> usize {
        (self.focus / PARTS).min(self.events.len() - 1)
    }

    pub(super) fn offering(&self) -> Option<&TermField> {
        let event = self.events.get(self.focus / PARTS)?;
        (event.field(Part::ALL[self.focus % PARTS]).1).filter(|term| term.is_offering())
    }

    /// The events that have rows, which are those around the one in full.
    fn listed(&self) -> std::ops::Range<usize> {
        let count = self.events.len().min(OTHER_EVENTS_SHOWN + 1);
        let first = (self.shown().saturating_sub(1)).min(self.events.len() - count);
        first..first + count
    }

    /// How many rows it takes with its frame, but without a list of names.
    pub(super) fn height(&self) -> u16 {
        (self.listed().len() + ROWS.len() + self.own.len().div_ceil(OWN_FIELDS_A_ROW)) as u16 + 2
    }

    /// At the bottom, so that the article's head stays in view.
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect) {
        let (offers, messages) = (
            self.offering().map_or(0, |_| OFFERS_SHOWN + 1),
            &*self.messages,
        );
        let [_, bottom] = area.layout(&Layout::vertical([Fill(1), Length(offers + self.height())]));
        let cells = if area.width < 100 { area.width } else { 90 };
        let title = match self.events.len() {
            1 => messages.get("form-title"),
            all => message!(
                messages,
                "form-title-event",
                number = self.shown() + 1,
                total = all
            ),
        };
        let inside = canvas.popup(bottom, cells, bottom.height, &title);
        let parts = [Fill(1), Length(offers.min(1)), Length(self.height() - 2)];
        let [list, rule, fields] = inside.layout(&Layout::vertical(parts));
        if let Some(term) = self.offering() {
            let [_, names] =
                list.layout(&Layout::horizontal([Length(self.title_width()), Fill(1)]));
            term.draw_offers(canvas, canvas.placed(names, list), messages);
            let line = "─".repeat(rule.width.into());
            canvas.line(rule, Line::styled(line, canvas.theme.border));
        }
        self.rows.borrow_mut().clear();
        let mut rows = fields.rows();
        for nth in self.listed() {
            if nth != self.shown() {
                let Some(row) = rows.next() else { break };
                let pieces = self.summary(nth).into_iter();
                canvas.pieces(
                    row,
                    pieces.map(|piece| Span::styled(piece, canvas.theme.faint)),
                );
                self.rows.borrow_mut().push((nth * PARTS, row));
                continue;
            }
            let cell = |&part: &Part| {
                let (field, term) = self.events[nth].field(part);
                Cell {
                    nth: nth * PARTS + part as usize,
                    title: title_of(part, messages),
                    field,
                    meaning: term.map(|term| term.meaning(messages)).unwrap_or_default(),
                }
            };
            for (parts, row) in ROWS.iter().zip(&mut rows) {
                self.draw_row(canvas, row, &Vec::from_iter(parts.iter().map(cell)));
            }
        }
        let own = (self.events.len() * PARTS..)
            .zip(&self.own)
            .map(|(nth, own)| Cell {
                nth,
                title: own.name.clone(),
                field: &own.field,
                meaning: own.advice(),
            });
        let note = Cell {
            nth: self.fields() - 1,
            title: messages.get("field-note"),
            field: &self.note,
            meaning: String::new(),
        };
        for (cells, row) in Vec::from_iter(own)
            .chunks(OWN_FIELDS_A_ROW)
            .chain([&[note][..]])
            .zip(rows)
        {
            self.draw_row(canvas, row, cells);
        }
        let frame = inside.outer(ratatui::layout::Margin::new(2, 1));
        canvas.footnote(frame, Line::from(self.others_answers()).left_aligned());
    }

    /// That of the first title on each row, so that their fields line up.
    fn title_width(&self) -> u16 {
        let titles = ROWS.iter().map(|row| title_of(row[0], &self.messages));
        titles
            .map(|title| width(&title) as u16 + 1)
            .fold(10, u16::max)
    }

    fn draw_row(&self, canvas: &mut Canvas, row: Rect, cells: &[Cell]) {
        let places = Layout::horizontal(vec![Fill(1); cells.len()]).split(row);
        for (
            Cell {
                nth,
                title,
                field,
                meaning,
            },
            &area,
        ) in cells.iter().zip(places.iter())
        {
            self.rows
                .borrow_mut()
                .push((*nth, canvas.placed(area, row)));
            let (theme, has_focus) = (canvas.theme, *nth == self.focus);
            let least = if area.x == row.x {
                self.title_width()
            } else {
                10
            };
            let titled = Length(least.max(width(title) as u16 + 1));
            let [name, mut value] = area.layout(&Layout::horizontal([titled, Fill(1)]));
            let used = width(field.text()) as u16 + 2;
            let is_news =
                !meaning.is_empty() && meaning.to_lowercase() != field.text().to_lowercase();
            let fits = field.text().is_empty() || used + width(meaning) as u16 <= value.width;
            if is_news && fits {
                let beside;
                [value, beside] = value.layout(&Layout::horizontal([Length(used), Fill(1)]));
                canvas.pieces(
                    canvas.placed(beside, row),
                    [Span::styled(meaning, theme.faint)],
                );
            }
            let style = if has_focus {
                theme.accent
            } else {
                Style::new()
            };
            canvas.pieces(canvas.placed(name, row), [Span::styled(title, style)]);
            field.draw(
                canvas,
                canvas.placed(value, row),
                has_focus && !self.selection.has_keys(),
            );
        }
    }

    /// What the annotators gave the field that has the focus, where their answers are being settled.
    fn others_answers(&self) -> String {
        let part = Part::ALL[self.focus % PARTS];
        let event = self.events.get(self.focus / PARTS);
        let answers = event.map_or(Vec::new(), |event| self.offers.of_others(event, part));
        let told = answers
            .iter()
            .map(|(who, it)| format!("{who}: {}", it.values(part).join(", ")));
        told.collect::<Vec<_>>().join(" · ")
    }

    /// An event in a few pieces, for one line. A count comes with its title.
    fn summary(&self, nth: usize) -> Vec<String> {
        let told = |part: Part| {
            let text = self.events[nth].field(part).0.text();
            match part {
                _ if text.is_empty() => None,
                Part::Cases | Part::Deaths | Part::NewCases => {
                    Some(format!("{} {text}", title_of(part, &self.messages)))
                }
                _ => Some(text.to_owned()),
            }
        };
        let values = Vec::from_iter(Part::ALL.into_iter().filter_map(told)).join(" · ");
        vec![
            message!(self.messages, "form-event", number = nth + 1),
            " ".into(),
            values,
        ]
    }
}
