//! The parts that screens are built from.
//!
//! Those that scroll keep their place in a `Cell`, since only drawing knows how much fits.

mod field;
mod plot;
mod pointing;
mod scroll;
mod table;
mod text_view;

pub use field::Field;
pub use plot::{Plot, Series};
pub use pointing::Pointing;
pub use scroll::Scroll;
pub use table::{Column, Cursor};
pub use text_view::{Gutter, Mark, TextView};

pub use crate::measure::printed as figure;

pub fn bar(share: f64, cells: usize) -> String {
    let full = (share.clamp(0.0, 1.0) * cells as f64).round() as usize;
    "█".repeat(full) + &"░".repeat(cells - full)
}
