//! Matching guidance in a workspace: the pipeline that the team chose, everyone's judgements of
//! pairs, and the cache of sentence vectors.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::guidelines::Stored;
use super::{Change, Fact, Study, Workspace, subject};
use crate::corpus::Document;
use crate::guidance::{
    CachedEncoder, Feedback, Matcher, Pairs, Pipeline, Resources, VectorStore, Votes,
};
use crate::progress::Progress;
use crate::vectors::encoder::Encoder;

/// Whether a guideline answers an article, in one person's view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    pub article: String,
    pub guideline: String,
    pub related: bool,
}

impl Fact for Judgement {
    const KIND: &'static str = "pair";
    const PERSONAL: bool = true;
}

impl Fact for Pipeline {
    const KIND: &'static str = "guidance-pipeline";
    const PERSONAL: bool = false;
}

/// A pair's two texts, and what each person said of it.
pub struct JudgedPair {
    pub article: Document,
    pub guideline: Document,
    pub judges: Vec<(String, bool)>,
}

const SENTENCE_VECTORS: &str = "sentence vector";

impl VectorStore for Workspace {
    fn load(&self, key: &str) -> Result<Option<Vec<u8>>> {
        self.cached(SENTENCE_VECTORS, key)
    }

    fn save(&self, vectors: &[(String, Vec<u8>)]) -> Result<()> {
        self.cache(SENTENCE_VECTORS, vectors)
    }
}

impl Study {
    pub fn pipeline(&self) -> Pipeline {
        self.fact("").unwrap_or_default()
    }

    pub fn set_pipeline(&mut self, pipeline: Pipeline) -> Result<()> {
        self.record("change of pipeline", &[Change::set("", &pipeline)])
    }

    /// Changes whenever a ranking of guidelines could.
    pub fn guidance_revision(&self) -> [u64; 3] {
        [
            self.revision_of::<Stored>(),
            self.revision_of::<Pipeline>(),
            self.revision().detector,
        ]
    }

    /// The lexicons, and the encoder in `model` or its usual folder. Word vectors are slow to
    /// load, and left to the caller.
    pub fn guidance_resources(&self, model: Option<&Path>) -> Result<Resources> {
        let encoder = match (model, self.encoder_folder()) {
            (Some(named), _) => Some(Encoder::open(named)?),
            (None, Some(usual)) => Encoder::find(usual)?,
            (None, None) => None,
        };
        let cached =
            |encoder| CachedEncoder::new(encoder, Some(Box::new(self.workspace().clone())));
        Ok(Resources {
            lexicons: self.lexicons().clone(),
            word_vectors: None,
            encoder: encoder.map(cached).map(Arc::new),
        })
    }

    pub fn encoder_folder(&self) -> Option<&Path> {
        self.overrides.encoder.as_deref()
    }

    /// `NAME.vec` beside `NAME.epimotif`, if it is there.
    pub fn word_vectors_file(&self) -> Option<PathBuf> {
        self.word_vectors_path().filter(|path| path.is_file())
    }

    /// Records the annotator's judgement of a pair, or with `None` withdraws it.
    pub fn judge_pair(
        &mut self,
        article: &str,
        guideline: &str,
        related: Option<bool>,
    ) -> Result<()> {
        let pair = subject(&[article, guideline]);
        let change = match related {
            Some(related) => Change::set(
                &pair,
                &Judgement {
                    article: article.into(),
                    guideline: guideline.into(),
                    related,
                },
            ),
            None => Change::withdraw::<Judgement>(&pair),
        };
        self.record("judgement", &[change])
    }

    pub fn own_judgement(&self, article: &str, guideline: &str) -> Option<bool> {
        Some(
            self.fact::<Judgement>(&subject(&[article, guideline]))?
                .related,
        )
    }

    /// Everyone's votes, with no threshold chosen yet.
    pub fn votes_on_pairs(&self) -> Feedback {
        let all: Vec<Judgement> = self.facts().map(|(_, judgement)| judgement).collect();
        Feedback::new(
            all.iter()
                .map(|one| (&*one.article, &*one.guideline, one.related)),
        )
    }

    /// Everyone's votes, and the thresholds that they give for `matcher`.
    pub fn feedback(&self, matcher: &mut Matcher, progress: &Progress) -> Result<Feedback> {
        let mut feedback = self.votes_on_pairs();
        let mut rankings = Vec::new();
        for batch in self.documents(feedback.judged_articles().filter_map(|id| self.find(id))) {
            rankings.extend(matcher.rank(batch?.into_iter().map(|one| one.1).collect(), progress)?);
        }
        feedback.calibrate(&rankings);
        Ok(feedback)
    }

    /// The judged pairs whose article and guideline are both here.
    pub fn judged_pairs(&self) -> Result<Vec<JudgedPair>> {
        let guidelines: BTreeMap<_, _> = self
            .guidelines()
            .into_iter()
            .map(|one| (one.id.clone(), one))
            .collect();
        let pairs: BTreeMap<&str, Judgement> = self.facts().collect();
        let mut judged = Vec::new();
        for (on, pair) in pairs {
            if let (Some(ix), Some(guideline)) =
                (self.find(&pair.article), guidelines.get(&pair.guideline))
                && let Some(text) = self.workspace().text(self.article(ix))?
            {
                let judges = self
                    .facts_on::<Judgement>(on)
                    .map(|(who, one)| (who.to_owned(), one.related));
                judged.push(JudgedPair {
                    article: self.article(ix).with_text(text),
                    guideline: guideline.clone(),
                    judges: judges.collect(),
                });
            }
        }
        Ok(judged)
    }

    pub fn pairs(&self) -> Result<Pairs> {
        let mut pairs = Pairs::default();
        pairs.names_judges = true;
        for pair in self.judged_pairs()? {
            let mut votes = Votes::default();
            pair.judges.iter().for_each(|judge| votes.add(judge.1));
            pairs.push(pair.article, pair.guideline, votes);
        }
        Ok(pairs)
    }
}
