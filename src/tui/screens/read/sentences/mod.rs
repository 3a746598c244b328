//! The Read screen's sentence mode: each sentence with its classes, to be checked and labelled.
//!
//! What a pattern suggests becomes a label only when a key says so.

mod draw;

use std::sync::Arc;

use anyhow::Context as _;
use ratatui::layout::Position;

use super::Read;
use crate::corpus::{Document, SentenceClass, SentenceLabel};
use crate::patterns::{self, Match, Passage, PatternsRevision, Tagged};
use crate::project::ArticleIx;
use crate::tui::prelude::*;
use crate::tui::screens::patterns::Patterns;

pub struct Sentences {
    ix: ArticleIx,
    document: Arc<Document>,
    /// A sentence a line, and where each starts there.
    view: TextView,
    starts: Vec<usize>,
    texts: Vec<String>,
    at: usize,
    tagged: Latest<PatternsRevision, Vec<Tagged>>,
    /// The same with a parse, which may take seconds.
    parsed: Latest<PatternsRevision, Vec<Tagged>>,
    passage: Arc<Vec<std::ops::Range<usize>>>,
    labels: Vec<SentenceLabel>,
    labels_revision: u64,
}

impl Sentences {
    fn open(ix: ArticleIx, cx: &Context) -> Result<Self> {
        let (document, labels) = (
            cx.project.document(ix)?,
            patterns::sentence_labels(&cx.project, ix),
        );
        let ranges = Passage::keeping(
            &document,
            labels.iter().map(|label| label.sentence.as_str()),
        )
        .ranges;
        let texts: Vec<String> = ranges
            .iter()
            .map(|range| document.text[range.clone()].to_owned())
            .collect();
        let starts = texts.iter().scan(0, |end, text| {
            Some(std::mem::replace(end, *end + text.len() + 1))
        });
        Ok(Self {
            ix,
            document: document.into(),
            view: TextView::new(texts.join("\n")),
            starts: starts.collect(),
            texts,
            at: 0,
            tagged: Latest::default(),
            parsed: Latest::default(),
            passage: ranges.into(),
            labels,
            labels_revision: cx.project.log().count::<SentenceLabel>(),
        })
    }

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        let revision = cx.project.log().count::<SentenceLabel>();
        if std::mem::replace(&mut self.labels_revision, revision) != revision {
            self.labels = patterns::sentence_labels(&cx.project, self.ix);
        }
        let (project, patterns) = (&cx.project, &cx.settings.patterns);
        let tag = |grammar| {
            let (tagger, cache) = (patterns.tagger(project), project.workspace().clone());
            let (document, ranges) = (self.document.clone(), self.passage.clone());
            move |progress: &_| {
                let passage = Passage {
                    document: &document,
                    ranges: ranges.to_vec(),
                };
                Ok(tagger
                    .tag_all(&[passage], &grammar, Some(&cache), progress)?
                    .concat())
            }
        };
        let revision = patterns::patterns_revision(project);
        self.tagged
            .update(revision, &mut cx.jobs, || tag(Default::default()))?;
        if patterns.grammar.covers(self.document.language) {
            self.parsed
                .update(revision, &mut cx.jobs, || tag(patterns.grammar.clone()))?;
        }
        Ok(())
    }

    fn own_label(&self, at: usize, cx: &Context) -> Option<&SentenceLabel> {
        self.labels_on(at)
            .find(|label| label.annotator == cx.project.annotator())
    }

    fn labels_on(&self, at: usize) -> impl Iterator<Item = &SentenceLabel> {
        self.labels
            .iter()
            .filter(move |label| label.sentence == self.texts[at])
    }

    /// Blind labelling shows nothing of a sentence before the annotator's own label.
    fn is_hidden(&self, at: usize, cx: &Context) -> bool {
        cx.hides(self.ix) && self.own_label(at, cx).is_none()
    }

    fn tags(&self, at: usize) -> Option<&Tagged> {
        self.parsed.get().or(self.tagged.get())?.get(at)
    }

    fn matches(&self, at: usize, cx: &Context) -> &[Match] {
        self.tags(at)
            .filter(|_| !self.is_hidden(at, cx))
            .map_or(&[], |tagged| &tagged.matches)
    }

    /// The sentence that an offset of the view is in.
    fn sentence_at(&self, offset: usize) -> usize {
        self.starts
            .partition_point(|&start| start <= offset)
            .saturating_sub(1)
    }

    fn select(&mut self, at: usize) {
        self.at = at.min(self.texts.len().saturating_sub(1));
        self.view
            .reveal(self.starts.get(self.at).copied().unwrap_or(0));
    }

    pub fn go(&mut self, movement: Move) {
        self.select(movement.from(self.at, self.texts.len().saturating_sub(1), 6));
    }

    pub fn point(&mut self, pointer: Pointer, at: Position) {
        match (pointer, self.view.row_at(at)) {
            (Pointer::WheelUp, _) => self.go(Move::Up),
            (Pointer::WheelDown, _) => self.go(Move::Down),
            (Pointer::Click, Some(row)) => self.at = self.sentence_at(row.start),
            (Pointer::Click, None) => {}
        }
    }

    fn label(&self, classes: Option<&[SentenceClass]>, cx: &mut Context) -> Result<()> {
        patterns::label_sentence(&mut cx.project, self.ix, &self.texts[self.at], classes)
    }

    fn move_on(&mut self, cx: &mut Context) {
        if self.at + 1 == self.texts.len() {
            cx.say(format!(
                "That was the last sentence. {} opens the next article.",
                cx.key("right")
            ));
        }
        self.go(Move::Down);
    }
}

impl Read {
    pub(super) fn in_sentences(&self) -> bool {
        self.sentences.is_some()
    }

    pub(super) fn switch_sentences(&mut self, cx: &mut Context) -> Result<()> {
        self.sentences = match self.sentences {
            Some(_) => None,
            None => Some(Sentences::open(self.present()?.ix, cx)?),
        };
        Ok(())
    }

    /// Follows the article that is open.
    pub(super) fn refresh_sentences(&mut self, cx: &mut Context) -> Result<()> {
        let Some(sentences) = &mut self.sentences else {
            return Ok(());
        };
        let Some(ix) = self.article.as_ref().map(|article| article.ix) else {
            self.sentences = None;
            return Ok(());
        };
        if (sentences.ix, sentences.document.language) != (ix, cx.project.language(ix)) {
            *sentences = Sentences::open(ix, cx)?;
        }
        sentences.refresh(cx)
    }

    fn sentence(&mut self) -> Result<&mut Sentences> {
        self.sentences
            .as_mut()
            .filter(|all| !all.texts.is_empty())
            .context("no sentence is open")
    }

    pub(super) fn toggle_class(&mut self, nth: usize, cx: &mut Context) -> Result<()> {
        let (sentences, class) = (self.sentence()?, SentenceClass::ALL[nth]);
        let own = sentences.own_label(sentences.at, cx);
        let mut classes = own.map(SentenceLabel::known_classes).unwrap_or_default();
        if !classes.remove(&class) {
            classes.insert(class);
        }
        sentences.label(Some(&Vec::from_iter(classes)), cx)
    }

    /// Keeps the annotator's own label if there is one, and else takes the patterns' classes.
    pub(super) fn confirm_sentence(&mut self, cx: &mut Context) -> Result<()> {
        let sentences = self.sentence()?;
        if sentences.own_label(sentences.at, cx).is_none() {
            let suggested = sentences.matches(sentences.at, cx).iter();
            let classes: Vec<_> = suggested.map(|found| found.class).collect();
            anyhow::ensure!(
                !classes.is_empty(),
                "no class is suggested: choose one with {} to {}, or {} for none",
                cx.key("class-description"),
                cx.key("class-distribution"),
                cx.key("class-none")
            );
            sentences.label(Some(&classes), cx)?;
        }
        sentences.move_on(cx);
        Ok(())
    }

    pub(super) fn deny_sentence(&mut self, cx: &mut Context) -> Result<()> {
        let sentences = self.sentence()?;
        sentences.label(Some(&[]), cx)?;
        sentences.move_on(cx);
        Ok(())
    }

    pub(super) fn skip_sentence(&mut self, cx: &mut Context) -> Result<()> {
        self.sentence().map(|sentences| sentences.move_on(cx))
    }

    pub(super) fn unlabel_sentence(&mut self, cx: &mut Context) -> Result<()> {
        let sentences = self.sentence()?;
        sentences
            .own_label(sentences.at, cx)
            .context("you have not labelled this sentence")?;
        sentences.label(None, cx)
    }

    pub(super) fn seed_sentence(&mut self, cx: &mut Context) -> Result<()> {
        let sentences = self.sentence()?;
        let own = sentences
            .own_label(sentences.at, cx)
            .and_then(|label| label.known_classes().pop_first());
        let class = own.with_context(|| {
            format!(
                "give the sentence its class first, with {} to {}",
                cx.key("class-description"),
                cx.key("class-distribution")
            )
        })?;
        let (language, text) = (
            sentences.document.language,
            sentences.texts[sentences.at].clone(),
        );
        cx.with(move |patterns: &mut Patterns, _| {
            patterns.start_from(language, class, text);
            Ok(())
        });
        cx.go_to::<Patterns>();
        Ok(())
    }
}
