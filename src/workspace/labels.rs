//! Labels in the log: writing them, reading them back, and resolving the words that they hold.

use anyhow::{Context, Result};
use chrono::{TimeDelta, Utc};

use super::{ArticleIx, Change, Study};
use crate::corpus::{Document, Label, Language, Record, SentenceLabel};
use crate::lexicon::Disease;
use crate::measure::Gold;
use crate::store::Adjudication;

impl Study {
    /// Everyone's standing labels, with adjudications last.
    pub fn labels(&self, ix: ArticleIx) -> &[Label] {
        &self.labels[ix.index()]
    }

    pub fn own_label(&self, ix: ArticleIx) -> Option<&Label> {
        let is_own = |label: &&Label| label.annotator == self.annotator() && !label.adjudication;
        self.labels(ix).iter().find(is_own)
    }

    /// Whether the annotator has still to judge the article, and its text is not known to be lost.
    pub fn awaits_verdict(&self, ix: ArticleIx) -> bool {
        self.own_label(ix).is_none() && self.has_text(ix)
    }

    /// False once the article's text has been found to be damaged.
    pub fn has_text(&self, ix: ArticleIx) -> bool {
        !self.workspace().findings().lack_text(&self.article(ix).id)
    }

    pub fn gold(&self, ix: ArticleIx) -> &Gold {
        &self.gold[ix.index()]
    }

    /// Whether the article is relevant, if that counts in the figures. An article that has its
    /// labels only from a reprint does not count, since that reprint does.
    pub fn relevance(&self, ix: ArticleIx) -> Option<bool> {
        let is_seen = || self.labels(ix).iter().any(Label::is_seen);
        self.gold(ix).is_relevant().filter(|_| is_seen())
    }

    /// Gives this article alone the label, in the annotator's name.
    pub fn label(&mut self, ix: ArticleIx, label: Label) -> Result<()> {
        self.judge(ix, label, &[]).map(drop)
    }

    /// The label with the annotator's name, the time, and the concepts that its words name.
    pub(super) fn signed(&self, ix: ArticleIx, mut label: Label) -> Label {
        label.annotator = self.annotator().to_owned();
        label.copied_from = None;
        // The last adjudication is gold, so one that follows another must be later by any clock.
        let earlier = self.labels(ix).iter();
        let rivals = earlier.filter(|other| label.adjudication && other.adjudication);
        let after = rivals.filter_map(|other| other.at?.checked_add_signed(TimeDelta::seconds(1)));
        label.at = after.chain([Utc::now()]).max();
        self.lexicons().resolve(&mut label, self.language(ix));
        label
    }

    /// Changes the note alone. The label keeps its time, and with it its copies and its turn.
    pub fn set_note(&mut self, ix: ArticleIx, note: &str) -> Result<()> {
        let mut label = self
            .own_label(ix)
            .context("the article has no label")?
            .clone();
        note.clone_into(&mut label.note);
        self.record("note", &[Change::label(&self.article(ix).id, label)])
    }

    /// A document of this study with all its labels, as an export writes it.
    pub fn with_labels(&self, ix: ArticleIx, document: Document) -> Record {
        let sentences = self.facts_under::<SentenceLabel>(&document.id);
        Record {
            labels: self.labels(ix).to_vec(),
            sentence_labels: sentences.map(|(_, label)| label).collect(),
            ..document.into()
        }
    }

    /// The standing labels before their words are resolved.
    pub(super) fn written_labels(&self, ix: ArticleIx) -> Vec<Label> {
        let id = &self.article(ix).id;
        let own = self.facts_on::<Label>(id).map(|(_, label)| label);
        let settled = self.facts_on::<Adjudication>(id);
        own.chain(settled.map(|(_, one)| one.0)).collect()
    }

    pub(super) fn reread_labels(&mut self, ix: ArticleIx) {
        let mut labels = self.written_labels(ix);
        for label in &mut labels {
            self.lexicons().resolve(label, self.language(ix));
        }
        self.gold[ix.index()] = Gold::of(&labels);
        self.labels[ix.index()] = match labels.is_empty() {
            true => Default::default(),
            false => labels.into(),
        };
        self.revision.labels += 1;
    }

    /// The disease that `typed` names: by its id, in the language, or in English.
    pub fn resolve_disease(&self, typed: &str, language: Language) -> Option<Disease> {
        self.lexicons().resolve_disease(typed, language)
    }
}
