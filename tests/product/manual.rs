//! The parts of the manual that are made from the product. `UPDATE=1 cargo test manual` renews them.

use crate::support::assert_current;

#[test]
fn the_page_of_keys_is_current() {
    assert_current("docs/keys.md", &epimotif::tui::manual_page());
}

#[test]
fn the_readmes_picture_is_the_real_screen() {
    const SIZE: (u16, u16) = (124, 30);
    let painted = crate::support::demo().resize(SIZE.0, SIZE.1).painted(true);
    let [columns, rows] = [SIZE.0, SIZE.1].map(|cells| cells.try_into().unwrap());
    let mut terminal = vt100::Parser::new(rows, columns, 0);
    terminal.process(&painted);
    assert_current(
        "docs/images/workbench.svg",
        &picture(terminal.screen(), SIZE),
    );
}

/// Each run of cells in one style is stretched over its columns, so any monospace font lines up.
fn picture(screen: &vt100::Screen, (columns, rows): (u16, u16)) -> String {
    const PAPER: &str = "#1c2028";
    let (width, height) = (columns * 9 + 16, rows * 18 + 16);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-8 -8 {width} {height}\" font-size=\"15\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" xml:space=\"preserve\">\n\
         <rect x=\"-8\" y=\"-8\" width=\"100%\" height=\"100%\" rx=\"6\" fill=\"{PAPER}\"/>\n"
    );
    let look = |cell: &vt100::Cell| {
        let ink = match cell.fgcolor() {
            vt100::Color::Idx(1) => "#f0797a",
            vt100::Color::Idx(2) => "#8fcf7e",
            vt100::Color::Idx(5) => "#d19ae8",
            vt100::Color::Idx(6) => "#62c6d4",
            _ if cell.dim() => "#7b8494",
            _ => "#d9dee7",
        };
        let script = cell
            .contents()
            .chars()
            .next()
            .map(|c| matches!(c, '\u{590}'..'\u{2000}' | '\u{2e80}'..));
        (
            ink,
            cell.inverse(),
            cell.bold(),
            cell.underline(),
            script == Some(true),
        )
    };
    for row in 0..rows {
        let cells = (0..columns).map(|column| (column, screen.cell(row, column).unwrap()));
        let cells: Vec<_> = cells
            .filter(|(_, cell)| !cell.is_wide_continuation())
            .collect();
        for run in cells.chunk_by(|a, b| look(a.1) == look(b.1)) {
            let (mut ink, inverse, bold, underline, _) = look(run[0].1);
            let span: u16 = run
                .iter()
                .map(|(_, cell)| 9 + 9 * u16::from(cell.is_wide()))
                .sum();
            let (x, y) = (run[0].0 * 9, row * 18);
            if inverse {
                svg += &format!(
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{span}\" height=\"18\" fill=\"{ink}\"/>"
                );
                ink = PAPER;
            }
            let text: String = run.iter().map(|(_, cell)| cell.contents()).collect();
            if !text.trim().is_empty() {
                let bold = if bold { " font-weight=\"bold\"" } else { "" };
                let underline = if underline {
                    " text-decoration=\"underline\""
                } else {
                    ""
                };
                // The cells are in the order in which they are seen, so the viewer must not reorder.
                let order = if text.contains(|c| ('\u{fb50}'..'\u{ff00}').contains(&c)) {
                    "\u{202d}"
                } else {
                    ""
                };
                svg += &format!(
                    "<text x=\"{x}\" y=\"{}\" textLength=\"{span}\" fill=\"{ink}\"{bold}{underline}>{order}{}</text>",
                    y + 14,
                    html_escape::encode_text(&text.replace(' ', "\u{a0}"))
                );
            }
        }
        svg += "\n";
    }
    svg + "</svg>\n"
}
