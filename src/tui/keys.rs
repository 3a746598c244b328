//! What the user does at the keyboard and with the mouse, free of terminals' quirks.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail};
use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Pointer(Pointer, Position),
    /// The mouse has moved here with its left button down.
    Drag(Position),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Click,
    WheelUp,
    WheelDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub code: KeyCode,
    pub ctrl: bool,
    pub alt: bool,
}

impl Input {
    pub fn from_event(event: Event) -> Option<Self> {
        match event {
            // Windows reports a key's release too.
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                let ctrl = key.modifiers.contains(KeyModifiers::CONTROL);
                let alt = key.modifiers.contains(KeyModifiers::ALT);
                // AltGr arrives as both, with the character that it typed.
                let altgr = ctrl && alt && matches!(key.code, KeyCode::Char(_));
                Some(Self::Key(Key {
                    code: key.code,
                    ctrl: ctrl && !altgr,
                    alt: alt && !altgr,
                }))
            }
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                let pointer = match mouse.kind {
                    MouseEventKind::Drag(MouseButton::Left) => return Some(Self::Drag(at)),
                    MouseEventKind::Down(MouseButton::Left) => Pointer::Click,
                    MouseEventKind::ScrollUp => Pointer::WheelUp,
                    MouseEventKind::ScrollDown => Pointer::WheelDown,
                    _ => return None,
                };
                Some(Self::Pointer(pointer, at))
            }
            _ => None,
        }
    }

    /// The key, if it was pressed without Ctrl or Alt.
    pub fn plain(&self) -> Option<KeyCode> {
        match self {
            Self::Key(key) if !key.ctrl && !key.alt => Some(key.code),
            _ => None,
        }
    }
}

/// What other layouts and input methods type, above what the same keys type on a US keyboard.
const LAYOUTS: [(&str, &str); 6] = [
    (
        "йцукенгшщзхъфывапролджэячсмитьбюії",
        "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]",
    ),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    (
        "ضصثقفغعهخحجدشسیيبلاتنمئءؤرىة",
        "qwertyuiop[]asddfghjklzxcvnm",
    ),
    ("קראטוןםפשדגכעיחלךזסבהנמצ", "ertyuiopasdfghjklzxcvbnm"),
    ("ЖХЪΣ【】「」：？؟、／", ":{}S[][]:??//"),
    ("١٢٣۱۲۳१२३১২৩１２３", "123123123123123"),
];

impl Key {
    /// The key at the same place on a US keyboard, where this one types another script.
    pub fn twin(self) -> Option<Self> {
        let KeyCode::Char(typed) = self.code else {
            return None;
        };
        let latin = |wanted: char| {
            let mut pairs = LAYOUTS.iter().flat_map(|(a, b)| a.chars().zip(b.chars()));
            pairs.find(|&(from, _)| from == wanted).map(|(_, to)| to)
        };
        let capital = || Some(latin(typed.to_lowercase().next()?)?.to_ascii_uppercase());
        Some(Self {
            code: KeyCode::Char(latin(typed).or_else(capital)?),
            ..self
        })
    }
}

const NAMES: [(&str, KeyCode); 15] = [
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Shift-Tab", KeyCode::BackTab),
    ("Space", KeyCode::Char(' ')),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
];

impl FromStr for Key {
    type Err = anyhow::Error;

    fn from_str(written: &str) -> Result<Self> {
        let (mut rest, mut ctrl, mut alt) = (written, false, false);
        while let Some((modifier, key)) = rest.split_once(['-', '+']) {
            match modifier.to_ascii_lowercase().as_str() {
                "ctrl" => (ctrl, rest) = (true, key),
                "alt" => (alt, rest) = (true, key),
                _ => break,
            }
        }
        let mut letters = rest.chars();
        let named = NAMES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(rest));
        let function = rest.strip_prefix(['F', 'f']).and_then(|n| n.parse().ok());
        let code = match (letters.next(), letters.next(), named, function) {
            (Some(only), None, ..) if ctrl => KeyCode::Char(only.to_ascii_lowercase()),
            (Some(only), None, ..) => KeyCode::Char(only),
            (.., Some(&(_, code)), _) => code,
            (.., Some(number @ 1..=12)) => KeyCode::F(number),
            _ => bail!("{written:?} is not a key: write it like y, Enter, F2 or Ctrl-r"),
        };
        Ok(Self { code, ctrl, alt })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.ctrl { "Ctrl-" } else { "" })?;
        f.write_str(if self.alt { "Alt-" } else { "" })?;
        let arrows = [
            ("↑", KeyCode::Up),
            ("↓", KeyCode::Down),
            ("←", KeyCode::Left),
            ("→", KeyCode::Right),
        ];
        match arrows
            .iter()
            .chain(&NAMES)
            .find(|(_, code)| *code == self.code)
        {
            Some((name, _)) => f.write_str(name),
            None => self.code.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_of_a_layout_has_its_twin() {
        for (typed, latin) in LAYOUTS {
            assert_eq!(typed.chars().count(), latin.chars().count(), "{typed}");
        }
    }
}
