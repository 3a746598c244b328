//! Plainer symbols for consoles whose fonts lack those that the screens draw.
//!
//! Each stand-in is in ASCII or in code page 437, which every console font covers.

use std::env::var_os;

use ratatui::buffer::Buffer;

/// Each symbol, above its stand-in.
const STAND_INS: (&str, &str) = ("╭╮╰╯┏┓┗┛━┃┊▁▂▃▅▆▇▶▸◂◆●✓✗∘", "┌┐└┘╔╗╚╝═║│__▄▄██►►◄♦•√x°");

/// No query tells what a font holds, so this goes by the terminal's name. On Windows all but the
/// old console give one.
pub fn font_is_poor() -> bool {
    let is_named = var_os("WT_SESSION").or(var_os("TERM_PROGRAM")).is_some();
    (cfg!(windows) && !is_named) || var_os("TERM").is_some_and(|name| name == "linux")
}

pub fn make_plain(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        if let Some(plain) = cell.symbol().parse().ok().and_then(stand_in) {
            cell.set_char(plain);
        }
    }
}

fn stand_in(symbol: char) -> Option<char> {
    match symbol {
        ..'∘' => None,
        '\u{2800}'..='\u{28ff}' => Some(for_braille(symbol as u8)),
        _ => (STAND_INS.0.chars().zip(STAND_INS.1.chars()))
            .find_map(|(rare, plain)| (rare == symbol).then_some(plain)),
    }
}

/// Plots and maps are drawn in Braille, where each bit is one of eight dots.
fn for_braille(dots: u8) -> char {
    const UPPER_HALF: u8 = 0b0001_1011;
    match (dots & UPPER_HALF != 0, dots & !UPPER_HALF != 0) {
        (true, true) => ':',
        (true, false) => '\'',
        (false, true) => '.',
        (false, false) => ' ',
    }
}
