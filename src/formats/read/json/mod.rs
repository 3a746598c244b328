//! JSON Lines, arrays, and objects that wrap a list or key their articles by id.
//!
//! Only one article is parsed at a time, so an array of any length streams as lines do.

mod lenient;
mod objects;

use anyhow::{Result, anyhow, ensure};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use self::lenient::Extent;
pub use self::objects::Objects;
use self::objects::{Fields, NO_OBJECT, SAMPLE};
use super::decode::Window;
use super::limits::{JSON_DEPTH, JSON_VALUES, MEGABYTE};
use super::rows::row::quoted;
use super::{ReadOptions, Row};

/// A list of articles is streamed from as deep as this, and held in memory if it lies deeper.
const STREAMED_DEPTH: usize = 4;

pub fn read(
    window: &mut Window,
    options: &ReadOptions,
    sink: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<()> {
    let mut reader = Reader {
        objects: Objects::new(&format!("{}, line", window.source.name), options, sink),
        window,
        held: None,
        has_streamed: false,
    };
    if let Some(path) = &options.records {
        let mut is_found = false;
        while reader.peek()?.is_some() {
            is_found |= reader.records(path, 0)?;
        }
        ensure!(
            is_found,
            "{}: --records names {}, but no list lies at that path",
            reader.window.source.name,
            quoted(path)
        );
        return Ok(());
    }
    if reader.peek()? == Some('{') && !is_lines(reader.window.text()) {
        reader.first_object()?;
    }
    while let Some(next) = reader.peek()? {
        match next {
            '[' => {
                reader.window.consume(1);
                while reader.has_item()? {
                    reader.article()?;
                }
            }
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
    objects: Objects<'a>,
    /// The number of values that the first object holds so far, while it is being read.
    held: Option<usize>,
    has_streamed: bool,
}

impl Reader<'_> {
    fn article(&mut self) -> Result<()> {
        let line = self.window.line();
        if self.peek()? != Some('{') {
            return Err(self.error(NO_OBJECT));
        }
        let fields = self.value()?;
        self.objects.push(fields, line)
    }

    /// Streams the lists that lie at `path` inside the next value, and says whether there were any.
    /// A list on the way, such as one of several replies, is searched item by item.
    fn records(&mut self, path: &str, depth: usize) -> Result<bool> {
        let mut is_found = false;
        match self.peek()? {
            Some('[') if depth < JSON_DEPTH => {
                self.window.consume(1);
                is_found = path.is_empty();
                while self.has_item()? {
                    match path {
                        "" => self.article()?,
                        _ => is_found |= self.records(path, depth + 1)?,
                    }
                }
            }
            Some('{') if depth < JSON_DEPTH && !path.is_empty() => {
                self.window.consume(1);
                while self.peek()? != Some('}') {
                    let name: String = self.value()?;
                    self.expect(':')?;
                    let rest = path.strip_prefix(&name);
                    match rest
                        .and_then(|rest| rest.strip_prefix('.').or(rest.is_empty().then_some("")))
                    {
                        Some(rest) => is_found |= self.records(rest, depth + 1)?,
                        None => _ = self.value::<IgnoredAny>()?,
                    }
                    if self.peek()? != Some('}') {
                        self.expect(',')?;
                    }
                }
                self.window.consume(1);
            }
            _ => _ = self.value::<IgnoredAny>()?,
        }
        Ok(is_found)
    }

    /// Moves to the next item of a list, or past its end.
    fn has_item(&mut self) -> Result<bool> {
        loop {
            match self.peek()? {
                Some(',') => self.window.consume(1),
                Some(']') => break,
                Some(_) => return Ok(true),
                None => return Err(self.error("the file ends inside its list. Was it cut short?")),
            }
        }
        self.window.consume(1);
        Ok(false)
    }

    /// The first object may be an article or may hold them all, so it is read field by field.
    fn first_object(&mut self) -> Result<()> {
        let line = self.window.line();
        self.held = Some(0);
        let mut rest = self.object(0)?;
        self.held = None;
        if self.has_streamed && !self.objects.is_article(&rest) {
            return self.objects.push_held(&mut rest, line).map(drop);
        }
        self.objects.push(rest, line)
    }

    /// Streams the articles that the object holds, and returns the rest of it.
    fn object(&mut self, depth: usize) -> Result<Fields> {
        let (mut fields, mut is_keyed) = (Fields::new(), false);
        self.window.consume(1);
        while self.peek()? != Some('}') {
            let (line, held) = (self.window.line(), self.held);
            let name: String = self.value()?;
            self.expect(':')?;
            let next = self.peek()?;
            // An object of very many fields is a column or a map, and no wrapper.
            let may_wrap = !is_keyed
                && fields.len() < SAMPLE
                && matches!(next, Some('{' | '['))
                && !self.objects.is_article(&fields);
            let is_of_objects = || self.window.text()[1..].trim_start().starts_with('{');
            let value = match next {
                Some('[') if may_wrap && is_of_objects() => self.list(&name)?.into(),
                Some('{') if may_wrap && depth < STREAMED_DEPTH => self.object(depth + 1)?.into(),
                _ => self.value()?,
            };
            match value {
                Value::Object(mut entry)
                    if depth == 0
                        && (is_keyed
                            || (fields.is_empty() && self.objects.is_entry(&name, &entry))) =>
                {
                    // pandas keys its rows by their number, which is no id.
                    if !entry.contains_key("id") || name.parse::<u64>().is_err() {
                        entry.insert("id".to_owned(), name.into());
                    }
                    self.objects.push_article(entry, line)?;
                    (is_keyed, self.has_streamed, self.held) = (true, true, held);
                }
                value => drop(fields.insert(name, value)),
            }
            if self.peek()? != Some('}') {
                self.expect(',')?;
            }
        }
        self.window.consume(1);
        Ok(fields)
    }

    /// Streams a long list of articles. Any other is returned, to be judged with the whole object.
    fn list(&mut self, name: &str) -> Result<Vec<Value>> {
        let (mut items, line, held) = (Vec::new(), self.window.line(), self.held);
        self.window.consume(1);
        while self.has_item()? {
            items.push(self.value()?);
            if items.len() == SAMPLE && self.objects.is_list_of_articles(name, &items) {
                self.objects.push_all(std::mem::take(&mut items), line)?;
                (self.held, self.has_streamed) = (None, true);
                while self.has_item()? {
                    self.article()?;
                }
                self.held = held;
                break;
            }
        }
        Ok(items)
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
        self.peek()?;
        loop {
            let (text, is_last) = (self.window.text(), self.window.is_last());
            // Measuring comes first, since a parsed value takes many times the room of a written one.
            let room = JSON_VALUES.saturating_sub(self.held.unwrap_or(0));
            let (length, values) = match lenient::extent(text, room) {
                Extent::Whole(length, values) => (length, values),
                Extent::TooManyValues => {
                    return Err(self.error(&format!("the record holds more values than the limit of {JSON_VALUES}. Save an object for each article")));
                }
                Extent::TooDeep => {
                    return Err(self.error(&format!(
                        "the JSON is nested deeper than the limit of {JSON_DEPTH} levels"
                    )));
                }
                Extent::Incomplete => {
                    // A fault that leaves a bracket open is named before the rest of the file is read.
                    let start = &text[..text.floor_char_boundary(MEGABYTE)];
                    let is_suspect = is_last || text.len() > MEGABYTE;
                    let fault = is_suspect
                        .then(|| serde_json::from_str::<IgnoredAny>(&lenient::mended(start)).err())
                        .flatten();
                    match fault.filter(|fault| !fault.is_eof()) {
                        Some(fault) if is_last || fault.line() < start.lines().count() => {
                            return Err(self.invalid(&fault));
                        }
                        _ if is_last => {
                            return Err(
                                self.error("the file ends inside this record. Was it cut short?")
                            );
                        }
                        _ => self.window.widen()?,
                    }
                    continue;
                }
            };
            let written = &text[..length];
            let value = serde_json::from_str(written)
                .or_else(|_| serde_json::from_str(&lenient::mended(written)));
            let value = value.map_err(|fault| self.invalid(&fault))?;
            self.held = self.held.map(|held| held + values);
            self.window.consume(length);
            return Ok(value);
        }
    }

    fn invalid(&self, error: &serde_json::Error) -> anyhow::Error {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let place = match error.line() {
            0 | 1 => String::new(),
            line => format!(" on line {}", self.window.line() + line - 1),
        };
        self.error(&format!("this is not valid JSON: {cause}{place}"))
    }

    fn error(&self, cause: &str) -> anyhow::Error {
        anyhow!(
            "{} {}: {cause}",
            self.objects.header.place,
            self.window.line()
        )
    }
}
