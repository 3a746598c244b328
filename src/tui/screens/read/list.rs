//! The list of articles: which, in what order, and the one that is selected.

use ratatui::layout::Position;

use super::filter::Filter;
use crate::tui::prelude::*;
use crate::workspace::{ArticleIx, Order, Revision};

#[derive(Default)]
pub struct List {
    pub rows: Vec<ArticleIx>,
    pub cursor: Cursor,
    /// The order that the rows are in.
    pub order: Order,
    /// How many rows have a label.
    pub labelled: usize,
    /// An article to select at the next refresh.
    wanted: Option<ArticleIx>,
    /// The article that the queue last offered. It stays at the head of the unlabelled ones.
    offered: Option<ArticleIx>,
    /// Every article, in the order and for the revision beside it.
    ranking: (Vec<ArticleIx>, Option<(Order, Revision)>),
    built: Option<(u64, u64, Order, Revision)>,
}

impl List {
    pub fn selected(&self) -> Option<ArticleIx> {
        self.wanted
            .or_else(|| self.rows.get(self.cursor.selected()?).copied())
    }

    pub fn select(&mut self, article: ArticleIx) {
        self.wanted = Some(article);
    }

    pub fn offer(&mut self, article: ArticleIx) {
        (self.wanted, self.offered) = (Some(article), Some(article));
    }

    pub fn start_over(&mut self) {
        *self = Self::default();
    }

    pub fn go(&mut self, movement: Move) -> Result<()> {
        self.cursor.go(movement);
        Ok(())
    }

    pub fn point(&mut self, pointer: Pointer, at: Position) -> bool {
        self.cursor.point(pointer, at)
    }

    /// The first article below the selected one that passes `test`, going round at the end.
    pub fn next(&self, test: impl Fn(ArticleIx) -> bool) -> Option<ArticleIx> {
        let (above, below) = self.rows.split_at(self.cursor.selected()?);
        below[1..].iter().chain(above).copied().find(|&ix| test(ix))
    }

    pub fn refresh(&mut self, filter: &Filter, order: Order, cx: &Context) {
        let (study, order) = (&cx.study, cx.exposure.order(order));
        self.order = order;
        let key = (filter.asked, filter.answered, order, study.revision());
        if self.built == Some(key) && self.wanted.is_none() {
            return;
        }
        let selected = self.selected();
        // The article being read stays listed when a label or θ takes it out of the filter.
        let is_same_filter = self.built.is_some_and(|(asked, ..)| asked == filter.asked);
        let kept = selected.filter(|_| is_same_filter || self.wanted.is_some());
        let listed = |&ix: &ArticleIx| Some(ix) == kept || filter.admits(study, ix);
        self.rows = match &filter.chosen {
            Some(chosen) => chosen.articles.iter().copied().filter(listed).collect(),
            None => {
                // Only under a method with no priority does θ decide what is uncertain.
                let thetas = if order == Order::Uncertain {
                    key.3.thetas
                } else {
                    0
                };
                let made_for = Some((
                    order,
                    Revision {
                        thetas,
                        labels: 0,
                        ..key.3
                    },
                ));
                if self.ranking.1 != made_for {
                    self.ranking = (study.ranking(order), made_for);
                }
                let mut rows = study.queue(order, &self.ranking.0);
                if !filter.is_empty() {
                    rows.retain(listed);
                }
                rows
            }
        };
        if order != Order::File && filter.chosen.is_none() {
            let done = self
                .rows
                .partition_point(|&ix| study.own_label(ix).is_some());
            let waiting = &mut self.rows[done..];
            if let Some(at) = waiting.iter().position(|&ix| Some(ix) == self.offered) {
                waiting[..=at].rotate_right(1);
            }
        }
        if let Some(kept) = kept.filter(|kept| !self.rows.contains(kept)) {
            self.rows.insert(0, kept);
        }
        self.labelled = self
            .rows
            .iter()
            .filter(|&&ix| !study.labels(ix).is_empty())
            .count();
        self.cursor.set_len(self.rows.len());
        self.cursor.select(
            self.rows
                .iter()
                .position(|&ix| Some(ix) == selected)
                .unwrap_or(0),
        );
        (self.built, self.wanted) = (Some(key), None);
    }
}
