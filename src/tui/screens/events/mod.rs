//! The Events screen: what has changed, which disease is where, and what to do about it.
//!
//! Three jobs feed it, so that no key waits: one groups the articles, one filters and sorts the
//! events, and one reads the texts of the selected event.

mod decide;
mod details;
mod figures;
mod list;
mod map;

use std::sync::Arc;

use anyhow::Context as _;
use crossterm::event::KeyCode;
use ratatui::layout::Position;

use crate::corpus::{Language, SentenceLabel};
use crate::events::tracking::{Baseline, State};
use crate::events::{
    self, Bulletin, EventIndex, Evidence, Filter, Grouping, Order, Outbreak, OutbreakDetails,
    Outbreaks,
};
use crate::named::Named;
use crate::output::write_file;
use crate::patterns::{PatternsRevision, patterns_revision};
use crate::project::{ArticleIx, Revision, Shared};
use crate::tui::prelude::*;

/// The revisions of the project, its results and its log, and whether the mode is blind.
type CollectedKey = (Revision, [u64; 2], bool);
/// The edition of the events, how they are chosen and ordered, and what the inbox compares them with.
type ListingKey = (u64, Filter, Order, Option<Shared<Baseline>>);
/// An event, and the revisions of the patterns and of the sentence labels.
type DetailsKey = (Shared<Outbreak>, PatternsRevision, u64);

#[derive(Default)]
pub struct Events {
    collected: Latest<CollectedKey, Arc<(EventIndex, Outbreaks)>>,
    /// What this person had seen when they came, so that the inbox holds still while they work.
    seen: Option<(String, Shared<Baseline>)>,
    /// All events are listed, and not only the inbox.
    shows_all: bool,
    /// The edition that the inbox has shown whole, and the one that was last written down as seen.
    looked_at: [u64; 2],
    tracing: Option<Job<Vec<Evidence>>>,
    /// The map shows the selected event's surroundings.
    is_zoomed: bool,
    /// How many times they have been collected.
    editions: u64,
    listing: Latest<ListingKey, Listing>,
    details: Latest<DetailsKey, (Arc<Outbreak>, OutbreakDetails)>,
    selected: Option<Arc<Outbreak>>,
    /// Until the user moves, the selection stays at the top rather than with its event.
    has_moved: bool,
    cursor: Cursor,
    scroll: Scroll,
    /// It is by attention until another is chosen.
    order: Option<Order>,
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
        Command::new("inbox", "v", "Show the inbox of what has changed, or all events", Self::switch_view).hint("inbox, all"),
        Command::new("watch-event", "+", "Watch the event, or stop watching it", |s, cx| decide::mark(s, State::Watched, cx)).hint("watch"),
        Command::new("confirm-event", "y", "Confirm the event, or take that back", |s, cx| decide::mark(s, State::Confirmed, cx)).hint("confirm"),
        Command::new("dismiss-event", "n", "Dismiss the event until it changes materially, or take that back", |s, cx| decide::mark(s, State::Dismissed, cx)).hint("dismiss"),
        Command::new("close-event", "x", "Close the event as over, or take that back", |s, cx| decide::mark(s, State::Closed, cx)),
        Command::new("assess-event", "N a", "Write the assessment that the bulletin gives", decide::assess).hint("assess"),
        Command::new("merge-events", "M", "Merge the event into another", decide::merge),
        Command::new("split-event", "S", "Split the event by a date, a province or a town", decide::split),
        Command::new("event-figures", "c", "List the event's cases and deaths, and go to the sentence behind one", figures::trace),
        Command::new("empty-inbox", "R", "Empty the inbox now; it is also emptied when you quit", Self::empty_inbox),
        Command::new("filter-events", "/ f", "Filter by disease, subtype, place or town, and by host: lang: since: until: is:", Self::start_typing).hint("filter"),
        Command::new("watchlist", "A", "Add the filter to the watchlist for alerts, or use or remove one that is there", decide::watchlist),
        Command::new("all-events", "Esc", "Clear the filter", Self::clear),
        Command::new("sort-events", "o", "Choose the order of the events", Self::pick_order),
        Command::new("map", "m", "Show or hide the world map", Self::flip_map),
        Command::new("zoom", "z", "Zoom the map to the event's towns, or out to the world", Self::zoom),
        Command::new("details-down", "Space J", "Scroll the event's details down", |s: &mut Self, _| s.scroll(Move::PageDown)),
        Command::new("details-up", "K", "Scroll them up", |s: &mut Self, _| s.scroll(Move::PageUp)),
        Command::new("write-report", "w", "Save the events that pass the filter as a bulletin, in HTML or Markdown", Self::ask_report).hint("bulletin"),
    ];

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        cx.language = self.language;
        let grouping = Grouping {
            blind: cx.session.is_blind(),
            ..Grouping::default()
        };
        let key = (
            cx.project.revision(),
            [cx.project.results_revision(), cx.project.log().count_all()],
            grouping.blind,
        );
        if self
            .seen
            .as_ref()
            .is_none_or(|(who, _)| who != cx.project.annotator())
        {
            self.seen = Some((
                cx.project.annotator().into(),
                Shared(Baseline::of_person(&cx.project)?.into()),
            ));
        }
        figures::offer(self, cx)?;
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
        let (filter, order) = (self.filter.clone(), self.order());
        let inbox = self.seen.clone().map(|it| it.1).filter(|_| !self.shows_all);
        let key = (self.editions, filter.clone(), order, inbox.clone());
        let list = || move |_: &_| Ok(Listing::of(&collected.1, inbox.as_deref(), &filter, order));
        if self.listing.update(key, &mut cx.jobs, list)? {
            self.keep_selection();
        }
        let is_whole = self.filter == Filter::default() && !grouping.blind && cx.is_scored();
        if is_whole && self.collected.is_current() && self.listing.is_current() {
            self.looked_at[0] = self.editions;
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
        if self.listed().is_empty() && self.listing.get().is_some() {
            return self.draw_list(canvas, area, cx);
        }
        let is_wide = area.width >= 120;
        let [list, rest] = area.layout(&match is_wide {
            true => Layout::horizontal([Fill(1), Length((area.width * 4 / 9).min(100))]),
            false => Layout::vertical([
                Length((self.listed().len().min(99) as u16 + 4).clamp(7, (area.height / 2).max(7))),
                Fill(1),
            ]),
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
            (false, false) if self.is_zoomed => self.draw_map(canvas, rest),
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

    fn rest(&mut self, cx: &mut Context) -> Result<()> {
        let [shown, saved] = self.looked_at;
        if let Some(all) = self
            .collected
            .get()
            .filter(|_| shown == self.editions && shown != saved)
        {
            self.looked_at[1] = shown;
            Baseline::of_person(&cx.project)?.advance(&cx.project, &all.1.outbreaks)?;
        }
        Ok(())
    }

    fn choose_language(&mut self, language: Option<Language>, _: &mut Context) {
        self.language = language;
    }
}

impl Listing {
    fn of(all: &Outbreaks, inbox: Option<&Baseline>, filter: &Filter, order: Order) -> Self {
        let mut events = all.clone();
        events
            .outbreaks
            .retain(|it| inbox.is_none_or(|seen| seen.change(it).is_some()));
        filter.apply(&mut events);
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

    fn order(&self) -> Order {
        self.order.unwrap_or(Order::Attention)
    }

    fn switch_view(&mut self, _: &mut Context) -> Result<()> {
        self.shows_all ^= true;
        Ok(())
    }

    fn empty_inbox(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(all) = self.collected.get() {
            Baseline::of_person(&cx.project)?.advance(&cx.project, &all.1.outbreaks)?;
        }
        self.seen = None;
        cx.project.sync().map(drop)
    }

    fn zoom(&mut self, _: &mut Context) -> Result<()> {
        self.is_zoomed ^= true;
        Ok(())
    }

    fn follow_cursor(&mut self) {
        self.has_moved = true;
        self.scroll.go(Move::First);
        self.selected = self.cursor.selected().map(|row| self.listed()[row].clone());
    }

    /// Stays with the selected event as θ, labels or the order move it about.
    fn keep_selection(&mut self) {
        let is_same =
            |old: &Outbreak, new: &Outbreak| new.tracking.ids().any(|id| *id == old.tracking.id);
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
                (events.order, events.has_moved) = (Some(order), false);
                Ok(())
            },
        );
        Ok(())
    }

    fn ask_report(&mut self, cx: &mut Context) -> Result<()> {
        anyhow::ensure!(
            self.collected
                .get()
                .is_some_and(|all| !all.1.outbreaks.is_empty()),
            "there are no events to report"
        );
        cx.ask_path(
            "Save the bulletin as (.html or .md)",
            "bulletin.html",
            |events: &mut Self, path, cx| {
                // A bulletin has every event that passes the filter, whether or not it is in the inbox.
                let all = events
                    .collected
                    .get()
                    .map(|it| it.1.clone())
                    .unwrap_or_default();
                let listed = Listing::of(&all, None, &events.filter, events.order()).events;
                let (snapshot, patterns, choice) = (
                    cx.project.snapshot(),
                    cx.settings.patterns.clone(),
                    events.filter.clone(),
                );
                let path = path.to_owned();
                let name = format!("the bulletin {}", path.display());
                cx.finish_in_background(&name, move |progress| {
                    let bulletin =
                        Bulletin::new(&snapshot, &patterns, (&listed, &choice), progress)?;
                    write_file(&path, &[], |out| {
                        match path
                            .extension()
                            .is_some_and(|it| it.eq_ignore_ascii_case("md"))
                        {
                            true => bulletin.write_markdown(out),
                            false => bulletin.write_html(out),
                        }
                    })?;
                    Ok(format!("Saved {}", path.display()))
                });
                Ok(())
            },
        );
        Ok(())
    }
}
