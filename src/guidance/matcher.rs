//! Ranks a set of guidelines for each article.
//!
//! Weights are learned from the guidelines alone, so a pair scores the same whatever other
//! articles there are, and a corpus of any size can stream past.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::space::{Embedding, Excerpt, Space};
use super::{Comparison, Digest, Guideline, Pipeline, Resources, Subject, languages};
use crate::corpus::Document;
use crate::progress::Progress;

/// A guideline that could be compared with an article.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub guideline: Arc<Digest>,
    pub comparison: Comparison,
    pub score: f64,
    pub same_disease: bool,
}

#[derive(Clone, Debug)]
pub struct Ranking {
    pub article: Digest,
    /// Best first, but those in the article's language before those that the encoder had to
    /// reach: the two kinds of score are on different scales.
    pub candidates: Vec<Candidate>,
    /// How many guidelines were set aside as being about another disease.
    pub other_disease: usize,
    /// How many got no score, being in another language with no encoder at hand.
    pub other_language: usize,
}

/// A sentence of an article and the sentence of a guideline that answers it, as byte ranges.
#[derive(Clone, Debug, PartialEq)]
pub struct Echo {
    pub article: Range<usize>,
    pub guideline: Range<usize>,
    pub score: f64,
}

pub struct Matcher {
    pipeline: Pipeline,
    resources: Resources,
    guidelines: Vec<Arc<Digest>>,
    /// Each space that has been needed so far, with the guidelines in it.
    spaces: BTreeMap<Comparison, (Space, Vec<Embedding>)>,
}

/// What becomes of one guideline for one article.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    Compare(Comparison),
    OtherDisease,
    OtherLanguage,
}

impl Matcher {
    pub fn new(guidelines: Vec<Guideline>, pipeline: Pipeline, resources: Resources) -> Self {
        let mut digests = Digest::all(guidelines, pipeline, &resources);
        let mut collections = BTreeMap::<_, Vec<&mut Digest>>::new();
        for digest in &mut digests {
            collections
                .entry(digest.document.source.clone())
                .or_default()
                .push(digest);
        }
        for collection in collections.into_values() {
            if let Some(shared) = Subject::of_collection(collection.iter().map(|it| &it.subject)) {
                let unnamed = collection
                    .into_iter()
                    .filter(|it| it.subject.diseases().is_empty());
                unnamed.for_each(|digest| digest.subject = shared.clone());
            }
        }
        let guidelines = digests.into_iter().map(Arc::new).collect();
        Self {
            pipeline,
            resources,
            guidelines,
            spaces: BTreeMap::new(),
        }
    }

    pub fn rank(&mut self, articles: Vec<Document>, progress: &Progress) -> Result<Vec<Ranking>> {
        progress.check()?;
        let articles = Digest::all(articles, self.pipeline, &self.resources);
        let routes: Vec<Vec<Route>> = articles
            .par_iter()
            .map(|article| self.routes(article))
            .collect();
        let mut candidates = vec![Vec::new(); articles.len()];
        let mut comparisons = vec![self.pipeline.comparison, Comparison::Encoder];
        comparisons.dedup();
        for comparison in comparisons {
            let route = Route::Compare(comparison);
            let taking: Vec<usize> = (0..articles.len())
                .filter(|&at| routes[at].contains(&route))
                .collect();
            if taking.is_empty() {
                continue;
            }
            self.prepare(comparison, progress)?;
            let (space, guidelines) = &self.spaces[&comparison];
            let excerpts: Vec<_> = taking.iter().map(|&at| articles[at].excerpt()).collect();
            let embedded = space.embed(&excerpts, progress)?;
            let rank = |(&at, article): (&usize, &Embedding)| {
                let candidate = |nth: usize| Candidate {
                    guideline: self.guidelines[nth].clone(),
                    comparison,
                    same_disease: articles[at]
                        .subject
                        .shares_with(&self.guidelines[nth].subject),
                    score: comparison.score(article, &guidelines[nth]),
                };
                let mut found: Vec<_> = (0..guidelines.len())
                    .filter(|&nth| routes[at][nth] == route)
                    .map(candidate)
                    .collect();
                found.sort_by(|a, b| b.score.total_cmp(&a.score));
                (at, found)
            };
            for (at, found) in taking
                .par_iter()
                .zip(&embedded)
                .map(rank)
                .collect::<Vec<_>>()
            {
                candidates[at].extend(found);
            }
        }
        let ranking = |((article, candidates), routes): (_, Vec<Route>)| {
            let count = |wanted| routes.iter().filter(|&&route| route == wanted).count();
            Ranking {
                article,
                candidates,
                other_disease: count(Route::OtherDisease),
                other_language: count(Route::OtherLanguage),
            }
        };
        Ok(articles
            .into_iter()
            .zip(candidates)
            .zip(routes)
            .map(ranking)
            .collect())
    }

    /// The closest pairs of sentences from the two summaries, best first. No sentence is in two.
    pub fn echoes(
        &mut self,
        article: &Digest,
        candidate: &Candidate,
        progress: &Progress,
    ) -> Result<Vec<Echo>> {
        const MOST_ECHOES: usize = 3;
        const MOST_SENTENCES: usize = 100;
        let Candidate {
            guideline,
            comparison,
            ..
        } = candidate;
        self.prepare(*comparison, progress)?;
        let embed = |digest: &Digest| {
            let sentences: Vec<Excerpt> = digest
                .excerpt()
                .each_sentence()
                .take(MOST_SENTENCES)
                .collect();
            self.spaces[comparison].0.embed(&sentences, progress)
        };
        let (ours, theirs) = (embed(article)?, embed(guideline)?);
        let mut all = Vec::new();
        for (ours, article) in ours.iter().zip(&article.summary) {
            all.extend(
                theirs
                    .iter()
                    .zip(&guideline.summary)
                    .map(|(theirs, guideline)| Echo {
                        article: article.clone(),
                        guideline: guideline.clone(),
                        score: comparison.score(ours, theirs),
                    }),
            );
        }
        all.sort_by(|a, b| b.score.total_cmp(&a.score));
        // A pair far below the best shares a stray word or two, and explains nothing.
        let least = all.first().map_or(0.0, |best| best.score / 2.0).max(0.0);
        let mut echoes: Vec<Echo> = Vec::new();
        for echo in all.into_iter().take_while(|echo| echo.score > least) {
            let is_apart =
                |other: &Echo| other.article != echo.article && other.guideline != echo.guideline;
            if echoes.len() < MOST_ECHOES && echoes.iter().all(is_apart) {
                echoes.push(echo);
            }
        }
        Ok(echoes)
    }

    fn routes(&self, article: &Digest) -> Vec<Route> {
        let route = |guideline: &Arc<Digest>| {
            if !article.subject.agrees_with(&guideline.subject) {
                Route::OtherDisease
            } else if self.pipeline.comparison == Comparison::Encoder
                || !languages::differ(&article.document, &guideline.document)
            {
                Route::Compare(self.pipeline.comparison)
            } else if self.resources.encoder.is_some() {
                Route::Compare(Comparison::Encoder)
            } else {
                Route::OtherLanguage
            }
        };
        self.guidelines.iter().map(route).collect()
    }

    fn prepare(&mut self, comparison: Comparison, progress: &Progress) -> Result<()> {
        if let Entry::Vacant(slot) = self.spaces.entry(comparison) {
            let excerpts: Vec<_> = self
                .guidelines
                .iter()
                .map(|guideline| guideline.excerpt())
                .collect();
            let space = Space::fit(comparison, &self.resources, &excerpts)?;
            let embedded = space.embed(&excerpts, progress)?;
            slot.insert((space, embedded));
        }
        Ok(())
    }
}
