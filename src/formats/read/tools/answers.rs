//! What other tools record of a judgement, and how it becomes a label.
//!
//! No other format can hold all that a label says. So an export puts the labels themselves in a
//! field that tools carry along untouched, each with the answer that stood for it. An answer
//! that comes back unchanged gives way to its label; any other is somebody's new work.

use std::cell::OnceCell;
use std::mem::take;

use anyhow::{Context, Result};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::pairing::{self, Mark};
use crate::corpus::{Event, Field, Label, Language, Verdict};
use crate::formats::read::ReadReport;
use crate::formats::read::rows::labels::{scalar, verdict, verdict_named};
use crate::formats::read::rows::row::{Row, key};
use crate::formats::read::sink::RecordSink;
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
    /// The project has classes only, so it never showed our spans.
    pub is_without_spans: bool,
    pub verdict: Option<Verdict>,
    pub events: Vec<Event>,
    pub note: String,
    pub at: Option<DateTime<Utc>>,
    /// What the report must say of a part that could not be read.
    pub passed_over: Option<&'static str>,
    pub diseases: Vec<Mark>,
    pub places: Vec<Mark>,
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

    /// A project may ask several questions. One answered "relevant" outranks one answered "yes".
    pub fn choose_among(&mut self, questions: Vec<&[Value]>) -> Result<()> {
        let rank = |choice: &Value| {
            let said = scalar(choice).to_lowercase();
            (said.contains("relevant"), verdict_named(&said).is_some())
        };
        let best = questions
            .into_iter()
            .rev()
            .max_by_key(|ticked| ticked.iter().map(rank).max());
        self.choose(best.unwrap_or_default())
    }

    /// Takes in marked words. `at` is the byte at which they start in the text.
    pub fn mark(&mut self, kind: &str, words: &str, at: Option<usize>) {
        let marks = match &*key(kind) {
            "disease" | "dis" | "illness" | "pathogen" | "virus" => &mut self.diseases,
            "place" | "location" | "loc" | "gpe" | "country" => &mut self.places,
            _ => {
                return self.passed_over =
                    Some("passed over spans that mark neither a disease nor a place");
            }
        };
        let words = words.trim().to_owned();
        marks.push(Mark { words, at });
    }

    pub(in crate::formats::read) fn mark_between(
        &mut self,
        kind: &Value,
        ruler: &Ruler,
        start: &Value,
        end: &Value,
    ) -> Result<()> {
        self.mark(
            &scalar(kind),
            ruler.slice(start, end)?,
            ruler.byte_at(start),
        );
        Ok(())
    }

    pub fn unmark(&mut self) {
        self.diseases.clear();
        self.places.clear();
    }

    fn is_unchanged(&self, carried: &Carried) -> bool {
        fn sorted<'a>(words: impl Iterator<Item = &'a str>) -> std::collections::BTreeSet<String> {
            words.map(|words| words.trim().to_lowercase()).collect()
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
            && (self.is_without_spans
                || sorted(terms.flatten().map(|term| &*term.typed))
                    == sorted(shown.iter().map(String::as_str)))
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

    pub fn byte_at(&self, offset: &Value) -> Option<usize> {
        let starts = self.starts.get_or_init(|| {
            let units = |(at, c)| std::iter::repeat_n(at, self.unit.width(c));
            self.text
                .char_indices()
                .flat_map(units)
                .chain([self.text.len()])
                .collect()
        });
        let offset: usize = scalar(offset).trim_end_matches(".0").parse().ok()?;
        starts.get(offset).copied()
    }

    pub fn slice(&self, start: &Value, end: &Value) -> Result<&'a str> {
        let range = self.byte_at(start).zip(self.byte_at(end));
        let words = range.and_then(|(start, end)| self.text.get(start..end));
        words.with_context(|| format!("the span from {start} to {end} is not inside the text"))
    }
}

/// The article that answers were given on, and where it stands in its file.
pub struct Origin<'a> {
    pub text: &'a str,
    pub place: &'a str,
    /// The annotator that the row or the user gives.
    pub named: Option<&'a str>,
    pub repeats_sent: Option<bool>,
    pub language: Language,
}

pub fn carried(row: &Row) -> Result<Vec<Carried>> {
    let carried = row
        .value(CARRIED)
        .and_then(Value::as_str)
        .filter(|json| !json.is_empty());
    serde_json::from_str(carried.unwrap_or("[]"))
        .with_context(|| format!("the field \"{CARRIED}\" has been altered"))
}

/// The label, if any, that an answer amounts to in a format that carries none of ours.
pub fn labels_of_answer(
    tool: &'static str,
    answer: Answer,
    text: &str,
    place: &str,
    sink: &mut RecordSink,
) -> Vec<Label> {
    let tool = Tool {
        name: tool,
        answers: vec![answer],
    };
    let origin = Origin {
        text,
        place,
        named: sink.labelled_by.as_deref(),
        repeats_sent: None,
        language: Language::UNKNOWN,
    };
    into_labels(tool, Vec::new(), &origin, &mut sink.report)
}

pub fn into_labels(
    tool: Tool,
    mut carried: Vec<Carried>,
    origin: &Origin,
    report: &mut ReadReport,
) -> Vec<Label> {
    let &Origin {
        text,
        place,
        named,
        repeats_sent,
        language,
    } = origin;
    report.sent += carried.iter().filter(|it| it.shown.is_some()).count();
    let mut fresh = Vec::new();
    for mut answer in tool.answers {
        let (diseases, places) = (take(&mut answer.diseases), take(&mut answer.places));
        answer
            .events
            .extend(pairing::events(text, diseases, places));
        let is_nameless = answer.annotator.is_none();
        let original = carried.iter_mut().find(|it| answer.is_unchanged(it));
        if let Some(original) = original.filter(|_| !is_nameless || repeats_sent != Some(false)) {
            original.shown = None;
            report.repeated += 1;
            if is_nameless && repeats_sent.is_none() && named.is_some() {
                let says = "took answers that equal the labels that were sent to be those labels; if they are this person's own, import all users' files together";
                report.note(says, place);
            }
            continue;
        }
        if let Some(says) = answer.passed_over {
            report.note(says, place);
        }
        let marks_disease = answer.events.iter().any(|event| event.disease.is_some());
        if answer.verdict.is_none() && marks_disease {
            report.note(
                "took a marked disease with no verdict to mean relevant",
                place,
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
    carried
        .into_iter()
        .map(|carried| carried.label)
        .chain(fresh)
        .collect()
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
