//! JSON Lines, arrays, and objects that wrap a list or key their articles by id.
//!
//! Only one article is parsed at a time, so an array of any length streams as lines do.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::ReadOptions;
use super::decode::Window;
use super::rows::columns::{Columns, Role};
use super::rows::row::{Header, Row};
use super::tools::daniel;

/// The fields under which programs put their list of articles.
const LISTS: [&str; 10] = [
    "articles",
    "documents",
    "docs",
    "items",
    "data",
    "results",
    "records",
    "rows",
    "entries",
    "news",
];

/// The fields under which annotation tools keep an article's own fields.
const NESTED: [&str; 3] = ["data", "meta", "metadata"];

const NO_OBJECT: &str = "expected an object such as {\"text\": \"…\"}";

pub fn read(
    window: &mut Window,
    options: &ReadOptions,
    sink: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<()> {
    let header = Header::new(&format!("{}, line", window.source.name), Vec::new());
    let mut reader = Reader {
        window,
        options,
        header,
        sink,
    };
    if reader.peek()? == Some('{') && !is_lines(reader.window.text()) {
        reader.first_object()?;
    }
    while let Some(next) = reader.peek()? {
        match next {
            '[' => reader.list()?,
            ',' => reader.window.consume(1),
            _ => reader.article()?,
        }
    }
    Ok(())
}

/// Whether a second object starts on the line after the first.
fn is_lines(text: &str) -> bool {
    let lines = text.split_once('\n');
    lines.is_some_and(|(first, rest)| {
        first.trim_end().ends_with('}') && rest.trim_start().starts_with('{')
    })
}

struct Reader<'a> {
    window: &'a mut Window,
    options: &'a ReadOptions,
    header: Arc<Header>,
    sink: &'a mut dyn FnMut(Row) -> Result<()>,
}

impl Reader<'_> {
    fn article(&mut self) -> Result<()> {
        let line = self.window.line();
        if self.peek()? != Some('{') {
            return Err(self.error(NO_OBJECT));
        }
        let fields = self.value()?;
        self.emit(fields, line)
    }

    fn list(&mut self) -> Result<()> {
        self.window.consume(1);
        loop {
            match self.peek()? {
                Some(']') => break,
                Some(',') => self.window.consume(1),
                Some(_) => self.article()?,
                None => return Err(self.error("the file ends inside its list. Was it cut short?")),
            }
        }
        self.window.consume(1);
        Ok(())
    }

    /// The first object may be an article or may hold them all, so it is read field by field.
    fn first_object(&mut self) -> Result<()> {
        let line = self.window.line();
        let (mut fields, mut holds_articles, mut is_keyed) = (Map::new(), false, false);
        self.window.consume(1);
        while self.peek()? != Some('}') {
            let entry_line = self.window.line();
            let name: String = self.value()?;
            self.expect(':')?;
            let is_list = self.peek()? == Some('[') && names_list(&name);
            if is_list && !has_text(&fields) && self.list_is_of_objects() {
                self.list()?;
                holds_articles = true;
            } else {
                match self.value()? {
                    Value::Object(mut entry)
                        if is_keyed || (fields.is_empty() && is_entry(&name, &entry)) =>
                    {
                        is_keyed = true;
                        entry.insert("id".to_owned(), name.into());
                        self.emit(entry, entry_line)?;
                        holds_articles = true;
                    }
                    value => drop(fields.insert(name, value)),
                }
            }
            if self.peek()? != Some('}') {
                self.expect(',')?;
            }
        }
        self.window.consume(1);
        if holds_articles && !has_text(&fields) {
            Ok(())
        } else {
            self.emit(fields, line)
        }
    }

    fn list_is_of_objects(&self) -> bool {
        self.window.text()[1..].trim_start().starts_with(['{', ']'])
    }

    fn emit(&mut self, mut fields: Map<String, Value>, line: usize) -> Result<()> {
        if let Some(articles) = take_articles(&mut fields, self.options) {
            return (articles.into_iter()).try_for_each(|article| match article {
                Value::Object(fields) => self.emit(fields, line),
                _ => Err(self.error(NO_OBJECT)),
            });
        }
        for name in NESTED {
            if let Some(Value::Object(inner)) = fields
                .get_mut(name)
                .filter(|v| v.is_object())
                .map(Value::take)
            {
                // The inner id is the article's; the outer one is the tool's own count.
                for (name, value) in inner {
                    if name == "id" || !fields.contains_key(&name) {
                        fields.insert(name, value);
                    }
                }
            }
        }
        (self.sink)(Row::of_object(&mut self.header, fields, line))
    }

    /// The next character that is not white space.
    fn peek(&mut self) -> Result<Option<char>> {
        loop {
            let text = self.window.text();
            // Files joined with `cat` keep their byte-order marks, and DOS ends a file with ^Z.
            let rest = text.trim_start_matches([' ', '\n', '\r', '\t', '\u{feff}', '\u{1a}']);
            let (next, blank) = (rest.chars().next(), text.len() - rest.len());
            self.window.consume(blank);
            if next.is_some() || self.window.is_last() {
                return Ok(next);
            }
            self.window.widen()?;
        }
    }

    fn expect(&mut self, mark: char) -> Result<()> {
        if self.peek()? != Some(mark) {
            return Err(self.error(&format!("this is not valid JSON: expected `{mark}`")));
        }
        self.window.consume(1);
        Ok(())
    }

    fn value<T: DeserializeOwned>(&mut self) -> Result<T> {
        loop {
            let text = self.window.text();
            let mut values = serde_json::Deserializer::from_str(text).into_iter();
            let (value, length) = (values.next(), values.byte_offset());
            let is_last = self.window.is_last();
            match value {
                // A number at the window's edge may go on beyond it.
                Some(Ok(value)) if length < text.len() || is_last => {
                    self.window.consume(length);
                    return Ok(value);
                }
                Some(Err(error)) if !error.is_eof() => return Err(self.invalid(&error)),
                _ if is_last => {
                    return Err(self.error("the file ends inside this record. Was it cut short?"));
                }
                _ => self.window.widen()?,
            }
        }
    }

    fn invalid(&self, error: &serde_json::Error) -> anyhow::Error {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        if cause.starts_with("recursion limit") {
            return self.error("the JSON is nested deeper than the limit of 128 levels");
        }
        let line = self
            .window
            .text()
            .lines()
            .nth(error.line().saturating_sub(1));
        let rest = line.and_then(|line| line.get(error.column().saturating_sub(1)..));
        let cause = match rest
            .is_some_and(|rest| rest.starts_with("NaN") || rest.starts_with("Infinity"))
        {
            true => "NaN and Infinity must be written as null",
            false => cause,
        };
        let place = match error.line() {
            0 | 1 => String::new(),
            line => format!(" on line {}", self.window.line() + line - 1),
        };
        self.error(&format!("this is not valid JSON: {cause}{place}"))
    }

    fn error(&self, cause: &str) -> anyhow::Error {
        anyhow!("{} {}: {cause}", self.header.place, self.window.line())
    }
}

fn names_list(name: &str) -> bool {
    LISTS.iter().any(|list| list.eq_ignore_ascii_case(name))
}

fn has_text(fields: &Map<String, Value>) -> bool {
    let is_text = |name: &str| {
        ["text", "content", "body"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
    };
    (fields.iter()).any(|(name, value)| value.is_string() && is_text(name))
}

/// The list of articles in a service's reply, such as `{"message": "ok", "data": {"articles": […]}}`.
fn take_articles(fields: &mut Map<String, Value>, options: &ReadOptions) -> Option<Vec<Value>> {
    let may_hold = |name: &str| {
        names_list(name) || matches!(name, "posts" | "stories" | "response" | "result")
    };
    if !fields.keys().any(|name| may_hold(name)) || is_article(fields, options) {
        return None;
    }
    let has_articles = |list: &[Value]| {
        list.first()
            .and_then(Value::as_object)
            .is_some_and(has_text)
    };
    let mut held = fields.iter_mut().filter(|(name, _)| may_hold(name));
    held.find_map(|(_, value)| match value {
        Value::Array(list) if has_articles(list) => Some(std::mem::take(list)),
        Value::Object(inner) => take_articles(inner, options),
        _ => None,
    })
}

/// A reply may have a message or a description too, but no text, id or label.
fn is_article(fields: &Map<String, Value>, options: &ReadOptions) -> bool {
    let header = Header::new("", fields.keys().cloned().collect());
    let columns = Columns::of(&header, options);
    let of_replies = header.find(&["message", "description"]);
    let is_text = |column| options.text_column.is_some() || !of_replies.contains(column);
    columns.get(Role::Text).iter().any(is_text)
        || [Role::Html, Role::Id, Role::Verdict]
            .iter()
            .any(|&role| columns.has(role))
}

/// Whether a field of the first object is an article under its id, as in the paper's format.
fn is_entry(name: &str, entry: &Map<String, Value>) -> bool {
    let is_field = NESTED.contains(&name) || matches!(name, "title" | "source" | "summary");
    !is_field
        && (entry.contains_key(daniel::PATH)
            || entry.contains_key("text")
            || entry.contains_key("annotations"))
}
