//! doccano's JSON Lines: classes in `cats`, spans in `entities`, or either kind in `label`.

use anyhow::Result;
use serde_json::Value;

use super::answers::{Answer, CARRIED, Ruler, Tool, Unit, items};
use crate::formats::read::Row;
use crate::formats::read::rows::labels::scalar;

pub fn answers(row: &Row, text: &str) -> Result<Option<Tool>> {
    let is_numbered = |annotation: &Value| annotation["label"].is_number();
    if items(row.value("annotations")).iter().any(is_numbered) {
        let says = "passed over labels that are doccano's own numbers; export the project as JSONL (Text-Labels), which has their names";
        return Ok(Some(tool(Answer {
            passed_over: Some(says),
            ..Answer::default()
        })));
    }
    // The CSV export of articles that we sent has their classes in one cell.
    if let (Some(Value::String(classes)), Some(_), true) = (
        row.value("label"),
        row.value(CARRIED),
        row.has(&["Comments"]),
    ) {
        let classes = classes.split('#').filter(|class| !class.is_empty());
        let mut answer = Answer {
            is_without_spans: true,
            ..Answer::default()
        };
        answer.choose(&Vec::from_iter(classes.map(Value::from)))?;
        return Ok(Some(tool(answer)));
    }
    let mut lists = ["cats", "label", "labels", "entities"]
        .map(|name| row.value(name).filter(|list| list.is_array()));
    // A project of one kind answers in `label`, and keeps our other list as metadata.
    if lists[1].is_some() && row.value(CARRIED).is_some() {
        lists = [None, lists[1], None, None];
    }
    // Many corpora have `entities` of their own, beside a label in a plain column.
    let has_plain_label = ["label", "verdict", "relevant"]
        .iter()
        .any(|name| row.value(name).is_some_and(Value::is_string));
    if lists.iter().all(Option::is_none) || has_plain_label {
        return Ok(None);
    }
    let is_doccano = lists[..3].iter().any(Option::is_some) || row.value("relations").is_some();
    let user = row
        .value("doc_id")
        .and(row.value("username"))
        .and_then(Value::as_str);
    let mut answer = Answer {
        annotator: user.map(str::to_owned),
        ..Answer::default()
    };
    let ruler = Ruler::new(text, Unit::Utf16);
    let mut classes = Vec::new();
    for item in lists.into_iter().flat_map(items) {
        let (start, end, kind) = match item {
            Value::Array(_) => (&item[0], &item[1], &item[2]),
            Value::Object(_) if is_doccano => {
                (&item["start_offset"], &item["end_offset"], &item["label"])
            }
            _ if is_doccano => {
                classes.push(item.clone());
                continue;
            }
            _ => return Ok(None),
        };
        answer.mark_between(kind, &ruler, start, end)?;
    }
    answer.choose(&classes)?;
    answer.is_without_spans = lists[0].is_none() && items(lists[1]).iter().any(Value::is_string);
    // Where the project asks for a class, an article without one has not been judged.
    if lists[0].is_some() && answer.verdict.is_none() {
        answer.unmark();
    }
    let comments = items(row.value("Comments")).iter();
    let comments = comments.map(|comment| scalar(comment.get("comment").unwrap_or(comment)));
    answer.note = comments.collect::<Vec<_>>().join("\n");
    Ok(Some(tool(answer)))
}

fn tool(answer: Answer) -> Tool {
    Tool {
        name: "doccano",
        answers: vec![answer],
    }
}
