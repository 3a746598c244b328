//! Matching guidance in a workspace: the pipeline that the team chose, everyone's judgements of
//! pairs, and the cache of sentence vectors.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::guidelines::Stored;
use super::{CachedEncoder, Feedback, Matcher, Pairs, Pipeline, Resources, VectorStore, Votes};
use crate::corpus::Document;
use crate::progress::Progress;
use crate::project::{Project, Snapshot};
use crate::store::{Change, Workspace, subject};
use crate::vectors::encoder::Encoder;

/// Whether a guideline answers an article, in one person's view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    pub article: String,
    pub guideline: String,
    pub related: bool,
}

crate::fact!(Judgement, "pair", Personal, Some("guideline judgement"));

crate::fact!(Pipeline, "guidance-pipeline", Team, Some("pipeline change"));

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

pub fn pipeline(snapshot: &Snapshot) -> Pipeline {
    snapshot.fact("").unwrap_or_default()
}

pub fn set_pipeline(project: &mut Project, pipeline: Pipeline) -> Result<()> {
    project.record("change of pipeline", &[Change::set("", &pipeline)])
}

/// Changes whenever a ranking of guidelines could.
pub fn guidance_revision(snapshot: &Snapshot) -> [u64; 3] {
    [
        snapshot.log().count::<Stored>(),
        snapshot.log().count::<Pipeline>(),
        snapshot.revision().detector,
    ]
}

/// The lexicons and the encoder, if there is one. Word vectors are slow to load, and are left to the
/// caller.
pub fn resources(snapshot: &Snapshot, encoder: Option<Encoder>) -> Resources {
    let cached =
        |encoder| CachedEncoder::new(encoder, Some(Box::new(snapshot.workspace().clone())));
    Resources {
        lexicons: snapshot.lexicons().clone(),
        word_vectors: None,
        encoder: encoder.map(cached).map(Arc::new),
    }
}

/// Records the annotator's judgement of a pair, or with `None` withdraws it.
pub fn judge_pair(
    project: &mut Project,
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
    project.record("judgement", &[change])
}

pub fn own_judgement(snapshot: &Snapshot, article: &str, guideline: &str) -> Option<bool> {
    Some(
        snapshot
            .fact::<Judgement>(&subject(&[article, guideline]))?
            .related,
    )
}

/// Everyone's votes, with no threshold chosen yet.
pub fn votes_on_pairs(snapshot: &Snapshot) -> Feedback {
    let all: Vec<Judgement> = snapshot
        .log()
        .facts()
        .map(|(_, judgement)| judgement)
        .collect();
    Feedback::new(all.iter().map(|judgement| {
        (
            &*judgement.article,
            &*judgement.guideline,
            judgement.related,
        )
    }))
}

/// Everyone's votes, and the thresholds that they give for `matcher`.
pub fn feedback(
    snapshot: &Snapshot,
    matcher: &mut Matcher,
    progress: &Progress,
) -> Result<Feedback> {
    let mut feedback = votes_on_pairs(snapshot);
    let mut rankings = Vec::new();
    for batch in snapshot.documents(
        feedback
            .judged_articles()
            .filter_map(|id| snapshot.find(id)),
    ) {
        rankings.extend(matcher.rank(
            batch?.into_iter().map(|numbered| numbered.1).collect(),
            progress,
        )?);
    }
    feedback.calibrate(&rankings);
    Ok(feedback)
}

/// The judged pairs whose article and guideline are both here.
pub fn judged_pairs(snapshot: &Snapshot) -> Result<Vec<JudgedPair>> {
    let guidelines: BTreeMap<_, _> = super::guidelines(snapshot)
        .into_iter()
        .map(|guideline| (guideline.id.clone(), guideline))
        .collect();
    let pairs: BTreeMap<&str, Judgement> = snapshot.log().facts().collect();
    let mut judged = Vec::new();
    for (on, pair) in pairs {
        if let (Some(ix), Some(guideline)) = (
            snapshot.find(&pair.article),
            guidelines.get(&pair.guideline),
        ) && let Some(text) = snapshot.workspace().text(snapshot.article(ix))?
        {
            let judges = snapshot
                .log()
                .facts_on::<Judgement>(on)
                .map(|(who, judgement)| (who.to_owned(), judgement.related));
            judged.push(JudgedPair {
                article: snapshot.article(ix).with_text(text),
                guideline: guideline.clone(),
                judges: judges.collect(),
            });
        }
    }
    Ok(judged)
}

pub fn pairs(snapshot: &Snapshot) -> Result<Pairs> {
    let mut pairs = Pairs::default();
    pairs.names_judges = true;
    for pair in judged_pairs(snapshot)? {
        let mut votes = Votes::default();
        pair.judges.iter().for_each(|judge| votes.add(judge.1));
        pairs.push(pair.article, pair.guideline, votes);
    }
    Ok(pairs)
}
