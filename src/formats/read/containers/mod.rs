//! Files that hold many articles, or wrap one: archives, documents, mail and press exports.

pub mod archive;
pub mod folder;
pub mod mail;
pub mod members;
pub mod nexis;
pub mod parquet;
pub mod press_pages;
mod team_files;
pub mod word;
