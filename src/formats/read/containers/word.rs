//! The text of a Word or OpenDocument file.

use std::io::BufRead;

use anyhow::{Result, ensure};
use quick_xml::events::Event;

use crate::formats::read::limits::{MEGABYTE, RECORD_BYTES};

/// Elements whose text a reader does not see: deletions, field codes, notes in the margin, and the
/// second copy of a text box.
const HIDDEN: [&str; 8] = [
    "w:del",
    "w:moveFrom",
    "w:instrText",
    "w:pPr",
    "mc:Fallback",
    "text:tracked-changes",
    "text:note",
    "office:annotation",
];

/// A paragraph a line.
pub fn text_of(xml: impl BufRead) -> Result<String> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    let (mut buffer, mut text) = (Vec::new(), String::new());
    let (mut hidden, mut shown) = (0_usize, 0_usize);
    let holds_text = |name: &str| matches!(name, "w:t" | "text:p" | "text:h");
    loop {
        buffer.clear();
        let is_seen = hidden == 0 && shown > 0;
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => {
                hidden += usize::from(HIDDEN.contains(&tag.name().as_ref()));
                shown += usize::from(holds_text(tag.name().as_ref()));
            }
            Event::End(tag) => {
                let name = tag.name();
                hidden = hidden.saturating_sub(HIDDEN.contains(&name.as_ref()).into());
                shown = shown.saturating_sub(holds_text(name.as_ref()).into());
                let ends_paragraph = matches!(name.as_ref(), "w:p" | "text:p" | "text:h");
                text.extend((ends_paragraph && hidden == 0).then_some('\n'));
            }
            Event::Empty(tag) if hidden == 0 => match tag.name().as_ref() {
                "w:br" | "w:cr" | "w:p" | "text:p" | "text:line-break" => text.push('\n'),
                "w:tab" | "text:tab" | "text:s" => text.push(' '),
                "w:noBreakHyphen" => text.push('-'),
                _ => {}
            },
            Event::Text(words) if is_seen => text.push_str(&words),
            Event::GeneralRef(name) if is_seen => {
                text += &html_escape::decode_html_entities(&format!("&{};", &*name));
            }
            Event::Eof => return Ok(text),
            _ => {}
        }
        ensure!(
            text.len() <= RECORD_BYTES,
            "its text is larger than the limit of {} MB: split it",
            RECORD_BYTES / MEGABYTE
        );
    }
}
