//! Writing tables in plain text.

use std::io::{self, Write};

use crate::text::tabulate;

/// A title that starts with `>` sets its column to the right.
pub fn write_table(out: &mut dyn Write, titles: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
    let lines = tabulate(titles, rows);
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}
