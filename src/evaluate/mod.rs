//! The detector's answers set against the labels: figures, errors with their causes, and the fixes
//! that would mend them.

mod baselines;
mod cases;
mod curve_files;
mod effect;
mod errors;
mod evaluation;
mod fields;
mod fixes;
mod flips;
mod hits;
mod proposals;
mod publishers;
mod sampling;
mod tally;

pub use baselines::Baselines;
pub use cases::explain;
pub use curve_files::write_curves;
pub use effect::Effect;
pub use errors::{Fault, Faults, faults};
pub use evaluation::{Accuracy, Evaluation, Figures, disease_is_right, evaluate, place_is_right};
pub use fields::{EventFigures, Overlap};
pub use fixes::{apply_fix, fixes, harmless, preview};
pub use flips::Flips;
pub use hits::{
    Concordance, HitCounts, Hits, Sighting, concordance, count_hits, name_hits, word_hits,
};
pub use proposals::{Ground, Proposal, proposals};
pub use publishers::{Publisher, forget_source, publishers};
pub use sampling::{Estimate, Sample, Sampling};
pub use tally::Tally;
