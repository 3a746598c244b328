//! Reading articles and labels from whatever files people have.
//!
//! [`read`] tells a file's format and hands it to that format's reader. The readers of tables and
//! of JSON give rows, which `rows` turns into records; `tools` knows the labels of other tools,
//! and `containers` the files that hold many articles.

mod containers;
mod dates;
mod decode;
mod delimited;
mod feed;
mod format;
mod input;
mod json;
pub mod limits;
mod markup;
mod neighbours;
mod options;
mod page;
mod plain;
mod report;
mod rows;
mod sink;
mod source;
mod tools;
mod workbook;

pub use containers::folder::options_for_each;
pub use dates::DateOrder;
pub use decode::decode_markup;
pub use feed::{FeedEntry, ParsedFeed, parse as parse_feed};
pub use input::{read, read_markup, read_native, read_rows};
pub use options::ReadOptions;
pub use page::{feed_link, parse as parse_page};
pub use report::ReadReport;
pub use rows::labels::{cases as parse_count, day as parse_day};
pub use rows::row::Row;
pub use rows::unclear::Unclear;
pub use sink::{complete, titled};
pub use tools::answers::{CARRIED, Carried, Unit};

/// What the title of a column starts with if it holds one of the team's own fields.
pub const OWN_FIELD: &str = "field:";
