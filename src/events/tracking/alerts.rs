//! The watchlist, and telling of each event that is new or has changed.
//!
//! An event counts as told only once its receiver has ended well. So a kill at any moment loses no
//! alert, and can repeat only the one that was being handed over.

use std::io::{Seek, Write};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Baseline, Change, State};
use crate::events::{Filter, Order, Outbreak, Outbreaks, as_json};
use crate::project::{Project, Snapshot};
use crate::search::newest_day;
use crate::store;

/// The setting that says that the events from before the first fetch have been set aside.
const BEGUN: &str = "alerts have begun";
/// How long a receiver may take over one alert.
const PATIENCE: Duration = Duration::from_secs(60);

/// Its subject is a filter, as it is typed on the Events screen.
#[derive(Serialize, Deserialize)]
struct Watch {}

crate::fact!(Watch, "watch", Coordinator, Some("watchlist change"));

pub fn watchlist(snapshot: &Snapshot) -> Vec<String> {
    snapshot
        .log()
        .facts::<Watch>()
        .map(|(filter, _)| filter.to_owned())
        .collect()
}

fn tidy(filter: &str) -> String {
    Vec::from_iter(filter.to_lowercase().split_whitespace()).join(" ")
}

pub fn add_watch(project: &mut Project, filter: &str) -> Result<()> {
    let parsed = Filter::parse(filter, newest_day(project))?;
    ensure!(
        parsed != Filter::default(),
        "a watch needs a filter, such as cholera africa"
    );
    project.record(
        "addition to the watchlist",
        &[store::Change::set(&tidy(filter), &Watch {})],
    )
}

pub fn remove_watch(project: &mut Project, filter: &str) -> Result<()> {
    ensure!(
        project.fact::<Watch>(&tidy(filter)).is_some(),
        "{filter:?} is not on the watchlist"
    );
    project.record(
        "removal from the watchlist",
        &[store::Change::withdraw::<Watch>(&tidy(filter))],
    )
}

pub struct Alert {
    pub outbreak: Arc<Outbreak>,
    pub change: Change,
    /// The filters of the watchlist that it passes.
    pub watches: Vec<String>,
    /// It goes to the receiver: it is watched, or passes the watchlist, or there is no watchlist.
    pub is_wanted: bool,
}

pub struct Alerts<'a> {
    snapshot: &'a Snapshot,
    baseline: Baseline,
    /// The most pressing comes first.
    pub pending: Vec<Alert>,
}

impl<'a> Alerts<'a> {
    pub fn have_begun(snapshot: &Snapshot) -> Result<bool> {
        Ok(snapshot.workspace().local(BEGUN)?.is_some())
    }

    /// Takes these events for known, so that the first fetch into an archive tells only of what it brings.
    pub fn begin(snapshot: &Snapshot, events: &Outbreaks) -> Result<()> {
        baseline(snapshot)?.advance(snapshot, &events.outbreaks)?;
        snapshot.workspace().set_local(BEGUN, "true")
    }

    pub fn of(snapshot: &'a Snapshot, events: &Outbreaks) -> Result<Self> {
        let baseline = baseline(snapshot)?;
        let (mut changed, same): (Vec<_>, Vec<_>) = events
            .outbreaks
            .iter()
            .cloned()
            .partition(|it| baseline.change(it).is_some());
        baseline.advance(snapshot, &same)?;
        // Their ids are pinned now, so that an alert that is repeated names the same event.
        snapshot
            .workspace()
            .append(&super::decisions::pins(changed.iter().map(Arc::as_ref)), [])?;
        Order::Attention.sort(&mut changed);
        let mut watches = Vec::new();
        for typed in watchlist(snapshot) {
            let mut passing = Outbreaks {
                outbreaks: changed.clone(),
                ..*events
            };
            Filter::parse(&typed, events.now())?.apply(&mut passing);
            watches.push((typed, passing));
        }
        let alert = |mut outbreak: Arc<Outbreak>| {
            Arc::make_mut(&mut outbreak).tracking.is_pinned = true;
            let passed = watches
                .iter()
                .filter(|(_, passing)| passing.find(&outbreak.tracking.id).is_some());
            let passed = Vec::from_iter(passed.map(|(typed, _)| typed.clone()));
            Some(Alert {
                change: baseline.change(&outbreak)?,
                is_wanted: watches.is_empty()
                    || !passed.is_empty()
                    || outbreak.tracking.state == State::Watched,
                watches: passed,
                outbreak,
            })
        };
        let pending = changed.into_iter().filter_map(alert).collect();
        Ok(Self {
            snapshot,
            baseline,
            pending,
        })
    }

    /// Hands a wanted alert to `receiver`, which is a program and its arguments, and then counts it as told.
    pub fn deliver(&self, alert: &Alert, receiver: Option<&[String]>) -> Result<()> {
        if let Some(receiver) = receiver.filter(|_| alert.is_wanted) {
            let mut message = as_json(&alert.outbreak, self.snapshot);
            let key = format!(
                "{}{}{}",
                message["id"],
                message["articles"],
                json!(alert.change)
            );
            message["alert"] =
                format!("{:016x}", xxhash_rust::xxh3::xxh3_64(key.as_bytes())).into();
            message["change"] = json!(alert.change);
            message["summary"] = format!("{}: {}", alert.outbreak.title(), alert.change).into();
            message["watches"] = json!(alert.watches);
            hand_over(receiver, &format!("{message}\n"))
                .with_context(|| format!("{} did not take the alert", receiver[0]))?;
        }
        self.baseline
            .advance(self.snapshot, std::slice::from_ref(&alert.outbreak))
    }
}

fn baseline(snapshot: &Snapshot) -> Result<Baseline> {
    Baseline::under("alerted\n".into(), snapshot)
}

fn hand_over(receiver: &[String], message: &str) -> Result<()> {
    // A file, unlike a pipe, is whole before the receiver starts and never makes us wait.
    let mut input = tempfile::tempfile()?;
    input.write_all(message.as_bytes())?;
    input.rewind()?;
    let mut child = Command::new(&receiver[0])
        .args(&receiver[1..])
        .stdin(input)
        .spawn()?;
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "it ended with {status}");
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill()?;
    child.wait()?;
    bail!("it was stopped after {} seconds", PATIENCE.as_secs())
}
