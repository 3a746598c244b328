//! The Feeds screen: the list of news feeds, and fetching them while the user works.

mod draw;
mod form;

use std::time::{Duration, Instant};

use crate::feeds::{self, Feed, FeedState, FeedStore, FetchOptions, FetchReport, opml};
use crate::text::counted;
use crate::tui::prelude::*;
use ratatui::layout::Position;

const WATCH_PERIOD: Duration = Duration::from_secs(15 * 60);

#[derive(Default)]
pub struct Feeds {
    rows: Vec<(Feed, FeedState)>,
    /// The revisions of the feeds and the articles that the rows were read at.
    read_at: Option<(u64, u64)>,
    cursor: Cursor,
    fetching: Option<Job<FetchReport>>,
    /// When the next fetch is due, while the feeds are being watched.
    due: Option<Instant>,
}

impl Screen for Feeds {
    const TITLE: &'static str = "Feeds";

    #[rustfmt::skip]
    const COMMANDS: &'static [Command<Self>] = &[
        Command::new("fetch", "f", "Fetch the news of every feed", Self::fetch_all).hint("fetch").when(Self::can_fetch),
        Command::new("stop-fetching", "Esc", "Stop fetching; the rest waits for the next time", Self::stop).hint("stop").when(|s| s.fetching.is_some()),
        Command::new("add-feed", "a", "Add a feed", Self::add).hint("add"),
        Command::new("add-opml", "i", "Add the feeds that an OPML file lists", Self::add_list),
        Command::new("read-feed", "Enter", "Read the feed's latest articles", Self::read).hint("read").when(Self::has_feeds),
        Command::new("edit-feed", "e", "Change the feed's address, language or country", Self::edit).hint("edit").when(Self::has_feeds),
        Command::new("remove-feed", "x Delete", "Remove the feed, and keep its articles", Self::remove).hint("remove").when(Self::has_feeds),
        Command::new("watch-feeds", "r", "Fetch every 15 minutes while the workbench is open, or stop doing so", Self::watch).when(Self::has_feeds),
        Command::new("fetch-feed", "F", "Fetch this feed alone, even if it has been failing", Self::fetch_one).when(Self::can_fetch),
    ];

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        let now = (
            cx.project.log().count::<Feed>(),
            cx.project.revision().articles,
        );
        if self.read_at.replace(now) != Some(now) {
            let row = |feed| {
                cx.project
                    .workspace()
                    .state(&feed)
                    .map(|state| (feed, state))
            };
            self.rows = feeds::feeds(&cx.project)
                .into_iter()
                .map(row)
                .collect::<Result<_>>()?;
            self.cursor.set_len(self.rows.len());
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        draw::draw(self, canvas, area, cx);
    }

    fn go(&mut self, movement: Move, _: &mut Context) -> Result<()> {
        self.cursor.go(movement);
        Ok(())
    }

    fn point(&mut self, pointer: Pointer, at: Position, _: &mut Context) -> Result<()> {
        self.cursor.point(pointer, at);
        Ok(())
    }

    fn background(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(result) = self.fetching.as_ref().and_then(Job::finished) {
            (self.fetching, self.read_at) = (None, None);
            cx.project.sync()?;
            cx.say(format!("{}.", result?));
        }
        Ok(())
    }

    fn rest(&mut self, cx: &mut Context) -> Result<()> {
        if self.fetching.is_none() && self.due.is_some_and(|due| due <= Instant::now()) {
            self.due = Some(Instant::now() + WATCH_PERIOD);
            self.fetch_all(cx)?;
        }
        Ok(())
    }
}

impl Feeds {
    fn has_feeds(&self) -> bool {
        !self.rows.is_empty()
    }

    fn can_fetch(&self) -> bool {
        self.has_feeds() && self.fetching.is_none()
    }

    fn selected(&self) -> Option<&(Feed, FeedState)> {
        self.rows.get(self.cursor.selected()?)
    }

    fn select(&mut self, feed: &Feed, cx: &mut Context) -> Result<()> {
        self.refresh(cx)?;
        let row = self
            .rows
            .iter()
            .position(|(listed, _)| listed.url == feed.url);
        self.cursor.select(row.unwrap_or(0));
        Ok(())
    }

    fn fetch_all(&mut self, cx: &mut Context) -> Result<()> {
        self.fetch(feeds::feeds(&cx.project), false, cx)
    }

    fn fetch_one(&mut self, cx: &mut Context) -> Result<()> {
        let feed = self.selected().map(|(feed, _)| feed.clone());
        self.fetch(Vec::from_iter(feed), true, cx)
    }

    fn fetch(&mut self, list: Vec<Feed>, insist: bool, cx: &mut Context) -> Result<()> {
        let workspace = cx.project.workspace().clone();
        anyhow::ensure!(
            workspace.is_writable(),
            "this workspace is read-only, so no news can be kept"
        );
        let options = FetchOptions {
            insist,
            ..FetchOptions::default()
        };
        let job = cx.jobs.spawn(move |progress| {
            progress.set_task("Fetching");
            feeds::fetch(&list, &workspace, options, progress)
        });
        // Watching has no end, so leaving does not wait for its fetches.
        if self.due.is_none() {
            cx.jobs.count_as_write("the fetch", &job);
        }
        self.fetching = Some(job);
        Ok(())
    }

    fn stop(&mut self, cx: &mut Context) -> Result<()> {
        (self.fetching, self.due, self.read_at) = (None, None, None);
        cx.say("Stopped. The rest waits for the next fetch.");
        Ok(())
    }

    fn watch(&mut self, cx: &mut Context) -> Result<()> {
        self.due = self.due.is_none().then(|| Instant::now() + WATCH_PERIOD);
        match self.due {
            Some(_) if self.fetching.is_none() => self.fetch_all(cx)?,
            Some(_) => {}
            None => cx.say("No longer watching the feeds."),
        }
        Ok(())
    }

    fn read(&mut self, cx: &mut Context) -> Result<()> {
        let Some((feed, state)) = self.selected() else {
            return Ok(());
        };
        let articles: Vec<_> = state
            .recent
            .iter()
            .rev()
            .filter_map(|id| cx.project.find(id))
            .collect();
        match articles.is_empty() {
            true => cx.say(format!(
                "No articles from it yet. {} fetches.",
                cx.key("fetch")
            )),
            false => cx.read(&draw::name(feed, state), articles),
        }
        Ok(())
    }

    fn add(&mut self, cx: &mut Context) -> Result<()> {
        form::open(None, cx);
        Ok(())
    }

    fn edit(&mut self, cx: &mut Context) -> Result<()> {
        form::open(self.selected().map(|(feed, _)| feed.clone()), cx);
        Ok(())
    }

    fn add_list(&mut self, cx: &mut Context) -> Result<()> {
        cx.ask("OPML file to add", "", |_: &mut Self, typed, cx| {
            let list = opml::read(&crate::folders::typed(typed), "", "")?;
            let added = counted(feeds::add_feeds(&mut cx.project, &list.feeds)?, "feed");
            cx.say(match list.skipped.first() {
                Some(cause) => format!("Added {added} and skipped {}: {cause}", list.skipped.len()),
                None => format!("Added {added}. {} fetches.", cx.key("fetch")),
            });
            Ok(())
        });
        Ok(())
    }

    fn remove(&mut self, cx: &mut Context) -> Result<()> {
        if let Some((feed, _)) = self.selected() {
            feeds::remove_feed(&mut cx.project, &feed.url)?;
            cx.say(format!(
                "Removed the feed; its articles stay. {} brings it back.",
                cx.key("undo")
            ));
        }
        Ok(())
    }
}
