//! Which articles were there at the same random draws. [`Cohort`] says why that matters.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ArticleIx;
use super::catalogue::Catalogue;
use super::column::Column;
use crate::store::{Cohort, Entry, IdHash};

/// It is the same for articles that are in the same cohorts, and 0 for those that are in none.
pub type Membership = u32;

#[derive(Clone, Default)]
pub struct Cohorts {
    pub memberships: Column<Membership>,
    /// How many articles are in a cohort.
    members: usize,
    /// The members that are not in the catalogue, and may yet arrive.
    absent: Arc<FxHashMap<IdHash, Membership>>,
}

impl Cohorts {
    /// Takes in the articles that the catalogue has gained.
    pub fn extend(&mut self, catalogue: &Catalogue) {
        let new = (self.memberships.len()..catalogue.ids.len()).map(ArticleIx::new);
        let new = new.map(|ix| self.absent.get(&catalogue.ids[ix]).copied().unwrap_or(0));
        (self.memberships).extend(new.inspect(|&of| self.members += usize::from(of != 0)));
    }

    pub fn add(&mut self, entry: &Entry, catalogue: &Catalogue) {
        let mark = entry.uid as Membership | 1;
        let mut memberships: Vec<Membership> = self.memberships.iter().copied().collect();
        for member in entry.fact::<Cohort>().iter().flat_map(Cohort::members) {
            let membership = match catalogue.find_by_hash(member) {
                Some(ix) => &mut memberships[ix.index()],
                None => Arc::make_mut(&mut self.absent).entry(member).or_default(),
            };
            // A sum does not depend on the order in which the cohorts arrive.
            *membership = membership.wrapping_add(mark);
        }
        self.members = memberships.iter().filter(|&&of| of != 0).count();
        self.memberships = Column::default();
        self.memberships.extend(memberships);
    }

    /// The entry that makes a cohort of the articles that are in none, if there are any.
    pub fn entry_for_the_rest(&self, catalogue: &Catalogue) -> Option<Entry> {
        (self.members < self.memberships.len()).then_some(())?;
        let all = catalogue.ids.iter().zip(self.memberships.iter());
        Cohort::entry(all.filter(|(_, of)| **of == 0).map(|(&id, _)| id))
    }
}
