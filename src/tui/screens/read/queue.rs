//! Which article comes next: the order, the random draws, and the copies that go with a verdict.

use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::{Read, place_key};
use crate::text::counted;
use crate::tui::dialogs::Choice;
use crate::tui::prelude::*;
use crate::workspace::{ArticleIx, Order, State};

/// How long the first article waits for the scores that choose it. One that is on screen is never
/// swapped for a likelier one, or a verdict could land on the wrong article.
const PATIENCE: Duration = Duration::from_millis(800);
const ORDER_KEY: &str = "order";

#[derive(Default)]
pub struct Queue {
    pub order: Order,
    /// The articles that were offered as random draws.
    drawn: FxHashSet<ArticleIx>,
    /// A verdict covers the present article only, and none of its copies.
    pub labels_alone: bool,
    waiting_since: Option<Instant>,
}

impl Queue {
    /// A change of mind keeps a draw a draw.
    pub fn is_draw(&self, ix: ArticleIx, cx: &Context) -> bool {
        match cx.study.own_label(ix) {
            Some(label) => label.drawn_at_random,
            None => self.drawn.contains(&ix) && cx.study.labels(ix).is_empty(),
        }
    }
}

impl Read {
    /// Chooses the first article, once it can. Returns whether it has.
    pub(super) fn begin(&mut self, cx: &mut Context) -> Result<bool> {
        let workspace = cx.study.workspace().clone();
        let kept = workspace.local(ORDER_KEY)?;
        let kept = Order::ALL
            .into_iter()
            .find(|order| Some(order.to_string()) == kept);
        self.queue.order = kept.unwrap_or_default();
        self.remembered = workspace
            .local(&place_key(cx))?
            .and_then(|id| cx.study.find(&id));
        let first = cx.study.all().next().filter(|_| workspace.is_demo());
        if !self.filter.is_empty() {
            return Ok(true);
        }
        if let Some(ix) = self.remembered.or(first) {
            if self.due_draw(cx) == Some(ix) {
                self.queue.drawn.insert(ix);
            }
            self.list.offer(ix);
            return Ok(true);
        }
        let waited = self
            .queue
            .waiting_since
            .get_or_insert_with(Instant::now)
            .elapsed();
        if !cx.is_scored() && waited < PATIENCE {
            return Ok(false);
        }
        self.start_queue(cx);
        Ok(true)
    }

    fn start_queue(&mut self, cx: &Context) {
        self.list.start_over();
        self.list.refresh(&self.filter, self.queue.order, cx);
        if let Some(first) = self
            .due_draw(cx)
            .inspect(|&ix| _ = self.queue.drawn.insert(ix))
            .or(self.head(cx))
        {
            self.list.offer(first);
        }
    }

    /// Selects the next article to judge. Returns whether there is one.
    pub(super) fn move_on(&mut self, cx: &Context) -> bool {
        let drawn = self.due_draw(cx);
        self.queue.drawn.extend(drawn);
        let next = match self.queue.order == Order::File || self.filter.chosen.is_some() {
            true => self.list.next(|ix| cx.study.awaits_verdict(ix)),
            false => self.head(cx),
        };
        drawn.or(next).map(|ix| self.list.offer(ix)).is_some()
    }

    fn head(&self, cx: &Context) -> Option<ArticleIx> {
        (self.list.rows.iter().copied()).find(|&ix| cx.study.awaits_verdict(ix))
    }

    /// A draw from a list that a search or the detector has narrowed would speak for nothing.
    fn due_draw(&self, cx: &Context) -> Option<ArticleIx> {
        let query = self.filter.query();
        let is_neutral = |state: &State| matches!(state, State::Unlabelled | State::Unread);
        let is_whole = query.text.is_empty() && query.states.iter().all(is_neutral);
        match is_whole && self.filter.chosen.is_none() && !cx.is_importing() {
            true => cx
                .study
                .draw(cx.exposure.order(self.queue.order), query.language),
            false => None,
        }
    }

    pub(super) fn pick_order(&mut self, cx: &mut Context) -> Result<()> {
        let choice = |order: Order| Choice::new(order.to_string(), order).detail(order.purpose());
        let title = format!("Order (now {})", self.list.order);
        // Blind mode offers no order that follows the detector.
        let orders = Order::ALL
            .into_iter()
            .filter(|&order| cx.exposure.order(order) == order);
        cx.pick(
            &title,
            orders.map(choice).collect(),
            |read: &mut Self, order, cx| {
                read.queue.order = order;
                read.start_queue(cx);
                match cx.study.workspace().is_writable() {
                    true => cx
                        .study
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
            .chain(cx.study.near_duplicates(ix))
            .collect();
        match group.len() {
            1 if !cx.has_learnt() => cx.say("Still looking for near-duplicates."),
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
