//! Getting back what a file holds when it is damaged or of an earlier format.

mod backup;
mod contents;
pub(super) mod migrate;
mod pages;
mod repair;
pub(super) mod salvage;

pub use backup::Backup;
pub use repair::{Repair, Repaired};
