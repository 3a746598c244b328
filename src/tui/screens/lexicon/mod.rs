//! The Lexicon screen: one language's names, cues, exclusions, sources and places, and what it still lacks.

mod actions;
mod draw;
mod rows;

use ratatui::layout::Position;

use self::rows::{Entry, Row, Stock, View};
use crate::corpus::Language;
use crate::evaluate::Proposal;
use crate::lexicon::Word;
use crate::tui::dialogs::movement;
use crate::tui::editing::Search;
use crate::tui::prelude::*;

#[derive(Default)]
pub struct Lexicon {
    language: Option<Language>,
    view: View,
    stock: Stock,
    /// The names of a file that is under review.
    reviewed: Vec<Proposal>,
    rows: Vec<Row>,
    /// What `rows` were made from.
    listed: Option<(View, String, u64)>,
    cursor: Cursor,
    filter: Field,
    is_filtering: bool,
    search: Search,
}

impl Screen for Lexicon {
    const TITLE: &'static str = "Lexicon";
    #[rustfmt::skip]
    const COMMANDS: &'static [Command<Self>] = &[
        Command::new("edit-entry", "Enter", "Change the word, or the source's country", Self::edit).hint("edit").when(|s| !matches!(s.view, View::Missing | View::Proposed)),
        Command::new("walk", "Enter", "Go through what the language lacks, from here on", Self::edit).hint("start").when(|s| s.view == View::Missing),
        Command::new("accept-name", "Enter", "Take the proposed name, after a look at its effect", Self::edit).hint("take").when(|s| s.view == View::Proposed),
        Command::new("add-entry", "a", "Add a name, an exclusion, a cue, a source or a place", Self::add).hint("add"),
        Command::new("remove-entry", "x Delete", "Remove the word or the source", Self::remove).hint("remove").when(|s| !matches!(s.view, View::Missing | View::Proposed)),
        Command::new("other-disease", "d", "Give the name to another disease", Self::reassign).when(|s| matches!(s.view, View::Names | View::Proposed)),
        Command::new("lexicon-view", "v", "Show the next list; ← and → do too", |s: &mut Self, cx| s.go(Move::Right, cx)).hint("lists"),
        Command::new("search-lexicon", "/", "Narrow the list by typing", Self::begin_filter),
        Command::new("whole-lexicon", "Esc", "Show the whole list again", Self::end_filter),
        Command::new("read-hits", "r", "Read the articles that have the word", Self::read).when(|s| s.view != View::Missing),
        Command::new("write-lexicon", "w", "Save the language's lexicon as TOML", Self::ask_export).hint("export"),
        Command::new("review-names", "i", "Review the names in a TOML file, such as `lexicon fetch` writes", Self::ask_review),
    ];

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        let largest = || {
            cx.project
                .languages()
                .iter()
                .max_by_key(|(_, count)| **count)
                .map(|(language, _)| *language)
        };
        let language = cx
            .language
            .or(self.language)
            .or_else(largest)
            .unwrap_or(Language::ENGLISH);
        if self.language != Some(language) {
            self.open(language, cx);
        }
        let is_new = self
            .stock
            .refresh(language, self.view, &self.reviewed, cx)?;
        let key = (
            self.view,
            self.filter.text().to_owned(),
            cx.project.revision().detector,
        );
        if is_new || self.listed.as_ref() != Some(&key) {
            self.relist(language, cx);
            self.listed = Some(key);
        }
        let word = self.selected().and_then(Row::word);
        let among = word.as_ref().and_then(|word| self.stock.hits(word));
        let wanted = word.map(|word| (language, word));
        self.search.update(wanted, among, cx)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.draw_all(canvas, area, cx);
    }

    fn go(&mut self, movement: Move, _: &mut Context) -> Result<()> {
        match movement {
            Move::Left => self.show(self.view.turned(View::ALL.len() - 1)),
            Move::Right => self.show(self.view.turned(1)),
            _ => self.cursor.go(movement),
        }
        Ok(())
    }

    fn point(&mut self, pointer: Pointer, at: Position, _: &mut Context) -> Result<()> {
        match draw::view_at(at).filter(|_| pointer == Pointer::Click) {
            Some(view) => self.show(view),
            None => drop(self.cursor.point(pointer, at)),
        }
        Ok(())
    }

    fn intercept(&mut self, input: &Input, cx: &mut Context) -> Result<bool> {
        use crossterm::event::KeyCode::{Enter, Esc};
        if !self.is_filtering || movement(input).is_some() {
            return Ok(false);
        }
        match input.plain() {
            Some(Enter) => self.is_filtering = false,
            Some(Esc) => self.end_filter(cx)?,
            _ if self.filter.handle(input) => self.cursor.select(0),
            _ => {
                self.is_filtering = false;
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Lexicon {
    /// A language with no names of its own opens on what it lacks.
    fn open(&mut self, language: Language, cx: &Context) {
        let has_names = cx.project.lexicons().get(language).has_local_names();
        *self = Self {
            language: Some(language),
            view: match self.view {
                View::Names if !has_names => View::Missing,
                View::Missing if has_names => View::Names,
                view => view,
            },
            ..Self::default()
        };
    }

    fn language(&self) -> Language {
        self.language.unwrap_or(Language::ENGLISH)
    }

    fn show(&mut self, view: View) {
        (self.view, self.filter, self.is_filtering) = (view, Field::default(), false);
        self.rows.clear();
        (self.cursor, self.listed) = (Cursor::default(), None);
    }

    /// The selection stays on its entry or, if that has gone, in its place.
    fn relist(&mut self, language: Language, cx: &Context) {
        let is_same_filter = self
            .listed
            .as_ref()
            .is_some_and(|(_, text, _)| text == self.filter.text());
        let held: Option<Entry> = self
            .selected()
            .filter(|_| is_same_filter)
            .map(|row| row.entry.clone());
        self.rows = self.stock.rows(language, self.view, self.filter.text(), cx);
        self.cursor.set_len(self.rows.len());
        if let Some(row) = self
            .rows
            .iter()
            .position(|row| Some(&row.entry) == held.as_ref())
        {
            self.cursor.select(row);
        }
    }

    fn selected(&self) -> Option<&Row> {
        self.rows.get(self.cursor.selected()?)
    }

    fn selected_word(&self) -> Option<Word> {
        self.selected()?.word()
    }

    fn begin_filter(&mut self, _: &mut Context) -> Result<()> {
        self.is_filtering = true;
        Ok(())
    }

    fn end_filter(&mut self, _: &mut Context) -> Result<()> {
        (self.filter, self.is_filtering) = (Field::default(), false);
        Ok(())
    }
}
