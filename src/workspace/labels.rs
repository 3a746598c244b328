//! Labels in the log: writing them, reading them back, and resolving the words that they hold.

use anyhow::{Context, Result};
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::{ArticleIx, Change, Entry, Fact, Study, subject};
use crate::corpus::{Document, Event, Label, Language, Record, SentenceLabel, Term};
use crate::lexicon::{Disease, Gazetteer, Lexicons, Place};
use crate::measure::Gold;

impl Fact for Label {
    const KIND: &'static str = "label";
    const PERSONAL: bool = true;
}

/// Apart from labels, so that whoever adjudicates keeps their own first answer.
#[derive(Serialize, Deserialize)]
pub(super) struct Adjudication(Label);

impl Fact for Adjudication {
    const KIND: &'static str = "adjudication";
    const PERSONAL: bool = true;
}

/// Its subject is the article's id and the sentence.
impl Fact for SentenceLabel {
    const KIND: &'static str = "sentence-label";
    const PERSONAL: bool = true;
}

fn change_for(id: &str, label: Label) -> Change {
    match label.adjudication {
        true => Change::set(id, &Adjudication(label)),
        false => Change::set(id, &label),
    }
}

/// The labels of a file as entries. The same file gives the same entries in every workspace.
pub(super) fn entries_of(record: Record) -> Vec<Entry> {
    let id = &record.document.id;
    let entry = |author: &str, at: Option<DateTime<Utc>>, change: Change| {
        Entry::new(at.map_or(0, |at| at.timestamp_micros()), author, change)
    };
    let labels = (record.labels.iter())
        .map(|label| entry(&label.annotator, label.at, change_for(id, label.clone())));
    let sentences = record.sentence_labels.iter().map(|label| {
        let change = Change::set(&subject(&[id, &label.sentence]), label);
        entry(&label.annotator, label.at, change)
    });
    // Where a file holds someone's second thoughts too, those come first and so are kept.
    let mut entries: Vec<Entry> = labels.chain(sentences).collect();
    entries.sort_by_key(|entry| entry.at);
    entries.reverse();
    entries
}

impl Study {
    /// Everyone's standing labels, with adjudications last.
    pub fn labels(&self, ix: ArticleIx) -> &[Label] {
        &self.labels[ix.index()]
    }

    pub fn own_label(&self, ix: ArticleIx) -> Option<&Label> {
        let is_own = |label: &&Label| label.annotator == self.annotator() && !label.adjudication;
        self.labels(ix).iter().find(is_own)
    }

    pub fn gold(&self, ix: ArticleIx) -> &Gold {
        &self.gold[ix.index()]
    }

    /// Gives each of `articles` the label, in the annotator's name, as one step.
    pub fn label(&mut self, articles: &[ArticleIx], mut label: Label) -> Result<()> {
        label.annotator = self.annotator().to_owned();
        // The last adjudication is gold, so one that follows another must be later by any clock.
        let earlier = articles.iter().flat_map(|&ix| self.labels(ix));
        let rivals = earlier.filter(|other| label.adjudication && other.adjudication);
        let after = rivals.filter_map(|other| other.at?.checked_add_signed(TimeDelta::seconds(1)));
        label.at = after.chain([Utc::now()]).max();
        let change = |(nth, &ix): (usize, &ArticleIx)| {
            let mut label = label.clone();
            resolve(&mut label, self.language(ix), self.lexicons());
            if nth > 0 {
                self.fit_to_copy(&mut label, articles[0], ix);
            }
            change_for(&self.article(ix).id, label)
        };
        let changes: Vec<Change> = articles.iter().enumerate().map(change).collect();
        self.record(&format!("label “{}”", label.verdict), &changes)
    }

    /// A label for `original` leaves to `copy` what is the copy's own.
    fn fit_to_copy(&self, label: &mut Label, original: ArticleIx, copy: ArticleIx) {
        let own = self.own_label(copy);
        label.drawn_at_random = own.is_some_and(|own| own.drawn_at_random);
        let shared_note = self.own_label(original).map(|label| &label.note);
        if let Some(own) = own.filter(|own| !own.note.is_empty() && Some(&own.note) != shared_note)
        {
            label.note.clone_from(&own.note);
        }
        // An update of a story may be close to it in all but the numbers.
        if self.article(copy).sketch != self.article(original).sketch {
            let earlier = own.map_or(&[][..], |own| &own.events);
            let is_single = earlier.len() == 1 && label.events.len() == 1;
            for event in &mut label.events {
                let is_same =
                    |old: &&Event| (&old.disease, &old.place) == (&event.disease, &event.place);
                let same = earlier.iter().find(|old| is_single || is_same(old));
                event.cases = same.and_then(|old| old.cases);
            }
        }
    }

    /// Changes the note alone. The label keeps its time, and with it its copies and its turn.
    pub fn set_note(&mut self, ix: ArticleIx, note: &str) -> Result<()> {
        let mut label = self
            .own_label(ix)
            .context("the article has no label")?
            .clone();
        note.clone_into(&mut label.note);
        self.record("note", &[change_for(&self.article(ix).id, label)])
    }

    pub fn unlabel(&mut self, articles: &[ArticleIx]) -> Result<()> {
        let change = |&ix: &ArticleIx| Change::withdraw::<Label>(&self.article(ix).id);
        let changes: Vec<Change> = articles.iter().map(change).collect();
        self.record("removal of a label", &changes)
    }

    /// A document of this study with all its labels, as an export writes it.
    pub fn with_labels(&self, ix: ArticleIx, document: Document) -> Record {
        let sentences = self.facts_under::<SentenceLabel>(&document.id);
        Record {
            labels: self.labels(ix).to_vec(),
            sentence_labels: sentences.map(|(_, label)| label).collect(),
            document,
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
            resolve(label, self.language(ix), self.lexicons());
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
        resolve_disease(typed, language, self.lexicons())
    }
}

/// Gives a concept to the words that lack one, where the lexicon now knows them.
pub(super) fn resolve(label: &mut Label, language: Language, lexicons: &Lexicons) {
    let unknown = |term: &&mut Term| term.concept.is_none();
    for event in &mut label.events {
        if let Some(term) = event.disease.as_mut().filter(unknown) {
            let found = resolve_disease(&term.typed, language, lexicons);
            term.concept = found.map(|disease| disease.id().to_owned());
        }
        if let Some(term) = event.place.as_mut().filter(unknown) {
            let found = resolve_place(&term.typed, language);
            term.concept = found.map(|place| place.code().to_owned());
        }
    }
}

fn resolve_disease(typed: &str, language: Language, lexicons: &Lexicons) -> Option<Disease> {
    let named = |language| lexicons.get(language).resolve(typed);
    (Disease::from_id(typed).or_else(|| named(language))).or_else(|| named(Language::ENGLISH))
}

fn resolve_place(typed: &str, language: Language) -> Option<Place> {
    let named = |language| Gazetteer::of(language).resolve(typed);
    (Place::from_code(typed).or_else(|| named(language))).or_else(|| named(Language::ENGLISH))
}
