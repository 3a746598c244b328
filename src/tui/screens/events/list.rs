//! The table of events, with the filter above it.

use ratatui::layout::Margin;

use super::Events;
use crate::events::tracking::State;
use crate::events::{Outbreak, Status, Timeline};
use crate::text::counted;
use crate::tui::prelude::*;

const HINT: &str = "cholera kivu host:human lang:fr since:30d is:watched";

/// A column, and the width of table from which it is shown.
type Shown = (
    u16,
    Column<'static>,
    fn(&Outbreak, &Events, &Theme) -> Line<'static>,
);

#[rustfmt::skip]
const COLUMNS: &[Shown] = &[
    (0, Column::left("", 1), |outbreak, _, theme| sign(outbreak, theme)),
    (0, Column::fill("disease"), |outbreak, _, _| outbreak.describe_disease().into()),
    (0, Column::fill("place"), |outbreak, _, _| outbreak.describe_place().into()),
    (50, Column::left("", 6), |outbreak, _, theme| alarm(outbreak.status, theme).into()),
    (100, Column::left("first", 10), |outbreak, _, _| or_blank(outbreak.first)),
    (0, Column::left("last", 10), |outbreak, _, _| or_blank(outbreak.last)),
    (70, Column::left("first in", 9), |outbreak, _, _| outbreak.abridge_lead().into()),
    (0, Column::right("art.", 5), |outbreak, _, _| outbreak.reports.len().to_string().into()),
    (60, Column::right("src.", 4), |outbreak, _, _| outbreak.sources.to_string().into()),
    (88, Column::right("cases", 7), |outbreak, _, _| outbreak.describe_cases().into()),
    (112, Column::left("timeline", 12), |outbreak, events, _| or_blank(events.timeline(outbreak, 12).map(|t| t.sparkline()))),
];

#[rustfmt::skip]
const INBOX: &[Shown] = &[
    (0, Column::left("", 1), |outbreak, _, theme| sign(outbreak, theme)),
    (0, Column::fill("event"), |outbreak, _, _| outbreak.title().into()),
    (0, Column::fill("what has changed"), |outbreak, events, _| or_blank(events.seen.as_ref().and_then(|it| it.1.change(outbreak)))),
    (60, Column::left("why", 18), |outbreak, _, theme| why(outbreak, theme)),
];

fn sign(outbreak: &Outbreak, theme: &Theme) -> Line<'static> {
    match outbreak.tracking.state {
        State::Watched => Line::styled("+", theme.accent),
        State::Confirmed => Line::styled("✓", theme.good),
        State::Dismissed | State::Closed => Line::styled("×", theme.faint),
        State::Open => Line::styled(if outbreak.confirmed > 0 { "●" } else { "" }, theme.good),
    }
}

/// An event that has ended gives its last month, which tells it from others of its name.
fn why(outbreak: &Outbreak, theme: &Theme) -> Line<'static> {
    match outbreak.last.filter(|_| outbreak.status == Status::Ended) {
        Some(last) => Line::styled(format!("ended {}", last.format("%Y-%m")), theme.faint),
        None => or_blank(outbreak.reasons.first()).style(theme.bad.not_bold()),
    }
}

fn or_blank(value: Option<impl ToString>) -> Line<'static> {
    value
        .map(|value| value.to_string())
        .unwrap_or_default()
        .into()
}

/// "new" or "rising"; other events go unmarked.
pub fn alarm(status: Status, theme: &Theme) -> Span<'static> {
    match status {
        Status::New => Span::styled(status.as_str(), theme.bad),
        Status::Rising => Span::styled(status.as_str(), theme.notice.bold()),
        _ => Span::default(),
    }
}

impl Events {
    pub(super) fn timeline(&self, outbreak: &Outbreak, most: usize) -> Option<Timeline> {
        Timeline::of(
            outbreak,
            self.collected
                .get()
                .map(|all| &all.1)
                .map(|events| events.now()),
            most,
        )
    }

    pub(super) fn draw_list(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let Some(all) = self.collected.get().map(|all| &all.1) else {
            return;
        };
        let (listed, theme) = (self.listed(), canvas.theme);
        let mut title = counted(all.outbreaks.len(), "event");
        if listed.len() < all.outbreaks.len() || self.filter != Default::default() {
            title = format!("{} of {title}", listed.len());
        }
        if !self.shows_all {
            title = format!("Inbox: {title}");
        }
        title.extend(
            self.language
                .map(|language| format!(" in {}", language.name())),
        );
        title.extend(cx.session.is_blind().then_some(" that you labelled"));
        title.extend(all.period.map(|period| format!(" to {}", period.last)));
        let mut inside = canvas.panel(area, format!("{title} · by {}", self.order().describe()));
        let note = match &self.fault {
            Some(fault) => Line::styled(fault.clone(), theme.bad),
            None if self.is_typing => Line::styled(HINT, theme.faint),
            None => Line::styled(
                "+ watched  ✓ confirmed  ● labelled  × put aside",
                theme.faint,
            ),
        };
        canvas.footnote(area, note);
        if self.is_typing || !self.search.text().is_empty() {
            let [line, rest] = inside.layout(&Layout::vertical([
                Constraint::Length(1),
                Constraint::Fill(1),
            ]));
            canvas.line(line, Line::styled("/", theme.accent));
            self.search
                .draw(canvas, line.inner(Margin::new(2, 0)), self.is_typing);
            inside = rest;
        }
        if listed.is_empty() && self.listing.get().is_some() {
            let (clear, all) = (cx.key("all-events"), cx.key("inbox"));
            let advice = match (self.filter == Default::default(), self.shows_all) {
                (true, _) => {
                    format!("Nothing has changed since you last looked.\n{all} lists all events.")
                }
                (false, true) => format!("No event passes the filter.\n{clear} clears it."),
                (false, false) => format!(
                    "No event in the inbox passes the filter.\n{all} looks among all events, and {clear} clears it."
                ),
            };
            return canvas.advice(inside, &advice);
        }
        // What the list is ordered by is worth its room at any width.
        let ordered_by = match self.order() {
            crate::events::Order::First => 4,
            crate::events::Order::Cases => 9,
            _ => 0,
        };
        let fits = |&(nth, column): &(usize, &Shown)| column.0 <= inside.width || nth == ordered_by;
        let shown: Vec<&Shown> = if self.shows_all { COLUMNS } else { INBOX }
            .iter()
            .enumerate()
            .filter(fits)
            .map(|shown| shown.1)
            .collect();
        let columns: Vec<Column> = shown.iter().map(|column| column.1).collect();
        canvas.table(inside, &columns, &self.cursor, |row| {
            shown
                .iter()
                .map(|column| column.2(&listed[row], self, theme))
                .collect()
        });
    }
}
