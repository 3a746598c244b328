//! A verdict on one article, and the labels that it gives to the article's reprints.
//!
//! A label on a reprint names the article that its author saw, and lasts only as long as that
//! verdict does. It never lands on an article that anyone has judged for itself.

use anyhow::Result;

use super::{ArticleIx, Change, Study};
use crate::corpus::Label;

/// How many articles beside the one on screen a verdict or its removal reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spread {
    pub labelled: usize,
    pub cleared: usize,
}

impl Study {
    /// The article whose verdict gave the annotator's label to this one: itself, or its original.
    fn origin(&self, ix: ArticleIx) -> Option<&str> {
        let label = self.own_label(ix)?;
        Some(label.copied_from.as_ref().unwrap_or(&self.article(ix).id))
    }

    /// Those of the article's `reprints` that the annotator's verdict on it would cover. A change
    /// of mind covers all that the first verdict did, whichever of them is on screen.
    pub fn copies(&self, ix: ArticleIx, reprints: &[ArticleIx]) -> Vec<ArticleIx> {
        let is_open = |&other: &ArticleIx| {
            let is_anothers = |label: &Label| {
                label.adjudication || (label.annotator != self.annotator() && label.is_seen())
            };
            !self.labels(other).iter().any(is_anothers)
                && (self.origin(other)).is_none_or(|origin| Some(origin) == self.origin(ix))
        };
        reprints.iter().copied().filter(is_open).collect()
    }

    /// The articles that have a label from the annotator's verdict on the article `id`.
    fn spread_from(&self, id: &str) -> Vec<ArticleIx> {
        let is_spread = |&ix: &ArticleIx| {
            (self.own_label(ix)).is_some_and(|label| label.copied_from.as_deref() == Some(id))
        };
        self.all().filter(is_spread).collect()
    }

    /// Labels the article and those of its `reprints` that are open to it, as one step.
    pub fn judge(&mut self, ix: ArticleIx, label: Label, reprints: &[ArticleIx]) -> Result<Spread> {
        // Someone may have just judged one of them.
        self.sync()?;
        let label = self.signed(ix, label);
        let (id, copies) = (&self.article(ix).id, self.copies(ix, reprints));
        let mut changes = vec![Change::label(id, label.clone())];
        for &copy in &copies {
            let own = self.own_label(copy);
            let copied = Label {
                copied_from: Some(id.clone()),
                saw_detector: false,
                drawn_at_random: own.is_some_and(|own| own.drawn_at_random),
                note: own.map(|own| own.note.clone()).unwrap_or_default(),
                ..label.clone()
            };
            changes.push(Change::label(&self.article(copy).id, copied));
        }
        // Labels that the new verdict does not reach go with the one that it replaces.
        let is_changed =
            |old: &&Label| (old.verdict, &old.events) != (label.verdict, &label.events);
        let replaced = (self
            .own_label(ix)
            .filter(is_changed)
            .map(|_| ix)
            .into_iter())
        .chain(copies.iter().copied())
        .filter(|&old| self.own_label(old).is_some_and(Label::is_seen));
        let mut cleared: Vec<ArticleIx> = replaced
            .flat_map(|old| self.spread_from(&self.article(old).id))
            .collect();
        cleared.retain(|other| *other != ix && copies.binary_search(other).is_err());
        changes.extend(cleared.iter().map(|&other| self.withdrawal(other)));
        self.record(&format!("label “{}”", label.verdict), &changes)?;
        Ok(Spread {
            labelled: copies.len(),
            cleared: cleared.len(),
        })
    }

    /// Removes the annotator's label, and the labels that it gave to copies. With `whole_story`, a
    /// label on a copy takes its original's and the other copies' with it.
    pub fn unlabel(&mut self, ix: ArticleIx, whole_story: bool) -> Result<Spread> {
        self.sync()?;
        let own = &self.article(ix).id;
        let origin = self.origin(ix).filter(|_| whole_story).unwrap_or(own);
        let mut cleared = self.spread_from(origin);
        cleared.extend(
            self.find(origin)
                .filter(|&at| self.origin(at) == Some(origin)),
        );
        cleared.retain(|&other| other != ix);
        let all = std::iter::once(&ix).chain(&cleared);
        let changes: Vec<Change> = all.map(|&ix| self.withdrawal(ix)).collect();
        self.record("removal of your label", &changes)?;
        Ok(Spread {
            labelled: 0,
            cleared: cleared.len(),
        })
    }

    fn withdrawal(&self, ix: ArticleIx) -> Change {
        Change::withdraw::<Label>(&self.article(ix).id)
    }
}
