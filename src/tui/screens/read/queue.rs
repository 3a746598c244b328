//! Which article comes next: the order, the random draws, and the copies that go with a verdict.

use std::time::{Duration, Instant};

use super::{Read, place_key};
use crate::annotate::{Draws, Order, awaits_verdict};
use crate::project::ArticleIx;
use crate::search::State;
use crate::text::counted;
use crate::tui::dialogs::Choice;
use crate::tui::prelude::*;

/// How long the first article waits for the scores that choose it. One that is on screen is never
/// swapped for a likelier one, or a verdict could land on the wrong article.
const PATIENCE: Duration = Duration::from_millis(800);
const ORDER_KEY: &str = "order";

#[derive(Default)]
pub struct Queue {
    pub order: Order,
    draws: Live<Draws>,
    /// The head of the queue is to be opened as soon as it is known.
    pub wants_head: bool,
    /// A verdict covers the present article only, and none of its copies.
    pub labels_alone: bool,
    waiting_since: Option<Instant>,
}

impl Read {
    /// Chooses the first article, once it can. Returns whether it has.
    pub(super) fn begin(&mut self, cx: &mut Context) -> Result<bool> {
        let workspace = cx.project.workspace().clone();
        let kept = workspace.local(ORDER_KEY)?;
        let kept = Order::ALL
            .into_iter()
            .find(|order| Some(order.to_string()) == kept);
        self.queue.order = kept.unwrap_or_default();
        self.remembered = workspace
            .local(&place_key(cx))?
            .and_then(|id| cx.project.find(&id));
        let first = cx
            .project
            .all()
            .next()
            .filter(|_| crate::demo::is_demo(&workspace));
        if !self.filter.is_empty() {
            return Ok(true);
        }
        if let Some(ix) = self.remembered.or(first) {
            self.list.offer(ix);
            return Ok(true);
        }
        let waited = self
            .queue
            .waiting_since
            .get_or_insert_with(Instant::now)
            .elapsed();
        if !cx.is_scored() && (waited < PATIENCE || cx.is_nearly_scored()) {
            return Ok(false);
        }
        self.start_queue();
        Ok(true)
    }

    fn start_queue(&mut self) {
        self.list.start_over();
        self.queue.wants_head = true;
    }

    /// Brings the list and the draws up to date, and opens the head of the queue if that is wanted.
    pub(super) fn refresh_queue(&mut self, cx: &mut Context) -> Result<()> {
        self.list.refresh(&self.filter, self.queue.order, cx)?;
        let builds = self.queue.draws.builds();
        self.queue.draws.update(&(), &cx.project, &mut cx.jobs)?;
        if self.queue.wants_head && self.list.is_ready(&self.filter) && !self.awaits_draws(cx) {
            self.queue.wants_head = false;
            if let Some(first) = self.due_draw(cx).or(self.list.head(&cx.project)) {
                self.list.offer(first);
                self.list.refresh(&self.filter, self.queue.order, cx)?;
            }
        } else if builds == 0 && self.queue.draws.builds() > 0 && self.remembered.is_some() {
            // The article that was left open may be the draw that was due then.
            let due = self.draws(cx).and_then(|draws| {
                draws.due(&cx.project, self.list.order, self.filter.query().language)
            });
            if due == self.list.selected() {
                self.due_draw(cx);
            }
        }
        Ok(())
    }

    /// Selects the next article to judge. Returns whether there is one.
    pub(super) fn move_on(&mut self, cx: &mut Context) -> Result<bool> {
        self.queue.draws.update(&(), &cx.project, &mut cx.jobs)?;
        if self.awaits_draws(cx) || !self.list.is_ready(&self.filter) {
            self.queue.wants_head = true;
            return Ok(true);
        }
        let next = self.due_draw(cx).or_else(|| {
            match self.queue.order == Order::File || self.filter.chosen.is_some() {
                true => self.list.next(|ix| awaits_verdict(&cx.project, ix)),
                false => self.list.head(&cx.project),
            }
        });
        Ok(next.map(|ix| self.list.offer(ix)).is_some())
    }

    /// In the random order every article is a draw, so none can be offered while the draws are being
    /// prepared. In the likeliest order a draw that is missed comes after the next verdict.
    fn awaits_draws(&self, cx: &Context) -> bool {
        self.list.order == Order::Random
            && self.queue.draws.current(&()).is_none()
            && !cx.is_importing()
    }

    /// A draw from a list that a search or the detector has narrowed would speak for nothing.
    fn draws(&self, cx: &Context) -> Option<&Draws> {
        let query = self.filter.query();
        let is_neutral = |state: &State| matches!(state, State::Unlabelled | State::Unread);
        let is_whole = query.text.is_empty() && query.states.iter().all(is_neutral);
        self.queue
            .draws
            .current(&())
            .filter(|_| is_whole && self.filter.chosen.is_none() && !cx.is_importing())
    }

    fn due_draw(&self, cx: &mut Context) -> Option<ArticleIx> {
        let draws = self.draws(cx)?;
        cx.session.draw(
            &cx.project,
            draws,
            self.queue.order,
            self.filter.query().language,
        )
    }

    pub(super) fn pick_order(&mut self, cx: &mut Context) -> Result<()> {
        let choice = |order: Order| Choice::new(order.to_string(), order).detail(order.purpose());
        let title = format!("Order (now {})", self.list.order);
        // Blind mode offers no order that follows the detector.
        let orders = Order::ALL
            .into_iter()
            .filter(|&order| cx.session.order(order) == order);
        cx.pick(
            &title,
            orders.map(choice).collect(),
            |read: &mut Self, order, cx| {
                read.queue.order = order;
                read.start_queue();
                match cx.project.workspace().is_writable() {
                    true => cx
                        .project
                        .workspace()
                        .set_local(ORDER_KEY, &order.to_string()),
                    false => Ok(()),
                }
            },
        );
        Ok(())
    }

    pub(super) fn list_copies(&mut self, cx: &mut Context) -> Result<()> {
        let ix = self.present()?.ix;
        let group: Vec<ArticleIx> = std::iter::once(ix)
            .chain(cx.project.near_duplicates(ix))
            .collect();
        match group.len() {
            1 if cx.project.groups().len() < cx.project.len() => {
                cx.say("Still looking for near-duplicates.")
            }
            1 => cx.say("This article has no near-duplicate."),
            size => cx.read(&counted(size, "near-duplicate"), group),
        }
        Ok(())
    }

    pub(super) fn switch_copies(&mut self, cx: &mut Context) -> Result<()> {
        self.queue.labels_alone ^= true;
        cx.say(match self.queue.labels_alone {
            true => "A verdict covers one article, and none of its copies.",
            false => "A verdict covers the article's copies too.",
        });
        Ok(())
    }
}
