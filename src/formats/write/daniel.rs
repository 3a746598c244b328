//! The format of the DAnIEL corpus. Each entry holds its text too, so the manifest stands alone.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

use super::Records;
use super::native::{about, carried, spokesman};
use crate::corpus::{Event, Label, Term, Verdict};
use crate::formats::read::CARRIED;

const UNKNOWN: &str = "unknown";

/// With a `folder`, which lies beside the manifest, each article is also written there.
pub fn write(records: Records, folder: Option<&Path>, out: &mut dyn Write) -> Result<()> {
    write!(out, "{{")?;
    for (nth, record) in records.enumerate() {
        let record = record?;
        let document = &record.document;
        // The format has no word for "unsure".
        let shown = spokesman(&record.labels).filter(|label| label.verdict != Verdict::Unsure);
        let mut entry = about(&record);
        let date = entry
            .as_object_mut()
            .and_then(|fields| fields.shift_remove("date"));
        entry["date_collecte"] = date.unwrap_or("None".into());
        if document.language.as_str() == "zh" {
            entry["language"] = "cn".into();
        }
        entry["annotations"] = shown.map_or(json!([]), annotations);
        entry["comment"] = shown.map_or("", |label| &label.note).into();
        if let Some(folder) = folder {
            let written = write_article(folder, &document.text);
            entry["document_path"] = written
                .with_context(|| format!("in {}", folder.display()))?
                .into();
        }
        entry["text"] = json!(document.text);
        entry[CARRIED] = carried(&record.labels, |label| {
            let events = label
                .events
                .iter()
                .filter(|_| label.verdict == Verdict::Relevant);
            let terms = events
                .flat_map(|event| [&event.disease, &event.place])
                .flatten();
            let words = terms
                .map(|term| term.typed.clone())
                .filter(|words| words != UNKNOWN);
            (Some(label) == shown).then(|| words.collect())
        });
        write!(
            out,
            "{}\n{}: {entry}",
            if nth == 0 { "" } else { "," },
            json!(document.id)
        )?;
    }
    Ok(writeln!(out, "\n}}")?)
}

fn annotations(label: &Label) -> Value {
    let words = |term: &Option<Term>| term.as_ref().map_or(UNKNOWN, |term| &term.typed).to_owned();
    let triple = |event: &Event| {
        let cases = event
            .details
            .cases
            .map_or(UNKNOWN.to_owned(), |cases| cases.to_string());
        json!([words(&event.disease), words(&event.place), cases])
    };
    match (label.verdict, &label.events[..]) {
        (Verdict::Relevant, []) => json!([triple(&Event::default())]),
        (Verdict::Relevant, events) => events.iter().map(triple).collect(),
        _ => json!([["N", "N", "N"]]),
    }
}

/// A file is named after its content, so it replaces nothing that an earlier manifest needs.
fn write_article(folder: &Path, text: &str) -> Result<String> {
    let name = format!("{:032x}", xxh3_128(text.as_bytes()));
    let paragraphs: String = text
        .lines()
        .map(|line| format!("<p>{}</p>\n", line.replace('<', "&lt;")))
        .collect();
    let head =
        "<head><meta http-equiv=\"content-type\" content=\"text/html; charset=UTF-8\" /></head>";
    let draft = folder.join(format!(".{name}"));
    fs::create_dir_all(folder)?;
    fs::write(
        &draft,
        format!("<html>\n{head}<body>\n{paragraphs}</body></html>\n"),
    )?;
    fs::rename(&draft, folder.join(&name))?;
    Ok(format!(
        "{}/{name}",
        folder.file_name().unwrap_or_default().display()
    ))
}
