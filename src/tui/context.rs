//! What every screen shares: the study, the jobs, and the ways to speak to the user.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::dialogs::{Choice, Dialog, Page, Picker, Prompt};
use super::jobs::Jobs;
use super::keymap::sections;
use super::screen::{Screen, Screens, Target};
use super::settings::Settings;
use crate::corpus::Language;
use crate::detect::Theta;
use crate::measure::Counts;
use crate::workspace::{ArticleIx, Curves, Exposure, Study};

pub struct Context {
    pub study: Study,
    pub jobs: Jobs,
    /// The language whose θ the keys move and whose figures are on the top line; `None` for all.
    pub language: Option<Language>,
    /// The article that the Read screen is on, for other screens to open on.
    pub article: Option<ArticleIx>,
    /// The study's curves, up to date at every frame.
    pub curves: Curves,
    /// The last step of θ.
    pub step: Option<Step>,
    pub exposure: Exposure,
    pub(super) attention: super::everywhere::Attention,
    pub(super) upkeep: super::upkeep::Upkeep,
    pub settings: Settings,
    pub(super) background: super::background::Background,
    pub(super) estimates: super::coverage::Estimates,
    pub(super) message: Option<Message>,
    pub(super) opened: Vec<Box<dyn Dialog>>,
    pub(super) deferred: VecDeque<Deferred>,
    /// Set when the workbench should end.
    pub(super) exit: Option<Result<()>>,
}

type Deferred = Box<dyn FnOnce(&mut Screens, &mut Context) -> Result<()>>;

pub struct Step {
    pub from: Theta,
    pub to: Theta,
    /// Those that were gained, if θ fell, or else lost.
    pub articles: Vec<ArticleIx>,
}

pub(super) struct Message {
    pub text: String,
    pub is_error: bool,
}

impl Context {
    pub(super) fn new(study: Study, settings: Settings) -> Self {
        Self {
            exposure: Exposure::of(&study),
            attention: Default::default(),
            upkeep: Default::default(),
            study,
            jobs: Jobs::default(),
            language: None,
            article: None,
            curves: Curves::new(),
            step: None,
            settings,
            background: Default::default(),
            estimates: Default::default(),
            message: None,
            opened: Vec::new(),
            deferred: VecDeque::new(),
            exit: None,
        }
    }

    /// Shows `text` on the bottom line until the next key. It never hides an error.
    pub fn say(&mut self, text: impl Into<String>) {
        if !self.message.as_ref().is_some_and(|shown| shown.is_error) {
            self.message = Some(Message {
                text: text.into(),
                is_error: false,
            });
        }
    }

    pub(super) fn complain(&mut self, error: &anyhow::Error) {
        self.message = Some(Message {
            text: format!("{error:#}"),
            is_error: true,
        });
    }

    /// Whether blind mode keeps the detector's answer for this article off the screen.
    pub fn hides(&self, ix: ArticleIx) -> bool {
        self.exposure.hides(ix, &self.study)
    }

    /// Whether the answer may be drawn. If so, a later label counts as given after seeing it.
    pub fn reveals(&self, ix: ArticleIx) -> bool {
        self.exposure.reveal(ix, &self.study)
    }

    /// The first key of a command, to name in a sentence.
    pub fn key(&self, command: &str) -> String {
        static ALL: std::sync::LazyLock<Vec<super::command::About>> =
            std::sync::LazyLock::new(|| sections().into_iter().flat_map(|(_, all)| all).collect());
        let about = ALL.iter().find(|about| about.name == command);
        let key = about.and_then(|about| self.settings.keymap.keys(about).into_iter().next());
        key.map_or(format!(":{command}"), |key| key.to_string())
    }

    /// The languages that [`Self::language`] stands for.
    pub fn languages(&self) -> Vec<Language> {
        self.languages_of(self.language)
    }

    fn languages_of(&self, language: Option<Language>) -> Vec<Language> {
        match language {
            Some(language) => vec![language],
            None => self.study.languages().keys().copied().collect(),
        }
    }

    pub fn theta(&self) -> Option<Theta> {
        self.theta_of(self.language)
    }

    /// The θ of a language, or of all if they share one.
    pub fn theta_of(&self, language: Option<Language>) -> Option<Theta> {
        let languages = self.languages_of(language).into_iter();
        let mut thetas = languages.map(|one| self.study.theta(one));
        let first = thetas.next().unwrap_or(Theta::DEFAULT);
        thetas.all(|theta| theta == first).then_some(first)
    }

    pub fn counts(&self) -> Counts {
        self.counts_of(self.language)
    }

    /// The counts of a language, or of all, each at its θ.
    pub fn counts_of(&self, language: Option<Language>) -> Counts {
        let counted = |one| Some(self.curves.get(&one)?.at(self.study.theta(one)));
        self.languages_of(language)
            .into_iter()
            .filter_map(counted)
            .sum()
    }

    pub fn open(&mut self, dialog: impl Dialog + 'static) {
        self.opened.push(Box::new(dialog));
    }

    /// Asks for a line of text. If `then` fails, its error shows and the question stays.
    pub fn ask<T: Target>(
        &mut self,
        question: &str,
        initial: &str,
        then: impl Fn(&mut T, &str, &mut Context) -> Result<()> + 'static,
    ) {
        self.open(Prompt::new(
            question,
            initial,
            move |screens, answer, cx| then(T::within(screens), answer, cx),
        ));
    }

    /// Asks where to save something, has `write` save it, and says so. A file that is already
    /// there is replaced only if its name is confirmed a second time.
    pub fn ask_file<T: Target>(
        &mut self,
        question: &str,
        initial: &str,
        write: impl Fn(&mut T, &Path, &mut Context) -> Result<()> + 'static,
    ) {
        self.ask_path(question, initial, move |target, path, cx| {
            write(target, path, cx)?;
            cx.say(format!("Saved {}", path.display()));
            Ok(())
        });
    }

    /// As [`Self::ask_file`], for a `write` that starts a job and so cannot yet say "saved".
    pub fn ask_path<T: Target>(
        &mut self,
        question: &str,
        initial: &str,
        write: impl Fn(&mut T, &Path, &mut Context) -> Result<()> + 'static,
    ) {
        let warned_of = RefCell::new(PathBuf::new());
        self.ask(question, initial, move |target: &mut T, typed, cx| {
            anyhow::ensure!(!typed.is_empty(), "type the name of a file");
            let path = std::path::absolute(crate::folders::typed(typed))?;
            let inputs = cx.study.workspace().inputs()?;
            crate::output::check_replaceable(&path, &inputs)?;
            if path.is_file() && warned_of.replace(path.clone()) != path {
                anyhow::bail!("{typed} exists: Enter replaces it, or type another name");
            }
            write(target, &path, cx)
        });
    }

    /// Offers a list that typing narrows.
    pub fn pick<T: Target, V: Clone + 'static>(
        &mut self,
        title: &str,
        choices: Vec<Choice<V>>,
        then: impl Fn(&mut T, V, &mut Context) -> Result<()> + 'static,
    ) {
        self.open(Picker::new(title, choices, move |screens, value, cx| {
            then(T::within(screens), value, cx)
        }));
    }

    /// Shows a page to read.
    pub fn page(&mut self, title: &str, lines: Vec<ratatui::text::Line<'static>>) {
        self.open(Page::new(title, lines));
    }

    /// Acts on another screen, once the present command has ended.
    pub fn with<T: Target>(
        &mut self,
        act: impl FnOnce(&mut T, &mut Context) -> Result<()> + 'static,
    ) {
        (self.deferred).push_back(Box::new(|screens, cx| act(T::within(screens), cx)));
    }

    pub fn go_to<S: Screen>(&mut self) {
        self.with(|screens: &mut Screens, _| {
            screens.shown = screens.position::<S>();
            Ok(())
        });
    }

    /// Opens these articles on the Read screen. Esc there leads back to the screen that asked.
    pub fn read(&mut self, title: &str, articles: Vec<ArticleIx>) {
        let title = title.to_owned();
        self.with(move |screens: &mut Screens, cx| {
            let from = screens.shown;
            super::screens::Read::within(screens).show_only(title, articles, from);
            cx.go_to::<super::screens::Read>();
            Ok(())
        });
    }
}
