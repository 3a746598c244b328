//! Giving, changing and removing the label of the present article.

use anyhow::Context as _;

use super::Read;
use super::form::Form;
use crate::annotate::{self, Judged, Spread};
use crate::corpus::{Label, Verdict};
use crate::project::ArticleIx;
use crate::tui::prelude::*;
use crate::tui::screen::Target;

pub(super) fn open_form(read: &mut Read, cx: &mut Context) -> Result<()> {
    let ix = read.present()?.ix;
    cx.open(Form::new(ix, cx, move |screens, label, cx| {
        judge(Read::within(screens), ix, label, cx)
    })?);
    Ok(())
}

pub(super) fn judge_plainly(read: &mut Read, verdict: Verdict, cx: &mut Context) -> Result<()> {
    let ix = read.present()?.ix;
    judge(read, ix, plain_label(ix, verdict, cx), cx)
}

/// A verdict with no event, which keeps the note of the earlier one.
pub fn plain_label(ix: ArticleIx, verdict: Verdict, cx: &Context) -> Label {
    let note = cx.project.own_label(ix).map(|old| old.note.clone());
    Label {
        note: note.unwrap_or_default(),
        ..Label::new(cx.project.annotator(), verdict)
    }
}

/// Saves the label and only then moves on. Also returns whether an article was left to move to.
pub fn save(
    read: &mut Read,
    ix: ArticleIx,
    label: Label,
    cx: &mut Context,
) -> Result<(Judged, bool)> {
    if cx.project.workspace().is_read_only() {
        let cause = anyhow::anyhow!(cx.messages.get("read-only"));
        return Err(cause.context(cx.messages.get("not-saved")));
    }
    if cx.project.own_label(ix).is_some() && read.open_article() == Some(ix) {
        // A change of mind must reach the copies that the first verdict did.
        read.reprints.finish(ix, cx)?;
    }
    // A form may have stayed open while the list moved to another article.
    let reprints = match read.open_article() == Some(ix) {
        true => read.reprints(),
        false => &[],
    };
    let saved = cx.session.judge(&mut cx.project, ix, label, reprints);
    let judged = saved.with_context(|| cx.messages.get("not-saved"))?;
    let key = cx.key("undo");
    match judged.spread {
        Spread {
            cleared: count @ 1..,
            ..
        } => cx.say(message!(
            cx.messages,
            "saved-and-cleared",
            count = count,
            key = key
        )),
        Spread {
            labelled: copies @ 1..,
            ..
        } => cx.say(message!(
            cx.messages,
            "saved-copies",
            count = copies + 1,
            key = key
        )),
        _ => {}
    }
    Ok((judged, read.move_on(cx)?))
}

/// As [`save`], with the remarks that only the full workbench makes.
fn judge(read: &mut Read, ix: ArticleIx, label: Label, cx: &mut Context) -> Result<()> {
    let (Judged { spread, surprises }, has_next) = save(read, ix, label.clone(), cx)?;
    if !has_next && spread.cleared == 0 {
        cx.say("Saved. You have labelled every article in this list.");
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

pub fn ask_note(read: &mut Read, cx: &mut Context) -> Result<()> {
    let ix = read.present()?.ix;
    let note = cx.project.own_label(ix).map(|label| label.note.clone());
    let note = note.with_context(|| cx.messages.get("note-needs-answer"))?;
    cx.ask(
        &cx.messages.get("your-note"),
        &note,
        move |_: &mut Read, note, cx| {
            annotate::set_note(&mut cx.project, ix, note)
                .with_context(|| cx.messages.get("not-saved"))
        },
    );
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
