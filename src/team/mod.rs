//! Working as a team with no server: files go out to annotators, come back, and are compared.

mod assign;
mod disagreement;
mod merge;
mod namesakes;
mod report;
mod shares;
mod split;
mod suspects;
mod tables;
mod union;

pub use assign::{Assigned, Assignment};
pub use disagreement::{
    Disagreement, Question, adjudicate, disputed_fields, is_adjudicated, withdraw_ruling,
};
pub use merge::{MergeChoices, Merged, merge};
pub use namesakes::{AmbiguousAnnotator, Rename};
pub use report::{Pair, Person, TeamReport, revision_of_shares, team_report};
pub use split::{Reader, Split, parse_overlap};
pub use suspects::{SuspectLabel, Suspicion, suspect_labels, unfounded_copies};
pub use tables::Table;
pub use union::Undated;
