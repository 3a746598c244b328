//! CoNLL: a token a line with its tag last, and an empty line after each sentence.

use anyhow::{Context, Result};

use super::answers::{Answer, labels_of_answer};
use crate::corpus::{Document, Record};
use crate::formats::read::decode::Window;
use crate::formats::read::rows::row::quoted;
use crate::formats::read::sink::RecordSink;
use crate::text::{clean, is_unspaced};

const NEW_ARTICLE: &str = "-DOCSTART-";

pub fn is_conll(start: &str) -> bool {
    let lines = start
        .lines()
        .filter(|line| !line.trim().is_empty() && !is_comment(line));
    let lines: Vec<_> = lines.take(20).collect();
    let is_tagged = |line: &&str| line.split_whitespace().count() < 6 && parts(line).is_some();
    start.starts_with(NEW_ARTICLE) || (lines.len() > 3 && lines.iter().all(is_tagged))
}

fn is_comment(line: &str) -> bool {
    line.starts_with("# ") && parts(line).is_none()
}

/// The token, whether it opens a span, and the span's kind, which is empty outside one.
fn parts(line: &str) -> Option<(&str, bool, &str)> {
    let mut cells = line.split([' ', '\t']).filter(|cell| !cell.is_empty());
    let (token, tag) = (cells.next()?, cells.next_back()?);
    match tag.split_once('-') {
        Some(("B" | "S" | "U", kind)) => Some((token, true, kind)),
        Some(("I" | "E" | "L", kind)) => Some((token, false, kind)),
        _ => (tag == "O").then_some((token, false, "")),
    }
}

#[derive(Default)]
struct Article {
    text: String,
    spans: Vec<(String, std::ops::Range<usize>)>,
    /// The last token belongs to the last span.
    is_in_span: bool,
    line: usize,
}

impl Article {
    fn push(&mut self, token: &str, opens: bool, kind: &str) {
        let is_joined = self.text.is_empty()
            || self.text.ends_with(['\n', '(', '[', '«'])
            || matches!(token, "." | "," | ";" | ":" | "!" | "?" | ")" | "]" | "%")
            || (self.text.ends_with(is_unspaced) && token.starts_with(is_unspaced));
        self.text.extend((!is_joined).then_some(' '));
        let start = self.text.len();
        self.text.push_str(token);
        match self.spans.last_mut() {
            Some((last, span)) if self.is_in_span && !opens && last == kind => {
                span.end = self.text.len();
            }
            _ if kind.is_empty() => {}
            _ => self.spans.push((kind.to_owned(), start..self.text.len())),
        }
        self.is_in_span = !kind.is_empty();
    }

    fn finish(self, name: &str, sink: &mut RecordSink) -> Result<()> {
        if self.text.is_empty() {
            return Ok(());
        }
        let place = format!("{name}, line {}", self.line);
        let mut answer = Answer::default();
        for (kind, span) in self.spans {
            answer.mark(&kind, &self.text[span.clone()], Some(span.start));
        }
        let record = Record {
            labels: labels_of_answer("conll", answer, &self.text, &place, sink),
            ..Record::from(Document {
                text: clean(&self.text),
                ..Document::default()
            })
        };
        sink.accept(record, &|| place.clone())
    }
}

/// In a file that does not mark where articles start, each sentence is one, as doccano has it.
/// Label Studio does the same, under a single mark that has no empty line after it.
pub fn read(window: &mut Window, sink: &mut RecordSink) -> Result<()> {
    let name = window.source.name.clone();
    let mut marks = window.text().split(NEW_ARTICLE).skip(1);
    let stands_alone = |rest: &str| {
        rest.lines()
            .nth(1)
            .is_none_or(|next| next.trim().is_empty())
    };
    let marks_articles = marks.next().is_some_and(stands_alone) || marks.next().is_some();
    let mut article = Article::default();
    while let Some((number, line)) = window.next_line()? {
        let is_empty = line.trim().is_empty();
        if line.starts_with(NEW_ARTICLE) || (is_empty && !marks_articles) {
            std::mem::take(&mut article).finish(&name, sink)?;
        } else if is_empty {
            article
                .text
                .extend((!article.text.is_empty()).then_some('\n'));
            article.is_in_span = false;
        } else if !is_comment(&line) {
            let (token, opens, kind) = parts(&line).with_context(|| {
                let line = quoted(&line);
                format!(
                    "{name}, line {number}: {line} is not a token and a tag such as O or B-DISEASE"
                )
            })?;
            if article.text.is_empty() {
                article.line = number;
            }
            article.push(token, opens, kind);
        }
    }
    article.finish(&name, sink)
}
