//! Spreadsheets: xlsx, xls and ods.

mod ods;

use std::io::{BufReader, Cursor, Read};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets};
use rustc_hash::FxHashMap;

use super::containers::archive::Archive;
use super::limits::{COLUMNS, MEGABYTE, WORKBOOK_BYTES};
use super::rows::merged::Merged;
use super::rows::row::quoted;
use super::rows::table::Table;
use super::source::Source;
use super::{ReadOptions, Row};
use crate::text::printable;

pub struct Workbook {
    name: String,
    sheets: Sheets<Cursor<Arc<[u8]>>>,
    /// The merged cells of an ods file, by sheet.
    merged: FxHashMap<String, Vec<Dimensions>>,
    /// The rows that have a formula whose value was never worked out and saved.
    pub unsaved_formulas: Vec<String>,
}

impl Workbook {
    /// One that is no zip file.
    pub fn open(mut source: Source) -> Result<Self> {
        Self::of_bytes(source.whole(WORKBOOK_BYTES)?, source.name)
    }

    pub fn unzip(archive: Archive) -> Result<Self> {
        let name = archive.name.clone();
        let content = archive.unpacked("content.xml").ok();
        let merged = content
            .map(|xml| ods::survey(BufReader::new(xml)))
            .transpose()
            .context(name.clone())?;
        let mut bytes = Vec::new();
        (archive.verified()?.take(WORKBOOK_BYTES as u64 + 1)).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() <= WORKBOOK_BYTES,
            "{name}: larger than the limit of {} MB. Save it as CSV, which has none",
            WORKBOOK_BYTES / MEGABYTE
        );
        Ok(Self {
            merged: merged.unwrap_or_default(),
            ..Self::of_bytes(bytes, name)?
        })
    }

    fn of_bytes(bytes: Vec<u8>, name: String) -> Result<Self> {
        let bytes: Arc<[u8]> = bytes.into();
        let sheets = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).ok();
        let sheets = sheets.with_context(|| {
            format!("{name} is not a workbook, or is damaged or has a password. Save it again as xlsx or CSV")
        })?;
        Ok(Self {
            name,
            sheets,
            merged: FxHashMap::default(),
            unsaved_formulas: Vec::new(),
        })
    }

    /// The sheet that the user names, or else all that a user would see.
    pub fn sheets(&self, options: &ReadOptions) -> Result<Vec<String>> {
        let all = self.sheets.sheets_metadata();
        let wanted = all.iter().filter(|sheet| match &options.sheet {
            Some(name) => sheet.name.to_lowercase() == name.to_lowercase(),
            None => sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet,
        });
        let wanted: Vec<_> = wanted.map(|sheet| sheet.name.clone()).collect();
        let names: Vec<_> = all.iter().map(|sheet| quoted(&sheet.name)).collect();
        ensure!(
            !wanted.is_empty(),
            "{}: no such sheet. The sheets are {}",
            self.name,
            names.join(", ")
        );
        Ok(wanted)
    }

    pub fn read(
        &mut self,
        sheet: &str,
        options: &ReadOptions,
        sink: &mut dyn FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        let place = format!("{}, sheet {}", self.name, printable(sheet));
        let damaged = || format!("{place} cannot be read");
        let mut table = Table::new(format!("{place}, row"), false, options, sink);
        let regions = match &mut self.sheets {
            Sheets::Xlsx(book) => book
                .merge_cells_by_sheet_name(sheet)
                .with_context(damaged)?,
            Sheets::Xls(book) => book
                .merge_cells_by_sheet_name(sheet)
                .with_context(damaged)?,
            _ => self.merged.get(sheet).cloned().unwrap_or_default(),
        };
        table.merged = Merged::new(&regions);
        let (mut number, mut cells) = (0, Vec::new());
        let mut put = |row: usize, column: usize, value: &Data| -> Result<()> {
            if row + 1 != number {
                table.push(number, std::mem::take(&mut cells))?;
                number = row + 1;
            }
            if *value != Data::Empty {
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = text_of(value);
            }
            Ok(())
        };
        if let Sheets::Xlsx(book) = &mut self.sheets {
            // Cell by cell, since one stray cell far out would make a range of gigabytes.
            let mut reader = book.worksheet_cells_reader(sheet).with_context(damaged)?;
            while let Some(cell) = reader
                .next_cell_with_formula_metadata()
                .with_context(damaged)?
            {
                let ((row, column), value) = (cell.pos, Data::from(cell.value));
                ensure!((column as usize) < COLUMNS, damaged());
                if cell.formula.is_some() && value == Data::Empty {
                    self.unsaved_formulas
                        .push(format!("{place}, row {}", row + 1));
                }
                put(row as usize, column as usize, &value)?;
            }
        } else {
            let range = self.sheets.worksheet_range(sheet).with_context(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                put(top as usize + row, left as usize + column, value)?;
            }
        }
        table.push(number, cells)?;
        table.flush()
    }
}

fn text_of(value: &Data) -> String {
    match value {
        Data::DateTime(moment) => moment
            .as_datetime()
            .map_or_else(String::new, |at| at.to_string()),
        Data::Error(_) => String::new(),
        other => other.to_string(),
    }
}
