//! The bulletin's map and curves, as SVG that needs no style sheet.

use std::fmt::Write;
use std::sync::Arc;

use super::Text;
use super::bulletin::day;
use crate::events::world::{self, Window};
use crate::events::{Curves, Measure, Outbreak, Point};

const WIDTH: f64 = 720.0;
const BLUE: &str = "#2f6fb0";
const RED: &str = "#b3261e";
/// So many events have their numbers on the map.
const NUMBERED: usize = 40;

pub const MAP_KEY: &str = "Red marks are confirmed or watched events, and small dots are the towns that reports name. The numbers are those of the list.";
pub const CURVE_KEY: &str = "Cases (blue) and deaths (red, dashed) as running totals. A ring marks a figure that a person checked, and a cross one that conflicts.";

fn svg(height: f64, label: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height:.0}\" role=\"img\" aria-label=\"{label}\" \
         font-family=\"sans-serif\" font-size=\"12\"><rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>{body}</svg>"
    )
}

/// It is `None` if no event has a position.
pub fn map(outbreaks: &[Arc<Outbreak>]) -> Option<String> {
    let towns = |it: &Outbreak| Vec::from_iter(world::towns(it).into_iter().map(|it| it.1));
    let placed = outbreaks.iter().enumerate().filter_map(|(nth, it)| {
        let towns = towns(it);
        Some((nth, towns.first().copied().or(world::centre(it))?, towns))
    });
    let placed = Vec::from_iter(placed);
    placed.first()?;
    let window = Window::around(
        placed
            .iter()
            .flat_map(|(_, at, towns)| towns.iter().chain([at]).copied()),
        2.0,
    );
    let degrees = |[from, to]: [f64; 2]| to - from;
    let height = WIDTH * degrees(window.south_north) / degrees(window.west_east);
    let pixel = |position| {
        let (x, y) = window.place(position);
        (x * WIDTH, y * height)
    };
    let mut body =
        String::from("<path fill=\"#e9ecef\" stroke=\"#aab2ba\" stroke-width=\".5\" d=\"");
    for ring in window.outlines() {
        let mut points = Vec::from_iter(
            ring.iter()
                .map(|&it| pixel(it))
                .map(|(x, y)| format!("{x:.0} {y:.0}")),
        );
        points.dedup();
        let _ = write!(body, "M{}Z", points.join(" "));
    }
    body += "\"/>";
    let (mut marks, mut taken) = (Vec::new(), Vec::<(f64, f64)>::new());
    for (nth, position, towns) in &placed {
        let colour = if outbreaks[*nth].tracking.state.is_followed() {
            RED
        } else {
            BLUE
        };
        for (x, y) in towns.iter().chain([position]).map(|&it| pixel(it)) {
            let _ = write!(
                body,
                "<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"2\" fill=\"{colour}\"/>"
            );
        }
        if *nth < NUMBERED {
            // A number that would hide another moves along a spiral until it is free.
            let (x, y) = pixel(*position);
            let mut spiral = (0..).map(f64::from).map(|step| {
                (
                    x + 4.0 * step.sqrt() * step.cos(),
                    y + 4.0 * step.sqrt() * step.sin(),
                )
            });
            let (x, y) = spiral.find(|new| {
                taken
                    .iter()
                    .all(|old| (old.0 - new.0).hypot(old.1 - new.1) >= 17.0)
            })?;
            taken.push((x, y));
            marks.push(format!(
                "<g transform=\"translate({x:.0} {y:.0})\"><title>{}</title><circle r=\"8\" fill=\"{colour}\" stroke=\"#fff\"/>\
                 <text y=\"3.5\" font-size=\"10\" text-anchor=\"middle\" fill=\"#fff\">{}</text></g>",
                Text(&outbreaks[*nth].title()),
                nth + 1
            ));
        }
    }
    Some(svg(height, "Map of the events", &(body + &marks.concat())))
}

/// It is `None` unless there are figures for two days.
pub fn curve(curves: &Curves) -> Option<String> {
    const HEIGHT: f64 = 170.0;
    let (left, right, top, bottom) = (60.0, WIDTH - 12.0, 12.0, HEIGHT - 24.0);
    let (first, last, peak) = curves.extent()?;
    let pixel = |point: &Point| {
        let along = (point.date.filter(|it| (first..=last).contains(it))? - first).num_days()
            as f64
            / (last - first).num_days() as f64;
        Some((
            left + along * (right - left),
            bottom - (point.value as f64 / peak as f64).min(1.0) * (bottom - top),
        ))
    };
    let text = |x: f64, y: f64, anchor: &str, text: String| {
        format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" fill=\"#5b6570\">{text}</text>")
    };
    let mut body = [
        format!("<path d=\"M{left} {top}H{right}M{left} {bottom}H{right}\" stroke=\"#d9dde2\"/>"),
        text(left - 8.0, top + 4.0, "end", peak.to_string()),
        text(left - 8.0, bottom + 4.0, "end", "0".into()),
        text(left, HEIGHT - 6.0, "start", day(first)),
        text(right, HEIGHT - 6.0, "end", day(last)),
    ]
    .concat();
    for (measure, colour, dashes) in [
        (Measure::Cases, BLUE, "none"),
        (Measure::Deaths, RED, "5 3"),
    ] {
        let line = Vec::from_iter(
            curves
                .line(measure)
                .filter_map(pixel)
                .map(|(x, y)| format!("{x:.1},{y:.1}")),
        )
        .join(" ");
        let _ = write!(
            body,
            "<g fill=\"none\" stroke=\"{colour}\"><polyline points=\"{line}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"/>"
        );
        for (point, (x, y)) in curves
            .0
            .iter()
            .filter(|it| it.measure == measure)
            .filter_map(|it| Some((it, pixel(it)?)))
        {
            let _ = match (point.conflicts, point.is_checked) {
                (true, _) => write!(
                    body,
                    "<path d=\"M{:.1} {:.1}l6 6m0-6l-6 6\" opacity=\".6\"/>",
                    x - 3.0,
                    y - 3.0
                ),
                (_, true) => write!(
                    body,
                    "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4.5\" stroke-width=\"1.5\"/>"
                ),
                _ => write!(
                    body,
                    "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"1.5\" fill=\"{colour}\"/>"
                ),
            };
        }
        body += "</g>";
    }
    Some(svg(HEIGHT, "Cases and deaths over time", &body))
}
