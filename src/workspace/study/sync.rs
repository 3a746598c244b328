//! Keeping a study in step with its file, whoever writes to it.

use std::sync::Arc;

use anyhow::Result;

use super::Study;
use crate::corpus::{Label, Language};
use crate::detect::{Cutoff, Theta};
use crate::lexicon::Lexicons;
use crate::measure::Gold;
use crate::store::{Additions, Adjudication, Cohort, Particulars};
use crate::workspace::scoring::Scores;
use crate::workspace::{Article, ArticleIx, Entry, Fact, ImportId};

impl Study {
    /// Shows the articles of an import as they arrive, before it has finished.
    pub fn follow(&mut self, import: ImportId) -> Result<()> {
        self.tail.follow(import);
        self.sync().map(drop)
    }

    /// Takes in what imports and other processes have written. Returns whether there was any.
    pub fn sync(&mut self) -> Result<bool> {
        let Additions { articles, entries } = self.tail.read(&self.workspace)?;
        let known = self.len();
        let decided = self.take_in(entries.into_iter().map(Arc::new).collect());
        (articles.into_iter()).for_each(|article| self.add_article(article));
        Ok(decided || self.len() > known)
    }

    fn add_article(&mut self, article: Article) {
        if self.by_id.contains_key(&article.id) {
            return;
        }
        let ix = ArticleIx::new(self.len());
        self.by_id.insert(article.id.clone(), ix);
        *self.languages.entry(article.about.language).or_default() += 1;
        self.language_of.push(article.about.language);
        self.cohorts.add_article(&article.id);
        self.articles.push(Arc::new(article));
        self.labels.push(Arc::default());
        self.gold.push(Gold::Unlabelled);
        self.scores.add_article();
        self.reread_particulars(ix);
        self.reread_labels(ix);
        self.revision.articles += 1;
    }

    /// Brings what is derived from the log up to date. Returns whether any entry was new.
    pub(in crate::workspace) fn take_in(&mut self, mut entries: Vec<Arc<Entry>>) -> bool {
        entries.retain(|entry| self.log.take(entry));
        let has_any = |is_wanted: fn(&str) -> bool| entries.iter().any(|one| is_wanted(&one.kind));
        if has_any(Scores::depend_on) {
            let before = self.lexicons().clone();
            self.rebuild_detector();
            self.reread_typed_words(&before);
        }
        if has_any(|kind| kind == Theta::KIND || kind == Cutoff::KIND) {
            self.reread_thresholds();
        }
        for entry in &entries {
            *self.kind_revisions.entry(entry.kind.clone()).or_default() += 1;
            match (entry.kind.as_str(), self.find(entry.first_part())) {
                (Label::KIND | Adjudication::KIND, Some(ix)) => self.reread_labels(ix),
                (kind, Some(ix)) if Particulars::depend_on(kind) => {
                    self.reread_particulars(ix);
                    self.reread_labels(ix);
                }
                (Cohort::KIND, _) => {
                    self.cohorts.add(entry);
                    self.revision.labels += 1;
                }
                _ => {}
            }
        }
        !entries.is_empty()
    }

    /// After an edit, the words in a label may name a disease, or no longer. English ones count
    /// in every language.
    fn reread_typed_words(&mut self, before: &Lexicons) {
        let is_edited = |language| !self.lexicons().edited_alike(before, language);
        let mut edited: Vec<Language> = self.languages.keys().copied().collect();
        if !is_edited(Language::ENGLISH) {
            edited.retain(|&language| is_edited(language));
        }
        for ix in self.all() {
            let has_events = self.labels(ix).iter().any(|label| !label.events.is_empty());
            if has_events && edited.contains(&self.language(ix)) {
                self.reread_labels(ix);
            }
        }
    }

    fn reread_particulars(&mut self, ix: ArticleIx) {
        let article = &self.articles[ix.index()];
        let stored = self.unamended.get(&ix).unwrap_or(&article.about);
        let amended = stored.clone().amended(&article.id, &self.log);
        if amended == article.about {
            return;
        }
        let (before, after) = (article.about.language, amended.language);
        let about = &mut Arc::make_mut(&mut self.articles[ix.index()]).about;
        (self.unamended.entry(ix)).or_insert(std::mem::replace(about, amended));
        self.language_of[ix.index()] = after;
        *self.languages.entry(after).or_default() += 1;
        self.languages.entry(before).and_modify(|n| *n -= 1);
        self.languages.retain(|_, articles| *articles > 0);
        self.revision.articles += 1;
    }
}
