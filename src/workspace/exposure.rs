//! Blind mode, and which of the detector's answers an annotator has already been shown.
//!
//! A label counts as blind only if the answer was never on screen, in this run or an earlier one.
//! So whatever draws an answer first asks [`Exposure::reveal`], which remembers that it did.

use std::cell::{Cell, RefCell};

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::{ArticleIx, Order, Study};

const BLIND: &str = "blind";

#[derive(Default)]
pub struct Exposure {
    is_blind: bool,
    /// The annotator, and the ids of the articles whose answer they saw before giving their own.
    seen: RefCell<(String, FxHashSet<String>)>,
    has_grown: Cell<bool>,
}

impl Exposure {
    pub fn of(study: &Study) -> Self {
        Self {
            is_blind: matches!(study.workspace().local(BLIND), Ok(Some(value)) if value == "true"),
            ..Self::default()
        }
    }

    pub fn is_blind(&self) -> bool {
        self.is_blind
    }

    pub fn switch(&mut self, study: &Study) -> Result<()> {
        self.is_blind ^= true;
        match study.workspace().is_writable() {
            true => (study.workspace()).set_local(BLIND, &self.is_blind.to_string()),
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
    pub fn hides(&self, ix: ArticleIx, study: &Study) -> bool {
        self.is_blind && study.own_label(ix).is_none()
    }

    /// Whether the answer may be drawn. If so, it counts as seen from now on.
    pub fn reveal(&self, ix: ArticleIx, study: &Study) -> bool {
        let may = !self.hides(ix, study);
        if may {
            self.note(ix, study);
        }
        may
    }

    /// Remembers that the answer was given away, as by a list of the flagged articles.
    pub fn note(&self, ix: ArticleIx, study: &Study) {
        if !self.has_seen(ix, study) {
            (self.seen.borrow_mut().1).insert(study.article(ix).id.clone());
            self.has_grown.set(true);
        }
    }

    pub fn has_seen(&self, ix: ArticleIx, study: &Study) -> bool {
        let seen = &mut *self.seen.borrow_mut();
        if seen.0 != study.annotator() {
            *seen = (study.annotator().to_owned(), stored(study));
        }
        seen.1.contains(&study.article(ix).id)
    }

    /// Writes what has been seen, unless that is done already. An article that has the annotator's
    /// label is left out, since its answer shows in any mode.
    pub fn save(&self, study: &Study) -> Result<()> {
        let (annotator, seen) = &*self.seen.borrow();
        if !self.has_grown.get() || annotator != study.annotator() {
            return Ok(());
        }
        let is_open = |id: &&String| {
            study
                .find(id)
                .is_some_and(|ix| study.own_label(ix).is_none())
        };
        // Another window may have added to the list.
        let before = stored(study);
        let mut ids: Vec<&String> = seen.union(&before).filter(is_open).collect();
        ids.sort_unstable();
        (study.workspace()).set_local(&key(study), &serde_json::to_string(&ids)?)?;
        self.has_grown.set(false);
        Ok(())
    }
}

fn key(study: &Study) -> String {
    format!("answers seen by {}", study.annotator())
}

fn stored(study: &Study) -> FxHashSet<String> {
    let list = study.workspace().local(&key(study)).ok().flatten();
    (list.and_then(|list| serde_json::from_str(&list).ok())).unwrap_or_default()
}
