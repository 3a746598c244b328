//! The selected event: its figures, its timeline, and what its articles say.

use ratatui::layout::Margin;

use super::list::alarm;
use super::{Events, figures};
use crate::events::tracking::State;
use crate::events::{Excerpt, Mark, MarkedText, Outbreak, OutbreakDetails, Status, Timeline};
use crate::named::Named;
use crate::project::ArticleIx;
use crate::tui::prelude::*;

impl Events {
    pub(super) fn draw_details(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let Some(outbreak) = &self.selected else {
            canvas.panel(area, "");
            return;
        };
        let theme = canvas.theme;
        let mut title = Line::from(outbreak.title());
        if outbreak.tracking.state != State::Open {
            title.push_span(Span::styled(
                format!(" · {}", outbreak.tracking.state.name()),
                theme.good,
            ));
        } else if outbreak.status.is_alarm() {
            title.extend([" · ".into(), alarm(outbreak.status, theme)]);
        }
        let inside = canvas.panel(area, title).inner(Margin::new(1, 0));
        let change = self
            .seen
            .as_ref()
            .and_then(|(_, seen)| seen.change(outbreak))
            .filter(|it| !it.is_new);
        let mut lines = Vec::from_iter(
            change.map(|it| Line::styled(format!("Since you last looked: {it}"), theme.notice)),
        );
        lines.extend(facts(outbreak, theme));
        let (width, rows) = (inside.width.into(), (inside.height / 4).clamp(2, 6).into());
        lines.extend(figures::chart(&outbreak.curves, width, rows, theme));
        if let Some(timeline) = self
            .timeline(outbreak, width)
            .filter(|timeline| timeline.counts.len() > 1)
        {
            lines.extend(chart(
                &timeline,
                width,
                if outbreak.curves.extent().is_some() {
                    1
                } else {
                    rows
                },
                theme,
            ));
        }
        // While θ moves, the last reading of the same event is good enough to look at.
        let read = self
            .details
            .get()
            .filter(|(of, _)| of.tracking.id == outbreak.tracking.id);
        if let Some((_, details)) = read {
            for excerpt in &details.excerpts {
                cx.disclose(ArticleIx::new(excerpt.report.article));
            }
            lines.extend(reading(details, theme));
        }
        self.scroll.draw(canvas, inside, &lines);
        canvas.footnote(
            area,
            Line::styled(
                format!("{}  {}", outbreak.tracking.id, self.scroll.note()).trim_end(),
                theme.faint,
            ),
        );
    }
}

fn facts(outbreak: &Outbreak, theme: &Theme) -> Vec<Line<'static>> {
    let assessment = outbreak
        .tracking
        .assessment
        .iter()
        .flat_map(|it| it.lines());
    let mut lines = Vec::from_iter(
        assessment.map(|it| Line::styled(format!("Assessment: {it}"), theme.heading)),
    );
    lines.extend((!outbreak.reasons.is_empty()).then(|| {
        Line::styled(
            format!("Why it matters: {}", outbreak.describe_reasons()),
            theme.bad.not_bold(),
        )
    }));
    lines.push(outbreak.describe_support().into());
    let day = outbreak.first.map(|first| format!("{first} · "));
    lines.push((day.unwrap_or_default() + &outbreak.describe_lead()).into());
    let towns = Some(outbreak.describe_localities()).filter(|towns| !towns.is_empty());
    lines.extend(towns.map(|towns| Line::styled(towns, theme.place)));
    let notes = outbreak.notes().into_iter();
    lines.extend(notes.map(|note| Line::from(format!("Note: {note}"))));
    if outbreak.languages().len() > 1 {
        lines.push(Line::styled(outbreak.describe_languages(), theme.faint));
    }
    if let Some(c2) = outbreak.c2.filter(|_| outbreak.status == Status::Rising) {
        let rise = format!("The last week is {c2:.1} standard deviations above its past (EARS C2)");
        lines.push(Line::styled(rise, theme.notice));
    }
    lines
}

fn chart(timeline: &Timeline, width: usize, rows: usize, theme: &Theme) -> Vec<Line<'static>> {
    const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    let cells = (width / timeline.counts.len()).clamp(1, 6);
    let top = timeline.peak().max(3);
    let row = |row: usize| {
        let bar = |&count: &usize| {
            let eighths = (8 * rows * count)
                .div_ceil(top)
                .saturating_sub(8 * row)
                .min(8);
            match eighths {
                0 if row == 0 => Span::styled("·".repeat(cells), theme.faint),
                _ => Span::styled(EIGHTHS[eighths].repeat(cells), theme.series(0)),
            }
        };
        timeline.counts.iter().map(bar).collect::<Line>()
    };
    let (start, end) = (timeline.first, timeline.end());
    let scale = format!(
        "up to {} per {}  {start} to {end}",
        crate::text::counted(timeline.peak(), "article"),
        timeline.unit()
    );
    let mut lines: Vec<Line> = (0..rows).rev().map(row).collect();
    lines.push(Line::styled(scale, theme.faint));
    lines
}

fn reading(details: &OutbreakDetails, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for notes in details.notes.chunk_by(|a, b| a.class == b.class) {
        lines.push(Line::styled(notes[0].class.name(), theme.heading));
        lines.extend(
            notes
                .iter()
                .map(|note| Line::from(format!("• {}", note.sentence))),
        );
    }
    for excerpt in &details.excerpts {
        lines.push(Line::styled(byline(excerpt), theme.faint));
        lines.push(marked(&excerpt.title, theme));
        lines.extend(
            excerpt
                .gist()
                .map(|gist| Line::styled(gist, theme.notice).left_aligned()),
        );
        // A bulletin's first line is often no more than its date.
        let is_telling = excerpt
            .title
            .0
            .iter()
            .any(|(_, mark)| *mark == Some(Mark::Motif));
        let body = excerpt.body.as_ref().filter(|_| !is_telling);
        lines.extend(body.map(|body| marked(body, theme)));
    }
    lines
}

fn byline(excerpt: &Excerpt) -> String {
    let report = &excerpt.report;
    let parts = [
        report.date.map(|date| date.to_string()),
        Some(report.language.to_string()),
        excerpt.publisher.clone(),
        report.confirmed.then(|| "● labelled".to_owned()),
        Some(report.details.to_string())
            .filter(|details| !details.is_empty() && excerpt.gist().is_none()),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    format!("── {}", parts.join(" · "))
}

fn marked(excerpt: &MarkedText, theme: &Theme) -> Line<'static> {
    let span = |(text, mark): &(String, Option<Mark>)| match mark {
        Some(Mark::Motif) => Span::styled(text.clone(), theme.disease),
        Some(Mark::Place) => Span::styled(text.clone(), theme.place),
        None => Span::raw(text.clone()),
    };
    excerpt.0.iter().map(span).collect()
}
