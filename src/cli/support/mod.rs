//! What several commands share: opening their input, showing progress, and writing results.

pub mod findings;
pub mod input;
pub mod meter;
pub mod opened;
pub mod output;
pub mod recent;
pub mod settings;
pub mod table;
pub mod window;
