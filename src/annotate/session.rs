//! One annotator's sitting: blind mode, what they have been shown, and how their labels came about.
//!
//! A label counts as blind only if the detector's answer was never on screen, in this run or an
//! earlier one. Screens reach that answer only through [`Session::reveal`], which remembers that
//! they did, and they give verdicts only through [`Session::judge`], which writes that down.

use std::cell::{Cell, RefCell};

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::{Answer, Draws, Order, Spread, record_verdict};
use crate::corpus::{Label, Language};
use crate::measure::Gold;
use crate::project::{ArticleIx, Project, Snapshot, Unblinded};

#[derive(Default)]
pub struct Session {
    is_blind: bool,
    /// The annotator, and the ids of the articles whose answer they saw before giving their own.
    seen: RefCell<(String, FxHashSet<String>)>,
    has_grown: Cell<bool>,
    /// The articles that were offered as random draws.
    drawn: FxHashSet<ArticleIx>,
}

/// What became of a verdict.
pub struct Judged {
    pub spread: Spread,
    /// The detector's answer was hidden, and is the other one.
    pub surprises: bool,
}

impl Session {
    /// The local setting that makes a workspace open in blind mode.
    pub const BLIND: &str = "blind";

    pub fn of(snapshot: &Snapshot) -> Self {
        let setting = snapshot.workspace().local(Self::BLIND);
        Self {
            is_blind: matches!(setting, Ok(Some(value)) if value == "true"),
            ..Self::default()
        }
    }

    pub fn is_blind(&self) -> bool {
        self.is_blind
    }

    pub fn switch(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.is_blind ^= true;
        match snapshot.workspace().is_writable() {
            true => snapshot
                .workspace()
                .set_local(Self::BLIND, &self.is_blind.to_string()),
            false => Ok(()),
        }
    }

    /// The order to use in place of `chosen`. In blind mode it must not follow the detector.
    pub fn order(&self, chosen: Order) -> Order {
        match chosen {
            Order::Likeliest | Order::Uncertain if self.is_blind => Order::Random,
            chosen => chosen,
        }
    }

    /// Whether the detector's answer and other people's labels are kept off the screen.
    pub fn hides(&self, snapshot: &Snapshot, ix: ArticleIx) -> bool {
        self.is_blind && snapshot.own_label(ix).is_none()
    }

    /// The answer, unless it is hidden. It counts as seen from now on.
    pub fn reveal<'a>(&self, snapshot: &'a Snapshot, ix: ArticleIx) -> Option<Answer<'a>> {
        (!self.hides(snapshot, ix)).then(|| self.disclose(snapshot, ix))
    }

    /// The answer even in blind mode, for where the user has asked for it, as by listing the flagged
    /// articles or by adjudicating. It counts as seen from now on.
    pub fn disclose<'a>(&self, snapshot: &'a Snapshot, ix: ArticleIx) -> Answer<'a> {
        if !self.has_seen(snapshot, ix) {
            self.seen
                .borrow_mut()
                .1
                .insert(snapshot.article(ix).id().to_owned());
            self.has_grown.set(true);
        }
        Answer { snapshot, ix }
    }

    /// What everyone's labels add up to, unless they are hidden. It tells nothing of the detector.
    pub fn gold<'a>(&self, snapshot: &'a Snapshot, ix: ArticleIx) -> Option<&'a Gold> {
        (!self.hides(snapshot, ix)).then(|| snapshot.gold(ix))
    }

    /// The article that is due as a random draw, if one is. A verdict on it will count as a draw.
    pub fn draw(
        &mut self,
        snapshot: &Snapshot,
        draws: &Draws,
        order: Order,
        language: Option<Language>,
    ) -> Option<ArticleIx> {
        let drawn = draws.due(snapshot, self.order(order), language);
        self.drawn.extend(drawn);
        drawn
    }

    pub fn forget_draws(&mut self) {
        self.drawn.clear();
    }

    /// Whether a verdict on the article counts as a draw. A change of mind keeps a draw a draw.
    pub fn is_draw(&self, snapshot: &Snapshot, ix: ArticleIx) -> bool {
        match snapshot.own_label(ix) {
            Some(label) => label.drawn_at_random,
            None => self.drawn.contains(&ix) && !snapshot.is_labelled(ix),
        }
    }

    /// Records a verdict with how it came about, on the article and those of its `reprints` that are
    /// open to it.
    pub fn judge(
        &self,
        project: &mut Project,
        ix: ArticleIx,
        mut label: Label,
        reprints: &[ArticleIx],
    ) -> Result<Judged> {
        let was_hidden = self.hides(project, ix);
        let surprises = was_hidden && label.verdict.is_relevant() == Some(!project.is_flagged(ix));
        label.saw_detector = !was_hidden || self.has_seen(project, ix);
        label.drawn_at_random = self.is_draw(project, ix);
        let spread = record_verdict(project, ix, label, reprints)?;
        Ok(Judged { spread, surprises })
    }

    fn has_seen(&self, snapshot: &Snapshot, ix: ArticleIx) -> bool {
        let seen = &mut *self.seen.borrow_mut();
        if seen.0 != snapshot.annotator() {
            *seen = (snapshot.annotator().to_owned(), stored(snapshot));
        }
        seen.1.contains(snapshot.article(ix).id())
    }

    /// Writes what has been seen, unless that is done already. An article that has the annotator's
    /// label is left out, since its answer shows in any mode.
    pub fn save(&self, snapshot: &Snapshot) -> Result<()> {
        let (annotator, seen) = &*self.seen.borrow();
        if !self.has_grown.get() || annotator != snapshot.annotator() {
            return Ok(());
        }
        let is_open = |id: &&String| {
            snapshot
                .find(id)
                .is_some_and(|ix| snapshot.own_label(ix).is_none())
        };
        // Another window may have added to the list.
        let before = stored(snapshot);
        let mut ids: Vec<&String> = seen.union(&before).filter(is_open).collect();
        ids.sort_unstable();
        snapshot
            .workspace()
            .set_local(&key(snapshot), &serde_json::to_string(&ids)?)?;
        self.has_grown.set(false);
        Ok(())
    }
}

fn key(snapshot: &Snapshot) -> String {
    format!("answers seen by {}", snapshot.annotator())
}

fn stored(snapshot: &Snapshot) -> FxHashSet<String> {
    let list = snapshot.workspace().local(&key(snapshot)).ok().flatten();
    (list.and_then(|list| serde_json::from_str(&list).ok())).unwrap_or_default()
}
