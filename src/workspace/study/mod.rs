//! An open workspace: all that commands and screens ask about, in memory, but for the texts.

mod sync;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use super::annotator::Annotator;
use super::cohorts::Cohorts;
use super::learning::Knowledge;
use super::scoring::Scores;
use super::thresholds::Thresholds;
use super::undo::History;
use super::{Article, ArticleIx, Change, Documents, Entry, Workspace};
use crate::corpus::{Document, Groups, Label, Language, Sketch};
use crate::detect::{Cutoff, MethodRef, Theta};
use crate::lexicon::Lexicons;
use crate::measure::Gold;
use crate::store::{Damage, LanguageCorrection, LatestEntries, Particulars, Tail};

/// What the command line decides in place of the workspace.
#[derive(Clone)]
pub struct Overrides {
    pub annotator: Option<String>,
    pub method: Option<MethodRef>,
    pub theta: Option<Theta>,
    pub cutoff: Option<Cutoff>,
    /// The lexicons that the workspace's edits apply to.
    pub lexicons: Lexicons,
    /// Where the sentence encoder is, or will be once it is downloaded.
    pub encoder: Option<std::path::PathBuf>,
    pub patterns: crate::patterns::Setup,
}

impl Default for Overrides {
    fn default() -> Self {
        Self {
            annotator: None,
            method: None,
            theta: None,
            cutoff: None,
            lexicons: Lexicons::shipped(),
            encoder: None,
            patterns: Default::default(),
        }
    }
}

/// Counters that rise with each change, so that what is derived knows when it is stale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    pub articles: u64,
    pub labels: u64,
    /// Scores, or the cut-off.
    pub scores: u64,
    pub thetas: u64,
    /// The method, the lexicons or the sources.
    pub detector: u64,
}

pub struct Study {
    workspace: Workspace,
    pub(super) annotator: Annotator,
    articles: Vec<Arc<Article>>,
    /// Each article's, side by side, since most passes over all articles need nothing else.
    language_of: Vec<Language>,
    by_id: FxHashMap<String, ArticleIx>,
    languages: BTreeMap<Language, usize>,
    /// What their rows say, for the articles whose particulars the log has amended.
    pub(super) unamended: FxHashMap<ArticleIx, Particulars>,
    tail: Tail,
    pub(super) overrides: Overrides,
    pub(super) log: LatestEntries,
    /// Entries that have taken effect and are still to be written.
    pub(super) unsaved: Vec<Entry>,
    pub(super) kind_revisions: FxHashMap<String, u64>,
    pub(super) history: History,
    pub(super) cohorts: Cohorts,
    /// Shared, so that a job can be handed them all at once.
    pub(super) labels: Vec<Arc<[Label]>>,
    pub(super) gold: Vec<Gold>,
    pub(super) scores: Scores,
    pub(super) knowledge: Knowledge,
    pub(super) thresholds: Thresholds,
    pub(super) tagger: super::patterns::KeptTagger,
    pub(super) revision: Revision,
}

impl Study {
    /// Loads the workspace with the scores that it has cached; [`Self::score_all`] adds the rest.
    pub fn open(workspace: Workspace, overrides: Overrides) -> Result<Self> {
        let mut study = Self {
            annotator: Annotator::choose(&workspace, overrides.annotator.as_deref())?,
            workspace,
            articles: Vec::new(),
            language_of: Vec::new(),
            by_id: FxHashMap::default(),
            languages: BTreeMap::new(),
            unamended: FxHashMap::default(),
            tail: Tail::default(),
            log: LatestEntries::default(),
            unsaved: Vec::new(),
            kind_revisions: FxHashMap::default(),
            history: History::default(),
            cohorts: Cohorts::default(),
            labels: Vec::new(),
            gold: Vec::new(),
            scores: Scores::new(&overrides),
            knowledge: Knowledge::default(),
            thresholds: Thresholds::default(),
            tagger: Default::default(),
            revision: Revision::default(),
            overrides,
        };
        study.sync()?;
        study.reread_thresholds();
        study.load_scores()?;
        Ok(study)
    }

    /// The same workspace read afresh, as is needed when a followed import has failed.
    pub fn reopen(&self) -> Result<Self> {
        Self::open(self.workspace.clone(), self.overrides.clone())
    }

    /// Whether both have the same articles in the same places, and the same standing entries.
    pub fn holds_the_same_as(&self, other: &Self) -> bool {
        self.by_id == other.by_id && self.log == other.log
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub fn annotator(&self) -> &str {
        &self.annotator.name
    }

    pub fn set_annotator(&mut self, name: &str) -> Result<()> {
        self.annotator = Annotator::choose(&self.workspace, Some(name))?;
        self.overrides.annotator = Some(self.annotator.name.clone());
        self.history.forget_personal();
        self.revision.labels += 1;
        Ok(())
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn len(&self) -> usize {
        self.articles.len()
    }

    pub fn is_empty(&self) -> bool {
        self.articles.is_empty()
    }

    /// Every article, in file order.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = ArticleIx> + ExactSizeIterator + use<> {
        (0..self.len()).map(ArticleIx::new)
    }

    pub fn article(&self, ix: ArticleIx) -> &Article {
        &self.articles[ix.index()]
    }

    pub fn language(&self, ix: ArticleIx) -> Language {
        self.language_of[ix.index()]
    }

    pub fn find(&self, id: &str) -> Option<ArticleIx> {
        self.by_id.get(id).copied()
    }

    /// How many articles each language has.
    pub fn languages(&self) -> &BTreeMap<Language, usize> {
        &self.languages
    }

    pub fn document(&self, ix: ArticleIx) -> Result<Document> {
        let article = self.article(ix);
        let text = self.workspace.text(article)?;
        Ok(article.with_text(text.with_context(|| Damage::Text(article.id.clone()))?))
    }

    pub fn documents(&self, which: impl IntoIterator<Item = ArticleIx>) -> Documents {
        let with_article = |ix: ArticleIx| (ix, self.articles[ix.index()].clone());
        let wanted: Vec<_> = which.into_iter().map(with_article).collect();
        Documents {
            workspace: self.workspace.clone(),
            rest: wanted.into_iter(),
        }
    }

    /// Finds the near-duplicates among all articles.
    pub fn groups(&self) -> Groups {
        let sketches: Vec<Sketch> = self.articles.iter().map(|one| one.sketch).collect();
        Groups::of(&sketches)
    }

    pub fn set_language(&mut self, articles: &[ArticleIx], language: Language) -> Result<()> {
        let change =
            |&ix: &ArticleIx| Change::set(&self.article(ix).id, &LanguageCorrection(language));
        let changes: Vec<Change> = articles.iter().map(change).collect();
        self.record(
            &format!("change of language to {}", language.name()),
            &changes,
        )
    }
}
