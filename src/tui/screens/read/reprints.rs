//! The reprints of the open article.

use crate::annotate;
use crate::project::ArticleIx;
use crate::tui::prelude::*;

/// In a large project, an article with more near-duplicates than this is compared by a job.
const MOST_AT_ONCE: usize = 3;

/// It is empty until they are known, so a first verdict never reaches copies that the screen has not named.
#[derive(Default)]
pub struct Reprints {
    found: Vec<ArticleIx>,
    /// The article, the revision of the articles, and how many of them had been grouped.
    sought: Option<(ArticleIx, u64, usize)>,
    job: Option<Job<Vec<ArticleIx>>>,
}

impl Reprints {
    pub fn get(&self) -> &[ArticleIx] {
        &self.found
    }

    /// Finds them now, if a job has not done so yet.
    pub fn finish(&mut self, ix: ArticleIx, cx: &Context) -> Result<()> {
        if self.sought.is_none() || self.job.take().is_some() {
            self.found = annotate::reprints(&cx.project, ix)?;
        }
        Ok(())
    }

    pub fn refresh(&mut self, ix: ArticleIx, cx: &mut Context) -> Result<()> {
        let project = &cx.project;
        let sought = Some((ix, project.revision().articles, project.groups().len()));
        if self.sought != sought {
            *self = Self::default();
            if project.is_small()
                || project
                    .groups()
                    .copies(ix.index())
                    .nth(MOST_AT_ONCE)
                    .is_none()
            {
                self.sought = sought;
                self.found = annotate::reprints(project, ix)?;
            } else if !cx.jobs.postpones() {
                let snapshot = project.snapshot();
                self.sought = sought;
                self.job = Some(cx.jobs.spawn(move |_| annotate::reprints(&snapshot, ix)));
            }
        }
        if let Some(found) = self.job.as_ref().and_then(Job::finished) {
            self.job = None;
            self.found = found?;
        }
        Ok(())
    }
}
