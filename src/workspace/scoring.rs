//! Each article's score: computed once in the background, and cached by method and lexicon.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{ArticleIx, Change, Documents, Fact, Overrides, Study, Workspace};
use crate::corpus::Language;
use crate::detect::{Detector, MethodRef, Score, methods};
use crate::lexicon::{LexiconEdit, Lexicons, Place, Sources};
use crate::progress::Progress;

impl Fact for MethodRef {
    const KIND: &'static str = "method";
    const PERSONAL: bool = false;
}

/// Its subject is [`LexiconEdit::key`].
impl Fact for LexiconEdit {
    const KIND: &'static str = "lexicon";
    const PERSONAL: bool = false;
}

/// A row of the user's table of sources. Its subject is the source's host.
#[derive(Serialize, Deserialize)]
pub struct SourceCountry(pub Place);

impl Fact for SourceCountry {
    const KIND: &'static str = "source";
    const PERSONAL: bool = false;
}

/// Tells which detector, language and particulars a score belongs to.
type Stamp = u64;

fn stamp(detector: &Detector, language: Language) -> Stamp {
    xxh3_64_with_seed(language.as_str().as_bytes(), detector.fingerprint(language))
}

pub(super) struct Scores {
    method: MethodRef,
    lexicons: Lexicons,
    sources: Sources,
    detector: Arc<Detector>,
    /// A stale score stays on screen until its successor arrives.
    values: Vec<Option<(Stamp, Score)>>,
}

impl Scores {
    pub fn new(overrides: &Overrides) -> Self {
        let (method, lexicons) = (
            overrides.method.unwrap_or(methods::DEFAULT),
            &overrides.lexicons,
        );
        Self {
            detector: Arc::new(Detector::new(method, lexicons.clone(), Sources::default())),
            method,
            lexicons: lexicons.clone(),
            sources: Sources::default(),
            values: Vec::new(),
        }
    }

    pub fn depend_on(kind: &str) -> bool {
        [MethodRef::KIND, LexiconEdit::KIND, SourceCountry::KIND].contains(&kind)
    }

    pub fn add_article(&mut self) {
        self.values.push(None);
    }

    pub fn reword(&mut self, ix: ArticleIx, wording: f32) {
        if let Some((_, score)) = &mut self.values[ix.index()] {
            *score = score.with_wording(wording);
        }
    }
}

/// The work of bringing stale scores up to date, apart from the study so that a job can do it.
pub struct Scoring {
    detector: Arc<Detector>,
    method: MethodRef,
    /// The row of each article, and the stamp that its new score gets.
    wanted: FxHashMap<ArticleIx, (i64, Stamp)>,
    documents: Documents,
}

/// A batch of new scores, for [`Study::accept`].
pub struct Scored(Vec<(ArticleIx, Stamp, Score)>);

impl Scoring {
    pub fn run(mut self, progress: &Progress, mut deliver: impl FnMut(Scored)) -> Result<()> {
        const ROWS_A_WRITE: usize = 2000;
        progress.set_task("Scoring");
        progress.set_total(self.documents.remaining() as u64);
        let workspace = self.documents.workspace.clone();
        let mut unsaved = Vec::new();
        while let Some(batch) = self.documents.next() {
            progress.check()?;
            let scored: Vec<_> = (batch?.into_par_iter())
                .map(|(ix, document)| (ix, self.wanted[&ix].1, self.detector.score(&document)))
                .collect();
            progress.advance(scored.len() as u64);
            if workspace.is_writable() && workspace.path().is_some() {
                let row = |&(ix, stamp, score)| (self.wanted[&ix].0, stamp, score);
                unsaved.extend(scored.iter().map(row));
                if unsaved.len() >= ROWS_A_WRITE || self.documents.remaining() == 0 {
                    // A cache that cannot be written costs only time, when next it is wanted.
                    let _ = keep(&workspace, self.method, &std::mem::take(&mut unsaved));
                }
            }
            deliver(Scored(scored));
        }
        Ok(())
    }
}

/// An article's score as it is cached, with the number of the article's row.
type Cached = (i64, Stamp, Score);

fn cache_kind(method: MethodRef) -> String {
    format!("scores of {method}")
}

/// Scores are cached in blocks of neighbouring rows.
fn keep(workspace: &Workspace, method: MethodRef, scores: &[Cached]) -> Result<()> {
    const BLOCK: i64 = 512;
    let (kind, mut blocks) = (cache_kind(method), Vec::new());
    for new in scores.chunk_by(|a, b| a.0 / BLOCK == b.0 / BLOCK) {
        let key = (new[0].0 / BLOCK).to_string();
        let old = workspace.cached(&kind, &key)?.unwrap_or_default();
        let mut block: Vec<Cached> = postcard::from_bytes(&old).unwrap_or_default();
        block.retain(|old| new.iter().all(|new| new.0 != old.0));
        block.extend(new);
        blocks.push((key, postcard::to_stdvec(&block)?));
    }
    workspace.cache(&kind, &blocks)
}

impl Study {
    pub fn method(&self) -> MethodRef {
        self.scores.method
    }

    pub fn set_method(&mut self, method: MethodRef) -> Result<()> {
        self.overrides.method = None;
        let action = format!("change of method to {method}");
        self.record(&action, &[Change::set("", &method)])
    }

    /// With the workspace's edits.
    pub fn lexicons(&self) -> &Lexicons {
        &self.scores.lexicons
    }

    pub fn sources(&self) -> &Sources {
        &self.scores.sources
    }

    pub fn detector(&self) -> &Arc<Detector> {
        &self.scores.detector
    }

    /// `None` until the article has been scored.
    pub fn score(&self, ix: ArticleIx) -> Option<&Score> {
        self.scores.values[ix.index()]
            .as_ref()
            .map(|(_, score)| score)
    }

    /// What it takes to bring every score up to date, if any is not.
    pub fn scoring(&self) -> Option<Scoring> {
        let stamp_of = self.stamps();
        let is_stale = |&ix: &ArticleIx| {
            let held = self.scores.values[ix.index()].as_ref();
            held.is_none_or(|(stamp, _)| *stamp != stamp_of(ix))
        };
        let documents = self.documents(self.all().filter(is_stale));
        (documents.remaining() > 0).then(|| Scoring {
            detector: self.detector().clone(),
            method: self.method(),
            wanted: (documents.rest.as_slice().iter())
                .map(|(ix, article)| (*ix, (article.row, stamp_of(*ix))))
                .collect(),
            documents,
        })
    }

    pub fn accept(&mut self, scored: Scored) {
        for (ix, stamp, score) in scored.0 {
            self.scores.values[ix.index()] = Some((stamp, self.with_wording(ix, score)));
        }
        self.revision.scores += 1;
    }

    /// Brings every score up to date before returning.
    pub fn score_all(&mut self, progress: &Progress) -> Result<()> {
        match self.scoring() {
            Some(scoring) => scoring.run(progress, |scored| self.accept(scored)),
            None => Ok(()),
        }
    }

    fn stamps(&self) -> impl Fn(ArticleIx) -> Stamp {
        let stamped = |&language: &Language| (language, stamp(self.detector(), language));
        let stamps: BTreeMap<Language, Stamp> = self.languages().keys().map(stamped).collect();
        move |ix| match self.unamended.contains_key(&ix) {
            // A score holds a place, which may come from the article's source.
            true => stamps[&self.language(ix)] ^ self.article(ix).about.digest(),
            false => stamps[&self.language(ix)],
        }
    }

    pub(super) fn rebuild_detector(&mut self) {
        let method = self.overrides.method.or_else(|| self.fact(""));
        let edits = self.facts::<LexiconEdit>().map(|(_, edit)| edit).collect();
        let countries = self.facts::<SourceCountry>();
        let countries = countries.map(|(host, country)| (host.to_owned(), country.0));
        self.scores.sources = Sources::default().with_edits(countries.collect());
        let scores = &mut self.scores;
        scores.method = method.unwrap_or(methods::DEFAULT);
        scores.lexicons = scores.lexicons.clone().with_edits(edits);
        let (lexicons, sources) = (scores.lexicons.clone(), scores.sources.clone());
        scores.detector = Arc::new(Detector::new(scores.method, lexicons, sources));
        self.revision.detector += 1;
    }

    pub(super) fn load_scores(&mut self) -> Result<()> {
        let stamp_of = self.stamps();
        let wanted = |ix| (self.article(ix).row, (ix, stamp_of(ix)));
        let wanted: FxHashMap<i64, (ArticleIx, Stamp)> = self.all().map(wanted).collect();
        drop(stamp_of);
        let (workspace, kind) = (self.workspace().clone(), cache_kind(self.method()));
        workspace.each_cached(&kind, |block| {
            for (row, stamp, score) in
                postcard::from_bytes::<Vec<Cached>>(block).unwrap_or_default()
            {
                if let Some(&(ix, _)) = wanted.get(&row).filter(|(_, due)| *due == stamp) {
                    self.scores.values[ix.index()] = Some((stamp, score));
                }
            }
        })
    }
}
