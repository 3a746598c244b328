//! What every screen shares: the project, the jobs, and the ways to speak to the user.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use super::dialogs::{Choice, Dialog, Page, Picker, Prompt};
use super::keymap::sections;
use super::screen::{Screen, Screens, Target};
use super::settings::Settings;
use super::work::jobs::Jobs;
use super::work::{Background, Figures, Imports, Job, Upkeep};
use crate::annotate::{Answer, Session};
use crate::corpus::Language;
use crate::detect::Theta;
use crate::measure::{Counts, Coverage};
use crate::messages::Messages;
use crate::progress::Progress;
use crate::project::{ArticleIx, Project};

pub struct Context {
    /// What an open form marks in the article behind it.
    pub pointing: std::rc::Weak<std::cell::RefCell<super::widgets::Pointing>>,
    pub project: Project,
    pub jobs: Jobs,
    /// The language whose θ the keys move and whose figures are on the top line; `None` for all.
    pub language: Option<Language>,
    /// The article that the Read screen is on, for other screens to open on.
    pub article: Option<ArticleIx>,
    pub figures: Figures,
    pub tuning: super::everywhere::Tuning,
    pub session: Session,
    pub(super) attention: super::everywhere::Attention,
    pub(super) upkeep: Upkeep,
    pub settings: Settings,
    /// They are in the annotator's language while their view is shown, and else in English.
    pub messages: Rc<Messages>,
    pub(super) background: Background,
    pub(super) imports: Imports,
    /// Jobs that end in something to say.
    errands: Vec<Job<String>>,
    pub(super) message: Option<Message>,
    pub(super) opened: Vec<Box<dyn Dialog>>,
    pub(super) deferred: VecDeque<Deferred>,
    /// Set when the workbench should end.
    pub(super) exit: Option<Result<()>>,
}

type Deferred = Box<dyn FnOnce(&mut Screens, &mut Context) -> Result<()>>;

pub(super) struct Message {
    pub text: String,
    pub is_error: bool,
}

impl Context {
    pub(super) fn new(project: Project, settings: Settings) -> Self {
        Self {
            session: Session::of(&project),
            attention: Default::default(),
            upkeep: Default::default(),
            project,
            jobs: Jobs::default(),
            language: None,
            article: None,
            figures: Figures::default(),
            pointing: Default::default(),
            tuning: Default::default(),
            settings,
            messages: Rc::new(Messages::english()),
            background: Default::default(),
            imports: Imports::default(),
            errands: Vec::new(),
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

    /// Goes on with the same workspace read afresh, in which articles may have other places.
    pub(super) fn start_over(&mut self, project: Project) {
        (
            self.background,
            self.figures,
            self.tuning,
            self.settings.patterns.tagger,
        ) = Default::default();
        self.session.forget_draws();
        self.project = project;
    }

    /// Whether blind mode keeps the detector's answer for this article off the screen.
    pub fn hides(&self, ix: ArticleIx) -> bool {
        self.session.hides(&self.project, ix)
    }

    /// The article's answer, if it may be drawn. A later label then counts as given after seeing it.
    pub fn reveal(&self, ix: ArticleIx) -> Option<Answer<'_>> {
        self.session.reveal(&self.project, ix)
    }

    /// As [`Session::disclose`].
    pub fn disclose(&self, ix: ArticleIx) -> Answer<'_> {
        self.session.disclose(&self.project, ix)
    }

    pub fn is_importing(&self) -> bool {
        self.imports.is_running()
    }

    /// Whether every article has arrived and has an up-to-date score.
    pub fn is_scored(&self) -> bool {
        !self.is_importing() && self.background.is_scored(&self.project)
    }

    pub fn is_nearly_scored(&self) -> bool {
        self.background.is_nearly_scored()
    }

    /// Whether the priorities and the groups of near-duplicates are as they will stay.
    pub fn is_settled(&self) -> bool {
        self.is_scored() && self.background.has_learnt(&self.project)
    }

    /// Runs `work` as a write with this `name`, and shows what it returns.
    pub fn finish_in_background(
        &mut self,
        name: &str,
        work: impl FnOnce(&Progress) -> Result<String> + Send + 'static,
    ) {
        self.errands.push(self.jobs.spawn_write(name, work));
    }

    pub(super) fn follow_errands(&mut self) -> Result<()> {
        let mut errands = self.errands.iter().enumerate();
        if let Some((nth, outcome)) = errands.find_map(|(nth, job)| Some((nth, job.finished()?))) {
            self.errands.remove(nth);
            self.say(outcome?);
        }
        Ok(())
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
            None => self.project.languages().keys().copied().collect(),
        }
    }

    pub fn theta(&self) -> Option<Theta> {
        self.theta_of(self.language)
    }

    /// The θ of a language, or of all if they share one.
    pub fn theta_of(&self, language: Option<Language>) -> Option<Theta> {
        let languages = self.languages_of(language).into_iter();
        let mut thetas = languages.map(|language| self.project.theta(language));
        let first = thetas.next().unwrap_or(Theta::DEFAULT);
        thetas.all(|theta| theta == first).then_some(first)
    }

    pub fn counts(&self) -> Counts {
        self.counts_of(self.language)
    }

    /// The counts of a language, or of all, each at its θ.
    pub fn counts_of(&self, language: Option<Language>) -> Counts {
        self.figures.counts(&self.project, language)
    }

    /// It is `None` until there has been a random draw, and again once everything has been read.
    pub fn coverage_of(&self, language: Option<Language>) -> Option<Coverage> {
        Some(
            self.figures
                .estimate(language)?
                .coverage(self.counts_of(language)),
        )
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
            let inputs = cx.project.workspace().inputs()?;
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
