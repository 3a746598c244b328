//! Judging a pair, and finding the next.

use super::Guidance;
use crate::guidance;
use crate::project::ArticleIx;
use crate::tui::prelude::*;

pub struct Judged {
    article: ArticleIx,
    guideline: String,
    related: Option<bool>,
}

impl Guidance {
    pub(super) fn judge(&mut self, related: Option<bool>, cx: &mut Context) -> Result<()> {
        anyhow::ensure!(
            self.seeking.is_none(),
            "still looking for the next pair; an arrow key stops that"
        );
        let (Some(article), Some(candidate)) = (self.article(), self.candidate()) else {
            anyhow::bail!("no guideline is shown, so there is no pair to judge");
        };
        let guideline = candidate.guideline.document.id.clone();
        let id = cx.project.article(article).id().to_owned();
        guidance::judge_pair(&mut cx.project, &id, &guideline, related)?;
        self.trail.push(Judged {
            article,
            guideline,
            related,
        });
        match related {
            Some(_) => self.next_pair(cx),
            None => Ok(()),
        }
    }

    pub(super) fn next_pair(&mut self, _: &mut Context) -> Result<()> {
        self.seeking = self.articles.selected();
        Ok(())
    }

    /// Goes on to the next listed pair that the annotator has not judged, as far as the rankings
    /// reach. The screen stays where it is until one is found.
    pub(super) fn seek(&mut self, cx: &mut Context) {
        while let Some(row) = self.seeking {
            let Some(&ix) = self.rows.get(row).filter(|_| self.ranker.can_rank()) else {
                self.seeking = None;
                return cx.say("No pair is left to judge below this one.");
            };
            let Some(ranking) = self.ranker.rankings.get(&ix) else {
                return;
            };
            // On the article in view, only what comes after the guideline in view is next.
            let passed = self
                .candidate()
                .filter(|_| self.article() == Some(ix))
                .and_then(|shown| {
                    ranking.candidates.iter().position(|candidate| {
                        candidate.guideline.document.id == shown.guideline.document.id
                    })
                });
            let rest = ranking
                .candidates
                .iter()
                .skip(passed.map_or(0, |at| at + 1));
            let mut ids = rest
                .filter(|candidate| self.is_listed(ranking, candidate))
                .map(|candidate| &candidate.guideline.document.id);
            let found = ids
                .find(|id| {
                    guidance::own_judgement(&cx.project, &ranking.article.document.id, id).is_none()
                })
                .cloned();
            self.seeking = found.is_none().then_some(row + 1);
            found
                .into_iter()
                .for_each(|guideline| self.show(ix, guideline));
        }
    }

    /// Returns to the last pair that was judged here, if that judgement has been taken back.
    pub(super) fn follow_undo(&mut self, cx: &Context) {
        let is_undone = |last: &mut Judged| {
            guidance::own_judgement(
                &cx.project,
                cx.project.article(last.article).id(),
                &last.guideline,
            ) != last.related
        };
        while let Some(last) = self.trail.pop_if(is_undone) {
            self.seeking = None;
            self.show(last.article, last.guideline);
        }
    }

    fn show(&mut self, article: ArticleIx, guideline: String) {
        if let Ok(row) = self.rows.binary_search(&article) {
            self.articles.select(row);
            (self.pair, self.scrolls) = (Some((article, Some(guideline))), Default::default());
        }
    }
}
