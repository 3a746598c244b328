//! The Lexicon screen's commands: adding, changing, removing, reading and saving.

use anyhow::{Context as _, bail, ensure};

use super::Lexicon;
use super::rows::{Entry, View};
use crate::detect::explain::Fix;
use crate::evaluate::{self, Proposal};
use crate::lexicon::{Slot, Sources};
use crate::tui::editing::{self, Editor};
use crate::tui::prelude::*;

impl Lexicon {
    fn entry(&self) -> Result<&Entry> {
        Ok(&self.selected().context("the list is empty")?.entry)
    }

    pub(super) fn edit(&mut self, cx: &mut Context) -> Result<()> {
        let language = self.language();
        match self.entry()? {
            Entry::Word(slot, text) => cx.open(Editor::respelling(language, *slot, text)),
            Entry::Gap(slot) => {
                let gaps = cx.project.lexicons().get(language).gaps();
                let at = gaps.iter().position(|gap| gap == slot);
                cx.open(Editor::walking(
                    language,
                    gaps,
                    at.context("that gap is filled")?,
                ));
            }
            Entry::Proposal(Proposal {
                name,
                disease: Some(disease),
                ..
            }) => {
                cx.open(Editor::adding(language, Slot::Name(*disease), name));
            }
            Entry::Proposal(_) => return self.reassign(cx),
            Entry::Source(name) => editing::pick_country(name.clone(), language, cx),
        }
        Ok(())
    }

    pub(super) fn reassign(&mut self, cx: &mut Context) -> Result<()> {
        let (language, name) = (
            self.language(),
            self.selected_word().context("no name is chosen")?.text,
        );
        let (title, own) = (format!("Which disease is “{name}”?"), name.clone());
        editing::pick_disease(
            &title,
            language,
            Vec::new(),
            Some(&own),
            cx,
            move |disease, cx| {
                cx.open(Editor::adding(language, Slot::Name(disease), &name));
                Ok(())
            },
        );
        Ok(())
    }

    pub(super) fn add(&mut self, cx: &mut Context) -> Result<()> {
        let language = self.language();
        match self.view {
            View::Cues => editing::add_cue(language, cx),
            View::Places => editing::add_place(language, "", cx),
            View::Exclusions => cx.open(Editor::adding(language, Slot::Exclusion, "")),
            View::Sources => cx.ask(
                "The source's web address or name",
                "",
                move |_: &mut Self, typed, cx| {
                    let source = Sources::name(Some(typed), None);
                    editing::pick_country(
                        source.context("type one, such as example.org")?,
                        language,
                        cx,
                    );
                    Ok(())
                },
            ),
            View::Names | View::Missing | View::Proposed => {
                let likely = match self.entry() {
                    Ok(Entry::Word(Slot::Name(disease), _) | Entry::Gap(Slot::Name(disease))) => {
                        vec![*disease]
                    }
                    _ => Vec::new(),
                };
                editing::add_name(language, likely, cx);
            }
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, cx: &mut Context) -> Result<()> {
        match (self.entry()?, self.selected_word()) {
            (Entry::Source(name), _) => {
                evaluate::forget_source(&mut cx.project, name)?;
                cx.say(format!("{name} is no longer in your table."));
                Ok(())
            }
            (Entry::Word(..), Some(word)) => {
                editing::apply(&Fix::lexicon(self.language(), [word.removal()]), None, cx)
            }
            _ => bail!("that is not in the lexicon"),
        }
    }

    pub(super) fn read(&mut self, cx: &mut Context) -> Result<()> {
        let articles = match self.entry()? {
            Entry::Source(name) => self
                .stock
                .publisher(name)
                .map(|publisher| &publisher.articles[..]),
            _ => self.selected_word().and_then(|word| self.stock.hits(&word)),
        };
        let articles = articles.context("its hits are still being counted")?;
        ensure!(!articles.is_empty(), "no article has it");
        let title = self.selected().map_or("", |row| &row.cells[0]);
        cx.read(&format!("“{title}”"), articles.to_vec());
        Ok(())
    }

    pub(super) fn ask_export(&mut self, cx: &mut Context) -> Result<()> {
        let language = self.language();
        let question = format!("Save the {} lexicon as", language.name());
        cx.ask_file(
            &question,
            &format!("{language}.toml"),
            move |_: &mut Self, path, cx| {
                let toml = cx.project.lexicons().get(language).to_toml();
                crate::output::write_file(path, &[], |out| Ok(out.write_all(toml.as_bytes())?))
            },
        );
        Ok(())
    }

    pub(super) fn ask_review(&mut self, cx: &mut Context) -> Result<()> {
        cx.ask(
            "The TOML file whose names to review",
            "",
            |screen: &mut Self, typed, _| {
                screen.reviewed =
                    Proposal::listed_in(&crate::folders::typed(typed), screen.language())?;
                screen.show(View::Proposed);
                Ok(())
            },
        );
        Ok(())
    }
}
