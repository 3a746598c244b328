//! A study as it stands at one moment, for jobs that analyse its errors.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::{Article, ArticleIx, Documents, Study};
use crate::corpus::{Document, Groups, Label, Language};
use crate::detect::explain::{Expected, Explainer, Explanation};
use crate::detect::{Cutoff, Detector, Score, Theta};
use crate::lexicon::Lexicons;
use crate::measure::Gold;
use crate::progress::Progress;

#[derive(Clone)]
pub struct Casebook {
    pub(super) all: Arc<Documents>,
    scores: Arc<[Option<Score>]>,
    relevance: Vec<Option<bool>>,
    /// The labels that name an event, as they were written: an edit may change what they mean.
    pub(super) written: Arc<FxHashMap<ArticleIx, Vec<Label>>>,
    pub(super) detector: Arc<Detector>,
    thetas: BTreeMap<Language, Theta>,
    cutoff: Cutoff,
    wording: Vec<f32>,
    /// The languages whose wording has been learnt from their labels.
    pub(super) taught: Vec<Language>,
    pub(super) groups: Arc<Groups>,
}

impl Gold {
    pub fn expected(&self) -> Expected<'_> {
        Expected {
            relevant: self.is_relevant(),
            events: self.events(),
        }
    }
}

impl Study {
    pub fn casebook(&self) -> Casebook {
        let has_events = |&ix: &ArticleIx| self.labels(ix).iter().any(|one| !one.events.is_empty());
        let written = |ix| (ix, self.written_labels(ix));
        let theta = |&language: &Language| (language, self.theta(language));
        Casebook {
            all: Arc::new(self.documents(self.all())),
            scores: self.all().map(|ix| self.score(ix).copied()).collect(),
            relevance: self.all().map(|ix| self.relevance(ix)).collect(),
            written: Arc::new(self.all().filter(has_events).map(written).collect()),
            detector: self.detector().clone(),
            thetas: self.languages().keys().map(theta).collect(),
            cutoff: self.cutoff(),
            wording: self.all().map(|ix| self.wording(ix)).collect(),
            taught: self.knowledge.sources.keys().copied().collect(),
            groups: self.knowledge.groups.clone(),
        }
    }

    /// Needs no score, so it can be asked at any time. `document` is that of `ix`.
    pub fn explain(&self, ix: ArticleIx, document: &Document) -> Explanation {
        let case = Explainer {
            document,
            expected: self.gold(ix).expected(),
            detector: self.detector(),
            theta: self.theta(document.language),
            cutoff: self.cutoff(),
            wording: self.wording(ix),
        };
        case.explain()
    }
}

impl Casebook {
    /// For a study in which nothing but θ has moved.
    pub fn at_thetas_of(&self, study: &Study) -> Self {
        let mut moved = self.clone();
        for (&language, theta) in &mut moved.thetas {
            *theta = study.theta(language);
        }
        moved
    }

    pub(super) fn articles(&self) -> impl Iterator<Item = (ArticleIx, &Article)> {
        self.all
            .rest
            .as_slice()
            .iter()
            .map(|(ix, one)| (*ix, &**one))
    }

    pub(super) fn in_language(&self, language: Language) -> impl Iterator<Item = ArticleIx> {
        (self.articles())
            .filter_map(move |(ix, one)| (one.about.language == language).then_some(ix))
    }

    pub(super) fn language(&self, ix: ArticleIx) -> Language {
        self.all.rest.as_slice()[ix.index()].1.about.language
    }

    pub(super) fn score(&self, ix: ArticleIx) -> Option<&Score> {
        self.scores[ix.index()].as_ref()
    }

    pub(super) fn is_relevant(&self, ix: ArticleIx) -> Option<bool> {
        self.relevance[ix.index()]
    }

    pub(super) fn thresholds(&self, ix: ArticleIx) -> (Theta, Cutoff) {
        (self.thetas[&self.language(ix)], self.cutoff)
    }

    pub(super) fn wording(&self, ix: ArticleIx) -> f32 {
        self.wording[ix.index()]
    }

    /// What the labels come to when their words are read by these lexicons.
    pub(super) fn gold(&self, ix: ArticleIx, lexicons: &Lexicons) -> Gold {
        match self.is_relevant(ix) {
            None => Gold::Unlabelled,
            Some(false) => Gold::Irrelevant,
            Some(true) if !self.written.contains_key(&ix) => Gold::Relevant(Vec::new()),
            Some(true) => {
                let mut labels = self.written[&ix].clone();
                (labels.iter_mut()).for_each(|label| lexicons.resolve(label, self.language(ix)));
                Gold::of(&labels)
            }
        }
    }

    pub(super) fn with_case<T>(
        &self,
        ix: ArticleIx,
        document: &Document,
        ask: impl FnOnce(Explainer) -> T,
    ) -> T {
        let gold = self.gold(ix, self.detector.lexicons());
        let (theta, cutoff) = self.thresholds(ix);
        ask(Explainer {
            document,
            expected: gold.expected(),
            detector: &self.detector,
            theta,
            cutoff,
            wording: self.wording(ix),
        })
    }

    /// Hands the texts of these articles to `take`, a batch at a time.
    pub(super) fn read(
        &self,
        which: impl IntoIterator<Item = ArticleIx>,
        progress: &Progress,
        mut take: impl FnMut(Vec<(ArticleIx, Document)>),
    ) -> Result<()> {
        let all = self.all.rest.as_slice();
        let wanted: Vec<_> = which
            .into_iter()
            .map(|ix| all[ix.index()].clone())
            .collect();
        let documents = Documents {
            workspace: self.all.workspace.clone(),
            rest: wanted.into_iter(),
        };
        for batch in documents {
            progress.check()?;
            let batch = batch?;
            let count = batch.len() as u64;
            take(batch);
            progress.advance(count);
        }
        Ok(())
    }
}
