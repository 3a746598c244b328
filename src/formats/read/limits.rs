//! The sizes past which input is refused. All are far above real use.

pub const MEGABYTE: usize = 1 << 20;

/// The text of one article, or one web page with its markup.
pub const ARTICLE_BYTES: usize = 16 * MEGABYTE;

/// One row, JSON value or feed. Escapes can triple the size of an article.
pub const RECORD_BYTES: usize = 64 * MEGABYTE;

/// Elements inside one another in a page or a feed. serde_json holds JSON to 128 levels.
pub const MARKUP_DEPTH: usize = 512;

/// A workbook once unpacked; also the size up to which gzip may pack as tightly as it likes.
pub const UNPACKED_BYTES: u64 = 1 << 30;

/// How many times its size a larger gzip file may unpack to. News packs three or four times.
pub const GZIP_RATIO: u64 = 100;
