//! Where the labels of one article differ, and settling it.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::annotate::signed;
use crate::corpus::{Event, Field, Label, Term, Verdict};
use crate::measure::majority;
use crate::project::{ArticleIx, Project, Snapshot, Unblinded};
use crate::store::{Adjudication, Change};
use crate::text::fold;

/// What annotators differ on, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// As many say relevant as irrelevant, so the article counts in no figure.
    Tie,
    Verdict,
    Disease,
    Place,
    /// They give one event different counts, towns, hosts, subtypes or days.
    Details,
    /// Some are unsure, and the others agree.
    Unsure,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Disagreement {
    #[serde(skip)]
    pub article: ArticleIx,
    pub id: String,
    pub on: Question,
    pub settled: bool,
}

impl Question {
    /// It looks only at the annotators' own answers, so an adjudication does not change it.
    pub fn of(labels: &[Label]) -> Option<Self> {
        let answers = || {
            labels
                .iter()
                .filter(|label| !label.adjudication && label.is_seen())
        };
        answers().nth(1)?;
        let votes = || answers().filter_map(|label| label.verdict.is_relevant());
        let filled = || answers().filter(|label| names_events(label));
        if differ(votes()) {
            Some(majority(votes()).map_or(Self::Tie, |_| Self::Verdict))
        } else if differ(filled().map(diseases)) {
            Some(Self::Disease)
        } else if differ(filled().map(events)) {
            Some(Self::Place)
        } else if !disputed_fields(labels).is_empty() {
            Some(Self::Details)
        } else {
            differ(answers().map(|label| label.verdict)).then_some(Self::Unsure)
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Tie => "tie",
            Self::Verdict => "verdict",
            Self::Disease => "disease",
            Self::Place => "place",
            Self::Details => "details",
            Self::Unsure => "unsure",
        }
    }
}

fn differ<T: PartialEq>(mut answers: impl Iterator<Item = T>) -> bool {
    (answers.next()).is_some_and(|first| answers.any(|other| other != first))
}

/// As in the gold, whoever gave a verdict alone abstains on disease and place.
fn names_events(label: &Label) -> bool {
    label.verdict == Verdict::Relevant && !label.events.is_empty()
}

fn key(term: &Option<Term>) -> Option<String> {
    term.as_ref().map(|term| fold(term.as_str()))
}

fn terms(label: &Label, of: fn(&Event) -> &Option<Term>) -> BTreeSet<String> {
    let events = label.events.iter().filter(|_| names_events(label));
    events.filter_map(|event| key(of(event))).collect()
}

pub(super) fn diseases(label: &Label) -> BTreeSet<String> {
    terms(label, |event| &event.disease)
}

pub(super) fn places(label: &Label) -> BTreeSet<String> {
    terms(label, |event| &event.place)
}

fn events(label: &Label) -> BTreeSet<[Option<String>; 2]> {
    let keys = |event: &Event| [key(&event.disease), key(&event.place)];
    label.events.iter().map(keys).collect()
}

/// The values that a label gives a field, each with its event's disease and place.
pub(super) fn answers_on(label: &Label, field: Field) -> BTreeSet<[Vec<String>; 3]> {
    let events = label.events.iter().filter(|_| names_events(label));
    let answers =
        events.map(|it| [Field::Disease, Field::Place, field].map(|field| it.keys(field)));
    answers.filter(|[.., values]| !values.is_empty()).collect()
}

/// The details of an event, and the team's own fields, to which two annotators give different values.
/// A blank abstains.
pub fn disputed_fields(labels: &[Label]) -> Vec<&str> {
    let own = labels.iter().filter(|it| !it.adjudication && it.is_seen());
    let is_disputed = |&field: &Field| {
        let all = own.clone().map(|label| answers_on(label, field));
        let all: Vec<_> = all.collect();
        let differ = |a: &[Vec<String>; 3], b: &[Vec<String>; 3]| a[..2] == b[..2] && a[2] != b[2];
        let mut pairs = all.iter().flat_map(|a| all.iter().map(move |b| (a, b)));
        pairs.any(|(a, b)| a.difference(b).any(|a| b.iter().any(|b| differ(a, b))))
    };
    let details = Field::DETAILS.iter().copied().filter(is_disputed);
    let names = BTreeSet::from_iter(own.clone().flat_map(|label| label.fields.keys()));
    let differs = |name: &&String| differ(own.clone().filter_map(|label| label.fields.get(*name)));
    let teams = names.into_iter().filter(differs).map(String::as_str);
    details.map(|field| field.as_str()).chain(teams).collect()
}

pub fn is_adjudicated(snapshot: &Snapshot, ix: ArticleIx) -> bool {
    Label::ruling(snapshot.labels(ix)).is_some()
}

/// Makes `answer` the gold, in the annotator's name. Everyone's own label stays as it is.
pub fn adjudicate(project: &mut Project, ix: ArticleIx, answer: Label) -> Result<()> {
    let ruling = Label {
        events: answer.events,
        fields: answer.fields,
        note: answer.note,
        adjudication: true,
        // The detector's findings are marked in the article.
        saw_detector: true,
        ..Label::new(project.annotator(), answer.verdict)
    };
    let ruling = signed(project, ix, ruling);
    let action = format!("adjudication “{}”", ruling.verdict);
    project.record(&action, &[Change::label(project.article(ix).id(), ruling)])
}

pub fn withdraw_ruling(project: &mut Project, ix: ArticleIx) -> Result<()> {
    let id = project.article(ix).id();
    ensure!(
        project.fact::<Adjudication>(id).is_some(),
        "you have not adjudicated this article"
    );
    project.record(
        "removal of an adjudication",
        &[Change::withdraw::<Adjudication>(id)],
    )
}
