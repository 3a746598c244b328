//! Which cell of a row is the article's text, and what in it is no part of the article.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use super::columns::{Columns, Role};
use super::row::{Row, is_missing, quoted};
use crate::formats::read::tools::daniel;
use crate::formats::read::{ReadOptions, ReadReport, markup};

/// What services and forums put in place of a text.
const PLACEHOLDERS: [&str; 3] = ["[removed]", "[deleted]", "only available in paid plans"];

pub struct Cell<'r> {
    /// As the file has it, since other tools' offsets count in that.
    pub written: Cow<'r, str>,
    pub column: usize,
}

pub fn is_placeholder(text: &str) -> bool {
    let text = text.trim();
    is_missing(text) || PLACEHOLDERS.iter().any(|it| it.eq_ignore_ascii_case(text))
}

/// `placeholders` are those of this file. `folder` is where its paths start, if they lead anywhere.
pub fn find<'r>(
    row: &'r Row,
    columns: &Columns,
    placeholders: &[String],
    folder: Option<&Path>,
    options: &ReadOptions,
) -> Result<Option<Cell<'r>>> {
    for &column in columns.get(Role::Text) {
        let name = &row.columns()[column];
        let written = match row.cells.get(column).unwrap_or(&Value::Null) {
            Value::Null => continue,
            Value::String(text) if text.trim().is_empty() => continue,
            Value::String(text) if is_placeholder(text) && !row.is_own_export() => continue,
            Value::String(text) if placeholders.iter().any(|it| it == text.trim()) => continue,
            Value::String(path) if name == daniel::PATH => {
                let folder = folder.context("a manifest's paths are not followed inside an archive: unpack it, and give the folder")?;
                daniel::text_at(folder, path, options)?.into()
            }
            Value::String(_) if is_passed_over(row, columns, column) => continue,
            Value::String(text) => text.into(),
            other => joined(other).with_context(|| {
                let inner = other.as_object().and_then(|fields| fields.iter().find(|(_, it)| it.is_string()));
                let path = format!("{name}.{}", inner.map_or("text", |(name, _)| name));
                format!(
                    "{} is neither text nor a list of paragraphs. Name a field inside it, as in --text-column {}",
                    quoted(name),
                    quoted(&path)
                )
            })?.into(),
        };
        return Ok(Some(Cell { written, column }));
    }
    Ok(None)
}

/// A list of paragraphs, or of the runs that Telegram cuts a message into where its style changes.
fn joined(list: &Value) -> Option<String> {
    let items = list.as_array()?;
    let texts = items
        .iter()
        .map(|item| item.as_str().or(item["text"].as_str()));
    let is_run = |item: &Value| item.get("type").is_some_and(|kind| kind != "paragraph");
    let between = if items.iter().any(is_run) { "" } else { "\n" };
    Some(texts.collect::<Option<Vec<_>>>()?.join(between))
}

/// "Article" may hold a number and "Document" a file's name, while "Summary" holds the text.
fn is_passed_over(row: &Row, columns: &Columns, column: usize) -> bool {
    let mut later = (columns.get(Role::Text).iter())
        .skip_while(|&&other| other != column)
        .skip(1);
    row.holds_reference(column) && later.any(|&other| row.first(&[other]).is_some())
}

/// The words of a cell, without markup or a service's note that it has cut them short.
pub fn words<'t>(written: &'t str, row: &Row, report: &mut ReadReport) -> Result<Cow<'t, str>> {
    let mut text = written.trim();
    let cut = text
        .strip_suffix(" chars]")
        .and_then(|rest| rest.rsplit_once('['));
    let is_count = |count: &str| count.trim_start_matches('+').parse::<u32>().is_ok();
    if let Some((kept, _)) = cut.filter(|(_, count)| is_count(count)) {
        report.note(
            "some texts were cut short by the service that gave them",
            &row.place(),
        );
        text = kept;
    }
    if is_path(text) {
        report.note(
            "some texts are only the path or the address of a file; import the files themselves",
            &row.place(),
        );
    }
    Ok(match markup::is_markup(text) && !row.is_own_export() {
        true => markup::text_of_cell(text)?.into(),
        false => text.into(),
    })
}

fn is_path(text: &str) -> bool {
    let is_file = |(_, end): (&str, &str)| {
        matches!(
            end,
            "txt" | "html" | "htm" | "pdf" | "docx" | "json" | "xml"
        )
    };
    let is_rooted = text.starts_with('/') || text.get(1..3) == Some(":\\");
    let is_word = || !text.contains(char::is_whitespace);
    text.len() < 500
        && !text.contains('\n')
        && ((text.rsplit_once('.').is_some_and(is_file) && (is_rooted || is_word()))
            || (text.contains("://") && is_word()))
}
