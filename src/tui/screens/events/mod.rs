//! The Events screen: which disease is where, who said so first, and how it is going.
//!
//! Three jobs feed it, so that no key waits: one groups the articles, one filters and sorts the
//! events, and one reads the texts of the selected event.

mod details;
mod list;
mod map;

use std::sync::Arc;

use anyhow::Context as _;
use crossterm::event::KeyCode;
use ratatui::layout::Position;

use crate::corpus::{Language, SentenceLabel};
use crate::events::{
    self, EventIndex, Filter, Grouping, Order, Outbreak, OutbreakDetails, Outbreaks, write_report,
};
use crate::named::Named;
use crate::output::write_file;
use crate::patterns::{PatternsRevision, patterns_revision};
use crate::project::{ArticleIx, Revision, Shared};
use crate::tui::prelude::*;

/// An event, and the revisions of the patterns and of the sentence labels.
type DetailsKey = (Shared<Outbreak>, PatternsRevision, u64);

#[derive(Default)]
pub struct Events {
    /// Its key is the revisions of the project and its results, and whether the mode is blind.
    collected: Latest<(Revision, u64, bool), Arc<(EventIndex, Outbreaks)>>,
    /// How many times they have been collected.
    editions: u64,
    listing: Latest<(u64, Filter, Order), Listing>,
    details: Latest<DetailsKey, (Arc<Outbreak>, OutbreakDetails)>,
    selected: Option<Arc<Outbreak>>,
    /// Until the user moves, the selection stays at the top rather than with its event.
    has_moved: bool,
    cursor: Cursor,
    scroll: Scroll,
    order: Order,
    language: Option<Language>,
    search: Field,
    is_typing: bool,
    filter: Filter,
    /// Why the typed filter cannot be read. The last good one holds meanwhile.
    fault: Option<String>,
    /// The map is hidden though there is room, or shown though there is none.
    flips_map: bool,
}

/// The events that pass the filter, in order.
#[derive(Default)]
struct Listing {
    events: Outbreaks,
    pins: Vec<map::Pin>,
}

impl Screen for Events {
    const TITLE: &'static str = "Events";
    #[rustfmt::skip]
    const COMMANDS: &'static [Command<Self>] = &[
        Command::new("read-event", "Enter", "Read the event's articles", Self::read).hint("articles"),
        Command::new("filter-events", "/ f", "Filter by disease or place, and by lang: since: until: is:", Self::start_typing).hint("filter"),
        Command::new("all-events", "Esc", "List all events again", Self::clear),
        Command::new("sort-events", "o", "Choose the order of the events", Self::pick_order).hint("order"),
        Command::new("map", "m", "Show or hide the world map", Self::flip_map).hint("map"),
        Command::new("details-down", "Space J", "Scroll the event's details down", |s: &mut Self, _| s.scroll(Move::PageDown)),
        Command::new("details-up", "K", "Scroll them up", |s: &mut Self, _| s.scroll(Move::PageUp)),
        Command::new("write-report", "w", "Save the listed events as a web page to mail", Self::ask_report).hint("report"),
    ];

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        cx.language = self.language;
        let grouping = Grouping {
            blind: cx.session.is_blind(),
            ..Grouping::default()
        };
        let key = (
            cx.project.revision(),
            cx.project.results_revision(),
            grouping.blind,
        );
        let last = self.collected.get().cloned();
        self.editions += u64::from(self.collected.derive(key, cx, move |snapshot, _| {
            let index = match last {
                Some(last) => last.0.clone().updated(snapshot, grouping),
                None => EventIndex::of(snapshot, grouping),
            };
            let outbreaks = index.outbreaks();
            Ok(Arc::new((index, outbreaks)))
        })?);
        let Some(collected) = self.collected.get().cloned() else {
            return Ok(());
        };
        self.fault = match Filter::parse(self.search.text(), collected.1.now()) {
            Ok(mut filter) => {
                filter.languages.extend(self.language);
                self.filter = filter;
                None
            }
            Err(error) => Some(error.to_string()),
        };
        let (filter, order) = (self.filter.clone(), self.order);
        let key = (self.editions, filter.clone(), order);
        let list = || move |_: &_| Ok(Listing::of(&collected.1, &filter, order));
        if self.listing.update(key, &mut cx.jobs, list)? {
            self.keep_selection();
        }
        if let Some(outbreak) = self.selected.clone() {
            let sentences = cx.project.log().count::<SentenceLabel>();
            let key = (
                Shared(outbreak.clone()),
                patterns_revision(&cx.project),
                sentences,
            );
            let patterns = cx.settings.patterns.clone();
            self.details.derive(key, cx, move |snapshot, progress| {
                let mut details = events::details(
                    snapshot,
                    &patterns,
                    std::slice::from_ref(&outbreak),
                    progress,
                )?;
                Ok((outbreak, details.remove(0)))
            })?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        use Constraint::{Fill, Length};
        if self
            .collected
            .get()
            .is_none_or(|all| all.1.outbreaks.is_empty())
        {
            let inside = canvas.panel(area, "Events");
            return canvas.advice(inside, &self.advice(cx));
        }
        let is_wide = area.width >= 120;
        let [list, rest] = area.layout(&match is_wide {
            true => Layout::horizontal([Fill(1), Length((area.width * 4 / 9).min(100))]),
            false => Layout::vertical([Fill(1), Fill(1)]),
        });
        self.draw_list(canvas, list, cx);
        // A cell is twice as tall as wide, and the inhabited world five halves as wide as tall.
        let map_height = rest.width / 5 + 3;
        let has_room = is_wide && rest.height >= map_height + 12;
        match (has_room, self.flips_map) {
            (true, false) => {
                let [map, details] = rest.layout(&Layout::vertical([Length(map_height), Fill(1)]));
                self.draw_map(canvas, map);
                self.draw_details(canvas, details, cx);
            }
            (false, true) => self.draw_map(canvas, rest),
            _ => self.draw_details(canvas, rest, cx),
        }
    }

    fn go(&mut self, movement: Move, _: &mut Context) -> Result<()> {
        self.cursor.go(movement);
        self.follow_cursor();
        Ok(())
    }

    fn point(&mut self, pointer: Pointer, at: Position, _: &mut Context) -> Result<()> {
        match pointer {
            _ if self.cursor.point(pointer, at) => self.follow_cursor(),
            Pointer::WheelUp => self.scroll.go(Move::Up),
            Pointer::WheelDown => self.scroll.go(Move::Down),
            Pointer::Click => {}
        }
        Ok(())
    }

    fn intercept(&mut self, input: &Input, cx: &mut Context) -> Result<bool> {
        if !self.is_typing {
            return Ok(false);
        }
        match input {
            Input::Key(key) if key.code == KeyCode::Enter => self.is_typing = false,
            Input::Key(key) if key.code == KeyCode::Esc => self.clear(cx)?,
            _ if self.search.handle(input) => self.has_moved = false,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn choose_language(&mut self, language: Option<Language>, _: &mut Context) {
        self.language = language;
    }
}

impl Listing {
    fn of(all: &Outbreaks, filter: &Filter, order: Order) -> Self {
        let mut events = all.clone();
        filter.apply(&mut events.outbreaks);
        order.sort(&mut events.outbreaks);
        let pins = map::pins(&events.outbreaks);
        Self { events, pins }
    }
}

impl Events {
    fn listed(&self) -> &[Arc<Outbreak>] {
        self.listing
            .get()
            .map_or(&[], |listing| &listing.events.outbreaks)
    }

    fn follow_cursor(&mut self) {
        self.has_moved = true;
        self.scroll.go(Move::First);
        self.selected = self.cursor.selected().map(|row| self.listed()[row].clone());
    }

    /// Stays with the selected event as θ, labels or the order move it about.
    fn keep_selection(&mut self) {
        let is_same = |old: &Outbreak, new: &Outbreak| {
            let overlaps = old.first <= new.last && new.first <= old.last;
            old.disease == new.disease && old.place == new.place && overlaps
        };
        let old = self.selected.take().filter(|_| self.has_moved);
        let row = old.and_then(|old| self.listed().iter().position(|new| is_same(&old, new)));
        self.cursor.set_len(self.listed().len());
        if let Some(row) = row.or((!self.has_moved).then_some(0)) {
            self.cursor.select(row);
        }
        self.selected = self.cursor.selected().map(|row| self.listed()[row].clone());
    }

    fn advice(&self, cx: &Context) -> String {
        match self.collected.is_current() && cx.is_scored() {
            false => "Looking for events…".to_owned(),
            true if cx.session.is_blind() => format!(
                "No events yet: blind mode hides the articles that you have not labelled.\n\
                 {} on the Read screen shows them.",
                cx.key("blind")
            ),
            true => format!(
                "No events yet: no article is flagged or labelled relevant.\n\
                 Lower θ with {}, or label some articles on the Read screen.",
                cx.key("theta-down")
            ),
        }
    }

    fn read(&mut self, cx: &mut Context) -> Result<()> {
        let outbreak = self.selected.as_ref().context("no event is selected")?;
        let articles = outbreak
            .reports
            .iter()
            .map(|report| ArticleIx::new(report.article));
        self.has_moved = true;
        cx.read(&outbreak.title(), articles.collect());
        Ok(())
    }

    fn start_typing(&mut self, _: &mut Context) -> Result<()> {
        self.is_typing = true;
        Ok(())
    }

    fn clear(&mut self, _: &mut Context) -> Result<()> {
        (self.search, self.is_typing, self.language) = Default::default();
        Ok(())
    }

    fn flip_map(&mut self, _: &mut Context) -> Result<()> {
        self.flips_map = !self.flips_map;
        Ok(())
    }

    fn scroll(&mut self, movement: Move) -> Result<()> {
        self.scroll.go(movement);
        Ok(())
    }

    fn pick_order(&mut self, cx: &mut Context) -> Result<()> {
        let orders = Order::values();
        let choices = orders.map(|order| Choice::new(order.describe(), order));
        cx.pick(
            "Order by",
            choices.collect(),
            |events: &mut Self, order, _| {
                (events.order, events.has_moved) = (order, false);
                Ok(())
            },
        );
        Ok(())
    }

    fn ask_report(&mut self, cx: &mut Context) -> Result<()> {
        anyhow::ensure!(!self.listed().is_empty(), "there are no events to report");
        cx.ask_path(
            "Save the report as",
            "events.html",
            |events: &mut Self, path, cx| {
                let listed = events
                    .listing
                    .get()
                    .map(|listing| listing.events.clone())
                    .unwrap_or_default();
                let (snapshot, patterns, choice) = (
                    cx.project.snapshot(),
                    cx.settings.patterns.clone(),
                    events.filter.to_string(),
                );
                let path = path.to_owned();
                let name = format!("the report {}", path.display());
                cx.finish_in_background(&name, move |progress| {
                    progress.set_task("Writing the report");
                    write_file(&path, &[], |out| {
                        write_report(&snapshot, &patterns, (&listed, &choice), out, progress)
                    })?;
                    Ok(format!("Saved {}", path.display()))
                });
                Ok(())
            },
        );
        Ok(())
    }
}
