//! The form for adding or changing a feed.

use crossterm::event::KeyCode;

use super::Feeds;
use crate::feeds::{self, Feed};
use crate::tui::dialogs::{Dialog, Flow};
use crate::tui::prelude::*;
use crate::tui::screen::{Screens, Target};

/// Each field's name, and what it shows while it is empty.
const FIELDS: [(&str, &str); 3] = [
    ("Address", "of an RSS or Atom feed"),
    ("Language", "such as sw or Swahili; else it is guessed"),
    (
        "Country",
        "such as KE or Kenya; for news that names no place",
    ),
];

pub struct FeedForm {
    old: Option<Feed>,
    fields: [Field; 3],
    focus: usize,
}

impl FeedForm {
    pub fn new(old: Option<Feed>) -> Self {
        let texts = old.as_ref().map(|feed| {
            let language = feed.language.map(|language| language.to_string());
            let country = feed.country.map(|country| country.code().to_owned());
            [
                feed.url.clone(),
                language.unwrap_or_default(),
                country.unwrap_or_default(),
            ]
        });
        Self {
            fields: texts.unwrap_or_default().map(|text| Field::new(&text)),
            old,
            focus: 0,
        }
    }

    fn save(&self, screen: &mut Feeds, cx: &mut Context) -> Result<()> {
        let [address, language, country] = self.fields.each_ref().map(Field::text);
        let mut feed = Feed::new(address, language, country)?;
        if let Some(old) = &self.old {
            feed.name.clone_from(&old.name);
            feeds::replace_feed(&mut cx.project, old, &feed)?;
        } else if feeds::add_feeds(&mut cx.project, std::slice::from_ref(&feed))? > 0 {
            cx.say(format!("Added the feed. {} fetches.", cx.key("fetch")));
        } else {
            cx.say("That feed was there already.");
        }
        screen.select(&feed, cx)
    }
}

impl Dialog for FeedForm {
    fn handle(&mut self, input: &Input, screens: &mut Screens, cx: &mut Context) -> Result<Flow> {
        match input.plain() {
            Some(KeyCode::Esc) => return Ok(Flow::Close),
            Some(KeyCode::Enter) => {
                return self.save(Feeds::within(screens), cx).map(|()| Flow::Close);
            }
            Some(KeyCode::Tab | KeyCode::Down) => self.focus = (self.focus + 1) % FIELDS.len(),
            Some(KeyCode::BackTab | KeyCode::Up) => {
                self.focus = (self.focus + FIELDS.len() - 1) % FIELDS.len()
            }
            _ => drop(self.fields[self.focus].handle(input)),
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let title = if self.old.is_some() {
            "Change the feed"
        } else {
            "Add a feed"
        };
        let inside = canvas.popup(area, 76, FIELDS.len() as u16 + 2, title);
        let theme = canvas.theme;
        for (nth, (row, (name, advice))) in inside.rows().zip(FIELDS).enumerate() {
            let [label, value] =
                Layout::horizontal([Constraint::Length(10), Constraint::Fill(1)]).areas(row);
            let (field, is_focused) = (&self.fields[nth], nth == self.focus);
            canvas.line(
                label,
                Span::styled(
                    name,
                    if is_focused {
                        theme.accent
                    } else {
                        theme.heading
                    },
                ),
            );
            field.draw(canvas, value, is_focused);
            if field.text().is_empty() {
                canvas.line(value, Span::styled(advice, theme.faint));
            }
        }
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        &[("Enter", "save"), ("Tab", "next field"), ("Esc", "cancel")]
    }
}
