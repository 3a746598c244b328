//! Sends a frame to the terminal.
//!
//! Terminals disagree on the width of Indic syllables and emoji, and a diff by cells then leaves
//! stale ones and shifts borders. So a row that changed is written whole, and the cursor is put
//! back in its column after every grapheme whose width is in doubt.

use std::io::{self, Write};

use crossterm::cursor::{Hide, MoveTo, MoveToColumn, Show};
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::app::Frame;
use super::layout::width;
use crate::text::printable;

pub fn rows(buffer: &Buffer) -> impl Iterator<Item = &[Cell]> {
    buffer.content.chunks(usize::from(buffer.area.width).max(1))
}

/// What a row shows: each symbol with its column, its cell and its width. What is left of a wide
/// grapheme that was partly drawn over shows as spaces.
pub fn glyphs(row: &[Cell]) -> impl Iterator<Item = (usize, &Cell, &str, usize)> {
    let mut x = 0;
    std::iter::from_fn(move || {
        let (column, cell) = (x, row.get(x)?);
        let cells = width(cell.symbol());
        let rest = row.get(x + 1..x + cells);
        let is_whole = rest.is_some_and(|rest| rest.iter().all(|cell| cell.symbol().is_empty()));
        let (symbol, cells) = if is_whole {
            (cell.symbol(), cells)
        } else {
            (" ", 1)
        };
        x += cells;
        Some((column, cell, symbol, cells))
    })
}

fn is_in_doubt(symbol: &str) -> bool {
    let mut letters = symbol.chars();
    let is_sure = |c| {
        matches!(c, '\0'..='\u{7ff}' | '\u{2010}'..='\u{25ff}' | '\u{2800}'..='\u{9fff}'
            | '\u{ac00}'..='\u{d7a3}' | '\u{fb50}'..='\u{ff60}')
    };
    letters.next().is_some_and(|first| !is_sure(first)) || letters.next().is_some()
}

pub fn paint(
    out: &mut impl Write,
    before: Option<&Frame>,
    frame: &Frame,
    colour: bool,
) -> io::Result<()> {
    queue!(out, BeginSynchronizedUpdate, Hide)?;
    let before = before.filter(|before| {
        before.buffer.area == frame.buffer.area && before.reordered == frame.reordered
    });
    if before.is_none() {
        // Terminals that can be told whether to reorder right-to-left text are told.
        out.write_all(if frame.reordered {
            b"\x1b[8l"
        } else {
            b"\x1b[8h"
        })?;
        queue!(out, Clear(ClearType::All))?;
    }
    let mut old_rows = before.into_iter().flat_map(|before| rows(&before.buffer));
    for (y, row) in rows(&frame.buffer).enumerate() {
        if old_rows.next() == Some(row) {
            continue;
        }
        queue!(out, MoveTo(0, y as u16))?;
        if row.iter().any(|cell| is_in_doubt(cell.symbol())) {
            queue!(out, Clear(ClearType::CurrentLine))?;
        }
        let mut style = (Color::Reset, Modifier::empty());
        for (x, cell, symbol, cells) in glyphs(row) {
            let wanted = (if colour { cell.fg } else { Color::Reset }, cell.modifier);
            if std::mem::replace(&mut style, wanted) != wanted {
                set_style(out, wanted.0, wanted.1)?;
            }
            out.write_all(printable(symbol).as_bytes())?;
            if is_in_doubt(symbol) {
                queue!(out, MoveToColumn((x + cells) as u16))?;
            }
        }
        out.write_all(b"\x1b[0m")?;
    }
    if let Some(caret) = frame.caret {
        queue!(out, MoveTo(caret.x, caret.y), Show)?;
    }
    queue!(out, EndSynchronizedUpdate)?;
    out.flush()
}

/// Named colours go out as the 16 basic codes, which every terminal knows.
fn set_style(out: &mut impl Write, colour: Color, modifier: Modifier) -> io::Result<()> {
    use Color::*;
    const BASIC: [Color; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    const CODES: [(Modifier, u8); 6] = [
        (Modifier::BOLD, 1),
        (Modifier::DIM, 2),
        (Modifier::ITALIC, 3),
        (Modifier::UNDERLINED, 4),
        (Modifier::REVERSED, 7),
        (Modifier::CROSSED_OUT, 9),
    ];
    out.write_all(b"\x1b[0")?;
    for (_, code) in CODES.iter().filter(|(flag, _)| modifier.contains(*flag)) {
        write!(out, ";{code}")?;
    }
    match (colour, BASIC.iter().position(|&basic| basic == colour)) {
        (_, Some(nth)) => write!(out, ";{}", if nth < 8 { 30 + nth } else { 82 + nth })?,
        (Indexed(index), _) => write!(out, ";38;5;{index}")?,
        (Rgb(r, g, b), _) => write!(out, ";38;2;{r};{g};{b}")?,
        _ => {}
    }
    out.write_all(b"m")
}
