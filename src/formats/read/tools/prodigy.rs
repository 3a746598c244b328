//! Prodigy's JSON Lines: a line for each answer.

use anyhow::Result;
use chrono::{DateTime, NaiveDateTime};
use serde_json::Value;

use super::answers::{Answer, CARRIED, Ruler, Tool, Unit, items};
use crate::corpus::Verdict;
use crate::formats::read::Row;
use crate::formats::read::rows::labels::verdict_named;

pub fn answers(row: &Row, text: &str) -> Result<Option<Tool>> {
    let field = |name| row.value(name).and_then(Value::as_str);
    let said = field("answer").filter(|said| matches!(*said, "accept" | "reject" | "ignore"));
    // The `label` of a task that nobody has answered is a question, not a verdict.
    let is_task = row.value("_task_hash").is_some()
        || (row.value(CARRIED).is_some() && row.value("spans").is_some());
    if said.is_none() && !is_task {
        return Ok(None);
    }
    let seconds = field("_timestamp").and_then(|seconds| seconds.parse().ok());
    let mut answer = Answer {
        annotator: field("_annotator_id")
            .or(field("_session_id"))
            // A session that nobody has named is called after the time when it began.
            .filter(|name| NaiveDateTime::parse_from_str(name, "%Y-%m-%d_%H-%M-%S").is_err())
            .map(str::to_owned),
        at: seconds.and_then(|seconds| DateTime::from_timestamp(seconds, 0)),
        note: field("user_input").unwrap_or_default().to_owned(),
        ..Answer::default()
    };
    let asked = field("label").map(meaning);
    match (said, asked) {
        (Some("accept"), _) => {
            answer.choose(items(row.value("accept")))?;
            answer.verdict = answer.verdict.or(asked);
            let ruler = Ruler::new(text, Unit::CodePoints);
            for span in items(row.value("spans")) {
                answer.mark_between(&span["label"], &ruler, &span["start"], &span["end"])?;
            }
        }
        (Some("reject"), Some(Verdict::Relevant)) => answer.verdict = Some(Verdict::Irrelevant),
        (Some("reject"), Some(Verdict::Irrelevant)) => answer.verdict = Some(Verdict::Relevant),
        _ => {}
    }
    Ok(Some(Tool {
        name: "prodigy",
        answers: vec![answer],
    }))
}

/// The class that was put as a question and answered, if it is taken to mean relevant.
pub fn relevant_class(row: &Row) -> Option<&str> {
    let field = |name| row.value(name).and_then(Value::as_str);
    field("answer").filter(|said| matches!(*said, "accept" | "reject"))?;
    let class = field("label").filter(|class| meaning(class) == Verdict::Relevant)?;
    Some(verdict_named(class).map_or(class, |named| named.as_str()))
}

/// Of a verdict, or of a project's own class such as EPIDEMIC or NOT_EPIDEMIC.
fn meaning(class: &str) -> Verdict {
    let is_denial = |(not, what): (&str, &str)| {
        matches!(not, "no" | "non" | "not")
            && matches!(what, "epidemic" | "outbreak" | "event" | "disease")
    };
    let denies = class
        .to_lowercase()
        .split_once(['_', '-', ' '])
        .is_some_and(is_denial);
    verdict_named(class).unwrap_or(if denies {
        Verdict::Irrelevant
    } else {
        Verdict::Relevant
    })
}
