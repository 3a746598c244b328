//! The terminal's events, read on a thread of their own.
//!
//! Once a terminal has been closed, crossterm never returns from waiting for an event. Apart from
//! it, the workbench's loop stays free to notice the loss, and to obey a signal.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use crossterm::event::{self, Event};

use super::ConsoleKeys;

/// How soon the thread notices that it is no longer wanted.
const TICK: Duration = Duration::from_millis(50);
/// How long a key that is held back waits once more for others.
const LAST_LOOK: Duration = Duration::from_millis(1);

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
            let mut console = cfg!(windows).then(|| ConsoleKeys::new(clipboard));
            while !should_stop.load(Relaxed) {
                match read(console.as_mut()) {
                    Ok(events) => events.into_iter().for_each(|it| drop(send.send(Ok(it)))),
                    Err(error) => return drop(send.send(Err(error))),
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

    /// Waits for the thread to stop, so that it takes no key that is meant for the next reader.
    pub fn finish(self) {
        self.is_dropped.store(true, Relaxed);
        while self.events.recv_timeout(TICK * 20).is_ok() {}
    }
}

impl Drop for EventReader {
    fn drop(&mut self) {
        self.is_dropped.store(true, Relaxed);
    }
}

/// Waits a moment for one event. On Windows it goes through `console`, which may hold it back.
fn read(console: Option<&mut ConsoleKeys>) -> io::Result<Vec<Event>> {
    let deadline = console.as_ref().and_then(|console| console.deadline());
    let wait = deadline.map_or(TICK, |at| at.saturating_duration_since(Instant::now()));
    let event = event::poll(wait)?.then(event::read).transpose()?;
    Ok(match (console, event) {
        (Some(console), Some(event)) => console.push(event, Instant::now()),
        // With no time left, crossterm gives up at a record that is no event, such as Shift going
        // down, though keys may be waiting behind it.
        (Some(console), None) if deadline.is_some() && !event::poll(LAST_LOOK)? => console.flush(),
        (_, event) => Vec::from_iter(event),
    })
}

fn clipboard() -> Option<String> {
    #[cfg(windows)]
    return clipboard_win::get_clipboard_string().ok();
    #[cfg(not(windows))]
    None
}
