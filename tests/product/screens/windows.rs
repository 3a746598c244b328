//! The workbench behind the Windows console, which reports keys, pastes and letters in its own way.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use epimotif::tui::{ConsoleKeys, Headless, Settings};

use crate::support::{THREE, in_file_order, project, workbench_with};

/// A console with a clock of its own, so that no test waits.
struct Console {
    keys: ConsoleKeys,
    now: Instant,
    screen: Headless,
}

impl Console {
    fn new(clipboard: fn() -> Option<String>) -> Self {
        Self {
            keys: ConsoleKeys::new(clipboard),
            now: Instant::now(),
            screen: in_file_order(project(THREE)),
        }
    }

    fn key(&mut self, letter: char, kind: KeyEventKind) -> &mut Self {
        let code = match letter {
            '\r' => KeyCode::Enter,
            _ => KeyCode::Char(letter),
        };
        let key = KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind);
        for event in self.keys.push(Event::Key(key), self.now) {
            self.screen.send(event);
        }
        self
    }

    fn down(&mut self, letter: char) -> &mut Self {
        self.key(letter, KeyEventKind::Press)
    }

    fn up(&mut self, letter: char) -> &mut Self {
        self.key(letter, KeyEventKind::Release)
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        if self.keys.deadline().is_some_and(|due| due <= self.now) {
            for event in self.keys.flush() {
                self.screen.send(event);
            }
        }
        self
    }

    fn types(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.down(letter).wait(40).up(letter).wait(40);
        }
        self
    }

    fn pastes(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.down(letter).up(letter);
        }
        self
    }

    /// The screen once the keys have stopped.
    fn later(&mut self) -> &mut Headless {
        &mut self.wait(1000).screen
    }
}

#[test]
fn a_paste_that_comes_as_keys_saves_no_label() {
    let mut console = Console::new(|| None);
    for text in ["Sudan", "nn", "y\r", "1\r\r", "нет q"] {
        let screen = console.pastes(text).later();
        screen.shows("Nothing was pasted").shows("0/3 labelled");
        assert!(!screen.has_quit());
    }
    console.pastes("Suda").wait(100).pastes("n");
    console.later().shows("0/3 labelled");
    console.types("nn").later().shows("2/3 labelled");
}

#[test]
fn one_pasted_letter_is_told_from_a_key_on_the_screen_by_the_clipboard() {
    let mut console = Console::new(|| Some("n".into()));
    console.pastes("n").later().shows("0/3 labelled");
    console.pastes("s").later().shows("1/3 labelled");
    console.types("n").later().shows("2/3 labelled");
}

#[test]
fn a_paste_goes_into_a_field_and_its_line_end_submits_nothing() {
    let mut console = Console::new(|| None);
    console.types("y").pastes("yellow fever\rniger\r");
    let screen = console.later();
    screen
        .shows("Disease   yellow fever niger")
        .press("<Esc><Esc>")
        .shows("0/3 labelled");
}

#[test]
fn a_held_key_repeats_even_when_its_repeats_arrive_together() {
    let mut console = Console::new(|| None);
    console.down(']').wait(500).down(']').down(']').wait(33);
    console.up(']').later().shows("θ 0.83");
}

#[test]
fn a_letter_typed_by_its_number_is_kept_and_no_other_release_types() {
    let mut console = Console::new(|| None);
    // These keys went down in another window.
    console
        .up('n')
        .wait(50)
        .up('т')
        .later()
        .shows("0/3 labelled");
    console.types("/chol").up('é').wait(50).types("ra");
    // Shift comes up before its letter, and a dead key is followed by its vowel.
    console.down('Ñ').wait(40).up('ñ').wait(40).up('´').wait(40);
    console.down('á').wait(40).up('a').wait(40);
    // A paste brings a letter that the keyboard lacks by its number too.
    console.pastes("C").up('ô').pastes("te");
    console.later().shows("choléraÑáCôte");
}

#[test]
fn with_plain_symbols_every_screen_keeps_to_those_of_a_console_font() {
    const IN_THE_FONT: &str = "←↑→↓−≈≤≥─│┌┐└┘├┤┬┴┼═║╔╗╚╝▄█░■▲▼►◄○♦√";
    let lacking = |settings: &str| {
        let settings = Settings::parse(settings).unwrap();
        let mut screen = workbench_with(project(THREE), settings);
        screen.resize(140, 40).press("y<Enter>n");
        let shown: String = (0..12).map(|_| screen.press("<Tab>").text()).collect();
        let is_lacking = |c: &char| ('←'..'\u{2c00}').contains(c) && !IN_THE_FONT.contains(*c);
        shown.chars().filter(is_lacking).collect::<String>()
    };
    assert!(lacking("plain-symbols = false").contains('╭'));
    assert_eq!(lacking("plain-symbols = true"), "");
}
