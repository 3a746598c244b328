//! A job's own state of the project, which its results update as it hands them on.

use super::{Computed, Snapshot};
use crate::progress::Progress;

/// With it, one job can score, group and learn, and each step sees what the last one found.
pub struct Worker<'a> {
    snapshot: Snapshot,
    pub progress: &'a Progress,
    send: &'a mut dyn FnMut(Computed),
}

impl<'a> Worker<'a> {
    /// `send` should apply each result to the project that `snapshot` came from.
    pub fn new(
        snapshot: Snapshot,
        progress: &'a Progress,
        send: &'a mut dyn FnMut(Computed),
    ) -> Self {
        Self {
            snapshot,
            progress,
            send,
        }
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub fn deliver(&mut self, computed: Computed) {
        self.snapshot.results.take(&computed);
        (self.send)(computed);
    }
}
