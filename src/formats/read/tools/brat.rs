//! brat's standoff files: a text, and beside it a file that says which of its words are marked.

use anyhow::{Context, Result};

use super::answers::{Answer, Ruler, Unit, labels_of_answer};
use crate::corpus::{Document, Record};
use crate::formats::read::decode::Window;
use crate::formats::read::sink::RecordSink;
use crate::formats::read::source::Source;
use crate::text::clean;

pub fn read(text: Source, marks: Source, id: &str, sink: &mut RecordSink) -> Result<()> {
    let (place, encoding) = (text.name.clone(), sink.options.encoding);
    let text = Window::new(text, encoding)?.rest()?;
    let ruler = Ruler::new(&text, Unit::CodePoints);
    let (mut marks, mut answer) = (Window::new(marks, encoding)?, Answer::default());
    while let Some((number, line)) = marks.next_line()? {
        // A span is written "T1⇥Disease 0 7⇥Cholera". Other lines hold relations and notes.
        if !line.starts_with('T') {
            continue;
        }
        let mut cells = line.splitn(3, '\t').skip(1);
        let (span, words) = cells.next().zip(cells.next()).with_context(|| {
            let name = &marks.source.name;
            format!("{name}, line {number}: a span needs its number, its kind and its words, with tabs between")
        })?;
        let mut span = span.split(' ');
        let kind = span.next().unwrap_or_default();
        answer.mark(
            kind,
            words,
            span.next().and_then(|start| ruler.byte_at(&start.into())),
        );
    }
    let record = Record {
        labels: labels_of_answer("brat", answer, &text, &place, sink),
        ..Record::from(Document {
            id: id.to_owned(),
            text: clean(&text),
            ..Document::default()
        })
    };
    sink.accept(record, &|| place.clone())
}
