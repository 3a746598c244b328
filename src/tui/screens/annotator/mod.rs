//! The annotator's view: one article, one question and three answers, in the annotator's language.
//!
//! It has a [`Read`] screen of its own that it never draws, for the queue and for saving labels.

mod draw;
mod pages;
mod practice;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Context as _;
use ratatui::layout::Position;

use self::practice::Practice;
use super::Read;
use super::read::{Form, guidelines, judge};
use crate::corpus::{Language, Verdict};
use crate::project::{ASSIGNED_TO, ArticleIx, Direction, Snapshot};
use crate::search::State;
use crate::team::{self, Briefing};
use crate::tui::everywhere::{Taken, take_step};
use crate::tui::prelude::*;
use crate::tui::screen::{Screens, Target};

/// The settings of the file that remember the view, its language, and that it has been introduced.
const VIEW: &str = "view";
const VIEW_LANGUAGE: &str = "view language";
const INTRODUCED: &str = "introduced";

#[derive(Default)]
pub struct Annotator {
    read: Read,
    /// It is `None` until the view is first shown.
    briefing: Option<Briefing>,
    practice: Option<Practice>,
    /// How many articles the annotator has answered, with the revision of the labels.
    done: (usize, Option<u64>),
    /// Where the last frame drew each answer.
    buttons: RefCell<Vec<(Rect, Verdict)>>,
}

impl Screen for Annotator {
    const TITLE: &'static str = "Annotator's view";
    const STANDS_ALONE: bool = true;
    #[rustfmt::skip]
    const COMMANDS: &'static [Command<Self>] = &[
        Command::new("next-example", "Enter", "Practice: go on to the next example", Self::next_example).hint("hint-continue").when(Self::has_practised),
        Command::new("end-practice", "Esc", "Practice: skip the rest", Self::end_practice).hint("hint-skip").when(Self::is_practising),
        Command::new("relevant", "y 1", "Answer yes, and say which disease and where", |s: &mut Self, cx| s.answer(Verdict::Relevant, cx)),
        Command::new("irrelevant", "n 2", "Answer no", |s: &mut Self, cx| s.answer(Verdict::Irrelevant, cx)),
        Command::new("unsure", "s 3", "Answer that you are not sure", |s: &mut Self, cx| s.answer(Verdict::Unsure, cx)),
        Command::new("note", "N", "Add a note to your answer", Self::note).when(Self::is_working),
        Command::new("undo", "u", "Take back your last answer", undo).hint("hint-undo").when(Self::is_working),
        Command::new("earlier-article", "Left", "Go to the article before this one", |s: &mut Self, cx| s.read.go(Move::Up, cx)).hint("hint-move").when(Self::is_working),
        Command::new("later-article", "Right", "Go to the article after this one", |s: &mut Self, cx| s.read.go(Move::Down, cx)).hint("hint-move").when(Self::is_working),
        Command::new("next-unanswered", ".", "Go to the next article that you have not answered", |s: &mut Self, cx| s.go_to_next(State::Unread, cx)).when(Self::is_working),
        Command::new("next-overruled", "o", "See where the coordinator answered otherwise", |s: &mut Self, cx| s.go_to_next(State::Overruled, cx)).when(Self::is_working),
        Command::new("read-on", "Space PageDown", "Scroll the article by a page", |s, cx| s.go(Move::PageDown, cx)),
        Command::new("page-up", "PageUp", "Scroll back by a page", |s, cx| s.go(Move::PageUp, cx)),
        Command::new("down", "Down j", "Scroll down a line", |s, cx| s.go(Move::Down, cx)),
        Command::new("up", "Up k", "Scroll up a line", |s, cx| s.go(Move::Up, cx)),
        Command::new("how-to-label", "i", "Read the guidelines", |_, cx| guidelines(cx)).hint("hint-guidelines"),
        Command::new("practise", "p", "Practise on the coordinator's examples", Self::practise).when(Self::has_examples),
        Command::new("view-language", "l", "Choose the language of this screen", pick_language).hint("hint-language"),
        Command::new("reorder", "Ctrl-t", "Switch who puts right-to-left text in order", reorder),
        Command::new("workbench", "W F2", "Open the full workbench", Self::leave),
        Command::new("quit", "q", "Quit; everything is saved already", quit).hint("hint-quit"),
        Command::new("help", "? F1", "List the keys", pages::help).hint("hint-help"),
    ];

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        if self.briefing.is_none() {
            self.briefing = Some(Briefing::default());
            self.begin(cx)?;
        }
        let revision = Some(cx.project.revision().labels);
        if self.done.1 != revision {
            let own = cx
                .project
                .labelled()
                .filter(|&ix| cx.project.own_label(ix).is_some());
            self.done = (own.count(), revision);
        }
        self.read.refresh(cx)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.draw_all(canvas, area, cx);
    }

    fn go(&mut self, movement: Move, _: &mut Context) -> Result<()> {
        match &mut self.practice {
            Some(practice) => practice.view.go(movement),
            None => self.read.scroll(movement)?,
        }
        Ok(())
    }

    fn point(&mut self, pointer: Pointer, at: Position, cx: &mut Context) -> Result<()> {
        let button = self
            .buttons
            .get_mut()
            .iter()
            .find(|(place, _)| place.contains(at));
        match (pointer, button.copied()) {
            (Pointer::WheelUp, _) => (0..3).try_for_each(|_| self.go(Move::Up, cx)),
            (Pointer::WheelDown, _) => (0..3).try_for_each(|_| self.go(Move::Down, cx)),
            (Pointer::Click, Some((_, verdict))) => self.answer(verdict, cx),
            (Pointer::Click, None) => Ok(()),
        }
    }

    fn rest(&mut self, cx: &mut Context) -> Result<()> {
        self.read.rest(cx)
    }

    fn open_article(&self) -> Option<ArticleIx> {
        self.read.open_article().filter(|_| self.is_working())
    }

    fn show_article(&mut self, article: ArticleIx) -> bool {
        self.read.return_to(article);
        true
    }
}

impl Annotator {
    /// An assigned file opens on this view, unless it was left on the full workbench.
    pub fn opens_first(snapshot: &Snapshot) -> bool {
        let setting = |key| snapshot.workspace().local(key).ok().flatten();
        setting(ASSIGNED_TO).is_some() && setting(VIEW).is_none_or(|view| view != "workbench")
    }

    /// Comes here from the full workbench.
    pub fn open(cx: &mut Context) -> Result<()> {
        cx.with(|view: &mut Self, cx| {
            view.briefing = None;
            cx.article.inspect(|&ix| view.read.return_to(ix));
            Ok(())
        });
        cx.go_to::<Self>();
        remember(VIEW, "annotator", cx)
    }

    fn leave(&mut self, cx: &mut Context) -> Result<()> {
        let article = self.read.open_article();
        cx.messages = Rc::new(Messages::english());
        cx.with(move |read: &mut Read, _| {
            article.inspect(|&ix| read.return_to(ix));
            Ok(())
        });
        cx.go_to::<Read>();
        remember(VIEW, "workbench", cx)
    }

    fn begin(&mut self, cx: &mut Context) -> Result<()> {
        let briefing = self.briefing.insert(Briefing::of(&cx.project)?);
        cx.messages = Rc::new(team::messages(&cx.project, first_language(briefing, cx)?)?);
        if cx.project.workspace().is_read_only() {
            cx.say(cx.messages.get("read-only"));
        }
        if cx.project.workspace().local(INTRODUCED)?.is_some() {
            return Ok(());
        }
        let is_new = cx
            .project
            .labelled()
            .all(|ix| cx.project.own_label(ix).is_none());
        if is_new {
            self.practice = Practice::of(&briefing.examples, 0);
        } else {
            pages::feedback(briefing.with_gold, cx);
        }
        guidelines(cx)?;
        match self.practice {
            Some(_) => Ok(()),
            None => remember(INTRODUCED, "true", cx),
        }
    }

    fn is_practising(&self) -> bool {
        self.practice.is_some()
    }

    fn is_working(&self) -> bool {
        self.practice.is_none()
    }

    fn has_practised(&self) -> bool {
        self.practice.as_ref().is_some_and(|it| it.given.is_some())
    }

    fn examples(&self) -> &[team::Example] {
        self.briefing.as_ref().map_or(&[], |it| &it.examples)
    }

    fn has_examples(&self) -> bool {
        !self.examples().is_empty()
    }

    fn practise(&mut self, _: &mut Context) -> Result<()> {
        self.practice = Practice::of(self.examples(), 0);
        Ok(())
    }

    fn next_example(&mut self, cx: &mut Context) -> Result<()> {
        self.practice =
            (self.practice.as_ref()).and_then(|it| Practice::of(self.examples(), it.nth + 1));
        match self.practice {
            Some(_) => Ok(()),
            None => self.end_practice(cx),
        }
    }

    fn end_practice(&mut self, cx: &mut Context) -> Result<()> {
        self.practice = None;
        cx.say(cx.messages.get("practice-over"));
        remember(INTRODUCED, "true", cx)
    }

    fn present(&self, cx: &Context) -> Result<ArticleIx> {
        self.open_article()
            .with_context(|| cx.messages.get("no-article"))
    }

    fn answer(&mut self, verdict: Verdict, cx: &mut Context) -> Result<()> {
        if let Some(practice) = &mut self.practice {
            practice.given.get_or_insert(verdict);
            return Ok(());
        }
        let ix = self.present(cx)?;
        if verdict != Verdict::Relevant {
            return judge::save(&mut self.read, ix, judge::plain_label(ix, verdict, cx), cx)
                .map(drop);
        }
        cx.open(Form::new(ix, cx, move |screens, label, cx| {
            judge::save(&mut Self::within(screens).read, ix, label, cx).map(drop)
        })?);
        Ok(())
    }

    fn note(&mut self, cx: &mut Context) -> Result<()> {
        self.present(cx)?;
        judge::ask_note(&mut self.read, cx)
    }

    fn go_to_next(&mut self, state: State, cx: &mut Context) -> Result<()> {
        let holds = |ix| state.holds(&cx.project, ix);
        match self
            .read
            .next_where(holds)
            .or(self.open_article().filter(|&ix| holds(ix)))
        {
            Some(next) => self.read.return_to(next),
            None => cx.say(cx.messages.get("nothing-matches")),
        }
        Ok(())
    }
}

/// The annotator's own choice, else the coordinator's, else the system's, else that of the articles.
/// English is the language of many a system whose user reads little of it, so it comes last.
fn first_language(briefing: &Briefing, cx: &Context) -> Result<Language> {
    let chosen = cx
        .project
        .workspace()
        .local(VIEW_LANGUAGE)?
        .and_then(|code| code.parse().ok());
    let system = cx
        .settings
        .system_languages
        .first()
        .filter(|it| **it != Language::ENGLISH);
    let commonest = cx
        .project
        .languages()
        .iter()
        .max_by_key(|(_, articles)| **articles);
    let wanted = [
        chosen,
        briefing.view_language,
        system.copied(),
        commonest.map(|it| *it.0),
    ];
    let known = team::catalogues(&cx.project);
    Ok((wanted
        .into_iter()
        .flatten()
        .find(|it| known.contains_key(it)))
    .unwrap_or(Language::ENGLISH))
}

fn pick_language(_: &mut Annotator, cx: &mut Context) -> Result<()> {
    let mut choices = Vec::new();
    for (language, catalogue) in team::catalogues(&cx.project) {
        let name = Messages::parse(language, &catalogue)?.get("language-name");
        choices.push(Choice::new(format!("{language:3} {name}"), language));
    }
    cx.pick(
        &cx.messages.get("language-title"),
        choices,
        |_: &mut Annotator, language, cx| {
            cx.messages = Rc::new(team::messages(&cx.project, language)?);
            remember(VIEW_LANGUAGE, language.as_str(), cx)
        },
    );
    Ok(())
}

fn remember(setting: &str, value: &str, cx: &Context) -> Result<()> {
    match cx.project.workspace().is_writable() {
        true => cx.project.workspace().set_local(setting, value),
        false => Ok(()),
    }
}

fn undo(_: &mut Annotator, cx: &mut Context) -> Result<()> {
    cx.with(|screens: &mut Screens, cx| {
        let taken = take_step(Direction::Undo, screens, cx)
            .with_context(|| cx.messages.get("not-saved"))?;
        cx.say(match taken {
            Taken::Announced(_) => message!(cx.messages, "undo-again", key = cx.key("undo")),
            Taken::Done(_, replayed) if replayed.made > 0 => cx.messages.get("undone"),
            _ => cx.messages.get("undo-nothing"),
        });
        Ok(())
    });
    Ok(())
}

fn reorder(_: &mut Annotator, cx: &mut Context) -> Result<()> {
    cx.settings.reorder ^= true;
    Ok(())
}

fn quit(_: &mut Annotator, cx: &mut Context) -> Result<()> {
    cx.exit = Some(Ok(()));
    Ok(())
}
