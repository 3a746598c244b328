//! What people decide on an event. Each decision is one entry of the log, so it undoes and merges.

use anyhow::{Context, Result, ensure};
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::changes::Figures;
use crate::corpus::Locality;
use crate::events::{Outbreak, Report, Subject};
use crate::named::Named;
use crate::project::Project;
use crate::search::parse_days;
use crate::store::{Change, Entry, subject};
use crate::text::{clean, fold};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    #[default]
    Open,
    Watched,
    Confirmed,
    Dismissed,
    Closed,
}

impl Named for State {
    #[rustfmt::skip]
    fn all() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::Open, "open", "Nobody has decided on it, or it has come back"),
            (Self::Watched, "watched", "Someone is following it"),
            (Self::Confirmed, "confirmed", "Someone has verified it"),
            (Self::Dismissed, "dismissed", "It is no real event, or of no interest"),
            (Self::Closed, "closed", "It is over"),
        ]
    }
}

impl State {
    pub fn is_put_aside(self) -> bool {
        matches!(self, Self::Dismissed | Self::Closed)
    }

    pub fn is_followed(self) -> bool {
        matches!(self, Self::Watched | Self::Confirmed)
    }
}

/// The subject of each of these is an anchor.
#[derive(Serialize, Deserialize)]
pub(super) struct Id(pub String);

#[derive(Serialize, Deserialize)]
pub(super) struct Standing {
    pub state: State,
    /// Those of the event when this was decided.
    pub figures: Figures,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Assessment(pub String);

/// It holds the anchor of the event that takes this one in, which its subject also ends in.
#[derive(Serialize, Deserialize)]
pub(super) struct MergedInto(pub String);

/// Which reports become an event of their own. Its subject ends in the day or the name.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cut {
    From(NaiveDate),
    /// Those about this province or town, or about the area around it.
    Around(Locality),
}

crate::fact!(Id, "event-id", Coordinator, None);
crate::fact!(Standing, "event-state", Coordinator, Some("event decision"));
crate::fact!(
    Assessment,
    "event-assessment",
    Coordinator,
    Some("assessment")
);
crate::fact!(MergedInto, "event-merge", Coordinator, Some("event merge"));
crate::fact!(Cut, "event-split", Coordinator, Some("event split"));

impl Cut {
    /// Reads a day, or the start of the name of one of the event's localities.
    pub fn parse(typed: &str, outbreak: &Outbreak) -> Result<Self> {
        if typed.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(Self::From(
                parse_days(typed, outbreak.last.unwrap_or_default())?.0,
            ));
        }
        let (all, wanted) = (outbreak.localities(), fold(typed.trim()));
        let whole = all.iter().find(|it| fold(&it.name) == wanted);
        let mut partly = all
            .iter()
            .filter(|it| !wanted.is_empty() && fold(&it.name).contains(&wanted));
        let found = whole
            .or_else(|| partly.next())
            .with_context(|| match all.is_empty() {
                true => "its reports name no town, so write a day such as 2018-08-01".into(),
                false => format!(
                    "write a day such as 2018-08-01, or one of its places: {}",
                    outbreak.describe_localities()
                ),
            })?;
        Ok(Self::Around((*found).clone()))
    }

    pub(super) fn takes(&self, report: &Report) -> bool {
        match self {
            Self::From(day) => report.date >= Some(*day),
            Self::Around(centre) => {
                report.lies_near(centre) || report.is_about(|it| it.name == centre.name)
            }
        }
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::From(day) => day.to_string(),
            Self::Around(centre) => centre.name.clone(),
        }
    }
}

fn anchor(outbreak: &Outbreak) -> String {
    outbreak.tracking.anchors[0].subject()
}

/// The entries that keep the ids of these events for good. No undo takes them back.
pub(super) fn pins<'a>(outbreaks: impl IntoIterator<Item = &'a Outbreak>) -> Vec<Entry> {
    let pin = |it: &Outbreak| {
        // It has a time, so that the oldest id can stand where two events grow together.
        let id = Change::set(&anchor(it), &Id(it.tracking.id.clone()));
        Entry::new(chrono::Utc::now().timestamp_micros(), "", id)
    };
    outbreaks
        .into_iter()
        .filter(|it| !it.tracking.is_pinned)
        .map(pin)
        .collect()
}

fn record(
    project: &mut Project,
    action: &str,
    outbreaks: &[&Outbreak],
    changes: &[Change],
) -> Result<()> {
    project
        .workspace()
        .append(&pins(outbreaks.iter().copied()), [])?;
    project.sync()?;
    project.record(&format!("{action} of {}", outbreaks[0].title()), changes)
}

pub fn set_state(project: &mut Project, outbreak: &Outbreak, state: State) -> Result<()> {
    let standing = Standing {
        state,
        figures: outbreak.tracking.figures.clone(),
    };
    // Where several events have become one, the word on each of them is replaced.
    let anchors = outbreak.tracking.anchors.iter();
    let changes = Vec::from_iter(anchors.map(|it| Change::set(&it.subject(), &standing)));
    record(
        project,
        &format!("mark “{}”", state.name()),
        &[outbreak],
        &changes,
    )
}

/// An empty text removes the assessment.
pub fn assess(project: &mut Project, outbreak: &Outbreak, text: &str) -> Result<()> {
    let anchors = outbreak.tracking.anchors.iter();
    let mut changes =
        Vec::from_iter(anchors.map(|it| Change::withdraw::<Assessment>(&it.subject())));
    if let Some(text) = Some(clean(text)).filter(|text| !text.is_empty()) {
        changes[0] = Change::set(&anchor(outbreak), &Assessment(text));
    }
    record(project, "assessment", &[outbreak], &changes)
}

/// Makes one event of two, and returns the one whose name and id it has. That is `into`, unless the
/// other has the more exact diagnosis.
pub fn merge<'a>(
    project: &mut Project,
    outbreak: &'a Outbreak,
    into: &'a Outbreak,
) -> Result<&'a Outbreak> {
    ensure!(
        outbreak.tracking.id != into.tracking.id,
        "an event cannot be merged into itself"
    );
    let is_vague =
        |it: &Outbreak| it.disease == Subject::Unknown || it.disease.id() == Some("undiagnosed");
    let diseases = outbreak.disease.known().zip(into.disease.known());
    let is_narrower = diseases.is_some_and(|(own, other)| own != other && own.is_within(other));
    let (from, into) = match is_narrower || is_vague(into) && !is_vague(outbreak) {
        true => (into, outbreak),
        false => (outbreak, into),
    };
    let change = Change::set(
        &subject(&[&anchor(from), &anchor(into)]),
        &MergedInto(anchor(into)),
    );
    record(project, "merge", &[from, into], &[change]).map(|()| into)
}

/// Returns how many reports the new event has.
pub fn split(project: &mut Project, outbreak: &Outbreak, cut: &Cut) -> Result<usize> {
    let taken = outbreak.reports.iter().filter(|it| cut.takes(it)).count();
    ensure!(
        taken > 0 && taken < outbreak.reports.len(),
        "{} would leave all its reports on one side",
        cut.name()
    );
    let change = Change::set(&subject(&[&anchor(outbreak), &cut.name()]), cut);
    record(project, "split", &[outbreak], &[change]).map(|()| taken)
}
