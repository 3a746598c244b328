//! Keeping control characters out of every result, whatever its format.
//!
//! A label or an address may hold characters that steer a terminal. Each is written in the form
//! `\u001b`, which JSON reads back as the same character and other formats show as plain text.
//! Tabs and line endings pass unchanged.

use std::io::{self, Write};

/// In UTF-8, the controls U+0080 to U+009F are this byte followed by their own number.
const C1_LEAD: u8 = 0xc2;

/// A writer of UTF-8 that escapes control characters. It must be flushed at the end.
pub struct Escaping<W> {
    out: W,
    /// The last byte, if only the next one can tell whether it needs an escape.
    held: Option<u8>,
}

impl<W: Write> Escaping<W> {
    pub fn new(out: W) -> Self {
        Self { out, held: None }
    }
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut safe = Vec::with_capacity(bytes.len() + 1);
        let mut rest = bytes;
        while let Some(&next) = rest.first() {
            match (self.held.take(), next) {
                (Some(C1_LEAD), 0x80..=0x9f) => {
                    escape(next, &mut safe)?;
                    rest = &rest[1..];
                }
                (Some(b'\r'), b'\n') => safe.push(b'\r'),
                (Some(held), _) => release(held, &mut safe)?,
                (None, _) => {
                    let plain = rest.iter().position(|&byte| may_be_control(byte));
                    let (plain, after) = rest.split_at(plain.unwrap_or(rest.len()));
                    safe.extend_from_slice(plain);
                    self.held = after.first().copied();
                    rest = after.get(1..).unwrap_or_default();
                }
            }
        }
        self.out.write_all(&safe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Some(held) = self.held.take() {
            release(held, &mut self.out)?;
        }
        self.out.flush()
    }
}

fn may_be_control(byte: u8) -> bool {
    (byte.is_ascii_control() && !matches!(byte, b'\t' | b'\n')) || byte == C1_LEAD
}

/// Writes a byte that has turned out to start neither a line ending nor a control of two bytes.
fn release(held: u8, out: &mut impl Write) -> io::Result<()> {
    match held {
        C1_LEAD => out.write_all(&[held]),
        control => escape(control, out),
    }
}

fn escape(control: u8, out: &mut impl Write) -> io::Result<()> {
    write!(out, "\\u{control:04x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_controls_change_wherever_the_text_is_cut_into_writes() {
        let text = "a\x1b[2J\u{9b}\u{7f}\0 «ś\u{a0}»\t\r\r\nb\n\r";
        let expected = "a\\u001b[2J\\u009b\\u007f\\u0000 «ś\u{a0}»\t\\u000d\r\nb\n\\u000d";
        for length in 1..=text.len() {
            let mut writer = Escaping::new(Vec::new());
            for piece in text.as_bytes().chunks(length) {
                writer.write_all(piece).unwrap();
            }
            writer.flush().unwrap();
            assert_eq!(String::from_utf8(writer.out).unwrap(), expected);
        }
    }
}
