//! Working as a team with no server: files go out to annotators, come back, and are compared.

mod assign;
mod briefing;
mod disagreement;
mod lock;
mod merge;
mod namesakes;
mod report;
mod rules;
mod shares;
mod split;
mod suspects;
mod tables;
mod union;

pub use assign::{Assigned, Assignment};
pub use briefing::{Briefing, Example, GoldAgreement, practice_articles, set_practice};
pub use disagreement::{
    Disagreement, Question, adjudicate, disputed_fields, is_adjudicated, withdraw_ruling,
};
pub use lock::{lock_test_set, unlock_test_set};
pub use merge::{MergeChoices, Merged, merge};
pub use namesakes::{AmbiguousAnnotator, Rename};
pub use report::{Pair, Person, TeamReport, revision_of_shares, team_report};
pub use rules::{
    FieldKind, add_translation, all_guidelines, catalogues, guidelines, messages, own_fields,
    set_field, set_guidelines,
};
pub use split::{Reader, Split, parse_share};
pub use suspects::{SuspectLabel, Suspicion, suspect_labels, unfounded_copies};
pub use tables::Table;
pub use union::Undated;
