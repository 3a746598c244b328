//! The values that a field can take without typing: other people's, and those in the text.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use anyhow::{Context as _, ensure};

use super::event_fields::{EventFields, Vocabulary};
use super::title_of;
use crate::annotate::Phrases;
use crate::corpus::{Document, Event, Field as Part, Label};
use crate::lexicon::Lexicons;
use crate::tui::prelude::*;

pub struct Offers {
    document: Document,
    lexicons: Lexicons,
    messages: Rc<Messages>,
    /// It is read when first needed, since most forms are saved as they open.
    phrases: OnceCell<Phrases>,
    /// The events in other people's labels, each with its annotator.
    others: Vec<(String, Event)>,
    /// The part that was last stepped through, the place among its offers, and the towns that it had
    /// before.
    last: Option<(Part, usize, Event)>,
    /// The words that were last taken for a town, and the towns before that.
    taken: Option<(Range<usize>, Event)>,
}

impl Offers {
    pub fn new(document: Document, others: &[Label], cx: &Context) -> Self {
        let signed = |label: &Label| {
            Vec::from_iter(
                label
                    .events
                    .iter()
                    .map(|it| (label.annotator.clone(), it.clone())),
            )
        };
        Self {
            document,
            lexicons: cx.project.lexicons().clone(),
            messages: cx.messages.clone(),
            phrases: OnceCell::new(),
            others: others.iter().flat_map(signed).collect(),
            last: None,
            taken: None,
        }
    }

    /// After typing, the next offer builds on what the field holds then.
    pub fn forget_steps(&mut self) {
        (self.last, self.taken) = (None, None);
    }

    pub fn text(&self) -> &str {
        &self.document.text
    }

    fn phrases(&self) -> &Phrases {
        (self.phrases).get_or_init(|| Phrases::of(self.document.clone(), self.lexicons.clone()))
    }

    /// Who gave the part a value, and their event. Those who gave the same disease and place are
    /// asked about its details.
    pub fn of_others(&self, fields: &EventFields, part: Part) -> Vec<(&str, &Event)> {
        let topic = fields.topic();
        let is_matched =
            Part::DETAILS.contains(&part) && self.others.iter().any(|it| it.1.is_same_as(&topic));
        let others = self.others.iter().filter(|(_, event)| {
            !event.keys(part).is_empty() && (!is_matched || event.is_same_as(&topic))
        });
        others.map(|(who, event)| (who.as_str(), event)).collect()
    }

    /// Moves the part on to its next or previous offer, and returns a sentence on that.
    pub fn step(
        &mut self,
        fields: &mut EventFields,
        part: Part,
        forwards: bool,
        vocabulary: &Vocabulary,
    ) -> Result<String> {
        let theirs = self.of_others(fields, part).into_iter();
        let mut offers = Vec::from_iter(theirs.map(|(who, it)| (Some(who.to_owned()), it.clone())));
        let in_text = self.phrases().values(part, &fields.topic());
        offers.extend(in_text.into_iter().map(|event| (None, event)));
        ensure!(
            !offers.is_empty(),
            message!(
                self.messages,
                "nothing-offered",
                field = title_of(part, &self.messages)
            )
        );
        let start = |event: &Event| {
            event
                .details
                .spans
                .iter()
                .find(|it| it.field == part)
                .map(|it| it.start)
        };
        let now = fields.evidence(part).map(|span| span.start);
        let last = self.last.take().filter(|(stepped, nth, _)| {
            let offer = offers.get(*nth).filter(|_| *stepped == part);
            offer.is_some_and(|(who, event)| who.is_some() || start(event) == now)
        });
        let here = || {
            offers
                .iter()
                .position(|(who, it)| who.is_none() && now.is_some() && start(it) == now)
        };
        let from = last
            .as_ref()
            .map(|last| last.1)
            .or_else(|| here().filter(|_| self.others.is_empty()));
        let nth = match (from, forwards) {
            (None, true) => 0,
            (Some(from), true) => (from + 1) % offers.len(),
            (from, false) => (from.unwrap_or(0) + offers.len() - 1) % offers.len(),
        };
        let before = last.map_or_else(|| with_towns_of(fields), |last| last.2);
        let (who, offer) = &offers[nth];
        match who {
            None => fields.copy(part, &joined(part, &before, offer.clone()), vocabulary),
            Some(_) => fields.copy(part, offer, vocabulary),
        }
        (self.last, self.taken) = (Some((part, nth, before)), None);
        let (number, total) = (nth + 1, offers.len());
        Ok(match who {
            Some(name) => message!(
                self.messages,
                "offer-from-person",
                number = number,
                total = total,
                name = name
            ),
            None => message!(
                self.messages,
                "offer-from-text",
                number = number,
                total = total
            ),
        })
    }

    /// Gives the part what these words of the text say.
    pub fn take_words(
        &mut self,
        fields: &mut EventFields,
        part: Part,
        words: Range<usize>,
        vocabulary: &Vocabulary,
    ) -> Result<()> {
        let value = self.phrases().read(part, words.clone(), &fields.topic());
        let written = &self.text()[words.clone()];
        let value = value.with_context(|| {
            message!(
                self.messages,
                "words-unfit",
                words = written,
                field = title_of(part, &self.messages)
            )
        })?;
        // Dragging on from a town's first word replaces that word.
        let mut before = with_towns_of(fields);
        if let Some((at, towns)) = self.taken.take()
            && at.start < words.end
            && words.start < at.end
        {
            before = towns;
        }
        fields.copy(part, &joined(part, &before, value), vocabulary);
        self.taken = (part == Part::Localities).then_some((words, before));
        self.last = None;
        Ok(())
    }
}

/// An event with nothing but the towns of these fields.
fn with_towns_of(fields: &EventFields) -> Event {
    let mut event = Event::default();
    event.details.localities = fields.localities();
    let spans = fields
        .spans()
        .iter()
        .filter(|it| it.field == Part::Localities);
    event.details.spans = spans.copied().collect();
    event
}

/// A town joins those that are there, and any other value replaces the old one.
fn joined(part: Part, before: &Event, mut new: Event) -> Event {
    if part == Part::Localities {
        let (old, details) = (&before.details, &mut new.details);
        details
            .localities
            .retain(|it| old.localities.iter().all(|old| old.name != it.name));
        details
            .localities
            .splice(0..0, old.localities.iter().cloned());
        let earlier = old
            .spans
            .iter()
            .filter(|it| details.spans.iter().all(|new| new.start != it.start));
        details.spans.splice(0..0, Vec::from_iter(earlier.copied()));
    }
    new
}
