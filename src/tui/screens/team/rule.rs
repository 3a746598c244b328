//! Adjudicating the present article.

use anyhow::Context as _;

use super::Team;
use crate::corpus::{Label, Verdict};
use crate::measure::agreed_fields;
use crate::project::ArticleIx;
use crate::team;
use crate::tui::prelude::*;
use crate::tui::screen::Target;
use crate::tui::screens::read::Form;

/// A label on offer, and whether it is that of a near-duplicate.
pub type Answer<'a> = (&'a Label, bool);

/// The one that is closest to the present gold, among the article's own labels.
pub fn likeliest_answer(ix: ArticleIx, cx: &Context) -> usize {
    let (gold, ruling) = (
        cx.disclose(ix).gold(),
        Label::ruling(cx.disclose(ix).labels()),
    );
    let distance = |&(_, label): &(usize, &Label)| {
        let verdict = label.verdict.is_relevant() != gold.is_relevant();
        let is_unsure = label.verdict == Verdict::Unsure;
        (
            Some(label) != ruling,
            is_unsure,
            verdict,
            gold.is_relevant().is_some() && label.events != gold.events(),
        )
    };
    let labels = cx.disclose(ix).labels().iter().enumerate();
    labels.min_by_key(distance).map_or(0, |(nth, _)| nth)
}

impl Team {
    pub(super) fn answers<'a>(&self, cx: &'a Context) -> Vec<Answer<'a>> {
        let Some(case) = self.queue().selected() else {
            return Vec::new();
        };
        let own = cx
            .disclose(case.article)
            .labels()
            .iter()
            .map(|label| (label, false));
        let copied = case
            .copy()
            .into_iter()
            .flat_map(|ix| cx.disclose(ix).labels());
        own.chain(copied.map(|label| (label, true))).collect()
    }

    fn present(&self) -> Result<ArticleIx> {
        Ok(self.article.as_ref().context("no article is open")?.ix)
    }

    /// An annotator's note is their own word, so only that of a ruling is kept.
    fn marked(&self, cx: &Context) -> Result<Label> {
        let answers = self.answers(cx);
        let mut label = answers
            .get(self.answer)
            .context("no answer is marked")?
            .0
            .clone();
        if !label.adjudication {
            label.note.clear();
        }
        Ok(label)
    }

    pub(super) fn take_answer(&mut self, cx: &mut Context) -> Result<()> {
        self.rule(self.present()?, self.marked(cx)?, cx)
    }

    pub(super) fn ask_reason(&mut self, cx: &mut Context) -> Result<()> {
        let (ix, answer) = (self.present()?, self.marked(cx)?);
        let question = format!(
            "Why is it {}? Its annotators will read this",
            answer.verdict
        );
        cx.ask(
            &question,
            &answer.note.clone(),
            move |team: &mut Team, reason, cx| {
                team.rule(
                    ix,
                    Label {
                        note: reason.to_owned(),
                        ..answer.clone()
                    },
                    cx,
                )
            },
        );
        Ok(())
    }

    pub(super) fn rule_plainly(&mut self, verdict: Verdict, cx: &mut Context) -> Result<()> {
        self.rule(self.present()?, Label::new("", verdict), cx)
    }

    /// Filled from the marked answer, else from any that names an event, else by the detector.
    pub(super) fn open_form(&mut self, cx: &mut Context) -> Result<()> {
        let (ix, answers) = (self.present()?, self.answers(cx));
        let offered = answers.get(self.answer).into_iter().chain(&answers);
        let events = offered
            .map(|(label, _)| &label.events)
            .find(|all| !all.is_empty());
        let mut label = Label::new("", Verdict::Relevant);
        label.events = events
            .cloned()
            .unwrap_or_else(|| cx.disclose(ix).suggestion());
        label.fields = agreed_fields(cx.disclose(ix).labels());
        let others: Vec<Label> = answers.iter().map(|(label, _)| (*label).clone()).collect();
        let form = Form::filled(ix, label, &others, cx, move |screens, label, cx| {
            Self::within(screens).rule(ix, label, cx)
        })?;
        cx.open(form);
        Ok(())
    }

    /// Saves the adjudication and only then moves on.
    fn rule(&mut self, ix: ArticleIx, answer: Label, cx: &mut Context) -> Result<()> {
        let saved = team::adjudicate(&mut cx.project, ix, answer);
        saved.context("the adjudication was not saved")?;
        self.ruled.push(ix);
        if !self.queue_mut().advance(&cx.project) {
            self.answer = likeliest_answer(ix, cx);
            cx.say("Saved. Nothing in this list is left to adjudicate.");
        }
        Ok(())
    }

    pub(super) fn withdraw(&mut self, cx: &mut Context) -> Result<()> {
        let ix = self.present()?;
        team::withdraw_ruling(&mut cx.project, ix)?;
        self.answer = likeliest_answer(ix, cx);
        cx.say(format!(
            "Adjudication removed; {} brings it back.",
            cx.key("undo")
        ));
        Ok(())
    }

    pub(super) fn next_open(&mut self, cx: &mut Context) -> Result<()> {
        if !self.queue_mut().advance(&cx.project) {
            cx.say("Nothing in this list is left to adjudicate.");
        }
        Ok(())
    }
}
