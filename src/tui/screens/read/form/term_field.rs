//! A field for a disease or a place: it offers known names as one types, and accepts any other.

use std::rc::Rc;

use crate::corpus::Term;
use crate::tui::dialogs::Choices;
use crate::tui::prelude::*;

/// Names, each with the id of its concept, and the concept's English name as its detail.
pub type Names = Rc<Choices<&'static str>>;

pub struct TermField {
    names: Names,
    pub field: Field,
    term: Option<Term>,
    /// While typing: positions among the names, and `None` for the words as they are.
    offers: Vec<Option<usize>>,
    pub cursor: Cursor,
}

impl TermField {
    pub fn new(names: &Names, term: Option<Term>) -> Self {
        // A label from a file may hold the concept's id where a name would read better.
        let name = |term: &Term| {
            let named = names.0.iter().find(|name| name.value == term.typed);
            named.map_or(term.typed.clone(), |name| name.label.clone())
        };
        Self {
            field: Field::offering(&term.as_ref().map(name).unwrap_or_default()),
            names: names.clone(),
            term,
            offers: Vec::new(),
            cursor: Cursor::default(),
        }
    }

    pub fn term(&self) -> Option<Term> {
        self.term.clone()
    }

    pub fn is_offering(&self) -> bool {
        !self.offers.is_empty()
    }

    pub fn handle(&mut self, input: &Input) {
        let before = self.field.text().to_owned();
        if !self.field.handle(input) || self.field.text() == before {
            return;
        }
        let typed = crate::text::clean(self.field.text());
        self.term = (!typed.is_empty()).then(|| Term::typed(&typed));
        self.offers.clear();
        if self.term.is_some() {
            let (found, close) = self.names.matching(&typed);
            let mut concepts = Vec::new();
            // A far-fetched match never comes before the words themselves.
            for (rank, nth) in found.into_iter().enumerate().take(200) {
                if rank == close {
                    self.offers.push(None);
                }
                if !concepts.contains(&self.names.0[nth].value) {
                    concepts.push(self.names.0[nth].value);
                    self.offers.push(Some(nth));
                }
            }
            if !self.offers.contains(&None) {
                self.offers.push(None);
            }
        }
        self.cursor.set_len(self.offers.len());
        self.cursor.select(0);
    }

    /// Takes the selected offer, if there are any.
    pub fn accept(&mut self) {
        let offer = self
            .cursor
            .selected()
            .and_then(|row| self.offers.get(row).copied());
        if let Some(Some(nth)) = offer {
            let name = &self.names.0[nth];
            self.term = Some(Term::known(name.value, &name.label));
            self.field = Field::offering(&name.label);
        }
        self.dismiss();
    }

    /// Keeps the words as they were typed.
    pub fn dismiss(&mut self) {
        self.offers.clear();
    }

    /// What the words were understood as.
    pub fn meaning(&self, messages: &Messages) -> String {
        let concept = self.term.as_ref().map(|term| term.concept.as_deref());
        let named = |id| self.names.0.iter().find(|name| name.value == id);
        match concept {
            Some(Some(id)) => named(id).map_or(id, |name| &name.detail).to_owned(),
            Some(None) if !self.is_offering() => messages.get("as-typed"),
            _ => String::new(),
        }
    }

    pub fn draw_offers(&self, canvas: &mut Canvas, area: Rect, messages: &Messages) {
        let (faint, as_typed) = (canvas.theme.faint, messages.get("as-typed"));
        canvas.table(
            area,
            &[Column::fill(""), Column::fill("")],
            &self.cursor,
            |row| {
                let (label, detail) = match self.offers[row].map(|nth| &self.names.0[nth]) {
                    Some(name) => (name.label.as_str(), name.detail.as_str()),
                    None => (self.field.text(), as_typed.as_str()),
                };
                vec![label.into(), Line::styled(detail, faint)]
            },
        );
    }
}
