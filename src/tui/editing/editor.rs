//! Typing a name, an exclusion or a cue, with its hits and its effect in view.
//!
//! Given several slots, it walks through them: that is how a new language gets its first names.

use Constraint::{Fill, Length};
use crossterm::event::KeyCode;

use super::{Previews, Search, apply};
use crate::corpus::Language;
use crate::detect::explain::Fix;
use crate::lexicon::{Role, Slot, Word, name_key};
use crate::tui::dialogs::{Dialog, Flow};
use crate::tui::prelude::*;
use crate::tui::screen::Screens;

pub struct Editor {
    language: Language,
    slots: Vec<Slot>,
    at: usize,
    walks: bool,
    /// The word that is being respelt.
    replaced: Option<Word>,
    field: Field,
    search: Search,
    previews: Previews,
}

impl Editor {
    pub fn adding(language: Language, slot: Slot, text: &str) -> Self {
        Self {
            language,
            slots: vec![slot],
            at: 0,
            walks: false,
            replaced: None,
            field: Field::offering(text),
            search: Search::default(),
            previews: Previews::default(),
        }
    }

    pub fn respelling(language: Language, slot: Slot, text: &str) -> Self {
        Self {
            replaced: Some(Word::new(slot.role(), text)),
            ..Self::adding(language, slot, text)
        }
    }

    /// Begins at `slots[at]`.
    pub fn walking(language: Language, slots: Vec<Slot>, at: usize) -> Self {
        let first = Self::adding(language, slots[at], "");
        Self {
            slots,
            at,
            walks: true,
            ..first
        }
    }

    fn slot(&self) -> Slot {
        self.slots[self.at]
    }

    fn word(&self) -> Word {
        Word::new(self.slot().role(), self.field.text())
    }

    fn fix(&self) -> Result<Fix> {
        let word = self.word();
        word.check()?;
        let is_other = |old: &&Word| name_key(&old.text) != name_key(&word.text);
        let removal = self.replaced.as_ref().filter(is_other).map(Word::removal);
        let changes = removal
            .into_iter()
            .chain([self.slot().addition(&word.text)]);
        Ok(Fix::lexicon(self.language, changes))
    }

    fn step(&mut self, movement: Move) {
        self.at = movement.from(self.at, self.slots.len() - 1, 10);
        self.field = Field::default();
    }

    fn question(&self) -> String {
        let language = self.language.name();
        match self.slot() {
            Slot::Name(disease) => format!("What does news in {language} call {disease}?"),
            Slot::Exclusion => "Which word or phrase only looks like a name or a cue?".into(),
            Slot::Cue(cue) => format!("Which {language} words say “{}”?", cue.examples()),
            Slot::Place(Some(place)) => format!("Which town or province lies in {place}?"),
            Slot::Place(None) => "Which name only looks like a place?".into(),
        }
    }

    /// What the slot holds already, or what stands in the way of the word.
    fn remark(&self, cx: &Context) -> Line<'static> {
        let (theme, lexicon) = (&cx.settings.theme, cx.project.lexicons().get(self.language));
        let (word, slot) = (self.word(), self.slot());
        let key = name_key(&word.text);
        let owner = lexicon
            .names()
            .iter()
            .find(|name| name_key(&name.text) == key);
        if let Some(owner) =
            owner.filter(|name| word.role == Role::Name && Slot::Name(name.disease) != slot)
        {
            let warning = format!("It names {} now, and would no longer.", owner.disease);
            return Line::styled(warning, theme.notice);
        }
        let mut held = lexicon.words_in(slot);
        let advice = match slot {
            Slot::Name(disease) => {
                held = lexicon.names_of(disease).map(|name| &*name.text).collect();
                "Type one name at a time. Its endings may vary."
            }
            Slot::Exclusion => "It is matched as whole words.",
            Slot::Place(_) => "Type one name. Its endings may vary.",
            Slot::Cue(_) => {
                "Type the start of a word; a final $ means the whole word, and a first * anywhere in one."
            }
        };
        match held.is_empty() || slot == Slot::Exclusion {
            true => Line::styled(advice, theme.faint),
            false => Line::from(vec![
                Span::styled("Known: ", theme.faint),
                held.join(", ").into(),
            ])
            .left_aligned(),
        }
    }
}

impl Dialog for Editor {
    fn handle(&mut self, input: &Input, _: &mut Screens, cx: &mut Context) -> Result<Flow> {
        let is_empty = self.field.text().trim().is_empty();
        if let Input::Key(key) = input
            && key.ctrl
            && key.twin().unwrap_or(*key).code == KeyCode::Char('x')
            && self.slot().role() == Role::Name
        {
            let form = self.search.stray_form(&self.word()).unwrap_or_default();
            cx.open(Self::adding(self.language, Slot::Exclusion, form));
            return Ok(Flow::Stay);
        }
        match input.plain() {
            Some(KeyCode::Esc) => return Ok(Flow::Close),
            Some(KeyCode::Enter) if !is_empty => {
                apply(&self.fix()?, self.previews.get(0), cx)?;
                self.field = Field::default();
                if !self.walks {
                    return Ok(Flow::Close);
                }
            }
            Some(KeyCode::Enter) if self.at + 1 == self.slots.len() => return Ok(Flow::Close),
            Some(KeyCode::Enter | KeyCode::Down | KeyCode::Tab) if self.walks => {
                self.step(Move::Down)
            }
            Some(KeyCode::Up | KeyCode::BackTab) if self.walks => self.step(Move::Up),
            _ => drop(self.field.handle(input)),
        }
        Ok(Flow::Stay)
    }

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        let fix = self.fix().ok();
        let wanted = fix.as_ref().map(|_| (self.language, self.word()));
        self.search.update(wanted, None, cx)?;
        // The hits come first: they are what the eye is on.
        let fix = fix.filter(|_| !self.search.is_growing());
        self.previews.update(fix.as_slice(), cx)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let theme = canvas.theme;
        let inside = canvas.popup(area, 110, area.height.min(26), &self.question());
        let rows = [Length(1), Length(1), Length(1), Length(1), Fill(1)];
        let [field, remark, effect, _, hits] = inside.layout(&Layout::vertical(rows));
        let [sign, field] = field.layout(&Layout::horizontal([Length(2), Fill(1)]));
        canvas.line(sign, Span::styled(">", theme.accent));
        self.field.draw(canvas, field, true);
        canvas.line(remark, self.remark(cx));
        if self.fix().is_ok() {
            let mut line = self.previews.line(0, theme);
            line.spans.insert(0, Span::styled("Effect: ", theme.faint));
            canvas.line(effect, line);
        }
        self.search.draw(canvas, hits, cx);
        if self.walks {
            let frame = inside.outer(ratatui::layout::Margin::new(2, 1));
            canvas.footnote(frame, format!("{} of {}", self.at + 1, self.slots.len()));
        }
    }

    fn hints(&self, _: &Messages) -> Vec<Hint> {
        const EXCLUDE: (&str, &str) = ("Ctrl-x", "exclude a false hit");
        let is_name = self.slot().role() == Role::Name;
        let hints: &[_] = match (self.walks, self.field.text().trim().is_empty()) {
            (true, true) => &[
                ("type", "a word"),
                ("Enter", "next"),
                ("↑", "back"),
                ("Esc", "stop"),
            ],
            (true, _) if is_name => &[("Enter", "add it"), ("↓", "skip"), EXCLUDE, ("Esc", "stop")],
            (true, _) => &[("Enter", "add it"), ("↓", "skip"), ("Esc", "stop")],
            (false, false) if is_name => &[("Enter", "confirm"), EXCLUDE, ("Esc", "cancel")],
            (false, _) => &[("Enter", "confirm"), ("Esc", "cancel")],
        };
        hints
            .iter()
            .map(|&(keys, does)| (keys.into(), does.into()))
            .collect()
    }
}
