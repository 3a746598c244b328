//! `events`: which disease is where, and who said so first.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use chrono::Local;

use crate::cli::flags::one_of;
use crate::cli::say;
use crate::cli::support::input::DetectionFlags;
use crate::cli::support::meter::metered;
use crate::cli::support::table::write_table;
use crate::corpus::Language;
use crate::detect::is_subtype;
use crate::events::tracking::{Baseline, State};
use crate::events::{
    self, Bulletin, Concept, EventIndex, Filter, Grouping, Order, Outbreak, Outbreaks, Status,
    Subject, Timeline,
};
use crate::lexicon::{Gazetteer, Localities, Place};
use crate::named::Named;
use crate::output::write_result;
use crate::patterns::Setup;
use crate::project::{Edit, Project};
use crate::search::{newest_day, parse_days};
use crate::text::{counted, fold};

/// A town is looked up in so many of the languages, English being the first.
const MOST_LANGUAGES: usize = 3;
const CHOICE: &str = "Choosing events";

#[derive(clap::Args)]
pub struct Args {
    /// A corpus file, a folder, a workspace, or - for standard input
    input: PathBuf,
    /// What to write [default: by the ending of --output, else table]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The order of the events [default: attention for the inbox and a bulletin, else latest]
    #[arg(long, ignore_case = true, value_parser = one_of::<Order>())]
    sort: Option<Order>,
    /// Only the events that are new or have changed since you last looked
    #[arg(long, help_heading = CHOICE)]
    inbox: bool,
    /// Count every event as looked at, after listing them
    #[arg(long, conflicts_with_all = ["until", "ignore_labels", "since", "disease", "place", "host", "reported_in", "status", "state", "confirmed"])]
    mark_seen: bool,
    /// Whose inbox it is [default: as in the workbench]
    #[arg(long, value_name = "NAME")]
    annotator: Option<String>,
    /// Only events reported on this day or later: 2014-03-23, 2014-03, 2014, or 30d or 8w before
    /// the newest article
    #[arg(long, value_name = "DATE", help_heading = CHOICE)]
    since: Option<String>,
    /// Leave out later articles, to see the events as they stood on this day
    #[arg(long, value_name = "DATE", help_heading = CHOICE)]
    until: Option<String>,
    /// Only this disease and its kinds, or this subtype; may be repeated
    #[arg(long, value_name = "NAME", help_heading = CHOICE)]
    disease: Vec<String>,
    /// Only this continent, country, province or town; may be repeated
    #[arg(long, value_name = "NAME", help_heading = CHOICE)]
    place: Vec<String>,
    /// Only outbreaks in these hosts, such as human, animal or poultry
    #[arg(long, value_delimiter = ',', help_heading = CHOICE)]
    host: Vec<String>,
    /// Only events on which people have decided so
    #[arg(long, value_delimiter = ',', ignore_case = true, help_heading = CHOICE, value_parser = one_of::<State>())]
    state: Vec<State>,
    /// Only events with a report in one of these languages
    #[arg(long, value_name = "LANGUAGE", value_delimiter = ',', help_heading = CHOICE)]
    reported_in: Vec<Language>,
    /// Only events with one of these statuses
    #[arg(long, value_delimiter = ',', ignore_case = true, help_heading = CHOICE, value_parser = one_of::<Status>())]
    status: Vec<Status>,
    /// Only events that a person confirmed
    #[arg(long, help_heading = CHOICE)]
    confirmed: bool,
    /// Go by the detector alone
    #[arg(long, conflicts_with = "confirmed", help_heading = CHOICE)]
    ignore_labels: bool,
    /// Days without a report after which the next one starts a new event
    #[arg(long, value_name = "DAYS", default_value_t = events::SILENCE, help_heading = CHOICE)]
    silence: u32,
    #[command(flatten)]
    detection: DetectionFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Jsonl,
    Csv,
    /// A bulletin
    #[value(alias = "htm")]
    Html,
    /// The same bulletin
    #[value(alias = "md")]
    Markdown,
    Atom,
    Geojson,
}

pub fn run(args: Args) -> Result<()> {
    // A slip in a date is reported before the corpus is read.
    for date in args.since.iter().chain(&args.until) {
        parse_days(date, Local::now().date_naive())?;
    }
    let by_ending = || {
        let ending = args.output.as_ref()?.extension()?.to_str()?;
        clap::ValueEnum::from_str(ending, true).ok()
    };
    let format = args.format.or_else(by_ending).unwrap_or(Format::Table);
    let mut project = match args.mark_seen {
        true => args.detection.writable_project(&args.input)?,
        false => args.detection.project(&args.input)?,
    };
    if let Some(name) = args.annotator.clone() {
        project.apply(Edit::Annotator(name))?;
    }
    let newest = newest_day(&project);
    let until = args.until.as_deref().map(|date| parse_days(date, newest));
    let mut collected = EventIndex::of(
        &project,
        Grouping {
            silence: args.silence,
            as_of: until.transpose()?.map(|(_, last)| last),
            uses_labels: !args.ignore_labels,
            blind: false,
        },
    )
    .outbreaks();
    let filter = args.filter(&project, &collected)?;
    let found = collected.outbreaks.len();
    let undated = collected
        .outbreaks
        .iter()
        .filter(|outbreak| outbreak.first.is_none())
        .count();
    let (all, seen) = (collected.outbreaks.clone(), Baseline::of_person(&project)?);
    collected
        .outbreaks
        .retain(|it| !args.inbox || seen.change(it).is_some());
    let has_news = !collected.outbreaks.is_empty();
    filter.apply(&mut collected);
    let is_for_readers = !matches!(format, Format::Table | Format::Jsonl | Format::Csv);
    if is_for_readers && args.state.is_empty() {
        collected
            .outbreaks
            .retain(|it| it.tracking.state != State::Dismissed);
    }
    let by_attention = args.inbox || matches!(format, Format::Html | Format::Markdown);
    let usual = if by_attention {
        Order::Attention
    } else {
        Order::Latest
    };
    args.sort.unwrap_or(usual).sort(&mut collected.outbreaks);
    match (found, collected.outbreaks.len()) {
        (1.., _) if !has_news => say("Nothing has changed since you last looked."),
        (0, _) => say("No events: no article is flagged or labelled relevant."),
        (found, 0) => say(format!(
            "Of {}, none passes the filters.",
            counted(found, "event")
        )),
        _ => {}
    }
    if filter.since.is_some() && undated > 0 {
        say(format!(
            "--since leaves out {} without a date.",
            counted(undated, "event")
        ));
    }

    let bulletin = || {
        metered(|progress| {
            Bulletin::new(&project, &Setup::default(), (&collected, &filter), progress)
        })
    };
    write_result(args.output.as_deref(), &[&args.input], |out| match format {
        Format::Table if args.inbox => inbox(out, &collected, &seen),
        Format::Table => table(out, &collected),
        Format::Jsonl => events::write_jsonl(out, &collected.outbreaks, &project),
        Format::Csv => events::write_csv(out, &collected.outbreaks, &project),
        Format::Geojson => events::write_geojson(out, &collected.outbreaks, &project),
        Format::Atom => events::write_atom(out, &collected, &project),
        Format::Html => bulletin()?.write_html(out),
        Format::Markdown => bulletin()?.write_markdown(out),
    })?;
    match args.mark_seen {
        true => seen.advance(&project, &all),
        false => Ok(()),
    }
}

impl Args {
    fn filter(&self, project: &Project, collected: &Outbreaks) -> Result<Filter> {
        let languages = || std::iter::once(&Language::ENGLISH).chain(project.languages().keys());
        let disease = |typed: &String| {
            let known = languages()
                .find_map(|&language| project.lexicons().resolve_disease(typed, language));
            subject(
                typed,
                known,
                collected,
                |outbreak| &outbreak.disease,
                "disease",
                "cholera or H5N1",
            )
        };
        let place = |typed: &String| {
            let known = languages().find_map(|&language| Gazetteer::of(language).resolve(typed));
            subject(
                typed,
                known,
                collected,
                |outbreak| &outbreak.place,
                "place",
                "Kenya, KE or Africa",
            )
        };
        let since = self
            .since
            .as_deref()
            .map(|date| parse_days(date, collected.now()));
        // A subtype or a town is never widened to its disease or its country.
        let is_subtype = |typed: &&String| is_subtype(typed);
        let (subtypes, diseases): (Vec<_>, Vec<_>) = self.disease.iter().partition(is_subtype);
        let (mut localities, mut places) = (Vec::new(), Vec::new());
        for typed in &self.place {
            let towns = towns_named(typed, collected, languages().copied());
            let is_local = |&language: &Language| Gazetteer::of(language).is_local_name(typed);
            let is_country = Place::from_code(typed).is_some()
                || Gazetteer::of(Language::ENGLISH).resolve(typed).is_some()
                    && !is_local(&Language::ENGLISH);
            match (is_country, towns.is_empty()) {
                (false, false) => localities.extend(towns),
                (false, true) if languages().any(is_local) => localities.push(typed.clone()),
                _ => places.push(place(typed)?),
            }
        }
        Ok(Filter {
            diseases: diseases.into_iter().map(disease).collect::<Result<_>>()?,
            subtypes: subtypes.into_iter().cloned().collect(),
            places,
            localities,
            languages: self.reported_in.clone(),
            statuses: self.status.clone(),
            since: since.transpose()?.map(|(first, _)| first),
            confirmed: self.confirmed,
            hosts: self
                .host
                .iter()
                .map(|it| Filter::host(it))
                .collect::<Result<_>>()?,
            states: self.state.clone(),
            ..Filter::default()
        })
    }
}

/// The names of the reported localities that `typed` stands for, in any of these languages.
fn towns_named(
    typed: &str,
    collected: &Outbreaks,
    languages: impl Iterator<Item = Language> + Clone,
) -> Vec<String> {
    let mut names = BTreeSet::new();
    for outbreak in &collected.outbreaks {
        let towns = outbreak.localities();
        let country = outbreak.place.known().filter(|_| !towns.is_empty());
        let meant = |language| Localities::of(country?, language).resolve(typed);
        let meant = languages.clone().take(MOST_LANGUAGES).find_map(meant);
        let wanted = fold(meant.as_ref().map_or(typed, |it| &it.name));
        names.extend(
            towns
                .into_iter()
                .map(|it| it.name.clone())
                .filter(|it| fold(it) == wanted),
        );
    }
    names.into_iter().collect()
}

/// Words that name no concept will do if an annotator used them.
fn subject<T: Concept + PartialEq>(
    typed: &str,
    known: Option<T>,
    collected: &Outbreaks,
    of: fn(&Outbreak) -> &Subject<T>,
    kind: &str,
    examples: &str,
) -> Result<Subject<T>> {
    let words = Subject::Typed(typed.trim().to_lowercase().into());
    match known {
        Some(concept) => Ok(Subject::Known(concept)),
        None if collected
            .outbreaks
            .iter()
            .any(|outbreak| *of(outbreak) == words) =>
        {
            Ok(words)
        }
        None => bail!("{typed:?} is no {kind} that epimotif knows: write one such as {examples}"),
    }
}

fn table(out: &mut dyn Write, collected: &Outbreaks) -> Result<()> {
    if collected.outbreaks.is_empty() {
        return Ok(());
    }
    fn or_blank(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let row = |outbreak: &Arc<Outbreak>| {
        let timeline = Timeline::of(outbreak, Some(collected.now()), 14);
        vec![
            outbreak.describe_disease(),
            outbreak.describe_place(),
            outbreak.status.to_string(),
            or_blank(outbreak.first),
            or_blank(outbreak.last),
            outbreak.abridge_lead(),
            outbreak.reports.len().to_string(),
            outbreak.sources.to_string(),
            or_blank(Some(outbreak.confirmed).filter(|&count| count > 0)),
            outbreak.describe_cases(),
            or_blank(timeline.map(|timeline| timeline.sparkline())),
            outbreak.tracking.id.clone(),
            or_blank(
                Some(outbreak.tracking.state)
                    .filter(|it| *it != State::Open)
                    .map(State::name),
            ),
        ]
    };
    #[rustfmt::skip]
    let titles = ["disease", "place", "status", "first", "last", "first in", ">articles", ">sources", ">confirmed", ">cases", "timeline", "id", "state"];
    let rows: Vec<_> = collected.outbreaks.iter().map(row).collect();
    Ok(write_table(out, &titles, &rows)?)
}

fn inbox(out: &mut dyn Write, collected: &Outbreaks, seen: &Baseline) -> Result<()> {
    let row = |it: &Arc<Outbreak>| {
        Some(vec![
            it.title(),
            seen.change(it)?.to_string(),
            it.describe_reasons(),
            it.tracking.id.clone(),
        ])
    };
    let rows = Vec::from_iter(collected.outbreaks.iter().filter_map(row));
    match rows.is_empty() {
        true => Ok(()),
        false => Ok(write_table(
            out,
            &["event", "what has changed", "why it matters", "id"],
            &rows,
        )?),
    }
}
