//! The words of an article as values for the fields of an event. They tell nothing of whether the
//! detector flags it, so a blind annotator may have them too.

use std::iter;
use std::ops::Range;

use chrono::NaiveDate;

use crate::corpus::{Chooser, Document, Event, Field, Locality, Span, Term};
use crate::detect::{Clues, Reading, overlap, stated_days};
use crate::lexicon::{Host, Lexicons, Localities, NameKind, Number, Place, PlaceMention};
use crate::text::Folded;

pub struct Phrases {
    document: Document,
    lexicons: Lexicons,
    numbers: Vec<Number>,
    places: Vec<PlaceMention>,
    hosts: Vec<(Host, Range<usize>)>,
    days: Vec<(NaiveDate, Range<usize>)>,
}

impl Phrases {
    pub fn of(document: Document, lexicons: Lexicons) -> Self {
        let lexicon = lexicons.get(document.language);
        let reading = Reading::close(&document, &lexicon);
        Self {
            numbers: reading.numbers().to_vec(),
            places: Clues::of(&reading, &[]).place_mentions(None),
            hosts: lexicon.find_hosts(&reading.folded),
            days: stated_days(&reading),
            document,
            lexicons,
        }
    }

    /// The values that the text has for a field of the event `topic`, in its order. Each is an event
    /// with that field alone, and with its words as a person's choice.
    pub fn values(&self, field: Field, topic: &Event) -> Vec<Event> {
        let mut ranges: Vec<Range<usize>> = match field {
            Field::Cases | Field::Deaths | Field::NewCases => {
                let is_date = |at: &Range<usize>| self.days.iter().any(|day| overlap(&day.1, at));
                let numbers = self.numbers.iter().filter(|it| !is_date(&it.range));
                numbers.map(|it| it.range.clone()).collect()
            }
            Field::Place => {
                let mut seen = rustc_hash::FxHashSet::default();
                let places = self
                    .places
                    .iter()
                    .filter(|it| it.kind != NameKind::Adjective);
                places
                    .filter(|it| seen.insert(it.place))
                    .map(|it| it.range.clone())
                    .collect()
            }
            Field::Localities => {
                let (text, mut seen) = (
                    Folded::new(&self.document.text),
                    rustc_hash::FxHashSet::default(),
                );
                let all = self.localities(topic).map_or(Vec::new(), |it| {
                    it.mentions(&text, iter::once(0..text.source().len()))
                });
                let firsts = all
                    .into_iter()
                    .filter(|it| seen.insert(it.locality.name.clone()));
                firsts.map(|it| it.range).collect()
            }
            Field::Host => self.hosts.iter().map(|it| it.1.clone()).collect(),
            Field::Date => self.days.iter().map(|it| it.1.clone()).collect(),
            Field::Disease | Field::Subtype => Vec::new(),
        };
        ranges.truncate(500);
        let read = |range| self.read(field, range, topic);
        ranges.into_iter().filter_map(read).collect()
    }

    /// What these words say for a field, in the same form. A number or a day that they only touch is
    /// taken whole. It is `None` where the field needs one of those, and they have none.
    pub fn read(&self, field: Field, mut words: Range<usize>, topic: &Event) -> Option<Event> {
        let (text, language) = (&self.document.text, self.document.language);
        let written = crate::text::clean(&text[words.clone()]).replace('\n', " ");
        let mut event = Event::default();
        let details = &mut event.details;
        match field {
            Field::Cases | Field::Deaths | Field::NewCases => {
                let number = self.numbers.iter().find(|it| overlap(&it.range, &words))?;
                words = number.range.clone();
                *match field {
                    Field::Cases => &mut details.cases,
                    Field::Deaths => &mut details.deaths,
                    _ => &mut details.new_cases,
                } = Some(number.value?.into());
            }
            Field::Date => {
                let (day, at) = self.days.iter().find(|it| overlap(&it.1, &words))?;
                (details.date, words) = (Some(*day), at.clone());
            }
            Field::Disease => {
                let known = self.lexicons.resolve_disease(&written, language);
                event.disease = Some(term(known.map(|it| it.id()), &written));
            }
            Field::Place => {
                let mention = self.places.iter().find(|it| overlap(&it.range, &words));
                words = mention.map_or(words, |it| it.range.clone());
                event.place = Some(term(
                    mention.map(|it| it.place.code()),
                    &text[words.clone()],
                ));
            }
            Field::Localities => {
                let known = self.localities(topic).and_then(|it| it.resolve(&written));
                details.localities = vec![known.unwrap_or_else(|| Locality::named(&written))];
            }
            Field::Host => {
                let known = self.hosts.iter().find(|it| overlap(&it.1, &words));
                details.host = Some(known.map_or(written, |it| it.0.id().to_owned()));
            }
            Field::Subtype => details.subtype = Some(written),
        }
        event.details.spans = vec![Span::of(field, text, &words, Chooser::Person)];
        Some(event)
    }

    fn localities(&self, topic: &Event) -> Option<std::sync::Arc<Localities>> {
        let country = Place::from_code(topic.place.as_ref()?.concept.as_deref()?)?;
        Some(Localities::of(country, self.document.language))
    }
}

fn term(concept: Option<&str>, written: &str) -> Term {
    concept.map_or_else(|| Term::typed(written), |id| Term::known(id, written))
}
