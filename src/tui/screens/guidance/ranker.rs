//! The screen's slow half: it ranks guidelines for articles in the background, the wanted ones
//! first, and keeps the thresholds in step with the judgements.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::guidance::{self, Candidate, Echo, Feedback, Judgement, Matcher, Ranking};
use crate::project::ArticleIx;
use crate::tui::prelude::*;
use crate::vectors::WordVectors;
use crate::vectors::encoder::Encoder;

/// A job reports back this often, so that it can be turned to the article on screen.
const SHIFT: Duration = Duration::from_millis(100);
const MOST_IN_A_SHIFT: usize = 128;
/// Past this many, rankings that are neither wanted nor judged are dropped.
const MOST_KEPT: usize = 2000;

type Pair = (ArticleIx, String);

/// All of it is for one set of guidelines and one pipeline.
#[derive(Default)]
pub struct GuidelineRanker {
    pub guidelines: usize,
    pub rankings: BTreeMap<ArticleIx, Ranking>,
    pub feedback: Feedback,
    pub kappa: Option<f64>,
    /// Why nothing can be ranked.
    pub failure: Option<String>,
    matcher: Option<Arc<Mutex<Matcher>>>,
    opening: Option<Job<Matcher>>,
    ranking: Option<Job<Vec<(ArticleIx, Ranking)>>>,
    echoes: Latest<Pair, (Pair, Vec<Echo>)>,
    judged: Vec<ArticleIx>,
    /// The revisions of the judgements and the articles that all this is up to date with.
    seen: Option<(u64, u64)>,
}

impl GuidelineRanker {
    pub fn open(cx: &mut Context) -> Self {
        let (guidelines, pipeline) = (
            guidance::guidelines(&cx.project),
            guidance::pipeline(&cx.project),
        );
        let count = guidelines.len();
        let (snapshot, encoder) = (cx.project.snapshot(), cx.settings.encoder.clone());
        let vectors = cx
            .settings
            .patterns
            .vectors_path(&cx.project)
            .filter(|path| path.is_file() && pipeline.comparison.uses_word_vectors());
        let opening = (count > 0).then(|| {
            cx.jobs.spawn(move |progress| {
                let encoder = encoder.as_deref().map(Encoder::find).transpose()?;
                let mut resources = guidance::resources(&snapshot, encoder.flatten());
                if let Some(file) = vectors {
                    resources.word_vectors = Some(Arc::new(WordVectors::load(&file, progress)?));
                }
                Ok(Matcher::new(guidelines, pipeline, resources))
            })
        });
        Self {
            guidelines: count,
            opening,
            ..Self::default()
        }
    }

    /// Takes in what jobs have found and what people have judged. Returns whether the judgements
    /// changed.
    pub fn take_in(&mut self, cx: &Context) -> bool {
        let arrived = self.results().unwrap_or_else(|error| {
            self.failure = Some(format!("{error:#}"));
            false
        });
        let project = &cx.project;
        let now = Some((
            project.log().count::<Judgement>(),
            project.revision().articles,
        ));
        let changed = std::mem::replace(&mut self.seen, now) != now;
        if changed {
            self.feedback = guidance::votes_on_pairs(project);
            self.kappa = self.feedback.kappa();
            self.judged = self
                .feedback
                .judged_articles()
                .filter_map(|id| project.find(id))
                .collect();
            self.judged.sort_unstable();
            self.rankings
                .retain(|&ix, ranking| ranking.article.document.language == project.language(ix));
        }
        if changed || arrived {
            self.feedback
                .calibrate(self.judged.iter().filter_map(|ix| self.rankings.get(ix)));
        }
        changed
    }

    pub fn can_rank(&self) -> bool {
        self.guidelines > 0 && self.failure.is_none()
    }

    fn results(&mut self) -> Result<bool> {
        if let Some(matcher) = self.opening.as_ref().and_then(Job::finished) {
            self.opening = None;
            self.matcher = Some(Arc::new(Mutex::new(matcher?)));
        }
        let Some(rankings) = self.ranking.as_ref().and_then(Job::finished) else {
            return Ok(false);
        };
        self.ranking = None;
        self.rankings.extend(rankings?);
        Ok(true)
    }

    /// Starts on the first of `wanted`, then the judged articles, then the rest.
    pub fn work_on(&mut self, wanted: &[ArticleIx], cx: &mut Context) {
        let is_free = self.ranking.is_none() && self.failure.is_none();
        let (Some(matcher), Some((first, rest))) = (
            self.matcher.clone().filter(|_| is_free),
            wanted.split_first(),
        ) else {
            return;
        };
        if self.rankings.len() > MOST_KEPT + self.judged.len() {
            self.rankings
                .retain(|ix, _| wanted.contains(ix) || self.judged.binary_search(ix).is_ok());
        }
        let in_order = std::iter::once(first).chain(&self.judged).chain(rest);
        let missing =
            in_order.filter(|ix| !self.rankings.contains_key(ix) && cx.project.has_text(**ix));
        let mut documents = cx.project.documents(missing.take(MOST_IN_A_SHIFT).copied());
        if documents.remaining() == 0 {
            return;
        }
        self.ranking = Some(cx.jobs.spawn(move |progress| {
            let (start, mut found) = (Instant::now(), Vec::new());
            for (ix, document) in documents.next().transpose()?.into_iter().flatten() {
                let mut matcher = matcher.lock().unwrap_or_else(PoisonError::into_inner);
                found.extend(
                    matcher
                        .rank(vec![document], progress)?
                        .pop()
                        .map(|ranking| (ix, ranking)),
                );
                if start.elapsed() > SHIFT {
                    break;
                }
            }
            Ok(found)
        }));
    }

    pub fn find_echoes(
        &mut self,
        ix: ArticleIx,
        candidate: Candidate,
        cx: &mut Context,
    ) -> Result<()> {
        let (Some(matcher), Some(ranking)) = (&self.matcher, self.rankings.get(&ix)) else {
            return Ok(());
        };
        let pair = (ix, candidate.guideline.document.id.clone());
        let prepare = || {
            let (matcher, article, pair) = (matcher.clone(), ranking.article.clone(), pair.clone());
            move |progress: &_| {
                let mut matcher = matcher.lock().unwrap_or_else(PoisonError::into_inner);
                Ok((pair, matcher.echoes(&article, &candidate, progress)?))
            }
        };
        self.echoes
            .update(pair.clone(), &mut cx.jobs, prepare)
            .map(drop)
    }

    pub fn echoes(&self, ix: ArticleIx, candidate: &Candidate) -> &[Echo] {
        let found = self
            .echoes
            .get()
            .filter(|(pair, _)| pair.0 == ix && pair.1 == candidate.guideline.document.id);
        found.map_or(&[], |(_, echoes)| echoes)
    }
}
