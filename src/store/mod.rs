//! The SQLite file of a workspace: articles, an append-only log of [`Fact`]s, and caches.
//!
//! No other module knows SQL. Everything that is stored is covered by a checksum, and what fails
//! its checksum is named in [`Findings`] and passed over; it is never handed on and never deleted.

mod article;
mod cohort;
mod commits;
mod connection;
mod damage;
mod entry;
mod fact;
mod import;
mod labels;
mod latest;
mod local;
mod open;
mod packs;
mod particulars;
mod records;
mod recovery;
mod schema;
mod table;
mod tail;
mod verify;
mod workspace;

pub use article::Article;
pub use cohort::{Cohort, IdHash};
pub use damage::{Damage, Findings, describe as describe_damage};
pub use entry::{Change, Entry, first_part, parts, subject};
pub use fact::{Fact, Kind, Scope};
pub use import::{ImportId, ImportReport, Importer, says_as_much};
pub use labels::Adjudication;
pub use latest::LatestEntries;
pub use packs::pack_articles;
pub use particulars::{Correction, LanguageCorrection, Particulars};
pub use records::Everything;
pub use recovery::{Backup, Repair, Repaired};
pub use tail::Tail;
pub use workspace::{Access, EXTENSION, Workspace};
