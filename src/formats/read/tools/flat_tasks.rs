//! Label Studio's JSON-MIN, CSV and TSV, which have a row for each annotation. The rows of a task are
//! put together again, in the shape of its full JSON.

use serde_json::{Map, Value, json};

use super::answers::{CARRIED, items};
use crate::formats::read::ReadOptions;
use crate::formats::read::rows::columns::{Columns, Role};
use crate::formats::read::rows::labels::{scalar, verdict_named};
use crate::formats::read::rows::row::{Row, is_named, key};

const ANNOTATION: &str = "annotation_id";

pub fn is_flat(row: &Row) -> bool {
    row.columns().iter().any(|name| is_named(name, ANNOTATION))
}

#[derive(Default)]
pub struct FlatTasks {
    /// The first row of the present task, and the annotations of all its rows.
    open: Option<(Row, Vec<Value>)>,
}

impl FlatTasks {
    /// Takes a row, and returns the rows that are now whole.
    pub fn push(&mut self, row: Row, options: &ReadOptions) -> [Option<Row>; 2] {
        let columns = is_flat(&row).then(|| Columns::of(&row.header, options));
        // A project that asks for the disease in a box of its own is read as a plain table.
        let columns = columns.filter(|it| !it.has(Role::Disease) || row.value(CARRIED).is_some());
        let Some(columns) = columns else {
            return [self.finish(), Some(row)];
        };
        let is_same = |(first, _): &(Row, _)| {
            row.value("id").is_some() && first.value("id") == row.value("id")
        };
        let finished = if self.open.as_ref().is_some_and(is_same) {
            None
        } else {
            self.finish()
        };
        let annotation = annotation(&row, &columns, options);
        self.open
            .get_or_insert((row, Vec::new()))
            .1
            .extend(annotation);
        [finished, None]
    }

    pub fn finish(&mut self) -> Option<Row> {
        let (mut row, mut annotations) = self.open.take()?;
        let mut fields: Map<_, _> = row
            .columns()
            .iter()
            .cloned()
            .zip(row.cells.clone())
            .collect();
        if annotations.is_empty() {
            annotations.push(json!({ "result": [], "was_cancelled": true }));
        }
        fields.insert("annotations".to_owned(), annotations.into());
        Some(Row::of_object(&mut row.header, fields, row.number))
    }
}

fn annotation(row: &Row, columns: &Columns, options: &ReadOptions) -> Option<Value> {
    let number = |name| {
        let number: f64 = row.get(&[name])?.parse().ok()?;
        (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
    };
    row.get(&[ANNOTATION])?;
    let mut results = Vec::new();
    let mut add = |kind, value| results.push(json!({ "type": kind, "value": value }));
    for (column, (name, cell)) in row.columns().iter().zip(&row.cells).enumerate() {
        let is = |role| columns.get(role).contains(&column);
        let is_empty = cell.is_null() || cell.as_str().is_some_and(|it| it.trim().is_empty());
        if is_named(name, CARRIED) || is(Role::Text) || is(Role::Title) || is_empty {
            continue;
        }
        // In CSV, a list or an object is JSON inside its cell.
        let json = cell
            .as_str()
            .filter(|cell| cell.trim_start().starts_with(['[', '{']));
        let parsed = json.and_then(|json| serde_json::from_str::<Value>(json).ok());
        let cell = parsed.as_ref().unwrap_or(cell);
        let may_judge = is(Role::Verdict) || options.label_columns.is_empty();
        // A number or a "true" in a column of unknown purpose came with the article.
        let is_verdict = |said: &str| {
            verdict_named(said).is_some()
                && !matches!(
                    &*key(said),
                    "" | "0" | "1" | "00" | "10" | "true" | "false" | "no"
                )
        };
        match cell {
            Value::String(said) if is(Role::Verdict) || (may_judge && is_verdict(said)) => {
                add("choices", json!({ "choices": [said] }));
            }
            Value::String(said)
                if may_judge
                    && said.eq_ignore_ascii_case("no")
                    && !is(Role::Language)
                    && !is(Role::Country) =>
            {
                add("choices", json!({ "choices": [said] }));
            }
            Value::String(note) if is(Role::Note) => {
                add("textarea", json!({ "text": [note.trim()] }))
            }
            Value::Object(_) if may_judge && cell.get("choices").is_some() => {
                add("choices", cell.clone())
            }
            _ => {
                for item in items(Some(cell)) {
                    let kind = ["labels", "taxonomy"]
                        .into_iter()
                        .find(|kind| item.get(kind).is_some());
                    kind.into_iter().for_each(|kind| add(kind, item.clone()));
                }
            }
        }
    }
    Some(json!({
        "id": number(ANNOTATION),
        "completed_by": number("annotator").map(Value::from).or(row.value("annotator").map(|it| scalar(it).into())),
        "updated_at": row.value("updated_at").or(row.value("created_at")),
        "result": results,
    }))
}
