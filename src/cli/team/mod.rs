//! The commands for working as a team.

pub mod agreement;
pub mod assign;
pub mod merge;
pub mod rules;
