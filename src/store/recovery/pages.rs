//! Reading rows straight from the pages of an SQLite file, without following its trees.
//!
//! SQLite gives up on a whole table when one of its pages is out of order. Here every page is tried
//! as a leaf of a table, and every row on it by itself, so damage costs only the row that it hits.
//! What comes out may be nonsense, and the caller keeps only what passes a checksum.
//! The layout is that of <https://www.sqlite.org/fileformat2.html>, sections 1.6 and 2.1.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use rusqlite::types::ValueRef;

use crate::store::schema::PAGE_BYTES;

const TABLE_LEAF: u8 = 0x0d;
const LEAF_HEADER_BYTES: usize = 8;
/// A row of up to so many bytes lies whole on its page.
const MOST_LOCAL: usize = PAGE_BYTES - 35;
const LEAST_LOCAL: usize = (PAGE_BYTES - 12) * 32 / 255 - 23;
const OVERFLOW_BYTES: usize = PAGE_BYTES - 4;

pub struct Pages {
    file: File,
    bytes: u64,
}

/// Where a row starts.
#[derive(Clone, Copy)]
pub struct Address {
    page: u64,
    offset: usize,
}

pub struct RawRow {
    pub address: Address,
    pub number: i64,
    /// Whether its page's header counts it as a row. Any other may be a leftover.
    pub is_listed: bool,
    /// Where on its page the next row would start.
    end: usize,
    payload: Vec<u8>,
}

impl Pages {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let bytes = file.metadata()?.len();
        Ok(Self { file, bytes })
    }

    /// The pages that may hold rows. The first holds only the schema.
    pub fn numbers(&self) -> impl Iterator<Item = u64> + use<> {
        2..=self.bytes.div_ceil(PAGE_BYTES as u64)
    }

    /// Whether the file ends before the last page that its header counts.
    pub fn is_cut_short(&mut self) -> io::Result<bool> {
        let counted = big_endian(&self.page(1)?[28..32]);
        Ok(self.bytes < counted * PAGE_BYTES as u64)
    }

    /// What lies beyond the end of the file reads as zeros.
    fn page(&mut self, number: u64) -> io::Result<Vec<u8>> {
        let mut page = Vec::with_capacity(PAGE_BYTES);
        (self.file).seek(SeekFrom::Start((number - 1) * PAGE_BYTES as u64))?;
        (&self.file)
            .take(PAGE_BYTES as u64)
            .read_to_end(&mut page)?;
        page.resize(PAGE_BYTES, 0);
        Ok(page)
    }

    /// Neither the page's type nor its count of rows is trusted to the last bit.
    pub fn rows_on(&mut self, number: u64) -> io::Result<Vec<RawRow>> {
        let page = self.page(number)?;
        if (page[0] ^ TABLE_LEAF).count_ones() > 1 {
            return Ok(Vec::new());
        }
        let (count, content) = (big_endian(&page[3..5]), big_endian(&page[5..7]));
        // The pointers to the rows end where the rows begin, and one of the two numbers says where.
        let end = (LEAF_HEADER_BYTES as u64 + 2 * count).max(content) as usize;
        let pointers = page[LEAF_HEADER_BYTES..end.min(PAGE_BYTES)].chunks_exact(2);
        let is_listed = |nth| page[0] == TABLE_LEAF && nth < count;
        let pointers = (0..)
            .zip(pointers)
            .map(|(nth, pointer)| (big_endian(pointer) as usize, is_listed(nth)));
        // Rows lie end to end, so one whose pointer is damaged is found after its neighbour.
        let mut starts: VecDeque<_> = pointers.chain([(content as usize, false)]).collect();
        let (mut rows, mut tried) = (Vec::new(), [false; PAGE_BYTES]);
        while let Some((offset, is_listed)) = starts.pop_front() {
            if !(LEAF_HEADER_BYTES..PAGE_BYTES).contains(&offset) || tried[offset] {
                continue;
            }
            tried[offset] = true;
            if let Some(row) = self.row_on(
                &page,
                Address {
                    page: number,
                    offset,
                },
            )? {
                starts.push_back((row.end, false));
                rows.push(RawRow { is_listed, ..row });
            }
        }
        Ok(rows)
    }

    /// Tries every single flipped bit in the parts of a page that its `sound` rows leave uncovered,
    /// and returns the rows that then pass `is_sound`.
    pub fn mended_rows(
        &mut self,
        number: u64,
        sound: &[&RawRow],
        is_sound: impl Fn(&RawRow) -> bool,
    ) -> io::Result<Vec<RawRow>> {
        let (mut page, mut mended) = (self.page(number)?, Vec::new());
        let starts = || sound.iter().map(|row| row.address.offset);
        let content = (big_endian(&page[5..7]) as usize).max(LEAF_HEADER_BYTES);
        for offset in sound.iter().map(|row| row.end).chain([content]) {
            let end = starts()
                .filter(|&start| start >= offset)
                .min()
                .unwrap_or(PAGE_BYTES);
            for bit in 8 * offset..8 * end {
                page[bit / 8] ^= 1 << (bit % 8);
                mended.extend(
                    self.row_on(
                        &page,
                        Address {
                            page: number,
                            offset,
                        },
                    )?
                    .filter(&is_sound),
                );
                page[bit / 8] ^= 1 << (bit % 8);
            }
        }
        Ok(mended)
    }

    pub fn row_at(&mut self, address: Address) -> io::Result<Option<RawRow>> {
        let page = self.page(address.page)?;
        self.row_on(&page, address)
    }

    fn row_on(&mut self, page: &[u8], address: Address) -> io::Result<Option<RawRow>> {
        let mut cell = &page[address.offset..];
        let (Some(size), Some(number)) = (varint(&mut cell), varint(&mut cell)) else {
            return Ok(None);
        };
        if size > self.bytes {
            return Ok(None);
        }
        let size = size as usize;
        let local = match LEAST_LOCAL + size.saturating_sub(LEAST_LOCAL) % OVERFLOW_BYTES {
            _ if size <= MOST_LOCAL => size,
            fitting if fitting <= MOST_LOCAL => fitting,
            _ => LEAST_LOCAL,
        };
        let Some((start, rest)) = cell.split_at_checked(local) else {
            return Ok(None);
        };
        // Nonsense is told by its header, before a long chain of pages is read for it.
        if columns(start).is_none_or(|(_, length)| length != size) {
            return Ok(None);
        }
        let mut payload = start.to_vec();
        let mut next = rest.get(..4).map_or(0, big_endian);
        while payload.len() < size {
            if next < 2 {
                return Ok(None);
            }
            let page = self.page(next)?;
            next = big_endian(&page[..4]);
            payload.extend(&page[4..][..OVERFLOW_BYTES.min(size - payload.len())]);
        }
        Ok(Some(RawRow {
            address,
            number: number as i64,
            is_listed: true,
            end: PAGE_BYTES - rest.len() + if size > local { 4 } else { 0 },
            payload,
        }))
    }
}

impl RawRow {
    /// A column that is SQLite's own number for the row is null here.
    pub fn cells(&self) -> Vec<ValueRef<'_>> {
        let (types, _) = columns(&self.payload).unwrap_or_default();
        let body: usize = types.iter().map(|&kind| width(kind)).sum();
        let mut rest = &self.payload[self.payload.len() - body..];
        let cell = |kind: u64| {
            let bytes;
            (bytes, rest) = rest.split_at(width(kind));
            match kind {
                1..=6 => {
                    let unused = 64 - 8 * bytes.len() as u32;
                    ValueRef::Integer((big_endian(bytes) << unused) as i64 >> unused)
                }
                7 => ValueRef::Real(f64::from_bits(big_endian(bytes))),
                8 | 9 => ValueRef::Integer(kind as i64 - 8),
                12.. if kind.is_multiple_of(2) => ValueRef::Blob(bytes),
                12.. => ValueRef::Text(bytes),
                _ => ValueRef::Null,
            }
        };
        types.into_iter().map(cell).collect()
    }
}

/// The type of each column of a row that starts with these bytes, and the length of the row.
fn columns(start: &[u8]) -> Option<(Vec<u64>, usize)> {
    let mut rest = start;
    let header = usize::try_from(varint(&mut rest)?).ok()?;
    let mut rest = start.get(start.len() - rest.len()..header)?;
    let (mut types, mut length) = (Vec::new(), header);
    while !rest.is_empty() {
        let kind = varint(&mut rest)?;
        length = length.checked_add(width(kind))?;
        types.push(kind);
    }
    Some((types, length))
}

/// How many bytes a value of this type takes.
fn width(kind: u64) -> usize {
    match kind {
        1..=4 => kind as usize,
        5 => 6,
        6 | 7 => 8,
        12.. => usize::try_from((kind - 12) / 2).unwrap_or(usize::MAX),
        _ => 0,
    }
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut value = 0;
    for _ in 0..8 {
        let byte = *bytes.split_off_first()?;
        value = value << 7 | u64::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(value);
        }
    }
    Some(value << 8 | u64::from(*bytes.split_off_first()?))
}

fn big_endian(bytes: &[u8]) -> u64 {
    (bytes.iter()).fold(0, |value, &byte| value << 8 | u64::from(byte))
}
