//! The terminal's events, read on a thread of their own.
//!
//! Once a terminal has been closed, crossterm never returns from waiting for an event. Apart from
//! it, the workbench's loop stays free to notice the loss, and to obey a signal.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Result, bail};
use crossterm::event::{self, Event};

/// How soon the thread notices that it is no longer wanted.
const TICK: Duration = Duration::from_millis(50);

/// The thread stops when this drops.
pub struct EventReader {
    events: Receiver<io::Result<Event>>,
    is_dropped: Arc<AtomicBool>,
}

impl EventReader {
    pub fn start() -> Self {
        let (send, events) = channel();
        let is_dropped = Arc::new(AtomicBool::new(false));
        let should_stop = is_dropped.clone();
        std::thread::spawn(move || {
            while !should_stop.load(Relaxed) {
                let event = match event::poll(TICK) {
                    Ok(true) => event::read(),
                    Ok(false) => continue,
                    Err(error) => Err(error),
                };
                let has_failed = event.is_err();
                if send.send(event).is_err() || has_failed {
                    break;
                }
            }
        });
        Self { events, is_dropped }
    }

    /// The next event, if one comes within `wait`.
    pub fn next(&self, wait: Duration) -> Result<Option<Event>> {
        match self.events.recv_timeout(wait) {
            Ok(event) => Ok(Some(event?)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the keys can no longer be read"),
        }
    }
}

impl Drop for EventReader {
    fn drop(&mut self) {
        self.is_dropped.store(true, Relaxed);
    }
}
