//! Which articles were there at the same random draws. [`Cohort`] says why that matters.

use rustc_hash::FxHashMap;

use super::{ArticleIx, Entry};
use crate::store::{Cohort, IdHash};

/// It is the same for articles that are in the same cohorts, and 0 for those that are in none.
pub(super) type Membership = u64;

#[derive(Default)]
pub(super) struct Cohorts {
    /// Each article's, in file order.
    ids: Vec<IdHash>,
    of_article: Vec<Membership>,
    /// It also holds the members that have not yet arrived.
    of_id: FxHashMap<IdHash, Membership>,
}

impl Cohorts {
    pub fn add_article(&mut self, id: &str) {
        let id = IdHash::of(id);
        self.ids.push(id);
        self.of_article
            .push(self.of_id.get(&id).copied().unwrap_or(0));
    }

    pub fn add(&mut self, entry: &Entry) {
        for member in entry.fact::<Cohort>().iter().flat_map(Cohort::members) {
            *self.of_id.entry(member).or_default() ^= entry.uid as u64;
        }
        let membership = |id| self.of_id.get(id).copied().unwrap_or(0);
        self.of_article = self.ids.iter().map(membership).collect();
    }

    pub fn of(&self, ix: ArticleIx) -> Membership {
        self.of_article[ix.index()]
    }

    /// The entry that makes a cohort of the articles that are in none, if there are any.
    pub fn entry_for_the_rest(&self) -> Option<Entry> {
        let all = self.ids.iter().zip(&self.of_article);
        Cohort::entry(all.filter(|(_, of)| **of == 0).map(|(&id, _)| id))
    }

    /// For an export: a small number for each of `articles`, the same for those that are in the
    /// same cohorts. The first article's is 0.
    pub fn numbered(&self, articles: &[ArticleIx]) -> Vec<usize> {
        let mut numbers = FxHashMap::default();
        let number = |&ix: &ArticleIx| {
            let next = numbers.len();
            *numbers.entry(self.of(ix)).or_insert(next)
        };
        articles.iter().map(number).collect()
    }
}
