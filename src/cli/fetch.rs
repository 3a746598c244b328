//! `fetch`: keeps a workspace's list of feeds, takes in their news, and sends alerts.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use chrono::Local;

use super::say;
use super::support::input::{DetectionFlags, bring_up_to_date};
use super::support::meter::metered;
use super::support::opened;
use super::support::settings::UserSettings;
use super::support::table::write_table;
use crate::command_line;
use crate::events::tracking::Alerts;
use crate::events::{EventIndex, Grouping, Outbreaks};
use crate::feeds::{self, Feed, FeedStore, FetchOptions, FetchReport, opml, parse_period};
use crate::output::write_result;
use crate::project::Project;
use crate::store::Access;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The workspace; with --add or --opml it is made if there is none
    workspace: PathBuf,
    /// Add the RSS or Atom feed at this address first
    #[arg(long, value_name = "URL", visible_alias = "feed")]
    add: Vec<String>,
    /// Add the feeds that an OPML file lists first
    #[arg(long, value_name = "FILE")]
    opml: Vec<PathBuf>,
    /// The language of the added feeds, where their list does not say
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// The country of the added feeds, where their list does not say
    #[arg(long, value_name = "CODE")]
    country: Option<String>,
    /// Remove a feed, keep its articles, and fetch nothing
    #[arg(long, value_name = "URL", conflicts_with = "every")]
    remove: Vec<String>,
    /// List the feeds, and fetch nothing
    #[arg(long, conflicts_with = "every")]
    list: bool,
    /// Keep fetching, this often (such as 15m), until stopped
    #[arg(long, value_name = "TIME", value_parser = parse_period)]
    every: Option<Duration>,
    /// How long one request may take [default: 20s]
    #[arg(long, value_name = "TIME", value_parser = parse_period)]
    timeout: Option<Duration>,
    /// Keep the text that the feeds give, and fetch no pages
    #[arg(long)]
    no_pages: bool,
    /// Also ask feeds that are being left alone after failures
    #[arg(long, conflicts_with = "every")]
    retry: bool,
    /// Run this for each new or changed event, with the event as JSON on its standard input. No shell
    /// is involved [default: alert-command in your settings]
    #[arg(long, value_name = "COMMAND")]
    alert_command: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let receiver = args
        .alert_command
        .clone()
        .or(UserSettings::load()?.alert_command);
    let receiver = receiver
        .as_deref()
        .map(command_line::words)
        .transpose()
        .context("cannot run the alert command")?;
    let added = feeds_to_add(&args)?;
    let access = match (added.is_empty(), args.list && args.remove.is_empty()) {
        (false, _) => Access::Create,
        (true, true) => Access::Read,
        (true, false) => Access::Write,
    };
    let mut project = Project::open(
        opened::open(&args.workspace, access)?,
        DetectionFlags::default().overrides()?,
    )?;
    if !added.is_empty() {
        say(format!(
            "added {}",
            counted(feeds::add_feeds(&mut project, &added)?, "feed")
        ));
    }
    for address in &args.remove {
        feeds::remove_feed(&mut project, address)?;
        say(format!("removed {address}"));
    }
    if args.list {
        return list(&project);
    }
    if !args.remove.is_empty() {
        return Ok(());
    }
    ensure!(
        !feeds::feeds(&project).is_empty(),
        "{} has no feeds: add some with --add URL or --opml FILE, or on the Feeds screen",
        args.workspace.display()
    );
    let options = FetchOptions {
        timeout: args.timeout.unwrap_or(FetchOptions::default().timeout),
        pages: !args.no_pages,
        insist: args.retry,
    };
    let Some(period) = args.every else {
        let report = round(&mut project, options, receiver.as_deref())?;
        ensure!(
            report.failed() < report.0.len() || report.added() > 0,
            "no feed could be read"
        );
        return Ok(());
    };
    loop {
        let next = Instant::now() + period;
        // A full disk or a busy workspace may have passed by the next round.
        if let Err(error) = round(&mut project, options, receiver.as_deref()) {
            say(format!("error: {error:#}"));
        }
        std::thread::sleep(next.duration_since(Instant::now()));
    }
}

fn feeds_to_add(args: &Args) -> Result<Vec<Feed>> {
    let [language, country] =
        [&args.language, &args.country].map(|given| given.as_deref().unwrap_or_default());
    let typed = args
        .add
        .iter()
        .map(|address| Feed::new(address, language, country));
    let mut added = typed.collect::<Result<Vec<_>>>()?;
    for path in &args.opml {
        let list = opml::read(path, language, country)?;
        list.skipped
            .iter()
            .for_each(|cause| say(format!("skipped in {cause}")));
        added.extend(list.feeds);
    }
    Ok(added)
}

fn round(
    project: &mut Project,
    options: FetchOptions,
    receiver: Option<&[String]>,
) -> Result<FetchReport> {
    // Someone may have changed the list in the workbench since the last round.
    project.sync()?;
    if !Alerts::have_begun(project)? {
        let events = events_now(project)?;
        Alerts::begin(project, &events)?;
    }
    let (list, workspace) = (feeds::feeds(project), project.workspace());
    let report = metered(|progress| {
        progress.set_task("Fetching");
        feeds::fetch(&list, workspace, options, progress)
    })?;
    report.0.iter().for_each(say);
    say(format!(
        "{} {report}",
        Local::now().format("%Y-%m-%d %H:%M")
    ));
    alert(project, receiver).map(|()| report)
}

fn events_now(project: &mut Project) -> Result<Outbreaks> {
    project.sync()?;
    bring_up_to_date(project)?;
    Ok(EventIndex::of(project, Grouping::default()).outbreaks())
}

/// Names each event that is new or has changed, and hands it to the receiver.
fn alert(project: &mut Project, receiver: Option<&[String]>) -> Result<()> {
    let _turn = take_turn(project)?;
    let events = events_now(project)?;
    let (alerts, mut failures) = (Alerts::of(project, &events)?, Vec::new());
    for alert in &alerts.pending {
        let mut line = format!("{}: {}", alert.outbreak.title(), alert.change);
        let watches = alert
            .watches
            .iter()
            .map(|filter| format!("watchlist: {filter}"));
        let grounds = Vec::from_iter(
            alert
                .outbreak
                .reasons
                .iter()
                .map(|it| it.to_string())
                .chain(watches),
        );
        line.extend((!grounds.is_empty()).then(|| format!(" ({})", grounds.join(", "))));
        write_result(None, &[], |out| {
            Ok(writeln!(out, "{line} [{}]", alert.outbreak.tracking.id)?)
        })?;
        failures.extend(alerts.deliver(alert, receiver).err());
    }
    let waiting = counted(failures.len(), "alert");
    match failures.into_iter().next() {
        Some(first) => Err(first.context(format!("the next fetch will try {waiting} again"))),
        None => Ok(()),
    }
}

/// Waits until no other `fetch` is sending this workspace's alerts. The turn ends with the file.
fn take_turn(project: &Project) -> Result<File> {
    let (folder, path) = (
        crate::folders::cache()?,
        project
            .workspace()
            .path()
            .map(Path::canonicalize)
            .transpose()?,
    );
    let key = xxhash_rust::xxh3::xxh3_64(path.unwrap_or_default().as_os_str().as_encoded_bytes());
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make {}", folder.display()))?;
    let file = File::create(folder.join(format!("alerts-{key:016x}.lock")))?;
    file.lock()?;
    Ok(file)
}

fn list(project: &Project) -> Result<()> {
    let row = |feed: &Feed| {
        let state = project.workspace().state(feed)?;
        Ok(vec![
            feed.shown_url(),
            feed.language
                .map(|language| language.to_string())
                .unwrap_or_default(),
            feed.country
                .map(|country| country.code().to_owned())
                .unwrap_or_default(),
            state.articles.to_string(),
            state.summary(),
        ])
    };
    let rows = feeds::feeds(project)
        .iter()
        .map(row)
        .collect::<Result<Vec<_>>>()?;
    let titles = ["feed", "language", "country", ">articles", "last fetch"];
    write_result(None, &[], |out| Ok(write_table(out, &titles, &rows)?))
}
