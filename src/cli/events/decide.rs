//! `event`: decides on one event.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cli::say;
use crate::cli::support::input::DetectionFlags;
use crate::events::tracking::{self, Cut, State};
use crate::events::{EventIndex, Grouping};
use crate::named::Named;
use crate::text::counted;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  epimotif event news.epimotif ebola-cd-2018 split \"North Kivu\""
)]
pub struct Args {
    workspace: PathBuf,
    /// The event's id, as `events` lists it
    id: String,
    #[command(subcommand)]
    decision: Decision,
}

#[derive(clap::Subcommand)]
enum Decision {
    /// Follow it, and have it first in the inbox and the bulletin
    Watch,
    /// Say that it has been verified
    Confirm,
    /// Put it aside as no real event; it returns if it changes materially
    Dismiss,
    /// Say that it is over; it returns if it changes materially
    Close,
    /// Take back any of those
    Reopen,
    /// Write the assessment that the bulletin gives; an empty one removes it
    Assess { text: String },
    /// Make it a part of another event
    Merge { other: String },
    /// Make a new event of the reports from a day on, or of those around a province or town
    Split {
        #[arg(value_name = "DATE|PLACE")]
        by: String,
    },
}

pub fn run(args: Args) -> Result<()> {
    let mut project = DetectionFlags::default().writable_project(&args.workspace)?;
    let events = EventIndex::of(&project, Grouping::default()).outbreaks();
    let find = |id: &str| {
        events
            .find(id)
            .with_context(|| format!("no event has the id {id}: `epimotif events` lists them"))
    };
    let outbreak = find(&args.id)?;
    let title = outbreak.title();
    let state = match args.decision {
        Decision::Watch => State::Watched,
        Decision::Confirm => State::Confirmed,
        Decision::Dismiss => State::Dismissed,
        Decision::Close => State::Closed,
        Decision::Reopen => State::Open,
        Decision::Assess { text } => {
            return tracking::assess(&mut project, outbreak, &text)
                .map(|()| say(format!("Saved the assessment of {title}.")));
        }
        Decision::Merge { other } => {
            let kept = tracking::merge(&mut project, outbreak, find(&other)?)?;
            say(format!(
                "They are now one event, {}, with the id {}.",
                kept.title(),
                kept.tracking.id
            ));
            return Ok(());
        }
        Decision::Split { by } => {
            let taken = tracking::split(&mut project, outbreak, &Cut::parse(&by, outbreak)?)?;
            let after = EventIndex::of(&project, Grouping::default()).outbreaks();
            let new = after
                .outbreaks
                .iter()
                .find(|it| events.find(&it.tracking.id).is_none());
            let id = new
                .map(|it| format!(", with the id {}", it.tracking.id))
                .unwrap_or_default();
            say(format!(
                "{title} is split. The new event has {}{id}.",
                counted(taken, "article")
            ));
            return Ok(());
        }
    };
    tracking::set_state(&mut project, outbreak, state)?;
    say(format!("{title} is now {}.", state.name()));
    Ok(())
}
