//! Learning from a workspace's labels, refitting the shipped filter, and simulating the queue.

mod drift;
mod refit;
mod relearn;
mod simulation;
mod trainer;
mod tuning;

pub use drift::Drift;
pub use refit::{Training, Trial};
pub use relearn::{Relearn, detection, learn, reasons, worded};
pub use simulation::{SimulationOptions, simulate};
pub use trainer::Trainer;
pub use tuning::tuning;
