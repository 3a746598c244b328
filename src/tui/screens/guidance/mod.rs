//! The Guidance screen: an article's summary beside the guidelines that answer it, and the curve
//! that people's judgements of those pairs draw.

mod curve;
mod draw;
mod judge;
mod ranker;
mod setup;
mod texts;

use ratatui::layout::Position;

use self::judge::Judged;
use self::ranker::GuidelineRanker;
use crate::corpus::Language;
use crate::guidance::{self, Candidate, Ranking};
use crate::project::ArticleIx;
use crate::tui::prelude::*;

/// How far around the selected article guidelines are ranked before they are asked for.
const AHEAD: usize = 48;

#[derive(Default)]
pub struct Guidance {
    ranker: GuidelineRanker,
    /// The revision that the ranker was opened for.
    opened: Option<[u64; 3]>,
    setup: setup::Setup,
    language: Option<Language>,
    rows: Vec<ArticleIx>,
    listed: Option<(u64, Option<Language>)>,
    articles: Cursor,
    /// The article that the Read screen was on when last looked at.
    followed: Option<ArticleIx>,
    /// The guidelines listed for the selected article.
    shown: Vec<Candidate>,
    guidelines: Cursor,
    /// Guidelines below the threshold are listed too.
    shows_all: bool,
    /// The pair on screen, whose texts have these places.
    pair: Option<(ArticleIx, Option<String>)>,
    scrolls: [Scroll; 2],
    /// The row from which the next pair to judge is being looked for.
    seeking: Option<usize>,
    /// What was judged here, so that undo can lead back to it.
    trail: Vec<Judged>,
}

impl Screen for Guidance {
    const TITLE: &'static str = "Guidance";
    #[rustfmt::skip]
    const COMMANDS: &'static [Command<Self>] = &[
        Command::new("related", "y 1", "Judge that the guideline answers the article, and move on", |s: &mut Self, cx| s.judge(Some(true), cx)).hint("related"),
        Command::new("unrelated", "n 2", "Judge that it does not, and move on", |s: &mut Self, cx| s.judge(Some(false), cx)).hint("not"),
        Command::new("unjudge", "x Delete", "Remove your judgement of the pair", |s: &mut Self, cx| s.judge(None, cx)),
        Command::new("previous-guideline", "Left", "Show the previous guideline", |s: &mut Self, cx| s.go(Move::Left, cx)).hint("guideline"),
        Command::new("next-guideline", "Right", "Show the next guideline", |s: &mut Self, cx| s.go(Move::Right, cx)).hint("guideline"),
        Command::new("next-pair", ".", "Go to the next pair that you have not judged", Self::next_pair).hint("next"),
        Command::new("all-guidelines", "v", "List the guidelines below the threshold too, or hide them", Self::switch_all).hint("view all"),
        Command::new("scroll-pair", "Space", "Scroll both texts by a page", |s: &mut Self, cx| s.go(Move::PageDown, cx)),
        Command::new("read-article", "Enter", "Read the whole article", Self::read),
        Command::new("import-guidelines", "a", "Add the guidelines of a file or folder", setup::ask_file),
        Command::new("remove-guideline", "", "Take this guideline out of the workspace", Self::remove),
        Command::new("summariser", "m", "Choose the summariser", setup::choose_summariser),
        Command::new("comparison", "c", "Choose how texts are compared", setup::choose_comparison),
        Command::new("download-encoder", "", "Download the encoder that compares two languages (480 MB, from huggingface.co)", setup::download),
    ];

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        let revision = Some(guidance::guidance_revision(&cx.project));
        if std::mem::replace(&mut self.opened, revision) != revision {
            self.ranker = GuidelineRanker::open(cx);
        }
        self.list_articles(cx);
        if self.ranker.take_in(cx) {
            self.follow_undo(cx);
        }
        self.seek(cx);
        let at = self
            .seeking
            .or(self.articles.selected())
            .unwrap_or(0)
            .min(self.rows.len());
        let (before, after) = self.rows.split_at(at);
        let wanted: Vec<_> = after
            .iter()
            .take(AHEAD)
            .chain(before.iter().rev().take(AHEAD))
            .copied()
            .collect();
        self.ranker.work_on(&wanted, cx);
        self.list_guidelines();
        cx.language = self.article().map(|ix| cx.project.language(ix));
        match (self.article(), self.candidate().cloned()) {
            (Some(ix), Some(candidate)) => self.ranker.find_echoes(ix, candidate, cx),
            _ => Ok(()),
        }
    }

    fn background(&mut self, cx: &mut Context) -> Result<()> {
        if self.setup.take_in(cx)? {
            self.opened = None;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.draw_all(canvas, area, cx);
    }

    /// Up and down choose an article, left and right a guideline; the page keys scroll both texts.
    fn go(&mut self, movement: Move, _: &mut Context) -> Result<()> {
        self.seeking = None;
        match movement {
            Move::Left => self.guidelines.go(Move::Up),
            Move::Right => self.guidelines.go(Move::Down),
            Move::PageUp | Move::PageDown => self
                .scrolls
                .iter_mut()
                .for_each(|scroll| scroll.go(movement)),
            _ => self.articles.go(movement),
        }
        self.keep_guideline();
        Ok(())
    }

    fn point(&mut self, pointer: Pointer, at: Position, _: &mut Context) -> Result<()> {
        self.seeking = None;
        match (
            self.scrolls.iter_mut().find(|scroll| scroll.contains(at)),
            pointer,
        ) {
            (Some(text), Pointer::WheelUp) => text.go(Move::Up),
            (Some(text), Pointer::WheelDown) => text.go(Move::Down),
            _ if self.guidelines.point(pointer, at) => self.keep_guideline(),
            _ => drop(self.articles.point(pointer, at)),
        }
        Ok(())
    }

    fn choose_language(&mut self, language: Option<Language>, cx: &mut Context) {
        (self.language, cx.language) = (language, language);
    }
}

impl Guidance {
    fn article(&self) -> Option<ArticleIx> {
        self.rows.get(self.articles.selected()?).copied()
    }

    fn ranking(&self) -> Option<&Ranking> {
        self.ranker.rankings.get(&self.article()?)
    }

    fn candidate(&self) -> Option<&Candidate> {
        self.shown.get(self.guidelines.selected()?)
    }

    fn list_articles(&mut self, cx: &Context) {
        let project = &cx.project;
        let arrived = cx
            .article
            .filter(|&ix| self.followed.replace(ix) != Some(ix));
        self.language
            .take_if(|only| arrived.is_some_and(|ix| project.language(ix) != *only));
        let key = Some((project.revision().articles, self.language));
        let selected = arrived.or(self.article());
        if std::mem::replace(&mut self.listed, key) != key {
            let is_listed = |&ix: &ArticleIx| {
                self.language
                    .is_none_or(|only| project.language(ix) == only)
            };
            self.rows = project.all().filter(is_listed).collect();
            self.articles.set_len(self.rows.len());
        }
        self.articles.select(
            selected
                .and_then(|ix| self.rows.binary_search(&ix).ok())
                .unwrap_or(0),
        );
    }

    /// A pair that anyone has judged stays listed, so that the judgement can be seen and changed.
    fn is_listed(&self, ranking: &Ranking, candidate: &Candidate) -> bool {
        let feedback = &self.ranker.feedback;
        let is_judged = feedback.votes(ranking, candidate) != Default::default();
        self.shows_all || is_judged || feedback.offers(ranking, candidate)
    }

    /// The selection stays on its guideline while the list changes around it.
    fn list_guidelines(&mut self) {
        let listed = self.ranking().map(|ranking| {
            let all = ranking.candidates.iter();
            all.filter(|candidate| self.is_listed(ranking, candidate))
                .cloned()
                .collect()
        });
        self.shown = listed.unwrap_or_default();
        self.guidelines.set_len(self.shown.len());
        let kept = self
            .pair
            .as_ref()
            .filter(|pair| Some(pair.0) == self.article())
            .and_then(|pair| pair.1.as_ref());
        let row = self
            .shown
            .iter()
            .position(|candidate| Some(&candidate.guideline.document.id) == kept);
        self.guidelines.select(row.unwrap_or(0));
        let guideline = self
            .candidate()
            .map(|candidate| candidate.guideline.document.id.clone());
        let pair = self.article().map(|ix| (ix, guideline));
        if self.pair != pair {
            (self.pair, self.scrolls) = (pair, Default::default());
        }
    }

    fn keep_guideline(&mut self) {
        let chosen = self
            .candidate()
            .map(|candidate| candidate.guideline.document.id.clone());
        if let Some(pair) = self.pair.as_mut().filter(|pair| pair.1 != chosen) {
            (pair.1, self.scrolls) = (chosen, Default::default());
        }
    }

    fn switch_all(&mut self, _: &mut Context) -> Result<()> {
        self.shows_all ^= true;
        Ok(())
    }

    fn read(&mut self, cx: &mut Context) -> Result<()> {
        self.article()
            .into_iter()
            .for_each(|ix| cx.read(Self::TITLE, vec![ix]));
        Ok(())
    }

    fn remove(&mut self, cx: &mut Context) -> Result<()> {
        let guideline = &self
            .candidate()
            .ok_or_else(|| anyhow::anyhow!("no guideline is shown"))?
            .guideline
            .document;
        guidance::remove_guidelines(&mut cx.project, std::slice::from_ref(&guideline.id))?;
        cx.say(format!(
            "Removed the guideline; {} brings it back.",
            cx.key("undo")
        ));
        Ok(())
    }
}
