//! Label Studio's JSON: tasks with `data` and `annotations`. Predictions are never labels.

use anyhow::Result;
use serde_json::Value;

use super::answers::{Answer, Ruler, Tool, Unit, items};
use crate::formats::read::Row;
use crate::formats::read::rows::labels::{scalar, verdict_named};

pub fn answers(row: &Row, text: &str) -> Result<Option<Tool>> {
    let annotations = items(row.value("annotations").or(row.value("completions")));
    let is_task = row.value("total_annotations").is_some() || row.value("predictions").is_some();
    let has_result = |annotation: &Value| annotation.get("result").is_some();
    if !(annotations.iter().any(has_result)
        || is_task && annotations.is_empty() && row.value("annotations").is_some())
    {
        return Ok(None);
    }
    let mut done: Vec<_> = annotations
        .iter()
        .filter(|annotation| annotation["was_cancelled"] != true)
        .collect();
    // The labels that we sent came first, and a later answer that says the same is somebody else's.
    done.sort_by_key(|annotation| annotation["id"].as_u64());
    Ok(Some(Tool {
        name: "label-studio",
        answers: done
            .into_iter()
            .map(|annotation| answer(annotation, text))
            .collect::<Result<_>>()?,
    }))
}

/// In a flat export that is read as a plain table, a verdict stands under the name that the project gave it.
pub fn flat_verdict(row: &Row) -> Option<&str> {
    row.value("annotation_id")?;
    let cells = row.cells.iter().filter_map(Value::as_str);
    cells.filter(|cell| cell.len() < 20).find(|cell| {
        let said = cell.to_lowercase();
        (said.contains("relevant") || said.contains("sure")) && verdict_named(cell).is_some()
    })
}

fn answer(annotation: &Value, text: &str) -> Result<Answer> {
    let person = &annotation["completed_by"];
    let number = person.as_u64().or(person["id"].as_u64());
    let name = person
        .as_str()
        .or(person["email"].as_str())
        .map(str::to_owned);
    let time = annotation["updated_at"]
        .as_str()
        .or(annotation["created_at"].as_str());
    let mut answer = Answer {
        annotator: name.or(number.map(|number| format!("label-studio-{number}"))),
        may_be_renamed: true,
        at: time.and_then(|time| time.parse().ok()),
        ..Answer::default()
    };
    let ruler = Ruler::new(text, Unit::CodePoints);
    let mut choices = Vec::new();
    for result in items(annotation.get("result")) {
        let value = &result["value"];
        match result["type"].as_str() {
            Some("choices") => choices.push(items(value.get("choices"))),
            Some("taxonomy") => choices.extend(
                items(value.get("taxonomy"))
                    .iter()
                    .map(|path| items(Some(path))),
            ),
            Some("labels") => {
                let words = match value["text"].as_str() {
                    Some(words) => words,
                    None => ruler.slice(&value["start"], &value["end"])?,
                };
                answer.mark(
                    &scalar(&value["labels"][0]),
                    words,
                    ruler.byte_at(&value["start"]),
                );
            }
            Some("textarea") => {
                let lines: Vec<_> = items(value.get("text")).iter().map(scalar).collect();
                answer.note = lines.join("\n");
            }
            _ => {}
        }
    }
    answer.choose_among(choices)?;
    if answer.verdict.is_none() && answer.diseases.is_empty() {
        answer.passed_over = Some(
            "passed over annotations that hold no verdict; --label-column names the answer that does",
        );
    }
    Ok(answer)
}
