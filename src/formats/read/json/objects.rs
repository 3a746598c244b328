//! From JSON objects of any shape to rows: lists of articles under any key, pandas' tables, and
//! fields that lie deeper than the article's own.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use serde_json::{Map, Value};

use crate::formats::read::ReadOptions;
use crate::formats::read::limits::COLUMNS;
use crate::formats::read::rows::columns::{Columns, Role};
use crate::formats::read::rows::row::{Header, Row, is_prose, key};
use crate::formats::read::tools::daniel;

pub type Fields = Map<String, Value>;

/// The fields under which tools and search engines keep an article's own fields.
const NESTED: [&str; 6] = [
    "data",
    "meta",
    "metadata",
    "fields",
    "_source",
    "attributes",
];

/// Lists of these hold parts of one article, which have a "text" too.
const PARTS: [&str; 9] = [
    "text",
    "tokens",
    "spans",
    "entities",
    "annotations",
    "predictions",
    "labels",
    "sentence_labels",
    "text_entities",
];

/// A list is judged by this many of its first items.
pub const SAMPLE: usize = 50;

pub const NO_OBJECT: &str = "expected an object such as {\"text\": \"…\"}";

pub struct Objects<'a> {
    pub header: Arc<Header>,
    options: &'a ReadOptions,
    sink: &'a mut dyn FnMut(Row) -> Result<()>,
    /// The column flags that name a path, such as `fields.text`.
    paths: Vec<&'a str>,
}

impl<'a> Objects<'a> {
    /// `place` is such as `news.json, line`.
    pub fn new(
        place: &str,
        options: &'a ReadOptions,
        sink: &'a mut dyn FnMut(Row) -> Result<()>,
    ) -> Self {
        let names = Role::FLAGGED
            .into_iter()
            .flat_map(|role| role.named(options));
        Self {
            header: Header::new(place, Vec::new()),
            paths: names.filter(|name| name.contains('.')).collect(),
            options,
            sink,
        }
    }

    /// Hands on the article that an object is, or else all that it holds.
    pub fn push(&mut self, mut fields: Fields, number: usize) -> Result<()> {
        if !self.push_held(&mut fields, number)? {
            self.push_article(fields, number)?;
        }
        Ok(())
    }

    /// Hands on the articles that an object holds, and says whether it held any.
    pub fn push_held(&mut self, fields: &mut Fields, number: usize) -> Result<bool> {
        let is_flat = |value: &Value| !value.is_array() && !value.is_object();
        if fields.values().all(is_flat) || self.is_article(fields) {
            return Ok(false);
        }
        if let Some(rows) = table_rows(fields).filter(|rows| self.are_articles(rows.iter())) {
            (rows.into_iter()).try_for_each(|row| self.push_article(row, number))?;
            return Ok(true);
        }
        let mut deeper = self.lifted(fields).unwrap_or_default();
        deeper.retain(|name, _| !fields.get(name).is_some_and(Value::is_string));
        if self.is_article(&deeper) {
            return Ok(false);
        }
        let mut held = false;
        for (name, value) in fields {
            match value {
                Value::Array(list) if self.is_list_of_articles(name, list) => {
                    self.push_all(std::mem::take(list), number)?;
                    held = true;
                }
                Value::Array(list) if !PARTS.contains(&name.as_str()) => {
                    for inner in list.iter_mut().filter_map(Value::as_object_mut) {
                        held |= self.push_held(inner, number)?;
                    }
                }
                Value::Object(inner) => held |= self.push_held(inner, number)?,
                _ => {}
            }
        }
        Ok(held)
    }

    pub fn push_all(&mut self, list: Vec<Value>, number: usize) -> Result<()> {
        list.into_iter().try_for_each(|item| match item {
            Value::Object(fields) => self.push(fields, number),
            _ => bail!("{} {number}: {NO_OBJECT}", self.header.place),
        })
    }

    pub fn push_article(&mut self, mut fields: Fields, number: usize) -> Result<()> {
        ensure!(
            fields.len() <= COLUMNS,
            "{} {number}: the object has more fields than the limit of {COLUMNS}",
            self.header.place
        );
        self.lift(&mut fields);
        (self.sink)(Row::of_object(&mut self.header, fields, number))
    }

    pub fn is_list_of_articles(&self, name: &str, list: &[Value]) -> bool {
        !PARTS.contains(&name) && self.are_articles(list.iter().filter_map(Value::as_object))
    }

    /// Whether a field of the first object is an article under its id, as in the paper's format.
    pub fn is_entry(&self, name: &str, entry: &Fields) -> bool {
        let is_field = NESTED.contains(&name)
            || matches!(name, "title" | "source" | "summary" | "result" | "response");
        !is_field
            && (entry.contains_key(daniel::PATH)
                || entry.contains_key("annotations")
                || self.is_article(entry))
    }

    fn are_articles<'f>(&self, items: impl Iterator<Item = &'f Fields>) -> bool {
        items.take(SAMPLE).any(|item| {
            let lifted = self.lifted(item);
            let item = lifted.as_ref().unwrap_or(item);
            let is_headline = |(name, value): (&String, &Value)| {
                Role::Title.is_usual(name) && value.as_str().is_some_and(is_prose)
            };
            self.is_article(item) || (item.iter().any(is_headline) && !holds_objects(item))
        })
    }

    /// A service's reply may have a message or a description too, but beside its list.
    pub fn is_article(&self, fields: &Fields) -> bool {
        let is_text = |value: &Value| value.is_string();
        if self.options.text_column.is_none() && fields.get("text").is_some_and(is_text) {
            return true;
        }
        let names = fields.iter().filter(|(_, value)| is_text(value));
        let header = Header::new("", names.map(|(name, _)| name.clone()).collect());
        let columns = Columns::by_name(&header, self.options);
        let is_of_reply = |column: usize| {
            let is_weak = matches!(&*key(&header.names[column]), "message" | "description");
            is_weak && self.options.text_column.is_none() && !columns.has(Role::Date) && {
                let is_wrapper = |value: &Value| {
                    let first = value.get(0).and_then(Value::as_object);
                    value.is_object() || first.is_some_and(|item| self.is_article(item))
                };
                holds_objects(fields) || fields.values().any(is_wrapper)
            }
        };
        (columns.get(Role::Text).iter()).any(|&column| !is_of_reply(column))
    }

    /// A copy of the fields that are text once they are lifted, if there is anything to lift.
    fn lifted(&self, fields: &Fields) -> Option<Fields> {
        let deeper = fields.values().filter_map(Value::as_object);
        (deeper.count() > 0 || !self.paths.is_empty()).then_some(())?;
        let nested = NESTED
            .iter()
            .filter_map(|name| fields.get(*name)?.as_object());
        let own = fields.iter().chain(nested.flatten());
        let own = own.map(|(name, value)| (name.as_str(), rendered(value).unwrap_or(value)));
        let named = (self.paths.iter()).filter_map(|path| Some((*path, at_path(fields, path)?)));
        let texts = own.chain(named).filter(|(_, value)| value.is_string());
        Some(Fields::from_iter(
            texts.map(|(name, value)| (name.to_owned(), value.clone())),
        ))
    }

    /// Brings up to the article's own level what tools, or the flags, say lies deeper.
    fn lift(&self, fields: &mut Fields) {
        for path in &self.paths {
            if let Some(value) = at_path(fields, path).cloned() {
                fields.insert((*path).to_owned(), value);
            }
        }
        if !fields.values().any(Value::is_object) {
            // doccano once called the text "data".
            if fields.get("label").is_some_and(Value::is_array) && !fields.contains_key("text") {
                let text = fields.shift_remove("data");
                fields.extend(text.map(|text| ("text".to_owned(), text)));
            }
            return;
        }
        for value in fields.values_mut() {
            if let Some(text) = rendered(value).cloned() {
                *value = text;
            }
        }
        for name in NESTED {
            if !fields.get(name).is_some_and(Value::is_object) {
                continue;
            }
            if let Some(Value::Object(inner)) = fields.shift_remove(name) {
                // The inner id is the article's; the outer one is the tool's own count.
                for (name, value) in inner {
                    if name == "id" || !fields.contains_key(&name) {
                        fields.insert(name, value);
                    }
                }
            }
        }
    }
}

fn holds_objects(fields: &Fields) -> bool {
    let is_list = |value: &Value| {
        let first = value.get(0).and_then(Value::as_object);
        first.is_some_and(|item| item.values().filter_map(Value::as_str).any(is_prose))
    };
    fields.values().any(is_list)
}

/// WordPress wraps each text in an object.
fn rendered(value: &Value) -> Option<&Value> {
    value.as_object()?.get("rendered")
}

/// The value at a dotted path, which may start above the article, at the list that holds it.
fn at_path<'v>(fields: &'v Fields, path: &str) -> Option<&'v Value> {
    let steps: Vec<_> = path.split('.').collect();
    let field = |object: &'v Fields, step: &str| {
        let found = object
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(step));
        found.map(|(_, value)| value)
    };
    let from = |start: usize| {
        let first = field(fields, steps[start])?;
        (steps[start + 1..].iter()).try_fold(first, |value, step| match value {
            Value::Array(list) => list.get(step.parse::<usize>().ok()?),
            other => field(other.as_object()?, step),
        })
    };
    fields.get(path).or_else(|| (0..steps.len()).find_map(from))
}

/// The rows of a table that is written column by column, or as pandas' "split".
fn table_rows(fields: &Fields) -> Option<Vec<Fields>> {
    if let (Some(Value::Array(names)), Some(Value::Array(rows))) =
        (fields.get("columns"), fields.get("data"))
    {
        let row = |cells: &Value| {
            let cells = names.iter().zip(cells.as_array()?);
            let named = cells.map(|(name, cell)| Some((name.as_str()?.to_owned(), cell.clone())));
            named.collect()
        };
        return rows.iter().map(row).collect();
    }
    let first = fields.values().next()?;
    let is_alike = |column: &Value| match (first, column) {
        (Value::Object(first), Value::Object(column)) => {
            let (first, column) = (first.keys().next(), column.keys().next());
            first == column
                || [first, column]
                    .iter()
                    .all(|key| key.is_some_and(|it| it.parse::<u64>().is_ok()))
        }
        // A lone list of texts is the paragraphs of one article.
        (Value::Array(first), Value::Array(column)) => {
            first.len() == column.len() && fields.len() > 1
        }
        _ => false,
    };
    fields.values().all(is_alike).then_some(())?;
    let mut rows = Fields::new();
    for (name, column) in fields {
        let listed = column.as_array().into_iter().flatten().enumerate();
        let listed = listed.map(|(nth, cell)| (nth.to_string(), cell));
        let keyed = column.as_object().into_iter().flatten();
        for (index, cell) in listed.chain(keyed.map(|(index, cell)| (index.clone(), cell))) {
            rows.entry(index).or_insert(Value::Null)[name] = cell.clone();
        }
    }
    let into_fields = |(_, row)| serde_json::from_value(row).ok();
    rows.into_iter().map(into_fields).collect()
}
