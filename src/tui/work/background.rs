//! The work that goes on whatever the screen. It scores the articles, then groups them and learns
//! from their labels, and last prepares them for the next opening and for searching.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Live;
use super::jobs::{Job, Jobs};
use crate::learn::{Drift, Relearn, learn};
use crate::project::{self, Computed, Edit, Project, Snapshot, Worker};
use crate::search;
use crate::store::pack_articles;

/// Results are taken in for so long before each frame, and the rest wait for the next.
const INTAKE: Duration = Duration::from_millis(3);

#[derive(Default)]
pub struct Background {
    /// Its key is the revisions of the articles and the detector.
    scoring: Stage<(u64, u64)>,
    /// Its key also has the revision of the labels at which relearning was last due.
    learning: Stage<(u64, u64, u64)>,
    indexing: Stage<u64>,
    drift: Live<Drift>,
    due_at: u64,
    /// The user has asked to learn from every label now.
    is_asked: bool,
}

/// A job that runs again whenever its key has changed.
#[derive(Default)]
struct Stage<Key> {
    job: Option<Job<(), Computed>>,
    /// How the job ended, while some of its results are still to be taken in.
    ended: Option<Result<()>>,
    began: Option<Key>,
}

impl<Key: PartialEq + Copy> Stage<Key> {
    fn is_done(&self, key: Key) -> bool {
        self.job.is_none() && self.began == Some(key)
    }

    fn stop(&mut self) {
        (self.job, self.ended, self.began) = (None, None, None);
    }

    fn take_in(&mut self, project: &mut Project, jobs: &mut Jobs) -> Result<()> {
        let (Some(job), start) = (&self.job, Instant::now()) else {
            return Ok(());
        };
        self.ended = self.ended.take().or_else(|| job.finished());
        for computed in job.parts() {
            project.apply(Edit::Computed(computed))?;
            if start.elapsed() > INTAKE && !project.is_small() {
                jobs.ask_for_frame();
                return Ok(());
            }
        }
        self.job.take_if(|_| self.ended.is_some());
        self.ended.take().unwrap_or(Ok(()))
    }

    /// Starts `work` unless it is under way or done. Returns whether it did.
    fn start(
        &mut self,
        key: Key,
        snapshot: &Snapshot,
        jobs: &mut Jobs,
        work: impl FnOnce(&mut Worker) -> Result<()> + Send + 'static,
    ) -> bool {
        let starts = self.job.is_none() && self.began != Some(key) && !jobs.postpones();
        if starts {
            let snapshot = snapshot.clone();
            self.began = Some(key);
            self.job = Some(jobs.stream(move |progress, send| {
                work(&mut Worker::new(snapshot, progress, &mut |computed| {
                    send(computed)
                }))
            }));
        }
        starts
    }
}

impl Background {
    /// Whether every article has an up-to-date score.
    pub fn is_scored(&self, snapshot: &Snapshot) -> bool {
        self.scoring.is_done(scoring_key(snapshot))
    }

    /// Whether the scoring has ended, and its last scores are still being taken in.
    pub fn is_nearly_scored(&self) -> bool {
        self.scoring.ended.is_some()
    }

    /// Whether the near-duplicates have been grouped, and no relearning is due or under way.
    pub fn has_learnt(&self, snapshot: &Snapshot) -> bool {
        self.learning.is_done(self.learning_key(snapshot)) && self.drift.current(&()).is_some()
    }

    pub fn ask_to_relearn(&mut self) {
        self.is_asked = true;
        self.learning.stop();
    }

    /// Call before each frame.
    pub fn update(
        &mut self,
        project: &mut Project,
        jobs: &mut Jobs,
        is_importing: bool,
    ) -> Result<()> {
        let key = scoring_key(project);
        if self
            .scoring
            .began
            .is_some_and(|(_, detector)| detector != key.1)
        {
            self.scoring.stop();
            self.learning.stop();
        }
        self.scoring.take_in(project, jobs)?;
        self.scoring.start(key, project, jobs, project::score);
        // New priorities make the queue sort itself again, which should not happen between keys.
        if self.learning.job.is_some() && !jobs.postpones() {
            self.learning.take_in(project, jobs)?;
        }
        self.indexing.take_in(project, jobs)?;
        if is_importing || !self.is_scored(project) || self.learning.job.is_some() {
            return Ok(());
        }
        self.drift.update(&(), project, jobs)?;
        if project.method().learns()
            && self
                .drift
                .current(&())
                .is_some_and(|drift| drift.is_due(project))
        {
            self.due_at = project.revision().labels;
        }
        let when = if self.is_asked {
            Relearn::Now
        } else {
            Relearn::WhenDue
        };
        if self
            .learning
            .start(self.learning_key(project), project, jobs, move |worker| {
                learn(worker, when)
            })
        {
            self.is_asked = false;
        }
        if self.has_learnt(project) {
            self.indexing.start(key.0, project, jobs, |worker| {
                pack_articles(worker.snapshot().workspace(), worker.progress)?;
                search::index(worker.snapshot(), worker.progress)
            });
        }
        Ok(())
    }

    fn learning_key(&self, snapshot: &Snapshot) -> (u64, u64, u64) {
        let (articles, detector) = scoring_key(snapshot);
        (articles, detector, self.due_at)
    }
}

fn scoring_key(snapshot: &Snapshot) -> (u64, u64) {
    (snapshot.revision().articles, snapshot.revision().detector)
}
