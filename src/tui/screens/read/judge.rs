//! Giving, changing and removing the label of the present article.

use anyhow::Context as _;

use super::Read;
use super::form::Form;
use crate::annotate::{self, Judged, Spread};
use crate::corpus::{Label, Verdict};
use crate::project::ArticleIx;
use crate::text::counted;
use crate::tui::prelude::*;

pub(super) fn open_form(read: &mut Read, cx: &mut Context) -> Result<()> {
    let form = Form::new(read.present()?.ix, cx)?;
    cx.open(form);
    Ok(())
}

pub(super) fn judge_plainly(read: &mut Read, verdict: Verdict, cx: &mut Context) -> Result<()> {
    let ix = read.present()?.ix;
    let mut label = Label::new(cx.project.annotator(), verdict);
    label.note = cx
        .project
        .own_label(ix)
        .map(|old| old.note.clone())
        .unwrap_or_default();
    judge(read, ix, label, cx)
}

/// Saves the label and only then moves on.
pub(super) fn judge(read: &mut Read, ix: ArticleIx, label: Label, cx: &mut Context) -> Result<()> {
    if cx.project.own_label(ix).is_some() && read.open_article() == Some(ix) {
        // A change of mind must reach the copies that the first verdict did.
        read.reprints.finish(ix, cx)?;
    }
    // A form may have stayed open while the list moved to another article.
    let reprints = match read.open_article() == Some(ix) {
        true => read.reprints(),
        false => &[],
    };
    let saved = cx
        .session
        .judge(&mut cx.project, ix, label.clone(), reprints);
    let Judged { spread, surprises } = saved.context("the label was not saved")?;
    let (verdict, undo) = (label.verdict, cx.key("undo"));
    if !read.move_on(cx)? {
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
    let language = cx.project.language(ix);
    let mut typed = diseases.filter(|term| term.concept.is_none());
    if let Some(new) = typed.find(|term| {
        cx.project
            .lexicons()
            .resolve_disease(&term.typed, language)
            .is_none()
    }) && spread == Spread::default()
    {
        cx.say(format!(
            "Saved. The Lexicon screen now proposes “{}” as a name.",
            new.typed
        ));
    }
    if surprises {
        cx.say("Saved. The detector thought otherwise.");
    }
    Ok(())
}

pub(super) fn ask_note(read: &mut Read, cx: &mut Context) -> Result<()> {
    let ix = read.present()?.ix;
    let note = cx.project.own_label(ix).map(|label| label.note.clone());
    let note = note.context("a note belongs to a label: give a verdict first")?;
    cx.ask("Note", &note, move |_: &mut Read, note, cx| {
        annotate::set_note(&mut cx.project, ix, note).context("the note was not saved")
    });
    Ok(())
}

pub(super) fn unlabel(read: &mut Read, cx: &mut Context) -> Result<()> {
    let ix = read.present()?.ix;
    cx.project
        .own_label(ix)
        .context("you have not labelled this article")?;
    let spread = annotate::unlabel(&mut cx.project, ix, !read.queue.labels_alone)?;
    let undo = cx.key("undo");
    cx.say(match spread.cleared + 1 {
        1 => format!("Label removed; {undo} brings it back."),
        all => format!("Label removed from {all} copies of the story; {undo} brings it back."),
    });
    Ok(())
}

pub(super) fn next_unlabelled(read: &mut Read, cx: &mut Context) -> Result<()> {
    match read.list.next(|ix| !cx.project.is_labelled(ix)) {
        Some(next) => read.list.select(next),
        None => cx.say("Every other article in this list has a label."),
    }
    Ok(())
}

pub(super) fn switch_blind(_: &mut Read, cx: &mut Context) -> Result<()> {
    cx.session.switch(&cx.project)?;
    cx.say(match cx.session.is_blind() {
        true => {
            "Blind: the order tells nothing, and the detector and others show after your verdict."
        }
        false => "The detector's answer shows at once.",
    });
    Ok(())
}
