//! Working as a team with no server: files go out to annotators, come back, and are compared.

mod assign;
mod disagreement;
mod merge;
mod namesakes;
mod report;
mod shares;
mod split;
mod tables;
mod union;

pub use assign::{Assigned, Assignment};
pub use disagreement::{Disagreement, Question};
pub use merge::{Answers, Merged};
pub use namesakes::{Namesakes, Rename};
pub use report::{Pair, Person, TeamReport};
pub use split::{Reader, Split, parse_overlap};
pub use tables::Table;
pub use union::Undated;
