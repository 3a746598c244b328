//! Leaving the workbench: finishing what is being written, and saying how it ended.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::App;
use super::work::writes::{Outcome, Write};

/// How often a job that is being waited for is looked at.
const TICK: Duration = Duration::from_millis(10);
/// How long a cancelled job gets to clear up. It may be stuck on a pipe, and never notice.
const GRACE: Duration = Duration::from_secs(3);

impl App {
    /// Waits for the writes that the user asked for, unless `stop` is set, and fails if any of
    /// them failed or was stopped. The corpus that is still being opened takes itself back.
    pub(super) fn close(mut self, stop: &AtomicBool, say: &dyn Fn(&str)) -> Result<()> {
        self.save();
        let writes = self.cx.jobs.writes.take();
        let mut failures = finish(&writes, stop, say);
        if self.cx.project.workspace().is_writable()
            && let Err(error) = self.cx.project.save()
        {
            failures.push(format!("θ was not saved: {error:#}"));
        }
        // A screen that is handed a failed job only repeats the job's own error.
        if !writes.is_empty()
            && let Err(error) = self.take_in_results()
            && failures.is_empty()
        {
            failures.push(format!("{error:#}"));
        }

        let importing = self.cx.is_importing();
        drop((self.screens, self.cx.background));
        if importing {
            wait_briefly(|| !self.cx.jobs.were_busy());
            if writes.is_empty() {
                say("The import had not ended. Open the corpus again to read all of it.");
            }
        }
        self.cx.project.workspace().close();
        if let Some(Err(error)) = self.cx.exit {
            failures.push(format!("{error:#}"));
        }
        ensure!(failures.is_empty(), failures.join("\n"));
        Ok(())
    }

    /// Some jobs leave it to their screen to store what they have made.
    fn take_in_results(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        for screen in &mut self.screens.all {
            outcome = outcome.and(screen.background(&mut self.cx));
        }
        outcome
    }
}

/// Returns a sentence for each write that did not succeed.
fn finish(writes: &[Write], stop: &AtomicBool, say: &dyn Fn(&str)) -> Vec<String> {
    // The user has stopped some of them already, and knows it.
    let was_given_up = |write: &Write| {
        write.is_released() && matches!(write.outcome(), None | Some(Outcome::Stopped))
    };
    let wanted: Vec<&Write> = writes.iter().filter(|write| !was_given_up(write)).collect();
    let running = || wanted.iter().filter(|write| write.outcome().is_none());
    if !stop.load(Relaxed) {
        running().for_each(|write| say(&format!("Finishing {}; Ctrl-c stops it.", write.name)));
    }
    while running().next().is_some() && !stop.load(Relaxed) {
        std::thread::sleep(TICK);
    }
    running().for_each(|write| write.progress.cancel());
    wait_briefly(|| running().next().is_none());

    let mut failures = Vec::new();
    for write in &wanted {
        let name = &write.name;
        match write.outcome() {
            Some(Outcome::Done) => say(&format!("Finished {name}.")),
            Some(Outcome::Failed(cause)) => failures.push(format!("{name} failed: {cause}")),
            Some(Outcome::Stopped) | None => {
                failures.push(format!("{name} was stopped before its end"));
            }
        }
    }
    failures
}

fn wait_briefly(mut is_over: impl FnMut() -> bool) {
    let deadline = Instant::now() + GRACE;
    while !is_over() && Instant::now() < deadline {
        std::thread::sleep(TICK);
    }
}
