//! Spreadsheets: xlsx, xls and ods.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};

use super::limits::UNPACKED_BYTES;
use super::rows::merged::Merged;
use super::rows::row::quoted;
use super::rows::table::Table;
use super::source::Source;
use super::{ReadOptions, Row};
use crate::text::printable;

pub struct Workbook {
    name: String,
    sheets: Sheets<Cursor<Arc<[u8]>>>,
}

impl Workbook {
    pub fn open(mut source: Source) -> Result<Self> {
        let bytes: Arc<[u8]> = source.whole(UNPACKED_BYTES as usize)?.into();
        let name = source.name;
        ensure!(
            unpacked_size(&bytes) <= UNPACKED_BYTES,
            "{name}: it unpacks to more than the limit of 1 GB. Save it as CSV, which has none"
        );
        let sheets = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).ok();
        let sheets = sheets.with_context(|| {
            format!("{name} is not a workbook, or is damaged or has a password. Save it again as xlsx or CSV")
        })?;
        Ok(Self { name, sheets })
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
            _ => Vec::new(),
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
            while let Some(cell) = reader.next_cell().with_context(damaged)? {
                let (row, column) = cell.get_position();
                ensure!(column < 1 << 14, damaged());
                put(
                    row as usize,
                    column as usize,
                    &cell.get_value().clone().into(),
                )?;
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

/// Counted by unpacking, since an archive can claim any size. Stops just past the limit.
fn unpacked_size(bytes: &[u8]) -> u64 {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else {
        return 0;
    };
    (0..archive.len()).fold(0, |size, index| {
        let room = (UNPACKED_BYTES + 1).saturating_sub(size);
        let part = archive.by_index(index).ok();
        let part = part.and_then(|part| io::copy(&mut part.take(room), &mut io::sink()).ok());
        size + part.unwrap_or(0)
    })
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
