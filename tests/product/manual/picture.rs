//! Screens as SVG, still or moving.

use epimotif::tui::Headless;

const PAPER: &str = "#1c2028";
const SECONDS_A_FRAME: usize = 3;

/// What a terminal shows after it has been sent the workbench's own bytes.
pub struct Frame {
    size: (u16, u16),
    elements: String,
}

impl Frame {
    pub fn of(workbench: &mut Headless, size: (u16, u16)) -> Self {
        let [columns, rows] = [size.0, size.1].map(|cells| cells.try_into().unwrap());
        let mut terminal = vt100::Parser::new(rows, columns, 0);
        terminal.process(&workbench.resize(size.0, size.1).painted(true));
        let elements = elements(terminal.screen(), size);
        Self { size, elements }
    }

    pub fn picture(&self) -> String {
        svg(self.size, &self.elements)
    }
}

/// Shows each frame in turn above its caption. A viewer that plays nothing shows the first.
pub fn animation(frames: &[(Frame, &str)]) -> String {
    let (columns, rows) = frames[0].0.size;
    let (seconds, share) = (SECONDS_A_FRAME * frames.len(), 100.0 / frames.len() as f64);
    let mut body = format!(
        "<style>g{{animation:turn {seconds}s step-end infinite}}g+g{{opacity:0}}\
         @keyframes turn{{0%{{opacity:1}}{share:.3}%,to{{opacity:0}}}}\
         @media(prefers-reduced-motion){{g{{animation:none}}}}</style>\n"
    );
    for (nth, (frame, caption)) in frames.iter().enumerate() {
        body += &format!(
            "<g style=\"animation-delay:{}s\">\n{}<text x=\"{}\" y=\"{}\" text-anchor=\"middle\" \
             font-family=\"sans-serif\" font-size=\"19\" fill=\"#f2cc60\">{caption}</text></g>\n",
            nth * SECONDS_A_FRAME,
            frame.elements,
            columns * 9 / 2,
            rows * 18 + 28,
        );
    }
    svg((columns, rows + 2), &body)
}

fn svg((columns, rows): (u16, u16), body: &str) -> String {
    let (width, height) = (columns * 9 + 16, rows * 18 + 16);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-8 -8 {width} {height}\" font-size=\"15\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" xml:space=\"preserve\">\n\
         <rect x=\"-8\" y=\"-8\" width=\"100%\" height=\"100%\" rx=\"6\" fill=\"{PAPER}\"/>\n{body}</svg>\n"
    )
}

/// Each run of cells in one style is stretched over its columns, so any monospace font lines up.
fn elements(screen: &vt100::Screen, (columns, rows): (u16, u16)) -> String {
    let mut svg = String::new();
    let look = |cell: &vt100::Cell| {
        let ink = match cell.fgcolor() {
            vt100::Color::Idx(1) => "#f0797a",
            vt100::Color::Idx(2) => "#8fcf7e",
            vt100::Color::Idx(5) => "#d19ae8",
            vt100::Color::Idx(6) => "#62c6d4",
            _ if cell.dim() => "#7b8494",
            _ => "#d9dee7",
        };
        // Other scripts, and the Braille of maps and plots, come from fonts of other widths.
        let script = cell
            .contents()
            .chars()
            .next()
            .map(|c| matches!(c, '\u{590}'..'\u{2000}' | '\u{2800}'..));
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
    svg
}
