//! The lines above and below every screen: tabs and figures; hints, messages and progress.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use super::context::{Context, Message};
use super::dialogs::Hint;
use super::everywhere;
use super::layout::{line_width, width};
use super::screen::Screens;
use super::widgets::{bar, figure};
use crate::measure::Coverage;
use crate::message;

const SMALLEST: (u16, u16) = (50, 14);
/// The fewest cells between a message and the hints beside it.
const GAP: u16 = 3;

/// The room that a screen gets, if the terminal is large enough to give any.
pub fn body(canvas: &mut Canvas, area: Rect, cx: &Context) -> Option<Rect> {
    let (width, height) = SMALLEST;
    if area.width < width || area.height < height {
        let advice = message!(cx.messages, "too-small", width = width, height = height);
        canvas.lines(area, &[advice.into()]);
        return None;
    }
    Some(Rect::new(area.x, area.y + 1, area.width, area.height - 2))
}

/// Returns where each screen's title is; one that does not fit has an empty place.
pub fn top(canvas: &mut Canvas, area: Rect, screens: &Screens, cx: &Context) -> Vec<Rect> {
    let theme = canvas.theme;
    let figures = figures(cx);
    let room = area.width.saturating_sub(line_width(&figures) as u16 + 1);
    let titles: Vec<&str> = screens.all[..screens.tabs()]
        .iter()
        .map(|screen| screen.title())
        .collect();
    let width = |titles: &[&str], gap: usize| -> usize {
        titles.iter().map(|title| title.len() + gap).sum()
    };
    let gap = if width(&titles, 2) < room.into() {
        2
    } else {
        1
    };
    // Where they do not all fit, the row slides so that the next one is always in view.
    let fits = |titles: &[&str]| width(titles, gap) + 2 <= room.into();
    let ahead = (screens.shown + 2).min(titles.len());
    let first = (0..screens.shown).find(|&first| fits(&titles[first..ahead]));
    let first = first.unwrap_or(screens.shown);
    let end = (first + 1..=titles.len()).rfind(|&end| fits(&titles[first..end]));
    let end = end.unwrap_or(first + 1);

    let mut places = vec![Rect::ZERO; titles.len()];
    let mut x = area.x + 1;
    for (place, title) in places[first..end].iter_mut().zip(&titles[first..end]) {
        *place = Rect::new(x, area.y, title.len() as u16, 1);
        canvas.line(*place, *title);
        x = place.right() + gap as u16;
    }
    canvas.tint(
        places[screens.shown].outer(Margin::new(1, 0)),
        theme.selected.bold(),
    );
    for (is_more, x, sign) in [(first > 0, area.x, "‹"), (end < titles.len(), x, "›")] {
        if is_more {
            canvas.line(Rect::new(x, area.y, 1, 1), Span::styled(sign, theme.accent));
        }
    }
    let rest = Rect::new(x + 1, area.y, area.right().saturating_sub(x + 1), 1);
    canvas.line(rest, figures.right_aligned());
    places
}

fn figures(cx: &Context) -> Line<'static> {
    let theme = &cx.settings.theme;
    let language = cx
        .language
        .map_or("all".into(), |language| language.to_string());
    let theta = cx
        .theta()
        .map_or("varies".into(), |theta| theta.to_string());
    let mut line = Line::from(Span::styled(format!("{language} θ {theta}"), theme.accent));
    let counts = cx.counts();
    if counts.total() > 0 {
        let (sign, recall) = match cx.coverage_of(cx.language).filter(Coverage::is_telling) {
            Some(coverage) => ('≈', coverage.recall),
            None => (' ', counts.recall()),
        };
        let (precision, recall) = (figure(counts.precision()), figure(recall));
        line.push_span(format!("  P {precision} R{sign}{recall}"));
    }
    line.push_span(" ");
    line
}

/// The hints get the room that progress and a message leave. `dialog` holds those of the open dialog,
/// if there is one.
pub fn bottom(
    canvas: &mut Canvas,
    area: Rect,
    dialog: Option<Vec<Hint>>,
    screens: &Screens,
    cx: &Context,
) {
    let theme = canvas.theme;
    let mut row = Rect::new(area.x + 1, area.bottom() - 1, area.width - 2, 1);
    if let Some(progress) = cx
        .jobs
        .shown()
        .filter(|_| !screens.present().stands_alone())
    {
        let share = progress.share();
        let share = share.map_or("…".into(), |s| {
            format!(" {} {:2.0}%", bar(s, 8), s * 100.0)
        });
        let status = Line::styled(format!("  {}{share}", progress.task()), theme.notice);
        let width = (line_width(&status) as u16).min(row.width / 2);
        row.width -= width;
        canvas.line(Rect::new(row.right(), row.y, width, 1), status);
    }
    let mut hints = dialog.unwrap_or_else(|| hints(screens, cx));
    let taken = (cx.message.as_ref()).map_or(0, |it| draw_message(canvas, row, it, cx) + GAP);
    let room = row.width.saturating_sub(taken);
    // The last hint, which leads to all the others, is kept.
    while hints.len() > 1 && width_of(&hints) > room {
        hints.remove(hints.len() - 2);
    }
    if cx.message.is_some() {
        let width = width_of(&hints);
        if width > room {
            return;
        }
        row = canvas.placed(Rect::new(row.right() - width, row.y, width, 1), row);
    }
    let pieces = |(keys, does): Hint| {
        let keys = (!keys.is_empty()).then(|| Span::styled(keys, theme.accent));
        keys.into_iter().chain([Span::raw(does), Span::raw("")])
    };
    canvas.pieces(row, hints.into_iter().flat_map(pieces));
}

/// Returns how many cells of `row` it takes. A long message grows upwards over the screen.
fn draw_message(canvas: &mut Canvas, row: Rect, message: &Message, cx: &Context) -> u16 {
    let text = match message.is_error {
        true => Line::styled(
            message!(cx.messages, "error", message = message.text.as_str()),
            canvas.theme.bad,
        ),
        false => Line::raw(message.text.as_str()),
    };
    let width = line_width(&text).min(row.width.into()) as u16;
    let height = canvas
        .height(width, std::slice::from_ref(&text))
        .clamp(1, 6);
    let top = row.bottom() - height;
    canvas.clear(Rect::new(0, top, u16::MAX, height - 1));
    let place = canvas.placed(Rect::new(row.x, top, width, height), row);
    canvas.lines(place, &[text]);
    width
}

fn width_of(hints: &[Hint]) -> u16 {
    let cells = |(keys, does): &Hint| width(keys) + usize::from(!keys.is_empty()) + width(does) + 2;
    hints.iter().map(cells).sum::<usize>().saturating_sub(2) as u16
}

fn hints(screens: &Screens, cx: &Context) -> Vec<Hint> {
    let is_alone = screens.present().stands_alone();
    let own = screens.present().commands().into_iter();
    let own = own.filter_map(|(about, applies)| applies.then_some(about));
    let mut hints: Vec<Hint> = Vec::new();
    let mut taken = Vec::new();
    let shared = everywhere::COMMANDS.iter().filter(|_| !is_alone);
    for about in own.chain(shared.map(|command| command.about)) {
        let keys = cx.settings.keymap.keys(&about);
        // A key belongs to the first command that applies.
        let key = keys.first().filter(|key| !taken.contains(*key));
        taken.extend(keys.iter().cloned());
        let (Some(hint), Some(key)) = (about.hint, key) else {
            continue;
        };
        let hint = if is_alone {
            cx.messages.get(hint)
        } else {
            hint.to_owned()
        };
        // Neighbours with one hint share it, as in "[ ] θ".
        match hints.last_mut().filter(|(_, last)| *last == hint) {
            Some((keys, _)) => *keys += &format!(" {key}"),
            None => hints.push((key.to_string(), hint)),
        }
    }
    hints
}
