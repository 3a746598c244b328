//! An article as CoNLL: a token and its BIO tag a line, and an empty line after each sentence.

use std::io::Write;
use std::ops::Range;

use anyhow::Result;

use crate::corpus::{Document, Event, Field, Label, Verdict};
use crate::formats::read::Unit;
use crate::formats::write::spans::{DISEASE, Marker, PLACE};
use crate::text::{sentences, words};

pub(super) fn tag(field: Field) -> &'static str {
    match field {
        Field::Disease => DISEASE,
        Field::Place => PLACE,
        Field::Cases => "CASES",
        Field::Deaths => "DEATHS",
        Field::NewCases => "NEW_CASES",
        Field::Localities => "LOCALITY",
        Field::Host => "HOST",
        Field::Subtype => "SUBTYPE",
        Field::Date => "DATE",
    }
}

pub(super) fn write(
    document: &Document,
    events: &[Event],
    marker: &Marker,
    out: &mut dyn Write,
) -> Result<()> {
    let text = &document.text;
    let marked = marked(document, events, marker);
    writeln!(out, "-DOCSTART- -X- O O\n")?;
    for sentence in sentences(text) {
        let (tokens, mut open) = (tokens(text, sentence), None);
        for token in &tokens {
            let span = marked
                .iter()
                .position(|(_, at)| at.start < token.end && token.start < at.end);
            let word = &text[token.clone()];
            match span {
                Some(nth) => writeln!(
                    out,
                    "{word} {}-{}",
                    if open == span { 'I' } else { 'B' },
                    marked[nth].0
                )?,
                None => writeln!(out, "{word} O")?,
            }
            open = span;
        }
        if !tokens.is_empty() {
            writeln!(out)?;
        }
    }
    Ok(())
}

/// The words behind the events' fields, in bytes and without overlaps. A disease or a place that has
/// none gets its first mention.
fn marked(
    document: &Document,
    events: &[Event],
    marker: &Marker,
) -> Vec<(&'static str, Range<usize>)> {
    let text = &document.text;
    let mut given = Vec::from_iter(events.iter().flat_map(|event| &event.details.spans));
    // A town may stand for its country too, and is then tagged as the town.
    given.sort_by_key(|span| span.field == Field::Place);
    let mut marked = Vec::from_iter(
        given
            .iter()
            .filter_map(|it| Some((tag(it.field), it.bytes(text)?))),
    );
    let unmarked = |event: &Event| {
        let mut bare = event.clone();
        (event.details.spans.iter()).for_each(|span| bare.copy(span.field, &Event::default()));
        bare
    };
    let mut label = Label::new("", Verdict::Relevant);
    label.events = events.iter().map(unmarked).collect();
    let byte = |nth| {
        text.char_indices()
            .nth(nth)
            .map_or(text.len(), |(at, _)| at)
    };
    if !events.is_empty() {
        let found = marker.of_label(document, &label, Unit::CodePoints);
        marked.extend(
            found
                .iter()
                .map(|it| (it.kind, byte(it.start)..byte(it.end))),
        );
    }
    let mut kept: Vec<(_, Range<usize>)> = Vec::new();
    for (tag, at) in marked {
        if kept
            .iter()
            .all(|(_, other)| other.end <= at.start || at.end <= other.start)
        {
            kept.push((tag, at));
        }
    }
    kept
}

/// The words of a sentence, and each other visible character by itself.
fn tokens(text: &str, sentence: Range<usize>) -> Vec<Range<usize>> {
    let words =
        words(&text[sentence.clone()]).map(|it| sentence.start + it.start..sentence.start + it.end);
    let (mut tokens, mut from) = (Vec::new(), sentence.start);
    for word in words.chain(std::iter::once(sentence.end..sentence.end)) {
        let marks = text[from..word.start]
            .char_indices()
            .filter(|(_, c)| !c.is_whitespace() && !c.is_control());
        tokens.extend(marks.map(|(at, c)| from + at..from + at + c.len_utf8()));
        from = word.end;
        tokens.extend((!word.is_empty()).then_some(word));
    }
    tokens
}
