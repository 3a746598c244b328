//! Which cell of a row is the article's text.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::columns::{Columns, Role};
use super::row::{Row, quoted};
use crate::formats::read::tools::daniel;
use crate::formats::read::{ReadOptions, markup};

const RECORDS: &str = "Save an object for each article, as pandas does with orient=\"records\"";

/// The text as the file has it, since other tools' offsets count in that.
pub fn read<'r>(
    row: &'r Row,
    columns: &Columns,
    folder: &Path,
    options: &ReadOptions,
) -> Result<Cow<'r, str>> {
    for &column in columns.get(Role::Text) {
        let name = &row.columns()[column];
        match row.cells.get(column).unwrap_or(&Value::Null) {
            Value::Null => {}
            Value::String(text) if text.trim().is_empty() => {}
            Value::String(path) if name == daniel::PATH => {
                return daniel::text_at(folder, path, options).map(Cow::Owned);
            }
            Value::String(_) if is_passed_over(row, columns, column) => {}
            Value::String(text) => return Ok(Cow::Borrowed(text)),
            Value::Array(texts) if is_table_of_lists(row, columns, texts.len()) => {
                bail!("{} holds a whole column. {RECORDS}", quoted(name))
            }
            other => {
                let paragraphs = other.as_array().map(|list| list.iter().map(Value::as_str));
                let paragraphs: Option<Vec<_>> = paragraphs.and_then(Iterator::collect);
                let cause = || {
                    format!(
                        "{} is neither text nor a list of paragraphs. {RECORDS}",
                        quoted(name)
                    )
                };
                return Ok(Cow::Owned(paragraphs.with_context(cause)?.join("\n")));
            }
        }
    }
    let html = row.first(columns.get(Role::Html)).unwrap_or_default();
    markup::text_of(html).map(Cow::Owned)
}

/// "Article" may hold a number and "Document" a file's name, while "Summary" holds the text.
fn is_passed_over(row: &Row, columns: &Columns, column: usize) -> bool {
    let mut later = columns
        .get(Role::Text)
        .iter()
        .skip_while(|&&other| other != column)
        .skip(1);
    row.holds_reference(column) && later.any(|&other| row.first(&[other]).is_some())
}

fn is_table_of_lists(row: &Row, columns: &Columns, length: usize) -> bool {
    let roles = [Role::Id, Role::Title];
    let mut others = roles.into_iter().flat_map(|role| columns.get(role));
    length > 1
        && others.any(|&other| {
            row.cells[other]
                .as_array()
                .is_some_and(|list| list.len() == length)
        })
}
