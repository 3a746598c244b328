//! Drawing the team's progress and its figures of agreement.

use Constraint::{Fill, Length};

use crate::team::{Person, Table, TeamReport};
use crate::tui::layout::width;
use crate::tui::prelude::*;

/// The rows that the two panels would like.
pub fn height(report: &TeamReport) -> u16 {
    let questions = report.agreement_table().1.len() + 1;
    report.annotators.len().max(questions).clamp(2, 100) as u16 + 2
}

pub fn draw(report: &TeamReport, canvas: &mut Canvas, area: Rect, cx: &Context) {
    let table = report.agreement_table();
    let lines = table_lines(&table, canvas.theme);
    let needed = lines.iter().map(Line::width).max().unwrap_or(0).max(44) as u16 + 2;
    let [left, right] = area.layout(&Layout::horizontal([Fill(1), Length(needed)]));
    draw_people(&report.annotators, canvas, left, cx);
    let inside = canvas.panel(right, "Agreement");
    if table.1.is_empty() {
        return canvas.advice(inside, "No article has two people's labels yet.");
    }
    for (row, line) in inside.rows().zip(lines) {
        canvas.line(row, line);
    }
}

fn draw_people(people: &[Person], canvas: &mut Canvas, area: Rect, cx: &Context) {
    let (inside, theme) = (canvas.panel(area, "Progress"), canvas.theme);
    if people.is_empty() {
        return canvas.advice(inside, "Nobody has labelled yet.");
    }
    let count = |person: &Person| format!("{}/{}", person.done, person.assigned);
    let widest = |of: &dyn Fn(&Person) -> usize| people.iter().map(of).max().unwrap_or(0) as u16;
    let names = widest(&|person| width(&person.name).min(usize::from(inside.width / 3)));
    let counts = widest(&|person| count(person).len());
    let more = if inside.width >= 70 { 38 } else { 0 };
    let cells = inside
        .width
        .saturating_sub(names + counts + more + 2)
        .min(40);
    let columns = [
        Column::left("", names),
        Column::left("", cells),
        Column::right("", counts),
        Column::fill(""),
    ];
    let row = |person: &Person| {
        let last = person
            .last_label
            .map(|at| format!(", last on {}", at.date_naive()));
        let more = format!(" {} relevant{}", person.relevant, last.unwrap_or_default());
        vec![
            Line::raw(person.name.clone()),
            Line::styled(
                bar(person.done as f64 / person.assigned as f64, cells.into()),
                theme.good,
            ),
            Line::raw(count(person)),
            Line::styled(more, theme.faint),
        ]
    };
    let shown = if more > 0 {
        &columns[..]
    } else {
        &columns[..3]
    };
    canvas.grid(inside, shown, people.iter().map(row));
    if let hidden @ 1.. = people.len().saturating_sub(inside.height.into()) {
        canvas.footnote(
            area,
            format!("{hidden} more: {} twice", cx.key("team-view")),
        );
    }
}

pub fn table_lines((titles, rows): &Table, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = crate::text::tabulate(titles, rows).into_iter();
    let header = lines.next().map(|line| Line::styled(line, theme.faint));
    header.into_iter().chain(lines.map(Line::from)).collect()
}
