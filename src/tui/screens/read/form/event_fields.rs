//! The fields of one event on the form, with the words of the article that stand behind them.

use std::rc::Rc;

use anyhow::anyhow;

use super::term_field::{Names, TermField};
use crate::annotate;
use crate::corpus::{Details, Event, Field as Part, Language, Locality, Span as Evidence, Term};
use crate::formats::read::{parse_count, parse_day};
use crate::lexicon::{Gazetteer, Host};
use crate::project::Snapshot;
use crate::tui::dialogs::Choices;
use crate::tui::prelude::*;

/// The names that the fields offer as one types.
pub struct Vocabulary {
    diseases: Names,
    places: Names,
    hosts: Names,
}

impl Vocabulary {
    /// Names are offered in the article's `language`, and explained in that of the `messages`.
    pub fn of(snapshot: &Snapshot, language: Language, messages: &Messages) -> Self {
        let names = annotate::Names::new(snapshot, messages.language);
        let diseases = annotate::disease_names(snapshot, language).into_iter();
        let diseases =
            diseases.map(|(name, it)| Choice::new(name, it.id()).detail(names.disease(it)));
        let places = Gazetteer::of(language).choices().into_iter();
        let places = places.map(|(name, it)| Choice::new(name, it.code()).detail(names.place(it)));
        let hosts = Host::ALL.map(|(_, id, _)| {
            let name = messages.get(&format!("host-{id}"));
            Choice::new(&name, id).detail(name)
        });
        Self {
            diseases: Rc::new(Choices(diseases.collect())),
            places: Rc::new(Choices(places.collect())),
            hosts: Rc::new(Choices(hosts.into())),
        }
    }
}

enum Entry {
    Term(TermField),
    Text(Field),
}

pub struct EventFields {
    /// In the order of [`Part::ALL`].
    entries: [Entry; Part::ALL.len()],
    /// The event as it last came from the detector, a label or the text. Its localities keep their
    /// positions while their names stand, and its spans last until their field is typed in.
    source: Event,
}

fn entry(part: Part, event: &Event, vocabulary: &Vocabulary) -> Entry {
    let host = event.details.host.as_ref().map(|id| Term::known(id, id));
    match part {
        Part::Disease => Entry::Term(TermField::new(&vocabulary.diseases, event.disease.clone())),
        Part::Place => Entry::Term(TermField::new(&vocabulary.places, event.place.clone())),
        Part::Host => Entry::Term(TermField::new(&vocabulary.hosts, host)),
        _ => Entry::Text(Field::offering(&event.listing(part))),
    }
}

impl EventFields {
    pub fn new(event: Event, vocabulary: &Vocabulary) -> Self {
        Self {
            entries: Part::ALL.map(|part| entry(part, &event, vocabulary)),
            source: event,
        }
    }

    pub fn term(&mut self, part: Part) -> Option<&mut TermField> {
        match &mut self.entries[part as usize] {
            Entry::Term(term) => Some(term),
            Entry::Text(_) => None,
        }
    }

    /// The field of a part, and its term if it has one.
    pub fn field(&self, part: Part) -> (&Field, Option<&TermField>) {
        match &self.entries[part as usize] {
            Entry::Term(term) => (&term.field, Some(term)),
            Entry::Text(field) => (field, None),
        }
    }

    pub fn spans(&self) -> &[Evidence] {
        &self.source.details.spans
    }

    /// The last words that were taken for a part.
    pub fn evidence(&self, part: Part) -> Option<Evidence> {
        self.spans().iter().rfind(|it| it.field == part).copied()
    }

    pub fn edit(&mut self, part: Part, input: &Input) {
        let before = self.field(part).0.text().to_owned();
        match &mut self.entries[part as usize] {
            Entry::Term(term) => term.handle(input),
            Entry::Text(field) => drop(field.handle(input)),
        }
        let now = self.field(part).0.text();
        // A town that is typed after the others leaves their words as they are.
        let is_added = part == Part::Localities && !before.is_empty() && now.starts_with(&before);
        if now != before && !is_added {
            self.source.details.spans.retain(|span| span.field != part);
        }
    }

    /// Gives a part the value that `other` has, with the words behind it.
    pub fn copy(&mut self, part: Part, other: &Event, vocabulary: &Vocabulary) {
        self.source.copy(part, other);
        self.entries[part as usize] = entry(part, other, vocabulary);
    }

    /// The disease and the place alone, which can always be read.
    pub fn topic(&self) -> Event {
        let term = |part| self.field(part).1.and_then(TermField::term);
        Event {
            disease: term(Part::Disease),
            place: term(Part::Place),
            ..Event::default()
        }
    }

    pub fn localities(&self) -> Vec<Locality> {
        let known = |typed: Locality| {
            let mut all = self.source.details.localities.iter();
            all.find(|it| it.name == typed.name)
                .cloned()
                .unwrap_or(typed)
        };
        let typed = Locality::listed(self.field(Part::Localities).0.text());
        typed.into_iter().map(known).collect()
    }

    pub fn event(&self, messages: &Messages) -> Result<Event> {
        let text = |part| Some(self.field(part).0.text().trim()).filter(|it| !it.is_empty());
        let unfit = |id, typed: &str| anyhow!(message!(messages, id, typed = typed));
        let count = |part| {
            text(part).map_or(Ok(None), |typed| {
                parse_count(typed).map_err(|_| unfit("bad-count", typed))
            })
        };
        let host = self.field(Part::Host).1.and_then(TermField::term);
        let details = Details {
            cases: count(Part::Cases)?,
            deaths: count(Part::Deaths)?,
            new_cases: count(Part::NewCases)?,
            localities: self.localities(),
            host: host.map(|host| host.as_str().to_owned()),
            subtype: text(Part::Subtype).map(str::to_owned),
            date: text(Part::Date)
                .map(|typed| parse_day(typed).map_err(|_| unfit("bad-day", typed)))
                .transpose()?,
            spans: self.spans().to_vec(),
        };
        Ok(Event {
            details,
            ..self.topic()
        })
    }
}
