//! The errors counted by cause and language.

use std::collections::BTreeMap;

use crate::corpus::Language;
use crate::detect::explain::{Cause, Mistake};
use crate::evaluate::Faults;
use crate::tui::prelude::*;

const CELL: u16 = 5;
const TITLES: [Column; 2] = [Column::left("", 13), Column::left("", 22)];

#[derive(Default)]
pub struct Totals {
    /// The first row is every cause together, and the first column every language.
    rows: Vec<Option<(Mistake, Cause)>>,
    columns: Vec<Option<Language>>,
    pub cursor: Cursor,
    column: usize,
}

impl Totals {
    pub fn refresh(&mut self, faults: &Faults) {
        self.rows = std::iter::once(None)
            .chain(faults.totals.keys().copied().map(Some))
            .collect();
        self.columns = std::iter::once(None)
            .chain(faults.relevant.keys().copied().map(Some))
            .collect();
        self.cursor.set_len(self.rows.len());
        self.column = self.column.min(self.columns.len() - 1);
    }

    pub fn go(&mut self, movement: Move) {
        match movement {
            Move::Left => self.column = self.column.saturating_sub(1),
            Move::Right => self.column += 1,
            _ => self.cursor.go(movement),
        }
    }

    pub fn chosen(&self) -> (Option<(Mistake, Cause)>, Option<Language>) {
        let row = self.cursor.selected().and_then(|row| self.rows[row]);
        (row, self.columns.get(self.column).copied().flatten())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, faults: &Faults) {
        let (theme, inside) = (
            canvas.theme,
            canvas.panel(area, "Errors by cause and language"),
        );
        let fitting = usize::from(inside.width.saturating_sub(36) / (CELL + 1)).max(1);
        let first = (self.column + 1).saturating_sub(fitting);
        let shown = || self.columns.iter().enumerate().skip(first).take(fitting);
        let code = |(_, language): (usize, &Option<Language>)| {
            language.map_or("all".into(), |language| language.to_string())
        };
        let codes: Vec<String> = shown().map(code).collect();
        let cells = codes.iter().map(|code| Column::right(code, CELL));
        let columns: Vec<Column> = TITLES.into_iter().chain(cells).collect();
        let count = |counts: &BTreeMap<Language, usize>, language: &Option<Language>| match language
        {
            Some(language) => counts.get(language).copied().unwrap_or(0),
            None => counts.values().sum(),
        };
        let [table, foot] = inside.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
        ]));
        canvas.table(table, &columns, &self.cursor, |row| {
            let kind = self.rows[row];
            let is_first =
                row == 0 || self.rows[row - 1].map(|kind| kind.0) != kind.map(|kind| kind.0);
            let mistake = kind.map_or("all errors".into(), |(mistake, _)| mistake.to_string());
            let mut cells = vec![
                Line::styled(mistake, if is_first { theme.heading } else { theme.faint }),
                kind.map_or(String::new(), |(_, cause)| cause.to_string())
                    .into(),
            ];
            cells.extend(shown().map(|(column, language)| {
                let rows = faults
                    .totals
                    .iter()
                    .filter(|(key, _)| kind.is_none_or(|kind| kind == **key));
                match rows
                    .map(|(_, counts)| count(counts, language))
                    .sum::<usize>()
                {
                    total if Some(row) == self.cursor.selected() && column == self.column => {
                        Line::styled(format!("[{total}]"), theme.heading)
                    }
                    0 => Line::styled("·", theme.faint),
                    total => total.to_string().into(),
                }
            }));
            cells
        });
        let relevant = shown().map(|(_, language)| count(&faults.relevant, language).to_string());
        let relevant = ["relevant".into(), "articles".into()]
            .into_iter()
            .chain(relevant);
        let untitled = TITLES
            .into_iter()
            .chain(shown().map(|_| Column::right("", CELL)));
        let cells = relevant
            .map(|cell| Line::styled(cell, theme.faint))
            .collect();
        canvas.grid(foot, &untitled.collect::<Vec<_>>(), [cells]);
        if first + fitting < self.columns.len() {
            canvas.footnote(area, "→ more languages");
        }
    }
}
