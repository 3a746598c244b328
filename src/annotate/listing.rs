//! The queue as the annotator sees it: the articles that pass a query, in order.
//!
//! First come the annotator's own labels in the order in which they were given, then the articles
//! that nobody has labelled, then those that only others have. In file order nothing moves. The rows
//! are always sorted by [`Listing::position`], so a label finds and moves its own row alone.

use chrono::{DateTime, Utc};

use super::{Order, Ranking, awaits_verdict};
use crate::project::{ArticleIx, Delta, Shared, Snapshot, View};
use crate::search::Query;

/// Which articles to list.
#[derive(Clone, PartialEq)]
pub struct Selection {
    pub ranking: Shared<Ranking>,
    pub query: Query,
    /// For each article, whether it is known to hold the query's text.
    pub hits: Shared<Vec<bool>>,
    /// Anything else that calls for a new listing when it changes, as a count of such changes.
    pub edition: u64,
    /// What [`Query::answers_revision`] gives.
    pub answers: u64,
}

pub struct Listing {
    selection: Selection,
    /// The state that the rows are sorted for.
    snapshot: Snapshot,
    rows: Vec<ArticleIx>,
    labelled: usize,
    /// An article that is listed whether or not it is selected.
    kept: Option<ArticleIx>,
    /// An article that stands first among those that the annotator has not labelled.
    pinned: Option<ArticleIx>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    Unranked,
    Done(Option<DateTime<Utc>>, ArticleIx),
    Pinned,
    Waiting(u32),
    DoneByOthers(u32),
}

impl Listing {
    pub fn rows(&self) -> &[ArticleIx] {
        &self.rows
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// How many rows have anyone's label.
    pub fn labelled(&self) -> usize {
        self.labelled
    }

    pub fn row_of(&self, ix: ArticleIx) -> Option<usize> {
        self.search(ix).ok().filter(|&row| self.rows[row] == ix)
    }

    /// The first article that the annotator has still to judge in `now`.
    pub fn head(&self, now: &Snapshot) -> Option<ArticleIx> {
        let done = self
            .rows
            .partition_point(|&ix| self.position(ix) < Position::Pinned);
        self.rows[done..]
            .iter()
            .copied()
            .find(|&ix| awaits_verdict(now, ix))
    }

    /// Lists `kept` even if the query leaves it out, and moves `pinned` to the head of the queue.
    /// The articles that were held before return to their own places.
    pub fn hold(&mut self, kept: Option<ArticleIx>, pinned: Option<ArticleIx>) {
        let kept = kept.filter(|ix| ix.index() < self.snapshot.len());
        let pinned = pinned.filter(|ix| ix.index() < self.snapshot.len());
        if (kept, pinned) != (self.kept, self.pinned) {
            let mut moved =
                Vec::from_iter([kept, pinned, self.kept, self.pinned].into_iter().flatten());
            moved.sort_unstable();
            moved.dedup();
            self.relist(moved, |listing| {
                (listing.kept, listing.pinned) = (kept, pinned)
            });
        }
    }

    fn position(&self, ix: ArticleIx) -> Position {
        let ranking = &self.selection.ranking;
        let Some(place) = ranking.place(ix) else {
            return Position::Unranked;
        };
        match self.snapshot.own_label(ix) {
            _ if ranking.order() == Order::File => Position::Waiting(place),
            Some(label) => Position::Done(label.at, ix),
            None if self.pinned == Some(ix) => Position::Pinned,
            None if self.snapshot.is_labelled(ix) => Position::DoneByOthers(place),
            None => Position::Waiting(place),
        }
    }

    fn search(&self, ix: ArticleIx) -> Result<usize, usize> {
        match ix.index() < self.snapshot.len() {
            true => self
                .rows
                .binary_search_by_key(&self.position(ix), |&row| self.position(row)),
            false => Err(0),
        }
    }

    fn is_selected(&self, ix: ArticleIx) -> bool {
        let Selection { query, hits, .. } = &self.selection;
        (query.text.is_empty() || hits.get(ix.index()) == Some(&true))
            && query.admits(&self.snapshot, ix)
    }

    /// Takes these articles out, makes the `change` that affects them, and puts back those that belong.
    fn relist(&mut self, mut articles: Vec<ArticleIx>, change: impl FnOnce(&mut Self)) {
        let mut old: Vec<usize> = articles.iter().filter_map(|&ix| self.row_of(ix)).collect();
        old.sort_unstable();
        self.labelled -= old
            .iter()
            .filter(|&&row| self.snapshot.is_labelled(self.rows[row]))
            .count();
        remove_all(&mut self.rows, &old);
        change(self);
        let is_ranked = |ix| self.selection.ranking.place(ix).is_some();
        articles.retain(|&ix| self.kept == Some(ix) || (is_ranked(ix) && self.is_selected(ix)));
        articles.sort_by_key(|&ix| self.position(ix));
        self.labelled += articles
            .iter()
            .filter(|&&ix| self.snapshot.is_labelled(ix))
            .count();
        let row = |ix| (self.search(ix).unwrap_or_else(|row| row), ix);
        let new: Vec<_> = articles.into_iter().map(row).collect();
        insert_all(&mut self.rows, &new);
    }
}

impl View for Listing {
    type Key = Selection;

    fn build(snapshot: &Snapshot, selection: &Selection) -> Self {
        let mut listing = Self {
            selection: selection.clone(),
            snapshot: snapshot.clone(),
            rows: Vec::new(),
            labelled: 0,
            kept: None,
            pinned: None,
        };
        let is_fixed = selection.ranking.order() == Order::File;
        let (mut waiting, mut moved) = (Vec::new(), Vec::new());
        for &ix in selection.ranking.articles() {
            if listing.is_selected(ix) {
                let is_labelled = snapshot.is_labelled(ix);
                listing.labelled += usize::from(is_labelled);
                match is_labelled && !is_fixed {
                    true => moved.push((listing.position(ix), ix)),
                    false => waiting.push(ix),
                }
            }
        }
        moved.sort_unstable();
        let (done, others) =
            moved.split_at(moved.partition_point(|(at, _)| *at < Position::Pinned));
        let [done, others] = [done, others].map(|part| part.iter().map(|&(_, ix)| ix));
        listing.rows = done.chain(waiting).chain(others).collect();
        listing
    }

    fn is_quick(_: &Snapshot, selection: &Selection) -> bool {
        selection.ranking.articles().len() <= Snapshot::SMALL
    }

    fn update(&mut self, delta: &Delta) -> bool {
        let holds = delta.before.annotator() == delta.after.annotator();
        let Some(relabelled) = delta.relabelled().filter(|_| holds) else {
            return false;
        };
        self.relist(relabelled, |listing| listing.snapshot = delta.after.clone());
        // A corrected language can change what the query admits.
        delta.has_same_articles() || self.selection.query == Query::default()
    }
}

/// Removes the values at `rows`, which are in rising order, and moves each other value once at most.
fn remove_all(values: &mut Vec<ArticleIx>, rows: &[usize]) {
    for (removed, &row) in rows.iter().enumerate() {
        let end = rows.get(removed + 1).copied().unwrap_or(values.len());
        values.copy_within(row + 1..end, row - removed);
    }
    values.truncate(values.len() - rows.len());
}

/// Inserts each value before the one that is now at its row. The rows are in rising order.
fn insert_all(values: &mut Vec<ArticleIx>, new: &[(usize, ArticleIx)]) {
    let mut end = values.len();
    values.extend(new.iter().map(|&(_, value)| value));
    for (earlier, &(row, value)) in new.iter().enumerate().rev() {
        values.copy_within(row..end, row + earlier + 1);
        (values[row + earlier], end) = (value, row);
    }
}
