//! Deciding on the selected event, and keeping the watchlist.

use std::sync::Arc;

use anyhow::Context as _;

use super::Events;
use crate::events::Outbreak;
use crate::events::tracking::{self, Cut, State};
use crate::named::Named;
use crate::text::counted;
use crate::tui::prelude::*;

/// The selected event with all its reports, though a filter may show only some.
fn selected(events: &mut Events) -> Result<Arc<Outbreak>> {
    let shown = events.selected.as_ref().context("no event is selected")?;
    let whole = events
        .collected
        .get()
        .and_then(|all| all.1.find(&shown.tracking.id));
    events.has_moved = true;
    whole.cloned().context("the event is gone")
}

pub fn mark(events: &mut Events, state: State, cx: &mut Context) -> Result<()> {
    let outbreak = selected(events)?;
    let state = if outbreak.tracking.state == state {
        State::Open
    } else {
        state
    };
    tracking::set_state(&mut cx.project, &outbreak, state)?;
    cx.say(format!(
        "{} is now {}; {} undoes it.",
        outbreak.title(),
        state.name(),
        cx.key("undo")
    ));
    Ok(())
}

pub fn assess(events: &mut Events, cx: &mut Context) -> Result<()> {
    let outbreak = selected(events)?;
    let (question, earlier) = (
        format!("Your assessment of {}", outbreak.title()),
        outbreak.tracking.assessment.clone(),
    );
    cx.ask(
        &question,
        &earlier.unwrap_or_default().replace('\n', " "),
        move |_: &mut Events, text, cx| tracking::assess(&mut cx.project, &outbreak, text),
    );
    Ok(())
}

pub fn merge(events: &mut Events, cx: &mut Context) -> Result<()> {
    let outbreak = selected(events)?;
    let all = events
        .collected
        .get()
        .into_iter()
        .flat_map(|all| &all.1.outbreaks);
    let mut others = Vec::from_iter(
        all.filter(|it| it.tracking.id != outbreak.tracking.id)
            .cloned(),
    );
    others.sort_by_key(|it| {
        (
            it.place != outbreak.place,
            it.last.zip(outbreak.last).map(|(a, b)| (a - b).abs()),
        )
    });
    let choice = |other: Arc<Outbreak>| {
        let days = other
            .first
            .zip(other.last)
            .map(|(first, last)| format!("{first} to {last}"));
        Choice::new(other.title(), other).detail(days.unwrap_or_default())
    };
    let title = format!("Merge {} into", outbreak.title());
    cx.pick(
        &title,
        others.into_iter().map(choice).collect(),
        move |_: &mut Events, other, cx| {
            let kept = tracking::merge(&mut cx.project, &outbreak, &other)?;
            cx.say(format!(
                "They are now one event, {}; {} undoes it.",
                kept.title(),
                cx.key("undo")
            ));
            Ok(())
        },
    );
    Ok(())
}

pub fn split(events: &mut Events, cx: &mut Context) -> Result<()> {
    let outbreak = selected(events)?;
    let question = "Split off the reports from which day on, or around which place?";
    cx.ask(question, "", move |_: &mut Events, typed, cx| {
        let taken = tracking::split(&mut cx.project, &outbreak, &Cut::parse(typed, &outbreak)?)?;
        cx.say(format!(
            "The new event has {}; {} undoes it.",
            counted(taken, "article"),
            cx.key("undo")
        ));
        Ok(())
    });
    Ok(())
}

#[derive(Clone)]
enum Step {
    Add(String),
    Use(String),
    Remove(String),
}

pub fn watchlist(events: &mut Events, cx: &mut Context) -> Result<()> {
    let (typed, list) = (
        events.search.text().trim().to_owned(),
        tracking::watchlist(&cx.project),
    );
    let add = (!typed.is_empty()).then(|| Choice::new(format!("Add {typed}"), Step::Add(typed)));
    let each = |verb: &'static str, step: fn(String) -> Step| {
        list.iter()
            .map(move |it| Choice::new(format!("{verb} {it}"), step(it.clone())))
    };
    let choices = Vec::from_iter(
        add.into_iter()
            .chain(each("Show", Step::Use))
            .chain(each("Remove", Step::Remove)),
    );
    anyhow::ensure!(
        !choices.is_empty(),
        "the watchlist is empty: type a filter with {} first",
        cx.key("filter-events")
    );
    cx.pick("Watchlist", choices, |events: &mut Events, step, cx| {
        match step {
            Step::Use(filter) => (events.search, events.shows_all) = (Field::new(&filter), true),
            Step::Add(filter) => {
                tracking::add_watch(&mut cx.project, &filter)?;
                cx.say("`epimotif fetch` will send alerts for the events that pass it.");
            }
            Step::Remove(filter) => tracking::remove_watch(&mut cx.project, &filter)?,
        }
        Ok(())
    });
    Ok(())
}
