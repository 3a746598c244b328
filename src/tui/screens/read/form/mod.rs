//! The form of a relevant article: its events and a note.

mod draw;
mod event_fields;
mod offers;
mod own_fields;
mod selection;
mod term_field;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context as _, bail, ensure};
use crossterm::event::KeyCode;

use self::event_fields::{EventFields, Vocabulary};
use self::offers::Offers;
use self::own_fields::OwnField;
use self::selection::{Choice as Selected, Selection};
use self::term_field::TermField;
use crate::corpus::{Event, Field as Part, Label, Verdict};
use crate::project::ArticleIx;
use crate::tui::dialogs::{Dialog, Flow, movement};
use crate::tui::prelude::*;
use crate::tui::screen::Screens;
use crate::tui::widgets::Pointing;

const PARTS: usize = Part::ALL.len();

type Save = Box<dyn Fn(&mut Screens, Label, &mut Context) -> Result<()>>;

pub struct Form {
    vocabulary: Vocabulary,
    offers: Offers,
    events: Vec<EventFields>,
    own: Vec<OwnField>,
    note: Field,
    messages: Rc<Messages>,
    /// Counts through the parts of each event, then the team's own fields, and then the note.
    focus: usize,
    selection: Selection,
    /// The person has been told that no disease is named.
    was_asked: bool,
    /// What the article behind the form highlights.
    pointing: Rc<RefCell<Pointing>>,
    /// Where the last frame drew each field.
    rows: RefCell<Vec<(usize, Rect)>>,
    save: Save,
}

impl Form {
    /// Filled with the annotator's earlier answer, or else with the detector's suggestion.
    pub fn new(
        ix: ArticleIx,
        cx: &Context,
        save: impl Fn(&mut Screens, Label, &mut Context) -> Result<()> + 'static,
    ) -> Result<Self> {
        let own = cx.project.own_label(ix).cloned();
        let mut label = own.unwrap_or(Label::new("", Verdict::Relevant));
        if label.events.is_empty()
            && let Some(answer) = cx.reveal(ix)
        {
            label.events = answer.suggestion();
        }
        Self::filled(ix, label, &[], cx, save)
    }

    /// Filled with `label`, and handing the answer to `save`. Each field offers what `others` say.
    pub fn filled(
        ix: ArticleIx,
        label: Label,
        others: &[Label],
        cx: &Context,
        save: impl Fn(&mut Screens, Label, &mut Context) -> Result<()> + 'static,
    ) -> Result<Self> {
        let document = cx.project.document(ix)?;
        let vocabulary = Vocabulary::of(&cx.project, document.language, &cx.messages);
        let mut events = label.events;
        events.resize(events.len().max(1), Event::default());
        Ok(Self {
            events: (events
                .into_iter()
                .map(|it| EventFields::new(it, &vocabulary)))
            .collect(),
            offers: Offers::new(document, others, cx),
            own: OwnField::all(&cx.project, &label.fields),
            note: Field::offering(&label.note),
            messages: cx.messages.clone(),
            focus: 0,
            selection: Selection::default(),
            was_asked: false,
            pointing: Rc::new(RefCell::new(Pointing::at(ix))),
            rows: Default::default(),
            save: Box::new(save),
            vocabulary,
        })
    }

    fn fields(&self) -> usize {
        self.events.len() * PARTS + self.own.len() + 1
    }

    fn is_in_event(&self) -> bool {
        self.focus < self.events.len() * PARTS
    }

    fn own_field(&mut self) -> Option<&mut OwnField> {
        self.own
            .get_mut(self.focus.checked_sub(self.events.len() * PARTS)?)
    }

    /// The event and the part that have the focus, if an event has it.
    fn focused(&mut self) -> Option<(&mut EventFields, Part)> {
        let part = Part::ALL[self.focus % PARTS];
        Some((self.events.get_mut(self.focus / PARTS)?, part))
    }

    fn term_field(&mut self) -> Option<&mut TermField> {
        self.focused().and_then(|(event, part)| event.term(part))
    }

    fn focus_on(&mut self, field: usize) {
        self.term_field().into_iter().for_each(TermField::accept);
        self.focus = field % self.fields();
        self.selection = Selection::default();
        self.offers.forget_steps();
        self.reveal_evidence();
    }

    fn reveal_evidence(&mut self) {
        let span = self
            .focused()
            .and_then(|(event, part)| event.evidence(part));
        let at = span.and_then(|span| span.bytes(self.offers.text()));
        self.pointing.borrow_mut().reveal = at.map(|at| at.start);
    }

    fn label(&mut self) -> Result<Label> {
        let mut label = Label::new("", Verdict::Relevant);
        label.note = self.note.text().trim().to_owned();
        for fields in &self.events {
            let event = fields.event(&self.messages)?;
            (label.events).extend((event != Event::default()).then_some(event));
        }
        for own in &self.own {
            label.fields.extend(own.answer(&self.messages)?);
        }
        let has_disease = label.events.iter().any(|event| event.disease.is_some());
        if !has_disease && !std::mem::replace(&mut self.was_asked, true) {
            self.focus_on(0);
            bail!(self.messages.get("which-disease"));
        }
        Ok(label)
    }

    /// Gives the field the next or the previous value that someone else gave it or the text has.
    fn step(&mut self, forwards: bool, cx: &mut Context) -> Result<()> {
        if self.own_field().is_some_and(|own| own.step(forwards)) {
            return Ok(());
        }
        let part = Part::ALL[self.focus % PARTS];
        let event = self.events.get_mut(self.focus / PARTS);
        let event = event.with_context(|| self.messages.get("choose-event-field"))?;
        cx.say(self.offers.step(event, part, forwards, &self.vocabulary)?);
        self.reveal_evidence();
        Ok(())
    }

    fn take_words(&mut self, words: std::ops::Range<usize>) -> Result<()> {
        let part = Part::ALL[self.focus % PARTS];
        let event = self.events.get_mut(self.focus / PARTS);
        let event = event.with_context(|| self.messages.get("choose-event-field"))?;
        self.offers.take_words(event, part, words, &self.vocabulary)
    }

    fn control(&mut self, letter: char, cx: &mut Context) -> Result<bool> {
        let focus = self.focus;
        match letter {
            'n' => {
                (self.events).push(EventFields::new(Event::default(), &self.vocabulary));
                self.focus_on((self.events.len() - 1) * PARTS);
            }
            'd' if self.is_in_event() => {
                self.events.remove(focus / PARTS);
                if self.events.is_empty() {
                    (self.events).push(EventFields::new(Event::default(), &self.vocabulary));
                }
                self.focus = 0;
            }
            't' | 'r' => self.step(letter == 't', cx)?,
            's' => {
                ensure!(self.is_in_event(), self.messages.get("choose-event-field"));
                let span = self
                    .focused()
                    .and_then(|(event, part)| event.evidence(part));
                let from = span.and_then(|span| span.bytes(self.offers.text()));
                let top = self.pointing.borrow().cells.first().map(|cell| cell.1);
                let from = from.map(|at| at.start).or(top).unwrap_or(0);
                self.selection.begin(self.offers.text(), from);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn click(&mut self, at: ratatui::layout::Position) -> Result<()> {
        let offering = self.term_field().filter(|term| term.is_offering());
        if offering.is_some_and(|term| term.cursor.point(Pointer::Click, at)) {
            self.term_field().into_iter().for_each(TermField::accept);
            return Ok(());
        }
        let field = self
            .rows
            .borrow()
            .iter()
            .find(|it| it.1.contains(at))
            .map(|it| it.0);
        let offset = self.pointing.borrow().offset_at(at);
        match (field, offset) {
            (Some(field), _) => self.focus_on(field),
            (_, Some(offset)) => {
                let word = self.selection.press(self.offers.text(), offset);
                word.map_or(Ok(()), |word| self.take_words(word))?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl Dialog for Form {
    fn handle(&mut self, input: &Input, screens: &mut Screens, cx: &mut Context) -> Result<Flow> {
        if self.selection.has_keys() && matches!(input, Input::Key(_)) {
            match self.selection.handle(input) {
                Selected::Open(words) => self.pointing.borrow_mut().reveal = Some(words),
                Selected::Taken(words) => self.take_words(words)?,
                Selected::Dropped => {}
            }
            return Ok(Flow::Stay);
        }
        if let Input::Key(key) = input
            && let (true, KeyCode::Char(letter)) = (key.ctrl, key.twin().unwrap_or(*key).code)
            && self.control(letter, cx)?
        {
            return Ok(Flow::Stay);
        }
        let (focus, fields) = (self.focus, self.fields());
        let offering = self.term_field().filter(|term| term.is_offering());
        match (input.plain(), movement(input), offering) {
            (_, Some(page @ (Move::PageUp | Move::PageDown)), _) => {
                screens.present_mut().go(page, cx)?
            }
            (_, Some(movement), Some(term)) => term.cursor.go(movement),
            (Some(KeyCode::Esc), _, Some(term)) => term.dismiss(),
            (Some(KeyCode::Esc), ..) => return Ok(Flow::Close),
            (Some(KeyCode::Enter), _, None) => {
                let label = self.label()?;
                (self.save)(screens, label, cx)?;
                return Ok(Flow::Close);
            }
            (Some(KeyCode::Enter), _, Some(term)) => term.accept(),
            (Some(KeyCode::Tab), ..) => self.focus_on(focus + 1),
            (Some(KeyCode::BackTab), ..) => self.focus_on(focus + fields - 1),
            (Some(KeyCode::Down), ..) => self.focus_on(self.below()),
            (Some(KeyCode::Up), ..) => self.focus_on(self.above()),
            _ => match *input {
                Input::Pointer(Pointer::Click, at) => self.click(at)?,
                Input::Pointer(pointer, at) => screens.present_mut().point(pointer, at, cx)?,
                Input::Drag(at) => {
                    let offset = self.pointing.borrow().offset_at(at);
                    let words = offset.and_then(|offset| self.selection.drag(offset));
                    words.map_or(Ok(()), |words| self.take_words(words))?;
                }
                _ => match self.focused() {
                    Some((event, part)) => {
                        event.edit(part, input);
                        self.offers.forget_steps();
                    }
                    None => match self.own_field() {
                        Some(own) => drop(own.field.handle(input)),
                        None => drop(self.note.handle(input)),
                    },
                },
            },
        }
        Ok(Flow::Stay)
    }

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        let (theme, mut marks) = (&cx.settings.theme, Vec::new());
        for (nth, event) in self.events.iter().enumerate() {
            for span in event.spans() {
                let has_focus = self.focus == nth * PARTS + span.field as usize;
                let style = match span.field {
                    _ if has_focus => theme.mark,
                    Part::Disease => theme.disease,
                    Part::Place | Part::Localities => theme.place,
                    _ => theme.notice.bold(),
                };
                let range = span.bytes(self.offers.text());
                marks.extend(range.map(|range| (range, style.not_dim())));
            }
        }
        marks.extend(
            self.selection
                .words()
                .map(|words| (words, theme.mark.underlined())),
        );
        let mut pointing = self.pointing.borrow_mut();
        (pointing.marks, pointing.covered) = (marks, self.height());
        cx.pointing = Rc::downgrade(&self.pointing);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        self.draw_all(canvas, area);
    }

    fn hints(&self, messages: &Messages) -> Vec<Hint> {
        let hints: &[_] = match self.offering() {
            _ if self.selection.has_keys() => &[
                ("← → ↑ ↓", "hint-arrows"),
                ("Space", "hint-several-words"),
                ("Enter", "hint-take"),
                ("Esc", "hint-back"),
            ],
            Some(_) => &[
                ("↑ ↓", "hint-arrows"),
                ("Enter", "hint-choose"),
                ("Esc", "hint-keep-typed"),
            ],
            None => &[
                ("Enter", "hint-save"),
                ("Tab", "hint-next-field"),
                ("Ctrl-t", "hint-from-text"),
                ("Ctrl-s", "hint-select"),
                ("Ctrl-n", "hint-add-event"),
                ("Ctrl-d", "hint-drop-event"),
                ("Esc", "hint-cancel"),
            ],
        };
        worded(messages, hints)
    }
}

/// What the form calls a part of an event.
pub fn title_of(part: Part, messages: &Messages) -> String {
    messages.get(&format!("field-{}", part.as_str().replace(' ', "-")))
}
