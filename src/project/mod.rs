//! An open workspace: its state in memory, and the one place where that state changes.
//!
//! A [`Project`] takes an [`Edit`], writes it to the log if it is a decision, and updates its
//! [`Snapshot`]. A snapshot never changes and costs nothing to clone, so every feature is a plain
//! function of one, and can run in a job. A [`Delta`] names the articles in which two snapshots
//! differ, so that a [`View`] such as the queue or the curves can update for those alone.

mod annotator;
mod catalogue;
mod cohorts;
mod column;
mod computed;
mod delta;
mod derive;
mod documents;
mod edit;
mod grouping;
mod history;
mod kept;
mod labels;
mod scoring;
mod settings;
mod snapshot;
mod state;
mod test_set;
mod worker;

pub use annotator::{ASSIGNED_TO, Login, tidy_name};
pub use catalogue::ArticleIx;
pub use cohorts::Membership;
pub use computed::{Computed, TrainingSet};
pub use delta::{Delta, Shared, View};
pub use documents::Documents;
pub use edit::Edit;
pub use grouping::group;
pub use history::{Action, Direction, Replayed};
pub use kept::{BLOCK, keep_wording};
pub use labels::Unblinded;
pub use scoring::score;
pub use settings::{Overrides, SourceCountry, Thresholds, theta_change};
pub use snapshot::{Revision, Snapshot, StratumKey};
pub use state::Project;
pub use test_set::TestSet;
pub use worker::Worker;
