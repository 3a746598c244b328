//! The jobs that write something which the user asked for.
//!
//! Leaving the workbench waits for them. Each is remembered until the user has seen how it ended
//! and has gone on working, so that quitting can never hide a failure.

use std::sync::{Arc, OnceLock};

use crate::progress::Progress;

/// How a job ended.
pub enum Outcome {
    Done,
    Failed(String),
    /// It was cancelled before it was done.
    Stopped,
}

pub struct Write {
    /// A name that fits into a sentence, such as "the merge".
    pub name: String,
    pub progress: Progress,
    outcome: Arc<OnceLock<Outcome>>,
    was_shown: bool,
}

impl Write {
    /// `None` while the job runs.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.get()
    }

    /// Whether the job's owner has dropped its handle, to stop it or after taking its result.
    pub fn is_released(&self) -> bool {
        self.progress.is_cancelled()
    }
}

#[derive(Default)]
pub struct Writes(Vec<Write>);

impl Writes {
    pub fn add(&mut self, name: String, progress: Progress, outcome: Arc<OnceLock<Outcome>>) {
        self.0.push(Write {
            name,
            progress,
            outcome,
            was_shown: false,
        });
    }

    /// Call when the keys pause, by which time the results that were taken in have been drawn.
    pub fn mark_shown(&mut self) {
        for write in &mut self.0 {
            write.was_shown = write.is_released();
        }
    }

    /// Call when the user goes on working.
    pub fn forget_shown(&mut self) {
        self.0.retain(|write| !write.was_shown);
    }

    pub fn take(&mut self) -> Vec<Write> {
        std::mem::take(&mut self.0)
    }
}
