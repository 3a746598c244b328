//! What other tools record of a judgement, and how it becomes a label.
//!
//! No other format can hold all that a label says. So an export puts the labels themselves in a
//! field that tools carry along untouched, each with the answer that stood for it. An answer
//! that comes back unchanged gives way to its label; any other is somebody's new work.

use std::cell::OnceCell;

use anyhow::{Context, Result};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::corpus::{Event, Field, Label, Language, Term, Verdict};
use crate::formats::read::ReadReport;
use crate::formats::read::rows::labels::{scalar, verdict, verdict_named};
use crate::formats::read::rows::row::{Row, key};
use crate::lexicon::Lexicons;

/// The field that carries our labels through another tool, as JSON in a string.
pub const CARRIED: &str = "epimotif";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Carried {
    pub label: Label,
    /// The diseases and places that the tool was shown for it, if it was shown at all.
    pub shown: Option<Vec<String>>,
}

pub struct Tool {
    pub name: &'static str,
    pub answers: Vec<Answer>,
}

#[derive(Debug, Default)]
pub struct Answer {
    pub annotator: Option<String>,
    /// The tool puts answers that it imports under the name of whoever imported them.
    pub may_be_renamed: bool,
    pub verdict: Option<Verdict>,
    pub events: Vec<Event>,
    pub note: String,
    pub at: Option<DateTime<Utc>>,
    pub has_other_spans: bool,
}

impl Answer {
    /// Takes the verdict from among the classes that were ticked.
    pub fn choose(&mut self, choices: &[Value]) -> Result<()> {
        let choices: Vec<_> = choices.iter().map(scalar).collect();
        let mut verdicts: Vec<_> = choices
            .iter()
            .filter_map(|choice| verdict_named(choice))
            .collect();
        verdicts.dedup();
        anyhow::ensure!(
            verdicts.len() < 2,
            "the labels {choices:?} contradict each other: keep one"
        );
        if let (None, [], Some(unknown)) = (self.verdict, &verdicts[..], choices.first()) {
            verdict(unknown)?;
        }
        self.verdict = self.verdict.or(verdicts.pop());
        Ok(())
    }

    /// Adds marked words to the last event, or to a new one if that has such words already.
    pub fn mark(&mut self, kind: &str, words: &str) {
        let slot: fn(&mut Event) -> &mut Option<Term> = match &*key(kind) {
            "disease" | "dis" | "illness" | "pathogen" | "virus" => |event| &mut event.disease,
            "place" | "location" | "loc" | "gpe" | "country" => |event| &mut event.place,
            _ => return self.has_other_spans = true,
        };
        let term = Some(Term::typed(words.trim()));
        if self.events.iter_mut().any(|event| *slot(event) == term) {
            return;
        }
        if self
            .events
            .last_mut()
            .is_none_or(|last| slot(last).is_some())
        {
            self.events.push(Event::default());
        }
        if let Some(last) = self.events.last_mut() {
            *slot(last) = term;
        }
    }

    fn is_unchanged(&self, carried: &Carried) -> bool {
        fn sorted<'a>(words: impl Iterator<Item = &'a str>) -> std::collections::BTreeSet<&'a str> {
            words.map(str::trim).collect()
        }
        let Carried {
            label,
            shown: Some(shown),
        } = carried
        else {
            return false;
        };
        let terms = self
            .events
            .iter()
            .flat_map(|event| [&event.disease, &event.place]);
        (self.may_be_renamed
            || self
                .annotator
                .as_ref()
                .is_none_or(|name| *name == label.annotator))
            && self.verdict == Some(label.verdict)
            && (self.events.iter().filter_map(|it| it.details.cases)).all(|cases| {
                label
                    .events
                    .iter()
                    .any(|it| it.details.cases == Some(cases))
            })
            && (self.note.is_empty() || self.note == label.note)
            && sorted(terms.flatten().map(|term| &*term.typed))
                == sorted(shown.iter().map(String::as_str))
    }
}

/// What a tool counts its offsets in.
#[derive(Clone, Copy, Debug)]
pub enum Unit {
    CodePoints,
    Utf16,
}

impl Unit {
    fn width(self, c: char) -> usize {
        match self {
            Self::CodePoints => 1,
            Self::Utf16 => c.len_utf16(),
        }
    }

    pub fn count(self, text: &str) -> usize {
        text.chars().map(|c| self.width(c)).sum()
    }
}

/// A text that can be cut at a tool's offsets.
pub(in crate::formats::read) struct Ruler<'a> {
    text: &'a str,
    unit: Unit,
    /// The byte at which each unit starts, and the end. Most texts have no spans and never ask.
    starts: OnceCell<Vec<usize>>,
}

impl<'a> Ruler<'a> {
    pub fn new(text: &'a str, unit: Unit) -> Self {
        Self {
            text,
            unit,
            starts: OnceCell::new(),
        }
    }

    pub fn slice(&self, start: &Value, end: &Value) -> Result<&'a str> {
        let starts = self.starts.get_or_init(|| {
            let units = |(at, c)| std::iter::repeat_n(at, self.unit.width(c));
            self.text
                .char_indices()
                .flat_map(units)
                .chain([self.text.len()])
                .collect()
        });
        let byte_at = |offset: &Value| {
            let offset: usize = scalar(offset).trim_end_matches(".0").parse().ok()?;
            starts.get(offset).copied()
        };
        let range = byte_at(start).zip(byte_at(end));
        let words = range.and_then(|(start, end)| self.text.get(start..end));
        words.with_context(|| format!("the span from {start} to {end} is not inside the text"))
    }
}

/// `named` is the annotator that the row or the user gives.
pub fn into_labels(
    tool: Tool,
    row: &Row,
    named: Option<&str>,
    language: Language,
    report: &mut ReadReport,
) -> Result<Vec<Label>> {
    let carried = row.value(CARRIED).and_then(Value::as_str).unwrap_or("[]");
    let mut carried: Vec<Carried> = serde_json::from_str(carried)
        .with_context(|| format!("the field \"{CARRIED}\" has been altered"))?;
    let mut fresh = Vec::new();
    for answer in tool.answers {
        if let Some(original) = carried
            .iter_mut()
            .find(|carried| answer.is_unchanged(carried))
        {
            original.shown = None;
            continue;
        }
        if answer.has_other_spans {
            report.note(
                "passed over spans that mark neither a disease nor a place",
                &row.place(),
            );
        }
        let marks_disease = answer.events.iter().any(|event| event.disease.is_some());
        if answer.verdict.is_none() && marks_disease {
            report.note(
                "took a marked disease with no verdict to mean relevant",
                &row.place(),
            );
        }
        let Some(verdict) = answer
            .verdict
            .or(marks_disease.then_some(Verdict::Relevant))
        else {
            continue;
        };
        let annotator = answer.annotator.as_deref().or(named).unwrap_or(tool.name);
        let replaced = carried.extract_if(.., |carried| carried.label.annotator == annotator);
        let earlier = Vec::from_iter(replaced.flat_map(|carried| carried.label.events));
        fresh.push(Label {
            events: if verdict == Verdict::Irrelevant {
                Vec::new()
            } else {
                with_earlier_details(answer.events, earlier, language)
            },
            note: answer.note,
            at: answer.at,
            ..Label::new(annotator, verdict)
        });
    }
    Ok(carried
        .into_iter()
        .map(|carried| carried.label)
        .chain(fresh)
        .collect())
}

/// Another tool shows no more of an event than its disease, place and perhaps cases. So an event that
/// a correction leaves standing keeps the rest.
fn with_earlier_details(
    mut events: Vec<Event>,
    mut earlier: Vec<Event>,
    language: Language,
) -> Vec<Event> {
    if earlier.is_empty() {
        return events;
    }
    let mut resolved = Label::new("", Verdict::Relevant);
    resolved.events.clone_from(&events);
    Lexicons::shipped().resolve(&mut resolved, language);
    for (event, resolved) in events.iter_mut().zip(&resolved.events) {
        // A word is marked once, so a second country's event may come back without its disease.
        let fits = |old: &Event| {
            let is_kept = |&field: &Field| {
                resolved.keys(field).is_empty() || resolved.keys(field) == old.keys(field)
            };
            [Field::Disease, Field::Place].iter().all(is_kept)
        };
        if let Some(nth) = earlier.iter().position(fits) {
            let mut old = earlier.remove(nth);
            if event
                .details
                .cases
                .is_some_and(|cases| old.details.cases != Some(cases))
            {
                old.copy(Field::Cases, event);
            }
            event.disease = event.disease.take().or(old.disease);
            event.details = old.details;
        }
    }
    events
}

/// The items of a JSON list, or none.
pub(in crate::formats::read) fn items(value: Option<&Value>) -> &[Value] {
    value.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}
