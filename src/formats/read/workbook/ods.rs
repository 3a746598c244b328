//! A first look at an ods file. The library spreads out every repeated cell in memory, and says
//! nothing of merged ones.

use std::io::BufRead;

use anyhow::{Result, ensure};
use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use crate::formats::read::limits::{MEGABYTE, ODS_BYTES, ODS_CELLS};

/// The cells that are merged down a column, by sheet. It fails if the sheets are past the limits.
pub fn survey(content: impl BufRead) -> Result<FxHashMap<String, Vec<Dimensions>>> {
    let mut reader = quick_xml::Reader::from_reader(content);
    let (mut buffer, mut merged) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
    let mut sheet = String::new();
    // The rows and the columns that the present cell stands for.
    let (mut rows, mut columns) = (0..0_u64, 0..0_u64);
    let (mut widest, mut cells, mut cells_before, mut bytes) = (0, 0_u64, 0, 0_u64);
    loop {
        buffer.clear();
        let content = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => {
                let count = |name| attribute(&tag, name).and_then(|n| n.parse::<u64>().ok());
                let next = |end: u64, name| end..end.saturating_add(count(name).unwrap_or(1));
                match tag.local_name().as_ref() {
                    "table" => {
                        sheet = attribute(&tag, "table:name").unwrap_or_default();
                        (rows, widest, cells_before) = (0..0, 0, cells);
                        0
                    }
                    "table-row" => {
                        (rows, columns) = (next(rows.end, "table:number-rows-repeated"), 0..0);
                        0
                    }
                    "table-cell" | "covered-table-cell" => {
                        columns = next(columns.end, "table:number-columns-repeated");
                        if let Some(tall @ 2..) = count("table:number-rows-spanned") {
                            let (row, column) = (rows.start as u32, columns.start as u32);
                            let end = (row.saturating_add((tall - 1) as u32), column);
                            let regions = merged.entry(sheet.clone()).or_default();
                            regions.push(Dimensions::new((row, column), end));
                        }
                        let has = |name| attribute(&tag, name).is_some();
                        let is_filled = has("office:value-type") || has("table:formula");
                        u64::from(is_filled) * tag.len() as u64
                    }
                    "s" => count("text:c").unwrap_or(1),
                    _ => 0,
                }
            }
            Event::Text(text) => text.trim().len() as u64,
            Event::CData(text) => text.len() as u64,
            Event::GeneralRef(_) => 1,
            Event::Eof => return Ok(merged),
            _ => 0,
        };
        if content > 0 {
            let copies = (rows.end - rows.start).saturating_mul(columns.end - columns.start);
            bytes = bytes.saturating_add(copies.saturating_mul(content));
            widest = columns.end.max(widest);
            cells = rows.end.saturating_mul(widest).saturating_add(cells_before);
        }
        ensure!(
            cells <= ODS_CELLS && bytes <= ODS_BYTES,
            "its sheets hold more than the limit of {} million cells or {} MB. Save it as CSV, \
             which has none",
            ODS_CELLS / 1_000_000,
            ODS_BYTES / MEGABYTE as u64
        );
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    Some(html_escape::decode_html_entities(&value).into_owned())
}
