//! A progress bar on standard error, for work that lasts.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::progress::Progress;

/// Runs `work`, drawing its progress if standard error is a terminal.
pub fn metered<T>(work: impl FnOnce(&Progress) -> T) -> T {
    const STEPS: u64 = 1000;
    let progress = &Progress::default();
    std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            let style =
                |template| ProgressStyle::with_template(template).expect("a sound template");
            let bar = ProgressBar::new(STEPS);
            while ended.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                bar.set_style(style(match progress.share() {
                    Some(_) => "{msg} {bar:30} {percent:>3}% {elapsed}",
                    None => "{msg} {spinner} {elapsed}",
                }));
                bar.set_message(progress.task());
                bar.set_position((progress.share().unwrap_or(0.0) * STEPS as f64) as u64);
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}
