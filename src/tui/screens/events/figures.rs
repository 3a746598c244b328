//! The selected event's cases and deaths: their curves, and the way from each point to its sentence.

use anyhow::Context as _;

use super::Events;
use crate::events::{self, Curves, Evidence, Measure, Point};
use crate::project::ArticleIx;
use crate::text::counted;
use crate::tui::prelude::*;
use crate::tui::screens::Read;

pub fn trace(screen: &mut Events, cx: &mut Context) -> Result<()> {
    let (outbreak, snapshot) = (
        screen.selected.clone().context("no event is selected")?,
        cx.project.snapshot(),
    );
    anyhow::ensure!(
        !outbreak.curves.0.is_empty(),
        "none of its reports gives cases or deaths"
    );
    screen.has_moved = true;
    screen.tracing = Some(
        cx.jobs
            .spawn(move |progress| events::evidence(&snapshot, &outbreak, progress)),
    );
    Ok(())
}

/// Lists the points once their sentences have been found.
pub fn offer(screen: &mut Events, cx: &mut Context) -> Result<()> {
    let Some(found) = screen.tracing.as_ref().and_then(Job::finished) else {
        return Ok(());
    };
    screen.tracing = None;
    let choice = |evidence: Evidence| {
        let Point {
            date,
            measure,
            value,
            is_checked,
            conflicts,
            ..
        } = evidence.point;
        let sign = match (conflicts, is_checked) {
            (true, _) => '×',
            (_, true) => '✓',
            _ => ' ',
        };
        let day = date.map_or("no date".into(), |day| day.to_string());
        let sentence = evidence
            .sentence
            .as_ref()
            .map_or("typed by a person".into(), |it| it.1.clone());
        Choice::new(
            format!("{day} {sign} {}", counted(value as usize, measure.noun())),
            evidence,
        )
        .detail(sentence)
    };
    let title = "Figures: ✓ checked by a person, × conflicts with the rest";
    cx.pick(
        title,
        found?.into_iter().map(choice).collect(),
        |_: &mut Events, evidence: Evidence, cx| {
            let ix = ArticleIx::new(evidence.point.article);
            cx.read("Behind the figure", vec![ix]);
            cx.with(move |read: &mut Read, _| {
                read.passage = evidence.sentence.map(|(range, _)| (ix, range));
                Ok(())
            });
            cx.say(format!(
                "If the figure is wrong, {} corrects it, and yours stands.",
                cx.key("relevant")
            ));
            Ok(())
        },
    );
    Ok(())
}

/// Bars of cases with the deaths inside them, and their key. It is empty without figures for two days.
pub fn chart(curves: &Curves, width: usize, rows: usize, theme: &Theme) -> Vec<Line<'static>> {
    const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    let Some((first, last, peak)) = curves.extent().filter(|_| width > 1) else {
        return Vec::new();
    };
    let days = (last - first).num_days() as usize + 1;
    let column = |point: &Point| {
        Some(
            usize::try_from((point.date? - first).num_days())
                .ok()
                .filter(|&day| day < days)?
                * width
                / days,
        )
    };
    let height = |point: &Point| {
        ((point.value as f64 / peak as f64).min(1.0) * (8 * rows) as f64).ceil() as usize
    };
    let [cases, deaths] = Measure::ALL.map(|measure| {
        let mut heights = vec![0; width];
        curves
            .line(measure)
            .for_each(|point| heights[column(point).unwrap_or(0)..].fill(height(point)));
        heights
    });
    let strays = Vec::from_iter(curves.0.iter().filter(|it| it.conflicts));
    let crosses = std::collections::BTreeSet::from_iter(
        strays
            .iter()
            .filter_map(|it| Some((column(it)?, height(it).saturating_sub(1) / 8))),
    );
    let cell = |column: usize, row: usize| {
        let eighths = |height: usize| height.saturating_sub(8 * row).min(8);
        let (all, dead) = (
            eighths(cases[column].max(deaths[column])),
            eighths(deaths[column]),
        );
        match crosses.contains(&(column, row)) {
            true => Span::styled("×", theme.notice),
            false => Span::styled(
                EIGHTHS[all],
                theme.series(if 2 * dead > all { 3 } else { 0 }),
            ),
        }
    };
    let mut lines = Vec::from_iter(
        (0..rows)
            .rev()
            .map(|row| Line::from_iter((0..width).map(|column| cell(column, row)))),
    );
    let days = Line::styled(format!("{first} to {last}"), theme.faint);
    let mut key = Vec::new();
    for (measure, series) in Measure::ALL.into_iter().zip([0, 3]) {
        let (from, to) = (curves.line(measure).next(), curves.latest(measure));
        let told = from
            .zip(to)
            .map(|(from, to)| format!("{}s {} → {}  ", measure.noun(), from.value, to.value));
        key.extend(told.map(|told| Span::styled(told, theme.series(series))));
    }
    let conflicts = format!("× {} in conflict  ", strays.len());
    key.extend((!strays.is_empty()).then(|| Span::styled(conflicts, theme.faint)));
    let mut key = Line::from(key);
    if key.width() + days.width() <= width {
        key.push_span(Span::styled(days.to_string(), theme.faint));
        lines.push(key);
    } else {
        lines.extend([key, days]);
    }
    lines
}
