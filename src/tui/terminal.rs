//! The real terminal: taking it over, the loop of keys and frames, and always giving it back.

use std::io::{BufWriter, IsTerminal, Write, stderr, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::layout::Rect;

use super::App;
use super::event_reader::EventReader;
use super::keys::Input;
use super::paint::paint;
use crate::text::printable;

/// How often a running job is looked at.
const TICK: Duration = Duration::from_millis(25);
/// A held key repeats sooner than this.
const REPEAT: Duration = Duration::from_millis(45);
/// How long the keys must pause before what can wait is written.
const PAUSE: Duration = Duration::from_millis(100);

/// The terminal in the workbench's hands. Dropping it, or a panic, restores it.
pub struct Terminal(());

static TAKEN: AtomicBool = AtomicBool::new(false);

impl Terminal {
    /// Fails, saying why, where there is no terminal to take.
    pub fn check() -> Result<()> {
        ensure!(
            stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb"),
            "the workbench needs a terminal; in a script, use a command such as `epimotif detect` \
             (see `epimotif --help`)"
        );
        Ok(())
    }

    pub fn take() -> Result<Self> {
        Self::check()?;
        let (report, owner) = (std::panic::take_hook(), std::thread::current().id());
        std::panic::set_hook(Box::new(move |panic| {
            // A job's panic becomes a message in the workbench, which goes on.
            if std::thread::current().id() == owner || !TAKEN.load(Relaxed) {
                restore();
                report(panic);
            }
        }));
        let terminal = Self(());
        enter()?;
        Ok(terminal)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn enter() -> Result<()> {
    terminal::enable_raw_mode().context("the workbench needs a terminal to read keys from")?;
    TAKEN.store(true, Relaxed);
    execute!(
        stdout(),
        EnterAlternateScreen,
        DisableLineWrap,
        event::EnableMouseCapture
    )?;
    // On Windows crossterm does not read the brackets, and `ConsoleKeys` finds pastes without them.
    if !cfg!(windows) {
        execute!(stdout(), EnableBracketedPaste)?;
    }
    Ok(())
}

fn restore() {
    if TAKEN.swap(false, Relaxed) {
        let mut out = stdout();
        let _ = out.write_all(b"\x1b[8h\x1b[0m");
        let _ = execute!(
            out,
            event::DisableMouseCapture,
            EnableLineWrap,
            cursor::Show
        );
        let _ = execute!(out, LeaveAlternateScreen, DisableBracketedPaste);
        let _ = terminal::disable_raw_mode();
    }
}

/// The requests to end that come from outside the workbench.
#[derive(Default)]
pub(super) struct Signals {
    /// End now, and stop whatever is being written.
    stop: Arc<AtomicBool>,
    /// The user has gone, so end as if they had quit.
    hang_up: Arc<AtomicBool>,
}

impl Signals {
    pub(super) fn register() -> Result<Self> {
        let signals = Self::default();
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, signals.stop.clone())?;
        }
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, signals.hang_up.clone())?;
        Ok(signals)
    }

    pub(super) fn any(&self) -> bool {
        self.stop.load(Relaxed) || self.hang_up.load(Relaxed)
    }
}

/// Closing a terminal sends no signal to a program whose shell ignores the hang-up.
pub(super) fn is_closed() -> bool {
    !stdout().is_terminal()
}

pub(super) fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Runs the workbench until the user leaves it.
pub fn run(mut app: App) -> Result<()> {
    let signals = Signals::register()?;
    let terminal = Terminal::take()?;
    let served = serve(&mut app, &signals);
    drop(terminal);
    let say = |line: &str| drop(writeln!(stderr(), "{}", printable(line)));
    app.close(&signals.stop, &say)?;
    // Failing to draw on a terminal that has been closed is no error.
    if is_closed() { Ok(()) } else { served }
}

fn serve(app: &mut App, signals: &Signals) -> Result<()> {
    let events = EventReader::start();
    let colour = wants_colour();
    let mut out = BufWriter::with_capacity(1 << 16, stdout());
    let (mut shown, mut stale, mut last_key) = (None, true, Instant::now());
    let mut new_size = None;
    app.update();
    while app.cx.exit.is_none() && !signals.any() && !is_closed() {
        let mut event = events.next(Duration::ZERO)?;
        // Keys that are already waiting go first, so that a held key never lags. The first frame
        // at each size is drawn before them, because it decides whether they may act.
        if stale && (event.is_none() || shown.is_none()) {
            let (width, height) = new_size.take().map_or_else(terminal::size, Ok)?;
            let frame = app.draw(Rect::new(0, 0, width, height));
            paint(&mut out, shown.as_ref(), &frame, colour)?;
            (shown, stale) = (Some(frame), false);
        }
        if event.is_none() {
            event = events.next(if app.cx.jobs.is_idle() { PAUSE } else { TICK })?;
        }
        if let Some(event) = event {
            if let Event::Resize(width, height) = event {
                // On Windows the event gives the size of the console's buffer, not of its window.
                new_size = (!cfg!(windows)).then_some((width, height));
                (shown, stale) = (None, true);
            } else if suspend_if_asked(&event)? {
                (shown, stale) = (None, true);
            } else if let Some(input) = Input::from_event(event) {
                app.handle(&input);
                (stale, last_key) = (true, Instant::now());
            }
        } else {
            let news = last_key.elapsed() >= PAUSE && app.rest();
            stale |= app.cx.jobs.were_busy() || news;
            match last_key.elapsed() < REPEAT {
                true => app.update_between_keys(),
                false => app.update(),
            }
            stale |= app.cx.jobs.shown().is_some();
        }
    }
    Ok(())
}

#[cfg(unix)]
fn suspend_if_asked(event: &Event) -> Result<bool> {
    let asked = Input::from_event(event.clone()) == Some(Input::Key("Ctrl-z".parse()?));
    if asked {
        restore();
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        enter()?;
    }
    Ok(asked)
}

#[cfg(not(unix))]
fn suspend_if_asked(_: &Event) -> Result<bool> {
    Ok(false)
}
