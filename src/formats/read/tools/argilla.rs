//! Argilla's records, nested or flat. Suggestions are never labels.

use anyhow::Result;
use serde_json::Value;

use super::answers::{Answer, Ruler, Tool, Unit, items};
use crate::formats::read::Row;
use crate::formats::read::rows::labels::scalar;

pub fn answers(row: &Row, text: &str) -> Result<Option<Tool>> {
    // The user and the value of each response, to whichever question.
    let mut responses: Vec<(&Value, &Value)> = Vec::new();
    let mut keep = |user, status: &Value, value| {
        if status.is_null() || status == "submitted" {
            responses.push((user, value));
        }
    };
    let nested = row.value("responses").and_then(Value::as_object);
    for response in nested
        .into_iter()
        .flatten()
        .flat_map(|(_, all)| items(Some(all)))
    {
        keep(
            &response["user_id"],
            &response["status"],
            &response["value"],
        );
    }
    for question in row
        .columns()
        .iter()
        .filter(|name| name.ends_with(".responses"))
    {
        let list = |end: &str| items(row.value(&format!("{question}{end}")));
        let (users, statuses) = (list(".users"), list(".status"));
        for (nth, value) in list("").iter().enumerate() {
            let [user, status] = [users, statuses].map(|all| all.get(nth).unwrap_or(&Value::Null));
            keep(user, status, value);
        }
    }
    if responses.is_empty() {
        return Ok(None);
    }
    responses.sort_by_cached_key(|(user, _)| scalar(user));
    let ruler = Ruler::new(text, Unit::CodePoints);
    let answer = |own: &[(&Value, &Value)]| {
        let mut answer = Answer {
            annotator: own[0].0.as_str().map(str::to_owned),
            ..Answer::default()
        };
        let mut questions = Vec::new();
        for (_, value) in own {
            let given = value
                .as_array()
                .map_or(std::slice::from_ref(*value), Vec::as_slice);
            if !given.iter().any(Value::is_object) {
                questions.push(given);
            }
            for span in given.iter().filter(|span| span.get("start").is_some()) {
                answer.mark_between(&span["label"], &ruler, &span["start"], &span["end"])?;
            }
        }
        answer.choose_among(questions).map(|()| answer)
    };
    Ok(Some(Tool {
        name: "argilla",
        answers: (responses.chunk_by(|a, b| a.0 == b.0).map(answer)).collect::<Result<_>>()?,
    }))
}
