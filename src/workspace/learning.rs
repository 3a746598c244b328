//! Learning from a workspace's labels: near-duplicates first, then each language's wording.
//!
//! What is learnt is a function of the articles, the labels and the lexicons alone, so a command
//! and the workbench arrive at the same priorities. Only one number an article is kept.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::FxBuildHasher;

use super::teacher::Teacher;
use super::{ArticleIx, Documents, Revision, Study};
use crate::corpus::{Document, Groups, Language, Sketch};
use crate::detect::learned::{Filter, Reason};
use crate::detect::{Detection, Detector, MethodRef, Score, methods};
use crate::progress::Progress;

#[derive(Default)]
pub(super) struct Knowledge {
    pub groups: Arc<Groups>,
    /// How many articles there were when they were grouped.
    grouped: usize,
    /// The log-odds that each article's wording adds.
    wording: Vec<f32>,
    /// A digest of what each language's wording was learnt from.
    pub sources: BTreeMap<Language, u64>,
}

/// The work of catching up with the labels, apart from the study so that a job can do it.
pub struct Learning {
    documents: Documents,
    labels: Vec<(ArticleIx, bool)>,
    detector: Arc<Detector>,
    groups: Option<Arc<Groups>>,
    sources: BTreeMap<Language, u64>,
}

/// A part of its result, for [`Study::absorb`].
pub struct Learnt(Part);

enum Part {
    Groups(Arc<Groups>, usize),
    Wording(Language, u64, Vec<(ArticleIx, f32)>),
}

impl Learning {
    /// It keeps to one thread, which leaves another for the keys.
    pub fn run(self, progress: &Progress, mut deliver: impl FnMut(Learnt)) -> Result<()> {
        let articles = self.documents.rest.as_slice();
        let groups = self.groups.unwrap_or_else(|| {
            let sketches: Vec<Sketch> = articles.iter().map(|(_, one)| one.sketch).collect();
            let groups = Arc::new(Groups::of(&sketches));
            deliver(Learnt(Part::Groups(groups.clone(), articles.len())));
            groups
        });
        if !self.detector.method().learns() {
            return Ok(());
        }
        let teacher = Teacher::new(&self.documents, &self.detector, Filter::shipped(), &groups);
        let mut languages = BTreeMap::<Language, (Vec<ArticleIx>, Vec<(ArticleIx, bool)>)>::new();
        for (ix, article) in articles {
            languages
                .entry(article.about.language)
                .or_default()
                .0
                .push(*ix);
        }
        for &(ix, relevant) in &self.labels {
            let language = articles[ix.index()].1.about.language;
            languages
                .entry(language)
                .or_default()
                .1
                .push((ix, relevant));
        }
        for (language, (members, labels)) in languages {
            let inputs = (
                &members,
                &labels,
                articles.len(),
                self.detector.fingerprint(language),
            );
            let source = FxBuildHasher.hash_one(inputs);
            if self.sources.get(&language) != Some(&source) {
                let wording = teacher.teach(&labels, &members, progress)?;
                deliver(Learnt(Part::Wording(language, source, wording)));
            }
        }
        Ok(())
    }
}

impl Revision {
    /// The part that learning depends on.
    pub fn for_learning(self) -> Self {
        Self {
            scores: 0,
            thetas: 0,
            ..self
        }
    }
}

impl Study {
    pub fn learning(&self) -> Learning {
        let known = &self.knowledge;
        Learning {
            documents: self.documents(self.all()),
            labels: self.judged().collect(),
            detector: self.detector().clone(),
            groups: (known.grouped == self.len()).then(|| known.groups.clone()),
            sources: known.sources.clone(),
        }
    }

    /// How many articles have been grouped with their near-duplicates.
    pub fn grouped(&self) -> usize {
        self.knowledge.grouped
    }

    pub fn absorb(&mut self, learnt: Learnt) {
        match learnt.0 {
            Part::Groups(groups, articles) => {
                (self.knowledge.groups, self.knowledge.grouped) = (groups, articles);
            }
            Part::Wording(language, source, wording) => {
                self.knowledge.sources.insert(language, source);
                self.knowledge.wording.resize(self.len(), 0.0);
                for (ix, log_odds) in wording {
                    self.knowledge.wording[ix.index()] = log_odds;
                    self.scores.reword(ix, log_odds);
                }
            }
        }
        self.revision.scores += 1;
    }

    /// Catches up with the labels before returning.
    pub fn learn_all(&mut self, progress: &Progress) -> Result<()> {
        progress.set_task("Learning from the labels");
        self.learning().run(progress, |learnt| self.absorb(learnt))
    }

    pub(super) fn wording(&self, ix: ArticleIx) -> f32 {
        self.knowledge
            .wording
            .get(ix.index())
            .copied()
            .unwrap_or(0.0)
    }

    /// A detector's score of this article, with what has been learnt of its wording.
    pub fn with_wording(&self, ix: ArticleIx, score: Score) -> Score {
        score.with_wording(self.wording(ix))
    }

    /// The detector's evidence, likewise.
    pub fn evidence(&self, ix: ArticleIx, document: &Document) -> Detection {
        let mut evidence = self.detector().detect(document);
        evidence.score = self.with_wording(ix, evidence.score);
        evidence.reasons = self.reasons(ix, &evidence.reasons);
        evidence
    }

    /// The filter's reasons for this article, joined by its wording.
    pub fn reasons(&self, ix: ArticleIx, of_filter: &[Reason]) -> Vec<Reason> {
        let is_learned = self.method().learns();
        let wording = is_learned.then(|| Reason::of_wording(self.wording(ix)));
        Reason::ranked(of_filter.iter().copied().chain(wording))
    }
}
