//! The format of the DAnIEL corpus: a JSON manifest with the labels, and a file an article.
//!
//! The files look like HTML but escape nothing, so an HTML parser would turn `&list;` or
//! `&copy=1` into something else.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::answers::{Answer, Tool};
use crate::corpus::{Details, Event, Term, Verdict};
use crate::formats::read::decode::Window;
use crate::formats::read::limits::ARTICLE_BYTES;
use crate::formats::read::rows::labels::{cases, scalar};
use crate::formats::read::rows::row::{Row, quoted};
use crate::formats::read::source::Source;
use crate::formats::read::{ReadOptions, page};
use crate::progress::Progress;

pub const PATH: &str = "document_path";

/// What the format writes for "no disease", "no place" and "no cases".
pub const NOTHING: &str = "N";

/// The text of the file that a manifest in `folder` names.
pub fn text_at(folder: &Path, written: &str, options: &ReadOptions) -> Result<String> {
    let folder = Path::new(".").join(folder);
    let path = folder.join(written.replace('\\', "/"));
    ensure!(
        path.is_file(),
        "there is no file {}. Paths start from the folder of the manifest",
        crate::text::printable(written)
    );
    let mut window = Window::new(Source::open(&path, &Progress::default())?, options.encoding)?;
    while !window.is_last() {
        ensure!(
            window.text().len() <= ARTICLE_BYTES,
            "{} is too large for an article",
            quoted(written)
        );
        window.widen()?;
    }
    if window.text().contains("<title>") && page::is_page(window.text()) {
        return Ok(page::parse(window.text(), "")?.text);
    }
    if window.text().contains("<p>") {
        return Ok(paragraphs(window.text()));
    }
    // A manifest from someone else must not draw private files into a workspace.
    ensure!(
        path.canonicalize()?.starts_with(folder.canonicalize()?),
        "{} is outside the manifest's folder and is not marked up as an article. Move it in",
        quoted(written)
    );
    Ok(window.text().to_owned())
}

/// Each `<p>` or `<li>` starts a paragraph, which runs to the next one.
pub fn paragraphs(markup: &str) -> String {
    let mut text = String::with_capacity(markup.len());
    let mut rest = markup;
    while let Some(end) = rest.find('>') {
        let opens_tag =
            |&at: &usize| rest[at + 1..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        let start = rest[..end]
            .match_indices('<')
            .map(|(at, _)| at)
            .find(opens_tag);
        text.push_str(&one_line(&rest[..start.unwrap_or(end + 1)]));
        if rest[..end].ends_with("<p") || rest[..end].ends_with("<li") {
            text.push('\n');
        }
        rest = &rest[end + 1..];
    }
    text + &one_line(rest)
}

fn one_line(text: &str) -> String {
    text.replace(['\n', '\r', '\u{85}'], " ")
        .replace("&lt;", "<")
}

/// `annotations` is a list of `[disease, place, cases]`.
pub fn answers(row: &Row, _text: &str) -> Result<Option<Tool>> {
    let Some(triples) = row.value("annotations").and_then(Value::as_array) else {
        return Ok(None);
    };
    if !triples.iter().all(Value::is_array) {
        return Ok(None);
    }
    let mut events = Vec::new();
    for triple in triples {
        let term = |value: &Value| {
            let words = value.as_str().map(str::trim);
            words
                .filter(|words| !["", NOTHING, "unknown"].contains(words))
                .map(Term::typed)
        };
        let disease = triple[0]
            .as_str()
            .context("an annotation must be [disease, place, cases]")?;
        let event = Event {
            disease: term(&triple[0]),
            place: term(&triple[1]),
            details: Details {
                // Annotators wrote this field freely, and the paper does not score it.
                cases: cases(&scalar(&triple[2])).unwrap_or_default(),
                ..Details::default()
            },
        };
        if disease.trim() != NOTHING && !events.contains(&event) {
            events.push(event);
        }
    }
    let verdict = if events.is_empty() {
        Verdict::Irrelevant
    } else {
        Verdict::Relevant
    };
    events.retain(|event| *event != Event::default());
    let answer = Answer {
        verdict: Some(verdict),
        events,
        note: row.value("comment").map(scalar).unwrap_or_default(),
        ..Answer::default()
    };
    Ok(Some(Tool {
        name: "daniel",
        answers: Vec::from_iter((!triples.is_empty()).then_some(answer)),
    }))
}
