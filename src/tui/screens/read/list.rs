//! The list of articles: which, in what order, and the one that is selected.

use ratatui::layout::Position;

use super::filter::Filter;
use crate::annotate::{Listing, Order, Ranking};
use crate::project::{ArticleIx, Shared, Snapshot};
use crate::tui::prelude::*;

#[derive(Default)]
pub struct List {
    pub cursor: Cursor,
    /// The order that the rows are in.
    pub order: Order,
    ranking: Live<Shared<Ranking>>,
    listing: Live<Listing>,
    /// An article to select at the next refresh.
    wanted: Option<ArticleIx>,
    /// The article that the queue last offered. It stays at the head of the unlabelled ones.
    offered: Option<ArticleIx>,
    /// The edition of the filter that the rows were for at the last refresh.
    edition: Option<u64>,
}

impl List {
    pub fn rows(&self) -> &[ArticleIx] {
        self.listing.get().map_or(&[], Listing::rows)
    }

    /// How many rows have a label.
    pub fn labelled(&self) -> usize {
        self.listing.get().map_or(0, Listing::labelled)
    }

    /// In a large project the rows come a moment after they are asked for.
    pub fn is_ready(&self, filter: &Filter) -> bool {
        self.edition == Some(filter.edition)
    }

    /// Whether being listed gives the detector's answer away. It asks the rows that are shown, which
    /// may still be those of an earlier filter.
    pub fn reveals_detector(&self) -> bool {
        self.listing
            .get()
            .is_some_and(|listing| listing.selection().query.reveals_detector())
    }

    /// Whether the rows that are on their way may select another article.
    pub fn may_move(&self, filter: &Filter) -> bool {
        !self.is_ready(filter) && self.wanted.is_none()
    }

    pub fn selected(&self) -> Option<ArticleIx> {
        self.wanted
            .or_else(|| self.rows().get(self.cursor.selected()?).copied())
    }

    pub fn select(&mut self, article: ArticleIx) {
        self.wanted = Some(article);
    }

    pub fn offer(&mut self, article: ArticleIx) {
        (self.wanted, self.offered) = (Some(article), Some(article));
    }

    pub fn start_over(&mut self) {
        *self = Self {
            ranking: std::mem::take(&mut self.ranking),
            ..Self::default()
        };
    }

    pub fn go(&mut self, movement: Move) -> Result<()> {
        self.cursor.go(movement);
        Ok(())
    }

    pub fn point(&mut self, pointer: Pointer, at: Position) -> bool {
        self.cursor.point(pointer, at)
    }

    /// The first article that the annotator has still to judge.
    pub fn head(&self, snapshot: &Snapshot) -> Option<ArticleIx> {
        self.listing.get()?.head(snapshot)
    }

    /// The first article below the selected one that passes `test`, going round at the end.
    pub fn next(&self, test: impl Fn(ArticleIx) -> bool) -> Option<ArticleIx> {
        let (above, below) = self.rows().split_at(self.cursor.selected()?);
        below[1..].iter().chain(above).copied().find(|&ix| test(ix))
    }

    pub fn refresh(&mut self, filter: &Filter, order: Order, cx: &mut Context) -> Result<()> {
        self.order = cx.session.order(order);
        let ranking = match &filter.chosen {
            Some(chosen) => Some(&chosen.articles),
            None => {
                self.ranking
                    .update(&self.order, &cx.project, &mut cx.jobs)?;
                self.ranking
                    .get()
                    .filter(|ranking| ranking.order() == self.order)
            }
        };
        let selection = ranking.map(|ranking| filter.selection(ranking, &cx.project));
        // Until the new order is ready, the old rows go on following the labels.
        let Some(selection) = selection.or_else(|| Some(self.listing.get()?.selection().clone()))
        else {
            return Ok(());
        };
        let selected = self.selected();
        let has_changed = self.listing.update(&selection, &cx.project, &mut cx.jobs)?;
        let Some(listing) = self
            .listing
            .get_mut()
            .filter(|_| has_changed || self.wanted.is_some())
        else {
            return Ok(());
        };
        // The article being read stays listed when a label or θ takes it out of the filter.
        let edition = Some(listing.selection().edition);
        let is_same_filter = std::mem::replace(&mut self.edition, edition) == edition;
        listing.hold(
            selected.filter(|_| is_same_filter || self.wanted.is_some()),
            self.offered,
        );
        let row = selected.and_then(|ix| listing.row_of(ix));
        self.cursor.set_len(listing.rows().len());
        self.cursor.select(row.unwrap_or(0));
        self.wanted.take_if(|_| row.is_some());
        Ok(())
    }
}
