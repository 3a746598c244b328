//! The form of a relevant article: its events and a note.

mod draw;
mod term_field;

use std::rc::Rc;

use anyhow::anyhow;
use crossterm::event::KeyCode;

use self::term_field::{Names, TermField};
use super::Read;
use crate::annotate;
use crate::corpus::{Event, Label, Verdict};
use crate::lexicon::Gazetteer;
use crate::project::ArticleIx;
use crate::tui::dialogs::{Choices, Dialog, Flow, movement};
use crate::tui::prelude::*;
use crate::tui::screen::{Screens, Target};

const FIELDS_AN_EVENT: usize = 3;

type Save = Box<dyn Fn(&mut Screens, Label, &mut Context) -> Result<()>>;

pub struct Form {
    diseases: Names,
    places: Names,
    events: Vec<EventFields>,
    note: Field,
    /// Counts through each event's disease, place and cases, and then the note.
    focus: usize,
    /// Where the last frame drew each field.
    rows: std::cell::RefCell<Vec<(usize, Rect)>>,
    save: Save,
}

struct EventFields {
    terms: [TermField; 2],
    cases: Field,
}

impl Form {
    /// Filled with the annotator's earlier answer, or else with the detector's suggestion.
    pub fn new(ix: ArticleIx, cx: &Context) -> Self {
        let mut label = cx
            .project
            .own_label(ix)
            .cloned()
            .unwrap_or(Label::new("", Verdict::Relevant));
        if label.events.is_empty()
            && let Some(answer) = cx.reveal(ix)
        {
            label.events = answer.suggestion();
        }
        Self::filled(ix, label, cx, move |screens, label, cx| {
            super::judge::judge(Read::within(screens), ix, label, cx)
        })
    }

    /// Filled with `label`, and handing the answer to `save`.
    pub fn filled(
        ix: ArticleIx,
        label: Label,
        cx: &Context,
        save: impl Fn(&mut Screens, Label, &mut Context) -> Result<()> + 'static,
    ) -> Self {
        let language = cx.project.language(ix);
        let disease = |(name, disease): (String, crate::lexicon::Disease)| {
            Choice::new(name, disease.id()).detail(disease.name())
        };
        let place = |(name, place): (String, crate::lexicon::Place)| {
            Choice::new(name, place.code()).detail(place.name())
        };
        let mut form = Self {
            diseases: Rc::new(Choices(
                annotate::disease_names(&cx.project, language)
                    .into_iter()
                    .map(disease)
                    .collect(),
            )),
            places: Rc::new(Choices(
                Gazetteer::of(language)
                    .choices()
                    .into_iter()
                    .map(place)
                    .collect(),
            )),
            events: Vec::new(),
            note: Field::new(&label.note),
            focus: 0,
            rows: Default::default(),
            save: Box::new(save),
        };
        label.events.into_iter().for_each(|event| form.add(event));
        if form.events.is_empty() {
            form.add(Event::default());
        }
        form
    }

    fn add(&mut self, event: Event) {
        self.events.push(EventFields {
            terms: [
                TermField::new(&self.diseases, event.disease),
                TermField::new(&self.places, event.place),
            ],
            cases: Field::offering(
                &event
                    .cases
                    .map(|cases| cases.to_string())
                    .unwrap_or_default(),
            ),
        });
    }

    fn fields(&self) -> usize {
        self.events.len() * FIELDS_AN_EVENT + 1
    }

    fn term_field(&mut self) -> Option<&mut TermField> {
        let event = self.events.get_mut(self.focus / FIELDS_AN_EVENT)?;
        event.terms.get_mut(self.focus % FIELDS_AN_EVENT)
    }

    fn focus_on(&mut self, field: usize) {
        self.term_field().into_iter().for_each(TermField::accept);
        self.focus = field % self.fields();
    }

    fn label(&self) -> Result<Label> {
        let mut label = Label::new("", Verdict::Relevant);
        label.note = self.note.text().trim().to_owned();
        for fields in &self.events {
            let event = Event {
                disease: fields.terms[0].term(),
                place: fields.terms[1].term(),
                cases: parse_cases(fields.cases.text())?,
            };
            label
                .events
                .extend((event != Event::default()).then_some(event));
        }
        Ok(label)
    }

    fn edit(&mut self, input: &Input) {
        if let Some(term) = self.term_field() {
            term.handle(input);
        } else {
            let event = self.events.get_mut(self.focus / FIELDS_AN_EVENT);
            event
                .map_or(&mut self.note, |event| &mut event.cases)
                .handle(input);
        }
    }
}

/// Takes any script's digits, grouped in thousands or not.
fn parse_cases(typed: &str) -> Result<Option<u64>> {
    let folded = crate::text::fold(typed.trim());
    let groups: Vec<&str> = folded.split([' ', ',', '.', '\'', '٬']).collect();
    let is_grouped = groups.len() == 1 || groups.last().is_some_and(|last| last.len() == 3);
    match groups.concat().parse() {
        _ if folded.is_empty() => Ok(None),
        Ok(cases) if is_grouped => Ok(Some(cases)),
        _ => Err(anyhow!(
            "{typed:?} is not a number of cases: write a whole number, or nothing"
        )),
    }
}

impl Dialog for Form {
    fn handle(&mut self, input: &Input, screens: &mut Screens, cx: &mut Context) -> Result<Flow> {
        let (focus, fields) = (self.focus, self.fields());
        let offering = self.term_field().filter(|term| term.is_offering());
        let control = match input {
            Input::Key(key) if key.ctrl => Some(key.twin().unwrap_or(*key).code),
            _ => None,
        };
        match (input.plain(), movement(input), offering) {
            (_, Some(page @ (Move::PageUp | Move::PageDown)), _) => {
                screens.present_mut().go(page, cx)?
            }
            (_, Some(movement), Some(term)) => term.cursor.go(movement),
            (Some(KeyCode::Esc), _, Some(term)) => term.dismiss(),
            (Some(KeyCode::Esc), ..) => return Ok(Flow::Close),
            (Some(KeyCode::Enter), _, None) => {
                (self.save)(screens, self.label()?, cx)?;
                return Ok(Flow::Close);
            }
            (Some(KeyCode::Enter | KeyCode::Tab | KeyCode::Down), ..) => self.focus_on(focus + 1),
            (Some(KeyCode::BackTab | KeyCode::Up), ..) => self.focus_on(focus + fields - 1),
            _ if control == Some(KeyCode::Char('n')) => {
                self.add(Event::default());
                self.focus_on(fields - 1);
            }
            _ if control == Some(KeyCode::Char('d')) && focus + 1 < fields => {
                self.events.remove(focus / FIELDS_AN_EVENT);
                if self.events.is_empty() {
                    self.add(Event::default());
                }
                self.focus = 0;
            }
            (.., offering) => match *input {
                Input::Pointer(Pointer::Click, at) => {
                    if offering.is_some_and(|term| term.cursor.point(Pointer::Click, at)) {
                        self.focus_on(focus + 1);
                    } else if let Some((field, _)) = self
                        .rows
                        .take()
                        .into_iter()
                        .find(|(_, row)| row.contains(at))
                    {
                        self.focus_on(field);
                    }
                }
                Input::Pointer(pointer, at) => screens.present_mut().point(pointer, at, cx)?,
                _ => self.edit(input),
            },
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        self.draw_all(canvas, area);
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        let event = self.events.get(self.focus / FIELDS_AN_EVENT);
        match event.is_some_and(|event| event.terms.iter().any(TermField::is_offering)) {
            true => &[
                ("↑ ↓", "move"),
                ("Enter", "choose"),
                ("Esc", "keep as typed"),
            ],
            false => &[
                ("Enter", "save"),
                ("Tab", "next"),
                ("Ctrl-n", "add event"),
                ("Ctrl-d", "drop event"),
                ("Esc", "cancel"),
            ],
        }
    }
}
