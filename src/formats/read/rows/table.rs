//! What CSV and workbooks share: finding the header under any titles, and naming the cells.

use std::sync::Arc;

use anyhow::{Result, bail};
use serde_json::Value;

use super::columns::Columns;
use super::merged::Merged;
use super::row::{Header, Row, quoted};
use crate::formats::read::ReadOptions;

/// The header is sought among this many rows that are not empty.
pub const TOP_ROWS: usize = 20;

/// Which of the top rows is the header, and how like a header of articles it is.
pub fn find_header(top: &[Vec<String>], options: &ReadOptions) -> (usize, usize) {
    let likeness = |cells: &Vec<String>| {
        let names = cells.iter().filter(|cell| cell.len() < 100).cloned();
        Columns::of(&Header::new("", names.collect()), options).likeness()
    };
    let best = top
        .iter()
        .map(likeness)
        .enumerate()
        .rev()
        .max_by_key(|(_, likeness)| *likeness);
    best.filter(|(_, likeness)| *likeness > 0)
        .unwrap_or_else(|| {
            // A title fills fewer cells than the rows under it usually do.
            let reach = |cells: &Vec<String>| cells.iter().rposition(|cell| !is_blank(cell));
            let mut reaches: Vec<_> = top.iter().map(reach).collect();
            reaches.sort();
            let usual = reaches.get(reaches.len() / 2).copied().flatten();
            (
                top.iter()
                    .position(|cells| reach(cells) >= usual)
                    .unwrap_or(0),
                0,
            )
        })
}

pub fn is_blank(cell: &str) -> bool {
    cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}')
        .is_empty()
}

pub struct Table<'a> {
    place: String,
    options: &'a ReadOptions,
    sink: &'a mut dyn FnMut(Row) -> Result<()>,
    header: Option<Arc<Header>>,
    top: Vec<Vec<String>>,
    top_numbers: Vec<usize>,
    /// In CSV, a cell beyond the header means that a separator has split a text.
    is_strict: bool,
    /// R gives each row a name in quotes, and that column no title.
    pub may_have_row_names: bool,
    /// Those in the header or above it hold nothing of the rows below.
    pub merged: Merged,
}

impl<'a> Table<'a> {
    pub fn new(
        place: String,
        is_strict: bool,
        options: &'a ReadOptions,
        sink: &'a mut dyn FnMut(Row) -> Result<()>,
    ) -> Self {
        Self {
            place,
            options,
            sink,
            header: None,
            top: Vec::new(),
            top_numbers: Vec::new(),
            is_strict,
            may_have_row_names: false,
            merged: Merged::default(),
        }
    }

    pub fn push(&mut self, number: usize, cells: Vec<String>) -> Result<()> {
        if cells.iter().all(|cell| is_blank(cell)) {
            return Ok(());
        }
        let Some(header) = &self.header else {
            self.top.push(cells);
            self.top_numbers.push(number);
            return if self.top.len() == TOP_ROWS {
                self.flush()
            } else {
                Ok(())
            };
        };
        // Files joined end to end repeat their header, perhaps in another order.
        if let Some(names) = repeated(header, &cells) {
            self.header = Some(Header::new(&self.place, names));
            return Ok(());
        }
        let cells = self.merged.fill(number, cells);
        let beyond = cells
            .iter()
            .skip(header.names.len())
            .find(|cell| !is_blank(cell));
        if let Some(beyond) = beyond.filter(|_| self.is_strict) {
            bail!(
                "{} {number}: {} cells under a header of {}; the first without a column is {}. \
                 Put text that holds the separator in double quotes",
                self.place,
                cells.len(),
                header.names.len(),
                quoted(beyond)
            );
        }
        (self.sink)(Row {
            header: header.clone(),
            cells: cells.into_iter().map(Value::String).collect(),
            number,
        })
    }

    /// Whether the rows that come now lie below the header.
    pub fn is_below_header(&self) -> bool {
        self.header.is_some() || find_header(&self.top, self.options).1 > 0
    }

    /// Settles on a header, and hands on the rows that waited for it.
    pub fn flush(&mut self) -> Result<()> {
        let (index, _) = find_header(&self.top, self.options);
        if let Some((names, rows)) = self
            .top
            .get_mut(index..)
            .and_then(|top| top.split_first_mut())
        {
            let is_named =
                |row: &Vec<String>| row.len() == names.len() + 1 && !row[0].contains(' ');
            let is_trailing = rows
                .iter()
                .all(|row| row.last().is_some_and(|cell| cell.is_empty()));
            if self.may_have_row_names && !is_trailing && rows.iter().all(is_named) {
                names.insert(0, String::new());
            }
        }
        let numbers = std::mem::take(&mut self.top_numbers);
        let mut rows = numbers
            .into_iter()
            .zip(std::mem::take(&mut self.top))
            .skip(index);
        if let Some((_, names)) = rows.next() {
            let names = names.iter().map(|name| name_in(name).to_owned());
            self.header = Some(Header::new(&self.place, names.collect()));
        }
        rows.try_for_each(|(number, cells)| self.push(number, cells))
    }
}

/// The row's cells as names, if they are the header's.
fn repeated(header: &Header, cells: &[String]) -> Option<Vec<String>> {
    let longest = header.names.iter().map(String::len).max()?;
    let names = || cells.iter().map(|cell| name_in(cell));
    if cells.len() != header.names.len() || names().any(|name| name.len() > longest + 2) {
        return None;
    }
    header
        .has_just(names())
        .then(|| names().map(str::to_owned).collect())
}

fn name_in(cell: &str) -> &str {
    cell.trim_start_matches('\u{feff}').trim()
}
