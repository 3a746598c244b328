//! Events written out: for programs, spreadsheets, maps and feed readers, and as a bulletin.

mod atom;
mod bulletin;
mod html;
mod markdown;
mod pictures;
mod rows;

pub use atom::write_atom;
pub use bulletin::Bulletin;
pub use rows::{as_json, write_csv, write_geojson, write_jsonl};

/// Text that stays text in HTML, SVG and XML.
struct Text<'a>(&'a str);

impl std::fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        // XML has no way to write these two.
        f.write_str(&html_escape::encode_quoted_attribute(
            &self.0.replace(['\u{fffe}', '\u{ffff}'], ""),
        ))
    }
}
