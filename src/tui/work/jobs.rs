//! Slow work on threads of its own. Domain code stays plain and blocking; a job wraps it.
//!
//! Dropping a job's handle asks the job to stop, and its result then goes nowhere.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use anyhow::{Result, anyhow};

use super::system::give_way;
use super::writes::{Outcome, Writes};
use crate::progress::Progress;

#[derive(Default)]
pub struct Jobs {
    running: Vec<(Progress, JoinHandle<()>)>,
    /// Keys are coming, so work that each of them would outdate is not begun between them.
    pub(in crate::tui) keys_first: bool,
    /// Some work is waiting for them to pause.
    postponed: bool,
    pub(in crate::tui) writes: Writes,
}

/// Work that ends in a `T`, and may send `Part`s on the way.
pub struct Job<T, Part = ()> {
    progress: Progress,
    parts: Receiver<Part>,
    result: Receiver<Result<T>>,
    outcome: Arc<OnceLock<Outcome>>,
}

impl Jobs {
    /// Work that names its task in its `Progress` shows on the bottom line.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Job<T> {
        self.stream(|progress, _| work(progress))
    }

    /// As [`Self::spawn`], for work that writes something which the user asked for. Leaving the
    /// workbench waits for it, and reports on it by its `name`, such as "the merge".
    pub fn spawn_write<T: Send + 'static>(
        &mut self,
        name: &str,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Job<T> {
        let job = self.spawn(work);
        self.count_as_write(name, &job);
        job
    }

    /// Treats a job that has already started as [`Self::spawn_write`] would.
    pub fn count_as_write<T, Part>(&mut self, name: &str, job: &Job<T, Part>) {
        let (progress, outcome) = (job.progress.clone(), job.outcome.clone());
        self.writes.add(name.to_owned(), progress, outcome);
    }

    pub fn stream<T: Send + 'static, Part: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Progress, &dyn Fn(Part)) -> Result<T> + Send + 'static,
    ) -> Job<T, Part> {
        let progress = Progress::default();
        let ((send_part, parts), (send_result, result)) = (channel(), channel());
        let outcome = Arc::new(OnceLock::new());
        let (own, own_outcome) = (progress.clone(), outcome.clone());
        let thread = std::thread::spawn(move || {
            give_way();
            let work = AssertUnwindSafe(|| work(&own, &|part| drop(send_part.send(part))));
            let result = catch_unwind(work).unwrap_or_else(|panic| {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref::<&str>().copied());
                Err(anyhow!(
                    "a bug stopped some work: {}",
                    text.unwrap_or_default()
                ))
            });
            let ended = match &result {
                Ok(_) => Outcome::Done,
                Err(_) if own.is_cancelled() => Outcome::Stopped,
                Err(error) => Outcome::Failed(format!("{error:#}")),
            };
            // The outcome is set last, so whoever sees it will also find the result.
            let _ = send_result.send(result);
            let _ = own_outcome.set(ended);
        });
        self.running.push((progress.clone(), thread));
        Job {
            progress,
            parts,
            result,
            outcome,
        }
    }

    /// Whether such work should wait for a later frame, which then comes without a key.
    pub fn postpones(&mut self) -> bool {
        self.postponed |= self.keys_first;
        self.keys_first
    }

    /// Asks for another frame soon, since some work is left over.
    pub fn ask_for_frame(&mut self) {
        self.postponed = true;
    }

    /// Whether any job has run since the last call, and so may have something to show.
    pub fn were_busy(&mut self) -> bool {
        let busy = !self.is_idle();
        self.running.retain(|(_, thread)| !thread.is_finished());
        busy
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty() && !self.postponed
    }

    /// Call before the screens are brought up to date.
    pub(in crate::tui) fn begin_frame(&mut self) {
        self.postponed = false;
    }

    /// The oldest job that has something to say.
    pub fn shown(&self) -> Option<&Progress> {
        let live = self.running.iter().filter(|(_, t)| !t.is_finished());
        let mut live = live.map(|(progress, _)| progress);
        live.find(|progress| !progress.is_cancelled() && !progress.task().is_empty())
    }

    /// Waits for every job to end.
    pub fn join(&mut self) {
        for (_, thread) in self.running.drain(..) {
            let _ = thread.join();
        }
    }
}

impl<T, Part> Job<T, Part> {
    /// The result, once.
    pub fn finished(&self) -> Option<Result<T>> {
        self.outcome.get()?;
        self.result.try_recv().ok()
    }

    /// What has been sent since the last call. Ask after [`Self::finished`], to miss none.
    pub fn parts(&self) -> impl Iterator<Item = Part> + '_ {
        self.parts.try_iter()
    }

    /// Asks the work to stop, while still waiting for its result.
    pub fn cancel(&self) {
        self.progress.cancel();
    }
}

impl<T, Part> Drop for Job<T, Part> {
    fn drop(&mut self) {
        self.cancel();
    }
}
