//! Makes the events of the Windows console mean what those of other terminals do.
//!
//! That console sends a paste as keys, which would run commands and save labels. So keys are held
//! back for a moment, and those that come quicker than fingers move are joined into a paste. It
//! also reports a letter that was typed by its number, such as Alt+0233, only as a release.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind};

use super::keys::Input;

/// Keys that follow each other within this time were not typed. A held key repeats more slowly.
const TOGETHER: Duration = Duration::from_millis(10);
/// A long paste may stall, so it ends only after this much silence.
const END_OF_PASTE: Duration = Duration::from_millis(150);
/// A key that has neither repeated nor come up for this long has lost its release.
const LONGEST_PRESS: Duration = Duration::from_secs(2);
/// A dead key is reported only as a release too, with one of these.
const ACCENTS: &str = "´¨¸¯°ˆˇ˘˙˚˛˜˝΄΅";

pub struct ConsoleKeys {
    /// The keys that are held back, and when the last of them came.
    waiting: Vec<Stroke>,
    latest: Option<Instant>,
    /// The characters whose keys are down, and since when.
    down: Vec<(char, Instant)>,
    clipboard: fn() -> Option<String>,
}

struct Stroke {
    /// A key, or a paste of the one letter that was typed by its number.
    event: Event,
    text: Option<char>,
    is_released: bool,
}

impl ConsoleKeys {
    /// `clipboard` gives the text that a paste would bring.
    pub fn new(clipboard: fn() -> Option<String>) -> Self {
        Self {
            waiting: Vec::new(),
            latest: None,
            down: Vec::new(),
            clipboard,
        }
    }

    /// When to call [`Self::flush`], unless another key has come by then.
    pub fn deadline(&self) -> Option<Instant> {
        let silence = match self.is_several() {
            true => END_OF_PASTE,
            false => TOGETHER,
        };
        Some(self.latest? + silence)
    }

    /// Takes in an event that came at `now`, and returns what need not wait.
    pub fn push(&mut self, event: Event, now: Instant) -> Vec<Event> {
        let Event::Key(key) = event else {
            let is_due = self.deadline().is_some_and(|deadline| deadline <= now);
            let mut ready = if is_due { self.flush() } else { Vec::new() };
            ready.push(event);
            return ready;
        };
        self.down.retain(|&(_, since)| now - since < LONGEST_PRESS);
        match key.kind {
            KeyEventKind::Release => self.release(key, now),
            _ => self.press(key, now),
        }
        Vec::new()
    }

    /// Returns the keys that were held back, or the paste that they make.
    pub fn flush(&mut self) -> Vec<Event> {
        let is_paste = self.is_several() || self.is_one_pasted();
        let strokes = std::mem::take(&mut self.waiting).into_iter();
        self.latest = None;
        match is_paste {
            true => vec![Event::Paste(strokes.filter_map(|it| it.text).collect())],
            false => strokes.map(|stroke| stroke.event).collect(),
        }
    }

    fn press(&mut self, key: KeyEvent, now: Instant) {
        if let KeyCode::Char(letter) = key.code {
            self.down.retain(|&(down, _)| down != letter);
            self.down.push((letter, now));
        }
        let plain = Input::from_event(Event::Key(key)).and_then(|input| input.plain());
        let text = match (key.code, plain) {
            (KeyCode::Enter, _) => Some('\n'),
            (_, Some(KeyCode::Tab)) => Some('\t'),
            (_, Some(KeyCode::Char(letter))) => Some(letter),
            _ => None,
        };
        self.hold(Event::Key(key), text, now);
    }

    fn release(&mut self, key: KeyEvent, now: Instant) {
        if let Some(last) = self.waiting.last_mut() {
            last.is_released = true;
        }
        let KeyCode::Char(letter) = key.code else {
            return;
        };
        // A key that went down as `É` comes up as `é` if Shift came up first.
        let own = self.down.iter().position(|&(down, _)| down == letter);
        if let Some(nth) = own.or(self.down.len().checked_sub(1)) {
            self.down.remove(nth);
        } else if !letter.is_ascii() && !ACCENTS.contains(letter) {
            // As a paste it can only go into a field. That matters, because the release of a key
            // that was pressed in another window looks the same.
            self.hold(Event::Paste(letter.into()), Some(letter), now);
        }
    }

    fn hold(&mut self, event: Event, text: Option<char>, now: Instant) {
        self.latest = Some(now);
        self.waiting.push(Stroke {
            event,
            text,
            is_released: false,
        });
    }

    /// Whether text came in several keys, other than the repeats of one that is held down.
    fn is_several(&self) -> bool {
        let is_new = |pair: &[Stroke]| pair[0].is_released || pair[0].event != pair[1].event;
        self.waiting.iter().any(|stroke| stroke.text.is_some())
            && self.waiting.windows(2).any(is_new)
    }

    /// A key that comes up at once is from a paste of one letter, or from a keyboard on the screen.
    /// Only the clipboard tells them apart.
    fn is_one_pasted(&self) -> bool {
        let [stroke] = &self.waiting[..] else {
            return false;
        };
        let is_copied =
            |letter: char| (self.clipboard)().is_some_and(|text| text.trim().chars().eq([letter]));
        stroke.is_released && stroke.text.is_some_and(is_copied)
    }
}
