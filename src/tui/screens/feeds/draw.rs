//! Drawing the list of feeds, and what is known of the selected one.

use chrono::{Local, Utc};

use super::Feeds;
use crate::feeds::{Feed, FeedState};
use crate::text::counted;
use crate::tui::prelude::*;

pub fn draw(screen: &Feeds, canvas: &mut Canvas, area: Rect, cx: &Context) {
    let Some((feed, state)) = screen.selected() else {
        let inside = canvas.panel(area, "Feeds");
        let advice = format!(
            "No feeds yet.\n\nPress {} to add an RSS or Atom feed, or {} to add an OPML list.\n\
             Nothing is fetched until you ask.",
            cx.key("add-feed"),
            cx.key("add-opml")
        );
        return canvas.advice(inside, &advice);
    };
    let [list, details] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(6)]).areas(area);
    let inside = canvas.panel(list, counted(screen.rows.len(), "feed"));
    let columns = [
        Column::fill("Feed"),
        Column::left("Lang", 4),
        Column::left("From", 4),
        Column::right("Articles", 8),
        Column::left("Last fetch", (area.width / 4).clamp(18, 60)),
    ];
    let theme = canvas.theme;
    canvas.table(inside, &columns, &screen.cursor, |row| {
        let (feed, state) = &screen.rows[row];
        let style = match (&state.error, state.new_articles) {
            (Some(_), _) => theme.bad,
            (None, 0) => theme.faint,
            (None, _) => theme.good,
        };
        vec![
            Line::from(name(feed, state)),
            Line::from(
                feed.language
                    .map(|language| language.to_string())
                    .unwrap_or_default(),
            ),
            Line::from(feed.country.map_or("", |country| country.code())),
            Line::from(state.articles.to_string()),
            Line::from(Span::styled(state.summary(), style)),
        ]
    });
    if screen.due.is_some() {
        canvas.footnote(list, "watching: fetches every 15 minutes");
    }

    let mut lines = vec![Line::from(feed.shown_url())];
    if let Some(cause) = &state.error {
        lines.push(Line::from(Span::styled(
            format!("Failed: {cause}"),
            theme.bad,
        )));
    }
    if let Some(until) = state.resting_until(Utc::now(), false) {
        let until = until.with_timezone(&Local).format("%H:%M");
        lines.push(Line::from(match state.error {
            Some(_) => format!(
                "Left alone until {until}; {} tries it now.",
                cx.key("fetch-feed")
            ),
            None => format!("Its server asked to be left alone until {until}."),
        }));
    }
    if state.waiting() > 0 {
        lines.push(Line::from(format!(
            "{} still to fetch.",
            counted(state.waiting(), "page")
        )));
    }
    let inside = canvas.panel(details, name(feed, state));
    canvas.lines(inside, &lines);
}

pub fn name(feed: &Feed, state: &FeedState) -> String {
    let title = state.title.clone().filter(|title| !title.trim().is_empty());
    feed.name
        .clone()
        .or(title)
        .unwrap_or_else(|| feed.shown_url())
}
