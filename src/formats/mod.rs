//! Files in and out. Each format has one file under `read` or `write`.

pub mod csv;
pub mod read;
mod span_cell;
pub mod write;
