//! The sizes past which input is refused. All are far above real use.

pub const MEGABYTE: usize = 1 << 20;

/// The text of one article, or one web page with its markup.
pub const ARTICLE_BYTES: usize = 16 * MEGABYTE;

/// One row, JSON value, message, press export or feed. Escapes can triple the size of an article.
pub const RECORD_BYTES: usize = 64 * MEGABYTE;

/// The cells of a row or the fields of an object. A spreadsheet has as many.
pub const COLUMNS: usize = 1 << 14;

/// The values inside one JSON object. Lists of articles are streamed, and do not count.
pub const JSON_VALUES: usize = 2_000_000;

/// Lists and objects inside one another. It is also the most that serde_json reads.
pub const JSON_DEPTH: usize = 128;

/// Elements inside one another in a page or a feed.
pub const MARKUP_DEPTH: usize = 512;

/// The attributes of one element.
pub const ATTRIBUTES: usize = 1000;

/// A workbook, which is held in memory as it is packed.
pub const WORKBOOK_BYTES: usize = 256 * MEGABYTE;

/// The cells of an ods file, with the empty ones between them, and their text.
pub const ODS_CELLS: u64 = 4_000_000;
pub const ODS_BYTES: u64 = 256 * MEGABYTE as u64;

pub const ARCHIVE_MEMBERS: usize = 200_000;
pub const ARCHIVE_DEPTH: usize = 3;

/// What so many bytes may unpack to. News packs three or four times.
pub fn unpacked_room(packed: u64) -> u64 {
    packed.saturating_mul(100).max(64 * MEGABYTE as u64)
}

pub const TOO_TIGHT: &str =
    "it unpacks to over 64 MB and over 100 times its size, which is the limit";
