//! The Errors screen: every mistake with its cause and its fixes, and their totals.

mod draw;
mod inquiry;
mod totals;

use anyhow::Context as _;
use ratatui::layout::Position;

use self::inquiry::Inquiry;
use self::totals::Totals;
use super::Read;
use crate::corpus::Language;
use crate::detect::explain::{Cause, Mistake};
use crate::evaluate::{self, Fault, Faults};
use crate::lexicon::{Slot, Sources};
use crate::project::ArticleIx;
use crate::tui::editing::{self, Editor, Moment, moment};
use crate::tui::prelude::*;

type Kind = (Mistake, Cause);

#[derive(Default)]
pub struct Errors {
    faults: Latest<Moment, Faults>,
    /// What `rows` were chosen by.
    listed: Option<(Option<Language>, Option<Kind>, bool)>,
    only: Option<Kind>,
    rows: Vec<Fault>,
    cursor: Cursor,
    /// The row last chosen or mended, to return to if an undo brings it back.
    held: Option<(ArticleIx, Mistake)>,
    /// An article that the Read screen asked about, shown in place of the list.
    visitor: Option<ArticleIx>,
    inquiry: Option<Inquiry>,
    totals: Option<Totals>,
}

impl Screen for Errors {
    const TITLE: &'static str = "Errors";
    #[rustfmt::skip]
    const COMMANDS: &'static [Command<Self>] = &[
        Command::new("apply-fix", "Enter", "Apply the chosen fix; ← and → choose another", Self::apply).hint("apply").when(Self::has_fixes),
        Command::new("list-cause", "Enter", "List the errors of this cause and language", Self::list_cause).hint("list").when(|s| s.totals.is_some()),
        Command::new("leave-explanation", "Esc", "Go back to the Read screen", Self::leave).hint("back").when(|s| s.visitor.is_some()),
        Command::new("all-errors", "Esc", "List the errors of every cause again", Self::list_all).when(|s| s.visitor.is_none()),
        Command::new("error-totals", "v", "Show the totals by cause and language, or the list again", Self::switch_view).hint("view").when(|s| s.visitor.is_none()),
        Command::new("name-in-article", "a", "Add a name that you see in the article", Self::add_name).hint("add name").when(Self::has_article),
        Command::new("exclude-in-article", "x", "Exclude a word or phrase that you see in it", Self::exclude).when(Self::has_article),
        Command::new("cue-in-article", "c", "Add a cue word that you see in it", Self::add_cue).when(Self::has_article),
        Command::new("place-in-article", "p", "Add a town that you see in it, or block a name that is no place", Self::add_place).when(Self::has_article),
        Command::new("article-source", "o", "Set the country of the article's source", Self::set_source).when(Self::has_article),
        Command::new("read-error", "r", "Open the article on the Read screen, to correct its label", Self::read).hint("read").when(Self::has_article),
        Command::new("read-changed", "R", "Read the articles that the chosen fix would change", Self::read_changed).when(Self::has_fixes),
        Command::new("next-evidence", ">", "Scroll to the next piece of evidence", Self::next_evidence).when(Self::has_article),
        Command::new("read-error-on", "Space", "Scroll the article by a page", |s: &mut Self, cx| s.go(Move::PageDown, cx)).when(Self::has_article),
    ];

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        // Whoever has moved on to another article has done with this one.
        self.visitor
            .take_if(|ix| cx.article != Some(*ix) || cx.hides(*ix));
        if self.visitor.is_none() {
            self.refresh_list(cx)?;
        }
        let selected = self.visitor.or(self.selected().map(|fault| fault.article));
        let selected = selected.filter(|_| self.totals.is_none());
        self.inquiry.take_if(|open| Some(open.ix) != selected);
        if let (None, Some(ix)) = (&self.inquiry, selected) {
            self.inquiry = Some(Inquiry::open(ix, cx)?);
        }
        match &mut self.inquiry {
            Some(inquiry) => inquiry.refresh(cx),
            None => Ok(()),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.draw_all(canvas, area, cx);
    }

    /// Up and down choose an error, left and right a fix; the page keys scroll the article.
    fn go(&mut self, movement: Move, _: &mut Context) -> Result<()> {
        match (&mut self.totals, &mut self.inquiry, movement) {
            (Some(totals), ..) => totals.go(movement),
            (_, Some(inquiry), Move::Left) => inquiry.choice.go(Move::Up),
            (_, Some(inquiry), Move::Right) => inquiry.choice.go(Move::Down),
            (_, Some(inquiry), Move::PageUp | Move::PageDown) => inquiry.view.go(movement),
            (_, Some(inquiry), _) if self.visitor.is_some() => inquiry.choice.go(movement),
            _ => {
                self.cursor.go(movement);
                self.hold();
            }
        }
        Ok(())
    }

    fn point(&mut self, pointer: Pointer, at: Position, _: &mut Context) -> Result<()> {
        if let Some(totals) = &mut self.totals {
            totals.cursor.point(pointer, at);
        } else if self.visitor.is_none() && self.cursor.point(pointer, at) {
            self.hold();
        } else if let Some(inquiry) = &mut self.inquiry {
            inquiry.point(pointer, at);
        }
        Ok(())
    }

    fn choose_language(&mut self, language: Option<Language>, cx: &mut Context) {
        (cx.language, self.visitor) = (language, None);
    }
}

/// Shows the present article on the Errors screen, whether or not it is an error.
pub(super) fn explain(cx: &mut Context) -> Result<()> {
    let ix = cx.article.context("no article is open")?;
    anyhow::ensure!(
        !cx.hides(ix),
        "blind mode hides the detector's answer: give your verdict first, or press {}",
        cx.key("blind")
    );
    cx.with(move |errors: &mut Errors, _| {
        (errors.visitor, errors.totals) = (Some(ix), None);
        Ok(())
    });
    cx.go_to::<Errors>();
    Ok(())
}

impl Errors {
    fn refresh_list(&mut self, cx: &mut Context) -> Result<()> {
        let now = moment(cx);
        if cx.is_scored() && self.faults.derive(now, cx, evaluate::faults)? {
            self.listed = None;
        }
        let (Some(faults), key) = (
            self.faults.get(),
            (cx.language, self.only, cx.session.is_blind()),
        ) else {
            return Ok(());
        };
        if self.listed.replace(key) != Some(key) {
            let is_wanted = |fault: &&Fault| {
                cx.language
                    .is_none_or(|language| language == fault.language)
                    && self
                        .only
                        .is_none_or(|only| only == (fault.mistake, fault.cause))
                    && !cx.hides(fault.article)
            };
            self.rows = faults.all.iter().filter(is_wanted).copied().collect();
            self.cursor.set_len(self.rows.len());
            let is_held = |fault: &Fault| Some((fault.article, fault.mistake)) == self.held;
            if let Some(row) = self.rows.iter().position(is_held) {
                self.cursor.select(row);
            }
        }
        if let Some(totals) = &mut self.totals {
            totals.refresh(faults);
        }
        Ok(())
    }

    fn selected(&self) -> Option<&Fault> {
        self.rows.get(self.cursor.selected()?)
    }

    fn hold(&mut self) {
        self.held = self.selected().map(|fault| (fault.article, fault.mistake));
    }

    fn has_article(&self) -> bool {
        self.inquiry.is_some()
    }

    fn has_fixes(&self) -> bool {
        self.inquiry
            .as_ref()
            .is_some_and(|open| !open.fixes().is_empty())
    }

    fn present(&self) -> Result<&Inquiry> {
        self.inquiry.as_ref().context("no article is shown")
    }

    fn apply(&mut self, cx: &mut Context) -> Result<()> {
        self.hold();
        let (fix, effect) = self.present()?.chosen()?;
        editing::apply(fix, effect, cx)
    }

    fn read_changed(&mut self, cx: &mut Context) -> Result<()> {
        let effect = self
            .present()?
            .chosen()?
            .1
            .context("its preview is still being counted")?;
        anyhow::ensure!(!effect.changed.is_empty(), "it would change no article");
        let mut articles = effect.changed.clone();
        articles.retain(|&ix| !cx.hides(ix));
        articles.sort();
        cx.read("Changed by the fix", articles);
        Ok(())
    }

    fn read(&mut self, cx: &mut Context) -> Result<()> {
        if self.visitor.is_some() {
            return self.leave(cx);
        }
        self.hold();
        cx.read("Error", vec![self.present()?.ix]);
        Ok(())
    }

    fn leave(&mut self, cx: &mut Context) -> Result<()> {
        self.visitor = None;
        cx.go_to::<Read>();
        Ok(())
    }

    fn list_all(&mut self, _: &mut Context) -> Result<()> {
        (self.only, self.totals) = (None, None);
        Ok(())
    }

    fn switch_view(&mut self, _: &mut Context) -> Result<()> {
        self.totals = self.totals.is_none().then(Totals::default);
        Ok(())
    }

    fn list_cause(&mut self, cx: &mut Context) -> Result<()> {
        (self.only, cx.language) = self
            .totals
            .take()
            .map(|totals| totals.chosen())
            .unwrap_or_default();
        self.held = None;
        self.cursor.select(0);
        Ok(())
    }

    fn add_name(&mut self, cx: &mut Context) -> Result<()> {
        let inquiry = self.present()?;
        let labelled = cx.disclose(inquiry.ix).gold().expected().known_diseases();
        let likely = labelled
            .chain(inquiry.explanation.evidence.score.disease)
            .collect();
        editing::add_name(inquiry.document.language, likely, cx);
        Ok(())
    }

    fn exclude(&mut self, cx: &mut Context) -> Result<()> {
        let Inquiry {
            document,
            explanation,
            ..
        } = self.present()?;
        let best = explanation.evidence.candidates.first();
        let mentions = best.into_iter().flat_map(|candidate| &candidate.mentions);
        let weakest = mentions
            .filter(|mention| mention.counts)
            .min_by_key(|mention| mention.ratio);
        let form = weakest.map_or("", |mention| &document.text[mention.form.clone()]);
        cx.open(Editor::adding(document.language, Slot::Exclusion, form));
        Ok(())
    }

    fn add_cue(&mut self, cx: &mut Context) -> Result<()> {
        editing::add_cue(self.present()?.document.language, cx);
        Ok(())
    }

    fn add_place(&mut self, cx: &mut Context) -> Result<()> {
        editing::add_place(self.present()?.document.language, "", cx);
        Ok(())
    }

    fn set_source(&mut self, cx: &mut Context) -> Result<()> {
        let document = &self.present()?.document;
        let source = Sources::name(document.url.as_deref(), document.source.as_deref());
        let source = source.context("this article has neither a link nor a source")?;
        editing::pick_country(source, document.language, cx);
        Ok(())
    }

    fn next_evidence(&mut self, _: &mut Context) -> Result<()> {
        self.inquiry.iter_mut().for_each(Inquiry::reveal_next);
        Ok(())
    }
}
