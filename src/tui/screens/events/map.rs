//! The listed events on a map of the world.

use std::collections::BTreeMap;
use std::sync::Arc;

use ratatui::layout::Constraint::Max;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas;

use super::Events;
use crate::events::world::{self, Position, Window};
use crate::events::{Outbreak, Status};
use crate::lexicon::Place;
use crate::tui::layout::width;
use crate::tui::prelude::*;

/// A place with the status of its most pressing event.
pub type Pin = (Place, Status);

/// The most pressing come last, to be drawn on top.
pub fn pins(outbreaks: &[Arc<Outbreak>]) -> Vec<Pin> {
    let mut places = BTreeMap::new();
    for outbreak in outbreaks {
        if let Some(place) = outbreak.place.known() {
            let status = places.entry(place).or_insert(outbreak.status);
            *status = outbreak.status.min(*status);
        }
    }
    let mut pins: Vec<Pin> = places.into_iter().collect();
    pins.sort_by_key(|&(_, status)| std::cmp::Reverse(status));
    pins
}

fn symbol(status: Status, theme: &Theme) -> Span<'static> {
    match status {
        Status::New => Span::styled("●", theme.bad),
        Status::Rising => Span::styled("▲", theme.notice.bold()),
        Status::Ongoing | Status::Undated => Span::styled("■", theme.accent),
        Status::Ended => Span::raw("∘"),
    }
}

impl Events {
    pub(super) fn draw_map(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let inside = canvas.panel(area, "Map");
        let key = [Status::New, Status::Rising, Status::Ongoing, Status::Ended];
        let key = key.map(|status| [symbol(status, theme), format!(" {status} ").into()]);
        canvas.footnote(area, Line::from_iter(key.into_iter().flatten()));
        let towns = self.selected.as_deref().map_or(Vec::new(), world::towns);
        let centre = self.selected.as_deref().and_then(world::centre);
        // A cell is twice as tall as wide.
        let ratio = f64::from(inside.width) / f64::from(2 * inside.height.max(1));
        let window = match self.is_zoomed {
            true => Window::around(towns.iter().map(|it| it.1).chain(centre), ratio),
            false => Window::INHABITED,
        };
        let is_world = window == Window::INHABITED;
        let inside = if is_world {
            inside.centered(Max(inside.height * 6), Max(inside.width / 4))
        } else {
            inside
        };
        if inside.width < 10 || inside.height < 3 {
            return;
        }
        let outlines = canvas::Canvas::default().marker(Marker::Braille);
        let outlines = outlines
            .x_bounds(window.west_east)
            .y_bounds(window.south_north)
            .paint(|dots| {
                if is_world {
                    // At this size borders would fill the land.
                    return dots.draw(&canvas::Map {
                        resolution: canvas::MapResolution::High,
                        ..Default::default()
                    });
                }
                for edge in window.outlines().flat_map(|ring| ring.windows(2)) {
                    dots.draw(&canvas::Line::new(
                        edge[0].0,
                        edge[0].1,
                        edge[1].0,
                        edge[1].1,
                        Default::default(),
                    ));
                }
            });
        canvas.widget(inside, outlines);
        canvas.tint(inside, theme.faint);

        let cell = |position: Position| {
            let (x, y) = Some(window.place(position))
                .filter(|(x, y)| [x, y].iter().all(|it| (0.0..1.0).contains(*it)))?;
            let along = |share: f64, cells: u16| (share * f64::from(cells)) as u16;
            Some(Rect::new(
                inside.x + along(x, inside.width),
                inside.y + along(y, inside.height),
                1,
                1,
            ))
        };
        for &(place, status) in self.listing.get().iter().flat_map(|listing| &listing.pins) {
            if let Some(cell) = place
                .position()
                .and_then(|(latitude, longitude)| cell((longitude, latitude)))
            {
                canvas.line(cell, symbol(status, theme));
            }
        }
        let towns = Vec::from_iter(
            towns
                .into_iter()
                .filter_map(|(name, at)| Some((name, cell(at)?))),
        );
        let mut taken = Vec::from_iter(towns.iter().map(|it| it.1));
        taken.iter().for_each(|&cell| {
            canvas.line(
                cell,
                Span::styled("•", theme.place.not_underlined().not_dim()),
            )
        });
        if let Some((outbreak, cell)) = self.selected.as_ref().zip(centre.and_then(cell)) {
            let (place, name) = label(outbreak.place.name(), cell, inside);
            if is_world || taken.iter().all(|it| !it.intersects(place)) {
                canvas.line(place, Line::styled(name, theme.selected));
                taken.push(place);
            }
            canvas.line(cell, symbol(outbreak.status, theme));
        }
        for (place, name) in towns
            .iter()
            .filter(|_| !is_world)
            .map(|&(name, cell)| label(name, cell, inside))
        {
            if taken.iter().all(|it| !it.intersects(place)) {
                canvas.line(place, name);
                taken.push(place);
            }
        }
    }
}

/// A name that points at `cell` from the side that has room, and where it goes.
fn label(name: &str, cell: Rect, inside: Rect) -> (Rect, String) {
    let cells = width(name).min(40) as u16 + 1;
    let (x, text) = match cell.right() + cells <= inside.right() {
        true => (cell.right(), format!("◂{name}")),
        false => (
            cell.x.saturating_sub(cells).max(inside.x),
            format!("{name}▸"),
        ),
    };
    (Rect::new(x, cell.y, cells, 1).intersection(inside), text)
}
