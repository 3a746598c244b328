//! Mail: one message, or a mailbox of them. The subject is the title.

use std::io::BufReader;

use anyhow::{Context, Result, ensure};
use chrono::NaiveDate;
use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{MessageParser, PartType};

use crate::corpus::Document;
use crate::formats::read::limits::{MEGABYTE, RECORD_BYTES};
use crate::formats::read::sink::{RecordSink, titled};
use crate::formats::read::source::Source;
use crate::formats::read::{markup, plain};

/// Whether a text opens with the headers of a message, and not just with a line such as "From: WHO".
pub fn is_mail(start: &str) -> bool {
    let headers = start.lines().take_while(|line| !line.trim().is_empty());
    let names: Vec<_> = headers
        .filter_map(|line| Some(line.split_once(':')?.0.to_lowercase()))
        .collect();
    let has = |wanted: &str| names.iter().any(|name| name == wanted);
    has("from")
        && ["mime-version", "message-id", "received", "content-type"]
            .into_iter()
            .any(has)
}

pub fn read(mut source: Source, sink: &mut RecordSink) -> Result<()> {
    let name = source.name.clone();
    if !source.head.starts_with(b"From ") {
        return accept(&source.whole(RECORD_BYTES)?, &name, sink);
    }
    for (message, number) in MessageIterator::new(BufReader::new(source.spooled()?)).zip(1..) {
        let place = format!("{name}, message {number}");
        let message = message.with_context(|| format!("cannot read {place}"))?;
        accept(message.contents(), &place, sink)?;
    }
    Ok(())
}

fn accept(bytes: &[u8], place: &str, sink: &mut RecordSink) -> Result<()> {
    ensure!(
        bytes.len() <= RECORD_BYTES,
        "{place}: larger than the limit of {} MB for a message",
        RECORD_BYTES / MEGABYTE
    );
    let message = MessageParser::default().parse(bytes);
    let message = message.with_context(|| format!("{place} is not a mail message"))?;
    let subject = message.subject().unwrap_or_default();
    let mut body = String::new();
    for part in message.text_bodies() {
        match &part.body {
            PartType::Text(text) => body += &plain::unwrapped_body(text),
            PartType::Html(html) => body += &markup::text_of(html).context(place.to_owned())?,
            _ => {}
        }
        body.push('\n');
    }
    if message.attachment_count() > 0 {
        let says = "passed over attachments; save them as files to import them";
        sink.report.note(says, place);
    }
    let sender = message.from().and_then(|from| from.first());
    let day = |at: &mail_parser::DateTime| {
        NaiveDate::from_ymd_opt(at.year.into(), at.month.into(), at.day.into())
    };
    let document = Document {
        text: titled(subject, &body),
        // The sender's domain is the source, since a person's name and address are private.
        source: (sender.and_then(|sender| sender.address()?.rsplit_once('@')))
            .map(|(_, domain)| domain.to_owned()),
        date: message.date().and_then(day),
        ..Document::default()
    };
    sink.accept(document.into(), &|| place.to_owned())
}
