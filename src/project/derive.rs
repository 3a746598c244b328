//! Bringing a snapshot up to date with new articles and new entries of the log.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::Labelled;
use super::settings::{self, Decided, Overrides};
use super::test_set::{Locked, TestSet};
use super::{ArticleIx, Snapshot, Unblinded};
use crate::corpus::{Label, Language};
use crate::lexicon::Lexicons;
use crate::store::{Adjudication, Article, Cohort, Entry, Fact, Kind, Particulars, Scope};

/// The indexes that let a change find the articles that it affects. The two that list articles
/// only ever grow, so some of those may no longer belong.
#[derive(Default)]
pub struct Derivation {
    /// What their rows say, for the articles whose particulars the log has amended.
    unamended: FxHashMap<ArticleIx, Particulars>,
    /// The articles whose labels name a disease in words alone, by their language and those words.
    typed: FxHashMap<(Language, String), FxHashSet<ArticleIx>>,
    /// The articles with a label that was copied from a reprint, by that reprint's id.
    copies: FxHashMap<String, FxHashSet<ArticleIx>>,
    /// How many entries on lexicons and sources the detector was built from.
    edits: u64,
}

impl Derivation {
    pub fn copies_of(&self, id: &str) -> impl Iterator<Item = ArticleIx> {
        self.copies.get(id).into_iter().flatten().copied()
    }

    /// Adds those of `articles` whose ids are new. No id may come twice among them.
    pub fn add_articles(&mut self, snapshot: &mut Snapshot, mut articles: Vec<Article>) {
        let known = snapshot.len();
        articles.retain(|article| snapshot.find(article.id()).is_none());
        snapshot.catalogue.append(articles);
        self.take_in_articles(snapshot, known);
    }

    /// Takes in the articles that the catalogue has after the first `known`.
    pub fn take_in_articles(&mut self, snapshot: &mut Snapshot, known: usize) {
        let len = snapshot.len();
        if len == known {
            return;
        }
        snapshot.catalogue.index_from(known);
        snapshot.labels.fill_to(len, None);
        snapshot.results.fill_to(len);
        snapshot.cohorts.extend(&snapshot.catalogue);
        snapshot.revision.articles += 1;
        // Entries can come before their article, as in a repaired workspace.
        if !snapshot.log.is_empty() {
            self.reread_test_sets(snapshot);
            for ix in snapshot.all().skip(known) {
                self.reread_particulars(snapshot, ix);
                self.reread_labels(snapshot, ix);
            }
        }
    }

    /// Returns whether any entry was new.
    pub fn add_entries(
        &mut self,
        snapshot: &mut Snapshot,
        entries: Vec<Entry>,
        settings: (&Overrides, Decided),
    ) -> bool {
        let mut entries: Vec<Arc<Entry>> = entries.into_iter().map(Arc::new).collect();
        entries.retain(|entry| snapshot.log.take(entry));
        if entries.is_empty() {
            return false;
        }
        self.reread_settings(snapshot, settings);
        if entries.iter().any(|entry| entry.kind == TestSet::KIND) {
            self.reread_test_sets(snapshot);
        }
        let mut relabelled = Vec::new();
        for entry in &entries {
            let amends =
                || Kind::named(&entry.kind).is_some_and(|kind| kind.scope == Scope::Article);
            match (entry.kind.as_str(), snapshot.find(entry.first_part())) {
                (Label::KIND | Adjudication::KIND, Some(ix)) => relabelled.push(ix),
                (Cohort::KIND, _) => {
                    snapshot.cohorts.add(entry, &snapshot.catalogue);
                    snapshot.revision.labels += 1;
                }
                (_, Some(ix)) if amends() => {
                    self.reread_particulars(snapshot, ix);
                    relabelled.push(ix);
                }
                _ => {}
            }
        }
        relabelled.sort_unstable();
        relabelled.dedup();
        (relabelled.into_iter()).for_each(|ix| self.reread_labels(snapshot, ix));
        true
    }

    /// Brings the thresholds and the detector in line with the log and the command line.
    pub fn reread_settings(
        &mut self,
        snapshot: &mut Snapshot,
        (overrides, decided): (&Overrides, Decided),
    ) {
        let thresholds = overrides.thresholds(&snapshot.log, decided);
        if thresholds != *snapshot.thresholds {
            snapshot.thresholds = Arc::new(thresholds);
            snapshot.revision.thresholds += 1;
        }
        let method = overrides.method(&snapshot.log, decided);
        let edits = settings::edits_in(&snapshot.log);
        if std::mem::replace(&mut self.edits, edits) != edits || method != snapshot.method() {
            let before = snapshot.lexicons().clone();
            snapshot.detector = Arc::new(overrides.detector(method, &before, &snapshot.log));
            snapshot.revision.detector += 1;
            self.reread_typed_words(snapshot, &before);
        }
    }

    /// After an edit, the words in a label may name a disease, or no longer. English ones count in
    /// every language.
    fn reread_typed_words(&mut self, snapshot: &mut Snapshot, before: &Lexicons) {
        let now = snapshot.lexicons();
        let is_edited = |language| !now.edited_alike(before, language);
        let affected = self.typed.iter().filter(|((language, words), _)| {
            (is_edited(*language) || is_edited(Language::ENGLISH))
                && now.resolve_disease(words, *language) != before.resolve_disease(words, *language)
        });
        let affected: Vec<ArticleIx> = affected.flat_map(|(_, all)| all).copied().collect();
        (affected.into_iter()).for_each(|ix| self.reread_labels(snapshot, ix));
    }

    fn reread_test_sets(&mut self, snapshot: &mut Snapshot) {
        let locked = Locked::of(snapshot);
        if locked.articles != snapshot.locked.articles {
            snapshot.locked = Arc::new(locked);
            snapshot.revision.articles += 1;
            for ix in Vec::from_iter(snapshot.labelled()) {
                self.reread_labels(snapshot, ix);
            }
        }
    }

    fn reread_labels(&mut self, snapshot: &mut Snapshot, ix: ArticleIx) {
        let (mut labels, language) = (snapshot.written_labels(ix), snapshot.language(ix));
        if labels.is_empty() && !snapshot.is_labelled(ix) {
            return;
        }
        for label in &mut labels {
            let diseases = label.events.iter().flat_map(|event| &event.disease);
            for term in diseases.filter(|term| term.concept.is_none()) {
                (self
                    .typed
                    .entry((language, term.typed.clone()))
                    .or_default())
                .insert(ix);
            }
            if let Some(original) = &label.copied_from {
                self.copies.entry(original.clone()).or_default().insert(ix);
            }
            snapshot.lexicons().resolve(label, language);
        }
        let is_test = snapshot.locked.covers(ix, &snapshot.article(ix).sketch);
        *snapshot.labels.get_mut(ix) = Labelled::of(labels, is_test);
        snapshot.revision.labels += 1;
    }

    fn reread_particulars(&mut self, snapshot: &mut Snapshot, ix: ArticleIx) {
        let article = snapshot.article(ix);
        let present = article.particulars();
        let stored = self.unamended.get(&ix).unwrap_or(&present).clone();
        let amended = stored.clone().amended(article.id(), &snapshot.log);
        if amended == present {
            return;
        }
        if amended.language != present.language {
            snapshot.results.set_wording(ix, f32::NAN);
        }
        snapshot
            .catalogue
            .set_particulars(ix, &amended, amended != stored);
        self.unamended.insert(ix, stored);
        snapshot.revision.articles += 1;
    }
}
