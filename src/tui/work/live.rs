//! Keeping a [`View`] in step with the project.
//!
//! Most changes update the view at once. After any other it is built anew, which in a large project
//! is done by a job while the old one is still shown.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::jobs::{Job, Jobs};
use super::system::discard;
use crate::project::{Delta, Snapshot, View};

/// While results keep arriving, a view rests so many times as long as it took to build.
const REST: u32 = 5;

pub struct Live<V: View> {
    built: Option<Built<V>>,
    job: Option<Job<Built<V>>>,
    builds: u64,
}

struct Built<V: View> {
    view: V,
    key: V::Key,
    /// The state that it has been brought to. A stale view has let go of it.
    snapshot: Option<Snapshot>,
    rests_until: Instant,
}

impl<V: View> Built<V> {
    fn new(snapshot: Snapshot, key: V::Key) -> Self {
        let start = Instant::now();
        let view = V::build(&snapshot, &key);
        let rest = (start.elapsed() * REST).min(Duration::from_secs(2));
        Self {
            view,
            key,
            snapshot: Some(snapshot),
            rests_until: Instant::now() + rest,
        }
    }

    /// Returns whether the project has changed.
    fn follow(&mut self, now: &Snapshot) -> bool {
        let delta = self
            .snapshot
            .as_ref()
            .map(|before| Delta::between(before, now));
        let Some(delta) = delta.filter(|delta| !delta.is_empty()) else {
            return false;
        };
        self.snapshot = self.view.update(&delta).then_some(delta.after);
        if self.snapshot.is_none() {
            discard(delta.before);
        }
        true
    }
}

impl<V: View> Default for Live<V> {
    fn default() -> Self {
        Self {
            built: None,
            job: None,
            builds: 0,
        }
    }
}

impl<V: View> Live<V> {
    /// Call before the view is used. Returns whether it may have changed.
    pub fn update(&mut self, key: &V::Key, now: &Snapshot, jobs: &mut Jobs) -> Result<bool> {
        let builds = self.builds;
        if let Some(result) = self.job.as_ref().and_then(Job::finished) {
            self.job = None;
            self.replace(result?);
        }
        let has_moved = self.built.as_mut().is_some_and(|built| built.follow(now));
        if self.current(key).is_some() {
            self.job = None;
        } else if V::is_quick(now, key) {
            self.job = None;
            self.replace(Built::new(now.clone(), key.clone()));
        } else if self.job.is_none() {
            let rests = |built: &Built<V>| built.key == *key && Instant::now() < built.rests_until;
            if jobs.shown().is_some() && self.built.as_ref().is_some_and(rests) {
                jobs.ask_for_frame();
            } else {
                let (snapshot, key) = (now.clone(), key.clone());
                self.job = Some(jobs.spawn(move |_| Ok(Built::new(snapshot, key))));
            }
        }
        Ok(has_moved || self.builds != builds)
    }

    fn replace(&mut self, built: Built<V>) {
        self.builds += 1;
        discard(self.built.replace(built));
    }

    /// The last view, which may be out of date.
    pub fn get(&self) -> Option<&V> {
        self.built.as_ref().map(|built| &built.view)
    }

    pub fn get_mut(&mut self) -> Option<&mut V> {
        self.built.as_mut().map(|built| &mut built.view)
    }

    /// The view, if it was for this key and up to date at the last update.
    pub fn current(&self, key: &V::Key) -> Option<&V> {
        let built = self
            .built
            .as_ref()
            .filter(|built| built.snapshot.is_some() && built.key == *key);
        built.map(|built| &built.view)
    }

    /// How many times it has been built.
    pub fn builds(&self) -> u64 {
        self.builds
    }
}
