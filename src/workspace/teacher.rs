//! Teaching one language's wording from labels, for a workspace or for a replay of one.

use anyhow::Result;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{Article, ArticleIx, Documents};
use crate::corpus::Groups;
use crate::detect::Detector;
use crate::detect::learned::{Example, FOLDS, Filter, Wording};
use crate::progress::Progress;
use crate::store::IdHash;

/// Of each verdict. Beyond that a sample stands for the rest, which bounds time and memory.
const MOST_LESSONS: usize = 1000;

pub(super) struct Teacher<'a> {
    /// Every article of the study, in order.
    all: &'a Documents,
    detector: &'a Detector,
    filter: &'a Filter,
    groups: &'a Groups,
}

impl<'a> Teacher<'a> {
    pub fn new(
        all: &'a Documents,
        detector: &'a Detector,
        filter: &'a Filter,
        groups: &'a Groups,
    ) -> Self {
        Self {
            all,
            detector,
            filter,
            groups,
        }
    }

    /// The log-odds that the wording of each of `articles` adds, by a model that saw neither its
    /// label nor a near-duplicate's.
    pub fn teach(
        &self,
        labels: &[(ArticleIx, bool)],
        articles: &[ArticleIx],
        progress: &Progress,
    ) -> Result<Vec<(ArticleIx, f32)>> {
        if labels.is_empty() {
            return Ok(articles.iter().map(|&ix| (ix, 0.0)).collect());
        }
        let mut folds = FxHashMap::default();
        for (ix, _) in labels {
            let leader = self.groups.leader(ix.index());
            folds
                .entry(leader)
                .or_insert_with(|| self.fold_of_group(leader));
        }
        let fold = |ix: ArticleIx| folds.get(&self.groups.leader(ix.index())).copied();

        let mut lessons = Vec::new();
        for relevant in [true, false] {
            let (chosen, weight) = self.sample(labels, relevant);
            for batch in self.documents(&chosen) {
                progress.check()?;
                for (ix, document) in batch? {
                    let weighing = self.detector.weighing(&document);
                    let log_odds =
                        std::array::from_fn(|fold| self.filter.log_odds_in(Some(fold), &weighing));
                    let fold = fold(ix).expect("every labelled group has a fold");
                    lessons.push(Example::new(
                        &document.text,
                        relevant,
                        weight,
                        fold,
                        log_odds,
                    ));
                }
            }
        }
        let wording = Wording::fit(lessons, progress)?;

        let mut taught = Vec::with_capacity(articles.len());
        for batch in self.documents(articles) {
            progress.check()?;
            let scored = batch?
                .into_iter()
                .map(|(ix, one)| (ix, wording.log_odds(&one.text, fold(ix))));
            taught.extend(scored);
        }
        Ok(taught)
    }

    /// The filter's own fold where it has one, so that neither model has seen the group. It never
    /// depends on labels, so a new label moves no article to another fold.
    fn fold_of_group(&self, leader: usize) -> usize {
        let members = std::iter::once(leader).chain(self.groups.copies(leader));
        let mut members: Vec<&Article> = members.map(|member| self.article(member)).collect();
        // The order of the file differs between copies, so it must not decide.
        members.sort_by_key(|member| &member.id);
        let known = (members.iter()).find_map(|member| self.filter.fold_of(&member.sketch));
        known.unwrap_or_else(|| (xxh3_64(members[0].id.as_bytes()) % FOLDS as u64) as usize)
    }

    /// The articles with this verdict that are learnt from, and how many each stands for.
    fn sample(&self, labels: &[(ArticleIx, bool)], verdict: bool) -> (Vec<ArticleIx>, f32) {
        let alike = labels.iter().filter(|(_, relevant)| *relevant == verdict);
        let mut chosen: Vec<ArticleIx> = alike.map(|&(ix, _)| ix).collect();
        let weight = chosen.len().max(MOST_LESSONS) as f32 / MOST_LESSONS as f32;
        chosen.sort_by_cached_key(|ix| IdHash::of(&self.article(ix.index()).id));
        chosen.truncate(MOST_LESSONS);
        (chosen, weight)
    }

    fn article(&self, index: usize) -> &Article {
        &self.all.rest.as_slice()[index].1
    }

    fn documents(&self, which: &[ArticleIx]) -> Documents {
        let all = self.all.rest.as_slice();
        let wanted: Vec<_> = which.iter().map(|ix| all[ix.index()].clone()).collect();
        Documents {
            workspace: self.all.workspace.clone(),
            rest: wanted.into_iter(),
        }
    }
}
