//! A verdict on one article, and the labels that it gives to the article's reprints.
//!
//! A label on a reprint names the article that its author saw, and lasts only as long as that
//! verdict does. It never lands on an article that anyone has judged for itself.

use anyhow::{Context, Result};
use chrono::{TimeDelta, Utc};

use crate::corpus::Label;
use crate::project::{ArticleIx, Project, Snapshot, Unblinded};
use crate::store::Change;

/// How many articles beside the one on screen a verdict or its removal reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spread {
    pub labelled: usize,
    pub cleared: usize,
}

/// The article whose verdict gave the annotator's label to this one: itself, or its original.
fn origin_of(snapshot: &Snapshot, ix: ArticleIx) -> Option<&str> {
    let label = snapshot.own_label(ix)?;
    Some(
        label
            .copied_from
            .as_deref()
            .unwrap_or(snapshot.article(ix).id()),
    )
}

/// Returns the `reprints` that the annotator's verdict on the article would cover. A change
/// of mind covers all that the first verdict did, whichever of them is on screen.
pub fn copies(snapshot: &Snapshot, ix: ArticleIx, reprints: &[ArticleIx]) -> Vec<ArticleIx> {
    let is_open = |&other: &ArticleIx| {
        let is_anothers = |label: &Label| {
            label.adjudication || (label.annotator != snapshot.annotator() && label.is_seen())
        };
        !snapshot.labels(other).iter().any(is_anothers)
            && (origin_of(snapshot, other))
                .is_none_or(|origin| Some(origin) == origin_of(snapshot, ix))
    };
    reprints.iter().copied().filter(is_open).collect()
}

/// Whether the annotator has still to judge the article, and its text is not known to be lost.
pub fn awaits_verdict(snapshot: &Snapshot, ix: ArticleIx) -> bool {
    snapshot.own_label(ix).is_none() && snapshot.has_text(ix)
}

/// The label with the annotator's name, the time, and the concepts that its words name.
pub fn signed(snapshot: &Snapshot, ix: ArticleIx, mut label: Label) -> Label {
    label.annotator = snapshot.annotator().to_owned();
    label.copied_from = None;
    // The last adjudication is gold, so one that follows another must be later by any clock.
    let rivals = snapshot
        .labels(ix)
        .iter()
        .filter(|other| label.adjudication && other.adjudication);
    let after = rivals.filter_map(|other| other.at?.checked_add_signed(TimeDelta::seconds(1)));
    label.at = after.chain([Utc::now()]).max();
    snapshot
        .lexicons()
        .resolve(&mut label, snapshot.language(ix));
    label
}

/// Changes the note alone. The label keeps its time, and with it its copies and its turn.
pub fn set_note(project: &mut Project, ix: ArticleIx, note: &str) -> Result<()> {
    let mut label = project
        .own_label(ix)
        .context("the article has no label")?
        .clone();
    note.clone_into(&mut label.note);
    project.record("note", &[Change::label(project.article(ix).id(), label)])
}

/// Labels the article and those of its `reprints` that are open to it, as one step. The label
/// must already say how it came about, which [`Session::judge`](super::Session::judge) sees to.
pub fn record_verdict(
    project: &mut Project,
    ix: ArticleIx,
    label: Label,
    reprints: &[ArticleIx],
) -> Result<Spread> {
    // Someone may have just judged one of them.
    project.sync()?;
    let label = signed(project, ix, label);
    let (id, copies) = (project.article(ix).id(), copies(project, ix, reprints));
    let mut changes = vec![Change::label(id, label.clone())];
    for &copy in &copies {
        let own = project.own_label(copy);
        let copied = Label {
            copied_from: Some(id.to_owned()),
            saw_detector: false,
            drawn_at_random: own.is_some_and(|own| own.drawn_at_random),
            note: own.map(|own| own.note.clone()).unwrap_or_default(),
            ..label.clone()
        };
        changes.push(Change::label(project.article(copy).id(), copied));
    }
    // Labels that the new verdict does not reach go with the one that it replaces.
    let is_changed = |old: &&Label| {
        (old.verdict, &old.events, &old.fields) != (label.verdict, &label.events, &label.fields)
    };
    let replaced = (project
        .own_label(ix)
        .filter(is_changed)
        .map(|_| ix)
        .into_iter())
    .chain(copies.iter().copied())
    .filter(|&old| project.own_label(old).is_some_and(Label::is_seen));
    let mut cleared: Vec<ArticleIx> = replaced
        .flat_map(|old| project.copies_of(project.article(old).id()))
        .collect();
    cleared.retain(|other| *other != ix && copies.binary_search(other).is_err());
    changes.extend(cleared.iter().map(|&other| withdrawal(project, other)));
    project.record(&format!("label “{}”", label.verdict), &changes)?;
    Ok(Spread {
        labelled: copies.len(),
        cleared: cleared.len(),
    })
}

/// Removes the annotator's label, and the labels that it gave to copies. With `whole_story`, a
/// label on a copy takes its original's and the other copies' with it.
pub fn unlabel(project: &mut Project, ix: ArticleIx, whole_story: bool) -> Result<Spread> {
    project.sync()?;
    let own = project.article(ix).id();
    let origin = origin_of(project, ix)
        .filter(|_| whole_story)
        .unwrap_or(own);
    let mut cleared = project.copies_of(origin);
    cleared.extend(
        project
            .find(origin)
            .filter(|&at| origin_of(project, at) == Some(origin)),
    );
    cleared.retain(|&other| other != ix);
    let all = std::iter::once(&ix).chain(&cleared);
    let changes: Vec<Change> = all.map(|&ix| withdrawal(project, ix)).collect();
    project.record("removal of your label", &changes)?;
    Ok(Spread {
        labelled: 0,
        cleared: cleared.len(),
    })
}

fn withdrawal(snapshot: &Snapshot, ix: ArticleIx) -> Change {
    Change::withdraw::<Label>(snapshot.article(ix).id())
}
