//! The Read screen: the list of articles, the one being read, what was detected in it, its labels.

mod article;
mod draw;
mod filter;
mod findings;
mod form;
pub(super) mod judge;
mod list;
mod page;
mod queue;
mod reprints;
mod sentences;
mod tools;

use ratatui::layout::Position;

pub(super) use self::article::{Article, Highlight};
pub(super) use self::draw::{draw_marked, draw_text};
use self::filter::Filter;
pub(super) use self::findings::describe;
pub(super) use self::form::{Form, title_of};
use self::list::List;
use self::queue::Queue;
pub(super) use self::tools::guidelines;
use crate::corpus::{Language, Verdict};
use crate::project::ArticleIx;
use crate::tui::prelude::*;

#[derive(Default)]
pub struct Read {
    filter: Filter,
    list: List,
    queue: Queue,
    article: Option<Article>,
    reprints: reprints::Reprints,
    /// All repeats at key positions are highlighted, not only those that match a name.
    shows_repeats: bool,
    /// The article that the workspace remembers as the last one read.
    remembered: Option<ArticleIx>,
    has_begun: bool,
    /// A part of an article that another screen wants shown, until that article opens.
    pub(super) passage: Option<(ArticleIx, std::ops::Range<usize>)>,
    /// The article is shown sentence by sentence.
    sentences: Option<sentences::Sentences>,
}

impl Screen for Read {
    const TITLE: &'static str = "Read";
    #[rustfmt::skip]
    const COMMANDS: &'static [Command<Self>] = &[
        Command::new("class-confirm", "Enter y", "Sentences: keep the classes that are shown, and move on", Self::confirm_sentence).hint("confirm").when(Self::in_sentences),
        Command::new("class-none", "n 0", "Sentences: say that it has no class, and move on", Self::deny_sentence).hint("none").when(Self::in_sentences),
        Command::new("class-skip", "s Space", "Sentences: move on without a label", Self::skip_sentence).when(Self::in_sentences),
        Command::new("class-description", "1", "Sentences: give or take the class descriptive epidemiology", |s: &mut Self, cx| s.toggle_class(0, cx)).when(Self::in_sentences),
        Command::new("class-control", "2", "Sentences: give or take the class control measures", |s: &mut Self, cx| s.toggle_class(1, cx)).when(Self::in_sentences),
        Command::new("class-risk", "3", "Sentences: give or take the class concern and risk factors", |s: &mut Self, cx| s.toggle_class(2, cx)).when(Self::in_sentences),
        Command::new("class-transmission", "4", "Sentences: give or take the class transmission pathway", |s: &mut Self, cx| s.toggle_class(3, cx)).when(Self::in_sentences),
        Command::new("class-consequences", "5", "Sentences: give or take the class economic and political consequences", |s: &mut Self, cx| s.toggle_class(4, cx)).when(Self::in_sentences),
        Command::new("class-general", "6", "Sentences: give or take the class general epidemiology", |s: &mut Self, cx| s.toggle_class(5, cx)).when(Self::in_sentences),
        Command::new("class-distribution", "7", "Sentences: give or take the class distribution", |s: &mut Self, cx| s.toggle_class(6, cx)).when(Self::in_sentences),
        Command::new("class-unlabel", "x Delete", "Sentences: remove your label", Self::unlabel_sentence).when(Self::in_sentences),
        Command::new("sentence-pattern", "p", "Sentences: make a pattern from this one", Self::seed_sentence).hint("pattern").when(Self::in_sentences),
        Command::new("leave-sentences", "Esc t", "Sentences: go back to the whole article", Self::switch_sentences).hint("back").when(Self::in_sentences),
        Command::new("relevant", "y 1", "Label the article relevant, with its disease and place", judge::open_form).hint("relevant"),
        Command::new("irrelevant", "n 2", "Label it irrelevant and move on", |read, cx| judge::judge_plainly(read, Verdict::Irrelevant, cx)).hint("not"),
        Command::new("unsure", "s 3", "Label it unsure and move on", |read, cx| judge::judge_plainly(read, Verdict::Unsure, cx)).hint("unsure"),
        Command::new("explain", "e", "Explain the detector's answer, and what would change it", |_, cx| super::errors::explain(cx)),
        Command::new("note", "N", "Add a note to your label", judge::ask_note),
        Command::new("unlabel", "x Delete", "Remove your label", judge::unlabel),
        Command::new("search", "/", "Search the texts; is:missed or lang:pl filter", |s: &mut Self, _| s.filter.edit()).hint("search"),
        Command::new("filter", "f", "List only the unlabelled, flagged, missed or others", tools::pick_filter),
        Command::new("queue-order", "o", "Choose the order: likeliest, most uncertain, random or as imported", Self::pick_order),
        Command::new("near-duplicates", "d", "List the article's near-duplicates", Self::list_copies),
        Command::new("label-copies", "D", "Let a verdict cover the article's copies, or the article alone", Self::switch_copies),
        Command::new("back", "Esc", "List all articles again, or go back to where this list came from", tools::back),
        Command::new("next-unlabelled", ".", "Go to the next article that nobody has labelled", judge::next_unlabelled),
        Command::new("first-article", "g", "Go to the first article", |s: &mut Self, _| s.list.go(Move::First)),
        Command::new("last-article", "G", "Go to the last article", |s: &mut Self, _| s.list.go(Move::Last)),
        Command::new("read-on", "Space", "Scroll the article by a page", |s: &mut Self, _| s.scroll(Move::PageDown)),
        Command::new("line-down", "J", "Scroll the article down a line", |s: &mut Self, _| s.scroll(Move::Down)),
        Command::new("line-up", "K", "Scroll the article up a line", |s: &mut Self, _| s.scroll(Move::Up)),
        Command::new("next-highlight", ">", "Scroll to the next highlight", tools::next_highlight),
        Command::new("repeats", "m", "Show or hide all maximal repeats at key positions", tools::switch_repeats),
        Command::new("sentences", "t", "Tag and label the article's sentences", Self::switch_sentences),
        Command::new("blind", "b", "Hide the detector's answer until you give yours, or show it again", judge::switch_blind),
        Command::new("set-language", "c", "Correct the language of this article, or of all that are listed", tools::ask_language),
        Command::new("write-page", "w", "Save the article with its highlights as a web page", tools::ask_page),
        Command::new("how-to-label", "i", "Read the annotation guidelines: what counts as relevant", |_, cx| tools::guidelines(cx)),
        Command::new("practice-example", "P", "Make it an example for annotators to practise on, with your label and note, or an example no longer", tools::switch_practice),
    ];

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        self.filter.refresh(cx)?;
        if !self.has_begun {
            self.has_begun = !cx.project.is_empty() && self.begin(cx)?;
            if !self.has_begun {
                return Ok(());
            }
        }
        self.refresh_queue(cx)?;
        // An article that is about to be replaced closes now, so that no verdict meant for it can reach
        // the next. While a search is being typed, no key gives a verdict.
        let is_leaving = self.queue.wants_head
            || (self.list.may_move(&self.filter) && self.filter.field().is_none());
        let selected = self.list.selected().filter(|_| !is_leaving);
        cx.article = selected;
        if self.article.as_ref().map(|article| article.ix) != selected {
            (self.article, self.reprints) = Default::default();
            self.article = selected.map(|ix| Article::open(ix, cx)).transpose()?;
        }
        if let Some(article) = &mut self.article {
            cx.language = Some(cx.project.article(article.ix).language());
            article.refresh(&self.filter.query().text, self.shows_repeats, cx)?;
            if let Some((_, passage)) = self.passage.take_if(|it| it.0 == article.ix) {
                article.point_at(passage);
            }
            self.reprints.refresh(article.ix, cx)?;
        }
        self.refresh_sentences(cx)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.draw_all(canvas, area, cx);
    }

    /// Up and down choose an article, left and right a page of them; the rest scroll its text.
    fn go(&mut self, movement: Move, _: &mut Context) -> Result<()> {
        if let Some(sentences) = &mut self.sentences {
            sentences.go(movement);
            return match movement {
                Move::Left => self.list.go(Move::Up),
                Move::Right => self.list.go(Move::Down),
                _ => Ok(()),
            };
        }
        match movement {
            Move::Up | Move::Down => self.list.go(movement),
            Move::Left => self.list.go(Move::PageUp),
            Move::Right => self.list.go(Move::PageDown),
            _ => self.scroll(movement),
        }
    }

    fn point(&mut self, pointer: Pointer, at: Position, _: &mut Context) -> Result<()> {
        if let Some(sentences) = &mut self.sentences {
            sentences.point(pointer, at);
            return Ok(());
        }
        let movement = match pointer {
            _ if self.list.point(pointer, at) => return Ok(()),
            Pointer::WheelUp => Move::Up,
            Pointer::WheelDown => Move::Down,
            Pointer::Click => return Ok(()),
        };
        (0..3).try_for_each(|_| self.scroll(movement))
    }

    fn intercept(&mut self, input: &Input, cx: &mut Context) -> Result<bool> {
        match crate::tui::dialogs::movement(input) {
            Some(_) => Ok(false),
            None => self.filter.handle(input, cx),
        }
    }

    fn rest(&mut self, cx: &mut Context) -> Result<()> {
        match self.list.selected() {
            Some(ix) if self.remembered.replace(ix) != Some(ix) => {
                (cx.project.workspace()).set_local(&place_key(cx), cx.project.article(ix).id())
            }
            _ => Ok(()),
        }
    }

    fn open_article(&self) -> Option<ArticleIx> {
        Some(self.article.as_ref()?.ix)
    }

    fn choose_language(&mut self, language: Option<Language>, _: &mut Context) {
        self.filter.change(|query| query.language = language);
    }
}

fn place_key(cx: &Context) -> String {
    format!("last read by {}", cx.project.annotator())
}

impl Read {
    /// Lists only `articles`, until Esc leads back to the screen `from`.
    pub fn show_only(&mut self, title: String, articles: Vec<ArticleIx>, from: usize) {
        self.filter.show_only(title, articles, from);
        self.list.start_over();
        self.queue.wants_head = false;
    }

    /// Shows this article, whatever the filter.
    pub fn return_to(&mut self, article: ArticleIx) {
        self.list.select(article);
        (self.has_begun, self.queue.wants_head) = (true, false);
    }

    pub(super) fn article(&self) -> Option<&Article> {
        self.article.as_ref()
    }

    /// The first listed article after the open one that passes `test`, going round at the end.
    pub(super) fn next_where(&self, test: impl Fn(ArticleIx) -> bool) -> Option<ArticleIx> {
        self.list.next(test)
    }

    fn present(&self) -> Result<&Article> {
        (self.article.as_ref()).ok_or_else(|| anyhow::anyhow!("no article is open"))
    }

    /// The open article's reprints, unless a verdict is to cover that article alone.
    fn reprints(&self) -> &[ArticleIx] {
        match self.queue.labels_alone {
            true => &[],
            false => self.reprints.get(),
        }
    }

    pub(super) fn scroll(&mut self, movement: Move) -> Result<()> {
        if let Some(article) = &mut self.article {
            article.view.go(movement);
        }
        Ok(())
    }
}
