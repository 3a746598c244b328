//! What a bulletin says, in words that a director can read. HTML and Markdown only lay it out.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use chrono::NaiveDate;

use super::{html, markdown};
use crate::events::tracking::State;
use crate::events::{
    Excerpt, Filter, Measure, Outbreak, OutbreakDetails, Outbreaks, Reason, Status, details,
};
use crate::patterns::Setup;
use crate::progress::Progress;
use crate::project::Snapshot;
use crate::text::counted;

/// So many events get a section, beside those that someone follows. More would not fit in a mail.
const DETAILED: usize = 300;

pub struct Bulletin {
    pub(super) title: String,
    pub(super) summary: Vec<String>,
    pub(super) outbreaks: Vec<Arc<Outbreak>>,
    /// These are for the first so many events. The rest are only listed.
    pub(super) details: Vec<OutbreakDetails>,
    pub(super) now: Option<NaiveDate>,
    pub(super) method: String,
}

impl Bulletin {
    /// Watched and confirmed events come first, and otherwise the order is kept.
    pub fn new(
        snapshot: &Snapshot,
        patterns: &Setup,
        (events, filter): (&Outbreaks, &Filter),
        progress: &Progress,
    ) -> Result<Self> {
        progress.set_task("Writing the bulletin");
        let mut outbreaks = events.outbreaks.clone();
        outbreaks.retain(|it| it.tracking.state != State::Dismissed);
        outbreaks.sort_by_key(|it| {
            (
                !it.tracking.state.is_followed(),
                it.confirmed == 0 && it.tracking.assessment.is_none(),
            )
        });
        let followed = outbreaks.partition_point(|it| it.tracking.state.is_followed());
        let days = events.period.map(|it| {
            (
                filter.since.unwrap_or(it.first),
                filter.until.unwrap_or(it.last).min(it.last),
            )
        });
        let choice = Filter {
            since: None,
            until: None,
            ..filter.clone()
        }
        .to_string();
        let choice = if choice.is_empty() {
            choice
        } else {
            format!(" The events were chosen by: {choice}.")
        };
        Ok(Self {
            title: match days {
                Some((first, last)) if first < last => {
                    format!("Outbreak bulletin, {} to {}", day(first), day(last))
                }
                Some((_, only)) => format!("Outbreak bulletin, {}", day(only)),
                None => "Outbreak bulletin".into(),
            },
            summary: summary(&outbreaks, filter.since),
            details: details(
                snapshot,
                patterns,
                &outbreaks[..outbreaks.len().min(followed + DETAILED)],
                progress,
            )?,
            now: events.period.map(|it| it.last),
            method: format!(
                "The program epimotif found these events in the news. An event that is not marked as confirmed \
                 has not been verified, and a figure that nobody has checked may have been misread.{choice} \
                 The borders on the map are Natural Earth's, and imply no position on any dispute."
            ),
            outbreaks,
        })
    }

    pub fn write_html(&self, out: &mut dyn Write) -> Result<()> {
        html::write(self, out)
    }

    pub fn write_markdown(&self, out: &mut dyn Write) -> Result<()> {
        markdown::write(self, out)
    }
}

/// As in "5 March 2024".
pub(super) fn day(day: NaiveDate) -> String {
    day.format("%-d %B %Y").to_string()
}

fn summary(outbreaks: &[Arc<Outbreak>], since: Option<NaiveDate>) -> Vec<String> {
    let places = outbreaks
        .iter()
        .filter_map(|it| it.place.known().filter(|it| it.is_country()));
    let countries = match rustc_hash::FxHashSet::from_iter(places).len() {
        0 => String::new(),
        1 => " in 1 country".into(),
        count => format!(" in {count} countries"),
    };
    let named = |opening: &str, test: &dyn Fn(&Outbreak) -> bool| {
        const NAMED: usize = 5;
        let all = Vec::from_iter(outbreaks.iter().filter(|it| test(it)));
        let told = |it: &&Arc<Outbreak>| match it.describe_counts() {
            counts if counts.is_empty() => it.title(),
            counts => format!("{} ({counts})", it.title()),
        };
        let mut names = Vec::from_iter(all.iter().take(NAMED).map(told));
        names.extend((all.len() > NAMED).then(|| format!("and {} more", all.len() - NAMED)));
        (!all.is_empty()).then(|| format!("{opening}: {}.", names.join("; ")))
    };
    let is_open = |it: &Outbreak| it.tracking.state == State::Open;
    let is_new =
        |it: &Outbreak| since.map_or(it.status == Status::New, |since| it.first >= Some(since));
    let sentences = [
        Some(format!(
            "The news reported {}{countries}.",
            counted(outbreaks.len(), "event")
        )),
        named("Confirmed", &|it| it.tracking.state == State::Confirmed),
        named("Being watched", &|it| it.tracking.state == State::Watched),
        named("New, and not verified", &|it| is_open(it) && is_new(it)),
        named("Rising, and not verified", &|it| {
            is_open(it) && !is_new(it) && it.reasons.contains(&Reason::Rising)
        }),
    ];
    sentences.into_iter().flatten().collect()
}

pub(super) fn standing(outbreak: &Outbreak) -> &'static str {
    match outbreak.tracking.state {
        State::Confirmed => "confirmed",
        State::Watched => "being watched",
        State::Closed => "over",
        _ if outbreak.confirmed > 0 => "report checked",
        _ => "not verified",
    }
}

pub(super) const COLUMNS: [&str; 6] = [
    "Event",
    "Standing",
    "Last report",
    "Cases",
    "Deaths",
    "Articles",
];

pub(super) fn row(outbreak: &Outbreak) -> [String; 6] {
    let [cases, deaths] =
        [outbreak.cases, outbreak.deaths].map(|it| it.map(|it| it.to_string()).unwrap_or_default());
    let last = outbreak
        .last
        .map(|day| day.format("%-d %b %Y").to_string())
        .unwrap_or_default();
    [
        outbreak.title(),
        standing(outbreak).into(),
        last,
        cases,
        deaths,
        outbreak.reports.len().to_string(),
    ]
}

/// The event's figures and background, a sentence or two to each paragraph.
pub(super) fn facts(outbreak: &Outbreak) -> Vec<String> {
    let checked = if outbreak.counts_checked {
        "A person has checked the figures"
    } else {
        "Nobody has checked the figures"
    };
    let conflicts = match outbreak.curves.0.iter().filter(|it| it.conflicts).count() {
        0 => String::new(),
        1 => ", and 1 other figure in the news conflicts with them".into(),
        count => format!(", and {count} other figures in the news conflict with them"),
    };
    let began = outbreak
        .first
        .map(|it| format!(" The first appeared on {}.", day(it)))
        .unwrap_or_default();
    let (articles, sources) = (
        counted(outbreak.reports.len(), "article"),
        counted(outbreak.sources, "independent source"),
    );
    let unless_empty =
        |text: String, told: &dyn Fn(String) -> String| (!text.is_empty()).then(|| told(text));
    let facts = [
        unless_empty(dated_counts(outbreak), &|it| {
            format!("The news gives {it}. {checked}{conflicts}.")
        }),
        unless_empty(outbreak.describe_localities(), &|it| {
            format!("Places named: {it}.")
        }),
        unless_empty(outbreak.describe_reasons(), &|it| {
            format!("Why it matters: {it}.")
        }),
        Some(format!(
            "It rests on {articles} ({}) from {sources}.{began}",
            outbreak.describe_languages()
        )),
    ];
    let notes = outbreak
        .notes()
        .into_iter()
        .map(|note| format!("Note: {note}"));
    facts.into_iter().flatten().chain(notes).collect()
}

/// "56 cases and 33 deaths as of 24 July 2018". Figures for different days each get their own.
fn dated_counts(outbreak: &Outbreak) -> String {
    let as_of = |date: Option<NaiveDate>| date.map(|it| format!(" as of {}", day(it)));
    match Measure::ALL.map(|it| outbreak.curves.latest(it)) {
        [Some(cases), Some(deaths)] if cases.date != deaths.date => [cases, deaths]
            .map(|it| {
                counted(it.value as usize, it.measure.noun()) + &as_of(it.date).unwrap_or_default()
            })
            .join(", and "),
        [cases, deaths] => {
            let date = cases.or(deaths).and_then(|it| it.date);
            outbreak.describe_counts() + &as_of(date).unwrap_or_default()
        }
    }
}

/// What is said of a source beside its publisher.
pub(super) fn byline(excerpt: &Excerpt) -> String {
    let report = &excerpt.report;
    let parts = [
        report.date.map(day),
        Some(report.language.name().into()),
        report.confirmed.then(|| "checked by a person".into()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}
