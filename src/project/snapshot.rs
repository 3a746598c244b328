//! The state of a project at one moment.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::catalogue::Catalogue;
use super::cohorts::{Cohorts, Membership};
use super::column::Column;
use super::computed::{Results, TrainingSet};
use super::labels::Labelled;
use super::settings::Thresholds;
use super::test_set::Locked;
use super::{ArticleIx, Documents};
use crate::corpus::{Document, Groups, Label, Language};
use crate::detect::{Detector, MethodRef, Theta};
use crate::lexicon::{Lexicons, Sources};
use crate::store::{Article, Damage, Fact, IdHash, LatestEntries, Workspace};

pub type StratumKey = (Language, Membership);

/// Counters that rise with each change to what people have brought or decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    /// The articles, their particulars, or which are in a test set.
    pub articles: u64,
    pub labels: u64,
    /// A θ.
    pub thresholds: u64,
    /// The method, the lexicons or the sources.
    pub detector: u64,
}

/// It holds everything but the texts. A clone shares nearly all its memory, and can go to a job.
/// The detector's answers and other people's labels are reached through [`Unblinded`].
///
/// [`Unblinded`]: super::Unblinded
#[derive(Clone)]
pub struct Snapshot {
    pub(super) workspace: Workspace,
    pub(super) annotator: Arc<str>,
    pub(super) catalogue: Catalogue,
    pub(super) log: LatestEntries,
    pub(super) labels: Column<Option<Arc<Labelled>>>,
    pub(super) locked: Arc<Locked>,
    pub(super) cohorts: Cohorts,
    pub(super) detector: Arc<Detector>,
    pub(super) thresholds: Arc<Thresholds>,
    pub(super) results: Results,
    pub(super) revision: Revision,
}

impl Snapshot {
    pub const SMALL: usize = 5000;

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// Whose name new labels carry.
    pub fn annotator(&self) -> &str {
        &self.annotator
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// It rises whenever scores, groups or wording arrive from the background.
    pub fn results_revision(&self) -> u64 {
        self.results.revision
    }

    pub fn len(&self) -> usize {
        self.catalogue.articles.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether a pass over all articles takes a millisecond or so, and needs no job.
    pub fn is_small(&self) -> bool {
        self.len() <= Self::SMALL
    }

    /// Every article, in file order.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = ArticleIx> + ExactSizeIterator + use<> {
        (0..self.len()).map(ArticleIx::new)
    }

    pub fn in_language(&self, language: Language) -> impl Iterator<Item = ArticleIx> {
        let all = self.all().zip(self.catalogue.languages.iter());
        all.filter_map(move |(ix, own)| (*own == language).then_some(ix))
    }

    pub fn article(&self, ix: ArticleIx) -> &Article {
        &self.catalogue.articles[ix]
    }

    pub fn language(&self, ix: ArticleIx) -> Language {
        self.catalogue.languages[ix]
    }

    pub fn id_hash(&self, ix: ArticleIx) -> IdHash {
        self.catalogue.ids[ix]
    }

    pub fn find(&self, id: &str) -> Option<ArticleIx> {
        self.catalogue.find(id)
    }

    /// How many articles each language has.
    pub fn languages(&self) -> &BTreeMap<Language, usize> {
        &self.catalogue.sizes
    }

    pub fn cohort(&self, ix: ArticleIx) -> Membership {
        self.cohorts.memberships[ix]
    }

    /// Every random draw is uniform among the articles of one stratum.
    pub fn stratum(&self, ix: ArticleIx) -> StratumKey {
        (self.language(ix), self.cohort(ix))
    }

    pub fn document(&self, ix: ArticleIx) -> Result<Document> {
        let article = self.article(ix);
        let text = self.workspace.text(article)?;
        Ok(article.with_text(text.with_context(|| Damage::Text(article.id().to_owned()))?))
    }

    pub fn documents(&self, which: impl IntoIterator<Item = ArticleIx>) -> Documents {
        Documents::new(self, which.into_iter().collect())
    }

    /// It is false once the article's text has been found to be damaged.
    pub fn has_text(&self, ix: ArticleIx) -> bool {
        !self.workspace.findings().lack_text(self.article(ix).id())
    }

    pub fn log(&self) -> &LatestEntries {
        &self.log
    }

    /// The shared fact on `subject`, or the annotator's own personal one.
    pub fn fact<F: Fact>(&self, subject: &str) -> Option<F> {
        self.log.standing(F::KIND, subject, &self.annotator)?.fact()
    }

    /// Whether anyone has labelled the article.
    pub fn is_labelled(&self, ix: ArticleIx) -> bool {
        self.labels[ix].is_some()
    }

    /// The articles that anyone has labelled, in file order.
    pub fn labelled(&self) -> impl Iterator<Item = ArticleIx> {
        let all = self.all().zip(self.labels.iter());
        all.filter_map(|(ix, labels)| labels.is_some().then_some(ix))
    }

    /// Whether the article is in a locked test set, which nothing may learn from or be tuned on.
    pub fn is_test(&self, ix: ArticleIx) -> bool {
        match &self.labels[ix] {
            Some(labelled) => labelled.is_test,
            None => self.locked.articles.contains(&ix),
        }
    }

    /// The articles of a language that are in no test set.
    pub fn open_to_tuning(&self, language: Language) -> impl Iterator<Item = ArticleIx> {
        self.in_language(language).filter(|&ix| !self.is_test(ix))
    }

    pub fn own_label(&self, ix: ArticleIx) -> Option<&Label> {
        let is_own = |label: &&Label| *label.annotator == *self.annotator && !label.adjudication;
        self.labels[ix].as_ref()?.labels.iter().find(is_own)
    }

    pub fn method(&self) -> MethodRef {
        self.detector.method()
    }

    /// The lexicons with the workspace's edits.
    pub fn lexicons(&self) -> &Lexicons {
        self.detector.lexicons()
    }

    pub fn sources(&self) -> &Sources {
        self.detector.sources()
    }

    pub fn theta(&self, language: Language) -> Theta {
        self.thresholds.theta(language)
    }

    /// No language has a lower θ.
    pub fn lowest_theta(&self) -> Theta {
        self.thresholds.lowest
    }

    pub fn thresholds(&self) -> &Thresholds {
        &self.thresholds
    }

    /// The groups of near-duplicates. An article that has not been grouped yet stands alone.
    pub fn groups(&self) -> &Groups {
        &self.results.groups
    }

    pub fn near_duplicates(&self, ix: ArticleIx) -> impl Iterator<Item = ArticleIx> {
        let sketch = self.article(ix).sketch;
        let group = self.groups().copies(ix.index()).map(ArticleIx::new);
        group.filter(move |&other| sketch.resembles(&self.article(other).sketch))
    }

    /// The labels that a language's wording was last learnt from.
    pub fn training_set(&self, language: Language) -> Option<&Arc<TrainingSet>> {
        self.results.training_sets.get(&language)
    }

    /// The log-odds that the article's wording adds to its priority, once they are known.
    pub fn wording(&self, ix: ArticleIx) -> Option<f32> {
        Some(self.results.wording[ix]).filter(|log_odds| !log_odds.is_nan())
    }

    /// Whether both have the same articles in the same places, and the same log.
    pub fn holds_the_same_as(&self, other: &Self) -> bool {
        self.catalogue.ids.iter().eq(other.catalogue.ids.iter()) && self.log == other.log
    }
}
