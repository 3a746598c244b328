//! The fields that the team has added to the form.

use std::collections::BTreeMap;

use anyhow::anyhow;

use crate::project::Snapshot;
use crate::team::{self, FieldKind};
use crate::tui::prelude::*;

pub struct OwnField {
    pub name: String,
    kind: FieldKind,
    pub field: Field,
}

impl OwnField {
    /// An answer to a field that the team has removed stays on the form, so that saving keeps it.
    pub fn all(snapshot: &Snapshot, answers: &BTreeMap<String, String>) -> Vec<Self> {
        let answered = answers.keys().map(|name| (name.clone(), FieldKind::Text));
        let kinds = BTreeMap::from_iter(answered.chain(team::own_fields(snapshot)));
        let field = |(name, kind)| Self {
            field: Field::offering(answers.get(&name).map_or("", String::as_str)),
            name,
            kind,
        };
        kinds.into_iter().map(field).collect()
    }

    /// The choices while it is empty, and then the one that the first letters stand for.
    pub fn advice(&self) -> String {
        match (&self.kind, self.field.text()) {
            (FieldKind::Choice(_), "") => self.kind.to_string(),
            (FieldKind::Choice(_), typed) => self.kind.read(typed).unwrap_or_default(),
            _ => String::new(),
        }
    }

    /// Moves on to the next or the previous choice. Returns whether it has choices.
    pub fn step(&mut self, forwards: bool) -> bool {
        let FieldKind::Choice(choices) = &self.kind else {
            return false;
        };
        let (now, count) = (self.kind.read(self.field.text()), choices.len());
        let next = match (
            choices.iter().position(|it| Some(it) == now.as_ref()),
            forwards,
        ) {
            (now, true) => now.map_or(0, |now| now + 1),
            (now, false) => now.unwrap_or(0) + count - 1,
        };
        self.field = Field::offering(&choices[next % count]);
        true
    }

    /// Its name and its answer, unless it is empty.
    pub fn answer(&self, messages: &Messages) -> Result<Option<(String, String)>> {
        let (name, typed) = (self.name.as_str(), self.field.text().trim());
        if typed.is_empty() {
            return Ok(None);
        }
        let value = self.kind.read(typed).ok_or_else(|| {
            anyhow!(match self.kind {
                FieldKind::Choice(_) => message!(
                    messages,
                    "bad-choice",
                    field = name,
                    choices = self.kind.to_string()
                ),
                _ => message!(messages, "bad-number", field = name, typed = typed),
            })
        })?;
        Ok(Some((name.to_owned(), value)))
    }
}
