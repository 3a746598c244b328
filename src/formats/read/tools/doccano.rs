//! doccano's JSON Lines: classes in `cats`, spans in `entities`, or either kind in `label`.

use anyhow::Result;
use serde_json::Value;

use super::answers::{Answer, Ruler, Tool, Unit, items};
use crate::formats::read::Row;
use crate::formats::read::rows::labels::scalar;

pub fn answers(row: &Row, text: &str) -> Result<Option<Tool>> {
    let lists = ["cats", "label", "labels", "entities"]
        .map(|name| row.value(name).filter(|list| list.is_array()));
    // Many corpora have `entities` of their own, beside a label in a plain column.
    let has_plain_label = ["label", "verdict", "relevant"]
        .iter()
        .any(|name| row.value(name).is_some_and(Value::is_string));
    if lists.iter().all(Option::is_none) || has_plain_label {
        return Ok(None);
    }
    let is_doccano = lists[..3].iter().any(Option::is_some) || row.value("relations").is_some();
    let mut answer = Answer::default();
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
        answer.mark(&scalar(kind), ruler.slice(start, end)?);
    }
    answer.choose(&classes)?;
    // Where the project asks for a class, an article without one has not been judged.
    if lists[0].is_some() && answer.verdict.is_none() {
        answer.events.clear();
    }
    let comments = items(row.value("Comments")).iter();
    let comments = comments.map(|comment| scalar(comment.get("comment").unwrap_or(comment)));
    answer.note = comments.collect::<Vec<_>>().join("\n");
    Ok(Some(Tool {
        name: "doccano",
        answers: vec![answer],
    }))
}
