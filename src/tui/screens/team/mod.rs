//! The Team screen: each person's progress, how far they agree, and the labels to adjudicate.

mod draw;
mod files;
mod queue;
mod rule;
mod setup;
mod summary;

use ratatui::layout::Position;

use self::files::Errand;
use self::queue::Queue;
use super::read::Article;
use crate::corpus::{Language, Verdict};
use crate::project::ArticleIx;
use crate::team::{self, SuspectLabel, TeamReport};
use crate::tui::prelude::*;

#[derive(Default)]
pub struct Team {
    view: View,
    language: Option<Language>,
    /// By the language and the revisions of the articles, the labels and the shares.
    report: Latest<(Option<Language>, [u64; 3]), TeamReport>,
    disagreements: Queue,
    suspects: Queue,
    /// Its key is the language, the revisions of the labels and the results, and a count of the copies.
    found_suspects: Latest<(Option<Language>, [u64; 3]), Vec<SuspectLabel>>,
    /// The labels that were copied to another story, by the revisions of the articles and labels.
    unfounded_copies: Latest<(u64, u64), Vec<SuspectLabel>>,
    article: Option<Article>,
    /// The answer that Enter would make gold.
    answer: usize,
    /// Where the last frame drew each answer.
    columns: std::cell::RefCell<Vec<(usize, Rect)>>,
    /// What was adjudicated here, and so can be returned to.
    ruled: Vec<ArticleIx>,
    figures: Scroll,
    errand: Option<Errand>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum View {
    #[default]
    Disagreements,
    Suspects,
    Figures,
}

impl Screen for Team {
    const TITLE: &'static str = "Team";
    #[rustfmt::skip]
    const COMMANDS: &'static [Command<Self>] = &[
        Command::new("take-answer", "Enter", "Adjudicate: make the marked answer gold; Left and Right mark another", Self::take_answer).hint("take").when(Self::has_article),
        Command::new("rule-relevant", "y 1", "Adjudicate as relevant, with a disease and place of your own", Self::open_form).hint("rule").when(Self::has_article),
        Command::new("rule-irrelevant", "n 2", "Adjudicate as irrelevant", |s: &mut Self, cx| s.rule_plainly(Verdict::Irrelevant, cx)).hint("rule").when(Self::has_article),
        Command::new("rule-unsure", "s 3", "Adjudicate as unsure, so that the article counts in no figure", |s: &mut Self, cx| s.rule_plainly(Verdict::Unsure, cx)).when(Self::has_article),
        Command::new("rule-with-reason", "N", "Adjudicate: make the marked answer gold, with a reason that its annotators will read", Self::ask_reason).hint("reason").when(Self::has_article),
        Command::new("withdraw-ruling", "x Delete", "Remove your adjudication", Self::withdraw).when(Self::has_article),
        Command::new("next-open", ".", "Go to the next article that is not yet adjudicated", Self::next_open).when(Self::has_article),
        Command::new("read-disputed", "r", "Open the article on the Read screen, with the copy that disagrees", Self::read).when(Self::has_article),
        Command::new("read-disputed-on", "Space", "Scroll the article by a page", |s, cx| Screen::go(s, Move::PageDown, cx)),
        Command::new("team-view", "v", "Show the disagreements, the doubtful labels, or all the figures", Self::next_view).hint("view"),
        Command::new("team-setup", "t", "Set the team's guidelines, own fields, translations and test set", setup::choose).hint("set up"),
        Command::new("assign", "a", "Split the articles into one file for each annotator", files::ask_readers).hint("assign"),
        Command::new("merge", "m", "Take in the work in another workspace, or in a folder of them", files::ask_others).hint("merge"),
    ];

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        cx.language = self.language;
        let (language, now) = (self.language, cx.project.revision());
        let key = (
            language,
            [
                now.articles,
                now.labels,
                team::revision_of_shares(&cx.project),
            ],
        );
        if self.report.derive(key, cx, move |snapshot, _| {
            Ok(team::team_report(snapshot, language))
        })? && let Some(report) = self.report.get()
        {
            self.disagreements.replace(
                report.disagreements.iter().map(Into::into).collect(),
                &cx.project,
            );
        }
        if self.view == View::Suspects {
            self.refresh_suspects(cx)?;
        }
        let selected = self.queue().selected().map(|case| case.article);
        let selected = selected.filter(|_| self.view != View::Figures);
        if self.article.as_ref().map(|article| article.ix) != selected {
            self.article = None;
            self.article = selected.map(|ix| Article::open(ix, cx)).transpose()?;
            self.answer = selected.map_or(0, |ix| rule::likeliest_answer(ix, cx));
        }
        match &mut self.article {
            Some(article) => article.refresh("", false, cx),
            None => Ok(()),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.draw_all(canvas, area, cx);
    }

    /// Up and down choose an article, left and right an answer; the rest scroll the text.
    fn go(&mut self, movement: Move, cx: &mut Context) -> Result<()> {
        let last = self.answers(cx).len().saturating_sub(1);
        match (movement, &mut self.article) {
            (_, None) => self.figures.go(movement),
            (Move::Up | Move::Down, _) => self.queue_mut().cursor.go(movement),
            (Move::Left, _) => self.answer = self.answer.saturating_sub(1),
            (Move::Right, _) => self.answer = last.min(self.answer + 1),
            (_, Some(article)) => article.view.go(movement),
        }
        Ok(())
    }

    fn point(&mut self, pointer: Pointer, at: Position, _: &mut Context) -> Result<()> {
        if self.has_article() && self.queue_mut().cursor.point(pointer, at) {
            return Ok(());
        }
        let scroll =
            (self.article.as_mut()).map_or(&mut self.figures, |article| &mut article.view.scroll);
        match pointer {
            Pointer::WheelUp => (0..3).for_each(|_| scroll.go(Move::Up)),
            Pointer::WheelDown => (0..3).for_each(|_| scroll.go(Move::Down)),
            Pointer::Click => {
                let clicked = self
                    .columns
                    .get_mut()
                    .iter()
                    .find(|(_, column)| column.contains(at));
                self.answer = clicked.map_or(self.answer, |(nth, _)| *nth);
            }
        }
        Ok(())
    }

    fn background(&mut self, cx: &mut Context) -> Result<()> {
        self.follow_errand(cx)
    }

    fn open_article(&self) -> Option<ArticleIx> {
        Some(self.article.as_ref()?.ix)
    }

    fn show_article(&mut self, article: ArticleIx) -> bool {
        let is_listed = self.view != View::Figures && self.ruled.contains(&article);
        if is_listed {
            self.queue_mut().select(article);
        }
        is_listed
    }

    fn choose_language(&mut self, language: Option<Language>, _: &mut Context) {
        self.language = language;
        (self.report, self.disagreements, self.suspects) = Default::default();
        self.found_suspects = Latest::default();
    }
}

impl Team {
    fn refresh_suspects(&mut self, cx: &mut Context) -> Result<()> {
        let (language, now) = (self.language, cx.project.revision());
        self.unfounded_copies
            .derive((now.articles, now.labels), cx, team::unfounded_copies)?;
        let Some(mut suspects) = self.unfounded_copies.get().cloned() else {
            return Ok(());
        };
        let key = (
            language,
            [
                now.labels,
                cx.project.results_revision(),
                suspects.len() as u64,
            ],
        );
        let has_arrived = self.found_suspects.derive(key, cx, move |snapshot, _| {
            suspects.extend(team::suspect_labels(snapshot));
            suspects.retain(|suspect| {
                language.is_none_or(|only| only == snapshot.language(suspect.article))
            });
            Ok(suspects)
        })?;
        if let Some(suspects) = self.found_suspects.get().filter(|_| has_arrived) {
            self.suspects.replace(
                suspects.iter().cloned().map(Into::into).collect(),
                &cx.project,
            );
        }
        Ok(())
    }

    fn has_article(&self) -> bool {
        self.article.is_some()
    }

    fn queue(&self) -> &Queue {
        match self.view {
            View::Suspects => &self.suspects,
            _ => &self.disagreements,
        }
    }

    fn queue_mut(&mut self) -> &mut Queue {
        match self.view {
            View::Suspects => &mut self.suspects,
            _ => &mut self.disagreements,
        }
    }

    fn next_view(&mut self, _: &mut Context) -> Result<()> {
        self.view = match self.view {
            View::Disagreements => View::Suspects,
            View::Suspects => View::Figures,
            View::Figures => View::Disagreements,
        };
        Ok(())
    }

    fn read(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(case) = self.queue().selected() {
            let articles = std::iter::once(case.article).chain(case.copy()).collect();
            cx.read("To adjudicate", articles);
        }
        Ok(())
    }
}
