//! Giving, changing and removing the label of the present article.

use anyhow::Context as _;

use super::Read;
use super::form::Form;
use crate::corpus::{Label, Verdict};
use crate::tui::prelude::*;
use crate::workspace::ArticleIx;

/// Whether the detector's answer is kept off the screen for this article.
pub fn is_hidden(ix: ArticleIx, cx: &Context) -> bool {
    cx.blind && cx.study.own_label(ix).is_none()
}

impl Read {
    pub(super) fn open_form(&mut self, cx: &mut Context) -> Result<()> {
        let form = Form::new(self.present()?.ix, cx);
        cx.open(form);
        Ok(())
    }

    pub(super) fn judge_plainly(&mut self, verdict: Verdict, cx: &mut Context) -> Result<()> {
        let ix = self.present()?.ix;
        let mut label = Label::new(cx.study.annotator(), verdict);
        label.note = cx
            .study
            .own_label(ix)
            .map(|old| old.note.clone())
            .unwrap_or_default();
        self.judge(ix, label, cx)
    }

    /// Saves the label and only then moves on.
    pub(super) fn judge(
        &mut self,
        ix: ArticleIx,
        mut label: Label,
        cx: &mut Context,
    ) -> Result<()> {
        let was_hidden = is_hidden(ix, cx);
        let agrees = label
            .verdict
            .is_relevant()
            .map(|is| is == cx.study.is_flagged(ix));
        label.saw_detector = !was_hidden || self.filter.query().reveals_detector();
        label.drawn_at_random = self.queue.is_draw(ix, cx);
        let (verdict, copies) = (label.verdict, self.queue.copies(ix, cx));
        let mut save = || {
            if label.drawn_at_random && cx.study.own_label(ix).is_none() {
                cx.study.note_draw()?;
            }
            cx.study
                .label(&[&[ix], &copies[..]].concat(), label.clone())
        };
        save().context("the label was not saved")?;
        if !self.move_on(cx)? {
            cx.say("Saved. You have labelled every article in this list.");
        } else if !copies.is_empty() {
            let (count, undo) = (copies.len() + 1, cx.key("undo"));
            cx.say(format!(
                "Saved {verdict} for {count} copies of the story; {undo} undoes it."
            ));
        }
        let diseases = label.events.iter().flat_map(|event| &event.disease);
        let language = cx.study.language(ix);
        let mut typed = diseases.filter(|term| term.concept.is_none());
        if let Some(new) =
            typed.find(|term| cx.study.resolve_disease(&term.typed, language).is_none())
            && copies.is_empty()
        {
            cx.say(format!(
                "Saved. The Lexicon screen now proposes “{}” as a name.",
                new.typed
            ));
        }
        if was_hidden && agrees == Some(false) {
            cx.say("Saved. The detector thought otherwise.");
        }
        Ok(())
    }

    pub(super) fn ask_note(&mut self, cx: &mut Context) -> Result<()> {
        let ix = self.present()?.ix;
        let note = cx.study.own_label(ix).map(|label| label.note.clone());
        let note = note.context("a note belongs to a label: give a verdict first")?;
        cx.ask("Note", &note, move |_: &mut Self, note, cx| {
            (cx.study.set_note(ix, note)).context("the note was not saved")
        });
        Ok(())
    }

    pub(super) fn unlabel(&mut self, cx: &mut Context) -> Result<()> {
        let ix = self.present()?.ix;
        cx.study
            .own_label(ix)
            .context("you have not labelled this article")?;
        let mut labelled = [vec![ix], self.queue.copies(ix, cx)].concat();
        labelled.retain(|&one| cx.study.own_label(one).is_some());
        cx.study.unlabel(&labelled)?;
        let undo = cx.key("undo");
        cx.say(match labelled.len() {
            1 => format!("Label removed; {undo} brings it back."),
            all => format!("Label removed from {all} copies of the story; {undo} brings it back."),
        });
        Ok(())
    }

    pub(super) fn next_unlabelled(&mut self, cx: &mut Context) -> Result<()> {
        match self.list.next(|ix| cx.study.labels(ix).is_empty()) {
            Some(next) => self.list.select(next),
            None => cx.say("Every other article in this list has a label."),
        }
        Ok(())
    }

    pub(super) fn switch_blind(&mut self, cx: &mut Context) -> Result<()> {
        cx.blind ^= true;
        cx.say(match cx.blind {
            true => {
                "Blind: the detector's answer and other people's labels show after your verdict."
            }
            false => "The detector's answer shows at once.",
        });
        if cx.study.workspace().is_writable() {
            cx.study
                .workspace()
                .set_local("blind", &cx.blind.to_string())?;
        }
        Ok(())
    }
}
