//! Giving, changing and removing the label of the present article.

use anyhow::Context as _;

use super::Read;
use super::form::Form;
use crate::corpus::{Label, Verdict};
use crate::text::counted;
use crate::tui::prelude::*;
use crate::workspace::{ArticleIx, Spread};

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
        let was_hidden = cx.hides(ix);
        let agrees = label
            .verdict
            .is_relevant()
            .map(|is| is == cx.study.is_flagged(ix));
        label.saw_detector = !was_hidden || cx.exposure.has_seen(ix, &cx.study);
        label.drawn_at_random = self.queue.is_draw(ix, cx);
        // A form may have stayed open while the list moved to another article.
        let reprints = match self.present()?.ix == ix {
            true => self.reprints(),
            false => &[],
        };
        let saved = cx.study.judge(ix, label.clone(), reprints);
        let spread = saved.context("the label was not saved")?;
        let (verdict, undo) = (label.verdict, cx.key("undo"));
        if !self.move_on(cx) {
            cx.say("Saved. You have labelled every article in this list.");
        } else if spread.labelled > 0 {
            let count = spread.labelled + 1;
            cx.say(format!(
                "Saved {verdict} for {count} copies of the story; {undo} undoes it."
            ));
        }
        if spread.cleared > 0 {
            let labels = counted(spread.cleared, "label");
            cx.say(format!(
                "Saved, and removed {labels} copied from your earlier verdict; {undo} undoes it."
            ));
        }
        let diseases = label.events.iter().flat_map(|event| &event.disease);
        let language = cx.study.language(ix);
        let mut typed = diseases.filter(|term| term.concept.is_none());
        if let Some(new) =
            typed.find(|term| cx.study.resolve_disease(&term.typed, language).is_none())
            && spread == Spread::default()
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
        let spread = cx.study.unlabel(ix, !self.queue.labels_alone)?;
        let undo = cx.key("undo");
        cx.say(match spread.cleared + 1 {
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
        cx.exposure.switch(&cx.study)?;
        cx.say(match cx.exposure.is_blind() {
            true => {
                "Blind: the order tells nothing, and the detector and others show after your verdict."
            }
            false => "The detector's answer shows at once.",
        });
        Ok(())
    }
}
