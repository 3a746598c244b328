//! Drawing the form: the event that has the focus in full, and each other one on a line.

use Constraint::{Fill, Length};

use super::event_fields::EventFields;
use super::term_field::TermField;
use super::{Form, PARTS, Part};
use crate::tui::layout::line_width;
use crate::tui::prelude::*;

const OFFERS_SHOWN: u16 = 5;
const OTHER_EVENTS_SHOWN: usize = 3;
const TITLE_WIDTH: u16 = 10;

/// The parts on each row, with their titles.
const ROWS: [&[(Part, &str)]; 4] = [
    &[(Part::Disease, "Disease"), (Part::Place, "Place")],
    &[
        (Part::Cases, "Cases"),
        (Part::Deaths, "Deaths"),
        (Part::NewCases, "New cases"),
    ],
    &[(Part::Localities, "Towns")],
    &[
        (Part::Host, "Host"),
        (Part::Subtype, "Subtype"),
        (Part::Date, "As of"),
    ],
];

fn opens_row(field: usize) -> bool {
    ROWS.iter().any(|row| row[0].0 as usize == field % PARTS)
}

/// The first field of the row below that of `focus`, among so many fields.
pub(super) fn below(focus: usize, fields: usize) -> usize {
    (focus + 1..fields).find(|&it| opens_row(it)).unwrap_or(0)
}

pub(super) fn above(focus: usize, fields: usize) -> usize {
    let mut starts = (0..=focus).rev().filter(|&it| opens_row(it));
    starts.nth(1).unwrap_or(fields - 1)
}

impl Form {
    /// The event that is drawn in full. While the note has the focus, it is the last one.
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
        (self.listed().len() + ROWS.len()) as u16 + 2
    }

    /// At the bottom, so that the article's head stays in view.
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect) {
        let offers = self.offering().map_or(0, |_| OFFERS_SHOWN + 1);
        let [_, bottom] = area.layout(&Layout::vertical([Fill(1), Length(offers + self.height())]));
        let width = if area.width < 100 { area.width } else { 90 };
        let title = match self.events.len() {
            1 => "Relevant".to_owned(),
            all => format!("Relevant: event {} of {all}", self.shown() + 1),
        };
        let inside = canvas.popup(bottom, width, bottom.height, &title);
        let parts = [Fill(1), Length(offers.min(1)), Length(self.height() - 2)];
        let [list, rule, fields] = inside.layout(&Layout::vertical(parts));
        if let Some(term) = self.offering() {
            let [_, list] = list.layout(&Layout::horizontal([Length(TITLE_WIDTH), Fill(1)]));
            term.draw_offers(canvas, list);
            let line = "─".repeat(rule.width.into());
            canvas.line(rule, Line::styled(line, canvas.theme.border));
        }
        self.rows.borrow_mut().clear();
        let mut rows = fields.rows();
        for nth in self.listed() {
            let event = &self.events[nth];
            if nth != self.shown() {
                let Some(row) = rows.next() else { break };
                canvas.line(
                    row,
                    Line::styled(summary(nth, event), canvas.theme.faint).left_aligned(),
                );
                self.rows.borrow_mut().push((nth * PARTS, row));
                continue;
            }
            for (parts, row) in ROWS.iter().zip(&mut rows) {
                let cells = Layout::horizontal(vec![Fill(1); parts.len()]).split(row);
                for (&(part, title), &cell) in parts.iter().zip(cells.iter()) {
                    let (field, term) = event.field(part);
                    let meaning = term.map_or("", TermField::meaning);
                    self.draw_field(
                        canvas,
                        cell,
                        nth * PARTS + part as usize,
                        (title, field, meaning),
                    );
                }
            }
        }
        if let Some(row) = rows.next() {
            self.draw_field(canvas, row, self.fields() - 1, ("Note", &self.note, ""));
        }
        let frame = inside.outer(ratatui::layout::Margin::new(2, 1));
        canvas.footnote(frame, Line::from(self.others_answers()).left_aligned());
    }

    fn draw_field(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        nth: usize,
        (title, field, meaning): (&str, &Field, &str),
    ) {
        self.rows.borrow_mut().push((nth, area));
        let (theme, has_focus) = (canvas.theme, nth == self.focus);
        let [name, mut value] = area.layout(&Layout::horizontal([Length(TITLE_WIDTH), Fill(1)]));
        let used = line_width(&field.text().into()) as u16 + 2;
        if !meaning.is_empty() && !meaning.eq_ignore_ascii_case(field.text()) && used < value.width
        {
            let beside;
            [value, beside] = value.layout(&Layout::horizontal([Length(used), Fill(1)]));
            canvas.line(beside, Line::styled(meaning, theme.faint));
        }
        let style = if has_focus {
            theme.accent
        } else {
            Style::new()
        };
        canvas.line(name, Span::styled(title, style));
        field.draw(canvas, value, has_focus && !self.selection.has_keys());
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
}

/// An event on one line.
fn summary(nth: usize, fields: &EventFields) -> String {
    let topic = [Part::Disease, Part::Place].map(|part| fields.field(part).0.text().to_owned());
    let details = fields.event().map(|event| event.details.to_string());
    let parts = topic.into_iter().chain(details).filter(|it| !it.is_empty());
    format!(
        "Event {:<4}{}",
        nth + 1,
        parts.collect::<Vec<_>>().join(", ")
    )
}
